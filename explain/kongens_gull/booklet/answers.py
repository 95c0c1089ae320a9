"""«Spørsmål og svar». What is settled and what is open comes from Z3's verdicts."""

from collections.abc import Iterator

from explain.booklet import answers, effects
from explain.document.blocks import Answer, Block, Heading, Paragraph, Section
from explain.kongens_gull.booklet import narration
from explain.kongens_gull.booklet.edition import Edition
from explain.kongens_gull.booklet.evidence import Findings
from explain.language.texts import Texts
from verify.engines.sampling.compare import Comparison
from verify.kongens_gull.play.compare import leavers_never_differ
from verify.kongens_gull.replay import Departure, Draw, Step, replay
from verify.kongens_gull.rules import STANDARD, Readings
from verify.results import Question

_CASES = {
    "remainder": "carried",
    "leavers": "uneven",
    "after-guard": "after-guard",
    "leftover": "leftover",
    "two-jokers": "two-jokers",
}
NOTES = {
    "first-card": (), "come-back": (), "same-guards": (), "guard-shares": ("GA4",),
    "one-remainder": ("GA3",), "equal-shares": ("GA2",), "last-player": (), "open-sacks": ("GA6",),
    "no-tokens": ("GA7",), "tie": ("GA5",), "joker-later": (), "joker-caught": (),
}  # fmt: skip
"""What newcomers ask, with the assumptions that answer it."""


def section(edition: Edition, findings: Findings) -> Section:
    notes = list(NOTES)
    if findings.holds("deck-never-runs-out"):
        notes.append("empty-deck")
    blocks: tuple[Block, ...] = (
        edition.paragraph("answers.intro"),
        *(_answer(edition, question, findings.comparison) for question in findings.questions),
        Heading(edition.plain("answers.more")),
        *(_note(edition, note) for note in notes),
    )
    if findings.errata:
        errata = (_note(edition, erratum.id) for erratum in findings.errata)
        blocks = (*blocks, Heading(edition.plain("answers.errata")), *errata)
    return Section("sporsmal-og-svar", edition.plain("answers.title"), blocks)


def _answer(edition: Edition, question: Question, sample: Comparison | None) -> Answer:
    def answer(reading: str) -> str:
        return edition.plain(f"questions.{question.id}.{reading}")

    house = question.id in edition.readings.house_rules()
    reading = edition.readings.to_json()[question.id]
    short = edition.rich(f"questions.{question.id}.{reading}")
    blocks = (
        edition.paragraph(
            "answers.rule", short=short, rule=edition.reading(question.id), house=house
        ),
        *_verdict(edition, question, house),
        *_difference(edition, question.id),
        *effects.lines(edition, sample, question.id, answer),
    )
    wording = edition.plain(f"questions.{question.id}.wording")
    return answers.answer(edition.language, question, edition.readings, wording, blocks)


def _verdict(edition: Edition, question: Question, house: bool) -> Iterator[Paragraph]:
    """What the original text gives."""
    if question.verdict == "settled":
        conflicts = (sets[0] for sets in question.conflicts.values() if sets)
        ids = dict.fromkeys(clause for conflict in conflicts for clause in conflict)
        clauses = list(map(Texts(edition.language, "kongens_gull/ledger.clauses").plain, ids))
        given = edition.plain(f"questions.{question.id}.{question.standing[0]}")
        yield edition.paragraph("answers.settled", clauses=clauses, given=given)
    else:
        advised = edition.plain(f"questions.{question.id}.{STANDARD.to_json()[question.id]}")
        why = edition.rich(f"questions.{question.id}.why")
        key = f"answers.{question.verdict}"
        yield edition.paragraph(
            "answers.advice",
            finding=edition.rich(key, house=house),
            advised=advised,
            why=why,
            house=house,
        )


def _difference(edition: Edition, question: str) -> Iterator[Paragraph]:
    """The booklet's own example of the rule, replayed under the other reading too."""
    if question == "two-jokers" and not edition.setup.jokers:
        yield edition.paragraph("answers.no-jokers", "small")
        edition = edition.with_jokers
    history = narration.case(edition, _CASES[question]).history
    in_force = edition.readings.to_json()[question]
    other = next(name for name in Readings.questions()[question] if name != in_force)
    here, there = (
        _at_stake(question, replay(history, edition.setup, readings).steps[-1])
        for readings in (edition.readings, edition.readings.choosing({question: other}))
    )
    if here != there:
        title = edition.plain(f"examples.{_CASES[question]}")
        outcome = edition.rich(f"questions.{question}.outcome", amount=here)
        yield edition.paragraph(
            "answers.difference", "small", title=title, outcome=outcome, there=there
        )
    elif question == "leavers" and leavers_never_differ(edition.setup.players, edition.readings):
        yield edition.paragraph("answers.no-difference", "small")


def _at_stake(question: str, step: Step) -> int:
    if isinstance(step, Departure):
        return step.haul
    if question == "remainder" and isinstance(step, Draw):
        return step.after.held - step.before.held
    return step.before.remainder


def _note(edition: Edition, note: str) -> Answer:
    wording = edition.plain(f"notes.{note}.wording")
    text = [edition.paragraph(f"notes.{note}.text")]
    return answers.note(edition.language, note, wording, text, added=bool(NOTES.get(note)))
