import json
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from tests import ROOT
from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, RANKS
from verify.cli.delkonge.views import contrast
from verify.delkonge import rules
from verify.delkonge.ledger import LEDGER
from verify.delkonge.notation import parse_moves, parse_position
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import STANDARD, Move, Readings
from verify.delkonge.text import clauses as logic
from verify.delkonge.text import vocabulary as words
from verify.delkonge.text import witness
from verify.delkonge.text.errata import errata
from verify.delkonge.text.settle import settle
from verify.engines.smt import queries
from verify.engines.smt.booleans import all_of, any_of, constant, negate, same
from verify.engines.smt.settle import conjunction, judge
from verify.errors import BadInput, Disagreement

CONFLICTS = {
    "equal": {"allowed": (), "forbidden": (("D7",), ("D9",))},
    "faces": {"thrown": (), "playable": (("D10",), ("D11",))},
    "hold-back": {"nothing": (), "ace-and-joker": (), "anything": (("D7",),)},
    "after-king": {"thirteen": (), "free-lead": (("D7", "D12"),)},
    "joker": {"fitting": (), "any": ()},
}
WITNESSES = {
    "equal": ("2 K / K @ 2", ["2"]),
    "faces": ("J Q K / K", ["Q"]),
    "hold-back": ("A K / K", ["K"]),
    "after-king": ("K / 2 K / K", ["K", "2"]),
    "joker": ("K * / K @ 2", ["*=3"]),
}
settled = cache(settle)
each_question = pytest.mark.parametrize("question", LEDGER.question_ids)


@each_question
def test_the_conflicts(question):
    result = settled(question)
    assert result.conflicts == CONFLICTS[question]
    assert result.verdict == ("open" if question in ("hold-back", "joker") else "settled")
    assert bool(LEDGER.question(question).recommendation) == (result.verdict == "open")
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_json())) == result.to_json()


@pytest.mark.parametrize(
    ("question", "without", "verdict"),
    [
        ("equal", ["d7"], "settled"),
        ("equal", ["D9", "D7", "D7"], "open"),
        ("equal", ["D15"], "settled"),
        ("faces", ["D10"], "settled"),
        ("faces", ["D11", "D7"], "settled"),
        ("faces", ["D10", "D11"], "open"),
        ("hold-back", ["D7"], "open"),
        ("after-king", ["D7"], "open"),
        ("after-king", ["D12"], "open"),
        ("joker", [f"D{number}" for number in range(7, 16)], "open"),
    ],
)
def test_verdicts_follow_the_clauses_left_out(question, without, verdict):
    left_out = set(LEDGER.left_out(without))
    result = judge(logic.theory(), question, left_out)
    assert result.verdict == verdict
    assert result.conflicts == {
        reading: tuple(ids for ids in sets if left_out.isdisjoint(ids))
        for reading, sets in CONFLICTS[question].items()
    }


def test_ids_are_read_in_any_letter_case():
    result = settle("Equal", ["d7"])
    assert (result.id, result.conflicts["forbidden"]) == ("equal", (("D9",),))
    assert LEDGER.left_out(["d12", " D7", "D12"]) == ("D7", "D12")


@pytest.mark.parametrize(
    ("question", "without", "message"),
    [
        ("holdback", [], "Did you mean 'hold-back'"),
        ("equal", ["7"], "Did you mean 'D7'"),
        ("equal", ["D99"], "Unknown clause 'D99'"),
        ("equal", ["d3"], "D3 is a definition"),
    ],
)
def test_bad_ids_are_refused(question, without, message):
    with pytest.raises(BadInput, match=message):
        settle(question, without)


def test_rewriting_d7_as_properly_divisible_changes_the_conflicts():
    proper = logic.d7(lambda value, top: value != top and logic.divisible_either_way(value, top))
    text = replace(logic.theory(), clauses=logic.theory().clauses | {"D7": tuple(proper)})
    result = judge(text, "equal")
    assert result.conflicts == {"allowed": (("D7",),), "forbidden": (("D9",),)}
    assert result.verdict == "contradictory"
    assert judge(text, "equal", ["D9"]).standing == ("forbidden",)


