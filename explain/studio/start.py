"""The first screens: a year and a topic, a code or a saved recipe lead to the editor."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from explain.exercises.curriculum import YEAR_OF_AIM
from explain.exercises.kind import YEARS
from explain.games import GAMES
from explain.kinds import KINDS
from explain.studio import editor, jobs, reopening, state, topics
from explain.studio.errors import FieldErrors
from explain.worksheet.class_list import MOST_MIB
from verify.files import MIB

blueprint = Blueprint("start", __name__)


class _Upload(NamedTuple):
    name: str
    content: bytes

    def as_text(self) -> str:
        return b64encode(self.content).decode()


@blueprint.get("/")
def front() -> str:
    return _front({}, {})


@blueprint.get("/emner")
def topics_of_a_year() -> ResponseReturnValue:
    """The pictures are drawn here, so that the first screen waits for none of them."""
    year = request.args.get("year", type=int)
    if year is None or year not in YEARS:
        return redirect(state.link("/"))
    rules = state.house_rules()
    samples = state.compute(partial(topics.samples, year, state.language(), rules, state.seed()))
    return state.page(
        "studio/topics.html",
        year=year,
        years=YEARS,
        samples=samples,
        aims=[(aim, kinds) for aim, first_year, kinds in _aims() if first_year == year],
        house_rules=state.house_rules_in_words(),
    )


@blueprint.post("/")
def reopen() -> ResponseReturnValue:
    """Opens the editor. With `switch` in the address, it only shows again what was sent."""
    uploads = _uploads()
    if "switch" in request.args:
        return _front(uploads, {})
    files = {field: upload.content for field, upload in uploads.items()}
    try:
        if "code" in request.form:
            typed = request.form["code"], request.form.get("pupils", "")
            sent = files.get("pupils-file"), files.get("code-recipe")
            order, fields = jobs.run("code", reopening.from_code, *typed, *sent)
        else:
            language = state.language()
            order, fields = jobs.run("recipe", reopening.from_recipe, files.get("recipe"), language)
    except FieldErrors as errors:
        usable = {field: one for field, one in uploads.items() if field not in errors.by_field}
        return _front(usable, errors.worded(state.language())), 422
    if (order.language, order.rules) != (state.language(), state.house_rules()):
        # The set's own language and rules belong in the address. 307 sends the form there again.
        query = urlencode({"language": order.language, "rule": order.rules.flags()}, doseq=True)
        return redirect(f"/?{query}", 307)
    return editor.screen(fields)


def _uploads() -> dict[str, _Upload]:
    """The files by their fields' ids: those just chosen, or else those that the page kept."""
    by_code = "code" in request.form
    names = {
        "pupils-file": "pupils-file",
        "code-recipe": "recipe" if by_code else "",
        "recipe": "other-recipe" if by_code else "recipe",
    }
    uploads = {}
    for field, name in names.items():
        if chosen := request.files.get(name):
            uploads[field] = _Upload(chosen.filename or "", chosen.read())
        elif (kept := request.form.get(f"{field}-content")) is not None:
            try:
                uploads[field] = _Upload(request.form[f"{field}-name"], b64decode(kept))
            except ValueError:
                abort(400)
    return uploads


def _front(kept: Mapping[str, _Upload], errors: Mapping[str, str]) -> str:
    return state.page(
        "studio/start.html",
        years=YEARS,
        games=[game for game in GAMES.values() if game.booklet or game.table],
        banner=next(iter(GAMES.values())).banner(),
        house_rules=state.house_rules_in_words(),
        fields=request.form,
        kept=kept,
        most_bytes=MOST_MIB * MIB,
        most_recipe_bytes=MIB,
        errors=errors,
    )


def _aims() -> Iterator[tuple[str, int, list[str]]]:
    """Each aim that some kind practises, with the first year for it and that year's kinds."""
    for aim, aim_year in YEAR_OF_AIM.items():
        if citing := [kind for kind in KINDS.values() if aim in kind.aims]:
            year = max(aim_year, min(kind.years[0] for kind in citing))
            suited = [kind for kind in citing if year in kind.years] or citing
            yield aim, year, [kind.id for kind in suited]
