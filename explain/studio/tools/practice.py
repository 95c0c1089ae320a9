"""The practice page that a pupil's link or QR code leads to."""

from collections.abc import Mapping

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from explain.studio import jobs, state
from explain.studio.errors import FieldErrors, errors_at
from explain.worksheet import delivery, links
from explain.worksheet.generate import generate

blueprint = Blueprint("practice", __name__)


@blueprint.get(links.PRACTICE)
def show() -> ResponseReturnValue:
    try:
        page = jobs.run("link", _page, request.args.to_dict())
    except FieldErrors as errors:
        slow = errors.caused_by("studio.limit")
        problem, status = ("limit", 503) if slow else ("link", 400)
        return state.page("studio/problem.html", problem=problem), status
    # The studio's security policy applies beside the page's own.
    return page.replace(b"<script>", f'<script nonce="{state.nonce()}">'.encode())


def _page(query: Mapping[str, str]) -> bytes:
    with errors_at("link"):
        order, number = links.follow(query)
        shown = generate(order, only=number)
        return delivery.exporter("practice")(shown).files["oving.html"]
