"""From a choice of game and rules to a finished file."""

from explain.document.blocks import Booklet
from explain.language.norsk import Language
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules
from verify.readings import BaseReadings

PLAYERS = 3
FORMATS = ("html", "pdf")


def build(readings: BaseReadings, players: int, jokers: bool, language: Language) -> Booklet:
    """The booklet of the game that the readings belong to."""
    if isinstance(readings, delkonge_rules.Readings):
        from explain.delkonge.booklet import contents as delkonge

        return delkonge.build(players, jokers, readings, language)
    assert isinstance(readings, gull_rules.Readings)
    from explain.kongens_gull.booklet import contents as kongens_gull

    return kongens_gull.build(players, jokers, readings, language)


def render(
    readings: BaseReadings, players: int, jokers: bool, language: Language, file_format: str
) -> bytes:
    booklet = build(readings, players, jokers, language)
    if file_format == "pdf":
        from explain.render import pdf

        return pdf.render_booklet(booklet)
    from explain.render import html

    return html.render_booklet(booklet).encode()
