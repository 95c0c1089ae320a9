"""Ties each error to the field of the form beside which it is shown."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager

from explain.kinds import KINDS, field_label
from explain.language.errors import in_norwegian
from explain.language.norsk import Language
from verify.errors import BadInput

# These arise while the set is made, but one particular field is the place to mend them.
_FIELD_OF_KEY: Mapping[str | None, str] = {
    "set.level": "level",
    "set.few": "count",
    "order.total": "count",
    "order.swaps": "swaps",
}
# These go to the first of their fields that the teacher has filled in.
_CHOSEN_FIELDS_OF_KEY: Mapping[str | None, tuple[str, ...]] = {
    "numbers.no-remainder": ("divisors", "remainder"),
    "numbers.too-small": ("up-to", "divisors"),
    "numbers.method": ("method",),
    "numbers.picture": ("divisors",),
    "order.no-numbers": ("divisors", "up-to", "remainder"),
    "order.no-method": ("method",),
    "set.few-numbers": ("up-to", "divisors", "remainder"),
}


class FieldErrors(Exception):
    """What is wrong with a form, by the names of its fields."""

    def __init__(self, by_field: Mapping[str, BadInput]) -> None:
        super().__init__(by_field)
        self.by_field = by_field

    def caused_by(self, key: str) -> bool:
        return any(error.key == key for error in self.by_field.values())

    def worded(self, language: Language) -> dict[str, str]:
        return {field: worded(error, language) for field, error in self.by_field.items()}


@contextmanager
def errors_at(field: str, chosen: Container[str] = ()) -> Iterator[None]:
    """Turns a `BadInput` that is raised within into an error of this field."""
    try:
        yield
    except BadInput as error:
        filled = (name for name in _CHOSEN_FIELDS_OF_KEY.get(error.key, ()) if name in chosen)
        raise FieldErrors({next(filled, _FIELD_OF_KEY.get(error.key, field)): error}) from None


def worded(error: BadInput, language: Language) -> str:
    """The error in Norwegian, with kinds and fields called what the form calls them."""
    return in_norwegian(
        error,
        language,
        kind=lambda kind: KINDS[kind].title(language) if kind in KINDS else kind,
        field=lambda field: field_label(field, language),
    )
