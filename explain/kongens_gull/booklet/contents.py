"""The rule booklet for Kongens gull."""

from explain.document.blocks import Booklet, Picture, Section
from explain.kongens_gull import artwork
from explain.kongens_gull.booklet import answers, chapters, evidence, front, reference, risk
from explain.kongens_gull.booklet.edition import Edition
from explain.language.norsk import Language
from verify.errors import require_range
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup


def build(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    """Under house rules Z3 proves the claims afresh, which takes a second or two."""
    edition = _edition(players, jokers, readings, language)
    findings = evidence.gather(edition.setup, readings)
    sections = (
        front.setting_up(edition, findings),
        *chapters.sections(edition),
        risk.section(edition, findings),
        answers.section(edition, findings),
        reference.score_sheet(edition),
        reference.section(edition, findings),
        evidence.section(edition, findings),
    )
    return _booklet(edition, sections)


def build_short(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    """Two pages to play from. They quote no proof or sample, so they need no solver."""
    edition = _edition(players, jokers, readings, language)
    return _booklet(edition, (reference.second_page(edition),))


def _edition(players: int, jokers: bool, readings: Readings, language: Language) -> Edition:
    require_range("--players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    return Edition(Setup(players, jokers), readings, language)


def _booklet(edition: Edition, sections: tuple[Section, ...]) -> Booklet:
    banner = Picture(artwork.banner(), "")
    return edition.booklet(artwork.PALETTE, banner, front.page(edition), sections)
