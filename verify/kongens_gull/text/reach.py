"""Short histories that lead to a case, so that no example is made up."""

from collections.abc import Callable, Iterable

from verify.cards import ACE, JOKER
from verify.errors import BadInput
from verify.kongens_gull.notation import Case as History
from verify.kongens_gull.notation import NextRound, Out, Word
from verify.kongens_gull.replay import table_after
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Table


def first_seats(count: int) -> Out:
    return Out(tuple(range(1, count + 1)))


def reached(
    lead_up: Callable[[int], Iterable[Word]], wanted: Callable[[Table], bool], *last: Word
) -> History | None:
    """Finds the fewest players for whom `lead_up` gives a wanted table, and then plays `last`."""
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        words = tuple(lead_up(players))
        jokers = JOKER in (*words, *last)
        whole = History((*words, *last), players, jokers)
        try:
            table_after(whole, STANDARD)
        except BadInput:
            continue
        if wanted(table_after(History(words, players, jokers), STANDARD)):
            return whole
    return None


def with_remainder(remainder: int, *last: Word, inside: int | None = None) -> History | None:
    """A round in which this remainder lies on the table when `last` is played."""

    def lead_up(players: int) -> Iterable[Word]:
        if JOKER in last:
            yield from empty_rounds(1, players)
        if inside is not None and players > inside:
            # The first card divides evenly, so those who go out leave nothing behind.
            yield from (players, first_seats(players - inside))
        if remainder:
            yield remainder

    def wanted(table: Table) -> bool:
        return table.remainder == remainder and inside in (None, len(table.inside))

    return reached(lead_up, wanted, *last)


def with_jokers(jokers: int, round: int, *last: Word) -> History | None:
    return reached(
        lambda players: (*empty_rounds(round - 1, players), *[JOKER] * jokers),
        lambda table: table.jokers == jokers,
        *last,
    )


def empty_rounds(rounds: int, players: int) -> tuple[Word, ...]:
    return (ACE, first_seats(players), NextRound()) * rounds
