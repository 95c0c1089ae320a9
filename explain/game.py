"""What a game must tell the rest of `explain` about itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import verify.game
from explain.document.blocks import Booklet, Drawing, Palette
from explain.exercises.kind import Kind
from explain.language.norsk import Language
from explain.language.texts import Texts


@dataclass(frozen=True)
class Game:
    """Each part is a function that imports its own modules, so a command loads only what it uses.

    A part's `Any` stands for the game's own readings. A game may leave out the parts that
    have a default.
    """

    rules: verify.game.Game
    palette: Palette
    banner: Callable[[], Drawing]
    kinds: Callable[[], Iterable[Kind]] = tuple
    """The kinds of exercise that are about this game alone."""
    booklet: Callable[[int, bool, Any, Language], Booklet] | None = None
    """Builds the rule booklet from the number of players, jokers or not, readings and language."""
    table: Callable[[Any, Language, int], str] | None = None
    """Renders the practice table from the readings, the language and a seed."""

    @property
    def id(self) -> str:
        return self.rules.id

    def texts(self, language: Language, name: str) -> Texts:
        """The texts in the game's own folder, such as `booklet` or `site.lesson`."""
        return Texts(language, f"{self.id.replace('-', '_')}/{name}")

    def title(self, language: Language) -> str:
        return self.texts(language, "booklet").plain("title")
