"""What the pupils get: each lesson's sheets, a page of exit tickets to cut up, and the test."""

from collections.abc import Iterator
from dataclasses import replace

from explain.document.blocks import Figure, Paragraph, Picture
from explain.document.handout import Handout, Part, Piece, Task
from explain.draw import svg, theme
from explain.language.texts import Texts
from explain.render.paginate import paginate
from explain.unit.model import EXIT_TICKET, LEVEL_SHEETS
from explain.unit.sheets import Taught
from explain.worksheet.class_set import ClassSet
from explain.worksheet.pages.sheets import sheet_part

_MOST_TICKETS = 4
_CUT = svg.drawn(
    f'<path d="M0 14H900" stroke="{theme.MUTED}" stroke-width="1.5" stroke-dasharray="10 8"/>',
    900,
    28,
)


def lesson_parts(taught: Taught, texts: Texts) -> Iterator[tuple[str, Part, int]]:
    """Each sheet's name, its pages, and how many pupils one copy serves."""
    for name, made in taught.sheets.items():
        part = sheet_part(made, made.sheets[0])
        label = texts.plain(f"names.{name}")
        foot = texts.plain("sheet.foot", number=taught.lesson.number, name=label, rest=part.footer)
        part = replace(part, footer=foot)
        if made.order.level is not None:
            part = _dotted(
                part, LEVEL_SHEETS.index(name) + 1 if name in LEVEL_SHEETS else None, label
            )
        if name == EXIT_TICKET:
            yield name, *_tickets(part, taught.lesson.number, texts)
        else:
            yield name, part, 1


def test_parts(test: ClassSet, texts: Texts) -> Iterator[Part]:
    for sheet in test.sheets:
        part = sheet_part(test, sheet)
        lead = Paragraph(texts.rich("sheet.test-lead"))
        pieces = (_with_room(one) if isinstance(one, Task) else one for one in part.pieces)
        yield replace(part, pieces=(lead, *pieces))


def _dotted(part: Part, level: int | None, label: str) -> Part:
    """The dots show the sheet's level in the lesson, whichever level its numbers were drawn at."""
    pieces = (
        replace(piece, level=level, level_label=label) if isinstance(piece, Task) else piece
        for piece in part.pieces
    )
    return replace(part, pieces=tuple(pieces))


def _tickets(part: Part, number: int, texts: Texts) -> tuple[Part, int]:
    """As many copies of the ticket as one page holds. The pupils have just used the rules."""
    name = Paragraph(texts.rich("sheet.ticket", number=number, line="_" * 44))
    tasks = (_with_room(piece) for piece in part.pieces if isinstance(piece, Task))
    ticket: tuple[Piece, ...] = (Figure(Picture(_CUT, "")), name, *tasks)
    title = texts.plain("sheet.tickets", number=number)
    page = replace(part, title=title, name_label="", scrap_title="", layout="roomy")
    for copies in range(_MOST_TICKETS, 1, -1):
        full = replace(page, pieces=ticket * copies)
        if len(paginate(Handout(part.language, title, theme.DEFAULT, (full,))).parts[0].pages) == 1:
            return full, copies
    return part, 1


def _with_room(task: Task) -> Task:
    """The teacher wants to see how the pupil thought, also where a sheet would give no room."""
    return replace(task, work_lines=max(2 * task.work_lines, 0 if task.picture else 3))
