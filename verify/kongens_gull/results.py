"""The results about Kongens gull, apart from the code that computes them.

This module imports no solver, so a booklet can read a stored result with plain Python.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull.notation import Case, Word, format_history
from verify.results import Json, Method
from verify.stored import fields_as_json

TOKENS_ENOUGH_IN = Fraction(99, 100)


BEST_PLAY = (
    "Best play maximises the gold of the round at hand, on the deck as it then is. It comes from "
    "the abstraction, and assumes that the others play best too."
)
TO_WIN = (
    "to-win plays for the best chance of winning. It is fitted to the other strategies at this "
    "table on games of its own, so a perfect player may do better still."
)


_DECIMALS = 10


@dataclass(frozen=True)
class Extreme:
    """A proved upper bound, and the game that comes nearest to it."""

    value: int
    """What the witness reaches."""
    bound: int
    """No game goes beyond this."""
    unit: str
    proof: str
    """How the bound was proved, in words."""
    witness: Case
    """The plain rules have replayed it."""

    @property
    def exact(self) -> bool:
        """If not, the true figure lies somewhere from `value` to `bound`."""
        return self.value == self.bound

    def __str__(self) -> str:
        if not self.exact:
            return f"{self.value} to {self.bound} {self.unit} (not settled)"
        return f"{self.value} {self.unit.removesuffix('s') if self.value == 1 else self.unit}"

    def to_json(self) -> Json:
        return {
            "value": self.value,
            "bound": self.bound,
            "exact": self.exact,
            "proof": self.proof,
            "witness": self.witness.to_json(),
        }


@dataclass(frozen=True)
class Extremes:
    longest_round: Extreme
    """In cards, counting the guard that ends it."""
    most_gold: Extreme
    """The most that one player has banked when the game ends."""
    most_tokens: Extreme
    """Banked, held and on the table at one time, a token for each unit of gold."""

    def to_json(self) -> Json:
        return {
            "longest_round": self.longest_round.to_json(),
            "most_gold": self.most_gold.to_json(),
            "most_tokens": self.most_tokens.to_json(),
        }


@dataclass(frozen=True)
class StateCount:
    states: int
    listed: bool
    """Whether an enumeration on the plain rules confirmed the count."""

    def to_json(self) -> Json:
        return {"states": self.states, "listed": self.listed}


@dataclass(frozen=True)
class Odds:
    bust_card: Mapping[int, Fraction]
    """For each card number that can be the second guard, the chance that it is."""

    @property
    def mean(self) -> Fraction | None:
        if not self.bust_card:
            return None
        return sum((card * chance for card, chance in self.bust_card.items()), Fraction(0))

    def caught_by(self, last: int) -> Fraction:
        return sum((chance for card, chance in self.bust_card.items() if card <= last), Fraction(0))

    @property
    def median(self) -> int | None:
        """The first card by which at least half of all rounds have been stopped."""
        return next((card for card in self.bust_card if 2 * self.caught_by(card) >= 1), None)

    def to_json(self) -> Json:
        return {
            "bust_card": {str(card): str(chance) for card, chance in self.bust_card.items()},
            "mean": None if self.mean is None else str(self.mean),
            "median": self.median,
        }


class Equilibrium(NamedTuple):
    """Best play at one choice: the chance of leaving, and the round's expected gold either way."""

    leave_chance: Fraction | float
    leaving: Fraction | float
    staying: Fraction | float

    @property
    def value(self) -> Fraction | float:
        return self.leave_chance * self.leaving + (1 - self.leave_chance) * self.staying


@dataclass(frozen=True)
class BestPlay:
    value: float
    """Each player's expected gold."""
    method: Method
    scope: str
    exploitability: float
    """The most that one player gains by departing from it, or an upper bound on that."""
    exploitability_scope: str
    rounds: int = 1
    thresholds: tuple[int | None, ...] = ()
    """For one player: the gold to leave from in round 1, with 1, 2 and 3 guards showing."""

    def to_json(self) -> Json:
        # Later digits depend on the processor's way of adding.
        return fields_as_json(self) | {
            "value": round(self.value, _DECIMALS),
            "exploitability": round(self.exploitability, _DECIMALS),
        }


