"""The results about play with hidden hands. A booklet can read them with plain Python."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from verify.cards import format_card
from verify.delkonge.notation import format_hand, format_move
from verify.delkonge.play.knowledge import Knowledge
from verify.delkonge.results import WinCount
from verify.delkonge.rules import Move, Readings, Setup
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import CONFIDENCE, Estimate
from verify.results import Json
from verify.stored import fields_as_json

SENSIBLE = (
    "A sensible player sees only its own hand and the cards played, spends the card that it misses "
    "least, and leaves a top that is hard to answer."
)


class MoveChance(NamedTuple):
    chance: Estimate
    certain: bool
    """True only if a search showed a win against every hidden hand and every way to play it."""

    def to_json(self) -> Json:
        chance = self.chance
        return {
            "chance": chance.value,
            "low": chance.low,
            "high": chance.high,
            "certain": self.certain,
        }


@dataclass(frozen=True)
class Advice:
    knowledge: Knowledge
    moves: Mapping[Move, MoveChance]
    """The best comes first."""
    close: tuple[Move, ...]
    """The moves that the sample cannot tell from the best."""
    deals: int
    """The ways to deal the unseen cards that agree with every throw, with suits told apart."""
    samples: int | None
    """None if the chances are exact."""
    effective_samples: int | None
    """The independent draws that the sample is worth. The intervals are for this many."""
    random_share: float
    """Of the others' past moves, the share that is taken to be random."""
    seed: int

    @property
    def best(self) -> Move:
        return next(iter(self.moves))

    @property
    def assumption(self) -> str:
        you = "by a good rule of thumb" if self.samples else "in the best way"
        return (
            "Each deal that agrees with the throws is weighed by how likely it makes the others' "
            f"moves so far, if {100 * (1 - self.random_share):.0f} % of their moves are sensible "
            "and the rest random. From here on the others "
            f"play sensibly, and you play {you}. {SENSIBLE}"
        )

    def to_json(self) -> Json:
        knowledge = self.knowledge
        return {
            "seat": knowledge.turn,
            "hand": format_hand(knowledge.mover.known),
            "top": knowledge.top,
            "best": format_move(self.best),
            "moves": {format_move(move): found.to_json() for move, found in self.moves.items()},
            "close": list(map(format_move, self.close)),
            "method": "sampled" if self.samples else "exact",
            "assumption": self.assumption,
            "deals": self.deals,
            "samples": self.samples,
            "effective_samples": self.effective_samples,
            "seed": self.seed,
            "seats": [
                {
                    "cards": seat.cards if seat.is_in else 0,
                    "lacks": list(map(format_card, knowledge.ruled_out(seat))),
                }
                for seat in knowledge.seats
            ],
        }


@dataclass(frozen=True)
class SeatChances:
    """Who won a sample of games, and how long they lasted."""

    seed: int
    wins: tuple[int, ...]
    moves: int
    squared_moves: int

    @property
    def games(self) -> int:
        return sum(self.wins)

    @property
    def chances(self) -> tuple[Estimate, ...]:
        return tuple(estimates.rate(wins, self.games) for wins in self.wins)

    @property
    def best_seat(self) -> int:
        return self.wins.index(max(self.wins)) + 1

    @property
    def length(self) -> Estimate:
        return estimates.mean(self.moves, self.squared_moves, self.games)

    @property
    def gap(self) -> Estimate:
        """The best seat's chance less the worst's.

        The sample picks those two seats, so the interval must hold for all pairs of seats at once
        (Bonferroni). Each seat of a pair gets one more win, as Bonett and Price advise.
        """
        z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / comb(len(self.wins), 2))
        value, games = (max(self.wins) - min(self.wins)) / self.games, self.games + 2
        low, high = 0.0, value
        for one, other in combinations(self.wins, 2):
            lead = abs(one - other) / games
            reach = z * sqrt(((one + other + 2) / games - lead**2) / games)
            low, high = max(low, lead - reach), max(high, lead + reach)
        return Estimate(value, low, min(high, 1.0))

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "games": self.games,
            "seed": self.seed,
            "seats": [chance.to_json() for chance in self.chances],
            "gap": self.gap.to_json(),
            "length": self.length.to_json(),
            "wins": list(self.wins),
            "moves": self.moves,
            "squared_moves": self.squared_moves,
        }


