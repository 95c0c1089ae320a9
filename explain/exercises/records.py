"""What a game supplies to `find-the-error`: written steps, of which exactly one is wrong."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol

from explain.chance import Chance
from explain.document.blocks import Block, Picture, Rich
from explain.exercises.kind import Context, Difficulty
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.results import Json


class RecordWording(NamedTuple):
    """A record in one language. Steps count from 1."""

    intro: Rich
    picture: Picture | None
    blocks: tuple[Block, ...]
    rules: tuple[Rich, ...]
    steps: tuple[Rich, ...]
    """For the key: why each step is right or wrong."""
    correction: Rich
    overlooked: str
    """The misconception of a pupil who finds no error."""
    suspects: Mapping[int, str]
    """The right steps that look wrong to some pupils, each with the misconception."""
    brief: Mapping[int, str]
    """In a few words, each step that can be judged without the others or the rules."""


class Record(Protocol):
    """Steps that someone has written down. Each is judged from the step before, as written."""

    id: ClassVar[str]
    """What `given["record"]` says."""
    game: ClassVar[str]
    texts: ClassVar[str]
    """Its file of texts, with `quick`, and `overlooks`, `shows` and `hint` by misconception."""

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None: ...

    def written(self, given: Json) -> Sequence[object]:
        """What each step says."""

    def allowed(self, given: Json, context: Context) -> Sequence[set[object]]:
        """All that each step could rightly have said, by the plain rules."""

    def enumerated(self, given: Json, context: Context) -> Sequence[set[object]]:
        """The same, by trying every candidate, with neither the rules' code nor division."""

    def word(
        self, given: Json, fault: int, context: Context, texts: Texts, chance: Chance
    ) -> RecordWording:
        """`fault` is the number of the wrong step."""


def two_names(language: Language, chance: Chance) -> list[str]:
    return chance.sample(Texts(language, "words").plain("names").split(", "), 2)
