"""The rule booklet for Delkonge."""

from explain.delkonge import artwork
from explain.delkonge.booklet import (
    answers,
    chapters,
    evidence,
    front,
    options,
    puzzles,
    reference,
    tips,
)
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Booklet, Picture, Section
from explain.language.norsk import Language
from verify.cards import MOST_JOKERS
from verify.delkonge.rules import Readings, Setup


def build(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    """Under house rules Z3 proves the claims afresh, which takes a second or two."""
    edition = _edition(players, jokers, readings, language)
    findings = evidence.gather(edition.setup, readings)
    sections = (
        front.setting_up(edition),
        *chapters.sections(edition),
        options.section(edition),
        tips.section(edition),
        puzzles.section(edition),
        answers.section(edition, findings.text, findings.comparison),
        puzzles.solutions(edition),
        reference.section(edition),
        evidence.section(edition, findings),
    )
    return _booklet(edition, sections)


def build_short(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    """Two pages to play from. They quote only what is stored, so they need no solver."""
    edition = _edition(players, jokers, readings, language)
    return _booklet(edition, (reference.second_page(edition),))


def _edition(players: int, jokers: bool, readings: Readings, language: Language) -> Edition:
    return Edition(Setup(players, MOST_JOKERS if jokers else 0), readings, language)


def _booklet(edition: Edition, sections: tuple[Section, ...]) -> Booklet:
    banner = Picture(artwork.banner(), edition.plain("banner"))
    return edition.booklet(artwork.PALETTE, banner, front.page(edition), sections)
