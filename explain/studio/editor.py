"""The worksheet editor: its screen, and what its script asks for."""

import json
import re
from io import BytesIO
from pathlib import PurePath
from urllib.parse import quote

from flask import Blueprint, Response, abort, current_app, request, send_file

from explain.exercises.kind import LEVELS, YEARS
from explain.kinds import KINDS, mix
from explain.language.texts import Texts
from explain.studio import files, form, jobs, state
from explain.studio.errors import FieldErrors
from explain.worksheet import code, delivery
from explain.worksheet.class_list import MOST_MIB
from explain.worksheet.formats import archive
from explain.worksheet.order import Order
from explain.worksheet.recipe import DEFAULT_YEAR
from verify.errors import BadInput
from verify.files import MIB

blueprint = Blueprint("editor", __name__)

_LONGEST_STEM = 50
# These fields go into the address, so that a reload keeps them. The title may hold a name.
_IN_ADDRESS = (
    "year",
    "kinds",
    "level",
    "count",
    "variants",
    "seed",
    "letters",
    "swaps",
    "situations",
)
# The address says only that these were filled in, so that the page can ask for them again.
_PRIVATE = ("title", "pupils")


@blueprint.errorhandler(FieldErrors)
def _beside_the_fields(error: FieldErrors) -> tuple[dict[str, object], int]:
    return {"errors": error.worded(state.language())}, 422


@blueprint.route("/ark", methods=["GET", "POST"])
def edit() -> str:
    """A POST brings the whole form along, as when the language changes."""
    if request.method == "POST":
        return screen(request.form)
    fields = form.fields_of(Order(DEFAULT_YEAR, seed=current_app.config["SEED"]))
    for name in _IN_ADDRESS:
        if name in request.args:
            fields.setlist(name, request.args.getlist(name))
    return screen(fields)


def screen(fields: form.Fields) -> str:
    return state.page(
        "studio/editor.html",
        fields=fields,
        errors={},
        in_address=_IN_ADDRESS,
        private=_PRIVATE,
        kinds=list(KINDS.values()),
        mixes={year: mix(year) for year in YEARS},
        levels=LEVELS,
        letters=form.LETTERS,
        formats=[name for name in delivery.FORMATS if name != "pdf"],
        house_rules=state.house_rules_in_words(),
        most_bytes=MOST_MIB * MIB,
    )


@blueprint.post("/ark/vis")
def preview() -> dict[str, object]:
    try:
        recipe, order, pages = jobs.run("preview", jobs.preview, submission())
    except FieldErrors as errors:
        if "swapping" in request.form and errors.caused_by("set.few"):
            spent = BadInput.because("studio.no-swap", "No other exercise is left to swap in.")
            raise FieldErrors({"swaps": spent}) from None
        raise
    texts = Texts(state.language(), "studio.editor")
    return {
        "pages": pages,
        "code": code.printed(order),
        "count": order.count,
        "sheets": order.variants,
        "swaps": " ".join(map(str, order.swaps)),
        "situations": json.dumps(recipe.situations),
        "status": texts.plain(
            "made",
            sheets=order.variants,
            each=order.count + len(order.situations),
            code=code.printed(order),
        ),
        "pupils": texts.plain("pupils-read", pupils=len(order.pupils)) if order.pupils else "",
    }


@blueprint.post("/prosjektor")
def project() -> str:
    """The previewed sheet. Its code alone lacks the pupils' levels and the teacher's situations."""
    try:
        sheet = jobs.run("preview", jobs.shown_sheet, submission()).sheets[0]
    except FieldErrors as errors:
        abort(503 if errors.caused_by("studio.limit") else 400)
    return state.page(
        "studio/tools/projector.html",
        title=sheet.title,
        exercises=tuple(exercise.wording for exercise in sheet.exercises),
        written_in=sheet.language,
        errors={},
    )


@blueprint.post("/ark/klasseliste")
def class_list() -> dict[str, str]:
    return {"text": jobs.run("pupils", files.class_list_text, request.files["file"].read())}


@blueprint.post("/ark/last-ned")
def download() -> Response:
    """`download` is `recipe`, a format, or one of a format's files, such as `pdf/fasit`."""
    file_format, _, part = request.form["download"].partition("/")
    if file_format not in ("recipe", *delivery.FORMATS):
        abort(400)
    order, made = jobs.run("download", jobs.export, submission(), file_format)
    wanted = {name: data for name, data in made.files.items() if part in ("", PurePath(name).stem)}
    if not wanted:
        abort(400)
    if len(wanted) > 1:
        wanted = {f"{file_format}.zip": archive.pack(wanted)}
    ((name, content),) = wanted.items()
    stem = "-".join(re.findall(r"\w+", order.title))[:_LONGEST_STEM] or f"{order.year}-trinn"
    name = f"{stem}.toml" if file_format == "recipe" else f"{stem}-{name}"
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    if made.left_out:
        note = Texts(state.language(), "studio.editor").plain("left-out", count=made.left_out)
        response.headers["X-Note"] = quote(note)
    return response


def submission() -> form.Submission:
    return form.Submission(form.Fields(request.form), state.language(), state.house_rules())
