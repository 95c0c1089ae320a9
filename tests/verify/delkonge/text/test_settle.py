import re
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.verify.test_rule_texts import gaps, settled
from verify.cli.delkonge.views import contrast
from verify.delkonge import rules
from verify.delkonge.ledger import LEDGER
from verify.delkonge.notation import (
    Line,
    format_position,
    parse_moves,
    parse_position,
)
from verify.delkonge.proofs.unrolling import replay_from_deal
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.text import clauses
from verify.delkonge.text import vocabulary as words
from verify.delkonge.text.reach import reached
from verify.delkonge.text.settle import TEXT
from verify.engines.text.settle import judge
from verify.engines.text.theory import Fact
from verify.errors import BadInput

VERDICTS = {
    "equal": ({"allowed": (), "forbidden": (("D7",),)}, ("DA1", "DA2")),
    "faces": ({"thrown": (), "playable": (("D7",), ("D10",), ("D11",))}, ("DA1",)),
    "hold-back": ({"nothing": (), "ace-and-joker": (("D7",),), "anything": (("D7",),)}, ("DA1",)),
    "after-king": ({"thirteen": (), "free-lead": (("D12",),)}, ("DA1", "DA6")),
    "joker": ({"fitting": (), "any": ()}, ("DA1",)),
}
each_question = pytest.mark.parametrize("question", LEDGER.question_ids)


@each_question
def test_the_verdicts(question):
    result = settled("delkonge", question)
    assert (result.conflicts, result.rests_on) == VERDICTS[question]
    assert result.verdict == ("open" if question == "joker" else "settled")


@pytest.mark.parametrize(
    ("question", "without", "verdict"),
    [
        ("equal", ["d7"], "open"),
        ("equal", ["da2"], "open"),
        ("equal", ["D9,D15"], "settled"),
        ("faces", ["D7", "DA4", "DA5"], "open"),
        ("after-king", ["DA6"], "open"),
    ],
)
def test_verdicts_follow_what_is_left_out(question, without, verdict):
    assert judge(TEXT.theory().without(LEDGER.left_out(without)), question).verdict == verdict


def test_to_the_letter_d7_contradicts_d10():
    assert {step.split(",")[0] for step in gaps("delkonge", "DA1").contradiction} >= {
        "By D7",
        "By D10",
    }


@pytest.mark.parametrize(
    ("question", "without", "message"),
    [
        ("holdback", [], "Did you mean 'hold-back'"),
        ("equal", ["7"], "Did you mean 'D7'"),
        ("equal", ["DA99"], "Unknown clause or assumption 'DA99'"),
        ("equal", ["d3"], "D3 is a definition"),
    ],
)
def test_bad_ids_are_refused(question, without, message):
    with pytest.raises(BadInput, match=message):
        TEXT.settle(question, without)


def rewritten(id, facts):
    return replace(TEXT.theory(), clauses=TEXT.theory().clauses | {id: tuple(facts)})


def test_rewriting_d7_as_properly_divisible_turns_the_verdict_round():
    proper = clauses.d7(lambda value, top: value != top and words.divisible_either_way(value, top))
    # An ace on an ace would then break D7, so D9 has to go.
    assert judge(rewritten("D7", proper).without(["D9"]), "equal").standing == ("forbidden",)


def test_the_open_question_turns_on_its_free_symbol():
    bound = rewritten("D13", [Fact("jokers are bound", words.JOKER_IS_BOUND)])
    assert judge(bound, "joker").conflicts["any"] == (("D7", "D13"),)


def test_the_gaps_ask_about_leading_a_face_card_and_about_a_queen_that_fits():
    covers = {gap.about: gap.covered_by for gap in gaps("delkonge").found}
    assert covers["whether the starter may lead a jack or a queen"] == ("DA5",)
    assert covers["whether a face card must be played when nothing else fits"] == ("DA4",)


def test_the_errata():
    count, summary = TEXT.errata()
    assert (count.id, count.clauses) == ("deck-count", ("D2", "D3"))
    assert "counts 40 cards to shuffle, but only 36" in count.detail
    assert (summary.id, summary.clauses) == ("one-way-summary", ("D7", "D8", "D9", "D15"))


# Examples


def assert_a_deal_leads_there(example):
    game = example["reached_by"]
    line = Line(parse_position(game["position"]), parse_moves(" ".join(game["moves"])))
    setup = Setup(len(line.position.hands), jokers=2)
    assert format_position(replay_from_deal(line, setup, STANDARD)[-1]) == example["position"]


@each_question
def test_the_witness_comes_from_a_deal_and_tells_the_readings_apart(question):
    line = settled("delkonge", question).witness.to_json()
    assert_a_deal_leads_there(line)
    start, (*lead_up, last) = parse_position(line["position"]), parse_moves(" ".join(line["moves"]))
    legal = [
        last in rules.legal_moves(rules.replay(start, lead_up, readings)[-1], readings)
        for readings in Readings.first_two(question).values()
    ]
    assert sorted(legal) == [False, True]


def test_every_hand_in_a_gap_or_an_argument_comes_from_a_deal():
    for gap in gaps("delkonge").found:
        if "a player with" in gap.outcomes[0]:
            assert_a_deal_leads_there(gap.game)
    arguments = str([settled("delkonge", q).arguments for q in LEDGER.question_ids])
    turns = set(re.findall(r"a player with (.+?) on (\d+)", arguments + str(TEXT.errata())))
    assert len(turns) == 3
    for hand, top in turns:
        position = parse_position(f"{hand} / K @ {top}")
        assert_a_deal_leads_there(reached(position.hand, position.top).to_json())


def test_a_hand_that_no_game_reaches_has_no_example():
    # Nobody throws while holding the ace.
    position = parse_position("A K / K @ 2")
    assert reached(position.hand, position.top) is None


def test_the_contrast_says_what_each_reading_allows():
    line = Line(parse_position("K / 2 K / K"), parse_moves("K 2"))
    assert contrast("after-king", line) == (
        "After seat 1 plays K, seat 2 holds 2 K. "
        "The reading 'thirteen' allows only K, while 'free-lead' allows only 2."
    )


def test_the_wording_loads_without_z3():
    code = "import sys, verify.cli.delkonge.commands; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
