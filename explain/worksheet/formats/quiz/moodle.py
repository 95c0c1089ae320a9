"""A question bank in Moodle XML, with a category of variants for each exercise number."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from fractions import Fraction
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from explain.document.blocks import Drawing
from explain.exercises.kind import Exercise
from explain.exercises.wording import NumberField, Numbers, Options
from explain.language.texts import Texts
from explain.render import raster
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats.quiz import questions, typed_numbers, xhtml
from explain.worksheet.formats.quiz.xhtml import element
from explain.worksheet.seal import GENERATOR
from verify import budget
from verify.errors import BadInput

# Moodle refuses a grade that is not on its list, which has 1/n up to here.
_MOST_SHARES = 10
_WORKED = "metode.png"
_PIXELS_A_UNIT = 1.5


class _Reply(NamedTuple):
    value: str
    right: bool
    feedback: str


def export(class_set: ClassSet) -> Export:
    sieve = questions.Sieve("Moodle", _objection)
    tracks = questions.tracks(class_set, sieve)
    left_out = sieve.left_out()
    images = raster.as_png(questions.all_drawings(tracks), _PIXELS_A_UNIT)
    bank = element("quiz")
    for track in tracks:
        texts = Texts(track.language, "quiz")
        digits = len(str(max(track.variants)))
        for number, variants in track.variants.items():
            budget.checkpoint()
            # Moodle sorts by name.
            padded = f"{number:0{digits}}"
            task = texts.plain("task", number=padded)
            bank.append(_category(questions.set_name(class_set), track.label, task))
            for variant, exercise in enumerate(variants, 1):
                name = texts.plain("variant", number=padded, variant=variant)
                bank.append(_question(name, exercise, texts, images))
    return Export({"moodle.xml": xhtml.xml_file(bank, GENERATOR)}, left_out)


def _objection(exercise: Exercise) -> BadInput | None:
    response = exercise.wording.quiz.response
    if isinstance(response, Options) and _right_options(response) > _MOST_SHARES:
        return BadInput.because(
            "quiz.many-right",
            "It cannot share a grade among more than {most} right options.",
            most=_MOST_SHARES,
        )
    return questions.unanswerable(exercise)


def _right_options(response: Options) -> int:
    return sum(option.correct for option in response.options)


def _category(*names: str) -> Element:
    """Moodle strips tags from a name, and reads a lone slash as a step down."""
    path = "/".join(escape(name, quote=False).replace("/", "//") for name in names if name)
    category = element("category", element("text", f"$course$/top/{path}"))
    return element("question", category, type="category")


def _question(
    name: str, exercise: Exercise, texts: Texts, images: Mapping[Drawing, bytes]
) -> Element:
    wording, language = exercise.wording, texts.language
    files = {drawing: f"bilde-{n}.png" for n, drawing in enumerate(questions.drawings(exercise), 1)}
    body = _markup(xhtml.question(wording, language, lambda one: f"@@PLUGINFILE@@/{files[one]}"))
    match wording.quiz.response:
        case Options() as options:
            form, details = "multichoice", list(_choices(options, texts))
        case Numbers(fields=(field,)):
            form = _form(field)
            details = [_answer(reply, form) for reply in _replies(field, texts)]
            body += f"<p>{_inert(field.label)}</p>"
        case Numbers(fields=fields):
            form, details = "cloze", []
            body += "".join(f"<p>{_inert(one.label)} {_gap(one, texts)}</p>" for one in fields)
    text = _html("questiontext", f'<div lang="{language}">{body}</div>')
    text.extend(_file(file, images[drawing]) for drawing, file in files.items())
    worked = _markup(xhtml.solution(wording, language, lambda _: f"@@PLUGINFILE@@/{_WORKED}"))
    feedback = _html("generalfeedback", f'<div lang="{language}">{worked}</div>')
    feedback.extend(_file(_WORKED, images[one]) for one in questions.worked_drawings(exercise))
    tags = (exercise.kind.id, *exercise.kind.aims)
    return element(
        "question",
        element("name", element("text", name)),
        text,
        feedback,
        element("defaultgrade", "1"),
        *details,
        element("tags", *(element("tag", element("text", tag)) for tag in tags)),
        type=form,
    )


def _file(name: str, content: bytes) -> Element:
    """Each text of a question has its own files."""
    return element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")


def _choices(response: Options, texts: Texts) -> Iterator[Element]:
    """Where several are right, ticking every option earns nothing."""
    yield element("single", "false" if response.several else "true")
    yield element("shuffleanswers", "false")
    yield element("answernumbering", "none")
    gain, loss = Fraction(100), Fraction(0)
    if response.several:
        right = _right_options(response)
        wrong = min(max(len(response.options) - right, 1), _MOST_SHARES)
        gain, loss = Fraction(100, right), Fraction(-100, wrong)
    for option in response.options:
        feedback = option.feedback or texts.plain("right" if option.correct else "wrong")
        answer = _html("answer", _inert(option.text))
        answer.set("fraction", questions.decimal(gain if option.correct else loss, 5))
        answer.append(_html("feedback", _inert(feedback)))
        yield answer


def _form(field: NumberField) -> str:
    """The question type for a number.

    Moodle's numerical type takes a comma as the language of the site says, and in English it
    reads 2,5 as 25. So wherever decimals can come up, the reply is compared as text.
    """
    values = (field.value, *(value for value, _ in field.wrong))
    whole = not field.tolerance and all(value.denominator == 1 for value in values)
    return "numerical" if whole else "shortanswer"


def _replies(field: NumberField, texts: Texts) -> Iterator[_Reply]:
    """Moodle takes the first that fits, so the right ones lead."""
    for place, (value, feedback) in enumerate(((field.value, texts.plain("right")), *field.wrong)):
        if _form(field) == "numerical":
            spellings = [questions.decimal(value)]
        else:
            spellings = typed_numbers.spellings(value, questions.margin(field, value))
        yield from (_Reply(spelling, place == 0, feedback) for spelling in spellings)


def _answer(reply: _Reply, form: str) -> Element:
    return element(
        "answer",
        element("text", reply.value),
        _html("feedback", _inert(reply.feedback)),
        *([element("tolerance", "0")] if form == "numerical" else []),
        fraction=100 if reply.right else 0,
    )


def _gap(field: NumberField, texts: Texts) -> str:
    """Moodle decodes a gap's feedback once before it shows it as HTML, so it is escaped twice."""
    form = _form(field)
    tolerance = ":0" if form == "numerical" else ""
    replies = (
        f"{'=' if right else '%0%'}{value}{tolerance}#{escape(_inert(feedback))}"
        for value, right, feedback in _replies(field, texts)
    )
    return f"{{1:{form.upper()}:{'~'.join(replies)}}}"


def _html(tag: str, markup: str) -> Element:
    return element(tag, element("text", markup), format="html")


def _markup(parts: list[Element]) -> str:
    for table in (part for part in parts if part.tag == "table"):
        table.set("class", "table table-bordered w-auto")
    for image in (image for part in parts for image in part.iter("img")):
        image.set("class", "img-fluid")
    return _without_gap_signs("".join(tostring(part, "unicode") for part in parts))


def _inert(text: str) -> str:
    return _without_gap_signs(escape(text, quote=False))


def _without_gap_signs(markup: str) -> str:
    return re.sub(r"[{}~\\]", lambda sign: f"&#{ord(sign[0])};", markup)
