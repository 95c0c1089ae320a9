"""A pupil reads little before the first exercise, and little in the large layout."""

import re
from itertools import combinations, product

import pytest

from explain.chance import Chance
from explain.document.blocks import as_plain
from explain.exercises.kind import LEVELS, Context, Exercise
from explain.exercises.rule_room import place_rules
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES
from explain.worksheet import delivery
from explain.worksheet.order import Order
from tests.explain.division.test_kinds import drawn
from tests.explain.worksheet.formats.sets import every_kind


def exercise(kind, given, context, language):
    answer = kind.solve(given, context)
    wording = kind.word(given, answer, context, language, Chance(given))
    return Exercise(kind, context.level, given, answer, wording)


@pytest.mark.parametrize(("year", "most"), [(3, 40), (5, 40), (6, 80), (10, 80)])
def test_any_choice_of_kinds_has_few_rules_at_the_head_and_loses_none(year, most):
    needing = [one for one in every_kind().sheets[0].exercises if one.wording.rules]
    for chosen in (*combinations(needing, 2), needing, needing[::-1]):
        at_head, in_task = place_rules((), chosen, year)
        known = [sentence for rules in at_head.values() for sentence in rules]
        assert sum(len(as_plain(sentence).split()) for sentence in known) <= most
        for number, one in enumerate(chosen, 1):
            known += in_task.get(number, ())
            assert set(one.wording.rules) <= set(known)
        assert len(known) == len(set(known))


def test_the_rules_that_the_head_has_no_room_for_are_printed_in_their_task():
    order = Order(4, ("which-cards", "ledger"), count=2)
    page = delivery.make(order, ["html"]).files["oppgaver.html"].decode()
    assert page.index("Lik verdi passer") < page.index("Eksempel") < page.index("får nytt gull")


def test_a_kind_about_no_game_needs_no_rules():
    exercises = every_kind().sheets[0].exercises
    assert not any(one.wording.rules for one in exercises if not one.kind.games)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_large_layout_asks_in_one_short_sentence(kind):
    for level, language in product(LEVELS, LANGUAGES):
        context = Context(kind.years[0], level, version=2, layout="large")
        for given in drawn(kind, context, 1 if kind.id == "winning-move" else 3):
            wording = exercise(kind, given, context, language).wording
            prompt = as_plain(wording.prompt)
            assert not re.search(r"\w[.?!] +[A-ZÆØÅ]", prompt), prompt
            assert len(re.findall(r"[^\W\d]+", prompt)) <= 12, prompt
