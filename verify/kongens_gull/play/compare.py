"""What each reading of Kongens gull is worth, by playing the same games under both."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

from verify.cards import JOKER, MOST_JOKERS, Rank
from verify.engines.sampling.compare import (
    Comparison,
    Outcome,
    Played,
    compare_readings,
)
from verify.kongens_gull import rules
from verify.kongens_gull.rules import JOKER_ROUNDS, STANDARD, Phase, Readings, Setup, Table
from verify.stored import SEED

GAMES = 4_000
LOWEST_LIMIT, HIGHEST_LIMIT = 30, 90
"""With a limit halfway between these, a player leaves roughly as the rule of thumb says."""
STRATEGY = (
    f"In each round every player draws a number from {LOWEST_LIMIT} to {HIGHEST_LIMIT}, and "
    "leaves once (gold held + half the remainder) × guards showing × players reaches it."
)


@dataclass(frozen=True)
class Luck:
    """All that chance decides in one round, drawn before anyone plays."""

    order: list[tuple[Rank, int]]
    """Every card that a deck can hold, as its rank and which copy it is, from 0."""
    limits: list[float]
    """For each seat, how much it will risk before it leaves."""

    def cards(self, deck: rules.Cards) -> Iterator[Rank]:
        """Shuffles a deck. Cards that two decks have in common come in the same order from both."""
        return (rank for rank, copy in self.order if copy < deck.count(rank))

    def leavers(self, table: Table) -> list[int]:
        # Half, since others may leave too and share it.
        at_risk = (table.held + table.remainder / 2) * len(table.guards) * len(table.banked)
        return [seat for seat in table.inside if at_risk >= self.limits[seat - 1]]


@lru_cache(maxsize=1)  # Each seed is played under every reading in turn.
def draw_luck(setup: Setup, seed: int) -> list[Luck]:
    chance = Random(seed).random
    ranks = setup.deck + (JOKER,) * MOST_JOKERS
    cards = [(rank, place - ranks.index(rank)) for place, rank in enumerate(ranks)]
    return [
        Luck(
            sorted(cards, key=lambda _: chance()),
            [
                LOWEST_LIMIT + (HIGHEST_LIMIT - LOWEST_LIMIT) * chance()
                for _ in range(setup.players)
            ],
        )
        for _ in range(setup.rounds)
    ]


def play(setup: Setup, readings: Readings, luck: list[Luck]) -> list[Table]:
    """Every table of a whole game."""
    tables: list[Table] = []
    for round in luck:
        table = rules.next_round(tables[-1], setup) if tables else rules.start(setup)
        cards = round.cards(table.deck)
        tables.append(table)
        while table.phase is not Phase.ENDED:
            if table.phase is Phase.DRAW:
                table = rules.draw(table, next(cards), readings)
            else:
                table = rules.choose(table, round.leavers(table), readings)
            tables.append(table)
    return tables


def played(setup: Setup, readings: Readings, seed: int) -> Played:
    """Plays one game. What lies on the table at its very end is nobody's, and so is left out."""
    *tables, last = play(setup, readings, draw_luck(setup, seed))
    winners = rules.winners(last, setup)
    assert winners is not None
    cards = sum(table.phase is Phase.DRAW for table in tables)
    return Played(Outcome(winners, cards), (tables, last.banked))


def why_not(question: str, setup: Setup, base: Readings) -> str | None:
    """Why the question cannot come up, if the setup shows that."""
    if question == "two-jokers":
        if not setup.jokers:
            return "there are no jokers (try --jokers)"
        return "the second joker never joins" if setup.rounds < JOKER_ROUNDS[1] else None
    if setup.players == 1:
        return "one player leaves no remainder"
    if question == "leftover" and setup.rounds == 1:
        return "there is only one round"
    if question == "leavers" and leavers_never_differ(setup.players, base):
        return f"with {setup.players} players the remainder is too small to matter"
    return None


def leavers_never_differ(players: int, readings: Readings) -> bool:
    """Whether both readings of `leavers` give the same, whatever the remainder.

    A pooled remainder comes from a division, so it is less than the number of players.
    """
    return readings.remainder == "pooled" and all(
        rules.share_remainder(lying, leavers, True, Readings(leavers="floor"))
        == rules.share_remainder(lying, leavers, True, Readings(leavers="only-even"))
        for lying in range(players)
        for leavers in range(1, players + 1)
    )


def compare(
    setup: Setup, base: Readings = STANDARD, games: int = GAMES, seed: int = SEED
) -> Comparison:
    return compare_readings(
        partial(played, setup),
        base,
        partial(why_not, setup=setup, base=base),
        players=setup.players,
        games=games,
        seed=seed,
        strategy=STRATEGY,
        length_unit="cards",
    )
