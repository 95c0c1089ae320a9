"""The studio as a Flask application."""

import re
import traceback
from functools import partial
from typing import TYPE_CHECKING

from flask import Flask, current_app
from werkzeug.exceptions import HTTPException

from explain.language.norsk import Language
from explain.studio import class_table, editor, guards, start, state
from explain.studio.tools import (
    game_screens,
    house_rules,
    marking,
    practice,
    projector,
    sharing,
    units,
)
from verify.budget import Limits
from verify.engines.workers.jobs import Runner
from verify.errors import BadInput, LimitReached

if TYPE_CHECKING:
    from verify.engines.workers.supervisor import Standby

SECONDS = 120
"""The time limit for one piece of work, unless `--timeout` says otherwise."""

_REFUSALS = {403: "stranger", 404: "missing", 413: "large", 503: "limit"}


def create_app(
    language: Language = "nb",
    limits: Limits | None = None,
    seed: int = 1,
    standby: "Standby | None" = None,
    *,
    runner: Runner | None = None,
    published: str = "",
    in_browser: bool = False,
) -> Flask:
    """Builds the app. `runner` does its work: pass `run_in_process` where there are no processes.

    Without a runner, the work is done in worker processes. `standby`, which the caller closes,
    then keeps them loaded between requests. `published` is the address of a studio that pupils
    can reach. `in_browser` says that the app itself runs in the page, with no server.
    """
    if runner is None:
        from verify.engines.workers import supervisor

        runner = partial(supervisor.run, standby=standby)
    app = Flask(__name__, static_folder=None)
    app.request_class = guards.MemoryRequest
    app.config.update(
        LANGUAGE=language,
        LIMITS=limits or Limits(SECONDS),
        SEED=seed,
        RUNNER=runner,
        PUBLISHED=published,
        IN_BROWSER=in_browser,
        MAX_CONTENT_LENGTH=guards.MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=guards.MOST_BYTES,
    )
    app.before_request(guards.refuse_strangers)
    app.after_request(guards.protect)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(BadInput, lambda error: _problem("address", 400))
    app.register_error_handler(LimitReached, lambda error: _problem("limit", 503))
    app.register_error_handler(Exception, _failed)
    for screen in (start, editor, class_table, house_rules, projector, practice, sharing, marking):
        app.register_blueprint(screen.blueprint)
    app.register_blueprint(units.blueprint)
    game_screens.add_to(app)
    return app


def _refused(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    return _problem(_REFUSALS.get(status, "address"), status)


def _failed(error: Exception) -> tuple[str, int]:
    """Logs where it happened, but not the message, which could hold a pupil's name."""
    in_worker = re.findall(r'(?m)^  File ".*", line \d+, in .*\n', str(error))
    frames = "".join([*traceback.format_tb(error.__traceback__), *in_worker])
    current_app.logger.error("%s, a fault in Regelvakt:\n%s", type(error).__name__, frames)
    return _problem("fault", 500)


def _problem(name: str, status: int) -> tuple[str, int]:
    return state.page("studio/problem.html", problem=name), status
