"""A pupil's link gives that pupil's sheet, and says nothing about who the pupil is."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from explain.worksheet import links
from explain.worksheet.generate import generate
from explain.worksheet.order import Pupil
from explain.worksheet.recipe import Recipe
from verify.errors import BadInput

STUDIO = "https://skole.example/matte/studio/"
CLASS = (Pupil("Kari", 1), Pupil("Ola", 3, "nn"), Pupil("Siri"))
OWN = ({"kind": "share", "gold": 17, "players": 3},)


def query_of(link):
    return dict(parse_qsl(link.removeprefix(f"{STUDIO}#/oving?")))


def made(**changes):
    order = Recipe(year=4, count=3, title="Til Kari", situations=OWN).order(CLASS)
    return generate(replace(order, published=STUDIO, **changes))


@pytest.mark.parametrize("changes", [{}, {"version": 1}])
def test_each_link_gives_its_own_sheet_and_holds_no_name(changes):
    class_set = made(**changes)
    for sheet in class_set.sheets:
        link = links.practice_link(class_set.order, sheet)
        assert not any(pupil.name in link for pupil in CLASS)
        order, number = links.follow(query_of(link))
        again = generate(order).sheets[(number or 1) - 1]
        assert [one.wording for one in again.exercises] == [one.wording for one in sheet.exercises]


def test_there_is_no_link_without_a_published_studio():
    class_set = made()
    assert links.practice_link(replace(class_set.order, published=""), class_set.sheets[0]) == ""


@pytest.mark.parametrize(
    "damage", [{"own": "[]"}, {"own": '[["share"'}, {"own": "7"}, {"sheet": "4"}, {"code": "1"}]
)
def test_a_damaged_link_is_refused(damage):
    class_set = made()
    with pytest.raises(BadInput):
        links.follow(query_of(links.practice_link(class_set.order, class_set.sheets[0])) | damage)


@pytest.mark.parametrize("typed", [STUDIO, STUDIO[:-1], f" {STUDIO}#/ark?year=4 "])
def test_an_address_is_taken_as_it_is_copied(typed):
    assert links.published_address(typed) == STUDIO


@pytest.mark.parametrize("typed", ["", "skole.example/studio", "file:///studio/index.html"])
def test_what_no_pupil_could_open_is_refused(typed):
    with pytest.raises(BadInput, match="not a web address"):
        links.published_address(typed)
