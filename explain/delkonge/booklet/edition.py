"""One edition of the Delkonge booklet, and the rules in force as sentences."""

from collections.abc import Mapping
from dataclasses import replace

from explain.booklet.edition import BaseEdition
from explain.delkonge.scenes import Scenes
from explain.document.blocks import Rich, joined
from verify.cards import MOST_JOKERS
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup


class Edition(BaseEdition[Setup, Readings]):
    def known_values(self) -> Mapping[str, object]:
        return {**super().known_values(), "fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS}

    @property
    def with_jokers(self) -> "Edition":
        return Edition(replace(self.setup, jokers=MOST_JOKERS), self.readings, self.language)

    @property
    def scenes(self) -> Scenes:
        return Scenes(self.language)

    def rules(self, *ids: str) -> Rich:
        """Rules as running text. A question's id gives the reading in force."""
        in_force = self.readings.to_json()
        return joined(
            *(
                self.rich(f"rule.{id}.{in_force[id]}" if id in in_force else f"rule.{id}")
                for id in ids
                if self.can_arise(id)
            )
        )

    def can_arise(self, id: str) -> bool:
        if id == "after-king":
            return self.setup.players > 2
        return id != "joker" or self.setup.jokers > 0
