import re
from base64 import b64decode
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree

import pytest
from lxml import html

from explain.document.blocks import as_plain
from explain.exercises.wording import NumberField, Numbers, Option, Options
from explain.language.norsk import HARD_SPACE
from explain.worksheet.formats.quiz import moodle
from tests.explain.worksheet.formats.sets import AWKWARD, awkward, class_set, every_kind, exercise

GRADES = {0, 5, *(round(100 / n, 5) for n in range(1, 11))}
GAP = re.compile(r"\{1:(NUMERICAL|SHORTANSWER):(.*?)(?<!\\)\}")


def bank(made):
    return ElementTree.fromstring(moodle.export(made).files["moodle.xml"])


def questions(made):
    return [one for one in bank(made) if one.get("type") != "category"]


def shown(markup):
    return html.fromstring(f"<div>{markup}</div>").text_content()


def number_fields(question):
    """For each field its type, and its replies: whether right, the value, and the feedback."""
    if question.get("type") != "cloze":
        answers = question.iter("answer")
        yield (
            question.get("type"),
            [
                (
                    one.get("fraction") == "100",
                    one.findtext("text"),
                    shown(one.findtext("feedback/text")),
                )
                for one in answers
            ],
        )
    for form, gap in GAP.findall(question.findtext("questiontext/text")):
        replies = (re.fullmatch(r"(=|%0%)([^:#]+)(?::0)?#(.*)", one) for one in gap.split("~"))
        yield form.lower(), [(one[1] == "=", one[2], shown(unescape(one[3]))) for one in replies]


def marked(form, replies, typed):
    """Whether right, and the feedback, in a Moodle that is set to English and so drops commas."""
    for right, value, feedback in replies:
        numerical = form == "numerical"
        if Fraction(value) == Fraction(typed.replace(",", "")) if numerical else value == typed:
            return right, feedback
    return False, ""


def check_numbers(question, response):
    def typed(value):
        written = f"{float(value):.2f}".rstrip("0").rstrip(".")
        return written, written.replace(".", ",")

    for field, (form, replies) in zip(response.fields, number_fields(question), strict=True):
        assert all(marked(form, replies, one)[0] for one in typed(field.value))
        assert not any(marked(form, replies, one)[0] for one in typed(field.value + 1))
        for value, feedback in field.wrong:
            assert {marked(form, replies, one) for one in typed(value)} == {(False, feedback)}


def test_a_decimal_comma_is_no_thousands_separator():
    fields = (NumberField("Svar", Fraction(5, 2)), NumberField("Svar", Fraction(2500)))
    decimal, whole = questions(
        class_set([exercise(n, Numbers((one,))) for n, one in enumerate(fields)])
    )
    ((form, replies),) = number_fields(decimal)
    assert all(marked(form, replies, typed)[0] for typed in ("2,5", "2.5", "2,50"))
    assert not marked(form, replies, "25")[0]
    assert whole.get("type") == "numerical"


def check_options(question, response):
    answers = {shown(one.findtext("text")): one for one in question.iter("answer")}
    grades = {text: float(one.get("fraction")) for text, one in answers.items()}
    assert {text: grade > 0 for text, grade in grades.items()} == {
        one.text: one.correct for one in response.options
    }
    assert {abs(grade) for grade in grades.values()} <= GRADES
    assert question.findtext("single") == str(not response.several).lower()
    if response.several:
        assert sum(grade for grade in grades.values() if grade > 0) == pytest.approx(100)
        assert sum(grades.values()) < 0.001 or all(one.correct for one in response.options)
    for option in response.options:
        assert option.feedback in shown(answers[option.text].findtext("feedback/text"))


@pytest.mark.parametrize("make", [lambda: class_set(awkward().sheets[0].exercises), every_kind])
def test_every_question_has_its_words_pictures_grades_and_feedback(make):
    made = make()
    for one, question in zip(made.sheets[0].exercises, questions(made), strict=True):
        wording, markup = one.wording, question.findtext("questiontext/text")
        for place, texts in (
            (markup, (wording.quiz.prompt, *wording.rules)),
            (question.findtext("generalfeedback/text"), (wording.answer, *wording.steps)),
        ):
            for text in texts:
                assert as_plain(text).replace(HARD_SPACE, " ") in " ".join(shown(place).split())
        assert "{" not in GAP.sub("", markup)
        files = {file.get("name"): b64decode(file.text) for file in question.iter("file")}
        images = list(html.fromstring(markup).iter("img"))
        assert not wording.picture or images[0].get("alt") == wording.picture.alt
        for image in images:
            assert files[image.get("src").removeprefix("@@PLUGINFILE@@/")].startswith(b"\x89PNG")
        response = wording.quiz.response
        (check_options if isinstance(response, Options) else check_numbers)(question, response)


def test_each_exercise_number_is_a_category_of_variants():
    entries = list(bank(awkward()))
    forms = ("shortanswer", "cloze", "multichoice", "multichoice")
    assert [one.get("type") for one in entries] == [t for f in forms for t in ("category", f, f)]
    *_, title, task = re.split("(?<!/)/(?!/)", entries[3].findtext("category/text"))
    assert AWKWARD in shown(title.replace("//", "/"))
    assert task == "Oppgave 2"


def test_tables_and_listings_are_markup():
    page = html.fromstring(questions(awkward())[0].findtext("questiontext/text"))
    assert page.findtext("pre") == "if 1 < 2:\n    print({1})"
    assert [cell.get("scope") for cell in page.iter("th")] == ["col", "col", "row"]


def test_grades_stay_on_moodles_list_however_many_options_there_are():
    def ticks(right):
        return Options(tuple(Option(str(n), n < right) for n in range(13)), several=True)

    made = class_set([exercise(right, ticks(right)) for right in range(1, 12)])
    for right, question in zip(range(1, 11), questions(made), strict=True):
        check_options(question, ticks(right))
    assert "more than 10 right options" in moodle.export(made).notes[0]
