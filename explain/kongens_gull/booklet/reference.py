"""The two pages to lay on the table: the reference and the score sheet."""

from explain.document.blocks import (
    Block,
    Columns,
    Heading,
    Items,
    Panels,
    Rich,
    Section,
    Table,
    rich,
)
from explain.kongens_gull.booklet import front, risk
from explain.kongens_gull.booklet.edition import Edition
from explain.kongens_gull.booklet.evidence import Findings

_ROWS_A_SHEET = 20


def section(edition: Edition, findings: Findings) -> Section:
    questions = ["remainder", "leavers", "after-guard", "leftover"]
    remainder = (
        Heading(edition.plain("reference.remainder")),
        Items(tuple(map(edition.reading, questions))),
    )
    points = ["leave", "caught", *(["jokers"] if edition.setup.jokers else []), "end"]
    course = (
        Heading(edition.plain("reference.course")),
        Items(tuple(edition.rich(f"reference.{point}") for point in points)),
    )
    blocks: tuple[Block, ...] = (
        Panels(front.turn(edition), numbered=True),
        Columns(course, remainder),
        *risk.guide(edition, findings, brief=True),
    )
    return Section("huskeark", edition.plain("reference.title"), blocks, page="own")


def score_sheet(edition: Edition) -> Section:
    """As many games as fit on a page, where a caption and a header each take about a row."""
    rounds = range(1, edition.setup.rounds + 1)
    header = (
        edition.rich("score.player"),
        *(edition.rich("score.round", round=round) for round in rounds),
        edition.rich("score.sum"),
    )
    blank: tuple[Rich, ...] = ((),) * (len(header) - 1)
    rows = tuple((rich(f"{seat}."), *blank) for seat in range(1, edition.setup.players + 1))
    games = (
        Table(edition.plain("score.game", game=game), header, rows, "form")
        for game in range(1, _ROWS_A_SHEET // (len(rows) + 2) + 1)
    )
    blocks: tuple[Block, ...] = (edition.paragraph("score.text"), *games)
    return Section("poengskjema", edition.plain("score.title"), blocks, page="own")
