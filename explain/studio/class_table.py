"""Shows the teacher how a class list was read, in a table where it can be changed."""

import json
from typing import NamedTuple

from flask import Blueprint, abort, request

from explain.language.texts import Texts
from explain.studio import form, jobs, state
from explain.studio.errors import FieldErrors, errors_at, worded
from explain.worksheet import class_list
from explain.worksheet.class_list import ROLES, Choice, ClassList

blueprint = Blueprint("class_table", __name__)

_FIRST_ROWS = 60
"""Of the later rows, the table shows only those that were skipped or are in doubt."""
_MOST_ROWS = 200


class _Reading(NamedTuple):
    found: ClassList
    text: str
    """The pupils as plain rows, which read back the same with no choices."""


@blueprint.post("/ark/klasseliste")
def show() -> tuple[dict[str, object], int]:
    """Reads `file`, as the optional `choice` says. A doubt gives status 422, and the table too."""
    language, choice = state.language(), _choice()
    try:
        found, text = jobs.run("pupils", _read, request.files["file"].read(), choice)
    except FieldErrors as errors:
        return {"errors": errors.worded(language)}, 422
    doubted = next((entry for entry in found.entries if entry.doubt), None)
    rows = [
        entry
        for place, entry in enumerate(found.entries)
        if place < _FIRST_ROWS or entry.skipped or entry is doubted
    ]
    html = state.page(
        "studio/class_list.html", found=found, rows=rows[:_MOST_ROWS], choice=choice, roles=ROLES
    )
    if found.doubt:
        return {"errors": {"pupils": worded(found.doubt, language)}, "html": html}, 422
    summary = Texts(language, "studio.editor").plain("pupils-read", pupils=len(found.pupils))
    unnamed = form.without_names(found.pupils)
    return {"text": text, "html": html, "summary": summary, "unnamed": unnamed}, 200


def _choice() -> Choice:
    try:
        sent = json.loads(request.form.get("choice", "{}"))
        lines = {int(line): kept for line, kept in sent.get("lines", {}).items()}
        return Choice(
            sheet=str(sent["sheet"]) if "sheet" in sent else None,
            header=int(sent["header"]) if "header" in sent else None,
            columns={
                letter: ROLES[ROLES.index(role)] for letter, role in sent.get("columns", {}).items()
            },
            skip=tuple(line for line, kept in lines.items() if not kept),
            keep=tuple(line for line, kept in lines.items() if kept),
            repeats=sent["repeats"] if sent.get("repeats") in ("keep", "merge") else None,
        )
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        abort(400)


def _read(data: bytes, choice: Choice) -> _Reading:
    with errors_at("pupils"):
        found = class_list.read(data, choice)
    return _Reading(found, "" if found.doubt else class_list.as_text(found.pupils))
