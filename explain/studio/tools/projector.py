"""A sheet on the projector: one exercise at a time, and its solution step by step."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import parse_qsl

from flask import Blueprint, abort, request

from explain.document.blocks import Picture
from explain.draw.qr import LONGEST_LINK, qr_code
from explain.exercises.wording import Wording
from explain.language.texts import Texts
from explain.studio import form, jobs, state
from explain.studio.errors import FieldErrors, errors_at
from explain.studio.tools.fields import number_in
from explain.worksheet import code
from explain.worksheet.class_set import ClassSet
from explain.worksheet.generate import generate
from explain.worksheet.links import practice_link
from explain.worksheet.order import MOST_SHEETS
from verify.errors import BadInput

blueprint = Blueprint("projector", __name__)

_TEMPLATE = "studio/tools/projector.html"


@blueprint.get("/prosjektor")
def show() -> tuple[str, int]:
    """Shows the sheet behind `code`, or else the one that the teacher is editing."""
    typed, editing = request.args.get("code"), request.args.get("editing")
    if typed is None and not editing:
        return _page(None), 200
    try:
        if editing and not (typed or "").strip():
            fields = form.Fields(parse_qsl(editing, keep_blank_values=True))
            fields["sheet"] = request.args.get("sheet") or fields.get("sheet", "")
            return _page(_previewed(form.with_defaults(fields, state.seed()))), 200
        number = number_in("sheet", range(1, MOST_SHEETS + 1), 1)
        return _page(jobs.run("code", _sheet_behind, typed or "", number)), 200
    except FieldErrors as errors:
        return _refused(errors)


@blueprint.post("/prosjektor")
def show_posted() -> str:
    """Shows the previewed sheet with its own title, which no address may hold."""
    fields = form.Fields(request.form)
    try:
        shown = _previewed(fields)
    except FieldErrors as errors:
        abort(503 if errors.caused_by("studio.limit") else 400)
    resent = (*form.IN_ADDRESS, "title") if fields.get("title") else ()
    return _page(shown, resend=[(name, one) for name in resent for one in fields.getlist(name)])


def _previewed(fields: form.Fields) -> ClassSet:
    submission = form.Submission(fields, state.language(), state.house_rules(), state.published())
    return jobs.run("code", jobs.shown_sheet, submission)


def _sheet_behind(typed: str, number: int | None) -> ClassSet:
    """A sheet's number that is typed with the code, as it is printed, counts before `number`."""
    with errors_at("code"):
        order, printed, _ = code.rebuild(typed)
    with errors_at("sheet"):
        if (number := printed or number) is None or number > order.variants:
            raise BadInput.because(
                "studio.sheet", "Choose a sheet from 1 to {sheets}.", sheets=order.variants
            )
    with errors_at("code"):
        return generate(order, only=number)


def _refused(errors: FieldErrors) -> tuple[str, int]:
    texts = Texts(state.language(), "studio_tools.projector.errors")
    if errors.caused_by("studio.limit"):
        return _page(None, errors={"code": texts.plain("too-slow")}), 503
    if errors.caused_by("code.other-list"):
        return _page(None, errors={"code": texts.plain("extras")}), 400
    if errors.by_field.keys() <= {"code", "sheet"}:
        return _page(None, errors=errors.worded(state.language())), 400
    return _page(None, errors={"code": texts.plain("impossible")}), 400


def _stages(wording: Wording) -> tuple[tuple[int, Picture], ...]:
    """Each picture of an exercise, with the number of steps from which it is the one shown."""
    stages = [(0, wording.picture)] if wording.picture else []
    for shown in range(1, len(wording.steps) + 1):
        picture = wording.worked and wording.worked.picture(shown)
        if picture and not (stages and stages[-1][1].drawing == picture.drawing):
            stages.append((shown, picture))
    return tuple(stages)


def _page(
    shown: ClassSet | None,
    errors: dict[str, str] | None = None,
    resend: Iterable[tuple[str, str]] = (),
) -> str:
    sheet = shown.sheets[0] if shown else None
    order = shown and replace(shown.order, published=state.published())
    link = practice_link(order, sheet) if order and sheet else ""
    return state.page(
        _TEMPLATE,
        title=sheet and sheet.title,
        exercises=tuple(exercise.wording for exercise in sheet.exercises) if sheet else (),
        stages=tuple(_stages(exercise.wording) for exercise in sheet.exercises) if sheet else (),
        written_in=sheet and sheet.language,
        sheet=sheet.number if sheet else request.args.get("sheet", "1"),
        pupils_link=link,
        qr=qr_code(link) if 0 < len(link) <= LONGEST_LINK else None,
        errors=errors or {},
        resend=resend,
    )
