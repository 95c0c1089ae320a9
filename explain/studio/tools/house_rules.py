"""«Husregler»: the questions, and the booklet and the practice table that match the answers."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from explain.booklet import FORMATS, PLAYERS
from explain.games import GAMES, booklet_file, table_file
from explain.language.texts import Texts
from explain.studio import state
from explain.studio.editor import house_rules_in_words
from explain.studio.tools.fields import number_in
from explain.studio.tools.questions import asked
from verify.delkonge import rules as delkonge_rules
from verify.errors import LimitReached
from verify.games import house_rules as rules_chosen
from verify.games import readings_in
from verify.kongens_gull import rules as gull_rules
from verify.readings import HouseRules

_PLAYERS = {
    game.Readings.game: range(game.FEWEST_PLAYERS, game.MOST_PLAYERS + 1)
    for game in (delkonge_rules, gull_rules)
}
_OPEN = "open"
_TYPES = {"html": "text/html; charset=utf-8", "pdf": "application/pdf"}


def show() -> str:
    return _page(state.house_rules(), {})


def take_answers() -> ResponseReturnValue:
    """The form has a field for each question. Every other address has `rule` instead."""
    texts = Texts(state.language(), "studio_tools.rules")
    by_game: dict[str, dict[str, str]] = {}
    errors = {}
    for readings in readings_in(state.house_rules()).values():
        for question, known in readings.questions().items():
            if (reading := request.args.get(question, readings.to_json()[question])) in known:
                by_game.setdefault(readings.game, {})[question] = reading
            else:
                errors[question] = texts.plain("unknown")
    chosen = rules_chosen(by_game)
    if errors:
        return _page(chosen, errors), 400
    query: dict[str, Any] = state.carried() | {"rule": chosen.flags()}
    query |= {n: v for n, v in request.args.items() if n.startswith(("players-", "jokers-"))}
    if wanted := request.args.get("booklet"):
        game, _, form = wanted.partition(".")
        _require_booklet(game, form)
        return redirect(url_for("tools.booklet", game=game, form=form, **query), 303)
    if wanted := request.args.get("table"):
        return redirect(url_for("tools.table", game=wanted, **query), 303)
    return redirect(url_for("tools.house_rules", **query, confirm=1), 303)


def booklet(game: str, form: str) -> ResponseReturnValue:
    _require_booklet(game, form)
    language, chosen, seats = state.language(), state.house_rules(), _PLAYERS[game]
    texts = Texts(language, "studio_tools.booklet")
    if (players := number_in(f"players-{game}", seats, PLAYERS)) is None:
        message = texts.plain("bad-players", fewest=seats[0], most=seats[-1])
        return _page(chosen, {f"players-{game}": message}), 400
    readings = readings_in(chosen)[game]
    jokers, file_format = f"jokers-{game}" in request.args, "html" if form == _OPEN else form
    try:
        made = state.compute(
            partial(booklet_file, readings, players, jokers, language, file_format)
        )
    except LimitReached:
        return _page(chosen, {f"booklet-{game}": texts.plain("too-slow")}), 503
    headers = {"Content-Type": _TYPES[file_format]}
    if form == _OPEN:
        # The studio's security policy applies beside the booklet's own.
        return made.replace(b"<script>", f'<script nonce="{state.nonce()}">'.encode()), headers
    return made, headers | {"Content-Disposition": f"attachment; filename={game}-{language}.{form}"}


def table(game: str) -> ResponseReturnValue:
    language, chosen = state.language(), state.house_rules()
    readings = readings_in(chosen).get(game) or abort(404)
    try:
        made = state.compute(partial(table_file, readings, language, current_app.config["SEED"]))
    except LimitReached:
        message = Texts(language, "studio_tools.table").plain("too-slow")
        return _page(chosen, {f"table-{game}": message}), 503
    attachment = f"attachment; filename={game}-bord-{language}.html"
    return made, {"Content-Type": _TYPES["html"], "Content-Disposition": attachment}


def _require_booklet(game: str, form: str) -> None:
    if game not in _PLAYERS or form not in (_OPEN, *FORMATS):
        abort(404)


def _page(chosen: HouseRules, errors: Mapping[str, str]) -> str:
    games = [
        {
            "id": readings.game,
            "palette": GAMES[readings.game].palette,
            "questions": asked(readings.game, state.language()),
            "in_force": readings.to_json(),
            "standard": type(readings)().to_json(),
            "seats": (seats := _PLAYERS[readings.game]),
            "players": number_in(f"players-{readings.game}", seats) or PLAYERS,
        }
        for readings in readings_in(chosen).values()
    ]
    confirmed = house_rules_in_words() if "confirm" in request.args else None
    return state.page(
        "studio/tools/house_rules.html", games=games, errors=errors, confirmed=confirmed
    )
