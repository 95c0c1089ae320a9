"""Serves the screens that a game brings along, such as «Er dette lov?»."""

from functools import partial

from flask import Flask, request

from explain.game import Game
from explain.games import GAMES
from explain.screens import Screen
from explain.studio import state


def add_to(app: Flask) -> None:
    for game in GAMES.values():
        for screen in game.screens:
            app.add_url_rule(screen.path, screen.path, partial(_show, game, screen))


def _show(game: Game, screen: Screen) -> tuple[str, int]:
    readings = state.house_rules()[game.rules.readings]
    values = screen.values(request.args.to_dict(flat=False), readings, state.language())
    return state.page(screen.template, **values), 400 if values["errors"] else 200
