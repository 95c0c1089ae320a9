"""The one reader for the TOML files that users write: rule files and recipes."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from verify.errors import BadInput, shortened
from verify.files import Decoded, decode, read_bytes

Content = TypeVar("Content")

# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_MOST_DOTS_IN_A_LINE = 100
_MOST_DOTS = _MOST_LINES = 10_000


@dataclass(frozen=True)
class TomlFile(Generic[Content]):
    content: Content
    decoded: Decoded
    """The text as it was read. Show its encoding to the user unless it `is_utf8`."""


def read_toml(
    source: bytes | Path, interpret: Callable[[dict[str, Any]], Content]
) -> TomlFile[Content]:
    """Parses a file or an upload, and lets `interpret` check and convert the document.

    Given a path, every error names it.
    """
    if isinstance(source, bytes):
        decoded = decode(source)
        return TomlFile(interpret(_parse(decoded.text)), decoded)
    data = read_bytes(source)
    try:
        return read_toml(data, interpret)
    except BadInput as error:
        raise error.in_file(source) from None


def normal(word: str) -> str:
    """Folds a key or a value, so that letter case and the choice of `-`, `_` or space are lost."""
    return re.sub(r"[\s_]+", "-", word.strip().casefold())


def _parse(text: str) -> dict[str, Any]:
    # Text pasted from a page or a word processor brings hard spaces, which TOML refuses.
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    lines = text.rstrip().split("\n")
    _require_cheap_to_parse(lines)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput.because("toml.nested", "Its brackets are nested too deeply.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = shortened(lines[number - 1].strip())
        raise BadInput.because(
            "toml.syntax",
            "Not valid TOML: {reason}, in {text!r}. {advice}",
            line=number,
            text=line,
            reason=shortened(str(error), 120),
            advice=_advice(line),
        ) from None


def _require_cheap_to_parse(lines: list[str]) -> None:
    dots = [len(re.findall(r"\.+", line)) for line in lines]
    if max(dots) > _MOST_DOTS_IN_A_LINE:
        raise BadInput.because(
            "toml.dots",
            "Line {line} has more than {most} full stops. Shorten it, or remove it.",
            line=dots.index(max(dots)) + 1,
            most=_MOST_DOTS_IN_A_LINE,
        )
    if len(lines) > _MOST_LINES or sum(dots) > _MOST_DOTS:
        raise BadInput.because(
            "toml.long", "It is too long to be a rule file or a recipe. Check the file's name."
        )


def _advice(line: str) -> str:
    """Says how the line that failed to parse was most likely meant to be written."""
    words = re.findall(r"[\w-]+", line.split("#")[0])
    if line.startswith("[") and words:
        return f"Write [{normal(' '.join(words))}] on a line of its own, once."
    if len(words) == 2 and words[1].isdigit():
        return f"Write {words[0]} = {words[1]}, once."
    if len(words) == 2:
        return f'Write {words[0]} = "{words[1]}", with straight quotes, once.'
    return 'Each line is a heading such as [name], or a setting such as key = "value".'
