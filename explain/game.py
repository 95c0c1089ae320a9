"""What a game must tell the rest of `explain` about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import verify.game
from explain.document.blocks import Booklet, Drawing, Palette, Picture
from explain.exercises.kind import Kind
from explain.language.norsk import Language
from explain.language.texts import Texts, game_texts
from explain.report.chapter import Chapter
from explain.screens import RuleQuestion, Screen


@dataclass(frozen=True)
class Lesson:
    """What a lesson plan needs besides its texts, which are under `lesson` in `site.toml`."""

    aims: tuple[str, ...]
    """Codes in the curriculum."""
    facts: Mapping[str, object]
    """The values that the texts use."""
    picture: Picture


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
    short_booklet: Callable[[int, bool, Any, Language], Booklet] | None = None
    """Likewise, on two pages."""
    table: Callable[[Any, Language, int], str] | None = None
    """Renders the practice table from the readings, the language and a seed."""
    lesson: Callable[[Any, Language], Lesson] | None = None
    report: Callable[[Any, int], Chapter[Any]] | None = None
    """Gives the game's chapter of the site's report, from the readings and a seed."""
    questions: Callable[[Language], Sequence[RuleQuestion]] | None = None
    """The rule questions, as the studio shows them under «Husregler»."""
    screens: tuple[Screen, ...] = ()
    """The game's own screens in the studio."""

    @property
    def id(self) -> str:
        return self.rules.id

    def texts(self, language: Language, name: str) -> Texts:
        """The texts in the game's own folder, such as `booklet` or `site.lesson`."""
        return game_texts(language, self.id, name)

    def title(self, language: Language) -> str:
        return self.texts(language, "booklet").plain("title")
