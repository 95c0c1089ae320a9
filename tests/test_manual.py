"""Every command in the README and the docs works as written, and every link arrives."""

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
# A command with one of these words takes many seconds, and has other tests in CI.
COSTLY = {"balance", "census", "compare", "simulate", "site"}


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


def is_costly(words):
    return bool(COSTLY & set(words))


def only_parsed(words):
    """The command with `--help`, which still refuses a command or an option that is unknown."""
    return [*words, "--help"]


each_page = pytest.mark.parametrize(
    "page", list(filter(commands, PAGES)), ids=lambda page: page.name
)


@pytest.mark.slow
@each_page
def test_commands_and_their_options_exist(page, run_command):
    for words in commands(page):
        assert run_command(*only_parsed(words)).status == 0, words


@pytest.mark.full
@each_page
def test_commands_work_as_written(page, tmp_path, run_command):
    program = "".join(block for kind, block in blocks(page) if kind == "python")
    for name, content in (GIVEN | {"del_ned.py": program}).items():
        (tmp_path / name).write_text(content)
    for words in commands(page):
        # The studio runs until it is stopped, so it is visited in a process of its own, below.
        done = run_command(*only_parsed(words) if is_costly(words) or "studio" in words else words)
        assert (done.status, bool(done.out)) == (0, True), f"{words}: {done.err}"


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize(
    "words",
    # A scheduler needs a cluster, which the census's own tests start.
    sorted(
        {
            tuple(words)
            for page in PAGES
            for words in commands(page)
            if is_costly(words) and "--scheduler" not in words
        }
    ),
    ids=" ".join,
)
def test_costly_commands_work_as_written(words, run_command):
    done = run_command(*words)
    assert (done.status, bool(done.out)) == (0, True), done.err


@pytest.mark.installed
@pytest.mark.parametrize(
    "words",
    # `advise` would compile the kernels once more, since the wheel has its own cache.
    [words for words in commands(PAGES[0]) if not is_costly(words) and "advise" not in words],
    ids=" ".join,
)
def test_the_readmes_commands_work_when_installed(words, tmp_path):
    if words[1] == "studio":
        visit_studio(words, tmp_path)
    else:
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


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
