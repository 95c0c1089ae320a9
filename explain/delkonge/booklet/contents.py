"""The order of the booklet, and what it rests on."""

from functools import cache

from explain.booklet import common, worth
from explain.delkonge import artwork
from explain.delkonge.booklet import answers, did_you_know, play, teaching, values
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Booklet, Picture
from explain.language.norsk import Language
from verify.cards import MOST_JOKERS
from verify.delkonge import stored
from verify.delkonge.rules import Readings, Setup
from verify.stored_result import Obtained
from verify.summaries import Proofs

GAME = "delkonge"


def build(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    edition = Edition(Setup(players, MOST_JOKERS if jokers else 0), readings, language)
    findings = stored.text_findings().obtain()
    proofs = _proofs(edition.setup, readings)
    sample = stored.comparison(edition.setup, readings).load()
    evidence = common.how_we_know(
        language,
        GAME,
        proofs.result.claims,
        counted=(
            edition.say("evidence.values"),
            edition.say("evidence.puzzles"),
            *did_you_know.evidence(edition),
        ),
        sampled=worth.evidence(language, GAME, sample),
        stored=findings.stored or proofs.stored,
    )
    return Booklet(
        game=GAME,
        palette=artwork.PALETTE,
        language=language,
        title=edition.plain("title"),
        tagline=edition.plain("tagline"),
        edition=common.edition(language, players, jokers),
        banner=Picture(artwork.banner(), edition.plain("banner")),
        front=teaching.front(edition),
        sections=(
            teaching.setting_up(edition),
            teaching.a_turn(edition),
            play.examples(edition),
            play.whole_game(edition),
            values.what_fits(edition),
            play.puzzles(edition),
            answers.questions(edition, findings.result, sample),
            play.solutions(edition),
            values.reference(edition),
            evidence,
        ),
        rules=readings.to_json(),
    )


@cache
def _proofs(setup: Setup, readings: Readings) -> Obtained[Proofs]:
    return stored.proofs(setup, readings).obtain()
