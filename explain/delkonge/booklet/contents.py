"""The rule booklet for Delkonge."""

from explain.delkonge import artwork
from explain.delkonge.booklet import answers, chapters, evidence, front, puzzles, reference
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Booklet, Picture
from explain.language.norsk import Language
from verify.cards import MOST_JOKERS
from verify.delkonge.rules import Readings, Setup


def build(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    """Under house rules Z3 proves the claims afresh, which takes a second or two."""
    edition = Edition(Setup(players, MOST_JOKERS if jokers else 0), readings, language)
    findings = evidence.gather(edition.setup, readings)
    return Booklet(
        game=readings.game,
        palette=artwork.PALETTE,
        language=language,
        title=edition.plain("title"),
        tagline=edition.plain("tagline"),
        edition=edition.label(),
        banner=Picture(artwork.banner(), edition.plain("banner")),
        front=front.page(edition),
        sections=(
            front.setting_up(edition),
            *chapters.sections(edition),
            puzzles.section(edition),
            answers.section(edition, findings.text, findings.comparison),
            puzzles.solutions(edition),
            reference.section(edition),
            evidence.section(edition, findings),
        ),
        rules=readings.to_json(),
    )
