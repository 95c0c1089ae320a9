"""The worksheet editor: its screen, and what its script asks for."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePath
from urllib.parse import quote

from flask import Blueprint, Response, abort, request, send_file

from explain.division.methods import working
from explain.exercises.kind import LEVELS, YEARS
from explain.kinds import KINDS, mix
from explain.language.texts import Texts
from explain.studio import form, jobs, state, topics, typed_sums
from explain.studio.errors import FieldErrors, worded
from explain.worksheet import delivery
from explain.worksheet.class_list import MOST_MIB
from explain.worksheet.class_set import Export, LeftOut
from explain.worksheet.formats import archive
from explain.worksheet.order import PLAIN_SUMS, VERSION, Order
from verify.errors import BadInput
from verify.files import MIB

blueprint = Blueprint("editor", __name__)

_LONGEST_STEM = 50


@blueprint.errorhandler(FieldErrors)
def _beside_the_fields(error: FieldErrors) -> tuple[dict[str, object], int]:
    return {"errors": error.worded(state.language())}, 422


@blueprint.route("/ark", methods=["GET", "POST"])
def edit() -> str:
    """A POST brings the whole form along, as when the language changes."""
    if request.method == "POST":
        return screen(form.Fields(request.form))
    return screen(form.with_defaults(form.Fields(request.args), state.seed()))


def screen(fields: form.Fields) -> str:
    language = state.language()
    # The kind that is offered first for the teacher's own exercises is the sheet's, or plain sums.
    ticked = fields.getlist("kinds")
    first = ticked[0] if len(ticked) == 1 else PLAIN_SUMS
    own_kinds = sorted(
        (kind for kind in KINDS.values() if kind.form_fields),
        key=lambda kind: (kind.id != first, kind.id != PLAIN_SUMS, not typed_sums.takes_sums(kind)),
    )
    return state.page(
        "studio/editor/editor.html",
        fields=fields,
        errors={},
        in_address=form.IN_ADDRESS,
        hidden=form.HIDDEN,
        version=VERSION,
        published=state.published(),
        topics=_topic_menu(),
        methods=[(method, working.title(method, language)) for method in working.METHODS],
        own_kinds=own_kinds,
        sum_kinds=[kind.id for kind in own_kinds if typed_sums.takes_sums(kind)],
        private=form.PRIVATE,
        kinds=list(KINDS.values()),
        mixes={
            year: mix(year, 1 if fields.get("version", "1") == "1" else VERSION) for year in YEARS
        },
        levels=LEVELS,
        letters=form.LETTERS,
        formats=[name for name in delivery.FORMATS if name != "pdf"],
        house_rules=state.house_rules_in_words(),
        most_bytes=MOST_MIB * MIB,
    )


def _topic_menu() -> list[dict[str, object]]:
    """The topics as the page's script takes them, with the diagnostic test last."""
    texts = Texts(state.language(), "studio")
    menu: list[dict[str, object]] = [
        {
            "id": topic.id,
            "title": topic.title,
            "group": texts.plain(f"topics.group.{topic.group}"),
            "years": list(topic.years),
            "kinds": topic.kinds,
            "fields": topic.fields,
        }
        for topic in topics.every_topic(state.language())
    ]
    test: dict[str, object] = {
        "id": "diagnostic",
        "title": texts.plain("start.diagnostic.title"),
        "group": texts.plain("topics.more"),
        "years": list(YEARS),
        "kinds": (),
        "fields": {"diagnostic": "1"},
    }
    return [*menu, test]


@blueprint.post("/ark/vis")
def preview() -> dict[str, object]:
    try:
        asked, order, printed, pages = jobs.run("preview", jobs.preview, _submission())
    except FieldErrors as errors:
        if "swapping" in request.form and any(
            map(errors.caused_by, ("set.few", "set.few-numbers"))
        ):
            spent = BadInput.because("studio.no-swap", "No other exercise is left to swap in.")
            raise FieldErrors({"swaps": spent}) from None
        raise
    texts = Texts(state.language(), "studio.editor")
    named = any(pupil.name for pupil in order.pupils)
    return {
        "pages": pages,
        "code": printed,
        "count": order.count,
        "sheets": order.variants,
        "swaps": " ".join(map(str, order.swaps)),
        "situations": json.dumps(asked.recipe.situations),
        "added": asked.added,
        "notes": list(_notes(asked, order, texts)),
        "status": texts.plain(
            "made",
            sheets=order.variants,
            each=order.count + len(order.situations),
            code=printed,
        ),
        "pupils": texts.plain("pupils-read", pupils=len(order.pupils)) if named else "",
    }


def _notes(asked: form.SheetRequest, order: Order, texts: Texts) -> Iterator[str]:
    """The choices that the sheets cannot follow, though they can be made."""
    yield from (worded(note, texts.language) for note in asked.recipe.notes(asked.pupils))
    own = [KINDS[kind] for kind in order.kinds if not KINDS[kind].takes_numbers]
    if own and order.limits_numbers:
        yield texts.plain("own-numbers", kinds=[f"«{kind.title(texts.language)}»" for kind in own])


@blueprint.post("/ark/last-ned")
def download() -> Response:
    """`download` is `recipe`, a format, or one of a format's files, such as `pdf/fasit`.

    A format's files are made from one set and come in one archive, so the key fits the sheets.
    """
    file_format, _, part = request.form["download"].partition("/")
    if file_format not in ("recipe", *delivery.FORMATS):
        abort(400)
    order, shown, made = jobs.run("download", jobs.export, _submission(), file_format)
    wanted = {name: data for name, data in made.files.items() if part in ("", PurePath(name).stem)}
    if not wanted:
        abort(400)
    if len(wanted) > 1:
        wanted = {f"{file_format}.zip": archive.pack(wanted)}
    ((name, content),) = wanted.items()
    stem = "-".join(re.findall(r"\w+", order.title))[:_LONGEST_STEM] or f"{order.year}-trinn"
    name = f"{stem}.toml" if file_format == "recipe" else f"{stem}-{name}"
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    texts = Texts(state.language(), "studio.editor")
    details = list(_left_out(made, 1 if file_format == "kahoot" else order.variants, texts))
    if file_format == "kahoot" and order.variants > 1:
        details.append(texts.plain("one-sheet", sheet=shown))
    if file_format == "recipe" and order.pupils:
        details.append(texts.plain("recipe-unnamed"))
    if made.left_out:
        response.headers["X-Note"] = quote(texts.plain("left-out", count=made.left_out))
    if details:
        response.headers["X-Details"] = quote("\n".join(details))
    return response


def _left_out(made: Export, sheets: int, texts: Texts) -> Iterator[str]:
    """A line for each kind and reason, with the numbers of the exercises that were left out."""
    alike: dict[tuple[str, str], list[LeftOut]] = {}
    for one in made.omitted:
        alike.setdefault((one.kind, worded(one.reason, texts.language)), []).append(one)
    for (kind, reason), some in alike.items():
        numbers = sorted({one.number for one in some})
        yield texts.plain(
            "left-out-why",
            numbers=numbers,
            kind=KINDS[kind].title(texts.language),
            everywhere=len(some) == len(numbers) * sheets,
            reason=reason,
        )


def _submission() -> form.Submission:
    return form.Submission(
        form.Fields(request.form), state.language(), state.house_rules(), state.published()
    )
