"""Who can force a win, with open hands, in every deal for two players without jokers."""

from dataclasses import asdict, dataclass
from functools import partial

from verify.delkonge.rules import FULL_HAND_SIZE, STANDARD, Readings, Setup
from verify.errors import LimitReached
from verify.results import Json
from verify.stored import Figure

MOST_EXAMPLES = 10


@dataclass(frozen=True)
class Unbeatable:
    """The hands with which one seat can force a win, whatever the other is dealt."""

    hands: int
    """Suits are not told apart."""
    deals: int
    """The deals that give the seat such a hand."""
    examples: tuple[str, ...]
    """The likeliest of them in notation, with the player's own four cards."""

    @classmethod
    def from_json(cls, data: Json) -> "Unbeatable":
        return cls(data["hands"], data["deals"], tuple(data["examples"]))

    def to_json(self) -> Json:
        return asdict(self) | {"examples": list(self.examples)}


@dataclass(frozen=True)
class Holding:
    """The deals that give the starter exactly so many copies of a number card."""

    rank: int
    copies: int
    deals: int
    starter_wins: int

    @property
    def share(self) -> float:
        return self.starter_wins / self.deals


@dataclass(frozen=True)
class Opening:
    """The deals in which the starter may open with a move, and those in which that forces a win."""

    move: str
    deals: int
    starter_wins: int

    @property
    def share(self) -> float:
        return self.starter_wins / self.deals


@dataclass(frozen=True)
class Census:
    """Every count of deals tells the cards apart, so that all deals are equally likely."""

    hand_size: int
    deals: int
    distinct_deals: int
    """Ordered pairs of hands when suits are not told apart."""
    starter_wins: int
    distinct_hands: int
    unbeatable_starter: Unbeatable
    unbeatable_second: Unbeatable
    holdings: tuple[Holding, ...]
    """By rank, and then by copies from 0."""
    openings: tuple[Opening, ...]
    """The best first."""

    @property
    def share(self) -> float:
        return self.starter_wins / self.deals

    def to_json(self) -> Json:
        return asdict(self) | {
            "unbeatable_starter": self.unbeatable_starter.to_json(),
            "unbeatable_second": self.unbeatable_second.to_json(),
            "holdings": [asdict(holding) for holding in self.holdings],
            "openings": [asdict(opening) for opening in self.openings],
        }

    @classmethod
    def from_json(cls, data: Json) -> "Census":
        return cls(
            data["hand_size"],
            data["deals"],
            data["distinct_deals"],
            data["starter_wins"],
            data["distinct_hands"],
            Unbeatable.from_json(data["unbeatable_starter"]),
            Unbeatable.from_json(data["unbeatable_second"]),
            tuple(Holding(**holding) for holding in data["holdings"]),
            tuple(Opening(**opening) for opening in data["openings"]),
        )


def every_deal(hand_size: int = FULL_HAND_SIZE, readings: Readings = STANDARD) -> Census:
    """Solves every deal. Raises `LimitReached` at the outset if that will not fit in memory."""
    setup = Setup(players=2, hand_size=hand_size)

    from verify.delkonge.kernels.census_report import solve

    try:
        return solve(setup.hand_size, readings).census()
    except LimitReached as limit:
        reason = f"{limit.reason}; a sample takes less: try --deals N, such as --deals 10000"
        raise LimitReached(reason, limit.covered) from None


def figure(readings: Readings = STANDARD) -> Figure[Census]:
    """The census of full hands."""
    house_rules = "".join(f"-{q}-{reading}" for q, reading in readings.house_rules().items())
    compute = partial(every_deal, FULL_HAND_SIZE, readings)
    inputs = asdict(Setup(players=2))
    return Figure(f"delkonge-census{house_rules}", readings, inputs, compute, Census.from_json)
