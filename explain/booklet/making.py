"""From a choice of game and rules to a finished file."""

from explain.document import Booklet
from explain.norsk import Language
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules
from verify.readings import BaseReadings

PLAYERS = 3
FORMATS = ("html", "pdf")


def build(readings: BaseReadings, players: int, jokers: bool, language: Language) -> Booklet:
    """The booklet of the game that the readings belong to."""
    if isinstance(readings, delkonge_rules.Readings):
        from explain.booklet import delkonge

        return delkonge.build(players, jokers, readings, language)
    assert isinstance(readings, gull_rules.Readings)
    from explain.booklet import kongens_gull

    return kongens_gull.build(players, jokers, readings, language)


def render(
    readings: BaseReadings, players: int, jokers: bool, language: Language, file_format: str
) -> bytes:
    booklet = build(readings, players, jokers, language)
    if file_format == "pdf":
        from explain.export import pdf

        return pdf.render_booklet(booklet)
    from explain.export import html

    return html.render_booklet(booklet).encode()
