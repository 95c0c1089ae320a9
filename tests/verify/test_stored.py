import pytest

from verify import store
from verify.kongens_gull import stored
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.stored import FOLDER, SEED

CATALOGUE = {result.name: result for result in store.catalogue()}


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
