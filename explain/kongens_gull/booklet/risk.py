"""The risk, worked out from the rules, and when to leave."""

from functools import cache
from itertools import count

from explain.document.blocks import (
    Block,
    Callout,
    Figure,
    Heading,
    Paragraph,
    Picture,
    Section,
    Table,
    rich,
)
from explain.draw import charts
from explain.kongens_gull.artwork import PALETTE
from explain.kongens_gull.booklet import to_win
from explain.kongens_gull.booklet.edition import Edition
from explain.kongens_gull.booklet.evidence import Findings
from explain.language import norsk
from verify.kongens_gull import rules
from verify.kongens_gull.play import odds
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import GOLD, GUARDS

_CHARTED_CARDS = range(2, 21, 2)
_CARDS_ON_TABLE = 5

_odds = cache(odds.odds)


def section(edition: Edition, findings: Findings) -> Section:
    blocks = (
        *chance_of_being_caught(edition),
        Heading(edition.plain("risk.next.title")),
        edition.paragraph("risk.next.text"),
        _risk_of_next_card(edition),
        *guide(edition, findings),
        *to_win.from_behind(edition),
    )
    return Section("risiko", edition.plain("risk.title"), blocks, page="new")


def chance_of_being_caught(edition: Edition) -> tuple[Paragraph, Figure]:
    found = _odds(edition.setup)
    chances = [(card, found.caught_by(card)) for card in _CHARTED_CARDS]
    chart = charts.bars(
        [(str(card), float(chance), norsk.percent(chance)) for card, chance in chances],
        edition.plain("risk.chart.x"),
        edition.plain("risk.chart.y"),
        PALETTE.accent,
    )
    picture = Picture(chart, edition.plain("risk.chart.alt", chances=chances))
    first, last = min(found.bust_card), max(found.bust_card)
    return (
        edition.paragraph("risk.intro", first=first, last=last, median=found.median),
        Figure(picture, edition.rich("risk.chart.caption")),
    )


def _table_with(edition: Edition, guards: int) -> rules.Table:
    history = (*GUARDS[:guards], *GOLD[: _CARDS_ON_TABLE - guards])
    return replay(history, edition.setup, edition.readings).table


def _dangers(table: rules.Table) -> int:
    return sum(rules.catches(table, rank) for rank in table.deck)


def _risk_of_next_card(edition: Edition) -> Table:
    tables = [_table_with(edition, guards) for guards in range(len(GUARDS) + 1)]
    rows = (
        (
            edition.rich("risk.guards", guards=len(table.guards)),
            edition.rich("risk.next.of", dangers=_dangers(table), cards=len(table.deck)),
            rich(norsk.percent(rules.bust_chance(table))),
        )
        for table in tables
    )
    header = (edition.rich(f"risk.{key}") for key in ("showing", "next.dangers", "next.chance"))
    caption = edition.plain("risk.next.caption", cards=_CARDS_ON_TABLE)
    return Table(caption, tuple(header), tuple(rows))


def guide(edition: Edition, findings: Findings, *, brief: bool = False) -> tuple[Block, ...]:
    """The rule of thumb where it is stored for these rules, or else the proved one-player rule.

    The rule of thumb is never given without how often it wins, of which its gold says little.
    """
    if findings.thumb and findings.match:
        kind, headings = "thumb", ["thumb.with-others", "thumb.alone"]
        columns = [findings.thumb.thresholds, findings.thumb.alone]
    elif findings.holds("leaving-rule-optimal"):
        kind, headings, columns = "alone", ["advice"], [_alone(edition)]
    else:
        return ()
    rows = (
        (
            edition.rich("risk.guards", guards=guards),
            *(edition.rich("risk.leave-at", gold=gold) for gold in golds),
        )
        for guards, golds in enumerate(zip(*columns, strict=True))
    )
    header = tuple(edition.rich(f"risk.{key}") for key in ("showing", *headings))
    table = Table(edition.plain(f"risk.{kind}.caption"), header, tuple(rows))
    if brief:
        return (table,)
    blocks = (
        edition.paragraph(f"risk.{kind}.text"),
        table,
        edition.paragraph(f"risk.{kind}.limits", "small", match=findings.match),
    )
    return (Callout(edition.plain(f"risk.{kind}.title"), blocks, "tip"),)


def _alone(edition: Edition) -> tuple[int | None, ...]:
    """A lone thief holds all the gold that has been drawn, and the rest is in the deck."""
    dangers = (_dangers(_table_with(edition, guards)) for guards in range(len(GUARDS) + 1))
    return tuple(
        next(held for held in count() if cards * held > edition.gold_in_deck - held)
        if cards
        else None
        for cards in dangers
    )
