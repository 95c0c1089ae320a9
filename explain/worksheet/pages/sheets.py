"""A pupil's sheet, with each example and each game's rules just before their first exercise."""

from collections.abc import Iterator
from functools import cache

from explain.document.blocks import (
    Block,
    Callout,
    Figure,
    Items,
    Paragraph,
    Picture,
    as_plain,
    joined,
    rich,
)
from explain.document.handout import Part, Piece, Task
from explain.draw import svg
from explain.draw.qr import LONGEST_LINK, qr_code
from explain.exercises.kind import Exercise
from explain.exercises.wording import Wording, Worked
from explain.games import GAMES
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.links import practice_link
from verify.errors import BadInput

_SET_UP_BY_HAND = "written"
"""The one kind of plain sum whose point is lost without squares to set it up on."""
_WIDEST_STRIP = 640
"""In a drawing's units: what the large layout has room for."""
_SUPPORTED_WHEN_COMPACT = 2
_WIDEST_CORNER = 212
"""In a drawing's units: a finer QR code is too small for a camera in the head of a page."""


def sheet_part(class_set: ClassSet, sheet: Sheet) -> Part:
    texts = Texts(sheet.language, "worksheet")
    scrap = texts.plain("spare-page")
    corner, at_end = _link(practice_link(class_set.order, sheet) * class_set.order.qr, texts)
    return Part(
        sheet.language,
        sheet.title,
        footer(class_set, sheet, texts),
        (*_pieces(sheet, texts), *at_end),
        name_label=texts.plain("name"),
        name=sheet.pupil or "",
        spare_page_title=scrap if len(class_set.sheets) > 1 else "",
        layout=sheet.layout,
        scrap_title=scrap if sheet.layout == "compact" else "",
        corner=corner,
    )


def _link(link: str, texts: Texts) -> tuple[Picture | None, tuple[Block, ...]]:
    """The picture for the head, and what ends the sheet. A long link needs a larger code."""
    if not link:
        return None, ()
    if len(link) > LONGEST_LINK:
        raise BadInput.because(
            "marking.long-link",
            "The sheet has too many situations of your own for a QR code. Remove some, or hand "
            "out the file from --format practice.",
        )
    picture = Picture(qr_code(link), texts.plain("link.alt"))
    if picture.drawing.width > _WIDEST_CORNER:
        return None, (Figure(picture, texts.rich("link.scan")),)
    return picture, (Paragraph(texts.rich("link.scan-or-type", link=link), "small"),)


def footer(class_set: ClassSet, sheet: Sheet | None, texts: Texts) -> str:
    if sheet is None:
        return texts.plain("footer", code=class_set.code, sheet=0, own="")
    if class_set.order.version > 1:
        return texts.plain("footer", code=sheet.code, sheet=sheet.number, own="")
    # A version 1 set keeps the code that it always had, and the sheet's own comes beside it.
    own = "" if sheet.code == class_set.code else sheet.code
    return texts.plain("footer", code=class_set.code, sheet=sheet.number, own=own)


def _rules_title(game: str | None, texts: Texts) -> str:
    if game is None:
        return texts.plain("rules")
    return texts.plain("rules-of", game=GAMES[game].title(texts.language))


def _pieces(sheet: Sheet, texts: Texts) -> Iterator[Piece]:
    rules, examples = dict(sheet.rules), {one.kind.id: one for one in sheet.examples}
    for number, exercise in enumerate(sheet.exercises, 1):
        example = examples.pop(exercise.kind.id, None)
        for one in (example, exercise) if example else (exercise,):
            if one.wording.rules and (game := one.kind.game_of(one.given)) in rules:
                yield Callout(_rules_title(game, texts), (Items(rules.pop(game)),))
        if example:
            blocks = _shown(example.wording, texts, in_pictures=sheet.layout == "large")
            yield Callout(texts.plain("example"), tuple(blocks), "tip")
        yield _task(sheet, number, exercise)


def _task(sheet: Sheet, number: int, exercise: Exercise) -> Task:
    wording, level = exercise.wording, exercise.level
    # The plain sums of a compact sheet share the squared paper at its foot.
    bare = sheet.layout == "compact" and wording.one_line and exercise.kind.id != _SET_UP_BY_HAND
    return Task(
        number,
        level,
        _level_label(sheet.language, level) if level else "",
        wording.prompt,
        None if bare and number > _SUPPORTED_WHEN_COMPACT else wording.picture,
        sheet.blocks_of(number),
        wording.blanks,
        0 if bare else wording.work_lines,
        wording.one_line,
        picture_may_go=bare,
    )


@cache
def _level_label(language: Language, level: int) -> str:
    return Texts(language, "worksheet").plain("level", level=level)


def _shown(wording: Wording, texts: Texts, *, in_pictures: bool) -> Iterator[Block]:
    """An example with its solution. For a weak reader, pictures take the place of the steps."""
    worked = wording.worked
    solved = joined(wording.prompt, rich(as_plain(wording.answer), "math"))
    yield Paragraph(solved if wording.one_line else wording.prompt)
    if worked and in_pictures:
        yield Figure(_strip(worked, " ".join(map(as_plain, wording.steps))))
    elif picture := worked.picture() if worked else wording.picture:
        yield Figure(picture)
    yield from wording.blocks
    if not (worked and in_pictures):
        yield Items(wording.steps, numbered=True)
    elif wording.setting:
        # No picture shows what a story makes of the remainder.
        yield Paragraph(wording.steps[-1])
    if not wording.one_line:
        yield Paragraph(texts.rich("answer", answer=wording.answer))


def _strip(worked: Worked, steps: str) -> Picture:
    """The first step and the last, with an arrow between them."""
    first, last = worked.picture(1).drawing, worked.picture().drawing
    if first == last:
        return Picture(last, steps)
    across = svg.row(first, svg.arrow(), last)
    fits = across.width <= _WIDEST_STRIP
    return Picture(across if fits else svg.stack(first, svg.arrow("down"), last), steps)
