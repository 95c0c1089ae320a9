"""«Spørsmål og svar». Z3's verdicts decide which answer and which arguments are printed."""

from collections.abc import Iterator

from explain.booklet import answers, effects
from explain.delkonge.booklet import evidence
from explain.delkonge.booklet.cases import ASKED_ABOUT
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import (
    Answer,
    Block,
    Heading,
    Items,
    Paragraph,
    Rich,
    Section,
    as_plain,
    joined,
)
from explain.language.texts import Texts
from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.delkonge.rules import Setup
from verify.engines.sampling.compare import Comparison
from verify.results import Question
from verify.summaries import TextFindings

NOTES = {
    "starter": ("DA10",), "first-card": ("DA7",), "lead-face": ("DA5", "DA8"), "suits": ("DA2",),
    "several-cards": (), "drawing": ("DA12",), "only-face-fits": ("DA4",), "throw-fits": ("DA6",),
    "jack-value": (), "joker-value": ("DA9",), "no-numbers": (), "out": ("DA11",),
    "wrong-card": (),
}  # fmt: skip
"""What newcomers ask, in the order that play meets it, with the assumptions that answer it."""


def section(edition: Edition, findings: TextFindings, sample: Comparison | None = None) -> Section:
    blocks: list[Block] = [
        Paragraph(_rich(edition, "intro")),
        *(_answer(edition, question, sample) for question in findings.questions),
        *evidence.did_you_know(edition),
        Heading(_plain(edition, "more")),
        *(_note(edition, "note", id) for id in NOTES),
    ]
    if findings.errata:
        blocks.append(Heading(_plain(edition, "errata")))
        blocks += [_note(edition, "erratum", erratum.id) for erratum in findings.errata]
    return Section("sporsmal-og-svar", _plain(edition, "title"), tuple(blocks))


def _answer(edition: Edition, question: Question, sample: Comparison | None) -> Answer:
    def short(reading: str) -> str:
        return _plain(edition, f"question.{question.id}.short.{reading}")

    wording = _plain(edition, f"question.{question.id}.ask")
    blocks = (
        *_explanation(edition, question),
        *effects.lines(edition, sample, question.id, short),
    )
    return answers.answer(edition.language, question, edition.readings, wording, blocks)


def _explanation(edition: Edition, question: Question) -> Iterator[Block]:
    key, standing = f"question.{question.id}", question.standing
    in_force = edition.readings.to_json()[question.id]
    status = answers.status(question, edition.readings)
    arguments = tuple(
        _rich(edition, f"{key}.against.{reading}.{'-'.join(clauses)}")
        for reading, conflicts in question.conflicts.items()
        for clauses in conflicts
    )

    def answer(reading: str) -> Rich:
        return joined(_rich(edition, f"{key}.short.{reading}"), _rule(edition, question, reading))

    if status == "settled":
        yield Paragraph(answer(in_force))
    elif status == "open":
        others = (_rich(edition, "other", answer=answer(r)) for r in standing if r != in_force)
        yield Paragraph(_rich(edition, "agree"))
        yield Items((_rich(edition, "recommended", answer=answer(in_force)), *others))
        yield Paragraph(_rich(edition, "followed", why=_rich(edition, f"{key}.why.{in_force}")))
    else:
        yield Paragraph(_rich(edition, "house-rule", answer=answer(in_force)))
        if question.verdict == "settled":
            original = _rule(edition, question, standing[0])
            yield Paragraph(_rich(edition, "original-settled", rule=original))
        else:
            yield Paragraph(_rich(edition, "original-open", stands=in_force in standing))
            yield Items(tuple(_rule(edition, question, reading) for reading in standing))
    if arguments:
        yield Paragraph(joined(*arguments))
    if not edition.can_arise(question.id):
        yield Paragraph(_rich(edition, f"{key}.cannot-arise"), "small")


def _rule(edition: Edition, question: Question, reading: str) -> Rich:
    return edition.rich(f"rule.{question.id}.{reading}")


def _note(edition: Edition, kind: str, id: str) -> Answer:
    text = _rich(edition, f"{kind}.{id}.answer")
    wording, added = _plain(edition, f"{kind}.{id}.ask"), bool(NOTES.get(id))
    return answers.note(edition.language, id, wording, [Paragraph(text)], added=added)


def _rich(edition: Edition, key: str, **values: object) -> Rich:
    known = {
        "players": edition.setup.players,
        "jokers": edition.setup.jokers,
        "readings": edition.readings,
        "asked": ASKED_ABOUT,
        "stated": STATED_DECK_SIZE,
        "numbers": len(Setup().deck),
    }
    return Texts(edition.language, "delkonge/answers").rich(key, **known | values)


def _plain(edition: Edition, key: str) -> str:
    return as_plain(_rich(edition, key))
