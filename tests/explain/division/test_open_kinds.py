"""`divisible`, `explore` and `two-cards`, against answers that are worked out here."""

from fractions import Fraction
from itertools import cycle, permutations, product
from math import prod

import pytest

from explain.chance import Chance
from explain.division.kinds.explore_families import FAMILIES
from explain.document.blocks import as_plain
from explain.exercises.kind import LEVELS, Context, Support
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES
from tests.explain.division.test_kinds import drawn
from verify.errors import Disagreement

DIVISIBLE, EXPLORE, TWO_CARDS = OPEN = [KINDS[id] for id in ("divisible", "explore", "two-cards")]
each_kind = pytest.mark.parametrize("kind", OPEN, ids=lambda kind: kind.id)


@each_kind
def test_exercises_are_confirmed_and_can_be_worded(kind):
    looks = cycle(product(Support, ("roomy", "compact", "large"), LANGUAGES))
    for year, level in product(kind.years[::2], LEVELS):
        found = drawn(kind, Context(year, level), 6)
        assert len(found) == 6
        for given in found:
            support, layout, language = next(looks)
            context = Context(year, level, version=2, support=support, layout=layout)
            answer = kind.solve(given, context)
            kind.confirm(given, answer, context)
            wording = kind.word(given, answer, context, language, Chance(1))
            assert wording.short_answer not in {mistake.answer for mistake in wording.mistakes}


@each_kind
def test_a_wrong_or_short_answer_is_not_confirmed(kind):
    context = Context(9, 3)
    for given in drawn(kind, context, 12):
        ((name, value),) = kind.solve(given, context).items()
        with pytest.raises(Disagreement):
            kind.confirm(given, {name: value[:-1]}, context)


def test_divisible_has_four_forms_up_to_a_thousand():
    context = Context(8, 3)
    found = drawn(DIVISIBLE, context, 60)
    assert {given["form"] for given in found} == {"rules", "tree", "gcf", "lcm"}
    assert 500 < max(max(given["numbers"]) for given in found) <= 1000
    for given in found:
        values, wholes = DIVISIBLE.solve(given, context)["values"], given["numbers"]
        if given["form"] == "tree":
            assert prod(values) == wholes[0]
            assert all(prime % trial for prime in values for trial in range(2, prime))
        elif given["form"] == "gcf":
            assert values == [max(n for n in range(1, 1001) if not any(w % n for w in wholes))]
        elif given["form"] == "lcm":
            assert values == [min(n for n in range(1, 1001) if not any(n % w for w in wholes))]


SOLVED = {
    "remainders": (
        {"divisors": [3, 4], "remainders": [2, 1], "least": 10, "most": 41},
        "17, 29, 41",
    ),
    "divisors": ({"whole": 26, "remainder": 2}, "3, 4, 6, 8, 12, 24"),
    "rectangles": ({"whole": 16}, "1 · 16, 2 · 8, 4 · 4"),
    "bags": ({"whole": 12, "sizes": [2, 3]}, "0 · 2 + 4 · 3, 3 · 2 + 2 · 3, 6 · 2 + 0 · 3"),
    "digit-cards": ({"cards": [2, 3, 4], "digits": 2}, "24 : 3, 32 : 4, 34 : 2, 42 : 3"),
    "hidden-digits": ({"pattern": "4?", "by": 3}, "42, 45, 48"),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_explore_lists_every_solution(family):
    given, context = {"family": family} | SOLVED[family][0], Context(6, 2)
    wording = EXPLORE.word(given, EXPLORE.solve(given, context), context, "nb", Chance(1))
    assert " ".join(as_plain(wording.answer).split()).endswith(f": {SOLVED[family][1]}.")


def test_two_cards_agrees_with_counting_every_pair():
    guards, table = "JQK", ["7", "J", "5"]
    deck = [rank for rank in ["A", *map(str, range(2, 11)), *guards] for _ in range(4)]
    for card in table:
        deck.remove(card)
    events = {
        "safe": lambda a, b: a != "J",
        "two-gold": lambda a, b: a not in guards and b not in guards,
        "some-guard": lambda a, b: a in guards or b in guards,
        "caught": lambda a, b: "J" in (a, b) or (a == b and a in guards),
        "survives": lambda a, b: not events["caught"](a, b),
    }
    for asks, happens in events.items():
        share = Fraction(sum(happens(*pair) for pair in permutations(deck, 2)), 49 * 48)
        answer = TWO_CARDS.solve({"cards": table, "asks": asks}, Context(9, 3))
        assert answer == {"probability": str(share)}
