"""Every command in the README and the docs, run by `make smoke` on the installed wheel."""

import re
import shlex
import signal
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest

from tests import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The files that the pages tell their reader to have.
GIVEN = {"klasse.csv": "Navn\nÅse\nPer\n", "klasse.txt": "Åse\nPer\n"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = (line for _, block in blocks(page) for line in block.replace("\\\n", " ").splitlines())
    return [
        shlex.split(line, comments=True) for line in lines if re.match("(verify|explain) ", line)
    ]


def visit_studio(words, folder):
    with subprocess.Popen(
        [*words, "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as studio:
        try:
            address = next(
                m[0] for line in studio.stdout if (m := re.search(r"http://[\w.:]+", line))
            )
            with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                assert b"Regelvakt" in page.read()
        finally:
            studio.send_signal(signal.SIGTERM)


@pytest.mark.installed
@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_work_as_written(page, tmp_path):
    program = "".join(block for kind, block in blocks(page) if kind == "python")
    for name, content in (GIVEN | {"del_ned.py": program}).items():
        (tmp_path / name).write_text(content)
    for words in commands(page):
        if "--scheduler" in words:
            continue  # It needs a cluster, which the census's own tests start.
        if words[1] == "studio":
            visit_studio(words, tmp_path)
            continue
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, bool(done.stdout)) == (0, True), f"{words}: {done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_the_readme_lists_every_page():
    assert all(page.relative_to(ROOT).as_posix() in PAGES[0].read_text() for page in PAGES[1:])
