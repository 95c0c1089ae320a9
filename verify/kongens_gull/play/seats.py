"""Each seat's chance of winning. All choose at once, so no seat should be better than another.

If renaming the seats in any game only renames its banks, then players who play alike have the same
chance, 1/n each. A swap of two seats and a rotation of all give every renaming, so random games
are played again under those two, on the plain rules. This module is plain Python.
"""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out, Word, format_history
from verify.kongens_gull.rules import Phase, Readings, Setup, Table
from verify.results import Json

GAMES = 100
_LEAVE_CHANCE = 0.15


@dataclass(frozen=True)
class SeatChances:
    players: int
    games: int
    """How many were played again with the seats renamed."""
    unequal: str | None = None
    """A history whose outcome depends on the seats' numbers, if one was found."""

    @property
    def each(self) -> Fraction | None:
        """Each seat's share of the wins among players who play alike."""
        return None if self.unequal else Fraction(1, self.players)

    def to_json(self) -> Json:
        return {
            "seats": [float(self.each)] * self.players if self.each else None,
            "method": "sampled",
            "scope": "by symmetry, tested on random games replayed with the seats renamed",
            "games": self.games,
            "unequal": self.unequal,
        }


def seat_chances(setup: Setup, readings: Readings, seed: int = 0) -> SeatChances:
    seats = list(range(1, setup.players + 1))
    swapped, rotated = [*reversed(seats[:2]), *seats[2:]], [*seats[1:], seats[0]]
    chance = Random(seed)
    for game in range(1, GAMES + 1):
        if history := _difference(setup, readings, [seats, swapped, rotated], chance):
            return SeatChances(setup.players, game, format_history(history))
    return SeatChances(setup.players, GAMES)


def _difference(
    setup: Setup, readings: Readings, namings: list[list[int]], chance: Random
) -> list[Word] | None:
    """Plays one game under each naming at once, and gives its history if they ever part."""
    tables = [rules.start(setup)] * len(namings)
    history: list[Word] = []
    while not rules.is_over(first := tables[0], setup):
        if first.phase is Phase.ENDED:
            history.append(NextRound())
            tables = [rules.next_round(table, setup) for table in tables]
        elif first.phase is Phase.DRAW:
            history.append(card := first.deck[int(chance.random() * len(first.deck))])
            tables = [rules.draw(table, card, readings) for table in tables]
        else:
            leavers = tuple(seat for seat in first.inside if chance.random() < _LEAVE_CHANCE)
            history += [Out(leavers)] if leavers else []
            tables = [
                rules.choose(table, sorted(names[seat - 1] for seat in leavers), readings)
                for table, names in zip(tables, namings, strict=True)
            ]
        views = {_unnamed(*pair, setup) for pair in zip(tables, namings, strict=True)}
        if len(views) > 1:
            return history
    return None


def _unnamed(table: Table, names: list[int], setup: Setup) -> tuple[Table, tuple[bool, ...]]:
    """The table with the first seat numbers back, and who has won."""
    winners = rules.winners(table, setup) or ()
    restored = table._replace(
        inside=tuple(seat for seat, name in enumerate(names, 1) if name in table.inside),
        banked=tuple(table.banked[name - 1] for name in names),
    )
    return restored, tuple(name in winners for name in names)