@dataclass(frozen=True)
class Advice:
    choice: Equilibrium
    method: Method

    def to_json(self) -> Json:
        return {
            "leave_chance": round(float(self.choice.leave_chance), _DECIMALS),
            "leaving": round(float(self.choice.leaving), _DECIMALS),
            "staying": round(float(self.choice.staying), _DECIMALS),
            "method": self.method,
        }


Thresholds = tuple[int | None, ...]
"""By guards showing, from none: leave when holding at least this much. None is never."""


@dataclass(frozen=True)
class ThumbLimits:
    """When a follower of the rule of thumb leaves."""

    thresholds: Thresholds
    """With others inside."""
    chance: float
    """The chance of leaving at each choice, from such a threshold on."""
    alone: Thresholds
    """With nobody else inside. From these on the follower always leaves."""


@dataclass(frozen=True)
class RuleOfThumb:
    """The rule and one player's mean gold in round 1, measured on a fresh sample."""

    thresholds: Thresholds
    chance: float
    alone: Thresholds
    """These three are the `ThumbLimits`."""
    cost: Estimate
    """What following it loses against best play, when the others play best."""
    gold: Estimate
    """A follower's gold, when the others play best."""
    best_gold: Estimate
    """Each player's gold, when all play best."""
    all_follow_gold: Estimate
    """Each player's gold, when all follow it."""
    rounds: int
    fitted_rounds: int
    """The rounds that it was fitted on, at each of the two tables."""
    seed: int

    @property
    def limits(self) -> ThumbLimits:
        return ThumbLimits(self.thresholds, self.chance, self.alone)

    def to_json(self) -> Json:
        return {"method": "sampled", **fields_as_json(self), "confidence": estimates.CONFIDENCE}


@dataclass(frozen=True)
class ThumbMatch:
    """How often the rule of thumb wins whole games against best play. A tie counts as a win."""

    games: int
    """At each of the three tables."""
    seed: int
    all_best: Estimate
    """A player's share of wins when all play best."""
    one_follower: Estimate
    """The share of one follower, when all the others play best."""
    one_best: Estimate
    """The share of one best player, when all the others follow the rule."""
    followers: Estimate
    """The share of each follower at that same table."""

    def to_json(self) -> Json:
        return {"method": "sampled", **fields_as_json(self), "confidence": estimates.CONFIDENCE}


@dataclass(frozen=True)
class SeatResult:
    strategy: str
    """The name that `--strategy` takes."""
    wins: int
    """Games won, alone or in a tie."""
    ties: int
    """Those of the wins that were shared."""
    rate: Estimate
    """The share of games won."""
    gold: Estimate
    """The mean gold at the end of a game."""
    share: Estimate
    """The mean share of the win, where a tie among k is 1/k."""

    def to_json(self) -> Json:
        return {
            "strategy": self.strategy,
            "wins": self.wins,
            "ties": self.ties,
            "rate": self.rate.value,
            "low": self.rate.low,
            "high": self.rate.high,
            "share": self.share.value,
            "share_low": self.share.low,
            "share_high": self.share.high,
            "gold": self.gold.value,
            "gold_low": self.gold.low,
            "gold_high": self.gold.high,
        }


@dataclass(frozen=True)
class Simulation:
    games: int
    seed: int
    seats: tuple[SeatResult, ...]
    thumb: ThumbLimits | None
    """The rule of thumb, if a seat followed it."""

    @property
    def best_play(self) -> str | None:
        """What "best" means, if a seat played it."""
        return BEST_PLAY if any(seat.strategy == "best" for seat in self.seats) else None

    @property
    def to_win(self) -> str | None:
        """What "to-win" means, if a seat played it."""
        return TO_WIN if any(seat.strategy == "to-win" for seat in self.seats) else None

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "games": self.games,
            "seed": self.seed,
            "confidence": estimates.CONFIDENCE,
            "seats": [seat.to_json() for seat in self.seats],
            "best_play": self.best_play,
            "to_win": self.to_win,
            "thumb": list(self.thumb.thresholds) if self.thumb else None,
            "thumb_limits": fields_as_json(self.thumb) if self.thumb else None,
        }


