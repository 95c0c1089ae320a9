"""How to win more often, and how to make the game fair. Every figure is a sample."""

from dataclasses import replace
from functools import cache

from explain.booklet.effects import margin_in_points
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import (
    Block,
    Callout,
    Heading,
    Items,
    Paragraph,
    Rich,
    Section,
    Table,
    joined,
    rich,
)
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.delkonge import stored
from verify.delkonge.play.results import SeatChances
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Readings, Setup
from verify.engines.sampling.estimates import CONFIDENCE
from verify.stored import Obtained


def section(edition: Edition) -> Section:
    texts, tips = Texts(edition.language, "delkonge/tips"), _tips(edition)
    blocks = fairness(edition.language, edition.setup, edition.readings)
    if tips:
        blocks = (*tips, Heading(texts.plain("seats.title")), *blocks)
    return Section("gode-rad", texts.plain("title" if tips else "seats.title"), blocks)


def _tips(edition: Edition) -> tuple[Block, ...]:
    """Tips are shown only under the rules that they were measured for."""
    if (found := stored.tips(edition.setup, edition.readings).load()) is None:
        return ()
    texts, table = Texts(edition.language, "delkonge/tips.tips"), edition.known_values()
    shares = [found.rate(wins).value for wins in (found.without, *found.wins.values())]
    tips = (
        joined(texts.rich(tip, **table), texts.rich("worth", before=before, after=after))
        for tip, before, after in zip(found.wins, shares, shares[1:], strict=False)
    )
    return (
        Paragraph(texts.rich("intro", share=shares[0], **table)),
        Items(tuple(tips)),
        Paragraph(texts.rich("even", share=1 / edition.setup.players), "small"),
    )


def _stored_chances(setup: Setup, readings: Readings) -> SeatChances | None:
    if readings == STANDARD:
        return stored.seats(setup, readings).load()
    found = stored.house_rule_seats(setup).load()
    return found.under(readings) if found else None


def _chances(setup: Setup, readings: Readings) -> Obtained[SeatChances]:
    """An edit to the rules voids what is stored, and then a kernel plays the games afresh."""
    if found := _stored_chances(setup, readings):
        return Obtained(found, stored=True)
    return Obtained.computed(stored.seats(setup, readings).compute)


@cache
def seat_chances(setup: Setup, readings: Readings) -> dict[int, Obtained[SeatChances]]:
    """By the number of players."""
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return {n: _chances(replace(setup, players=n), readings) for n in tables}


def fairness(language: Language, setup: Setup, readings: Readings) -> tuple[Block, ...]:
    """Each seat's chance at every table, and what the players can do about it."""
    texts = Texts(language, "delkonge/tips.seats")
    found = {players: one.result for players, one in seat_chances(setup, readings).items()}
    seats = range(1, MOST_PLAYERS + 1)
    header = (texts.rich("players"), *(texts.rich("seat", seat=seat) for seat in seats))
    rows = tuple(
        (
            rich(str(players)),
            *(rich(norsk.percent(chance.value)) for chance in one.chances),
            *[rich("–")] * (MOST_PLAYERS - players),
        )
        for players, one in found.items()
    )
    advice = [texts.rich("take-turns")]
    if (here := found[setup.players]).gap.low:
        advice.append(texts.rich("youngest", players=setup.players, seat=here.best_seat))
    return (
        Paragraph(texts.rich("intro")),
        Table(texts.plain("caption", jokers=setup.jokers), header, rows),
        Callout(texts.plain("what-to-do"), (Items(tuple(advice)),), "tip"),
    )


def in_short(edition: Edition) -> Paragraph:
    """For the short booklet, which computes nothing and so has figures only if they are stored."""
    found = _stored_chances(edition.setup, edition.readings)
    shares = [norsk.percent(chance.value) for chance in found.chances] if found else []
    texts = Texts(edition.language, "delkonge/tips.seats")
    return Paragraph(texts.rich("short", shares=shares, players=edition.setup.players))


def seats_evidence(language: Language, setup: Setup, readings: Readings) -> Rich:
    found = [one.result for one in seat_chances(setup, readings).values()]
    points = margin_in_points(chance for one in found for chance in one.chances)
    texts = Texts(language, "delkonge/tips.seats")
    return texts.rich(
        "evidence", games=found[0].games, jokers=setup.jokers, level=CONFIDENCE, points=points
    )


def evidence(edition: Edition) -> tuple[Rich, ...]:
    seats = seats_evidence(edition.language, edition.setup, edition.readings)
    if (found := stored.tips(edition.setup, edition.readings).load()) is None:
        return (seats,)
    points = margin_in_points(map(found.rate, (found.without, *found.wins.values())))
    sample = {"games": found.games, "level": CONFIDENCE, "points": points}
    return seats, edition.shared("delkonge/tips.tips", "evidence", **sample)
