"""The worksheet editor: its screen, and what its script asks for."""

import json
import re
from io import BytesIO
from pathlib import PurePath
from urllib.parse import quote

from flask import Blueprint, Response, abort, current_app, request, send_file

from explain.exercises.kind import LEVELS
from explain.kinds import KINDS, kind_title
from explain.language.texts import Texts
from explain.studio import form, jobs, saved, state
from explain.studio.faults import Fault, Faulty
from explain.worksheet import code, delivery
from explain.worksheet.class_list import MOST_MIB
from explain.worksheet.code_v1 import MIXES
from explain.worksheet.formats import archive
from explain.worksheet.order import Order
from explain.worksheet.recipe import DEFAULT_YEAR
from verify.files import MIB

blueprint = Blueprint("editor", __name__)

_LONGEST_STEM = 50
# So that the page can be loaded again. The title stays out, since it may hold a name.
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


@blueprint.errorhandler(Faulty)
def _beside_the_fields(error: Faulty) -> tuple[dict[str, object], int]:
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
        kinds={name: (kind_title(name, state.language()), k.years) for name, k in KINDS.items()},
        mixes=MIXES,
        levels=LEVELS,
        letters=form.LETTERS,
        own_fields=form.OWN_FIELDS,
        formats=[name for name in delivery.FORMATS if name != "pdf"],
        house_rules=state.house_rules_in_words(),
        most_bytes=MOST_MIB * MIB,
    )


@blueprint.post("/ark/vis")
def preview() -> dict[str, object]:
    wish = _wish()
    try:
        order, pages = jobs.run("preview", jobs.preview, wish)
    except Faulty as error:
        if "swapping" in request.form and error.faults[0].key == "set.few":
            raise Faulty(Fault("swaps", "swaps-spent")) from None
        raise
    texts = Texts(state.language(), "studio.editor")
    return {
        "pages": pages,
        "code": code.encode(order),
        "count": order.count,
        "sheets": order.variants,
        "swaps": " ".join(map(str, order.swaps)),
        "situations": json.dumps(wish.recipe.situations),
        "status": texts.plain(
            "made",
            sheets=order.variants,
            each=order.count + len(order.situations),
            code=code.encode(order),
        ),
        "pupils": texts.plain("pupils-read", pupils=len(order.pupils)) if order.pupils else "",
    }


@blueprint.post("/prosjektor")
def project() -> str:
    """The previewed sheet. Its code alone lacks the pupils' levels and the teacher's situations."""
    try:
        sheet = jobs.run("preview", jobs.shown_set, _wish()).sheets[0]
    except Faulty as error:
        abort(503 if error.faults[0].key == "limit" else 400)
    return state.page(
        "studio/tools/projector.html",
        title=sheet.title,
        exercises=tuple(exercise.wording for exercise in sheet.exercises),
        written_in=sheet.language,
        errors={},
    )


@blueprint.post("/ark/klasseliste")
def class_list() -> dict[str, str]:
    return {"text": saved.class_list_text(request.files["file"].read())}


@blueprint.post("/ark/last-ned")
def download() -> Response:
    """`download` is `recipe`, a format, or one of a format's files, such as `pdf/fasit`."""
    wish = _wish()
    file_format, _, part = request.form["download"].partition("/")
    words = re.findall(r"\w+", wish.recipe.plain_title())
    stem = "-".join(words)[:_LONGEST_STEM] or f"{wish.recipe.year}-trinn"
    if file_format == "recipe":
        jobs.run("download", jobs.checked, wish)
        return _attachment(f"{stem}.toml", saved.recipe_text(wish.recipe).encode())
    if file_format not in delivery.FORMATS:
        abort(400)
    made = jobs.run("download", jobs.export, wish, file_format)
    files = {name: data for name, data in made.files.items() if part in ("", PurePath(name).stem)}
    if not files:
        abort(400)
    if len(files) > 1:
        files = {f"{file_format}.zip": archive.pack(files)}
    ((name, content),) = files.items()
    response = _attachment(f"{stem}-{name}", content)
    if made.left_out:
        note = Texts(state.language(), "studio.editor").plain("left-out", count=made.left_out)
        response.headers["X-Note"] = quote(note)
    return response


def _wish() -> form.Wish:
    return form.read(request.form, state.language(), state.house_rules())


def _attachment(name: str, content: bytes) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
