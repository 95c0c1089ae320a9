"""The one list of exercise kinds: each game's own, and those about several games or none."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from explain.division.kinds.decimal import DecimalDivision
from explain.division.kinds.divide import Divide
from explain.division.kinds.divisible import Divisible
from explain.division.kinds.explore import Explore
from explain.division.kinds.missing import Missing
from explain.division.kinds.picture import PictureDivision
from explain.division.kinds.story import Story
from explain.division.kinds.written import WrittenDivision
from explain.exercises.kind import Kind
from explain.games import GAMES
from explain.language import texts
from explain.language.norsk import Language
from explain.mixed_kinds.find_the_error import FindTheError
from explain.mixed_kinds.read_code import ReadCode

_MIXES: Mapping[int, Mapping[int, tuple[str, ...]]] = {
    1: {
        3: ("share", "which-cards"),
        4: ("share", "which-cards", "how-many", "ledger"),
        5: ("share", "which-cards", "find-the-error", "bust-chance"),
        6: ("share", "which-top", "chain", "winning-move"),
        7: ("which-top", "ledger", "find-the-error", "winning-move"),
        8: ("factors", "chain", "read-code", "winning-move"),
        9: ("bust-chance", "stay-or-go", "read-code", "winning-move"),
        10: ("read-code", "stay-or-go", "winning-move"),
    },
    2: {
        3: ("which-cards", "picture", "divide"),
        4: ("share", "divide", "story"),
        5: ("divide", "story", "missing"),
        6: ("written", "decimal", "story"),
        7: ("which-top", "decimal", "written"),
        8: ("divisible", "decimal", "missing"),
        9: ("two-cards", "decimal", "missing"),
        10: ("explore", "divisible", "missing"),
    },
}
"""By the version of a sheet's code, and then by year. Printed codes depend on every entry."""

_OF_NO_GAME = (
    FindTheError(),
    ReadCode(),
    PictureDivision(),
    Divide(),
    Missing(),
    WrittenDivision(),
    Story(),
    DecimalDivision(),
    Divisible(),
    Explore(),
)
_REGISTERED: dict[str, Kind] = {kind.id: kind for kind in _OF_NO_GAME}
"""These can be looked up without loading any game's kinds."""


@cache
def _kinds_of(load: Callable[[], Iterable[Kind]]) -> tuple[Kind, ...]:
    """Loads a game's kinds once, so that each kind is one object."""
    return tuple(load())


class _AllKinds(Mapping[str, Kind]):
    """Reads the registries on every use, so that a game that is added later brings its kinds."""

    def _by_id(self) -> dict[str, Kind]:
        of_games = {kind.id: kind for game in GAMES.values() for kind in _kinds_of(game.kinds)}
        return of_games | _REGISTERED

    def __getitem__(self, kind: str) -> Kind:
        return _REGISTERED.get(kind) or self._by_id()[kind]

    def __iter__(self) -> Iterator[str]:
        return (kind.id for kind in sorted(self._by_id().values(), key=lambda kind: kind.place))

    def __len__(self) -> int:
        return len(self._by_id())


KINDS: Mapping[str, Kind] = _AllKinds()
"""Every kind by its id, in the order of their places."""


def register(kind: Kind, text_folder: Path | None = None) -> None:
    """Adds a kind that no game lists as its own.

    A kind from outside this package gives the folder that holds its `nb/` and `nn/` texts.
    """
    if kind.id in KINDS:
        raise ValueError(f"There is already a kind '{kind.id}'. Give the new one another id.")
    if text_folder is not None:
        texts.add_folder(text_folder)
    _REGISTERED[kind.id] = kind


def unregister(kind: str) -> None:
    """Takes away a kind that `register` added."""
    del _REGISTERED[kind]


def mix(year: int, version: int) -> tuple[str, ...]:
    """The kinds on a year's default sheet. They are few, since each takes room for an example."""
    return _MIXES[version][year]


def kind_title(kind: str, language: Language) -> str:
    return KINDS[kind].title(language)


def field_label(field: str, language: Language) -> str:
    """What the studio calls a field of a teacher's own situation, when the kind is not known."""
    labels = (kind.label(field, language) for kind in KINDS.values() if field in kind.form_fields)
    return next(labels, field)
