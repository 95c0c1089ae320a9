"""What a game can show in the studio. Nothing here depends on a web framework."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from explain.document.blocks import Picture, Rich
from explain.language.norsk import Language

Query = Mapping[str, Sequence[str]]
"""The values of each field in an address."""


@dataclass(frozen=True)
class Answer:
    """One reading of a rule question."""

    reading: str
    short: str
    rule: Rich
    stands: bool
    """Whether the rule text allows this reading."""


@dataclass(frozen=True)
class RuleQuestion:
    """A question on the screen «Husregler», with the checker's verdict."""

    id: str
    wording: str
    picture: Picture
    answers: tuple[Answer, ...]
    verdict: str
    argument: Rich
    """Why the text rules a reading out, if it does."""


@dataclass(frozen=True)
class Screen:
    """A screen of the game's own. It gets a link in the studio's menu."""

    path: str
    template: str
    texts: str
    """The prefix of its texts, among which `title` is its name in the menu."""
    values: Callable[[Query, Any, Language], Mapping[str, object]]
    """Gives the template's values from the query, the game's readings and the language.

    One of them is `errors`, which holds a message for each field that is wrong.
    """
