import pytest

from verify import store
from verify.kongens_gull import figures
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.stored import FOLDER, SEED

CATALOGUE = {figure.name: figure for figure in store.catalogue()}
# Samples of deals take minutes, so test_census_sample.py recomputes them in part.
RECOMPUTED_WHOLE = [name for name in CATALOGUE if not name.startswith("delkonge-sample-")]


def test_exactly_the_catalogue_is_stored():
    assert {file.stem for file in FOLDER.iterdir()} == set(CATALOGUE)
    assert all(figure.load() for figure in CATALOGUE.values())


@pytest.mark.parametrize(
    ("setup", "readings"),
    [
        (Setup(guards=(4, 4, 3)), STANDARD),
        (Setup(rounds=3), STANDARD),
        (Setup(), Readings(leftover="carried")),
    ],
)
def test_other_rules_get_nothing_stored(setup, readings):
    assert figures.tokens(setup, readings, SEED).load() is None


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    return pytest.approx(value, abs=1e-8) if isinstance(value, float) else value


@pytest.mark.slow
@pytest.mark.parametrize("name", RECOMPUTED_WHOLE)
def test_stored_result_is_what_the_code_computes(name):
    figure = CATALOGUE[name]
    assert figure.compute().to_json() == approximately(figure.load().to_json()), "run `make stored`"
