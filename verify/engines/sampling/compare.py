"""What another reading of a rule changes, from the same games played under both readings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from math import lcm
from typing import NamedTuple, TypeVar

from verify import budget
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.errors import require_range
from verify.readings import BaseReadings
from verify.results import Json

FEWEST_GAMES, MOST_GAMES = 20, 10_000_000

Readings = TypeVar("Readings", bound=BaseReadings)


class Choice(NamedTuple):
    question: str
    reading: str

    def __str__(self) -> str:
        return f"{self.question}={self.reading}"


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Seats, from 1. Several share the win equally."""
    length: int
    forced: bool | None = None
    """Whether seat 1 could force a win from the start. None if that was not solved."""


class Replayed(NamedTuple):
    came_up: bool
    outcome: Outcome
    only_offered: bool = False
    """The other reading changed what the players could do, but not what happened."""


Trial = tuple[Outcome, Mapping[Choice, Replayed]]
"""One game under the base, and the same game under each other reading."""


@dataclass(frozen=True)
class Effect:
    """Changes are the other reading's figure less the base's."""

    comes_up: Estimate
    changes_play: Estimate
    """The share of games that took another course, and did not merely offer other moves."""
    changes_winner: Estimate
    seats: tuple[Estimate, ...]
    """The change in each seat's chance."""
    length: Estimate
    forced: Estimate | None
    """The change in the share of games that seat 1 can force."""

    @property
    def unused(self) -> bool:
        """The reading offered other moves, but the sampled players never made one.

        The sample then says nothing of what the reading is worth to players who would.
        """
        return self.comes_up.value > 0 and self.changes_play.value == 0

    @classmethod
    def from_json(cls, data: Json) -> "Effect":
        return cls(
            Estimate(**data["comes_up"]),
            Estimate(**data["changes_play"]),
            Estimate(**data["changes_winner"]),
            tuple(Estimate(**seat) for seat in data["seats"]),
            Estimate(**data["length"]),
            data["forced"] and Estimate(**data["forced"]),
        )


@dataclass(frozen=True)
class Comparison:
    games: int
    seed: int
    strategy: str
    length_unit: str
    seats: tuple[Estimate, ...]
    """Each seat's chance under the base."""
    length: Estimate
    forced: Estimate | None
    effects: Mapping[Choice, Effect]
    cannot_come_up: Mapping[Choice, str]
    """Why not."""

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "games": self.games,
            "seed": self.seed,
            "confidence": estimates.CONFIDENCE,
            "strategy": self.strategy,
            "length_unit": self.length_unit,
            "seats": [seat.to_json() for seat in self.seats],
            "length": self.length.to_json(),
            "forced": self.forced and self.forced.to_json(),
            "effects": [
                choice._asdict() | asdict(effect) | {"seats": list(map(asdict, effect.seats))}
                for choice, effect in self.effects.items()
            ],
            "cannot_come_up": [
                choice._asdict() | {"why": why} for choice, why in self.cannot_come_up.items()
            ],
        }

    @classmethod
    def from_json(cls, data: Json) -> "Comparison":
        return cls(
            data["games"],
            data["seed"],
            data["strategy"],
            data["length_unit"],
            tuple(Estimate(**seat) for seat in data["seats"]),
            Estimate(**data["length"]),
            data["forced"] and Estimate(**data["forced"]),
            {_choice(row): Effect.from_json(row) for row in data["effects"]},
            {_choice(row): row["why"] for row in data["cannot_come_up"]},
        )


def _choice(row: Json) -> Choice:
    return Choice(row["question"], row["reading"])


def other_readings(
    base: Readings, why_not: Callable[[str], str | None]
) -> tuple[dict[Choice, Readings], dict[Choice, str]]:
    """The rules one reading away from `base`, and the choices that `why_not` says never matter."""
    others, impossible = {}, {}
    for question, in_force in base.to_json().items():
        for choice in (Choice(question, r) for r in base.questions()[question] if r != in_force):
            if why := why_not(question):
                impossible[choice] = why
            else:
                others[choice] = base.choosing({question: choice.reading})
    return others, impossible


def require_games(games: int) -> None:
    require_range("--games", games, FEWEST_GAMES, MOST_GAMES)


def game_seed(number: int, seed: int) -> int:
    """Each game has its own, so a larger sample begins with the games of a smaller one."""
    return estimates.seed_for(f"compare/{number}", seed)


