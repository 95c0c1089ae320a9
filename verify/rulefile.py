"""House rules from a TOML file and from `--rule` flags."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from verify.delkonge import rules as delkonge
from verify.errors import BadInput, quoted, unknown
from verify.files import read_text
from verify.kongens_gull import rules as kongens_gull
from verify.readings import BaseReadings

VERSION = 1
GAMES: Mapping[str, type[BaseReadings]] = {
    readings.game: readings for readings in (delkonge.Readings, kongens_gull.Readings)
}

Readings = TypeVar("Readings", bound=BaseReadings)


def choose_readings(
    game: type[Readings], flags: Iterable[str] = (), file: Path | None = None
) -> Readings:
    """The standard readings, changed first by the file and then by the flags."""
    return game().choosing(read_choices(game, flags, file))


def read_choices(
    game: type[BaseReadings], flags: Iterable[str] = (), file: Path | None = None
) -> dict[str, str]:
    from_file = read_rule_file(file).get(game.game, {}) if file else {}
    return from_file | _checked(game.game, map(_split_flag, flags))


def read_rule_file(path: Path) -> dict[str, dict[str, str]]:
    """The file's choices for each game. All of it is checked, whichever game is being played."""
    # Text pasted from a page or a word processor brings hard spaces, which TOML refuses.
    text = unicodedata.normalize("NFKC", read_text(path))
    try:
        return _choices(_parse_toml(text))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply for a rule file.") from None
    except ValueError as error:
        lines = text.split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = (lines[int(place[1]) - 1] if place else text.rstrip().split("\n")[-1]).strip()
        raise BadInput(f"Not valid TOML: {error}, in {quoted(line)}. {_mend(line)}") from None


def _mend(line: str) -> str:
    words = re.findall(r"[\w-]+", line.split("#")[0])
    if line.startswith("[") and words:
        return f"Write [{_normal(' '.join(words))}] on a line of its own, once."
    if len(words) == 2 and _normal(words[0]) != "version":
        return f'Write {words[0]} = "{words[1]}", with straight quotes, once.'
    return 'A rule file has lines such as [delkonge] and equal = "forbidden".'


def _choices(document: dict[str, Any]) -> dict[str, dict[str, str]]:
    for key, version in document.items():
        if _normal(key) == "version" and str(version) != str(VERSION):
            raise BadInput(
                f"This release reads rule files of version {VERSION}, not {version!r}. "
                f"Upgrade Regelvakt, or write version = {VERSION}."
            )
    pairs: dict[str, list[tuple[str, object]]] = {}
    for key, table in document.items():
        name = _normal(key)
        if name == "version":
            continue
        if (owner := _game_asking(name)) is not None:
            raise BadInput(f"{quoted(key)} stands outside a table. Put [{owner}] above it.")
        if name not in GAMES:
            raise unknown("game or key", key, [*GAMES, "version"])
        if not isinstance(table, dict):
            raise BadInput(f"{quoted(key)} must be a table. Write [{name}] on a line of its own.")
        pairs.setdefault(name, []).extend(table.items())
    return {game: _checked(game, choices) for game, choices in pairs.items()}


def _split_flag(flag: str) -> tuple[str, str]:
    question, equals, reading = flag.partition("=")
    if equals:
        return question, reading
    owner = _game_asking(name := _normal(flag))
    example = f"{name}={GAMES[owner].questions()[name][1]}" if owner else "equal=forbidden"
    raise BadInput(f"--rule takes QUESTION=READING, not {quoted(flag)}. Try --rule {example}.")


def _checked(game: str, pairs: Iterable[tuple[str, object]]) -> dict[str, str]:
    questions = GAMES[game].questions()
    choices: dict[str, str] = {}
    for written, answer in pairs:
        question, reading = _normal(written), _normal(str(answer))
        if question == "version":
            raise BadInput("'version' is no question. It belongs on the first line of a rule file.")
        if (owner := _game_asking(question)) not in (None, game):
            raise BadInput(
                f"'{question}' is a question of {owner}, not of {game}. "
                f"Choose from: {', '.join(questions)}."
            )
        GAMES[game]().choosing({question: reading})
        if choices.setdefault(question, reading) != reading:
            raise BadInput(
                f"'{question}' is given as both '{choices[question]}' and '{reading}'. Keep one."
            )
    return choices


def _game_asking(question: str) -> str | None:
    return next((game for game, of in GAMES.items() if question in of.questions()), None)


def _normal(word: str) -> str:
    """Letter case does not matter, nor whether words are joined by `-`, `_` or a space."""
    return re.sub(r"[\s_]+", "-", word.strip().casefold())
