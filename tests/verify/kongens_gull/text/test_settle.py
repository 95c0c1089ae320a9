import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import combinations, product

import pytest

from tests.verify.test_rule_texts import gaps
from tests.verify.test_rule_texts import settled as settled_in
from verify.cards import RANKS
from verify.cli.kongens_gull.views import contrast
from verify.engines.smt.booleans import FALSE, TRUE
from verify.engines.text.settle import judge
from verify.engines.text.theory import Fact
from verify.errors import BadInput, Disagreement
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.notation import Case, NextRound, Out, read_words
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.replay import table_after
from verify.kongens_gull.rules import STANDARD, Readings
from verify.kongens_gull.text import clauses, witness
from verify.kongens_gull.text import vocabulary as words
from verify.kongens_gull.text.settle import TEXT

WITNESSES = {
    "remainder": ("A 2", 3, False),
    "leavers": ("3 out:1,2", 4, False),
    "after-guard": ("A J out:1", 3, False),
    "leftover": ("A out:1,2,3", 3, False),
    "two-jokers": ("A out:1,2,3 / A out:1,2,3 / * * out:1", 3, True),
}
settled = partial(settled_in, "kongens-gull")
each_question = pytest.mark.parametrize("question", LEDGER.question_ids)


@each_question
def test_the_verdicts(question):
    result = settled(question)
    ruled_out = {reading: sets for reading, sets in result.conflicts.items() if sets}
    assert ruled_out == ({"left-behind": (("G4", "G8"),)} if question == "remainder" else {})
    assert result.verdict == ("settled" if question == "remainder" else "open")
    assert result.rests_on == (("GA1",) if question == "leftover" else ())
    assert bool(LEDGER.question(question).recommendation) == (result.verdict == "open")


@pytest.mark.parametrize(
    ("question", "without", "standing"),
    [
        ("remainder", ["g8"], ("pooled", "left-behind")),
        ("remainder", ["G7", "GA1"], ("pooled",)),
        ("leftover", ["ga1"], ("carried",)),
        ("leftover", ["GA1", "G8"], ("discarded", "carried")),
    ],
)
def test_verdicts_follow_what_is_left_out(question, without, standing):
    assert judge(TEXT.theory().without(LEDGER.left_out(without)), question).standing == standing


def test_the_introduction_is_an_erratum():
    (erratum,) = TEXT.errata()
    assert (erratum.id, erratum.clauses) == ("all-gold-lost", ("G7", "G9", "G15"))


@pytest.mark.parametrize(
    ("question", "without", "message"),
    [
        ("leaver", [], "Did you mean 'leavers'"),
        ("leavers", ["G99"], "Unknown clause or assumption 'G99'"),
        ("leavers", ["g2"], "G2 is a definition"),
    ],
)
def test_bad_ids_are_refused(question, without, message):
    with pytest.raises(BadInput, match=message):
        TEXT.settle(question, without)


def rewritten(id, facts):
    return replace(TEXT.theory(), clauses=TEXT.theory().clauses | {id: tuple(facts)})


@pytest.mark.parametrize(("uneven", "loser"), [(TRUE, "only-even"), (FALSE, "floor")])
def test_rewriting_g7_to_say_what_can_be_shared_settles_the_leavers(uneven, loser):
    result = judge(rewritten("G7", clauses.g7(uneven)), "leavers")
    assert result.verdict == "settled" and "G7" in result.conflicts[loser][0]


def test_after_guard_turns_on_which_card_g7_means_and_on_where_g4_puts_the_remainder():
    newest = rewritten("G6", [Fact("the card is the newest", words.CARD_IS_THE_NEWEST)])
    assert judge(newest, "after-guard").conflicts["shared"] == (("G4", "G6", "G7"),)


# Witnesses


def differs(case, question):
    try:
        ends = [table_after(case, readings) for readings in Readings.first_two(question).values()]
    except BadInput:
        return False
    return len({(end.banked, end.held, end.remainder) for end in ends}) == 2


@each_question
def test_the_witness_replays_from_its_text(question):
    history, players, jokers = settled(question).witness.to_json().values()
    assert (history, players, jokers) == WITNESSES[question]
    assert differs(Case(tuple(read_words(history)), players, jokers), question)


@pytest.mark.parametrize("question", ["remainder", "leavers", "after-guard", "leftover"])
def test_plain_enumeration_meets_the_same_witness_first(question):
    def cases():
        for length, players in product((1, 2, 3), range(3, 9)):
            # Seats are alike until someone has left, and the lowest come first in the order.
            groups = (combinations(range(1, players + 1), size) for size in range(1, players + 1))
            options = (*RANKS, *(Out(next(group)) for group in groups), NextRound())
            for history in product(options, repeat=length):
                yield Case(history, players, False)

    assert next(c for c in cases() if differs(c, question)) == settled(question).witness


def test_a_witness_that_the_plain_rules_deny_is_not_returned(monkeypatch):
    draw = symbolic.after_draw

    def generous(table, card, readings):
        after = draw(table, card, readings)
        return replace(after, remainder=after.remainder + (readings != STANDARD))

    monkeypatch.setattr(symbolic, "after_draw", generous)
    with pytest.raises(Disagreement):
        witness.smallest_difference("planted", STANDARD, Readings(leavers="only-even"))


def test_the_contrast_says_what_each_reading_gives():
    assert contrast("after-guard", settled("after-guard").witness) == (
        "Under 'shared', seat 1 has banked 1 and nothing lies on the table. "
        "Under 'kept', seat 1 has banked 0 and 1 lies on the table."
    )


def test_every_history_in_a_gap_replays():
    games = [gap.game for gap in gaps("kongens-gull").found if gap.game]
    assert len(games) == 7
    for game in games:
        history = tuple(read_words(game["history"]))
        assert table_after(Case(history, game["players"], game["jokers"]), STANDARD)


def test_the_wording_loads_without_z3():
    code = "import sys, verify.cli.kongens_gull.views; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
