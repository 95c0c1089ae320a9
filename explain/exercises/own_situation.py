"""Reads the fields of a teacher's own situation, as a recipe gives them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from verify.cards import SUITS, Rank, card_name, parse_cards
from verify.errors import BadInput, require_range, shortened, unknown

Fields = Mapping[str, object]

_WHOLE = re.compile(r"(-?[0-9]{1,12})(?:\.0)?")


def require_keys(fields: Fields, required: Sequence[str], optional: Sequence[str] = ()) -> None:
    """An unknown key is named first, since it is often a misspelling of the missing one."""
    valid = (*required, *optional)
    for key in fields:
        if key not in valid:
            raise unknown("key", key, valid)
    for key in required:
        _value(fields, key)


def whole_number(fields: Fields, key: str, low: int, high: int, default: int | None = None) -> int:
    """Both ends included. Without a default, the key is required."""
    return _whole(key, _value(fields, key, default), low, high)


def whole_numbers(fields: Fields, key: str, low: int, high: int) -> tuple[int, ...]:
    """From a list, or from one text such as "3 4"."""
    return tuple(_whole(key, word, low, high) for word in _words(key, _value(fields, key)))


def text(fields: Fields, key: str, default: str | None = None) -> str:
    value = _value(fields, key, default)
    if not isinstance(value, str):
        raise BadInput.because(
            "own.text",
            "'{field}' must be text in quotes, not {value!r}.",
            field=key,
            value=shortened(str(value)),
        )
    return value.strip()


def cards(fields: Fields, key: str, default: str | None = None) -> tuple[Rank, ...]:
    """In the order written, from a list or from one text such as "2 4 9"."""
    words = _words(key, _value(fields, key, default))
    try:
        return parse_cards(" ".join(words))
    except BadInput as error:
        raise BadInput.because(
            "own.within", "In '{field}': {cause}", field=key, cause=error
        ) from None


def require_one_deck(ranks: Iterable[Rank]) -> None:
    for rank, count in Counter(ranks).items():
        if count > SUITS:
            raise BadInput.because(
                "own.deck",
                "This needs {count} {cards}, but a deck has only {most}. Remove some.",
                count=count,
                cards=card_name(rank, plural=True),
                most=SUITS,
            )


def _value(fields: Fields, key: str, default: object = None) -> object:
    if (value := fields.get(key, default)) is None:
        raise BadInput.because(
            "own.missing", "'{field}' is missing. Add a line that starts with {field} =.", field=key
        )
    return value


def _whole(key: str, value: object, low: int, high: int) -> int:
    if not (match := _WHOLE.fullmatch(str(value).strip())):
        raise BadInput.because(
            "own.number",
            "'{field}' must be a whole number from {low} to {high}, not {value!r}.",
            field=key,
            low=low,
            high=high,
            value=shortened(str(value)),
        )
    require_range(f"'{key}'", number := int(match[1]), low, high)
    return number


def _words(key: str, value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    if not all(type(item) in (str, int) for item in items):
        raise BadInput.because(
            "own.list",
            "'{field}' must be a list such as \"2 4 9\", not {value!r}.",
            field=key,
            value=shortened(str(value)),
        )
    return " ".join(map(str, items)).replace(",", " ").split()