@dataclass(frozen=True)
class HouseRuleSeats:
    """Each seat's chance at one table, under each combination of house rules."""

    by_rules: dict[str, SeatChances]

    @staticmethod
    def _name(readings: Readings) -> str:
        return " ".join(map("=".join, readings.house_rules().items()))

    @classmethod
    def of(cls, chances: dict[Readings, SeatChances]) -> "HouseRuleSeats":
        return cls({cls._name(readings): one for readings, one in chances.items()})

    def under(self, readings: Readings) -> SeatChances:
        return self.by_rules[self._name(readings)]

    def to_json(self) -> Json:
        return fields_as_json(self)


@dataclass(frozen=True)
class TipsWorth:
    """One player's wins against sensible players, in each seat in turn and on the same deals."""

    games: int
    seed: int
    without: int
    """With no tip, it lays any card that may be laid."""
    wins: dict[str, int]
    """By the last tip that it follows, along with those before it."""

    def rate(self, wins: int) -> Estimate:
        return estimates.rate(wins, self.games)

    def to_json(self) -> Json:
        return {"method": "sampled", **vars(self)}


class Variant(NamedTuple):
    setup: Setup
    readings: Readings

    def __str__(self) -> str:
        cards = f"{self.setup.hand_size} card{'s' * (self.setup.hand_size > 1)}"
        jokers = f", {self.setup.jokers} joker{'s' * (self.setup.jokers > 1)}"
        return f"{cards}{jokers if self.setup.jokers else ''}{self.readings.suffix()}"

    def to_json(self) -> Json:
        setup = self.setup
        return {
            "rules": self.readings.to_json(),
            "hand_size": setup.hand_size,
            "jokers": setup.jokers,
        }


@dataclass(frozen=True)
class Measured:
    variant: Variant
    seats: SeatChances
    """When all play sensibly."""
    skilled: WinCount
    """One sensible player's wins against careless ones, in each seat in turn."""

    @property
    def skill(self) -> Estimate:
        """How far the sensible player's share lies above an even one."""
        rate, even = self.skilled.rate, 1 / self.variant.setup.players
        return Estimate(rate.value - even, rate.low - even, rate.high - even)

    def to_json(self) -> Json:
        seats = self.seats
        figures = {"gap": seats.gap, "skill": self.skill, "length": seats.length}
        return {
            **self.variant.to_json(),
            "games": seats.games,
            "seats": [chance.value for chance in seats.chances],
            **{name: figure.value for name, figure in figures.items()},
            "intervals": {
                "seats": [[chance.low, chance.high] for chance in seats.chances],
                **{name: [figure.low, figure.high] for name, figure in figures.items()},
            },
        }


class Advised(NamedTuple):
    everyone: SeatChances
    alone: WinCount
    """One advised player's wins against sensible ones, in each seat in turn."""

    def to_json(self) -> Json:
        return {"everyone": self.everyone.to_json(), "alone": self.alone.to_json()}


@dataclass(frozen=True)
class Balance:
    seed: int
    in_force: Variant
    ranked: tuple[Measured, ...]
    """Every variant, the fairest first."""
    remeasured: tuple[Measured, ...]
    """The best variants and the one in force, on fresh games, the fairest first."""
    advised: Mapping[Variant, Advised]
    advised_samples: int

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "games": self.ranked[0].seats.games,
            "seed": self.seed,
            "confidence": CONFIDENCE,
            "in_force": self.in_force.to_json(),
            "variants": [measured.to_json() for measured in self.ranked],
            "remeasured": [measured.to_json() for measured in self.remeasured],
            "advised": [v.to_json() | found.to_json() for v, found in self.advised.items()],
            "advised_samples": self.advised_samples,
        }
