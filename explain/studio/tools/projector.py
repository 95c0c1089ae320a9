"""A sheet on the projector: one exercise at a time, and its solution step by step."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, request

from explain.exercises.wording import Wording
from explain.language.texts import Texts
from explain.studio import state
from explain.studio.tools.fields import number_in
from explain.worksheet import code
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from verify.errors import BadInput, LimitReached

blueprint = Blueprint("projector", __name__)

_TEMPLATE = "studio/tools/projector.html"


@blueprint.get("/prosjektor")
def show() -> tuple[str, int]:
    if "code" not in request.args:
        return state.page(_TEMPLATE, exercises=(), errors={}), 200
    try:
        order = code.decode(request.args["code"].strip())
    except BadInput as error:
        return _refused("code", "extras" if "--pupils" in str(error) else "code"), 400
    if (number := number_in("sheet", range(1, order.variants + 1), 1)) is None:
        return _refused("sheet", "sheet", sheets=order.variants), 400
    try:
        title, exercises = state.compute(partial(_sheet, order, number))
    except BadInput:
        return _refused("code", "impossible"), 400
    except LimitReached:
        return _refused("code", "too-slow"), 503
    values = {"title": title, "exercises": exercises, "written_in": order.language}
    return state.page(_TEMPLATE, errors={}, **values), 200


def _sheet(order: Order, number: int) -> tuple[str, tuple[Wording, ...]]:
    # A sheet depends only on those before it, so the rest of the set is not made.
    sheet = generate(replace(order, variants=number)).sheets[-1]
    return sheet.title, tuple(exercise.wording for exercise in sheet.exercises)


def _refused(field: str, fault: str, **values: object) -> str:
    message = Texts(state.language(), "studio_tools.projector.errors").plain(fault, **values)
    return state.page(_TEMPLATE, exercises=(), errors={field: message})
