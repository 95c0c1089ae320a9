"""The screen that marks receipts or a table of answers, and makes the follow-up sheets."""

from io import BytesIO
from typing import NamedTuple

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from explain.exercises.kind import YEARS
from explain.language.norsk import Language
from explain.studio import jobs, state
from explain.studio.errors import FieldErrors, errors_at
from explain.worksheet import class_list, code
from explain.worksheet.formats import archive
from explain.worksheet.generate import generate
from explain.worksheet.marking.marked import FORMATS, Marked, mark
from explain.worksheet.marking.overview import Overview
from explain.worksheet.marking.reading import as_text
from explain.worksheet.recipe import Recipe, read_recipe
from verify.errors import BadInput

blueprint = Blueprint("marking", __name__)

PATH = "/retting"


class _Form(NamedTuple):
    """A file that is chosen becomes the text of its field, where the teacher can mend it."""

    code: str = ""
    answers: str = ""
    pupils: str = ""
    recipe: str = ""


@blueprint.get(PATH)
def show() -> str:
    return _page(_Form(code=request.args.get("code", "")))


@blueprint.post(PATH)
def submit() -> ResponseReturnValue:
    """With `download` it gives the follow-up sheets, and with `switch` only the form again."""
    form = _Form(*(request.form.get(name, "") for name in _Form._fields))
    language, file_format = state.language(), request.form.get("download")
    if file_format not in (None, *FORMATS):
        abort(400)
    try:
        for name in ("answers", "pupils", "recipe"):
            if chosen := request.files.get(f"{name}-file"):
                form = form._replace(**{name: jobs.run(name, _text, name, chosen.read())})
        if "switch" in request.args:
            return _page(form)
        if file_format is None:
            return _page(form, jobs.run("answers", _overview, form, language))
        packed = jobs.run("answers", _follow_up, form, file_format, language)
    except FieldErrors as errors:
        return _page(form, errors=errors.worded(language)), 422
    return send_file(BytesIO(packed), as_attachment=True, download_name="oppfolging.zip")


def _text(field: str, data: bytes) -> str:
    with errors_at(field):
        if field == "pupils":
            return class_list.as_text(class_list.parse_class_list(data))
        return as_text(data)


def _marked(form: _Form) -> Marked:
    with errors_at("recipe"):
        recipe = read_recipe(form.recipe.encode()).recipe if form.recipe.strip() else Recipe()
    with errors_at("pupils"):
        listed = class_list.read(form.pupils) if form.pupils.strip() else None
    try:
        if not form.code.strip():
            raise BadInput.because("marking.no-code", "Give the code from the foot of the key.")
        order, _, notes = code.rebuild(form.code, listed, recipe.adopt, recipe.sheets, whole=True)
        class_set = generate(order)
    except BadInput as error:
        raise FieldErrors({"code": error}) from None
    with errors_at("answers"):
        return mark(form.answers, class_set, notes)


def _overview(form: _Form, language: Language) -> Overview:
    return _marked(form).overview(language)


def _follow_up(form: _Form, file_format: str, language: Language) -> bytes:
    marked = _marked(form)
    try:
        return archive.pack(marked.files([file_format], language))
    except BadInput as error:
        raise FieldErrors({"answers": error}) from None


def _page(form: _Form, shown: Overview | None = None, errors: dict[str, str] | None = None) -> str:
    return state.page(
        "studio/tools/marking.html",
        fields=form._asdict(),
        shown=shown,
        errors=errors or {},
        years=YEARS,
        formats=FORMATS,
        most_bytes=class_list.MOST_MIB << 20,
    )
