"""How long a round can be and how much gold a game can hold, over all games."""

from dataclasses import dataclass

from verify.kongens_gull.notation import Case
from verify.results import Json


@dataclass(frozen=True)
class Extreme:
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
    """That one player has banked when the game ends."""
    most_tokens: Extreme
    """Banked, held and on the table at one time, a token for each unit of gold."""

    def to_json(self) -> Json:
        return {
            "longest_round": self.longest_round.to_json(),
            "most_gold": self.most_gold.to_json(),
            "most_tokens": self.most_tokens.to_json(),
        }
