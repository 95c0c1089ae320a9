"""What the three sorts of `find-the-error` have in common."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from explain.chance import Chance
from explain.document.blocks import Block, Picture, Rich
from explain.exercises.kind import Context, Difficulty
from explain.language.texts import Texts
from verify.results import Json


class Told(NamedTuple):
    """Steps count from 1."""

    intro: Rich
    picture: Picture | None
    blocks: tuple[Block, ...]
    rules: tuple[Rich, ...]
    steps: tuple[Rich, ...]
    correction: Rich
    overlooked: str
    """The misconception of a pupil who finds no fault."""
    suspects: Mapping[int, str]
    """Sound steps that a misconception makes look faulty."""
    brief: tuple[str, ...] = ()
    """Each step in a few words, where it can be judged alone."""


class Record(Protocol):
    """Steps that someone has written down. Each is judged from the step before, as written."""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None: ...

    def written(self, given: Json) -> Sequence[object]: ...

    def allowed(self, given: Json, context: Context) -> Sequence[set[object]]:
        """All that each step could rightly have said, by the plain rules."""

    def enumerated(self, given: Json, context: Context) -> Sequence[set[object]]:
        """The same, by trying every candidate, with neither the rules' code nor division."""

    def tell(
        self, given: Json, fault: int, context: Context, texts: Texts, chance: Chance
    ) -> Told: ...


def names(texts: Texts, chance: Chance) -> list[str]:
    return chance.sample(Texts(texts.language, "kongens_gull/scenes").plain("names").split(", "), 2)
