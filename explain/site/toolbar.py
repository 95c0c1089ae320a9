"""The way back, and the print button, on pages that are otherwise files that stand alone.

The bar goes into the finished page, so that no booklet, table or sheet needs to know the site, and
none that is saved by itself has a link that leads nowhere.
"""

from explain.language.norsk import LANGUAGES
from explain.render.html import render_fragment, script_hash, script_of
from explain.site.frame import FRONT, Frame


def added(frame: Frame, name: str, page: bytes, *, part: str, prints: bool) -> bytes:
    """The page called `name`, with a link to the front page's `part`.

    A page that `prints` also has a link to its PDF, which has the same name.
    """
    bar = render_fragment(
        "site/toolbar.html",
        text=frame.texts.plain,
        back=f"{FRONT}#{part}",
        name=name,
        others=[language for language in LANGUAGES if language != frame.language],
        pdf=name.replace(".html", ".pdf") if prints else None,
    )
    html = _before(page.decode(), "</style>", render_fragment("site/toolbar.css"))
    html = _before(html, '<svg class="sprite"', bar)
    if prints:
        script = script_of(["site/print.js"])
        html = _before(html, "'sha256-", f"'sha256-{script_hash(script)}' ")
        html = _before(html, '<svg class="sprite"', f"<script>{script}</script>\n")
    return html.encode()


def _before(html: str, landmark: str, addition: str) -> str:
    """Every landmark is in `page.html`, ahead of anything that the page itself holds."""
    place = html.index(landmark)
    return html[:place] + addition + html[place:]