@pytest.mark.parametrize(
    ("question", "reading", "symbol"),
    [
        ("hold-back", "ace-and-joker", words.ACE_IS_ORDINARY),
        ("hold-back", "ace-and-joker", words.JOKER_IS_ORDINARY),
        ("joker", "any", words.JOKER_IS_BOUND),
    ],
)
def test_an_open_question_turns_on_a_free_symbol(question, reading, symbol):
    text = logic.theory()
    decided = replace(text, background=(*text.background, symbol))
    assert judge(decided, question).conflicts[reading] == (("D7",),)


@each_question
def test_an_argument_cites_its_reading_and_exactly_its_clauses(question):
    result = settled(question)
    for reading, conflicts in result.conflicts.items():
        for conflict, steps in zip(conflicts, result.arguments[reading], strict=True):
            sources = [step.split(",")[0].removeprefix("By ") for step in steps]
            assert sources[0] == f"'{reading}'"
            assert {source for source in sources if source.startswith("D")} == set(conflict)


def test_d9_rules_out_forbidden_by_ace_on_ace():
    assert settled("equal").arguments["forbidden"][1] == (
        "By 'forbidden', 1 does not fit on 1.",
        "By D9, the ace, being 1, fits on 1.",
    )


# Witnesses


@each_question
def test_the_witness_replays_from_its_text(question):
    line = settled(question).witness.to_json()
    assert (line["position"], line["moves"]) == WITNESSES[question]
    start, (*lead_up, last) = parse_position(line["position"]), parse_moves(" ".join(line["moves"]))
    legal = [
        last in rules.legal_moves(rules.replay(start, lead_up, readings)[-1], readings)
        for readings in Readings.first_two(question).values()
    ]
    assert sorted(legal) == [False, True]


@each_question
def test_no_smaller_hand_shows_a_difference_in_one_move(question):
    line = settled(question).witness
    beside_the_king = len(line.position.hand) - 2 if len(line.moves) == 1 else 2
    first, second = Readings.first_two(question).values()
    for size, top in product(range(beside_the_king + 1), (None, *rules.VALUES)):
        for cards in combinations_with_replacement(set(RANKS) - {KING}, size):
            hand = tuple(sorted((*cards, KING)))
            assert rules.hand_moves(hand, top, first) == rules.hand_moves(hand, top, second)


def test_a_witness_that_the_plain_rules_deny_is_not_returned(monkeypatch):
    fits = symbolic.fits
    monkeypatch.setattr(
        symbolic,
        "fits",
        lambda named, top, r: fits(named, top, r) if r == STANDARD else constant(False),
    )
    with pytest.raises(Disagreement):
        witness.smallest_difference("planted", STANDARD, Readings(equal="forbidden"))


def test_the_contrast_says_what_each_reading_allows():
    assert contrast("faces", settled("faces").witness) == (
        "Seat 1 holds J Q K, and the table is empty. "
        "The reading 'thrown' allows only J=10 or J=11, while 'playable' also allows Q."
    )
    assert contrast("after-king", settled("after-king").witness) == (
        "After seat 1 plays K, seat 2 holds 2 K. "
        "The reading 'thirteen' allows only K, while 'free-lead' allows only 2."
    )


# The logic against the plain rules

HANDS = [
    tuple(sorted((KING, *sum(parts, ()))))
    for parts in product(
        *(((), (rank,)) for rank in (ACE, JACK, QUEEN, JOKER)), ((), (2,), (5, 9), NUMBERS)
    )
]


def as_played(readings):
    """What rules.py does under these readings, in the logic's vocabulary."""
    terms, seen = [], set()
    for value, top in product(rules.VALUES, words.TOPS):
        fitting = rules.fits(value, top or None, readings)
        terms.append(same(words.fits(value, top), constant(fitting)))
    for move in words.MOVES:
        terms.append(words.next_top(move) == (rules.top_after(move, readings) or words.EMPTY))
    for hand, top in product(HANDS, words.TOPS):
        legal = rules.hand_moves(hand, top or None, readings)
        ranks = {move.rank for move in legal}
        faces = tuple(rank for rank in hand if rank in FACES)
        state = words.FaceState(faces, len(FACES) - len(faces))
        turn = words.ThrowCase(state, not ranks.isdisjoint(NUMBERS), ACE in ranks, JOKER in ranks)
        seen |= {
            (move, top, turn if move.rank in FACES else None, move in legal)
            for move in words.moves_of(*hand)
        }
    return all_of([*terms, *(is_legal(*case) for case in seen)])


