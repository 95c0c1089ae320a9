"""The teacher's key: a page for each lesson, and the test's worked solutions."""

from collections.abc import Iterator
from dataclasses import replace

from explain.document.blocks import Callout, Heading, Items, Paragraph, Rich, joined
from explain.document.handout import Part, Piece
from explain.exercises.kind import Exercise
from explain.language.texts import Texts
from explain.unit.model import EXIT_TICKET
from explain.unit.sheets import Taught
from explain.worksheet.class_set import ClassSet
from explain.worksheet.pages.key import solutions_part


def lesson_key(taught: Taught, texts: Texts, footer: str) -> Part:
    """Answers alone for the sheets. The exit ticket has the mistakes that it can bring out."""
    pieces: list[Piece] = []
    for name, made in taught.sheets.items():
        if name != EXIT_TICKET:
            sheet = made.sheets[0]
            answers = Items(tuple(map(_answer, sheet.exercises)), numbered=True)
            title = texts.plain(f"names.{name}")
            pieces.append(Callout(title, (answers, _code(sheet.code, texts))))
    ticket = taught.sheets[EXIT_TICKET]
    solutions = solutions_part(ticket, ticket.sheets[0]).pieces
    pieces += [Heading(texts.plain(f"names.{EXIT_TICKET}")), *solutions]
    pieces += [_code(ticket.sheets[0].code, texts), Paragraph(texts.rich("key.checked"), "small")]
    title = texts.plain("key.title", number=taught.lesson.number, title=taught.lesson.title)
    return Part(texts.language, title, footer, tuple(pieces))


def test_keys(test: ClassSet, texts: Texts) -> Iterator[Part]:
    for sheet in test.sheets:
        title = texts.plain("key.test", sheet=sheet.number, sheets=len(test.sheets))
        yield replace(solutions_part(test, sheet), title=title)


def _answer(exercise: Exercise) -> Rich:
    wording = exercise.wording
    return joined(wording.prompt, wording.answer) if wording.one_line else wording.answer


def _code(code: str, texts: Texts) -> Paragraph:
    return Paragraph(texts.rich("key.code", code=code), "small")
