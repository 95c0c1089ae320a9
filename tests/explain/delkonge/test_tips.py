import pytest

from explain.delkonge.booklet import tips
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Items, Table, as_plain
from explain.language import norsk
from verify.delkonge import stored
from verify.delkonge.rules import STANDARD, Readings, Setup


def blocks(kind, setup, readings, language="nb"):
    section = tips.section(Edition(setup, readings, language))
    return [block for block in section.blocks if isinstance(block, kind)]


@pytest.mark.parametrize("language", norsk.LANGUAGES)
def test_each_tip_has_the_worth_that_was_measured_for_its_table(language):
    found = stored.tips(setup := Setup(4, 2), STANDARD).load()
    [shown] = blocks(Items, setup, STANDARD, language)
    for item, wins in zip(shown.items, found.wins.values(), strict=True):
        assert as_plain(item).endswith(f"til {norsk.percent(wins / found.games)}.")


def test_house_rules_get_their_own_seats_and_no_tips():
    house = Readings(equal="forbidden")
    assert blocks(Items, Setup(2), house) == []
    [standard], [changed] = (blocks(Table, Setup(2), rules) for rules in (STANDARD, house))
    starter = [int(as_plain(table.rows[0][1])[:2]) for table in (standard, changed)]
    assert starter[0] == 38 and starter[1] > 50
