"""What must hold of every game's ledger and its logic."""

import json
import pickle
from dataclasses import replace
from functools import cache

import pytest

from tests import ROOT
from verify.delkonge.text.settle import TEXT as DELKONGE
from verify.engines.smt import queries
from verify.engines.smt.booleans import negate
from verify.engines.text.conflicts import Parts
from verify.engines.text.conformance import as_played
from verify.engines.text.gaps import find_gaps
from verify.engines.text.settle import judge
from verify.engines.text.theory import Fact
from verify.kongens_gull.text.settle import TEXT as KONGENS_GULL

TEXTS = {text.readings.game: text for text in (DELKONGE, KONGENS_GULL)}
each_game = pytest.mark.parametrize("game", TEXTS)


@cache
def settled(game, question):
    return TEXTS[game].settle(question)


@cache
def gaps(game, *without):
    return TEXTS[game].gaps(without)


@each_game
def test_the_ledger_the_logic_and_the_rules_name_the_same_things(game):
    ledger, theory = TEXTS[game].ledger, TEXTS[game].theory()
    in_rules = list(TEXTS[game].readings.questions().items())
    assert [(q.id, tuple(q.readings)) for q in ledger.questions] == in_rules
    assert [(id, tuple(readings)) for id, readings in theory.questions.items()] == in_rules
    assert [*theory.definitions] == [c.id for c in ledger.clauses if c.definition]
    assert {*theory.definitions, *theory.clauses, *theory.overruled} == {
        clause.id for clause in ledger.clauses
    }
    assert [*theory.exceptions, *theory.assumptions] == [a.id for a in ledger.assumptions]
    assert all(theory.in_force.values())
    assert all(clause.place and 1 <= len(clause.cue.split()) <= 4 for clause in ledger.clauses)
    assert len({case.symbol for case in theory.cases}) == len(theory.cases)


@each_game
def test_the_rules_follow_the_text(game):
    assert TEXTS[game].conformance().verdict == "holds"


@each_game
def test_a_planted_change_in_any_clause_or_assumption_is_caught(game):
    """The first formula of each is negated, and then the last."""
    theory = TEXTS[game].theory()
    planted = {
        f"{id} {place}": [Fact("planted", negate(facts[place].term))]
        for id, facts in theory.in_force.items()
        for place in (0, -1)
    }
    played = {"played": as_played(theory, TEXTS[game].readings())}
    parts = Parts("planted", theory.background, theory.in_force | planted | played)

    def contradicts_play(id, place):
        others = [other for other in theory.in_force if other != id]
        return not parts.can_hold((*others, f"{id} {place}", "played"))

    unseen = [
        id for id in theory.in_force if not (contradicts_play(id, 0) or contradicts_play(id, -1))
    ]
    # Play shows nothing of these, so the change must show in the gaps.
    assert unseen == {"delkonge": ["DA4"], "kongens-gull": ["GA2", "GA6", "GA7"]}[game]
    for id in unseen:
        changed = replace(theory, assumptions=theory.assumptions | {id: planted[f"{id} 0"]})
        assert find_gaps(changed) != gaps(game)


@each_game
def test_every_reading_says_what_it_does_in_play_and_nothing_else(game):
    theory, standard = TEXTS[game].theory(), TEXTS[game].readings()
    for question, readings in theory.questions.items():
        plays = {f"play {r}": as_played(theory, standard.choosing({question: r})) for r in readings}
        parts = Parts("readings", theory.background, dict(readings) | plays)
        for reading in readings:
            met = [other for other in readings if parts.can_hold((other, f"play {reading}"))]
            assert met == [reading]


@each_game
def test_the_gaps_rediscover_every_open_question_and_all_are_covered(game):
    ledger, found = TEXTS[game].ledger, gaps(game)
    assert found.found and not found.uncovered
    assert {gap.to_json()["question"] for gap in found.found} - {None} == {
        id for id in ledger.question_ids if settled(game, id).verdict == "open"
    }
    assert all(len(set(gap.outcomes)) == 2 for gap in found.found)
    unaided = find_gaps(replace(TEXTS[game].theory(), questions={}))
    assert sum(gap.cases for gap in unaided.found) == sum(gap.cases for gap in found.found)


