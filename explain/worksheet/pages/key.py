"""The teacher's key: a table to mark from, a guide, and every sheet's solutions."""

import math
import re
from collections.abc import Iterator
from itertools import product

from explain.booklet.house_rules import sentences
from explain.document.blocks import Callout, Heading, Items, Paragraph
from explain.document.handout import Overview, Part, Piece, Solution
from explain.exercises import curriculum
from explain.exercises.kind import Exercise
from explain.language.texts import Texts
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.diagnosis import account
from explain.worksheet.pages.sheets import footer

# As much as one page holds.
_OVERVIEW_ROWS, _OVERVIEW_COLUMNS = 32, 20
_ROOMY_COLUMNS = 12


def key_parts(class_set: ClassSet, title: str) -> Iterator[Part]:
    yield from _overviews(class_set, title)
    if class_set.order.key == "full":
        yield _guide(class_set)
        yield from (solutions_part(class_set, sheet) for sheet in class_set.sheets)


def _name_in_key(class_set: ClassSet, sheet: Sheet) -> str:
    return "" if class_set.order.key_by_number else sheet.pupil or ""


def _overviews(class_set: ClassSet, title: str) -> Iterator[Part]:
    texts, sheets = Texts(class_set.order.language, "worksheet"), class_set.sheets
    places = range(len(sheets[0].exercises))
    pages = 1 if len(places) <= _ROOMY_COLUMNS else max(2, len(places) / _OVERVIEW_COLUMNS)
    columns = math.ceil(len(places) / math.ceil(pages))
    # The short key has no guide, and must still say how its answers were checked.
    checked = (Paragraph(texts.rich("key.short"), "small"),) * (class_set.order.key == "answers")
    if checked and class_set.order.diagnostic:
        checked += (account.proof(class_set.order),)
    for top, left in product(range(0, len(sheets), _OVERVIEW_ROWS), places[::columns]):
        shown = places[left : left + columns]
        overview = Overview(
            texts.plain("key.by-number" if class_set.order.key_by_number else "key.overview"),
            (texts.plain("key.sheet-column"), *(str(place + 1) for place in shown)),
            tuple(
                (
                    f"{sheet.number} {_name_in_key(class_set, sheet)}".strip(),
                    *(_brief(sheet.exercises[place], columns) for place in shown),
                )
                for sheet in sheets[top : top + _OVERVIEW_ROWS]
            ),
        )
        yield Part(texts.language, title, footer(class_set, None, texts), (overview, *checked))


def _brief(exercise: Exercise, columns: int) -> str:
    """«7 r 5» keeps the type large enough to read where the columns are many."""
    answer = exercise.wording.short_answer
    return answer if columns <= _ROOMY_COLUMNS else re.sub(r"\srest\s", " r ", answer)


def _guide(class_set: ClassSet) -> Part:
    """For each kind: its curriculum aims, and how its answers were checked."""
    order = class_set.order
    texts = Texts(order.language, "worksheet")
    kinds = {one.kind.id: one.kind for sheet in class_set.sheets for one in sheet.exercises}
    pieces: list[Piece] = [Paragraph(texts.rich("key.guide-intro", code=class_set.code))]
    if order.diagnostic:
        pieces = [*account.guide(order)]
    for kind in kinds.values():
        about = Texts(order.language, f"{kind.texts}.{kind.id}")
        pieces += [
            Heading(about.plain("title")),
            Items(tuple(curriculum.describe(aim, order.language) for aim in kind.aims)),
            Paragraph(texts.rich("key.checked", how=about.rich("checked")), "small"),
        ]
    games = {game for kind in kinds.values() for game in kind.games}
    house_rules = tuple(
        sentence
        for readings in order.rules.changed
        if readings.game in games
        for sentence in sentences(order.language, readings)
    )
    if house_rules:
        pieces.append(Callout(texts.plain("key.house-rules"), (Items(house_rules),), "house-rules"))
    pieces.append(Paragraph(texts.rich("key.credit"), "small"))
    foot = footer(class_set, None, texts)
    return Part(order.language, texts.plain("key.guide"), foot, tuple(pieces))


def solutions_part(class_set: ClassSet, sheet: Sheet) -> Part:
    texts = Texts(sheet.language, "worksheet")
    solutions = tuple(
        Solution(
            number,
            exercise.wording.prompt,
            texts.rich("answer", answer=exercise.wording.answer),
            exercise.wording.steps,
            tuple(
                texts.rich("key.mistake", answer=mistake.answer, shows=mistake.shows)
                for mistake in exercise.wording.mistakes
            ),
            exercise.wording.worked.picture() if exercise.wording.worked else None,
        )
        for number, exercise in enumerate(sheet.exercises, 1)
    )
    title = texts.plain("key.sheet", sheet=sheet.number, pupil=_name_in_key(class_set, sheet))
    return Part(sheet.language, title, footer(class_set, sheet, texts), solutions)