@cache
def is_legal(move: Move, top, turn, truth):
    ways = [words.may_play(move, top), *([words.may_throw(move.rank, turn)] if turn else [])]
    return same(any_of(ways), constant(truth))


def formula(question, reading):
    facts = logic.theory().questions[question][reading]
    if (question, reading) == ("equal", "forbidden"):  # In play, value 1 is exempt.
        facts = [fact for fact in facts if not fact.words.startswith("1 ")]
    return conjunction(facts)


def formulas(readings):
    return [formula(*pair) for pair in readings.to_json().items()]


@pytest.mark.parametrize(
    "readings",
    [
        pytest.param(
            r, id=str(r.house_rules()), marks=[pytest.mark.slow] * (len(r.house_rules()) > 1)
        )
        for r in Readings.every()
    ],
)
def test_the_plain_rules_meet_their_own_readings_and_no_other(readings):
    session = queries.Session("agree", *logic.theory().background, as_played(readings))
    assert session.find(*formulas(readings)) is not None
    for question, choices in Readings.questions().items():
        for other in set(choices) - {readings.to_json()[question]}:
            assert session.find(*formulas(readings.choosing({question: other}))) is None


@pytest.mark.parametrize("hold_back", ["nothing", "ace-and-joker"])
@pytest.mark.parametrize("joker", ["fitting", "any"])
def test_the_text_and_a_standing_reading_leave_only_the_plain_rules(hold_back, joker):
    readings, text = Readings(hold_back=hold_back, joker=joker), logic.theory()
    clauses = map(conjunction, text.clauses.values())
    session = queries.Session("entail", *text.background, *clauses, *formulas(readings))
    assert session.find() is not None
    assert session.find(negate(as_played(readings))) is None


# The ledger


def test_the_ledger_the_logic_and_the_rules_name_the_same_things():
    text = logic.theory()
    in_rules = list(Readings.questions().items())
    assert [(q.id, tuple(q.readings)) for q in LEDGER.questions] == in_rules
    assert [(id, tuple(readings)) for id, readings in text.questions.items()] == in_rules
    assert [*text.clauses, "D15"] == [c.id for c in LEDGER.clauses if not c.definition]


def test_the_docs_quote_the_ledger_and_the_verdicts():
    page = (ROOT / "docs/reference/delkonge.md").read_text(encoding="utf-8")
    for clause in LEDGER.clauses:
        assert f"| {clause.id} | {clause.text} |" in page
    for sentence in (*LEDGER.assumptions, *LEDGER.free_symbols, *LEDGER.gaps):
        assert f"- {sentence}\n" in page
    for question in LEDGER.questions:
        result = settled(question.id)
        assert f"### `{question.id}`: {result.verdict}\n\n{question.wording}" in page
        assert contrast(question.id, result.witness) in page
        for reading, meaning in question.readings.items():
            sets = "; ".join(" with ".join(ids) for ids in result.conflicts[reading])
            assert f"| `{reading}` | {meaning} | {sets or 'stands'} |" in page


def test_the_wording_loads_without_z3():
    code = "import sys, verify.cli.delkonge.views; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
def test_cvc5_agrees_with_every_saved_query(tmp_path):
    from tests.verify.cvc5_check import cvc5_answer

    with queries.recording(tmp_path):
        for question in LEDGER.question_ids:
            settle(question)
        errata(rules.Setup())
    answers = {path: cvc5_answer(path) for path in tmp_path.glob("*.smt2")}
    assert set(answers.values()) == {"sat", "unsat"}
    for path, answer in answers.items():
        assert f"(set-info :status {answer})" in path.read_text(), path.name
