"""The running command: where it listens, whom it answers, what it keeps, and its limits."""

import json
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from explain.studio import guards, jobs
from explain.studio.app import create_app
from tests.explain.studio.running import CLASS, ENDLESS, FORM, Page, running
from verify.engines.workers.supervisor import JobFailed

LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate", "Sec-Fetch-Dest": "document"}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with running(tmp_path_factory.mktemp("studio")) as started:
        yield started


def send(studio, path, fields=None, headers=None):
    connection = HTTPConnection(urlsplit(studio.url).netloc, timeout=300)
    body = fields and urlencode(fields, doseq=True)
    headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
    connection.request("POST" if fields else "GET", path, body, headers)
    return closing(connection)


def ask(studio, path, fields=None, headers=None):
    with send(studio, path, fields, headers) as connection:
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace")


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("It never happened.")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def test_it_listens_on_loopback_alone(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    listening = [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", urlsplit(studio.url).port)]


@pytest.mark.parametrize(
    ("path", "fields", "headers", "status"),
    [
        ("/", None, {"Host": "localhost:PORT"}, 200),
        ("/ark/vis", FORM, {"Origin": "http://127.0.0.1:PORT"}, 200),
        ("/", None, LINK, 200),
        ("/", None, {"Host": "skole.example:PORT"}, 403),
        ("/", None, {"Host": "127.0.0.1.skole.example:PORT"}, 403),
        ("/", None, LINK | {"Host": "skole.example:PORT"}, 403),
        ("/", None, LINK | {"Sec-Fetch-Dest": "iframe"}, 403),
        ("/", {"code": "1"}, LINK, 403),
        ("/ark", None, LINK, 403),
        ("/ark/vis", FORM, {"Origin": "https://skole.example"}, 403),
        ("/ark/vis", FORM, {"Origin": "http://127.0.0.1:1"}, 403),
        ("/ark/vis", FORM, {"Origin": "null"}, 403),
        ("/lov", None, {"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_sites_may_only_link_to_the_front_page(studio, path, fields, headers, status):
    port = str(urlsplit(studio.url).port)
    headers = {name: value.replace("PORT", port) for name, value in headers.items()}
    assert ask(studio, path, fields, headers)[0] == status


def test_a_request_that_is_too_large_is_refused_in_norwegian(studio):
    status, html = ask(studio, "/ark/vis", FORM | {"pupils": "x" * guards.MOST_BYTES})
    assert status == 413
    assert Page(html).texts["problem"].startswith("Filen er for stor.")


@pytest.mark.slow
def test_it_answers_while_a_class_set_is_made_and_drops_the_set_when_nobody_waits(tmp_path):
    with running(tmp_path, "--timeout", "3600") as studio:
        server = psutil.Process(studio.process.pid)

        def hard_at_work():
            return [worker for worker in server.children() if worker.cpu_times().user > 3]

        with send(studio, "/ark/last-ned", ENDLESS | {"download": "docx"}) as connection:
            [worker] = wait_until(hard_at_work)
            assert ask(studio, "/")[0] == ask(studio, "/ark/vis", FORM)[0] == 200
            connection.sock.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.sock.recv(1)
        wait_until(lambda: not worker.is_running())
        assert studio.stop() == ""


def test_previews_share_a_worker_and_get_another_if_it_dies(studio):
    def workers_after_a_preview():
        assert ask(studio, "/ark/vis", FORM)[0] == 200
        return set(psutil.Process(studio.process.pid).children())

    first = workers_after_a_preview()
    assert first and workers_after_a_preview() == first
    for worker in first:
        worker.kill()
    wait_until(lambda: all(map(has_ended, first)))
    assert first.isdisjoint(workers_after_a_preview())


def test_work_past_the_time_limit_is_stopped_and_explained(tmp_path):
    with running(tmp_path, "--timeout", "0.5", "--language", "nn") as studio:
        status, answer = ask(studio, "/ark/vis", ENDLESS)
    assert status == 422
    assert json.loads(answer)["errors"]["preview"].startswith(
        "Dette tok for lang tid eller for mykje"
    )


@pytest.mark.slow
def test_names_reach_neither_disk_nor_log_and_ctrl_c_leaves_nothing_running(tmp_path):
    # Long enough for Werkzeug and waitress to have used temporary files.
    padded = CLASS + " " * 2**20
    with running(tmp_path) as studio:
        untouched = tmp_path.stat().st_mtime_ns
        for what in ("pdf/fasit", "docx", "recipe"):
            fields = FORM | {"count": "1", "pupils": padded, "download": what}
            assert ask(studio, "/ark/last-ned", fields)[0] == 200
        assert ask(studio, "/ark/vis", FORM | {"pupils": "Navn;Nivå\nBjørn;Ås"})[0] == 422
        workers = psutil.Process(studio.process.pid).children()
        assert (studio.stop(), studio.process.returncode) == ("", 0)
    assert (list(tmp_path.iterdir()), tmp_path.stat().st_mtime_ns) == ([], untouched)
    assert workers and not any(worker.is_running() for worker in workers)


def test_a_large_upload_stays_in_memory():
    upload = {"file": (BytesIO(b" " * 2**20), "klasse.csv")}
    with create_app().test_request_context(method="POST", data=upload) as context:
        assert type(context.request.files["file"].stream) is BytesIO


@pytest.mark.parametrize("error", [KeyError, JobFailed])
def test_a_fault_is_logged_without_its_message(monkeypatch, caplog, error):
    def fail(field, job, submission):
        raise error(submission.fields["pupils"])

    monkeypatch.setattr(jobs, "run", fail)
    response = create_app().test_client().post("/ark/vis", data=FORM | {"pupils": CLASS})
    assert response.status_code == 500
    assert "in fail" in caplog.text
    assert "Bjørn" not in caplog.text + response.text


def test_a_port_in_use_gets_another_and_house_rules_are_in_the_address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running(tmp_path, "--port", str(port), "--rule", "equal=forbidden") as studio:
            address = urlsplit(studio.url)
            assert address.query == "rule=equal%3Dforbidden"
            assert "Husregler som gjelder" in ask(studio, f"/?{address.query}")[1]
            assert (
                f"Port {port} is in use or not allowed, so it is {address.port}." in studio.stop()
            )
