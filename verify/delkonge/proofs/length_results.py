"""How short and how long a game can be, over all deals."""

from dataclasses import dataclass

from verify.delkonge.notation import Line
from verify.results import Json


@dataclass(frozen=True)
class Extreme:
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
