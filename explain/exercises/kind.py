"""What a kind of exercise must be able to do, and what it is asked with."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar, Literal

from explain.chance import Chance
from explain.exercises.wording import Wording
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.errors import BadInput, Disagreement
from verify.readings import STANDARD_RULES, HouseRules
from verify.results import Json

YEARS = range(3, 11)
LEVELS = (1, 2, 3)
_LOWER_SECONDARY = 8

Letters = Literal["AJQK", "EKnDK"]
Layout = Literal["roomy", "compact", "large"]
Remainders = Literal["never", "always", "mixed"]


@dataclass(frozen=True)
class ChosenNumbers:
    """What the teacher has decided about the numbers. The year and the level decide the rest."""

    divisors: tuple[int, ...] = ()
    up_to: int | None = None
    """The largest dividend."""
    remainder: Remainders | None = None


class Support(IntEnum):
    """How much of the method a task shows. It fades down the sheet, after the solved example."""

    BEGUN = 0
    FRAME = 1
    BARE = 2


@dataclass(frozen=True)
class Context:
    """Whom an exercise is for, and under which rules."""

    year: int
    """Always one of the kind's own years."""
    level: int
    rules: HouseRules = STANDARD_RULES
    letters: Letters = "AJQK"
    """What the cards in pictures show. It must have no effect on which situation is drawn."""
    version: int = 1
    """Of the sheet's code. A kind that code 1 could hold draws for it exactly as it always did."""
    method: str | None = None
    """The method of division that the teacher chose. None means the year's own."""
    numbers: ChosenNumbers = field(default_factory=ChosenNumbers)
    layout: Layout = "roomy"
    """It shapes the wording and the picture, and has no effect on which situation is drawn."""
    support: Support = Support.BARE
    """This too has no effect on which situation is drawn."""
    climbs: bool = False
    """Whether the sheet goes through all the levels. This too only shapes the wording."""
    told: frozenset[str] = frozenset()
    """The settings of the stories further up the sheet, which the wording avoids if it can."""

    @property
    def needs_things(self) -> bool:
        """Whether the task has a picture to count or work in, however far the support has faded."""
        is_warm_up = self.climbs and self.year >= _LOWER_SECONDARY
        struggles = self.level == 1 and not is_warm_up
        return self.layout == "large" or (struggles and self.layout == "roomy")

    @property
    def needs_few_words(self) -> bool:
        """Whether the task is one short sentence. Version 1 keeps its longer prompts."""
        return self.layout == "large" or (self.level == 1 and self.version > 1)


class Difficulty(IntEnum):
    """How hard an exercise is within its level. It rises down a sheet, alike on all sheets."""

    EASY = 0
    MIDDLE = 1
    HARD = 2
    ANY = 3
    """Anything of the level. It is asked for when one of the others has run out of exercises."""

    def resolved(self, chance: Chance) -> "Difficulty":
        """This difficulty, or one of the other three at random if it is `ANY`."""
        return Difficulty(chance.below(Difficulty.ANY)) if self is Difficulty.ANY else self


@dataclass(frozen=True)
class Exercise:
    kind: "Kind"
    level: int | None
    """None for a teacher's own."""
    given: Json
    answer: Json
    wording: Wording


def settings_in(exercises: Iterable[Exercise]) -> frozenset[str]:
    return frozenset(one.wording.setting for one in exercises if one.wording.setting)


class Kind(ABC):
    """One kind of exercise.

    Its file of texts has `ID.title`, `ID.checked`, which tells the teacher how the answers were
    checked, and `ID.field.NAME` for each of its `form_fields`.
    """

    id: ClassVar[str]
    summary: ClassVar[str]
    """In English: what the pupil does."""
    texts: ClassVar[str]
    """The name of its file of texts."""
    years: ClassVar[range]
    games: ClassVar[tuple[str, ...]] = ()
    """The ids of the games that it is about, the main one first. There may be none."""
    aims: ClassVar[tuple[str, ...]] = ()
    """The codes of the curriculum's aims that it practises."""
    place: ClassVar[int] = 1000
    """Kinds are listed, and take turns on a sheet, from the lowest place to the highest."""
    form_fields: ClassVar[Mapping[str, str]] = {}
    """The fields that the studio offers for a teacher's own situation, each with an example."""
    takes_numbers: ClassVar[bool] = False
    """Whether it keeps to the teacher's divisors, largest dividend and remainder."""
    shows_method: ClassVar[bool] = False
    """Whether it is worked by the chosen method, with support that can fade."""
    has_diagram: ClassVar[bool] = False
    """Whether it is worked in a diagram of its own, whose support fades as a method's does."""
    forms: ClassVar[tuple[str, ...]] = ()
    """Its different tasks, if a lesson may want to keep to some of them."""

    def form_of(self, given: Json) -> str:
        """Which of `forms` this situation has."""
        return str(given["form"])

    def texts_in(self, language: Language) -> Texts:
        """The texts under this kind's id."""
        return Texts(language, f"{self.texts}.{self.id}")

    def title(self, language: Language) -> str:
        return self.texts_in(language).plain("title")

    def label(self, field: str, language: Language) -> str:
        """What the studio calls one of `form_fields`."""
        return self.texts_in(language).plain(f"field.{field}")

    def game_of(self, given: Json) -> str | None:
        """The game whose rules this situation needs, if any."""
        return self.games[0] if self.games else None

    def sum_in(self, given: Json) -> tuple[object, object] | None:
        """The dividend and the divisor, if it is about one division. A sheet has each sum once."""
        return (given["dividend"], given["divisor"]) if "dividend" in given else None

    def refusal(self, context: Context) -> str | None:
        """Why the house rules remove this level, if they do."""
        return None

    def require_same(self, given: Json, answer: object, second: object) -> None:
        """Ends `confirm`: raises `Disagreement` unless the second route gave the same answer."""
        if answer != second:
            raise Disagreement(
                f"'{self.id}' with {given}: one route gives {answer}, and another {second}."
            )

    @abstractmethod
    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        """A situation that can really arise, as `given`, or None to be asked again.

        Two situations are the same exercise exactly when they are equal. What this returns for a
        given `chance` is pinned by the sheets' codes, and may never change.
        """

    @abstractmethod
    def solve(self, given: Json, context: Context) -> Json:
        """The answer, by the plain rules."""

    @abstractmethod
    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        """Finds the answer by a second route, and raises `Disagreement` if it differs."""

    @abstractmethod
    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        """Puts the exercise into words. `chance` picks among wordings, names and suits."""

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        """Turns a teacher's own situation into `given`, or raises `BadInput` with the reason."""
        raise BadInput.because(
            "own.not-taken",
            "'{kind}' takes no situations of your own. Use kinds = [\"{kind}\"].",
            kind=self.id,
        )
