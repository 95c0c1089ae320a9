"""The engines that question a rule text, on a text that is no card game."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify import budget
from verify.engines.smt.booleans import implies
from verify.engines.text.conflicts import minimal_conflicts
from verify.engines.text.conformance import erratum, follows_the_text
from verify.engines.text.formulas import logic_of
from verify.engines.text.gaps import find_gaps
from verify.engines.text.settle import judge
from verify.engines.text.theory import MAY, Case, Fact, Theory, Topic, numbers
from verify.errors import LimitReached
from verify.readings import BaseReadings

IDS = ("C1", "C2", "C9", "C10", "C11", "C12")


@dataclass(frozen=True)
class Readings(BaseReadings):
    game: ClassVar[str] = "park"

    cats: Literal["out", "in"] = "out"
    hens: Literal["in", "out"] = "in"


def may_enter(animal, sort, played):
    topic = Topic("whether {} may enter", sort)
    return Case(f"enters({animal})", f"a {animal} {{}} enter", MAY, topic, lambda _: played)


DOG, GUIDE = may_enter("dog", "dogs", False), may_enter("guide dog", "dogs", True)
CAT, HEN = may_enter("cat", "cats", False), may_enter("hen", "birds", True)
FEE = Case("fee()", "the fee is {}", numbers((0, 5)), Topic("the fee"), lambda _: 5)
PARK = Theory(
    cases=(DOG, GUIDE, CAT, HEN, FEE),
    clauses={"C1": [DOG.fact(False)], "C2": [FEE.fact(5)]},
    exceptions={"A1": ("C1", [GUIDE.fact(False)])},
    assumptions={
        "A2": [Fact("cats go as dogs do", implies(CAT.holds, DOG.holds))],
        "A3": [GUIDE.fact()],
    },
    overruled={"C9": [FEE.fact(0)]},
    questions={
        "cats": {"out": [CAT.fact(False)], "in": [CAT.fact()]},
        "hens": {"in": [HEN.fact()], "out": [HEN.fact(False)]},
    },
)


@given(st.lists(st.frozensets(st.sampled_from(IDS)), max_size=6), st.booleans())
def test_every_minimal_conflict_is_found_however_poor_the_cores(bad_sets, tight):
    def core(ids):
        inside = [bad for bad in bad_sets if bad <= set(ids)]
        if not inside:
            return None
        return tuple(id for id in ids if id in inside[-1]) if tight else ids

    expected = [
        ids
        for size in range(len(IDS) + 1)
        for ids in combinations(IDS, size)
        if set(ids) in bad_sets and not any(bad < set(ids) for bad in bad_sets)
    ]
    expected.sort(key=lambda ids: [int(id[1:]) for id in ids])
    assert list(minimal_conflicts(IDS, core)) == expected


def test_a_verdict_names_its_clauses_its_assumptions_and_a_case():
    question = judge(PARK, "cats")
    assert question.conflicts == {"out": (), "in": (("C1",),)}
    assert question.rests_on == ("A1", "A2")
    assert question.arguments["in"] == (
        (
            "By 'in', a cat may enter.",
            "By C1, a dog may not enter.",
            "By A2, cats go as dogs do.",
        ),
    )


@pytest.mark.parametrize(
    ("without", "verdict"),
    [("C1", "open"), ("A2", "open"), ("A1", "contradictory"), ("C2", "settled")],
)
def test_the_verdict_follows_what_is_left_out(without, verdict):
    assert judge(PARK.without([without]), "cats").verdict == verdict


def test_a_reading_that_an_assumption_refuses_has_the_empty_conflict():
    question = judge(replace(PARK, assumptions={"A4": [HEN.fact()]}), "hens")
    assert (question.conflicts["out"], question.rests_on) == (((),), ("A4",))


def covers(theory):
    return {gap.about: gap.covered_by for gap in find_gaps(theory).found}


def test_gaps_are_found_with_no_questions_and_then_matched_with_them():
    assert covers(replace(PARK, questions={}, assumptions={})) == {
        "whether dogs, cats or birds may enter": ()
    }
    assert covers(PARK) == {
        "whether dogs may enter": ("A3",),
        "whether cats may enter": ("A2",),
        "whether birds may enter": ("hens",),
    }


def test_a_gap_that_nothing_covers_is_flagged_with_both_outcomes():
    (gap,) = find_gaps(PARK.without(["C2"])).uncovered
    assert (gap.about, gap.cases, gap.outcomes) == ("the fee", 1, ("the fee is 0", "the fee is 5"))
    assert (gap.to_json()["question"], gap.to_json()["assumption"]) == (None, None)


def test_a_contradiction_is_shown_in_place_of_gaps():
    found = find_gaps(PARK.without(["A1"]))
    assert not found.found
    assert found.contradiction == (
        "By A3, a guide dog may enter.",
        "By C1, a guide dog may not enter.",
    )


def test_play_must_meet_the_text_and_differ_from_its_errata():
    assert follows_the_text(PARK, Readings()).verdict == "holds"
    dearer = replace(PARK, clauses=PARK.clauses | {"C2": [FEE.fact(500)]})
    assert follows_the_text(dearer, Readings()).statement == (
        "rules.py breaks C2. By rules.py, the fee is 5. By C2, the fee is 500."
    )
    no_mistake = replace(PARK, overruled={"C9": [FEE.fact(5)]})
    assert follows_the_text(no_mistake, Readings()).verdict == "refuted"
    assert erratum(no_mistake, "free", "C9", "") is None
    assert erratum(PARK, "free", "C9", "").clauses == ("C2", "C9")


def test_the_printed_logic_is_that_of_the_terms():
    logic = logic_of(PARK)
    assert logic["A2"].formulas == ("enters(cat) → enters(dog)",)
    assert (logic["A1"].role, logic["C9"].role) == ("switched off", "overruled")


@pytest.mark.parametrize("work", [lambda: judge(PARK, "cats"), lambda: find_gaps(PARK)])
def test_a_limit_gives_no_verdict(work):
    spent = budget.Budget(budget.Limits(timeout=1), started=-10)
    with budget.spending(spent), pytest.raises(LimitReached):
        work()
