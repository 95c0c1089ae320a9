"""The language means what Python means, on real moments and as Z3 terms."""

from types import SimpleNamespace

import pytest
import z3

from verify.engines.ask.expression import Name, Vocabulary, evaluator
from verify.engines.ask.formulas import Cases, formula
from verify.engines.ask.parse import parse
from verify.engines.smt import queries
from verify.errors import BadInput

VOCABULARY = Vocabulary(
    (
        Name("few", ""),
        Name("many", ""),
        Name("score", "", ("seat",)),
        Name("has", "", ("seat", "card"), is_condition=True),
    ),
    3,
    {7: 7, 12: 12},
    "few > 1",
)
CONDITIONS = [
    "many // few == -2 or many % few == -1",
    "few // many < 0 <= few % many + 3",
    "many * few - 2 * many >= -few * few",
    "many * many // (many + 10) != 2",
    "not (few in (1, -2)) and many not in [7, few]",
    "any(score(s) > many for s in seats if s != few)",
    "all(score(s) <= score(t) or s > t for s in seats for t in seats)",
    "sum(score(s) > 3 for s in seats) + (few > 1) == 2",
    "max(score(s) for s in seats if s != 3) > min(many + 2, 5, abs(few))",
    "min([-score(s) for s in seats if s >= few]) % 2 == 0",
    "(few if many > 0 else many) < players",
    "not few % 2",
]


def moment(few, many):
    return SimpleNamespace(few=lambda: few, many=lambda: many, score=lambda s: s * many + 1)


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_condition_means_what_it_means_in_python(text):
    condition, few, many = parse(text, VOCABULARY), z3.Int("few"), z3.Int("many")
    unknown = formula(condition, moment(Cases({n: few == n for n in (-3, -2, 1, 2, 3)}), many))
    seen = set()
    for a in (-3, -2, 1, 2, 3):
        for b in (-5, -1, 2, 5, 7):
            names = {"few": a, "many": b, "score": moment(a, b).score}
            seen.add(expected := bool(eval(text, names | {"seats": (1, 2, 3), "players": 3})))
            assert evaluator(moment(a, b))(condition) == expected
            assert queries.find("differs", few == a, many == b, unknown != expected) is None
    assert seen == {False, True}


def test_what_python_would_refuse_has_the_documented_value():
    text = "12 // few == 0 and 12 % few == 12 and many % few == many and score(few) == 0"
    condition, few, many = parse(text, VOCABULARY), z3.Int("few"), z3.Int("many")
    assert evaluator(moment(0, 4))(condition)
    for divisor in (few, Cases({0: few == 0, 1: few == 1})):
        assert queries.find("zero", few == 0, ~formula(condition, moment(divisor, many))) is None


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("scroe(1) > 2", "Did you mean 'score'?"),
        ("any(score(s) > 1 for s in seat)", "Did you mean 'seats'?"),
        ("few = 2", "Write == to compare"),
        ("few > 1 && many > 1", "as words"),
        ("(few > 1", "Make them match"),
        ("", "such as: few > 1"),
        ("few == 7 or 8", "'8' is a number, not a condition"),
        ("few / 2 == 1", "Write //"),
        ("few % 0 == 1", "divides by 0"),
        ("few > 1.5", "not a whole number"),
        ("score(4) > 1", "There is no seat 4"),
        ("score > 1", "Write score(s)"),
        ("score(s) > 1", "s stands for no seat"),
        ('has(1, "Z")', "There is no card 'Z'"),
        ('few == "J"', "no single value"),
        ("few.real > 1", "cannot be used"),
        ("few ** 2 > 1", "cannot be used"),
        ("print(1) == 1", "Unknown name 'print'"),
        ("-" * 100 + "few > 1", "nested too deeply"),
        ("any(few > 1" + " for s in seats" * 30 + ")", "cannot be gone through"),
        ("few > 1 and " * 200 + "True", "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_named_with_its_remedy(text, advice):
    with pytest.raises(BadInput) as refusal:
        parse(text, VOCABULARY)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("card", ['"Q"', "'dame'", "“q”", "Q", "12"])
def test_a_card_may_be_written_as_people_do(card):
    assert parse(f"has(1, {card})", VOCABULARY).arguments == (1, 12)
