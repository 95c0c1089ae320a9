"""The results about Delkonge, apart from the code that computes them.

This module imports no solver, so a booklet can read a stored result with plain Python.
"""

from dataclasses import asdict, dataclass
from fractions import Fraction

from verify.cards import format_card
from verify.delkonge.notation import Line, format_move, format_position
from verify.delkonge.rules import Hand, Move, Position, Setup
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.results import Json
from verify.stored import fields_as_json


@dataclass(frozen=True)
class Extreme:
    """The shortest or the longest game: a proved bound, and the game that comes nearest to it."""

    line: Line
    """The most extreme whole game found, from a deal. The plain rules have replayed it."""
    bound: int
    """No game goes beyond this many moves."""
    proof: str
    """How the bound was proved, in words."""

    @property
    def moves(self) -> int:
        return len(self.line.moves)

    @property
    def exact(self) -> bool:
        """If not, the true figure lies somewhere from `moves` to `bound`."""
        return self.moves == self.bound

    def __str__(self) -> str:
        low, high = sorted((self.moves, self.bound))
        return f"{low} moves" if self.exact else f"{low} to {high} moves (not settled)"

    def to_json(self) -> Json:
        return {
            "moves": self.moves,
            "bound": self.bound,
            "exact": self.exact,
            "proof": self.proof,
            "witness": self.line.to_json(),
        }


@dataclass(frozen=True)
class GameLengths:
    shortest: Extreme
    longest: Extreme

    def to_json(self) -> Json:
        return {"shortest": self.shortest.to_json(), "longest": self.longest.to_json()}


@dataclass(frozen=True)
class Endgame:
    position: Position
    move: Move
    """Seat 1's only winning move."""
    moves: int
    """How many moves of its own seat 1 needs against the longest defence."""
    line: tuple[Move, ...]

    def to_json(self) -> Json:
        return {
            "position": format_position(self.position),
            "move": format_move(self.move),
            "moves": self.moves,
            "line": [format_move(move) for move in self.line],
        }


@dataclass(frozen=True)
class FailedMove:
    """Why a move does not force a win against a hidden hand."""

    move: Move
    reply: Move | None
    """After this, no strategy beats every holding. None if the move gives up the king."""
    beaten_by: Hand | None
    """Hidden cards that beat the move even with open hands, if any were found."""

    def to_json(self) -> Json:
        return {
            "move": format_move(self.move),
            "reply": self.reply and format_move(self.reply),
            "beaten_by": None if self.beaten_by is None else list(map(format_card, self.beaten_by)),
        }


@dataclass(frozen=True)
class HiddenSolution:
    winning_moves: tuple[Move, ...]
    failures: tuple[FailedMove, ...]
    beaten_by: Hand | None
    """Hidden cards that beat every move even with open hands, if any were found."""
    complete: bool
    """False if the search for such cards, here and in `failures`, stopped early."""

    @property
    def wins_with_open_hands(self) -> bool | None:
        """Whether seat 1 beats every holding if it may see the cards. None if that is unknown."""
        if self.beaten_by is not None:
            return False
        return True if self.winning_moves or self.complete else None

    def to_json(self) -> Json:
        return {
            "winning_moves": list(map(format_move, self.winning_moves)),
            "failures": [failure.to_json() for failure in self.failures],
            "wins_with_open_hands": self.wins_with_open_hands,
        }


@dataclass(frozen=True)
class ValueFacts:
    value: int
    answers: tuple[int, ...]
    """The values that fit on it."""
    cards: int
    """How many of the deck's cards 2–10 fit on it."""
    chance: Fraction
    """The chance that a freshly dealt hand holds one of those cards."""


@dataclass(frozen=True)
class ValueAnalysis:
    values: tuple[ValueFacts, ...]
    easiest: tuple[int, ...]
    """The values above 1 that most cards 2–10 answer."""
    traps: tuple[int, ...]
    """The values that no other card 2–10 answers."""
    longest_chain: tuple[int, ...]
    """The first of the longest rows of different values in which each fits on the one before."""

    def to_json(self) -> Json:
        return {
            "values": [
                {
                    "value": facts.value,
                    "answers": list(facts.answers),
                    "cards": facts.cards,
                    "chance": str(facts.chance),
                }
                for facts in self.values
            ],
            "easiest": list(self.easiest),
            "traps": list(self.traps),
            "longest_chain": list(self.longest_chain),
        }


@dataclass(frozen=True)
class Unbeatable:
    """The hands with which one seat can force a win, whatever the other is dealt."""

    hands: int
    """Suits are not told apart."""
    deals: int
    """The deals that give the seat such a hand."""
    examples: tuple[str, ...]
    """The likeliest of them in notation, with the player's own four cards."""


@dataclass(frozen=True)
class CopiesHeld:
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
    """Forced wins in every deal for two. Counts tell suits apart, so deals are equally likely."""

    hand_size: int
    deals: int
    distinct_deals: int
    """Ordered pairs of hands when suits are not told apart."""
    starter_wins: int
    distinct_hands: int
    unbeatable_starter: Unbeatable
    unbeatable_second: Unbeatable
    holdings: tuple[CopiesHeld, ...]
    """By rank, and then by copies from 0."""
    openings: tuple[Opening, ...]
    """Sorted with the best opening first."""

    @property
    def share(self) -> float:
        return self.starter_wins / self.deals

    def to_json(self) -> Json:
        return fields_as_json(self)


@dataclass(frozen=True)
class WinCount:
    """How many of a sample's deals were won."""

    wins: int
    deals: int

    @property
    def rate(self) -> Estimate:
        return estimates.rate(self.wins, self.deals)

    def to_json(self) -> Json:
        rate = self.rate
        return {"wins": self.wins, "rate": rate.value, "low": rate.low, "high": rate.high}


@dataclass(frozen=True)
class Sample:
    """Who could force a win, and who won in play, in a sample of deals."""

    setup: Setup
    seed: int
    deals: int
    forced: tuple[WinCount, ...]
    """By seat: it wins with open hands, whatever all the others do together."""
    sensible: tuple[WinCount, ...]
    """By seat: it wins when all play `sensible_move`."""
    against_random: WinCount
    """One sensible player, in each seat in turn, wins against random ones."""
    spot_check: "Sample | None" = None
    """A stored sample also has the result of its first deals, which a test can recompute."""

    @property
    def unforced(self) -> WinCount:
        return WinCount(self.deals - sum(share.wins for share in self.forced), self.deals)

    def to_json(self) -> Json:
        return {
            **asdict(self.setup),
            "method": "sampled",
            "seed": self.seed,
            "deals": self.deals,
            "seats": [share.to_json() for share in self.forced],
            "no_forced_win": self.unforced.wins,
            "sensible_play": [share.to_json() for share in self.sensible],
            "sensible_against_random": self.against_random.to_json(),
        } | ({"spot_check": self.spot_check.to_json()} if self.spot_check else {})

    @classmethod
    def from_json(cls, fields: Json) -> "Sample":
        deals = fields["deals"]
        return cls(
            Setup(fields["players"], fields["jokers"], fields["hand_size"]),
            fields["seed"],
            deals,
            tuple(WinCount(seat["wins"], deals) for seat in fields["seats"]),
            tuple(WinCount(seat["wins"], deals) for seat in fields["sensible_play"]),
            WinCount(fields["sensible_against_random"]["wins"], deals),
            cls.from_json(fields["spot_check"]) if "spot_check" in fields else None,
        )
