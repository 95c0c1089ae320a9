"""House rules from a TOML file and from `--rule` flags."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from verify.errors import BadInput, quoted, shortened, unknown
from verify.games import GAMES
from verify.readings import BaseReadings, Readings
from verify.tomlfile import normal, read_toml

VERSION = 1


def choose_readings(
    game: type[Readings], flags: Iterable[str] = (), file: Path | None = None
) -> Readings:
    """Gives the standard readings, changed first by the file and then by the flags."""
    return game().choosing(read_choices(game, flags, file))


def read_choices(
    game: type[BaseReadings], flags: Iterable[str] = (), file: Path | None = None
) -> dict[str, str]:
    from_file = read_rule_file(file).get(game.game, {}) if file else {}
    return from_file | _checked(game.game, map(_split_flag, flags))


def read_rule_file(path: Path) -> dict[str, dict[str, str]]:
    """Reads the choices for each game. All are checked, whichever game is being played."""
    return read_toml(path, choices_in).content


def read_all_choices(flags: Iterable[str], file: Path | None) -> dict[str, dict[str, str]]:
    """Reads the choices by game id, for a command that serves every game."""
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


def choices_in(document: dict[str, Any]) -> dict[str, dict[str, str]]:
    for key, version in document.items():
        if normal(key) == "version" and str(version) != str(VERSION):
            raise BadInput.because(
                "toml.version",
                "This release reads files of version {known}, not {version}. "
                "Upgrade Regelvakt, or write version = {known}.",
                known=VERSION,
                version=shortened(repr(version)),
            )
    pairs: dict[str, list[tuple[str, object]]] = {}
    for key, table in document.items():
        name = normal(key)
        if name == "version":
            continue
        if (owner := _game_asking(name)) is not None:
            raise BadInput.because(
                "house-rules.outside",
                "{word!r} stands outside a table. Put [{game}] above it.",
                word=shortened(key),
                game=owner,
            )
        if name not in GAMES:
            raise unknown("game or key", key, [*GAMES, "version"])
        if not isinstance(table, dict):
            raise BadInput.because(
                "house-rules.no-table",
                "{word!r} must be a table. Write [{game}] on a line of its own.",
                word=shortened(key),
                game=name,
            )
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
            raise BadInput.because(
                "house-rules.version",
                "'version' is no question. It belongs on the first line of a rule file.",
            )
        if (owner := _game_asking(question)) not in (None, game):
            raise BadInput.because(
                "house-rules.other-game",
                "'{question}' is a question of {owner}, not of {game}. Choose from: {choices}.",
                question=question,
                owner=owner,
                game=game,
                choices=", ".join(questions),
            )
        GAMES[game].readings().choosing({question: reading})
        if choices.setdefault(question, reading) != reading:
            raise BadInput.because(
                "house-rules.twice",
                "'{question}' is given as both '{first}' and '{second}'. Keep one.",
                question=question,
                first=choices[question],
                second=reading,
            )
    return choices


def _game_asking(question: str) -> str | None:
    return next((game for game, of in GAMES.items() if question in of.readings.questions()), None)