@dataclass(frozen=True)
class Tokens:
    """How many tokens are enough in 99 % of whole games under best play."""

    tokens: int
    low: int
    high: int
    most_seen: int
    games: int
    seed: int

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "tokens": self.tokens,
            "low": self.low,
            "high": self.high,
            "most_seen": self.most_seen,
            "enough_in": str(TOKENS_ENOUGH_IN),
            "games": self.games,
            "seed": self.seed,
            "confidence": estimates.CONFIDENCE,
        }


Decision = Literal["leave", "stay"]


Plan = Literal["wait", "leave", "stay", "stay-until-holding", "stay-until-worth", "stay-until-safe"]


@dataclass(frozen=True)
class WinningStrategy:
    """How a seat makes sure of winning, whatever the cards and the others do."""

    plan: Plan
    gold: int | None = None
    """The amount to leave at, in the plans that have one."""

    @property
    def choice(self) -> Decision | None:
        """What to do now. None for a seat that is already out."""
        if self.plan == "wait":
            return None
        return "leave" if self.plan == "leave" else "stay"

    def __str__(self) -> str:
        return {
            "wait": "Wait: nobody can catch up.",
            "leave": "Leave now: nobody can catch up afterwards.",
            "stay": "Stay until the round ends, however it ends.",
            "stay-until-holding": f"Stay until you hold {self.gold} gold or more, and then leave.",
            "stay-until-worth": "Stay until what you hold, the remainder and the jokers on the "
            f"table are worth {self.gold} or more together, and then leave.",
            "stay-until-safe": "Stay now, and leave at the first choice where nobody could catch "
            "up afterwards. Ask again after each card to learn when that is.",
        }[self.plan]

    def to_json(self) -> Json:
        return {"plan": self.plan, "choice": self.choice, "gold": self.gold, "words": str(self)}


@dataclass(frozen=True)
class Overtaking:
    """A way for the game to end without the leader alone on top."""

    choice: Decision | None
    """The leader's, now. None if it is already out. One that stays does so to the end, and at
    no choice on the way would leaving have made its win certain."""
    history: tuple[Word, ...]
    """The rest of the game, from the present choice on."""
    banked: tuple[int, ...]
    """The banks at the end of the game."""

    def describe(self, leader: int) -> str:
        own = self.banked[leader - 1]
        others = {seat: gold for seat, gold in enumerate(self.banked, 1) if seat != leader}
        rival = max(others, key=others.__getitem__)
        opening = f"If seat {leader} {self.choice}s, then after" if self.choice else "After"
        ending = (
            f"seats {leader} and {rival} tie at {own}"
            if others[rival] == own
            else f"seat {rival} has {others[rival]} against seat {leader}'s {own}"
        )
        return f'{opening} "{format_history(self.history)}" {ending}.'

    def to_json(self) -> Json:
        return {
            "choice": self.choice,
            "history": format_history(self.history),
            "banked": list(self.banked),
        }


@dataclass(frozen=True)
class LastRound:
    leader: int
    """The seat with the most gold, banked and in hand. Of several, the lowest."""
    forced_winner: int | None = None
    strategy: WinningStrategy | None = None
    overtakings: tuple[Overtaking, ...] = ()
    """Without a forced winner: one for each choice that the leader has."""

    def sentences(self) -> tuple[str, ...]:
        if self.forced_winner is not None:
            return (f"Seat {self.forced_winner} has a forced win.", str(self.strategy))
        lines = (overtaking.describe(self.leader) for overtaking in self.overtakings)
        return ("Nobody has a forced win.", *lines)

    def to_json(self) -> Json:
        return {
            "forced_winner": self.forced_winner,
            "strategy": self.strategy.to_json() if self.strategy else None,
            "leader": self.leader,
            "overtakings": [overtaking.to_json() for overtaking in self.overtakings],
        }
