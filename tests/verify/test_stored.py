import json
import subprocess
import sys

import pytest

from verify import store
from verify.kongens_gull import stored
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.stored_result import FOLDER, SEED

CATALOGUE = {result.name: result for result in store.catalogue()}
# Samples of deals take minutes, so test_census_sample.py recomputes them in part.
RECOMPUTED_WHOLE = [name for name in CATALOGUE if not name.startswith("delkonge-sample-")]


def test_exactly_the_catalogue_is_stored():
    assert {file.stem for file in FOLDER.iterdir()} == set(CATALOGUE)
    assert all(result.load() for result in CATALOGUE.values())


@pytest.mark.parametrize(
    ("setup", "readings"),
    [
        (Setup(guards=(4, 4, 3)), STANDARD),
        (Setup(rounds=3), STANDARD),
        (Setup(), Readings(leftover="carried")),
    ],
)
def test_other_rules_get_nothing_stored(setup, readings):
    assert stored.tokens(setup, readings, SEED).load() is None


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    return pytest.approx(value, abs=1e-8) if isinstance(value, float) else value


@pytest.mark.slow
@pytest.mark.parametrize("name", RECOMPUTED_WHOLE)
def test_stored_result_is_what_the_code_computes(name):
    result = CATALOGUE[name]
    assert result.compute().to_json() == approximately(result.load().to_json()), "run `make stored`"


def test_a_stored_result_is_written_as_it_was_read():
    for result in CATALOGUE.values():
        document = result.heading() | {"result": result.load().to_json()}
        assert json.dumps(document, indent=2) + "\n" == result.path.read_text(encoding="utf-8")
        assert json.loads(json.dumps(document)) == document


def test_loading_needs_no_solver():
    code = """
import sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "z3", "networkx"]))
from verify.store import catalogue
assert all(result.load() for result in catalogue())
assert not [name for name in sys.modules if ".kernels" in name or ".play." in name]
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=FOLDER.parents[1])
