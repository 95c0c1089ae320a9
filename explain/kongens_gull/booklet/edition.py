"""Who a booklet is for, and its texts with the readings in force filled in."""

from dataclasses import dataclass
from typing import Literal

from explain.document.blocks import Paragraph, Rich, as_plain
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.kongens_gull.rules import GOLD, JOKER_ROUNDS, Readings, Setup, joker_worth

GAME = "kongens-gull"


@dataclass(frozen=True)
class Edition:
    setup: Setup
    readings: Readings
    language: Language

    @property
    def gold_in_deck(self) -> int:
        return sum(rank for rank in self.setup.deck if rank in GOLD)

    def rich(self, key: str, /, **values: object) -> Rich:
        known = {
            "players": self.setup.players,
            "jokers": self.setup.jokers,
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
        return Texts(self.language, "kongens_gull/booklet").rich(key, **known, **values)

    def plain(self, key: str, /, **values: object) -> str:
        return as_plain(self.rich(key, **values))

    def paragraph(
        self, key: str, role: Literal["body", "lead", "small"] = "body", /, **values: object
    ) -> Paragraph:
        return Paragraph(self.rich(key, **values), role)

    def reading(self, question: str) -> Rich:
        """The rule in force, as it is stated wherever it comes up."""
        return self.rich(f"readings.{question}.{self.readings.to_json()[question]}")
