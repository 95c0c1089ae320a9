"""What the page's script knows of each exercise. All of it is worked out here, in advance."""

import re
from collections.abc import Iterator

from explain.division import misconceptions
from explain.document.blocks import Block, Drawing, Items, Picture, Rich, walk
from explain.exercises.wording import Mistake, Wording
from explain.render.html import render_fragment
from explain.worksheet.class_set import Sheet
from explain.worksheet.formats.quiz.questions import margin
from explain.worksheet.practice import receipt
from explain.worksheet.practice.questions import Answer, Question
from explain.worksheet.practice.squares import set_up_of, squares
from verify.results import Json

_METHODS_TO_WRITE_IN = ("split", "chunks", "written")
_END_OF_SHAPE = re.compile(r"(?<=/>)|(?<=</text>)|(?<=</g>)")


class Gallery:
    """Keeps each shape once, since a method's picture is mostly the same from step to step."""

    def __init__(self) -> None:
        self.shapes: dict[str, int] = {}
        self.drawings: list[Drawing] = []

    def picture(self, picture: Picture) -> Json:
        drawing = picture.drawing
        self.drawings.append(drawing)
        shapes = filter(None, _END_OF_SHAPE.split(drawing.body))
        return {
            "size": [round(drawing.width, 1), round(drawing.height, 1)],
            "alt": picture.alt,
            "shapes": [self.shapes.setdefault(shape, len(self.shapes)) for shape in shapes],
        }

    def blocks(self, blocks: tuple[Block, ...]) -> str:
        if not blocks:
            return ""
        self.drawings += [part for part in walk(blocks) if isinstance(part, Drawing)]
        return render_fragment("worksheet/practice/blocks.html", parts=blocks).strip()


def task(sheet: Sheet, number: int, question: Question, gallery: Gallery, *, is_test: bool) -> Json:
    """In a test nothing may show how long the quotient is, so it has no squares."""
    exercise, wording = question.exercise, question.exercise.wording
    set_up = None if is_test else set_up_of(question)
    picture = None if set_up else _picture_on_screen(wording)
    rules = sheet.rules.get(exercise.kind.game_of(exercise.given), ()) if wording.rules else ()
    as_decimal = question.as_decimal
    data = {
        "prompt": _spans(wording.quiz.prompt),
        "picture": picture and gallery.picture(picture),
        "blocks": gallery.blocks(sheet.blocks_of(number)),
        "rules": gallery.blocks((Items(rules),) if rules else ()),
        "fields": [
            {
                "label": field.label,
                "value": float(field.value),
                "margin": float(margin(field, field.value)),
                "hints": {receipt.token((value,), question): hint for value, hint in field.wrong},
            }
            for field in question.fields
        ],
        "hasRemainder": question.has_remainder,
        "asDecimal": None if as_decimal is None else float(as_decimal),
        "options": [[one.text, one.correct, one.feedback] for one in question.options],
        "several": question.several,
        # Where two misconceptions give the same answer, the first is named.
        "mistakes": {
            receipt.token(answer, question): _feedback(question, answer, mistake)
            for answer, mistake in reversed(question.mistakes)
        },
        "steps": list(map(_spans, wording.steps)),
        "stepPictures": list(_step_pictures(wording, gallery)),
        "answer": _spans(wording.answer),
        "setUp": set_up
        and {"digits": set_up.digits, "divisor": set_up.divisor, "squares": list(squares(set_up))},
    }
    return {name: value for name, value in data.items() if value}


def _spans(text: Rich) -> list[object]:
    return [span.text if span.style == "plain" else [span.style, span.text] for span in text]


def _picture_on_screen(wording: Wording) -> Picture | None:
    """A frame that is there to be written in is of no use on a screen."""
    worked = wording.worked
    if wording.picture and worked and worked.method in _METHODS_TO_WRITE_IN:
        frames = (worked.picture(shown) for shown in range(len(wording.steps)))
        return None if wording.picture in frames else wording.picture
    return wording.picture


def _step_pictures(wording: Wording, gallery: Gallery) -> Iterator[Json | None]:
    """None for a step that leaves the picture as it was."""
    last = None
    for shown in range(1, len(wording.steps) + 1) if wording.worked else ():
        picture = wording.worked and wording.worked.picture(shown)
        yield gallery.picture(picture) if picture and picture != last else None
        last = picture


def _feedback(question: Question, answer: Answer, mistake: Mistake) -> list[str]:
    """The misconception's name, if it is one of division's own, and a nudge."""
    is_named = mistake.id in misconceptions.IDS
    title = misconceptions.title(mistake.id, question.language) if is_named else ""
    if is_named and question.division:
        return [title, misconceptions.for_pupil(mistake.id, question.division, question.language)]
    if isinstance(answer, frozenset):
        hints = [question.options[place].feedback for place in sorted(answer - {*question.right})]
    else:
        # Two misconceptions that share a quotient differ in the remainder, so that comes first.
        given = reversed(list(zip(answer, question.fields, strict=False)))
        hints = [dict(field.wrong).get(value, "") for value, field in given]
    return [title, next(filter(None, hints), "")]
