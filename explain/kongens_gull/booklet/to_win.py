"""Who wins: each seat's chance, and how to play from behind. Both need plain Python alone."""

from functools import cache

from explain.document.blocks import Block, Heading, Paragraph
from explain.kongens_gull.booklet.edition import Edition
from verify.kongens_gull import rules
from verify.kongens_gull.play.seats import seat_chances
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import GUARDS, Readings, Setup
from verify.kongens_gull.wins import lone_thief

_BEHIND, _GUARDS_SHOWING = 10, 2

seats = cache(seat_chances)


def from_behind(edition: Edition) -> tuple[Block, ...]:
    return Heading(edition.plain("win.title")), behind(edition), fairness(edition)


def in_short(edition: Edition) -> tuple[Block, ...]:
    each = seats(edition.setup, edition.readings).each
    return Heading(edition.plain("win.title")), edition.paragraph("win.short", each=each)


def behind(edition: Edition) -> Paragraph:
    chance = _comeback(edition.setup.players, edition.readings)
    return edition.paragraph("win.behind", behind=_BEHIND, guards=_GUARDS_SHOWING, chance=chance)


def fairness(edition: Edition) -> Paragraph:
    return edition.paragraph("win.seats", each=seats(edition.setup, edition.readings).each)


@cache
def _comeback(players: int, readings: Readings) -> float:
    """The chance of a thief who is alone in the last round, behind one leader, on a whole deck."""
    setup = Setup(players)
    table = replay(GUARDS[:_GUARDS_SHOWING], setup, readings).table
    banked = (0, _BEHIND, *[0] * (players - 2))
    last = table._replace(round=rules.ROUNDS, inside=(1,), banked=banked)
    return lone_thief.win_chance(last, readings).stay.value
