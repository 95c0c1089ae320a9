"""Runs many games through the kernel, a round at a time.

Between rounds the games are grouped by their deck, which `rules` works out. So best play is solved
only for the decks that occur, and each policy is used for all its games at once.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

import numpy as np

from verify import budget
from verify.cards import JOKER, MOST_JOKERS
from verify.engines.compiled.jit import Threads, threads
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import abstraction
from verify.kongens_gull.kernels import simulation, simulation_fit, tables
from verify.kongens_gull.kernels.abstract import new_scratch
from verify.kongens_gull.kernels.abstract_grid import guard_bits
from verify.kongens_gull.kernels.simulation import NO_STEP, Games, RoundTables, Seats, Small
from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.play.players import AtRandom, Best, Strategy, Threshold, Thumb
from verify.kongens_gull.rules import GOLD, GUARDS, Readings, Setup, Table

__all__ = ["Games", "Small"]

_FEWEST_IN_A_TASK, _MOST_IN_A_TASK = 1 << 11, 1 << 18
_NEVER = np.iinfo(np.int64).max
_RANKS = range(JOKER + 1)
_BYTES_PER_GAME, _BYTES_PER_SEAT = 40, 2
_OFFER_COLUMNS = 3

Groups = dict[Table, Integers]
"""The games that begin a round with each deck. The tables have no banks and no remainder."""


def seating(strategies: Sequence[Strategy], thumb: Sequence[int | None] | None = None) -> Seats:
    """Turns strategies into the kernel's arrays. `thumb` has the rule of thumb's thresholds."""
    thresholds = np.full((len(strategies), len(GUARDS) + 1), _NEVER)
    for seat, strategy in enumerate(strategies):
        if isinstance(strategy, Threshold):
            thresholds[seat] = strategy.gold
        elif isinstance(strategy, Thumb):
            assert thumb is not None
            thresholds[seat] = [_NEVER if gold is None else gold for gold in thumb]
    return Seats(
        np.array([isinstance(one, Best) for one in strategies]),
        thresholds,
        np.array(
            [one.chance if isinstance(one, AtRandom) else 0 for one in strategies], np.float64
        ),
    )


def play(
    setup: Setup, readings: Readings, seats: Seats, count: int, seed: int, *, record: bool = False
) -> Games:
    """Plays whole games. `record` keeps what each choice offered, for one round without jokers."""
    offers = (count if record else 0, len(setup.deck), _OFFER_COLUMNS)
    budget.reserve(count * (_BYTES_PER_GAME + _BYTES_PER_SEAT * setup.players) + 2 * prod(offers))
    games = Games(
        banked=np.zeros((count, setup.players), np.int16),
        most_gold=np.zeros(count, np.int16),
        remainder=np.zeros(count, np.int16),
        caught_by=np.zeros(count, np.int16),
        jokers_taken=np.zeros(count, np.int16),
        offers=np.full(offers, NO_STEP, np.int16),
    )
    groups = {rules.start(setup): np.arange(count)}
    with threads() as pool:
        for number in range(1, setup.rounds + 1):
            if number > 1:
                groups = _regroup(games, groups, setup, readings)
                _carry(games.remainder, setup, readings)
            carried, done = int(games.remainder.max()), 0
            for table, which in groups.items():
                budget.checkpoint(f"{done:,} of {count:,} games, and round {number} of more")
                opening = table._replace(remainder=carried)
                _play_group(games, which, opening, readings, seats, seed, pool)
                done += len(which)
    return games


def _play_group(
    games: Games, which: Integers, table: Table, readings: Readings, seats: Seats, seed: int,
    pool: Threads,
) -> None:  # fmt: skip
    """Plays a round of the games with one deck.

    `table` has the largest remainder of any of them, since its policy serves smaller ones too.
    """
    opening, round = moments.moment_of(table, readings), _round(table)
    policy = abstraction.policy(opening, readings) if seats.follows_policy.any() else None
    most = tables.most_remainder(table.deck, opening.inside, readings, table.remainder)
    sharing = tables.build(readings, most)

    def work(some: Integers) -> None:
        simulation.play_round(games, some, round, seats, sharing, policy, new_scratch(), seed)

    # Large tasks remember more of the policy; the limits are looked at between tasks.
    tasks = budget.cores() * (1 + len(which) // (budget.cores() * _MOST_IN_A_TASK))
    pool.map(work, np.array_split(which, min(tasks, 1 + len(which) // _FEWEST_IN_A_TASK)))


def _round(table: Table) -> RoundTables:
    second_catches = [rules.catches(table._replace(drawn=(rank,)), rank) for rank in _RANKS]
    return RoundTables(
        table.round,
        np.array(table.deck, np.int64),
        np.array([rank in GOLD for rank in _RANKS]),
        np.array([rank == JOKER for rank in _RANKS]),
        np.array([guard_bits((rank,)) if second_catches[rank] else 0 for rank in _RANKS]),
        table.deck.count(JOKER),
        rules.joker_worth(table.round),
    )


def _regroup(games: Games, groups: Groups, setup: Setup, readings: Readings) -> Groups:
    parts: dict[Table, list[Integers]] = {}
    for table, which in groups.items():
        endings = games.caught_by[which] * (MOST_JOKERS + 1) + games.jokers_taken[which]
        for ending in histogram(endings):
            caught_by, jokers = divmod(ending, MOST_JOKERS + 1)
            deck = Counter(table.deck) - Counter({caught_by: 1, JOKER: jokers})
            following = _following(table._replace(deck=tuple(deck.elements())), setup, readings)
            parts.setdefault(following, []).append(which[endings == ending])
    # In rising order, so that two threads seldom write to the same cache line.
    return {table: np.sort(np.concatenate(some), kind="stable") for table, some in parts.items()}


def _carry(remainders: Small, setup: Setup, readings: Readings) -> None:
    """Turns what each round left on the table into what the next one starts with."""
    start = rules.start(setup)
    carried = [
        _following(start._replace(remainder=left), setup, readings).remainder
        for left in range(remainders.max() + 1)
    ]
    remainders[:] = np.array(carried, np.int16)[remainders]


def _following(table: Table, setup: Setup, readings: Readings) -> Table:
    """The next round's start, once everyone is out."""
    return rules.next_round(rules.choose(table._replace(inside=()), (), readings), setup)


def record_offers(setup: Setup, readings: Readings, followers: int, count: int, seed: int) -> Games:
    """Rounds in which so many seats, from seat 1, never leave, and the others play best."""
    seats = seating([*[AtRandom(0)] * followers, *[Best()] * (setup.players - followers)])
    return play(setup, readings, seats, count, seed, record=True)


def totals(
    recorded: Sequence[Games], never: int, thresholds: Sequence[int], varied: int
) -> list[int]:
    """Seat 1's gold in all the recorded rounds, for each value of one of its thresholds."""
    found = [
        simulation_fit.totals_by_threshold(
            games.offers, games.banked[:, 0].copy(), np.array(thresholds), varied, never
        )
        for games in recorded
    ]
    return [int(total) for total in np.sum(found, axis=0)]


def wins_and_ties(games: Games) -> list[tuple[int, int]]:
    return [(int(wins), int(ties)) for wins, ties in simulation.wins_and_ties(games.banked)]


def histogram(values: Small) -> dict[int, int]:
    least = int(values.min())
    counts = np.bincount(values - least)
    return {least + int(place): int(counts[place]) for place in np.flatnonzero(counts)}


def mean(values: Small) -> Estimate:
    counts = histogram(values).items()
    total, squares = (sum(times * value**power for value, times in counts) for power in (1, 2))
    return estimates.mean(total, squares, len(values))