def test_dropping_the_examples_opens_no_gap():
    assert gaps("delkonge", "D8") == gaps("delkonge")


@pytest.mark.parametrize(
    ("game", "without", "about"),
    [
        ("delkonge", "D14", "when the game ends"),
        ("delkonge", "DA10", "who starts"),
        ("kongens-gull", "G13", "what a joker is worth"),
        ("kongens-gull", "G9", "whether two like guards catch"),
    ],
)
def test_dropping_what_is_needed_opens_a_gap_that_nothing_covers(game, without, about):
    assert about in [gap.about for gap in gaps(game, without).uncovered]


@pytest.mark.full
@each_game
def test_only_the_clauses_that_repeat_others_can_go_with_no_change_in_the_gaps(game):
    spare = [id for id in TEXTS[game].theory().clauses if gaps(game, id) == gaps(game)]
    assert spare == {"delkonge": ["D6", "D8"], "kongens-gull": []}[game]


@pytest.mark.slow
@each_game
def test_a_verdict_changes_without_exactly_the_assumptions_that_it_rests_on(game):
    theory = TEXTS[game].theory()
    for question in theory.questions:
        result = settled(game, question)
        for id in result.rests_on:
            assert judge(theory.without([id]), question).standing != result.standing
        rest = {a.id for a in TEXTS[game].ledger.assumptions} - set(result.rests_on)
        assert judge(theory.without(rest), question).standing == result.standing


@each_game
def test_an_argument_cites_its_reading_and_its_clauses(game):
    theory = TEXTS[game].theory()
    for question in theory.questions:
        result = settled(game, question)
        assert pickle.loads(pickle.dumps(result)) == result
        assert json.loads(json.dumps(result.to_json())) == result.to_json()
        for reading, conflicts in result.conflicts.items():
            for conflict, steps in zip(conflicts, result.arguments[reading], strict=True):
                sources = [step.split(",")[0].removeprefix("By ") for step in steps]
                assert sources[0] == f"'{reading}'"
                assert set(sources) & set(theory.clauses) == set(conflict)


@each_game
def test_the_docs_quote_the_ledger_the_verdicts_and_the_gaps(game):
    page = (ROOT / f"docs/reference/{game}.md").read_text(encoding="utf-8")
    ledger = TEXTS[game].ledger
    for clause in ledger.clauses:
        assert f"| {clause.id} | {clause.text} | {clause.place}: «{clause.cue}» |" in page
    for assumption in ledger.assumptions:
        assert f"| {assumption.id} | {assumption.text} |" in page
    for sentence in ledger.free_symbols:
        assert f"- {sentence}\n" in page
    for erratum in TEXTS[game].errata():
        assert f"| `{erratum.id}` | {erratum.detail} |" in page
    for gap in gaps(game).found:
        assert f"| {gap.about} | {', '.join(gap.covered_by)} |" in page
    for question in ledger.questions:
        result = settled(game, question.id)
        assert f"### `{question.id}`: {result.verdict}\n\n{question.wording}" in page
        assert (
            f"{question.wording} Rests on: {', '.join(result.rests_on) or 'no assumption'}." in page
        )
        for reading, meaning in question.readings.items():
            sets = "; ".join(" with ".join(ids) for ids in result.conflicts[reading])
            assert f"| `{reading}` | {meaning} | {sets or 'stands'} |" in page


@pytest.mark.slow
@each_game
def test_cvc5_agrees_with_the_saved_queries(game, tmp_path):
    from tests.verify.cvc5_check import cvc5_answer, expected_answer

    with queries.recording(tmp_path):
        TEXTS[game].settle(TEXTS[game].ledger.question_ids[0])
        TEXTS[game].errata()
    answers = {path: cvc5_answer(path) for path in tmp_path.glob("*.smt2")}
    assert set(answers.values()) == {"sat", "unsat"}
    assert answers == {path: expected_answer(path) for path in answers}
