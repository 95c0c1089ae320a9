"""«Husregler»: the questions, and the booklet and the practice table that match the answers."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from explain.booklet import FORMATS, PLAYERS
from explain.games import GAMES, booklet_file, table_file
from explain.language.texts import Texts
from explain.studio import state
from explain.studio.tools.fields import number_in
from verify.errors import LimitReached
from verify.games import house_rules as rules_chosen
from verify.games import readings_in
from verify.readings import HouseRules

blueprint = Blueprint("house_rules", __name__)

_OPEN = "open"
_TYPES = {"html": "text/html; charset=utf-8", "pdf": "application/pdf"}


@blueprint.get("/husregler")
def show() -> str:
    return _page(state.house_rules(), {})


@blueprint.get("/husregler/svar")
def take_answers() -> ResponseReturnValue:
    """Turns the form's field for each question into the `rule` that other addresses carry."""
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
        return redirect(url_for(".booklet", game=game, form=form, **query), 303)
    if wanted := request.args.get("table"):
        return redirect(url_for(".table", game=wanted, **query), 303)
    return redirect(url_for(".show", **query, confirm=1), 303)


@blueprint.get("/hefte/<game>.<form>")
def booklet(game: str, form: str) -> ResponseReturnValue:
    _require_booklet(game, form)
    language, chosen, seats = state.language(), state.house_rules(), GAMES[game].rules.players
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


@blueprint.get("/bord/<game>.html")
def table(game: str) -> ResponseReturnValue:
    language, chosen = state.language(), state.house_rules()
    if game not in GAMES or not GAMES[game].table:
        abort(404)
    readings = readings_in(chosen)[game]
    try:
        made = state.compute(partial(table_file, readings, language, state.seed()))
    except LimitReached:
        message = Texts(language, "studio_tools.table").plain("too-slow")
        return _page(chosen, {f"table-{game}": message}), 503
    attachment = f"attachment; filename={game}-bord-{language}.html"
    return made, {"Content-Type": _TYPES["html"], "Content-Disposition": attachment}


def _require_booklet(game: str, form: str) -> None:
    if game not in GAMES or not GAMES[game].booklet or form not in (_OPEN, *FORMATS):
        abort(404)


def _page(chosen: HouseRules, errors: Mapping[str, str]) -> str:
    language = state.language()
    sections = [
        {
            "game": game,
            "questions": game.questions(language) if game.questions else (),
            "in_force": chosen[game.rules.readings].to_json(),
            "standard": game.rules.readings().to_json(),
            "players": number_in(f"players-{game.id}", game.rules.players) or PLAYERS,
        }
        for game in GAMES.values()
    ]
    return state.page(
        "studio/tools/house_rules.html",
        sections=sections,
        errors=errors,
        confirmed=state.house_rules_in_words() if "confirm" in request.args else None,
    )
