import errno
import io
import json
import zipfile
from itertools import count
from pathlib import Path

import pytest

from explain.worksheet import delivery, folder, seal
from explain.worksheet.formats import archive
from explain.worksheet.order import Order
from verify.errors import BadInput

NAMES = ("oppgaver.html", "fasit.html", "nb/index.html")


def files(word):
    return {name: seal.sealed(name, f"{word} {name}".encode()) for name in NAMES}


def found(place, hidden=True):
    paths = (path for path in place.rglob("*" if hidden else "[!.]*") if path.is_file())
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in paths}


def before_each_step(monkeypatch, act):
    """Calls `act` before every write and every move."""
    for name, method in (("write_bytes", Path.write_bytes), ("replace", Path.replace)):

        def step(*arguments, real=method):
            act()
            return real(*arguments)

        monkeypatch.setattr(Path, name, step)


@pytest.mark.parametrize("failure", [OSError(errno.EFBIG, "File too large"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing_step", range(3 * len(NAMES)))
def test_a_failure_at_any_step_leaves_the_old_set(tmp_path, monkeypatch, failing_step, failure):
    folder.save(files("old"), tmp_path)
    steps = count()

    def fail():
        if next(steps) == failing_step:
            raise failure

    before_each_step(monkeypatch, fail)
    with pytest.raises(BadInput if isinstance(failure, OSError) else KeyboardInterrupt):
        folder.save(files("new"), tmp_path)
    assert found(tmp_path) == files("old")


def test_a_kill_at_any_step_mixes_no_sets_and_the_next_run_clears_up(tmp_path, monkeypatch):
    place, moments = tmp_path / "out", []
    folder.save(files("old"), place)
    with monkeypatch.context() as patch:
        before_each_step(patch, lambda: moments.append(found(place)))
        folder.save(files("new"), place)
    assert any(name.startswith("nb/.") for moment in moments for name in moment)
    for number, moment in enumerate(moments):
        (left := tmp_path / str(number) / "nb").mkdir(parents=True)
        for name, content in moment.items():
            (left.parent / name).write_bytes(content)
        assert len({content[:3] for content in found(left.parent, hidden=False).values()}) <= 1
        folder.save(files("next"), left.parent)
        assert found(left.parent) == files("next")


def test_a_link_is_written_through(tmp_path):
    folder.save(files("old"), tmp_path / "a")
    (tmp_path / "fasit.html").symlink_to(tmp_path / "a/fasit.html")
    folder.save(files("new"), tmp_path)
    assert (tmp_path / "a/fasit.html").read_bytes() == files("new")["fasit.html"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("fasit.html", b'<meta name="generator" content="Regelvakt">abc\n'),
        ("fasit.pdf", b"%PDF abc /Keywords(Regelvakt)\nstartxref\n9\n%%EOF"),
        ("fasit.json", b'{\n "generator": "Regelvakt",\n "title": "abc"\n}\n'),
        ("moodle.xml", b"<!-- Regelvakt -->\n<abc/>\n"),
        ("qti.zip", archive.pack({"abc": b""})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_edit_makes_a_file_the_teachers(name, content):
    ours = seal.sealed(name, content)
    assert seal.is_ours(name, ours) and seal.sealed(name, ours) == ours
    assert not seal.is_ours(name, ours.replace(b"abc", b"abd"))
    assert not seal.is_ours(name, ours + b"more")


def test_sealed_files_still_open():
    made = delivery.make(Order(4, count=1), ["json"]).files["fasit.json"]
    assert json.loads(made)["seal"].startswith("Regelvakt sha256:")
    with zipfile.ZipFile(io.BytesIO(seal.sealed("a.zip", archive.pack({"a": b"1"})))) as packed:
        assert packed.read("a") == b"1" and packed.comment.startswith(b"Regelvakt sha256:")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("oppgaver.html", b'<head>\n<meta name="generator" content="Regelvakt">\n'),
        ("fasit.pdf", b"%PDF /Keywords(Regelvakt)/Creator(Typst)"),
        ("fasit.json", b'{\n "schema": 1,\n "generator": "Regelvakt",\n'),
        ("moodle.xml", b"<?xml?>\n<!-- Regelvakt -->\n<quiz>"),
        ("fasit.docx", b"PK\x05\x06" + bytes(16) + b"\x09\x00Regelvakt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_first_releases_unsealed_files_are_ours_under_their_own_names(name, content):
    assert seal.is_ours(name, content)
    assert not seal.is_ours("index.html", content)
    assert not seal.is_ours(name, b"My own notes on Regelvakt")