@dataclass
class Sums:
    """Of whole numbers, and of their squares."""

    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.total += value
        self.squares += value * value

    def mean(self, count: int, unit: int = 1) -> Estimate:
        return estimates.mean(self.total, self.squares, count, unit)

    def change(self, count: int, unit: int = 1) -> Estimate:
        """The mean of paired differences.

        The interval counts one more pair each way, as Bonett and Price do for paired shares.
        Without them, a sample in which nothing changed would claim that nothing ever does.
        """
        value = self.total / (count * unit)
        padded = estimates.mean(self.total, self.squares + 2 * unit**2, count + 2, unit)
        return Estimate(value, min(padded.low, value), max(padded.high, value))


class _Tally:
    def __init__(self, players: int) -> None:
        self.came_up = self.only_offered = self.changed = 0
        self.seats = [Sums() for _ in range(players)]
        self.length, self.forced = Sums(), Sums()
        self.solved = False
        self.whole_win = lcm(*range(1, players + 1))

    def _share(self, seat: int, outcome: Outcome) -> int:
        return self.whole_win // len(outcome.winners) if seat in outcome.winners else 0

    def add(self, before: Outcome, after: Outcome, came_up: bool = True) -> None:
        self.came_up += came_up
        if before.forced is not None and after.forced is not None:
            self.solved = True
            self.forced.add(after.forced - before.forced)
        self.changed += after.winners != before.winners
        self.length.add(after.length - before.length)
        for seat, sums in enumerate(self.seats, 1):
            sums.add(self._share(seat, after) - self._share(seat, before))

    def effect(self, games: int) -> Effect:
        return Effect(
            estimates.rate(self.came_up, games),
            estimates.rate(self.came_up - self.only_offered, games),
            estimates.rate(self.changed, games),
            tuple(sums.change(games, self.whole_win) for sums in self.seats),
            self.length.change(games),
            self.forced.change(games) if self.solved else None,
        )


def sample(
    trial: Callable[[int], Trial],
    choices: Sequence[Choice],
    cannot_come_up: Mapping[Choice, str],
    *,
    players: int,
    games: int,
    seed: int,
    strategy: str,
    length_unit: str,
) -> Comparison:
    """`trial` plays the game that a seed gives."""
    require_games(games)
    # The base is tallied as its change from a game with no winner and no moves.
    base, tallies = _Tally(players), {choice: _Tally(players) for choice in choices}
    for number in range(games):
        with budget.summarised(f"{number:,} of {games:,} games"):
            outcome, others = trial(game_seed(number, seed))
        base.add(Outcome((), 0, False), outcome)
        for choice, other in others.items():
            tallies[choice].add(outcome, other.outcome, other.came_up)
            tallies[choice].only_offered += other.only_offered
    return Comparison(
        games,
        seed,
        strategy,
        length_unit,
        tuple(sums.mean(games, base.whole_win) for sums in base.seats),
        base.length.mean(games),
        estimates.rate(base.forced.total, games) if base.solved else None,
        {choice: tally.effect(games) for choice, tally in tallies.items()},
        cannot_come_up,
    )


class Played(NamedTuple):
    """One game under one set of readings."""

    outcome: Outcome
    course: object
    """All that happened in it."""
    options: object = None
    """What the players could have done, in a game where the readings affect that."""


def paired_games(
    play: Callable[[Readings, int], Played],
    base: Readings,
    others: Mapping[Choice, Readings],
    seed: int,
) -> Trial:
    """Plays the game that the seed gives, under the base and under each other reading."""
    first, replays = play(base, seed), {}
    for choice, readings in others.items():
        second = play(readings, seed)
        differs = second.course != first.course
        only_offered = not differs and second.options != first.options
        replays[choice] = Replayed(differs or only_offered, second.outcome, only_offered)
    return first.outcome, replays


def compare_readings(
    play: Callable[[Readings, int], Played],
    base: Readings,
    why_not: Callable[[str], str | None],
    *,
    players: int,
    games: int,
    seed: int,
    strategy: str,
    length_unit: str,
) -> Comparison:
    """Samples what each reading that can come up changes, when it alone replaces the base's."""
    others, impossible = other_readings(base, why_not)
    trial = partial(paired_games, play, base, others)
    return sample(
        trial,
        list(others),
        impossible,
        players=players,
        games=games,
        seed=seed,
        strategy=strategy,
        length_unit=length_unit,
    )
