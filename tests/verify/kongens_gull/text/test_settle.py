import json
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import pytest

from tests import ROOT
from verify.cards import RANKS
from verify.cli.kongens_gull.views import contrast
from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE, TRUE, all_of, negate
from verify.engines.smt.settle import Fact, conjunction, judge
from verify.errors import BadInput, Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.notation import Case, NextRound, Out, read_words
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.replay import table_after
from verify.kongens_gull.rules import STANDARD, Readings
from verify.kongens_gull.text import clauses, witness
from verify.kongens_gull.text import vocabulary as words
from verify.kongens_gull.text.settle import settle

WITNESSES = {
    "remainder": ("A 2", 3, False),
    "leavers": ("3 out:1,2", 4, False),
    "after-guard": ("A J out:1", 3, False),
    "leftover": ("A out:1,2,3", 3, False),
    "two-jokers": ("A out:1,2,3 / A out:1,2,3 / * * out:1", 3, True),
}
settled = cache(settle)
each_question = pytest.mark.parametrize("question", LEDGER.question_ids)


@each_question
def test_the_verdicts(question):
    result = settled(question)
    ruled_out = {reading: sets for reading, sets in result.conflicts.items() if sets}
    assert ruled_out == ({"left-behind": (("G8",),)} if question == "remainder" else {})
    assert result.verdict == ("settled" if question == "remainder" else "open")
    assert bool(LEDGER.question(question).recommendation) == (result.verdict == "open")
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_json())) == result.to_json()


@pytest.mark.parametrize(("without", "verdict"), [(["g8"], "open"), (["G4", "G7"], "settled")])
def test_verdicts_follow_the_clauses_left_out(without, verdict):
    assert settle("Remainder", without).verdict == verdict


@pytest.mark.parametrize(
    ("question", "without", "message"),
    [
        ("leaver", [], "Did you mean 'leavers'"),
        ("leavers", ["G99"], "Unknown clause 'G99'"),
        ("leavers", ["g2"], "G2 is a definition"),
    ],
)
def test_bad_ids_are_refused(question, without, message):
    with pytest.raises(BadInput, match=message):
        settle(question, without)


def rewritten(id, facts):
    return replace(clauses.theory(), clauses=clauses.theory().clauses | {id: tuple(facts)})


@pytest.mark.parametrize(("uneven", "loser"), [(TRUE, "only-even"), (FALSE, "floor")])
def test_rewriting_g7_to_say_what_can_be_shared_settles_the_leavers(uneven, loser):
    result = judge(rewritten("G7", clauses.g7(uneven)), "leavers")
    assert (result.verdict, result.conflicts[loser]) == ("settled", (("G7",),))


def test_g8_rewritten_to_speak_of_shares_needs_g4_too():
    example = Fact("a 2 on a remainder of 1 gives three 1 each", words.each_gets(2, 1, 3) == 1)
    result = judge(rewritten("G8", [example]), "remainder")
    assert result.conflicts == {"pooled": (), "left-behind": (("G4", "G8"),)}


@pytest.mark.parametrize(
    ("question", "decision", "standing"),
    [
        ("leavers", words.UNEVEN_CAN_BE_SHARED, "floor"),
        ("after-guard", words.CARD_IS_THE_NEWEST, "kept"),
        ("leftover", words.next_opens_with(1, True) == 1, "carried"),
        ("two-jokers", words.lone_leaver_takes(2) == 1, "one"),
    ],
)
def test_an_open_question_turns_on_a_free_symbol(question, decision, standing):
    text = clauses.theory()
    decided = replace(text, background=(*text.background, decision))
    assert judge(decided, question).standing == (standing,)


def test_g8_rules_out_left_behind_by_the_smallest_case():
    assert settled("remainder").arguments["left-behind"] == (
        (
            "By 'left-behind', when the ace meets a remainder of 1, only the card's 1 is shared.",
            "By G8, when the ace meets a remainder of 1, "
            "that remainder is shared along with the card's 1.",
        ),
    )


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


