"""The first screen: a year, an aim, a sheet's code or a saved recipe leads to the editor."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from explain.exercises.curriculum import YEAR_OF_AIM
from explain.games import GAMES
from explain.kinds import KINDS, kind_title
from explain.studio import editor, form, jobs, saved, state
from explain.studio.faults import Fault, Faulty, blaming
from explain.worksheet.class_list import MOST_MIB
from explain.worksheet.code_v1 import MIXES
from explain.worksheet.order import Order
from explain.worksheet.recipe import Recipe
from verify.files import MIB

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def front() -> str:
    return _front({}, {})


@blueprint.post("/")
def reopen() -> ResponseReturnValue:
    by_code, typed = "code" in request.form, request.form.to_dict()
    try:
        if upload := request.files.get("pupils-file"):
            typed["pupils"] = saved.class_list_text(upload.read())
        order, fields = _from_code(typed) if by_code else _from_recipe()
    except Faulty as error:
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
    years = {year: [kind_title(kind, language) for kind in mix] for year, mix in MIXES.items()}
    aims = {aim: (year, _kinds_for(aim, year)) for aim, year in YEAR_OF_AIM.items()}
    return state.page(
        "studio/start.html",
        years=years,
        mixes=MIXES,
        aims=aims,
        banner=next(iter(GAMES.values())).banner(),
        house_rules=state.house_rules_in_words(),
        fields=typed,
        most_bytes=MOST_MIB * MIB,
        errors=errors,
    )


def _kinds_for(aim: str, year: int) -> list[str]:
    """Those that are meant for the aim's year, if any are."""
    citing = [kind for kind in KINDS.values() if aim in kind.aims]
    return [kind.id for kind in [kind for kind in citing if year in kind.years] or citing]


def _uploaded_recipe() -> Recipe | None:
    upload = request.files.get("recipe")
    return saved.parse_recipe(upload.read()) if upload else None


def _from_code(typed: dict[str, str]) -> tuple[Order, form.Fields]:
    recipe, class_list = _uploaded_recipe() or Recipe(), typed.get("pupils", "")
    pupils = form.read_pupils(class_list)
    order = jobs.run("code", jobs.decoded, "".join(typed["code"].split()), pupils, recipe)
    fields = form.fields_of(order, recipe.situations)
    fields.update({"pupils": class_list, "view": "fasit"})
    fields["title"] = recipe.plain_title()
    return order, fields


def _from_recipe() -> tuple[Order, form.Fields]:
    if (recipe := _uploaded_recipe()) is None:
        raise Faulty(Fault("recipe", "recipe.none"))
    # The editor checks the situations, since it can show and remove them.
    count = 1 if recipe.situations and recipe.count == 0 else recipe.count
    language = recipe.language or state.language()
    with blaming("recipe"):
        order = replace(recipe, situations=(), count=count, title=None, language=language).order()
    fields = form.fields_of(order, recipe.situations)
    fields["title"] = recipe.plain_title()
    if recipe.count is not None:
        fields["count"] = str(recipe.count)
    return order, fields
