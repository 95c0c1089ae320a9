from dataclasses import replace

import pytest

from explain.worksheet import class_list, code, delivery
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import Recipe, read_recipe, to_toml
from verify.errors import BadInput

CLASS = (Pupil("Ida", 3, "nn"), Pupil("Nils"), Pupil("Liv", 1))
NAMELESS = tuple(pupil._replace(name="") for pupil in CLASS)


def keys(notes):
    return [note.key for note in notes]


@pytest.mark.parametrize(
    "change",
    [
        {"kinds": ("toy",)},
        {"kinds": ("chain", "share")},
        {"method": "array"},
        {"language": "se"},
        {"letters": "1234"},
    ],
)
def test_what_version_1_cannot_hold_has_no_code(change):
    with pytest.raises(BadInput, match="cannot hold"):
        code.encode(Order(4, version=1, **change))
    assert code.printed(Order(4, version=1, **change)) == ""


def test_a_set_without_a_code_has_sheets_and_a_key_that_mention_none():
    files = delivery.make(Order(4, count=1, letters="1234"), ["html", "json"]).files
    assert b'"code": null' in files["fasit.json"]
    assert "Regelvakt · ark 1" in files["oppgaver.html"].decode()
    assert b"Med koden" not in files["fasit.html"]


@pytest.mark.parametrize(
    ("typed", "sheet"),
    [("Regelvakt · kode {} · ark 2", 2), ("kode: {}", None), ("{}ark2", 2), ("«{}».\n", None)],
)
def test_a_code_is_read_as_it_is_printed(typed, sheet):
    order = Order(4, variants=2)
    assert code.rebuild(typed.format(code.encode(order))) == (order, sheet, ())


def test_the_key_from_a_code_names_nobody_and_says_why():
    printed = code.encode(Order(4, count=1, variants=2))
    order, _, notes = code.rebuild(printed, class_list.read("Nils\nIda"))
    files = delivery.make(order, ["html"]).files
    assert b"Nils" in files["oppgaver.html"] and b"Nils" not in files["fasit.html"]
    assert "rekkefølgen" in files["fasit.html"].decode() and keys(notes) == ["note.order-matters"]


@pytest.mark.parametrize(
    ("text", "levels_then"),
    [
        ("Navn;Nivå\nIda;3\nNils;1\nSide 1 av 1", [3, 1, None]),
        ("Navn;Nivå\nGruppe 1\nIda;3\nNils;1", [None, 3, 1]),
        ("Navn;Nivågruppe\nIda;3\nNils;1", [None, None]),
        ("Navn;Nivå;Språk\nIda;3;nynorsk\nNils;1;", [3, 1]),
        ("Navn;Nivå\nIda Moe;2\nIda Moe;2", [2, 2]),
        ("Jenter;Gutter\nIda;Nils", [None, None]),
    ],
)
def test_a_list_that_reads_differently_now_gives_the_same_sheets_by_number(text, levels_then):
    pupils = tuple(Pupil("", level) for level in levels_then)
    then = Order(4, variants=len(pupils), pupils=pupils, version=1)
    order, _, notes = code.rebuild(code.encode(then), class_list.read(text))
    assert (order, keys(notes)) == (replace(then, key_by_number=True), ["note.list-differs"])


def test_a_list_with_other_levels_is_still_refused():
    printed = code.encode(Order(4, variants=3, pupils=CLASS))
    with pytest.raises(BadInput, match="same order"):
        code.rebuild(printed, class_list.read(class_list.as_text(CLASS[::-1])))


def test_a_recipe_from_a_named_set_gives_the_same_sheets_and_keeps_no_name():
    asked = Recipe(year=4, count=2)
    text = to_toml(asked.saved(CLASS))
    reopened = read_recipe(text.encode()).recipe
    assert not any(pupil.name in text for pupil in CLASS)
    assert reopened.order() == asked.order(NAMELESS) and reopened.order(CLASS) == asked.order(CLASS)
    assert (keys(reopened.notes()), reopened.notes(CLASS)) == (["note.no-names"], ())
    assert keys(reopened.notes(CLASS[:2])) == ["note.other-class"]
    printed = code.encode(asked.order(CLASS))
    assert code.rebuild(printed, saved=reopened.sheets).order == reopened.order()


@pytest.mark.parametrize("sheets", ["28", "[{level = 4}]", '[{name = "Ida"}]'])
def test_a_recipes_sheets_are_checked(sheets):
    with pytest.raises(BadInput, match=r"variants = 28|from 1 to 3"):
        read_recipe(f"sheets = {sheets}".encode())


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252", "utf-16"])
def test_a_recipe_in_another_encoding_shows_its_title_as_read(encoding):
    recipe, (note,) = read_recipe('title = "Brøk på tur"\nyear = 5\n'.encode(encoding))
    assert recipe.title == "Brøk på tur" and "'Brøk på tur'" in str(note)
