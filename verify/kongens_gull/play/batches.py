"""Runs many games through the kernel, a round at a time.

Between rounds the games are grouped by their deck, which `rules` works out. So best play is solved
only for the decks that occur, and each policy is used for all its games at once.
"""

from collections import Counter
from collections.abc import Sequence
from math import lcm

import numpy as np

from verify import budget
from verify.cards import JOKER, MOST_JOKERS
from verify.engines.compiled.jit import Threads, threads
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull import moments, rules
from verify.kongens_gull.best_play import abstraction
from verify.kongens_gull.kernels import simulation, tables
from verify.kongens_gull.kernels.abstract import new_scratch
from verify.kongens_gull.kernels.abstract_grid import Policy, guard_bits, lay_out
from verify.kongens_gull.kernels.simulation import Forced, Games, RoundTables, Seats, Start
from verify.kongens_gull.kernels.tables import Integers, Tables
from verify.kongens_gull.kernels.to_win import Plan, Small
from verify.kongens_gull.play.players import AtRandom, Best, Strategy, Threshold, Thumb, ToWin
from verify.kongens_gull.results import ThumbLimits
from verify.kongens_gull.rules import GOLD, GUARDS, MOST_PLAYERS, Phase, Readings, Setup, Table

__all__ = ["Forced", "Games", "Small"]

WHOLE_WIN = lcm(*range(1, MOST_PLAYERS + 1))
"""A win in units that every tie divides."""
FREE = Forced(-1, 0, False)

_FEWEST_IN_A_TASK, _MOST_IN_A_TASK = 1 << 11, 1 << 18
_NEVER = np.iinfo(np.int64).max
_RANKS = range(JOKER + 1)
_BYTES_PER_GAME, _BYTES_PER_SEAT = 40, 7

Groups = dict[Table, Integers]
"""The games that begin a round with each deck. `Games` has their banks and remainders."""
Plans = dict[int, Plan]
"""How to play each round for the win."""


def seating(strategies: Sequence[Strategy], thumb: ThumbLimits | None = None) -> Seats:
    """Turns strategies into the kernel's arrays."""
    thresholds = np.full((len(strategies), 2, len(GUARDS) + 1), _NEVER)
    chances = np.tile([0.0, 1.0], (len(strategies), 1))
    for seat, strategy in enumerate(strategies):
        if isinstance(strategy, Threshold):
            thresholds[seat] = strategy.gold
        elif isinstance(strategy, AtRandom):
            chances[seat, 0] = strategy.chance
        elif isinstance(strategy, Thumb):
            assert thumb is not None
            for alone, golds in enumerate((thumb.thresholds, thumb.alone)):
                thresholds[seat, alone] = [_NEVER if gold is None else gold for gold in golds]
            chances[seat, 1] = thumb.chance
    best, to_win = (
        sum(1 << seat for seat, one in enumerate(strategies) if one == kind)
        for kind in (Best(), ToWin())
    )
    return Seats(best, to_win, thresholds, chances)


