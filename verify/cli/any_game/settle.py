"""`verify GAME settle`: each question about the text, with the argument for its verdict."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

from rich.console import RenderableType
from rich.text import Text

from verify.cli import screen
from verify.cli.entry import status_of
from verify.cli.findings import OUR_STEP, overall, question_jobs, questions_of
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, QuestionId, Smtlib, Without
from verify.cli.screen import View
from verify.ledger import Assumption, Clause, Ledger
from verify.results import Question

if TYPE_CHECKING:
    from verify.engines.text.rule_text import RuleText

ShowCase = Callable[[Question], Iterable[RenderableType]]
"""Shows a question's witness."""


@dataclass(frozen=True)
class SettleOptions:
    question: QuestionId = None
    without: Without = None
    smtlib: Smtlib = None


def run(
    text: "RuleText[Any]", show_case: ShowCase, asked: SettleOptions, options: CommonOptions
) -> NoReturn:
    ledger, readings, question = text.ledger, options.readings(text.readings), asked.question
    ids = [ledger.question(question).id] if question is not None else ledger.question_ids
    left_out = ledger.left_out(asked.without or ())
    jobs = question_jobs(ids, text.settle, left_out)
    invocation = Invocation(options, readings, asked.smtlib)
    invocation.run(list(jobs.values()))
    questions, outcome = questions_of(jobs), overall(jobs.values())

    def view() -> View:
        dropped = f", without {screen.listing(left_out)}" if left_out else ""
        yield screen.title(f"{ledger.game}: which readings does the text allow{dropped}?")
        if readings.house_rules():
            yield screen.note("House rules do not bear on this: it judges the text.")
        for settled in questions:
            yield from _argument(settled, ledger, show_case)
        yield from _foundations(ledger, left_out)

    fields = {"without": list(left_out), "questions": [q.to_json() for q in questions]}
    invocation.answer(outcome | fields, view(), status_of(outcome.get("verdict", "")))


def _argument(question: Question, ledger: Ledger, show_case: ShowCase) -> View:
    text = ledger.question(question.id)
    yield Text.assemble(screen.heading(question.id), f"  {text.wording}")
    if question.stopped:
        yield screen.indented(screen.undecided(question.stopped))
        return
    standing = screen.listing(question.standing or ["no reading stands"], "or")
    yield screen.indented(Text.assemble(screen.verdict(question.verdict), f": {standing}"))
    rests_on = [(id, ledger.entry(id).text) for id in question.rests_on]
    yield screen.indented(f"This rests on {'what we assume:' if rests_on else 'no assumption.'}")
    if rests_on:
        yield screen.indented(screen.table(rests_on))
    for reading, sets in question.conflicts.items():
        fate = screen.verdict("ruled out" if sets else "stands")
        yield ""
        yield screen.indented(
            Text.assemble((reading, "bold"), " ", fate, f". {text.readings[reading]}")
        )
        for ids, case in zip(sets, question.arguments[reading], strict=True):
            how = "alone" if len(ids) == 1 else "together"
            yield screen.indented(f"By {screen.listing(ids or ['the assumptions'])} {how}:", 4)
            if ids:
                clauses = screen.table((id, Text(ledger.entry(id).text, "italic")) for id in ids)
                yield screen.indented(clauses, 4)
            steps = [("·", sentence) for sentence in case]
            yield screen.indented(screen.table([*steps, ("→", "These cannot all hold.")]), 4)
    if question.witness:
        first, second, *_ = question.conflicts
        yield ""
        yield screen.indented(screen.strong(f"A case where {first} and {second} differ"))
        yield from (screen.indented(part, 4) for part in show_case(question))
    if question.verdict == "open" and text.recommendation:
        yield ""
        yield screen.indented(f"The table must agree on this. {text.recommendation}")


def _foundations(ledger: Ledger, left_out: Sequence[str]) -> View:
    yield screen.heading("What the verdicts rest on")
    yield screen.indented(f"{OUR_STEP} Check them against the original, by {ledger.source}.")
    for entries in (ledger.clauses, ledger.assumptions):
        yield ""
        yield screen.table((entry.id, _entry(entry, left_out)) for entry in entries)
    yield ""
    yield screen.table(("Left free", sentence) for sentence in ledger.free_symbols)


def _entry(entry: Clause | Assumption, left_out: Sequence[str]) -> Text:
    if entry.id in left_out:
        return Text(f"(left out) {entry.text}", "dim")
    if isinstance(entry, Assumption):
        return Text.assemble(("Assumed: ", "dim"), entry.text)
    return Text.assemble(entry.text, (f"  [{entry.place}: «{entry.cue}»]", "dim"))
