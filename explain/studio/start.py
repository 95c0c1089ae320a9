"""The first screen: a year, an aim, a sheet's code or a saved recipe leads to the editor."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from explain.exercises.curriculum import YEAR_OF_AIM
from explain.exercises.kind import YEARS
from explain.games import GAMES
from explain.kinds import KINDS, kind_title, mix
from explain.language.norsk import Language
from explain.studio import editor, files, form, jobs, state
from explain.studio.errors import FieldErrors, errors_at
from explain.worksheet import code
from explain.worksheet.class_list import MOST_MIB
from explain.worksheet.order import Order
from explain.worksheet.recipe import Recipe
from verify.errors import BadInput
from verify.files import MIB

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def front() -> str:
    return _front({}, {})


@blueprint.post("/")
def reopen() -> ResponseReturnValue:
    by_code, typed = "code" in request.form, request.form.to_dict()
    try:
        if (class_list := _upload("pupils-file")) is not None:
            typed["pupils"] = jobs.run("pupils", files.class_list_text, class_list)
        recipe = _upload("recipe")
        if by_code:
            pupils = typed.get("pupils", "")
            order, fields = jobs.run("code", _from_code, typed["code"], pupils, recipe)
        else:
            order, fields = jobs.run("recipe", _from_recipe, recipe, state.language())
    except FieldErrors as error:
        errors = error.worded(state.language())
        if by_code and "recipe" in errors:
            errors["code-recipe"] = errors.pop("recipe")
        return _front(typed, errors), 422
    rules = order.rules
    if (order.language, rules) != (state.language(), state.house_rules()):
        # The set's own language and rules belong in the address. 307 sends the form there again.
        query = urlencode({"language": order.language, "rule": rules.flags()}, doseq=True)
        return redirect(f"/?{query}", 307)
    return editor.screen(fields)


def _front(typed: dict[str, str], errors: dict[str, str]) -> str:
    language = state.language()
    years = {year: [kind_title(kind, language) for kind in mix(year)] for year in YEARS}
    return state.page(
        "studio/start.html",
        years=years,
        mix=mix,
        aims=list(_aims()),
        banner=next(iter(GAMES.values())).banner(),
        house_rules=state.house_rules_in_words(),
        fields=typed,
        most_bytes=MOST_MIB * MIB,
        errors=errors,
    )


def _aims() -> Iterator[tuple[str, int, list[str]]]:
    """Each aim that some kind practises, with the first year for it and that year's kinds."""
    for aim, aim_year in YEAR_OF_AIM.items():
        if citing := [kind for kind in KINDS.values() if aim in kind.aims]:
            year = max(aim_year, min(kind.years[0] for kind in citing))
            suited = [kind for kind in citing if year in kind.years] or citing
            yield aim, year, [kind.id for kind in suited]


def _upload(name: str) -> bytes | None:
    upload = request.files.get(name)
    return upload.read() if upload else None


def _from_code(typed: str, class_list: str, upload: bytes | None) -> tuple[Order, form.Fields]:
    recipe = Recipe() if upload is None else files.parse_recipe(upload)
    with errors_at("pupils"):
        pupils = form.read_pupils(class_list)
    with errors_at("code"):
        order = code.decode("".join(typed.split()), pupils, recipe.adopt)
    fields = form.fields_of(order, recipe.situations)
    fields.update({"pupils": class_list, "view": "fasit"})
    fields["title"] = recipe.plain_title()
    return order, fields


def _from_recipe(upload: bytes | None, language: Language) -> tuple[Order, form.Fields]:
    if upload is None:
        raise FieldErrors({"recipe": BadInput.because("studio.no-file", "Choose a file first.")})
    recipe = files.parse_recipe(upload)
    # The editor checks the situations and the title, since the teacher can mend them there.
    count = 1 if recipe.situations and recipe.count == 0 else recipe.count
    plain = replace(recipe, situations=(), count=count, title=None)
    with errors_at("recipe"):
        order = replace(plain, language=recipe.language or language).order()
    fields = form.fields_of(order, recipe.situations)
    fields["title"] = recipe.plain_title()
    if recipe.count is not None:
        fields["count"] = str(recipe.count)
    return order, fields
