from itertools import combinations

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from verify import budget
from verify.engines.smt.settle import ConsistencyCheck, Fact, Theory, judge, minimal_conflicts
from verify.errors import LimitReached

IDS = ("C1", "C2", "C9", "C10", "C11", "C12")
price, deposit = z3.Ints("price deposit")

SHOP = Theory(
    "shop",
    (price >= 0, deposit >= 0),
    {
        "C1": [Fact("the price is under 100", price < 100), Fact("it is under 10", price < 10)],
        "C2": [Fact("the price is at most the deposit", price <= deposit)],
        "C9": [Fact("the deposit is under 20", deposit < 20)],
        "C10": [],
    },
    {
        "price": {"low": [Fact("it is 5", price == 5)], "high": [Fact("it is 50", price == 50)]},
        "deposit": {
            "some": [Fact("there is a deposit", deposit > 0)],
            "none": [Fact("there is no deposit", deposit == 0)],
        },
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


def test_a_reading_is_ruled_out_by_each_minimal_set():
    question = judge(SHOP, "price")
    assert question.conflicts == {"low": (), "high": (("C1",), ("C2", "C9"))}
    assert question.verdict == "settled"


def test_the_verdict_follows_the_clauses_left_out():
    assert judge(SHOP, "price", ["C1"]).conflicts["high"] == (("C2", "C9"),)
    assert judge(SHOP, "price", ["C1", "C9"]).verdict == "open"


def test_an_argument_has_no_sentence_to_spare():
    assert judge(SHOP, "price").arguments["high"][0] == (
        "By 'high', it is 50.",
        "By C1, it is under 10.",
    )


def test_other_questions_stand_at_their_standard_reading_and_are_cited():
    question = judge(SHOP, "deposit")
    assert question.conflicts["none"] == (("C2",),)
    assert "By the standard reading price=low, it is 5." in question.arguments["none"][0]


def test_a_thesis_that_the_background_refuses_has_the_empty_conflict():
    check = ConsistencyCheck(
        "negative", SHOP.background, SHOP.clauses, [Fact("it is -1", price == -1)]
    )
    assert check.conflicts() == ((),)
    assert check.argument((), "it") == ("By it, it is -1.",)


def test_a_limit_gives_no_verdict():
    spent = budget.Budget(budget.Limits(timeout=1), started=-10)
    with budget.spending(spent), pytest.raises(LimitReached):
        judge(SHOP, "price")
