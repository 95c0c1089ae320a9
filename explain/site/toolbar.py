"""The way back, and the print button, on pages that are otherwise files that stand alone.

The bar goes into the finished page, so that no booklet, table or sheet needs to know the site, and
none that is saved by itself has a link that leads nowhere.
"""

import re

from explain.language.norsk import LANGUAGES
from explain.render.html import render_fragment, script_hash, script_of
from explain.site.frame import FRONT, Frame

# The link that skips to the content stays the first stop of the Tab key.
_TOP_OF_BODY = re.compile(r'<svg class="sprite".*?</svg>\s*(<a class="skip".*?</a>\s*)?', re.DOTALL)


def added(
    frame: Frame, name: str, page: bytes, *, part: str, prints: bool, pdf: bool = True
) -> bytes:
    """The page called `name`, with a link to the front page's `part`.

    A page that `prints` has a button for it, and a link to its `pdf`, which has the same name.
    """
    bar = render_fragment(
        "site/toolbar.html",
        text=frame.texts.plain,
        back=f"{FRONT}#{part}",
        name=name,
        others=[language for language in LANGUAGES if language != frame.language],
        pdf=name.replace(".html", ".pdf") if prints and pdf else None,
        prints=prints,
    )
    html = page.decode()
    html = html.replace("</style>", render_fragment("site/toolbar.css") + "</style>", 1)
    if prints:
        script = script_of(["site/print.js"])
        html = html.replace("script-src ", f"script-src 'sha256-{script_hash(script)}' ", 1)
        bar += f"<script>{script}</script>\n"
    top = _TOP_OF_BODY.search(html)
    assert top, f"{name} does not extend page.html."
    return (html[: top.end()] + bar + html[top.end() :]).encode()
