"""What every screen shares. The language, the house rules and the sheet travel in the address."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from flask import current_app, g, request, url_for

from explain.booklet.house_rules import sentences
from explain.document.blocks import as_plain
from explain.draw import theme
from explain.games import GAMES
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts
from explain.render.html import render_page
from verify import games
from verify.engines.workers.jobs import Job
from verify.errors import BadInput, LimitReached
from verify.readings import HouseRules
from verify.results import Undecided
from verify.rulefile import read_all_choices

Result = TypeVar("Result")


class BadAddress(BadInput):
    """The address names a house rule that does not exist."""


def language() -> Language:
    asked = request.args.get("language")
    default: Language = current_app.config["LANGUAGE"]
    return next((known for known in LANGUAGES if known == asked), default)


def seed() -> int:
    return int(current_app.config["SEED"])


def published() -> str:
    """The address at which pupils can reach a studio, or empty if none is known."""
    return str(current_app.config["PUBLISHED"])


def house_rules() -> HouseRules:
    try:
        return games.house_rules(read_all_choices(request.args.getlist("rule"), None))
    except BadInput as error:
        raise BadAddress(str(error)) from None


def house_rules_in_words() -> list[str]:
    changed = house_rules().changed
    return [as_plain(rule) for readings in changed for rule in sentences(language(), readings)]


def carried() -> dict[str, Any]:
    """The part of the query that every link passes on to the next screen."""
    try:
        rules = house_rules().flags()
    except BadAddress:
        rules = []
    kept: dict[str, Any] = {"language": language(), "rule": rules}
    # The query of the editor that the teacher came from.
    if editing := request.args.get("editing"):
        kept["editing"] = editing
    return kept


def link(path: str, **query: object) -> str:
    """An address in the studio that keeps what is carried."""
    return f"{path}?{urlencode(carried() | query, doseq=True)}"


def sheets_link() -> str:
    """The address of the sheet that the teacher was editing, or else of the front page."""
    if choices := parse_qsl(request.args.get("editing", ""), keep_blank_values=True):
        return f"{link('/ark', editing=())}&{urlencode(choices)}"
    return link("/")


def nonce() -> str:
    """The random value by which the security policy allows this response's script."""
    return str(g.setdefault("nonce", secrets.token_urlsafe()))


def page(template: str, **values: object) -> str:
    """Renders a template, such as `studio/start.html`, that extends `studio/base.html`.

    It can call `texts(prefix)`, `link`, `sheets_link`, `url_for` and `carried`. Every drawing that
    it shows must be within `values`.
    """
    chosen = language()
    here = request.args.to_dict(flat=False) if request.method == "GET" else carried()
    shared: dict[str, Any] = {
        "texts": lambda prefix: Texts(chosen, prefix),
        "link": link,
        "sheets_link": sheets_link,
        "url_for": url_for,
        "carried": carried,
        "request": request,
        "game_screens": [screen for game in GAMES.values() for screen in game.screens],
        "nonce": nonce(),
        "in_browser": current_app.config["IN_BROWSER"],
        "switches": {
            other: f"?{urlencode(here | {'language': other}, doseq=True)}" for other in LANGUAGES
        },
    }
    document = tuple(_parts(values))
    return render_page(template, document, chosen, theme.DEFAULT, (), **shared | values)


def compute(work: Callable[[], Result]) -> Result:
    """Gives picklable work to the app's runner. Raises `LimitReached` or the work's `BadInput`."""
    job, config = Job("studio", work), current_app.config
    config["RUNNER"]([job], config["LIMITS"], _stop_if_nobody_waits)
    if isinstance(job.result, Undecided):
        raise LimitReached(job.result.reason)
    return job.result


def _stop_if_nobody_waits(progress: Mapping[str, str]) -> None:
    if (gone := request.environ.get("waitress.client_disconnected")) and gone():
        raise LimitReached("the browser no longer waits for it")


def _parts(value: object) -> Iterator[object]:
    """Flattens a template's values, so that the drawings among them can be found."""
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _parts(item)
    else:
        yield value
