"""The link that makes the same sheets for a colleague, with the title and with no pupil's name."""

import re
import unicodedata
from urllib.parse import urlencode

from flask import Blueprint, request

from explain.language.texts import Texts
from explain.studio import form, jobs, state
from explain.studio.errors import FieldErrors

blueprint = Blueprint("sharing", __name__)


@blueprint.post("/ark/lenke")
def link() -> tuple[dict[str, object], int]:
    language = state.language()
    submission = form.Submission(form.Fields(request.form), language, state.house_rules())
    try:
        query, named = jobs.run("download", _query, submission)
    except FieldErrors as errors:
        return {"errors": errors.worded(language)}, 422
    address = f"{state.link('/ark', editing=())}&{query}"
    published = state.published()
    note = Texts(language, "studio_tools.share").plain(
        "about", title=bool(request.form.get("title")), named=named, local=not published
    )
    whole = f"{published}#{address}" if published else request.host_url + address.lstrip("/")
    return {"link": whole, "note": note}, 200


def _query(submission: form.Submission) -> tuple[str, bool]:
    """The sheets' choices, and whether the title was left out since it has a pupil's name."""
    asked, fields = form.read(submission), submission.fields.copy()
    fields["unnamed"] = form.without_names(asked.pupils)
    title = asked.recipe.plain_title()
    names = {word for pupil in asked.pupils for word in _words(pupil.name) if len(word) > 1}
    # «Karis ark» names Kari too.
    named = any({word, word.removesuffix("s")} & names for word in _words(title))
    usual = form.with_defaults(form.Fields(), 1)
    chosen = ((name, value) for name in form.IN_ADDRESS for value in fields.getlist(name))
    kept = [(name, value) for name, value in chosen if value or usual.get(name)]
    return urlencode(kept if named or not title else [*kept, ("title", title)]), named


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).casefold())