# The logic against the plain rules


def as_played(readings):
    """What rules.py does under these readings, in the logic's vocabulary."""
    terms = []
    for case in product(rules.GOLD, words.REMAINDERS, words.GROUPS):
        each, left = rules.share_gold(*case, readings)
        terms += [words.each_gets(*case) == each, words.stays_on_table(*case) == left]
    for case in product(words.REMAINDERS, words.GROUPS, (False, True)):
        terms.append(words.leaver_gets(*case) == rules.share_remainder(*case, readings).each)
    showing = rules.draw(rules.start(rules.Setup()), rules.GUARDS[0])
    for remainder in words.REMAINDERS:
        table = showing._replace(remainder=remainder)
        left = rules.choose(table._replace(inside=()), (), readings)
        caught = rules.draw(table, rules.GUARDS[0], readings)
        terms.append(words.next_opens_with(remainder, False) == left.remainder)
        terms.append(words.next_opens_with(remainder, True) == caught.remainder)
    for shown in words.JOKER_COUNTS:
        terms.append(words.lone_leaver_takes(shown) == rules.jokers_taken(shown, 1, readings))
    return all_of(terms)


@pytest.mark.parametrize(
    "readings",
    [
        pytest.param(
            r, id=str(r.house_rules()), marks=[pytest.mark.slow] * (len(r.house_rules()) > 1)
        )
        for r in Readings.every()
    ],
)
def test_the_text_and_the_readings_leave_only_the_plain_rules(readings):
    text = clauses.theory()
    overruled = "G8" if readings.remainder == "left-behind" else None
    session = queries.Session(
        "entail",
        *text.background,
        *(conjunction(facts) for id, facts in text.clauses.items() if id != overruled),
        *(conjunction(text.questions[q][reading]) for q, reading in readings.to_json().items()),
    )
    assert session.find() is not None
    assert session.find(negate(as_played(readings))) is None


# The ledger


def test_the_ledger_the_logic_and_the_rules_name_the_same_things():
    text = clauses.theory()
    in_rules = list(Readings.questions().items())
    assert [(q.id, tuple(q.readings)) for q in LEDGER.questions] == in_rules
    assert [(id, tuple(readings)) for id, readings in text.questions.items()] == in_rules
    assert list(text.clauses) == [c.id for c in LEDGER.clauses if not c.definition]


def test_the_docs_quote_the_ledger_and_the_verdicts():
    page = (ROOT / "docs/reference/kongens-gull.md").read_text(encoding="utf-8")
    for clause in LEDGER.clauses:
        assert f"| {clause.id} | {clause.text} |" in page
    for sentence in (*LEDGER.assumptions, *LEDGER.free_symbols, *LEDGER.gaps):
        assert f"- {sentence}\n" in page
    for question in LEDGER.questions:
        result = settled(question.id)
        assert f"### `{question.id}`: {result.verdict}\n\n{question.wording}" in page
        assert f"`{result.witness.to_json()['history']}`" in page
        assert contrast(question.id, result.witness) in page
        assert question.recommendation in page
        for reading, meaning in question.readings.items():
            sets = "; ".join(" with ".join(ids) for ids in result.conflicts[reading])
            assert f"| `{reading}` | {meaning} | {sets or 'stands'} |" in page


def test_the_wording_loads_without_z3():
    code = "import sys, verify.cli.kongens_gull.views; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
def test_cvc5_agrees_with_every_saved_query(tmp_path):
    from tests.verify.cvc5_check import cvc5_answer, expected_answer

    with queries.recording(tmp_path):
        for question in LEDGER.question_ids:
            settle(question)
    answers = {path: cvc5_answer(path) for path in tmp_path.glob("*.smt2")}
    assert set(answers.values()) == {"sat", "unsat"}
    assert answers == {path: expected_answer(path) for path in answers}
