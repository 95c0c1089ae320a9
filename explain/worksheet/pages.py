"""A class set laid out as two handouts: the pupils' sheets, and the teacher's key."""

from collections.abc import Iterator
from itertools import product

from explain.booklet.house_rules import sentences
from explain.document.blocks import Callout, Figure, Heading, Items, Paragraph
from explain.document.handout import Handout, Overview, Part, Piece, Solution, Task
from explain.draw import theme
from explain.exercises import curriculum
from explain.exercises.kind import Exercise
from explain.games import GAMES
from explain.language.texts import Texts
from explain.worksheet.class_set import ClassSet, Sheet

SHEETS, KEY = "oppgaver", "fasit"

# As much as one page holds.
_OVERVIEW_ROWS, _OVERVIEW_COLUMNS = 32, 12


def handouts(class_set: ClassSet) -> dict[str, Handout]:
    """The sheets and the key, by the name that their files have."""
    order = class_set.order
    about = class_set.sheets[0].exercises[0].kind.games
    palette = GAMES[about[0]].palette if about else theme.DEFAULT
    key_title = Texts(order.language, "worksheet.key").plain("title", title=class_set.title)
    sheets = tuple(_sheet(class_set, sheet) for sheet in class_set.sheets)
    key = (
        *_overviews(class_set, key_title),
        _guide(class_set),
        *(_solutions(class_set, sheet) for sheet in class_set.sheets),
    )
    return {
        SHEETS: Handout(order.language, class_set.title, palette, sheets),
        KEY: Handout(order.language, key_title, palette, key),
    }


def _sheet(class_set: ClassSet, sheet: Sheet) -> Part:
    texts = Texts(sheet.language, "worksheet")
    pieces: list[Piece] = [
        Callout(texts.plain(f"rules-of.{game}" if game else "rules"), (Items(rules),))
        for game, rules in sheet.rules.items()
    ]
    if sheet.example:
        pieces.append(_example(sheet.example, texts))
    for number, exercise in enumerate(sheet.exercises, 1):
        wording, level = exercise.wording, exercise.level
        pieces.append(
            Task(
                number,
                level,
                texts.plain("level", level=level) if level else "",
                wording.prompt,
                wording.picture,
                sheet.blocks_of(number),
                wording.blanks,
                wording.work_lines,
            )
        )
    return Part(
        sheet.language,
        sheet.title,
        _footer(class_set, sheet, texts),
        tuple(pieces),
        name_label=texts.plain("name"),
        name=sheet.pupil or "",
        spare_page_title=texts.plain("spare-page") if len(class_set.sheets) > 1 else "",
    )


def _example(example: Exercise, texts: Texts) -> Callout:
    wording = example.wording
    return Callout(
        texts.plain("example"),
        (
            Paragraph(wording.prompt),
            *([Figure(wording.picture)] if wording.picture else []),
            *wording.blocks,
            Items(wording.steps, numbered=True),
            Paragraph(texts.rich("answer", answer=wording.answer)),
        ),
        "tip",
    )


def _footer(class_set: ClassSet, sheet: Sheet | None, texts: Texts) -> str:
    if sheet is None:
        return texts.plain("footer", code=class_set.code, sheet=0, own="")
    if class_set.order.version > 1:
        return texts.plain("footer", code=sheet.code, sheet=sheet.number, own="")
    # A version 1 set keeps the code that it always had, and the sheet's own comes beside it.
    own = "" if sheet.code == class_set.code else sheet.code
    return texts.plain("footer", code=class_set.code, sheet=sheet.number, own=own)


def _name_in_key(class_set: ClassSet, sheet: Sheet) -> str:
    return "" if class_set.order.key_by_number else sheet.pupil or ""


def _overviews(class_set: ClassSet, title: str) -> Iterator[Part]:
    texts, sheets = Texts(class_set.order.language, "worksheet"), class_set.sheets
    places = range(len(sheets[0].exercises))
    for top, left in product(range(0, len(sheets), _OVERVIEW_ROWS), places[::_OVERVIEW_COLUMNS]):
        shown = places[left : left + _OVERVIEW_COLUMNS]
        overview = Overview(
            texts.plain("key.by-number" if class_set.order.key_by_number else "key.overview"),
            (texts.plain("key.sheet-column"), *(str(place + 1) for place in shown)),
            tuple(
                (
                    f"{sheet.number} {_name_in_key(class_set, sheet)}".strip(),
                    *(sheet.exercises[place].wording.short_answer for place in shown),
                )
                for sheet in sheets[top : top + _OVERVIEW_ROWS]
            ),
        )
        yield Part(texts.language, title, _footer(class_set, None, texts), (overview,))


def _guide(class_set: ClassSet) -> Part:
    """For each kind: its curriculum aims, and how its answers were checked."""
    order = class_set.order
    texts = Texts(order.language, "worksheet")
    kinds = {one.kind.id: one.kind for sheet in class_set.sheets for one in sheet.exercises}
    pieces: list[Piece] = [Paragraph(texts.rich("key.guide-intro", code=class_set.code))]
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
    footer = _footer(class_set, None, texts)
    return Part(order.language, texts.plain("key.guide"), footer, tuple(pieces))


def _solutions(class_set: ClassSet, sheet: Sheet) -> Part:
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
        )
        for number, exercise in enumerate(sheet.exercises, 1)
    )
    title = texts.plain("key.sheet", sheet=sheet.number, pupil=_name_in_key(class_set, sheet))
    return Part(sheet.language, title, _footer(class_set, sheet, texts), solutions)