class Batch:
    """Many games that go on from one table, and stand at the same round."""

    def __init__(
        self, setup: Setup, readings: Readings, count: int, seed: int, start: Table | None = None
    ) -> None:
        budget.reserve(count * (_BYTES_PER_GAME + _BYTES_PER_SEAT * setup.players))
        self.setup, self.readings, self.seed = setup, readings, seed
        start = start or rules.start(setup)
        self.games = Games(
            banked=np.tile(np.array(start.banked, np.int16), (count, 1)),
            most_gold=np.zeros(count, np.int16),
            remainder=np.full(count, start.remainder, np.int16),
            caught_by=np.zeros(count, np.int16),
            jokers_taken=np.zeros(count, np.int16),
            seen=np.zeros((0, 0, 0), np.int16),
        )
        self._enter(start.round, {start: np.arange(count)})

    def _enter(self, round: int, groups: Groups) -> None:
        # The policy for the largest remainder serves the smaller ones too.
        carried = int(self.games.remainder.max())
        self.round = round
        self._groups = {table._replace(remainder=carried): which for table, which in groups.items()}
        self._rounds: dict[Table, tuple[RoundTables, Start, Tables]] = {}
        self._policies: dict[Table, Policy] = {}

    def advance(self) -> None:
        """Goes on to the next round, once this one is played."""
        groups = _regroup(self.games, self._groups, self.setup, self.readings)
        _carry(self.games.remainder, self.setup, self.readings)
        self._enter(self.round + 1, groups)

    def trial(self) -> Games:
        """A copy of the games, on which the round can be tried out."""
        return Games(*(array.copy() for array in self.games))

    def play_round(
        self, games: Games, seats: Seats, plan: Plan | None = None, forced: Forced = FREE,
        only: simulation.Flags | None = None,
    ) -> None:  # fmt: skip
        """Plays the round on `games`, which are the batch's own or a trial of them."""
        done = 0
        with threads() as pool:
            for table, group in self._groups.items():
                budget.checkpoint(
                    f"{done:,} of {len(games.banked):,} games, and round {self.round} of more"
                )
                which = group if only is None else group[only[group]]
                if len(which):
                    self._play_group(games, which, table, seats, plan, forced, pool)
                done += len(group)

    def _play_group(
        self, games: Games, which: Integers, table: Table, seats: Seats, plan: Plan | None,
        forced: Forced, pool: Threads,
    ) -> None:  # fmt: skip
        readings = self.readings
        if table not in self._rounds:
            most = tables.most_remainder(table.deck, len(table.inside), readings, table.remainder)
            self._rounds[table] = _round(table), _start(table), tables.build(readings, most)
        if (seats.follows_policy or seats.follows_plan) and table not in self._policies:
            self._policies[table] = abstraction.policy(moments.moment_of(table, readings), readings)
        # A policy at hand is passed even where nobody follows it, which saves a compilation.
        policy = self._policies.get(table)
        round, start, sharing = self._rounds[table]

        def work(some: Integers) -> None:
            simulation.play_round(
                games, some, round, start, seats, forced, sharing, policy, plan, new_scratch(),
                self.seed,
            )  # fmt: skip

        # Large tasks remember more of the policy; the limits are looked at between tasks.
        tasks = budget.cores() * (1 + len(which) // (budget.cores() * _MOST_IN_A_TASK))
        pool.map(work, np.array_split(which, min(tasks, 1 + len(which) // _FEWEST_IN_A_TASK)))

    def finish(self, seats: Seats, plans: Plans | None = None, forced: Forced = FREE) -> Games:
        """Plays the games to their end. `forced` is about the round at hand."""
        while True:
            self.play_round(self.games, seats, plans[self.round] if plans else None, forced)
            if self.round == self.setup.rounds:
                return self.games
            self.advance()
            forced = FREE


def play(
    setup: Setup, readings: Readings, seats: Seats, count: int, seed: int,
    plans: Plans | None = None,
) -> Games:  # fmt: skip
    """Plays whole games."""
    return Batch(setup, readings, count, seed).finish(seats, plans)


def compile_kernel(setup: Setup, readings: Readings) -> None:
    """Plays no game with an unsolved policy, so that this can run beside the policy's solver."""
    batch, table = Batch(setup, readings, 1, 0), rules.start(setup)
    policy = lay_out(moments.moment_of(table, readings), readings, abstraction.QUICK)
    simulation.play_round(
        batch.games, np.arange(0), _round(table), _start(table), seating([Best()]), FREE,
        policy.tables, policy, None, new_scratch(), batch.seed,
    )  # fmt: skip


def _round(table: Table) -> RoundTables:
    second_catches = [rules.catches(table._replace(drawn=(rank,)), rank) for rank in _RANKS]
    bit = [guard_bits((rank,)) if second_catches[rank] else 0 for rank in _RANKS]
    copies = Counter(table.deck + table.guards)
    dangers = [
        sum(copies[guard] - 1 for guard in GUARDS if showing & bit[guard])
        for showing in range(1 << len(GUARDS))
    ]
    return RoundTables(
        table.round,
        np.array(table.deck, np.int64),
        np.array([rank in GOLD for rank in _RANKS]),
        np.array([rank == JOKER for rank in _RANKS]),
        np.array(bit),
        table.deck.count(JOKER),
        rules.joker_worth(table.round),
        np.array(dangers),
    )


def _start(table: Table) -> Start:
    return Start(
        int(table.phase is Phase.CHOICE),
        sum(1 << seat - 1 for seat in table.inside),
        table.held,
        guard_bits(table.guards),
        table.jokers,
        int(table.after_gold),
    )


def _regroup(games: Games, groups: Groups, setup: Setup, readings: Readings) -> Groups:
    parts: dict[Table, list[Integers]] = {}
    for table, which in groups.items():
        endings = games.caught_by[which] * (MOST_JOKERS + 1) + games.jokers_taken[which]
        for ending in histogram(endings):
            caught_by, jokers = divmod(ending, MOST_JOKERS + 1)
            deck = Counter(table.deck + table.drawn) - Counter({caught_by: 1, JOKER: jokers})
            ended = table._replace(deck=tuple(deck.elements()), drawn=())
            following = _following(ended, setup, readings)
            # With so scattered a mask, `compress` is several times as fast as indexing.
            parts.setdefault(following, []).append(which.compress(endings == ending))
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


def shares(banked: Small) -> Small:
    """By game and seat: its part of `WHOLE_WIN`, which those with the most gold share."""
    columns = np.ascontiguousarray(banked.T)
    won = columns == columns.max(axis=0)
    parts: Small = (won * (WHOLE_WIN // won.sum(axis=0, dtype=np.int16))).T
    return parts


def share(parts: Small) -> Estimate:
    """A seat's mean share of the win, from its column of `shares`.

    No outcome from 0 to 1 varies more than all or nothing does. So where every game gave the same,
    and the normal interval would have no width, Wilson's is used.
    """
    found = mean(parts, WHOLE_WIN)
    if found.low == found.high:
        bound = estimates.rate(round(found.value * len(parts)), len(parts))
        return Estimate(found.value, min(bound.low, found.value), max(bound.high, found.value))
    return Estimate(found.value, max(found.low, 0.0), min(found.high, 1.0))


def wins_and_ties(parts: Small) -> tuple[int, int]:
    """From a column of `shares`: the games won, and those of them that were shared."""
    wins = int(np.count_nonzero(parts))
    return wins, wins - int(np.count_nonzero(parts == WHOLE_WIN))


def histogram(values: Small) -> dict[int, int]:
    least = int(values.min())
    counts = np.bincount(values - least)
    return {least + int(place): int(counts[place]) for place in np.flatnonzero(counts)}


def mean(values: Small, unit: int = 1) -> Estimate:
    wide = values.astype(np.int64)
    return estimates.mean(int(wide.sum()), int(wide @ wide), len(values), unit)
