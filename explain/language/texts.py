"""What pupils and teachers read, from `templates/text/LANGUAGE/*.toml`.

A text is a Jinja2 template in which `**this**` is bold and `` `this` `` is arithmetic. Values put
into it stay plain text. A missing text or value is an error, never a fallback.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from explain.document.blocks import Rich, Span, Style, as_plain
from explain.language import norsk
from explain.language.norsk import HARD_SPACE, Language
from explain.resources import TEMPLATES
from verify.cards import Rank, card_name

_FOLDERS = [TEMPLATES / "text"]

# Markup becomes control characters before any value is put in, and values lose theirs.
_MARKS: Mapping[Style, str] = {"strong": "\x01", "math": "\x02"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")
_MARKED = re.compile("(\x01.*?\x01|\x02.*?\x02)")
_STYLES = {mark: style for style, mark in _MARKS.items()}
_SPACES = re.compile("[ \n]{2,}|\n")
_BARE_VALUE = re.compile(r"\{\{ ([a-z_]+) \}\}")


class MissingText(LookupError):
    pass


class Noun(NamedTuple):
    article: str
    """en, ei or et; ein, ei or eit."""
    singular: str
    definite: str
    plural: str
    definite_plural: str


def add_folder(folder: Path) -> None:
    """Lets a game or a kind from outside the package bring its own `nb/` and `nn/` texts."""
    if folder not in _FOLDERS:
        _FOLDERS.append(folder)


@cache
def catalogue(language: Language, name: str) -> Mapping[str, str]:
    """One file's texts. A key is the file's name and its tables' names, joined by dots."""
    for folder in _FOLDERS:
        if (path := folder / language / f"{name}.toml").is_file():
            return dict(_flatten(name, tomllib.loads(path.read_text(encoding="utf-8"))))
    raise MissingText(f"There are no texts '{name}' in {language}.")


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value


class Texts:
    """The texts under one key prefix, such as `Texts("nb", "page.stepper")`."""

    def __init__(self, language: Language, prefix: str) -> None:
        self.language, self.prefix = language, prefix

    def under(self, key: str) -> "Texts":
        return Texts(self.language, f"{self.prefix}.{key}")

    def rich(self, key: str, /, **values: object) -> Rich:
        name = f"{self.prefix}.{key}"
        if all(type(value) in (int, str) for value in values.values()):
            return _remembered(self.language, name, tuple(values.items()))
        return _filled_in(self.language, name, values)

    def plain(self, key: str, /, **values: object) -> str:
        return as_plain(self.rich(key, **values))


def game_texts(language: Language, game: str, name: str) -> Texts:
    """The texts in a game's own folder, such as `booklet` or `site.lesson`."""
    return Texts(language, f"{game.replace('-', '_')}/{name}")


class Grammar:
    """Agreement, by the nouns in `words.toml`. Each public method is also a filter in texts."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def _noun(self, key: str | Rank) -> Noun:
        """A noun goes by its English key, and a card also by its rank."""
        name = key if isinstance(key, str) else card_name(key)
        return Noun(*_source(self._language, f"words.nouns.{name}").split(", "))

    def word(self, noun: str | Rank) -> str:
        """åtter"""
        return self._noun(noun).singular

    def a(self, noun: str | Rank) -> str:
        """en åtter"""
        return f"{self._noun(noun).article} {self.word(noun)}"

    def the(self, noun: str | Rank) -> str:
        """åtteren"""
        return self._noun(noun).definite

    def plural(self, noun: str | Rank) -> str:
        """åttere"""
        return self._noun(noun).plural

    def the_plural(self, noun: str | Rank) -> str:
        """åtterne"""
        return self._noun(noun).definite_plural

    def count(self, amount: int, noun: str | Rank) -> str:
        """1 gullbrikke, 2 gullbrikker"""
        return f"{norsk.number(amount)}{HARD_SPACE}{self._counted(amount, noun)}"

    def spelled(self, amount: int, noun: str | Rank | None = None) -> str:
        """ett kort, én åtter, to kort. Past twelve it is digits."""
        numerals = _source(self._language, "words.numerals").split(", ")
        numeral = numerals[amount] if amount < len(numerals) else norsk.number(amount)
        if noun is None:
            return numeral
        if amount == 1:
            numeral = _source(self._language, f"words.one.{self._noun(noun).article}")
        return f"{numeral} {self._counted(amount, noun)}"

    def listing(self, items: Iterable[object], last: str = "og") -> str:
        """2, 3 og 4"""
        *most, final = map(str, items)
        return f"{', '.join(most)} {last} {final}" if most else final

    def _counted(self, amount: int, noun: str | Rank) -> str:
        return self.word(noun) if amount == 1 else self.plural(noun)


def _source(language: Language, key: str) -> str:
    if (text := catalogue(language, key.partition(".")[0]).get(key)) is None:
        raise MissingText(f"There is no text '{key}' in {language}.")
    return text


def _filled_in(language: Language, key: str, values: Mapping[str, object]) -> Rich:
    rendered = _SPACES.sub(" ", _template(language, key)(values)).strip()
    return tuple(
        Span(_CONTROLS.sub("", piece), _STYLES.get(piece[0], "plain"))
        for piece in _MARKED.split(rendered)
        if piece
    )


@lru_cache(maxsize=1 << 12)
def _remembered(language: Language, key: str, values: tuple[tuple[str, object], ...]) -> Rich:
    """A class set has the same labels and the same small sums on sheet after sheet."""
    return _filled_in(language, key, dict(values))


@cache
def _template(language: Language, key: str) -> Callable[[Mapping[str, object]], str]:
    marked = _source(language, key).replace("**", _MARKS["strong"]).replace("`", _MARKS["math"])
    pieces = _BARE_VALUE.split(marked)
    if any("{" in piece for piece in pieces):
        template = _environment(language).from_string(marked)
        # Every rendering copies these, and a plain dict is much the fastest to copy.
        template.globals = dict(template.globals)
        return template.render
    return partial(_joined, pieces)


def _joined(pieces: list[str], values: Mapping[str, object]) -> str:
    """Fills in a text that only names values. Compiling it would take longer than all its uses."""
    try:
        return "".join(_inserted(values[one]) if at % 2 else one for at, one in enumerate(pieces))
    except KeyError as missing:
        raise jinja2.UndefinedError(f"{missing} is undefined") from None


@cache
def _environment(language: Language) -> jinja2.Environment:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_inserted)
    grammar = Grammar(language)
    environment.filters |= {n: getattr(grammar, n) for n in vars(Grammar) if not n.startswith("_")}
    environment.filters |= {
        "number": norsk.number,
        "percent": norsk.percent,
        "genitive": norsk.genitive,
        "cap": lambda text: text[:1].upper() + text[1:],
    }
    environment.globals |= {
        "division": norsk.division,
        "division_check": norsk.division_check,
        "addition": norsk.addition,
    }
    return environment


def _inserted(value: object) -> str:
    if isinstance(value, tuple) and all(isinstance(span, Span) for span in value):
        return "".join(
            f"{_MARKS.get(span.style, '')}{_inserted(span.text)}{_MARKS.get(span.style, '')}"
            for span in value
        )
    return norsk.number(value) if type(value) is int else _CONTROLS.sub("", str(value))
