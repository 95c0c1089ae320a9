"""What a game must tell the rest of `verify` about itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from verify.ledger import Ledger
from verify.readings import BaseReadings
from verify.stored import StoredResult


@dataclass(frozen=True)
class Game:
    readings: type[BaseReadings]
    ledger: Ledger
    players: range
    """How many may play, according to the rule text."""
    stored_results: Callable[[], Iterable[StoredResult[Any]]] = tuple
    """Lists the slow results that ship with the package."""

    @property
    def id(self) -> str:
        """The game's name in commands, rule files and addresses."""
        return self.readings.game
