"""The pages to lay on the table during play, and the score sheet."""

from explain.document.blocks import (
    Block,
    Columns,
    Heading,
    Items,
    Panels,
    Paragraph,
    Rich,
    Section,
    Table,
    joined,
    rich,
)
from explain.kongens_gull.booklet import front, risk, to_win
from explain.kongens_gull.booklet.edition import Edition
from explain.kongens_gull.booklet.evidence import Findings
from verify.kongens_gull.rules import MOST_PLAYERS

_GAMES_A_SHEET = 2


def section(edition: Edition, findings: Findings) -> Section:
    points = ("leave", "caught", "end", "jokers")
    course = (
        Heading(edition.plain("reference.course")),
        Items(tuple(edition.rich(f"reference.{point}") for point in points)),
    )
    blocks: tuple[Block, ...] = (
        Panels(front.turn(edition), numbered=True),
        Columns(course, _remainder(edition)),
        *risk.guide(edition, findings, brief=True),
    )
    return Section("huskeark", edition.plain("reference.title"), blocks, page="own")


def score_sheet(edition: Edition) -> Section:
    games = (
        _score_table(edition, edition.plain("score.game", game=game))
        for game in range(1, _GAMES_A_SHEET + 1)
    )
    blocks: tuple[Block, ...] = (edition.paragraph("score.text"), *games)
    return Section("poengskjema", edition.plain("score.title"), blocks, page="own")


def second_page(edition: Edition) -> Section:
    """What a short booklet adds to the front page."""
    jokers = (
        Heading(edition.plain("jokers.title")),
        edition.paragraph("jokers.rule"),
        edition.paragraph("jokers.worth"),
        Paragraph(joined(edition.reading("two-jokers"), edition.rich("jokers.untaken"))),
    )
    ending = (Heading(edition.plain("front.win.title")), edition.paragraph("end.winner"))
    blocks = (
        Columns((*_remainder(edition), *ending, *to_win.in_short(edition)), jokers),
        _score_table(edition, edition.plain("score.title")),
        edition.colophon(),
    )
    return Section("mer", edition.plain("reference.more"), blocks, page="own")


def _remainder(edition: Edition) -> tuple[Block, ...]:
    questions = ["remainder", "leavers", "after-guard", "leftover"]
    return (
        Heading(edition.plain("reference.remainder")),
        Items(tuple(map(edition.reading, questions))),
    )


def _score_table(edition: Edition, caption: str) -> Table:
    """Has a row for as many as can play, however many the examples show."""
    rounds = range(1, edition.setup.rounds + 1)
    header = (
        edition.rich("score.player"),
        *(edition.rich("score.round", round=round) for round in rounds),
        edition.rich("score.sum"),
    )
    blank: tuple[Rich, ...] = ((),) * (len(header) - 1)
    rows = tuple((rich(f"{seat}."), *blank) for seat in range(1, MOST_PLAYERS + 1))
    return Table(caption, header, rows, "form")
