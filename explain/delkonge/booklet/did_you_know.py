"""«Visste du?», from the census of two-player deals, where one is stored for these readings."""

from dataclasses import replace

from explain.delkonge.booklet.edition import Edition, joined
from explain.document.blocks import Callout, Paragraph, Rich
from explain.language.texts import Texts
from verify.delkonge import stored


def callout(edition: Edition) -> tuple[Callout, ...]:
    if (found := stored.census(edition.readings).load()) is None:
        return ()
    texts = Texts(edition.language, "compare.census")
    text = texts.rich("share", census=found)
    allowed = edition.readings.equal != "allowed"
    other = replace(edition.readings, equal="allowed" if allowed else "forbidden")
    if there := stored.census(other).load():
        text = joined(text, texts.rich("other", census=there, allowed=allowed))
    return (Callout(texts.plain("title"), (Paragraph(text),), "tip"),)


def evidence(edition: Edition) -> tuple[Rich, ...]:
    found = stored.census(edition.readings).load()
    texts = Texts(edition.language, "compare.census")
    return (texts.rich("evidence", census=found),) if found else ()
