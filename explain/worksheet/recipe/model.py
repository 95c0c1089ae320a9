"""A teacher's choices, from a file, from flags or from the studio, and the order that they give."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, get_args

from explain.exercises.kind import LEVELS, ChosenNumbers, Layout, Letters, Remainders
from explain.kinds import KINDS
from explain.language.norsk import parse_language
from explain.worksheet.code import ids, v1
from explain.worksheet.diagnosis.choice import blueprint
from explain.worksheet.generate import context_for
from explain.worksheet.order import COUNT, PLAIN_SUMS, VERSION, Key, Note, Order, Pupil, Situation
from verify.errors import BadInput, one_of, unknown
from verify.games import house_rules
from verify.tomlfile import normal

DEFAULT_YEAR = 5
FIXED_BY_DIAGNOSTIC = (
    *("kinds", "level", "count", "swaps", "situations"),
    *("method", "divisors", "up_to", "remainder"),
)

_COMPACT_COUNT, _LARGE_COUNT = 30, 6
_ONE_LINE_KINDS = {PLAIN_SUMS, "missing"}
_BEYOND_VERSION_1 = {"method", "divisors", "up_to", "remainder", "layout", "diagnostic"}
_KIND_BY_FIELD = {
    "gold": "share",
    "top": "which-cards",
    "position": "winning-move",
    "cards": "bust-chance",
    "asks": "story",
    "dividend": PLAIN_SUMS,
}


@dataclass(frozen=True)
class Recipe:
    """Choices from a file or from flags. What is None or empty has not been chosen."""

    year: int | None = None
    kinds: tuple[str, ...] = ()
    level: int | None = None
    count: int | None = None
    variants: int | None = None
    seed: int | None = None
    title: str | None = None
    language: str | None = None
    letters: str | None = None
    formats: tuple[str, ...] = ()
    swaps: tuple[int, ...] = ()
    rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The chosen readings, by game and then by question."""
    situations: tuple[Mapping[str, object], ...] = ()
    sheets: tuple[Pupil, ...] = ()
    """The class list that the recipe was saved with, without its names."""
    method: str | None = None
    divisors: tuple[int, ...] = ()
    up_to: int | None = None
    remainder: Remainders | None = None
    layout: Layout | None = None
    key: Key | None = None
    low_ink: bool | None = None
    diagnostic: bool | None = None
    version: int | None = None
    """A file's own. Choices that come from no file are of the latest version."""

    def chosen(self) -> dict[str, Any]:
        values = {member.name: getattr(self, member.name) for member in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, (), {})}

    def overridden_by(self, flags: "Recipe") -> Self:
        rules = {
            game: {**self.rules.get(game, {}), **flags.rules.get(game, {})}
            for game in {*self.rules, *flags.rules}
        }
        return replace(replace(self, **flags.chosen()), rules=rules)

    def saved(self, pupils: tuple[Pupil, ...]) -> Self:
        """Adds what the list said of each pupil, which gives the same sheets without the names."""
        return (
            replace(self, sheets=self._nameless(pupils), variants=len(pupils)) if pupils else self
        )

    def notes(self, pupils: tuple[Pupil, ...] = ()) -> tuple[Note, ...]:
        """What the teacher should know of this recipe together with this class list."""
        notes = (*self._notes_on_version(pupils), *self._notes_on_names(pupils))
        if self.diagnostic and any(pupil.year or pupil.level for pupil in pupils):
            alike = Note.because(
                "marking.one-test",
                "A diagnostic test is equally hard for the whole class, so the years and levels "
                "in the class list are not used.",
            )
            return (*notes, alike)
        return notes

    def _notes_on_version(self, pupils: tuple[Pupil, ...]) -> tuple[Note, ...]:
        if self.version_in_force() > 1 or not any(one.year or one.layout for one in pupils):
            return ()
        note = Note.because(
            "note.version-1",
            "A version 1 recipe gives the sheets that it always gave, so the years and layouts in "
            "the class list are not used. To use them, write version = 2 in the recipe.",
        )
        return (note,)

    def _notes_on_names(self, pupils: tuple[Pupil, ...]) -> tuple[Note, ...]:
        if not self.sheets or self._nameless(pupils) == self.sheets:
            return ()
        if pupils or not self._saved_sheets():
            note = Note.because(
                "note.other-class",
                "The recipe was saved for another class list or another number of sheets, "
                "so these sheets are not the same as those.",
            )
        else:
            note = Note.because(
                "note.no-names",
                "The recipe was saved with a class list, but names are never saved. The exercises "
                "are the same. For names, give the list again, in the same order, with --pupils.",
            )
        return (note,)

    def _saved_sheets(self) -> tuple[Pupil, ...]:
        return self.sheets if self.variants in (None, len(self.sheets)) else ()

    def _nameless(self, pupils: tuple[Pupil, ...]) -> tuple[Pupil, ...]:
        if self.version_in_force() == 1:
            return tuple(Pupil("", pupil.level, pupil.language) for pupil in pupils)
        return tuple(pupil._replace(name="") for pupil in pupils)

    def version_in_force(self) -> int:
        """Version 1 holds until a key, a flag or a kind asks for more than it has."""
        kinds = {*map(normal, self.kinds), *map(_kind_named_in, self.situations)} - {""}
        asks_for_more = (
            not _BEYOND_VERSION_1.isdisjoint(self.chosen())
            or not kinds.issubset(v1.KINDS)
            or any(sheet.year or sheet.layout for sheet in self.sheets)
        )
        return 1 if self.version == 1 and not asks_for_more else VERSION

    def order(self, pupils: tuple[Pupil, ...] = ()) -> Order:
        pupils, version = pupils or self._saved_sheets(), self.version_in_force()
        chosen, layout = self.chosen(), self.layout or Order.layout
        named = {one_of("kind", normal(kind), KINDS) for kind in self.kinds}
        # The kinds take turns in this order, so a recipe's exercises depend on it.
        table = v1.KINDS if version == 1 else ids.KINDS
        kinds = (*(kind for kind in table if kind in named), *sorted(named - set(table)))
        first_year = max((KINDS[kind].years[0] for kind in kinds), default=DEFAULT_YEAR)
        if version > 1 and (years := Counter(pupil.year for pupil in pupils if pupil.year)):
            first_year = max(sorted(years), key=years.__getitem__)
        order = Order(
            version=version,
            year=chosen.get("year", first_year),
            kinds=kinds or ((PLAIN_SUMS,) if layout == "compact" else ()),
            level=self.level,
            variants=chosen.get("variants", len(pupils) or 1),
            seed=chosen.get("seed", Order.seed),
            language=parse_language(chosen.get("language", Order.language)),
            letters=_letters(chosen.get("letters", Order.letters)),
            rules=house_rules(self.rules),
            title=self.plain_title(),
            pupils=pupils,
            count=1,
            method=self.method,
            numbers=ChosenNumbers(self.divisors, self.up_to, self.remainder),
            layout=layout,
            key=self.key or Order.key,
            low_ink=bool(self.low_ink),
        )
        if self.diagnostic:
            return self._as_diagnostic(order)
        count = chosen.get("count", default_count(order.kinds, layout))
        return replace(order, count=count, swaps=self.swaps, situations=self.adopt(order))

    def _as_diagnostic(self, order: Order) -> Order:
        if fixed := [name for name in FIXED_BY_DIAGNOSTIC if name in self.chosen()]:
            raise BadInput.because(
                "marking.fixed",
                "A diagnostic test chooses its own exercises. Leave out {names}, or --diagnostic.",
                names=", ".join(name.replace("_", "-") for name in fixed),
            )
        test = blueprint(order.year)
        pupils = tuple(pupil._replace(year=None) for pupil in order.pupils)
        return replace(order, kinds=(), count=len(test), diagnostic=test, pupils=pupils)

    def plain_title(self) -> str:
        """The title on one line, without the characters that no file format can hold."""
        line = unicodedata.normalize("NFC", " ".join((self.title or "").split()))
        return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs", "Cn"))

    def adopt(self, order: Order) -> tuple[Situation, ...]:
        """The teacher's own situations, checked under the order's house rules."""
        adopted: list[Situation] = []
        for number, written in enumerate(self.situations, 1):
            try:
                if (situation := _adopt(written, order)) in adopted:
                    raise BadInput.because(
                        "recipe.repeated",
                        "It repeats number {number}. Remove it.",
                        number=adopted.index(situation) + 1,
                    )
            except BadInput as error:
                raise BadInput.because(
                    "recipe.situation",
                    "Situation {number} of the recipe: {cause}",
                    number=number,
                    cause=error,
                ) from None
            adopted.append(situation)
        return tuple(adopted)


