"""Every file of the site. Each language has a folder, with the same names in both."""

from collections.abc import Iterator

from explain.booklet import making
from explain.exercises.model import YEARS
from explain.norsk import LANGUAGES, Language
from explain.play import delkonge as delkonge_table
from explain.play import kongens_gull as gull_table
from explain.site import front, lesson, move_graph, report
from explain.site.edition import DELKONGE, FRONT, GRAPH, GULL, REPORT, Edition
from explain.worksheet import delivery
from explain.worksheet.class_set import MARK
from explain.worksheet.order import Order
from verify.delkonge import rules as delkonge_rules
from verify.engines import budget
from verify.kongens_gull import rules as gull_rules


def build(
    language: Language,
    delkonge_readings: delkonge_rules.Readings,
    gull_readings: gull_rules.Readings,
    seed: int,
) -> dict[str, bytes]:
    """From relative path to content. `index.html` is the front page in `language`."""
    editions = {each: Edition(each, delkonge_readings, gull_readings) for each in LANGUAGES}
    files = {FRONT: front.render(editions[language], at_top=True)}
    for edition in editions.values():
        for name, content in _files(edition, seed):
            files[f"{edition.language}/{name}"] = _marked(name, content)
            budget.checkpoint(f"{len(files)} files of the site are made")
    return files


def _files(edition: Edition, seed: int) -> Iterator[tuple[str, bytes]]:
    language = edition.language
    yield FRONT, front.render(edition)
    yield REPORT, report.render(edition)
    yield GRAPH, move_graph.render(edition)
    yield f"{DELKONGE}-spill.html", delkonge_table.render(edition.delkonge, language, seed).encode()
    yield f"{GULL}-spill.html", gull_table.render(edition.gull, language, seed).encode()
    for game, readings in edition.games.items():
        yield lesson.file_name(game), lesson.render(edition, game)
        for ending in making.FORMATS:
            booklet = making.render(readings, making.PLAYERS, False, language, ending)
            yield f"{game}-regler.{ending}", booklet
    for year in YEARS:
        order = Order(
            year, seed=seed, language=language, delkonge=edition.delkonge, gull=edition.gull
        )
        for name, content in delivery.make(order, ("html", "pdf")).files.items():
            yield f"trinn-{year}-{name}", content


def _marked(name: str, content: bytes) -> bytes:
    """The mark tells a later run that it may replace the file."""
    if MARK.encode() in content:
        return content
    if not name.endswith(".pdf"):
        return content + f"<!-- {MARK} -->\n".encode()
    # A comment after the cross-reference table moves nothing that the table points to.
    body, keyword, end = content.rpartition(b"startxref")
    return body + f"% {MARK}\n".encode() + keyword + end
