import re
import time
from collections import Counter
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest

from explain.document import blocks as document
from explain.exercises.wording import Option, Options
from explain.render.basic_blocks import Basic, basic
from explain.worksheet.formats import word
from explain.worksheet.formats.quiz import kahoot, moodle, qti, questions
from explain.worksheet.seal import is_ours, sealed
from tests.explain.render.sample_booklet import sample_booklet
from tests.explain.worksheet.formats.sets import OPTIONS, awkward, class_set, exercise
from verify.errors import BadInput


def tracks(*sheets, **options):
    return questions.tracks(
        class_set(*sheets, **options), questions.Sieve("Any", questions.unanswerable)
    )


@pytest.mark.parametrize("module", [word, moodle, qti, kahoot])
def test_files_can_be_sealed_and_are_the_same_at_any_time(module, monkeypatch):
    made = awkward(title="Stray \x07 bell")
    files = module.export(made).files
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert module.export(made).files == files
    for name, content in files.items():
        assert is_ours(name, sealed(name, content))
        if is_zipfile(BytesIO(content)):
            archive = ZipFile(BytesIO(content))
            assert {entry.date_time[0] for entry in archive.infolist()} == {2000}
            if module is not qti:
                dates = re.findall(rb"\d{4}-\d\d-\d\dT", archive.read("docProps/core.xml"))
                assert dates == ([] if module is word else [b"2000-01-01T"] * 2)


@pytest.mark.parametrize("module", [moodle, qti, kahoot])
def test_no_pupil_is_named_in_a_quiz(module):
    named = awkward()
    nameless = replace(named, sheets=tuple(replace(one, pupil=None) for one in named.sheets))
    assert module.export(named) == module.export(nameless)


@pytest.mark.parametrize("module", [moodle, qti, kahoot])
def test_what_cannot_be_carried_is_named_and_nothing_at_all_is_refused(module):
    unfit = exercise(1, Options(OPTIONS[1:], several=True), quick=None)
    (note,) = module.export(class_set([unfit, exercise(2)])).notes
    assert "leaves out 1 'share' exercise: " in note
    with pytest.raises(BadInput, match=r"'share'.*leaves none"):
        module.export(class_set([unfit]))


@pytest.mark.parametrize("size", [2, 3, 4, 7])
def test_the_right_option_takes_every_place_equally_often_in_no_fixed_turn(size):
    options = [Option(str(n), n == 0) for n in range(size)]
    dealer = questions.Dealer("code")
    dealt = [dealer.arrange(options) for _ in range(10 * size)]
    assert all(Counter(one) == Counter(options) for one in dealt)
    places = [one.index(options[0]) for one in dealt]
    assert Counter(places) == dict.fromkeys(range(size), 10)
    assert places != places[:size] * 10


@pytest.mark.parametrize("size", [3, 7, 11])
def test_several_right_options_take_every_place_equally_often(size):
    dealer, places = questions.Dealer("code"), Counter()
    for turn in range(100):
        options = [Option(str(n), n <= turn % 3) for n in range(size)]
        dealt = dealer.arrange(options)
        assert Counter(dealt) == Counter(options)
        places.update(place for place, one in enumerate(dealt) if one.correct)
        assert max(places.values()) - min(places[place] for place in range(size)) <= 1


def test_a_random_draw_can_never_give_the_same_exercise_twice():
    (track,) = tracks(map(exercise, (1, 2)), map(exercise, (2, 3)), map(exercise, (4, 3)))
    golds = {n: [one.given["gold"] for one in group] for n, group in track.variants.items()}
    assert golds == {1: [1, 4], 2: [2, 3]}


def test_languages_and_levels_are_drawn_from_apart():
    found = tracks([exercise(1)], [exercise(1)], [exercise(2, level=3)], languages=("nb", "nn"))
    assert [one.label for one in found] == ["Nivå 1, bokmål", "Nivå 3, bokmål", "Nivå 1, nynorsk"]


def test_every_block_of_a_booklet_keeps_its_text_as_basic_blocks():
    blocks = tuple(block for section in sample_booklet().sections for block in section.blocks)
    flat = tuple(basic(blocks))
    assert all(isinstance(block, Basic) for block in flat)
    spans = {part for part in document.walk(blocks) if isinstance(part, document.Span)}
    assert spans
    assert spans <= {part for part in document.walk(flat) if isinstance(part, document.Span)}
