from dataclasses import replace
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain.division.methods.working import METHODS
from explain.exercises.kind import ChosenNumbers
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES
from explain.worksheet import choices, class_list, code
from explain.worksheet.code import fields, ids, v2
from explain.worksheet.code.characters import ALPHABET, checked
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import Recipe
from verify.errors import BadInput
from verify.games import GAMES, house_rules

CLASS = (
    Pupil("Ida", 1),
    Pupil("Nils", 1, "nn"),
    Pupil("Liv", 1, None, 3, "large"),
    Pupil("Per", None, None, 6),
    Pupil("Åse", 1),
)
SMALL_SUMS = tuple({"dividend": q * d, "divisor": d} for q in (2, 3, 4) for d in (2, 3, 4))
EVERY_CHOICE = Order(
    year=6,
    kinds=("story", "divide", "read-code"),
    level=2,
    count=7,
    variants=31,
    seed=123_456,
    language="nn",
    letters="EKnDK",
    rules=house_rules({"delkonge": {"hold-back": "anything", "equal": "forbidden"}}),
    swaps=(2, 7, 2),
    method="chunks",
    numbers=ChosenNumbers((3, 4, 5, 9, 125), 9_999_999, "always"),
    layout="large",
)


def content(exercises):
    return [(e.kind.id, e.given, e.answer, e.wording.prompt, e.wording.steps) for e in exercises]


def alone(sheet_code, **given):
    order, _, notes = code.rebuild(sheet_code, **given)
    (sheet,) = generate(order).sheets
    return sheet, [note.key for note in notes]


@given(st.integers(0), st.dictionaries(st.integers(1, 70), st.lists(st.integers(0), min_size=1)))
def test_any_fields_come_back_whatever_follows(first, others):
    written = {0: (first,)} | {tag: tuple(values) for tag, values in others.items()}
    text = fields.append("2", written)
    assert fields.read(f"{text}XYZ", 1) == (written, len(text))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("2P0P-HX", Order(4)),
        ("2WJG-3Q28-J12Y-N0M0-4WT5-SN8Z-482E-4G1A-C9D0-WP49-DPNB-WH2A-AWS", EVERY_CHOICE),
    ],
    ids=["plain", "every"],
)
def test_the_fields_keep_their_meaning(text, order):
    assert (code.encode(order), code.decode(text.lower())) == (text, order)


def test_no_permanent_id_has_moved():
    """A table may grow at its end. If this fails, put the words back in their places."""
    pinned = (
        (ids.KINDS, 21), (ids.READINGS, 11), (ids.LANGUAGES, 2), (ids.LETTERS, 2),
        (ids.LAYOUTS, 3), (ids.METHODS, 6), (ids.REMAINDERS, 3),
    )  # fmt: skip
    words = "|".join(word for table, size in pinned for word in table[:size])
    assert sha256(words.encode()).hexdigest()[:16] == "0b0ac79baf06ddd7"


def test_all_that_ships_has_a_permanent_id():
    readings = {
        f"{id} {question} {reading}"
        for id, game in GAMES.items()
        for question, (_, *others) in game.readings.questions().items()
        for reading in others
    }
    assert set(ids.READINGS) == readings and set(ids.KINDS) == set(KINDS)
    assert (ids.LANGUAGES, set(ids.METHODS)) == (LANGUAGES, set(METHODS))
    assert (set(ids.LAYOUTS), set(ids.REMAINDERS)) == (
        set(choices.LAYOUTS),
        set(choices.REMAINDERS),
    )


def test_no_wrong_character_passes():
    text = generate(Order(4, count=4, variants=2)).sheets[1].code.replace("-", "")
    for place in range(1, len(text)):
        for wrong in set(ALPHABET) - {text[place]}:
            with pytest.raises(BadInput, match="wrong or missing"):
                code.decode(text[:place] + wrong + text[place + 1 :])


@pytest.mark.parametrize(
    "text",
    [
        checked("3ABC"),
        fields.append(v2.MARK, {0: [1], 60: [1]}),
        fields.append(v2.MARK, {0: [1], 4: [100]}),
    ],
    ids=["version", "field", "kind"],
)
def test_what_a_later_release_added_is_named_as_that(text):
    with pytest.raises(BadInput, match="later release"):
        code.decode(text)


@pytest.mark.parametrize("version", [1, 2])
def test_a_sheets_code_gives_that_sheet_with_no_class_list(version):
    made = generate(Recipe(year=4, count=9, swaps=(2, 2), version=version).order(CLASS))
    assert any(sum(code.decode(sheet.code).alone.skips) for sheet in made.sheets)
    for sheet in made.sheets:
        again, notes = alone(f"Regelvakt · kode {sheet.code} · ark {sheet.number}")
        assert (again, notes) == (replace(sheet, pupil=None), ["note.one-sheet"])


def test_a_sheets_code_is_short_and_begins_with_the_sets():
    made = generate(Order(4, variants=30))
    assert all(one.code.startswith(f"{made.code}-") and len(one.code) <= 29 for one in made.sheets)
    assert len({sheet.code for sheet in made.sheets}) == 30 and len(made.code) <= 9


def test_a_sheets_code_with_the_right_list_gives_the_set_and_with_another_the_sheet():
    made = generate(Order(4, count=2, variants=len(CLASS), pupils=CLASS))
    listed, wrong = (class_list.read(class_list.as_text(some)) for some in (CLASS, CLASS[::-1]))
    order, number, _ = code.rebuild(made.sheets[3].code, listed)
    assert (order, number) == (replace(made.order, key_by_number=True), 4)
    assert alone(made.sheets[3].code, class_list=wrong)[0] == replace(made.sheets[3], pupil=None)
    with pytest.raises(BadInput, match="needs neither"):
        code.rebuild(made.code, wrong)
    with pytest.raises(BadInput, match="wrong or missing"):
        code.rebuild(f"{made.sheets[3].code} ark 2")


@pytest.mark.parametrize("variants", [1, 3])
def test_without_the_teachers_own_sums_a_code_gives_the_rest_and_says_so(variants):
    recipe = Recipe(3, ("divide",), 1, 6, variants, situations=SMALL_SUMS)
    other = replace(recipe, situations=SMALL_SUMS[1:])
    for sheet in generate(recipe.order()).sheets:
        assert len({str(one.given) for one in (*sheet.examples, *sheet.exercises)}) == 1 + 6 + 9
        assert alone(sheet.code, adopt=recipe.adopt)[0] == sheet
        for rest, notes in (alone(sheet.code), alone(sheet.code, adopt=other.adopt)):
            assert content(rest.exercises) == content(sheet.exercises[:6])
            assert notes[-1] == "note.without-own"


def test_a_sheet_of_only_the_teachers_own_needs_the_recipe():
    (sheet,) = generate(Recipe(4, count=0, situations=SMALL_SUMS).order()).sheets
    assert [one.kind.id for one in sheet.examples] == ["divide"]
    with pytest.raises(BadInput, match="only your own"):
        code.rebuild(sheet.code)


def test_a_diagnostic_sheets_code_keeps_the_tests_year():
    made = generate(Recipe(5, diagnostic=True).order(CLASS))
    assert alone(made.sheets[2].code)[0] == replace(made.sheets[2], pupil=None)
