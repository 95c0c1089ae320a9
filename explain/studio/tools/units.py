"""«Undervisningsopplegg»: a unit's files, whole or for one lesson, and a teacher's own unit."""

from io import BytesIO
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_file
from flask.typing import ResponseReturnValue

from explain.language.texts import Texts
from explain.studio import jobs, state
from explain.studio.errors import FieldErrors, errors_at
from explain.studio.tools.fields import number_in
from explain.unit import YEARS, delivery
from explain.unit.file import read_unit, shipped
from explain.unit.plan_pages import way_of
from explain.unit.sheets import draw
from explain.worksheet.formats import archive
from verify.errors import BadInput
from verify.readings import HouseRules

blueprint = Blueprint("units", __name__)

_FORMATS = ("pdf", "docx", "html")
_EVERYTHING = (*delivery.PARTS, delivery.RULES)


class _Asked(NamedTuple):
    source: bytes
    rules: HouseRules
    seed: int
    file_format: str
    low_ink: bool
    lesson: int | None
    parts: tuple[str, ...]


@blueprint.get("/opplegg")
def show() -> str:
    return _page({})


@blueprint.post("/opplegg")
def download() -> ResponseReturnValue:
    """`get` is `all`, `own`, `toml`, or one file, such as `fasit`, or `fasit/3` for a lesson's."""
    wanted, _, lesson = request.form.get("get", "").partition("/")
    ready = shipped(_year(), state.language())
    if wanted == "toml":
        return _attached(f"opplegg-{_year()}.toml", ready.read_bytes())
    file_format, field = request.form.get("format", ""), "own" if wanted == "own" else "download"
    is_known = wanted in ("all", "own", *delivery.PARTS) and file_format in _FORMATS
    is_lessons = wanted != delivery.TESTS and lesson.isdecimal() and len(lesson) <= 2
    if not is_known or (lesson and not is_lessons):
        abort(400)
    try:
        asked = _Asked(
            _uploaded() if wanted == "own" else ready.read_bytes(),
            state.house_rules(),
            state.seed(),
            file_format,
            "low-ink" in request.form,
            int(lesson) if lesson else None,
            (wanted,) if wanted in delivery.PARTS else _EVERYTHING,
        )
        return _attached(*jobs.run(field, _file, asked, field))
    except FieldErrors as errors:
        return _page(errors.worded(state.language())), 422


def _file(asked: _Asked, field: str) -> tuple[str, bytes]:
    with errors_at(field):
        unit = read_unit(asked.source, asked.rules).content
        drawn = draw(unit, asked.seed, asked.lesson, low_ink=asked.low_ink)
        files = delivery.make(drawn, [asked.file_format], asked.parts).files
    if len(files) == 1:
        return next(iter(files.items()))
    return f"{delivery.stem(drawn)}.zip", archive.pack(files)


def _uploaded() -> bytes:
    if not (file := request.files.get("unit")):
        raise FieldErrors({"own": BadInput.because("unit.no-file", "Choose a file first.")})
    return file.stream.read()


def _attached(name: str, content: bytes) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)


def _year() -> int:
    if (year := number_in("year", range(YEARS[-1] + 1), YEARS[0])) not in YEARS:
        abort(404)
    return year


def _page(errors: dict[str, str]) -> str:
    language = state.language()
    unit = read_unit(shipped(_year(), language), state.house_rules()).content
    texts = Texts(language, "unit")
    lessons = [
        {
            "number": lesson.number,
            "title": lesson.title,
            "goal": lesson.goal,
            "how": way_of(lesson, texts),
        }
        for lesson in unit.lessons
    ]
    return state.page(
        "studio/tools/units.html",
        years=YEARS,
        unit={"year": unit.year, "title": unit.title, "about": unit.about, "weeks": unit.weeks},
        lessons=lessons,
        parts=delivery.PARTS,
        formats=_FORMATS,
        errors=errors,
    )