def default_count(kinds: Iterable[str], layout: Layout) -> int:
    """As many exercises as suit the layout. Only plain sums fit thirty to a page."""
    if layout == "compact" and set(kinds) <= _ONE_LINE_KINDS:
        return _COMPACT_COUNT
    return _LARGE_COUNT if layout == "large" else COUNT


def _letters(word: str) -> Letters:
    choices: tuple[Letters, ...] = get_args(Letters)
    by_folded = {letters.casefold(): letters for letters in choices}
    if word.casefold() not in by_folded:
        raise unknown("set of letters", word, choices)
    return by_folded[word.casefold()]


def _kind_named_in(written: Mapping[str, object]) -> str:
    """The kind that a situation names, or that its keys imply. It is empty if there is none."""
    given = {normal(key): value for key, value in written.items()}
    implied = next((kind for key, kind in _KIND_BY_FIELD.items() if key in given), "")
    return normal(str(given.get("kind", implied)))


def _adopt(written: Mapping[str, object], order: Order) -> Situation:
    given = {normal(key): value for key, value in written.items() if normal(key) != "kind"}
    if not (name := _kind_named_in(written)):
        raise BadInput.because(
            "recipe.no-kind", 'It does not say what kind it is. Add a line such as kind = "share".'
        )
    kind = KINDS[one_of("kind", name, KINDS)]
    return Situation(kind.id, kind.read_situation(given, context_for(kind, order, LEVELS[-1])))
