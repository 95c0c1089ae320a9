"""Whole games between strategies: who wins, and how many tokens the table needs."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction

from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.errors import BadInput, require_range
from verify.kongens_gull.play.rule_of_thumb import Thresholds, fitted_thresholds
from verify.kongens_gull.play.strategies import Best, Strategy, Thumb, parse_strategy
from verify.kongens_gull.rules import STANDARD, Readings, Setup
from verify.results import Json

GAMES = 100_000
TOKEN_GAMES = 20_000
FEWEST_GAMES, MOST_GAMES = 2, 20_000_000
TOKENS_ENOUGH_IN = Fraction(99, 100)

BEST_PLAY = (
    "Best play maximises the gold of the round at hand, on the deck as it then is. It comes from "
    "the abstraction, and assumes that the others play best too."
)


@dataclass(frozen=True)
class SeatResult:
    strategy: Strategy
    wins: int
    """Games won, alone or in a tie."""
    ties: int
    """Those of the wins that were shared."""
    rate: Estimate
    """Of wins."""
    gold: Estimate
    """The mean at the end of a game."""

    def to_json(self) -> Json:
        return {
            "strategy": str(self.strategy),
            "wins": self.wins,
            "ties": self.ties,
            "rate": self.rate.value,
            "low": self.rate.low,
            "high": self.rate.high,
            "gold": self.gold.value,
            "gold_low": self.gold.low,
            "gold_high": self.gold.high,
        }


@dataclass(frozen=True)
class Simulation:
    games: int
    seed: int
    seats: tuple[SeatResult, ...]
    thumb: Thresholds | None
    """The rule of thumb, if a seat followed it."""

    @property
    def best_play(self) -> str | None:
        """What "best" means, if a seat played it."""
        return BEST_PLAY if any(seat.strategy == Best() for seat in self.seats) else None

    def to_json(self) -> Json:
        return {
            "method": "sampled",
            "games": self.games,
            "seed": self.seed,
            "confidence": estimates.CONFIDENCE,
            "seats": [seat.to_json() for seat in self.seats],
            "best_play": self.best_play,
            "thumb": list(self.thumb) if self.thumb else None,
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

    @classmethod
    def from_json(cls, data: Json) -> "Tokens":
        return cls(*(data[field.name] for field in fields(cls)))


def simulate(
    setup: Setup,
    readings: Readings,
    strategies: Sequence[Strategy | str],
    games: int = GAMES,
    seed: int = 0,
) -> Simulation:
    """Plays whole games with one strategy a seat. The rule of thumb does not vary with `seed`."""
    chosen = [parse_strategy(one) if isinstance(one, str) else one for one in strategies]
    _require_one_a_seat(len(chosen), setup.players)
    require_range("--games", games, FEWEST_GAMES, MOST_GAMES)
    from verify.kongens_gull.play import batches

    thumb = fitted_thresholds(setup, readings) if Thumb() in chosen else None
    seats = batches.seating(chosen, thumb)
    played = batches.play(setup, readings, seats, games, estimates.seed_for("games", seed))
    results = (
        SeatResult(strategy, wins, ties, estimates.rate(wins, games), batches.mean(gold))
        for strategy, (wins, ties), gold in zip(
            chosen, batches.wins_and_ties(played), played.banked.T, strict=True
        )
    )
    return Simulation(games, seed, tuple(results), thumb)


def tokens_needed(
    setup: Setup, readings: Readings = STANDARD, games: int = TOKEN_GAMES, seed: int = 0
) -> Tokens:
    """A game needs the most gold that is banked, held and on the table at once."""
    require_range("--games", games, estimates.fewest_for_quantile(TOKENS_ENOUGH_IN), MOST_GAMES)
    from verify.kongens_gull.play import batches

    seats = batches.seating([Best()] * setup.players)
    played = batches.play(setup, readings, seats, games, estimates.seed_for("tokens", seed))
    counts = batches.histogram(played.most_gold)
    needed = estimates.quantile(counts, TOKENS_ENOUGH_IN)
    return Tokens(int(needed.value), int(needed.low), int(needed.high), max(counts), games, seed)


def _require_one_a_seat(strategies: int, players: int) -> None:
    if strategies != players:
        raise BadInput(
            f"Each seat needs one strategy, but --players is {players} and --strategy was given "
            f"{'once' if strategies == 1 else f'{strategies} times'}. Make the two agree."
        )
