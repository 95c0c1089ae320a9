"""House rules from a TOML file and from `--rule` flags."""

import re
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from verify.errors import BadInput, quoted, unknown
from verify.files import read_text
from verify.games import GAMES
from verify.readings import BaseReadings

VERSION = 1

Readings = TypeVar("Readings", bound=BaseReadings)
Content = TypeVar("Content")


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
    return read_toml(path, choices_in)


def read_all_choices(flags: Iterable[str], file: Path | None) -> dict[str, dict[str, str]]:
    """For a command that serves both games: the choices of each game that has any."""
    by_game = read_rule_file(file) if file else {}
    pairs: dict[str, list[tuple[str, str]]] = {}
    for question, reading in map(_split_flag, flags):
        if (game := _game_asking(normal(question))) is None:
            raise unknown(
                "question", question, (q for g in GAMES.values() for q in g.readings.questions())
            )
        pairs.setdefault(game, []).append((question, reading))
    for game, chosen in pairs.items():
        by_game[game] = by_game.get(game, {}) | _checked(game, chosen)
    return by_game


def is_rule_key(key: str) -> bool:
    return key == "version" or key in GAMES or _game_asking(key) is not None


def read_toml(path: Path, interpret: Callable[[dict[str, Any]], Content]) -> Content:
    """Any error names the file."""
    # Text pasted from a page or a word processor brings hard spaces, which TOML refuses.
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return interpret(_parse_toml(text))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply.") from None
    except ValueError as error:
        lines = text.split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = (lines[int(place[1]) - 1] if place else text.rstrip().split("\n")[-1]).strip()
        raise BadInput(f"Not valid TOML: {error}, in {quoted(line)}. {_mend(line)}") from None


def _mend(line: str) -> str:
    words = re.findall(r"[\w-]+", line.split("#")[0])
    if line.startswith("[") and words:
        return f"Write [{normal(' '.join(words))}] on a line of its own, once."
    if len(words) == 2 and words[1].isdigit():
        return f"Write {words[0]} = {words[1]}, once."
    if len(words) == 2:
        return f'Write {words[0]} = "{words[1]}", with straight quotes, once.'
    return 'Each line is a heading such as [delkonge], or a setting such as equal = "forbidden".'


def choices_in(document: dict[str, Any]) -> dict[str, dict[str, str]]:
    for key, version in document.items():
        if normal(key) == "version" and str(version) != str(VERSION):
            raise BadInput(
                f"This release reads files of version {VERSION}, not {version!r}. "
                f"Upgrade Regelvakt, or write version = {VERSION}."
            )
    pairs: dict[str, list[tuple[str, object]]] = {}
    for key, table in document.items():
        name = normal(key)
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
    owner = _game_asking(name := normal(flag))
    example = f"{name}={GAMES[owner].readings.questions()[name][1]}" if owner else "equal=forbidden"
    raise BadInput(f"--rule takes QUESTION=READING, not {quoted(flag)}. Try --rule {example}.")


def _checked(game: str, pairs: Iterable[tuple[str, object]]) -> dict[str, str]:
    questions = GAMES[game].readings.questions()
    choices: dict[str, str] = {}
    for written, answer in pairs:
        question, reading = normal(written), normal(str(answer))
        if question == "version":
            raise BadInput("'version' is no question. It belongs on the first line of a rule file.")
        if (owner := _game_asking(question)) not in (None, game):
            raise BadInput(
                f"'{question}' is a question of {owner}, not of {game}. "
                f"Choose from: {', '.join(questions)}."
            )
        GAMES[game].readings().choosing({question: reading})
        if choices.setdefault(question, reading) != reading:
            raise BadInput(
                f"'{question}' is given as both '{choices[question]}' and '{reading}'. Keep one."
            )
    return choices


def _game_asking(question: str) -> str | None:
    return next((game for game, of in GAMES.items() if question in of.readings.questions()), None)


def normal(word: str) -> str:
    """Letter case does not matter, nor whether words are joined by `-`, `_` or a space."""
    return re.sub(r"[\s_]+", "-", word.strip().casefold())
