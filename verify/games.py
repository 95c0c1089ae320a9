"""The one list of games that `verify` knows."""

from collections.abc import Mapping

from verify.delkonge.game import DELKONGE
from verify.game import Game
from verify.kongens_gull.game import KONGENS_GULL
from verify.readings import BaseReadings, HouseRules

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Adds a game, so that rule files and `--rule` can give it house rules."""
    GAMES[game.id] = game


def house_rules(choices: Mapping[str, Mapping[str, str]]) -> HouseRules:
    """Builds house rules from the chosen readings, given by game id and then by question id."""
    return HouseRules.of(
        *(GAMES[game].readings().choosing(chosen) for game, chosen in choices.items())
    )


def readings_in(rules: HouseRules) -> dict[str, BaseReadings]:
    """The readings in force for every game, by game id."""
    return {game.id: rules[game.readings] for game in GAMES.values()}


def answers_in(rules: HouseRules) -> dict[str, str]:
    """The reading in force for every question of every game, by question id."""
    return {q: a for game in readings_in(rules).values() for q, a in game.to_json().items()}


register(DELKONGE)
register(KONGENS_GULL)
