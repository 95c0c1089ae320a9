"""What the Kongens gull practice page is given. test_table_browser.py plays it."""

import os
import re
import subprocess
import sys

import pytest

from explain.kongens_gull.table.lookups import largest_remainder, rule_tables
from explain.kongens_gull.table.page import render
from explain.language.norsk import LANGUAGES
from tests.explain.table.pages import data_of
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, STANDARD, Readings

HOARDING = Readings("left-behind", "only-even", "shared", "carried")
OPPOSITE = Readings("left-behind", "only-even", "kept", "carried", "one")
GROUPS = range(1, 9)


def unpacked(runs):
    moves = [(each, change) for length, each, change in runs for _ in range(length)]
    return [(each, before + change) for before, (each, change) in enumerate(moves)]


@pytest.mark.parametrize("readings", [STANDARD, HOARDING, OPPOSITE], ids=str)
def test_the_tables_unpack_to_the_rules(readings):
    found = rule_tables(readings)
    lying = range(largest_remainder(readings) + 1)
    for group in GROUPS:
        for gold in GOLD:
            expected = [rules.share_gold(gold, r, group, readings) for r in lying]
            assert unpacked(found["gold"][gold][group]) == expected
        for moment, after_gold in (("afterGold", True), ("otherwise", False)):
            expected = [rules.share_remainder(r, group, after_gold, readings) for r in lying]
            assert unpacked(found["leaving"][moment][group]) == expected


def test_guards_jokers_and_the_carried_remainder():
    standard, opposite = rule_tables(STANDARD), rule_tables(OPPOSITE)
    assert {s: c for s, c in standard["catchers"].items() if c} == {11: [11], 12: [12], 13: [13]}
    assert standard["joining"] == {2: [14], 3: [14], 4: []}
    assert standard["jokerWorth"] == {1: 0, 2: 5, 3: 10, 4: 15}
    assert (standard["jokersTaken"][1], opposite["jokersTaken"][1]) == ([0, 1, 2], [0, 1, 1])
    assert standard["jokersTaken"][2] == [0, 0, 0]
    assert (standard["carried"][5], opposite["carried"][5]) == (0, 5)
    assert (standard["remainderJoins"], opposite["remainderJoins"]) == (True, False)


def test_the_tables_reach_as_far_as_a_remainder_can_grow():
    a_round = 4 * (1 + 2 + 3 + 4 + 5 + 6 + 7 + 3 + 4 + 4)
    assert largest_remainder(STANDARD) == largest_remainder(Readings(leftover="carried")) == 7
    assert largest_remainder(Readings("left-behind")) == a_round
    assert largest_remainder(HOARDING) == 4 * a_round


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_page_is_small_and_states_its_house_rules(language):
    page = render(HOARDING, language, 1)
    assert len(page.encode()) < 500_000
    assert f'<html lang="{language}">' in page
    assert "Med husregl" in page
    assert "Med husregl" not in render(STANDARD, language, 1)


def test_every_shape_that_is_used_is_in_the_page():
    page = render(STANDARD, "nb", 1)
    used = set(re.findall('href="#([^"]+)"', page + "".join(data_of(page)["pictures"].values())))
    assert len(used) > 52
    assert used <= set(re.findall('id="([^"]+)"', page))


def test_the_bytes_depend_on_the_seed_and_not_on_the_process():
    code = (
        "import sys; from explain.kongens_gull.table.page import render, Readings;"
        "sys.stdout.buffer.write(render(Readings(), 'nb', 7).encode())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    other = subprocess.check_output([sys.executable, "-c", code], env=environment).decode()
    assert other == render(STANDARD, "nb", 7) != render(STANDARD, "nb", 8)
