"""One edition of the Kongens gull booklet, and the rules in force as sentences."""

from collections.abc import Mapping
from dataclasses import replace

from explain.booklet.edition import BaseEdition
from explain.document.blocks import Rich
from verify.kongens_gull.rules import (
    FEWEST_PLAYERS,
    GOLD,
    JOKER_ROUNDS,
    MOST_PLAYERS,
    Readings,
    Setup,
    joker_worth,
)


class Edition(BaseEdition[Setup, Readings]):
    @property
    def gold_in_deck(self) -> int:
        return sum(rank for rank in self.setup.deck if rank in GOLD)

    @property
    def with_jokers(self) -> "Edition":
        """Every edition teaches the jokers, and takes their examples from this one."""
        return Edition(replace(self.setup, jokers=True), self.readings, self.language)

    def known_values(self) -> Mapping[str, object]:
        return {
            **super().known_values(),
            "fewest": FEWEST_PLAYERS,
            "most": MOST_PLAYERS,
            "rounds": self.setup.rounds,
            "deck": len(self.setup.deck),
            "gold_in_deck": self.gold_in_deck,
            "joker_rounds": JOKER_ROUNDS,
            "worths": [(k, joker_worth(k)) for k in range(JOKER_ROUNDS[0], self.setup.rounds + 1)],
            "pooled": self.readings.remainder == "pooled",
            "floor": self.readings.leavers == "floor",
            "shared": self.readings.after_guard == "shared",
            "carried": self.readings.leftover == "carried",
            "both": self.readings.two_jokers == "both",
        }

    def reading(self, question: str) -> Rich:
        """The rule in force, as it is stated wherever it comes up."""
        return self.rich(f"readings.{question}.{self.readings.to_json()[question]}")
