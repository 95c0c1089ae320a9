import json
from pathlib import Path

import pytest

from explain.kinds import KINDS
from explain.worksheet.recipe import read_recipe, to_toml

LIST = "Navn;Trinn;Nivå;Oppsett\nÅse;3. trinn;1;stor skrift\nPer;6B;3;\nLiv;;;tett\n"
FIRST = 'year = 4\nkinds = ["share"]\ncount = 3\n'


@pytest.fixture
def make(explain):
    def run(*words, **files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        outcome = explain("worksheet", *words, "--format", "json", "-o", "out")
        if outcome.status:
            return None, outcome.err
        return json.loads(Path("out/fasit.json").read_text(encoding="utf-8")), outcome.err

    return run


def test_the_teachers_numbers_hold_from_flags_and_from_a_recipe(make):
    flags = "--year 5 --divisors 3,7-9 --up-to 80 --remainder always --method array"
    key, _ = make(*flags.split())
    for one in key["sheets"][0]["exercises"]:
        dividend, divisor = KINDS[one["kind"]].sum_in(one["given"])
        assert divisor in (3, 7, 8, 9) and dividend <= 80 and dividend % divisor
    text = 'Year = 5\ndivisors = [3, "7–9"]\nup_to = 80\nremainder = "alltid"\nmethod = "Array"'
    assert make("mine", mine=text)[0] == key
    recipe = read_recipe(text.encode()).recipe
    assert read_recipe(to_toml(recipe).encode()).recipe.order() == recipe.order()


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--divisors 9 --up-to 8", "at least 9"),
        ("--divisors 1 --remainder always", "never leaves a remainder"),
        ("--divisors 9 --up-to 45 --remainder never", "too few different"),
        ("--divisors 0", "no list of divisors"),
        ("--divisors 9-2", "no list of divisors"),
        ("--divisors 2,5.5", "no list of divisors"),
        ("--up-to 0", "--up-to"),
        ("--kind chain --divisors 3", "'chain' cannot keep to --divisors"),
        ("--kind chain --method split", "Leave out --method"),
        ("--layout lage", "Did you mean 'large'"),
    ],
)
def test_an_impossible_choice_is_refused_with_the_reason(make, flags, reason):
    key, said = make("--year", "4", *flags.split())
    assert key is None and reason in said and not Path("out").exists()


def test_a_kind_that_keeps_its_own_numbers_beside_others_is_named(make):
    _, said = make("--kind", "divide,chain", "--divisors", "7", "--count", "2")
    assert "'chain' has its own numbers" in said


def test_own_sums_may_be_large(make):
    own = "count = 0\n[[situation]]\ndividend = 9876543\ndivisor = 1234"
    (exercise,) = make("mine", mine=own)[0]["sheets"][0]["exercises"]
    assert exercise["answer"] == {"quotient": 8003, "remainder": 841}


@pytest.mark.parametrize(("layout", "count"), [("roomy", 12), ("compact", 30), ("large", 6)])
def test_the_count_suits_the_layout(make, layout, count):
    exercises = make("--year", "4", "--layout", layout)[0]["sheets"][0]["exercises"]
    assert len(exercises) == count
    assert ({one["kind"] for one in exercises} == {"divide"}) == (layout == "compact")


def test_a_list_gives_each_pupil_a_year_a_level_and_a_layout(make):
    key, said = make("--year", "4", "--count", "3", "--pupils", "list", list=LIST)
    assert [(one["year"], one["layout"]) for one in key["sheets"]] == [
        (3, "large"),
        (6, "roomy"),
        (4, "compact"),
    ]
    assert "1 in year 3, 1 in year 6, 1 in the set's year" in said
    sheet = key["sheets"][1]
    assert make("--code", sheet["code"])[0]["sheets"] == [sheet | {"pupil": None}]


@pytest.mark.parametrize(("old", "new"), [("6B", "2"), ("tett", "gul")])
def test_a_wrong_year_or_layout_is_refused_unless_version_1_has_no_use_for_it(make, old, new):
    key, said = make("--pupils", "list", list=LIST.replace(old, new))
    assert key is None and f"'{new}' is not a" in said
    assert make("first", "--pupils", "list", first=FIRST)[0]["code"][0] == "1"


def test_version_1_uses_no_years_from_a_list_and_says_so(make):
    key, said = make("first", "--pupils", "list", first=FIRST, list=LIST)
    plain, _ = make("first", "--pupils", "list", list="Navn;Nivå\nÅse;1\nPer;3\nLiv;\n")
    assert key == plain and "write version = 2" in said


@pytest.mark.parametrize(
    ("line", "flags", "version"),
    [
        ("", "--key answers --low-ink --seed 3", "1"),
        ("version = 1", "", "1"),
        ("version = 2", "", "2"),
        ("version = 1", "--divisors 9", "2"),
        ('layout = "large"', "", "2"),
        ("", "--kind divide", "2"),
        ("[[situation]]\ndividend = 7\ndivisor = 2", "", "2"),
    ],
)
def test_a_recipe_stays_version_1_until_it_asks_for_more(make, line, flags, version):
    assert make("first", *flags.split(), first=FIRST + line)[0]["code"][0] == version


def test_a_house_rule_outside_its_table_is_not_taken_for_the_remainder(make):
    assert "outside a table" in make("mine", mine='remainder = "left-behind"')[1]


def test_every_mistake_has_an_id(make):
    key, _ = make("--year", "7", "--kind", ",".join(KINDS), "--count", str(len(KINDS)))
    mistakes = [wrong for one in key["sheets"][0]["exercises"] for wrong in one["mistakes"]]
    assert len(mistakes) > len(KINDS) and all(wrong["id"] for wrong in mistakes)
