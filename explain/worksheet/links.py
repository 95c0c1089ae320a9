"""The link with which the published studio makes one sheet's practice page on a pupil's device.

All that it says comes after the `#`, which a browser never sends to the host. It holds no name, and
no title, since a title may hold one.
"""

import json
import re
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from explain.kinds import KINDS
from explain.worksheet import code
from explain.worksheet.class_set import Sheet
from explain.worksheet.order import Order, Situation
from verify.errors import BadInput, quoted

PRACTICE = "/oving"


def published_address(typed: str) -> str:
    """The address of a published studio, without the sheet that it was showing when copied."""
    address = re.split("[#?]", typed.strip())[0]
    if not re.fullmatch(r"https?://[^\s/@\[\]]+(/\S*)?", address):
        raise BadInput(
            f"{quoted(typed)} is not a web address. Open the published studio, and copy its "
            "address from the browser, with https:// in front."
        )
    is_folder = not urlsplit(address).path.endswith(("/", ".html"))
    return f"{address}/" if is_folder else address


def practice_link(order: Order, sheet: Sheet) -> str:
    """Empty if no studio is published, or if the sheet has no code."""
    if not (order.published and sheet.code):
        return ""
    query = {"code": sheet.code}
    if order.situations:
        query["own"] = json.dumps(order.situations, separators=(",", ":"))
    return f"{order.published}#{PRACTICE}?{urlencode(query, safe=':,')}"


def follow(query: Mapping[str, str]) -> tuple[Order, int | None]:
    """The order behind a link's query, and the sheet's number if it names one."""
    try:
        own = json.loads(query.get("own", "[]"))
        situations = tuple(Situation(KINDS[kind].id, given) for kind, given in own)
        number = int(query["sheet"]) if "sheet" in query else None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _broken() from None
    rebuilt = code.rebuild(query.get("code", ""), None, lambda _: situations)
    # The code's fingerprint shows situations that were changed or cut off.
    if any(note.key == "note.without-own" for note in rebuilt.notes):
        raise _broken()
    if number is not None and not 1 <= number <= rebuilt.order.variants:
        raise _broken()
    return rebuilt.order, number


def _broken() -> BadInput:
    return BadInput.because("code.link", "The link is not whole. Ask for it again.")
