"""Every stored result is what today's code computes."""

import json
import shutil
from dataclasses import replace

import pytest

from tests.stored_digests import CATALOGUE, LIBRARIES, digest, recomputed, recorded, sources
from verify import stored

TOY = {
    "stored": "from toy import shared\n"
    "def first():\n    from toy.solver import solve\n    return helper(solve())\n"
    "def helper(x):\n    return x + 1\n"
    "def second():\n    import toy.other\n",
    "shared": "LIMIT = 1\n",
    "solver": 'def solve():\n    """Solves."""\n    from . import kernel\n',
    "kernel": "STEP = 2\n",
    "other": "STEP = 3\n",
}


def assert_recomputed(name):
    today, kept = recomputed(CATALOGUE[name])
    assert today == kept, "run `make stored`"


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize("name", CATALOGUE)
def test_a_result_is_recomputed_unless_its_file_and_sources_are_unchanged(name):
    if digest(CATALOGUE[name]) not in recorded().get(name, ()):
        assert_recomputed(name)


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize("name", CATALOGUE)
def test_a_result_is_recomputed_with_other_libraries_too(name):
    if recorded().get(name) != [digest(CATALOGUE[name]), LIBRARIES]:
        assert_recomputed(name)


@pytest.mark.parametrize(
    ("module", "old", "new", "counts"),
    [
        ("kernel", "2", "4", True),
        ("shared", "1", "4", True),
        ("stored", "x + 1", "x + 2", True),
        ("other", "3", "4", False),
        ("solver", "Solves.", "Finds the answer.", False),
        ("kernel", "STEP = 2", "# A comment.\nSTEP = (2)", False),
    ],
)
def test_only_the_code_that_a_result_can_run_counts(tmp_path, module, old, new, counts):
    found = []
    for name, modules in (("a", TOY), ("b", TOY | {module: TOY[module].replace(old, new)})):
        (folder := tmp_path / name / "toy").mkdir(parents=True)
        for stem, code in modules.items():
            (folder / f"{stem}.py").write_text(code)
        found.append(sources("toy.stored", "first", folder.parent))
    assert (found[0] != found[1]) == counts


def test_an_edited_file_gets_another_digest_and_fails_the_comparison(tmp_path, monkeypatch):
    result = CATALOGUE["kongens-gull-states-3"]
    before, kept, document = digest(result), result.load(), json.loads(result.path.read_text())
    document["result"]["states"] += 1
    shutil.copy(CATALOGUE["kongens-gull-rules"].path, tmp_path)
    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    result.path.write_text(json.dumps(document))
    assert digest(result) != before
    today, edited = recomputed(replace(result, compute=lambda: kept))
    assert today != edited
