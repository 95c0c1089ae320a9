"""Claims, questions and forced wins, which all games gather and show in the same way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from rich.console import Group, RenderableType
from rich.text import Text

from verify.cli import screen
from verify.cli.entry import status_of
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions
from verify.cli.screen import View
from verify.engines.search.results import GraphSize, Solution
from verify.engines.workers.jobs import Job
from verify.ledger import Ledger
from verify.readings import BaseReadings
from verify.results import Claim, Json, Question, Undecided

Settle = Callable[[str, Sequence[str]], Question]
ShowCase = Callable[[Question], Iterable[RenderableType]]
"""Shows a question's witness."""

OUR_STEP = "The step from Norwegian to logic is ours: the verdicts rest on our wording of the text."


def claim_jobs(ids: Iterable[str], prove: Callable[[str], Claim]) -> dict[str, Job[Claim]]:
    return {id: Job(f"Proving {id}", partial(prove, id)) for id in ids}


def claims_of(jobs: Mapping[str, Job[Claim]]) -> list[Claim]:
    return [
        Claim(id, "undecided", "proved", f"Not proved: {job.result}.")
        if isinstance(job.result, Undecided)
        else job.result
        for id, job in jobs.items()
    ]


def question_jobs(
    ids: Iterable[str], settle: Settle, without: Sequence[str] = ()
) -> dict[str, Job[Question]]:
    return {id: Job(f"Settling {id}", partial(settle, id, without)) for id in ids}


def questions_of(jobs: Mapping[str, Job[Question]]) -> list[Question]:
    return [
        Question(id, {}, stopped=job.result) if isinstance(job.result, Undecided) else job.result
        for id, job in jobs.items()
    ]


def overall(jobs: Iterable[Job[Any]], claims: Sequence[Claim] = ()) -> Json:
    """The verdict of a command with many parts, and what stopped any of them."""
    stopped = {job.title: job.result for job in jobs if isinstance(job.result, Undecided)}
    verdicts = {claim.verdict for claim in claims}
    if "refuted" in verdicts:
        return {"verdict": "refuted"}
    if stopped:
        reason = next(iter(stopped.values())).reason
        return Undecided(reason, f"all but: {'; '.join(stopped).lower()}").to_json()
    if "undecided" in verdicts:
        return Undecided("a claim was neither proved nor refuted", "the other parts").to_json()
    return {"verdict": "holds"} if claims else {}


def show_overall(outcome: Json) -> View:
    if outcome.get("verdict") == "undecided":
        yield Text.assemble("\n", screen.verdict("undecided"), f": {outcome['reason']}.")


def show_claims(
    claims: Sequence[Claim], show_witness: Callable[[Claim], Iterable[RenderableType]]
) -> View:
    yield screen.heading("Claims")
    scopes = [claim.scope for claim in claims if claim.verdict == "holds"]
    shared = max(scopes, key=scopes.count, default="")
    shared = shared if scopes.count(shared) > 1 else ""
    rows = []
    for claim in claims:
        words = [Text(claim.statement)] if claim.statement else []
        if claim.scope != shared:
            words.append(Text(claim.scope, "dim"))
        method = "" if claim.verdict == "undecided" else claim.method
        rows.append((screen.verdict(claim.verdict), method, screen.strong(claim.id), Group(*words)))
    yield screen.table(rows)
    if shared:
        whose = "" if scopes.count(shared) == len(claims) else " of the others"
        yield screen.note(f"Scope{whose}: {shared}.")
    for claim in claims:
        if claim.witness:
            yield screen.heading(
                f"A shortest case against {claim.id}", "replayed by the plain rules"
            )
            yield from show_witness(claim)


def show_questions(questions: Sequence[Question], ledger: Ledger) -> View:
    yield screen.heading("Questions", "which readings the text allows, by Z3")
    yield screen.table(
        (
            screen.verdict(question.verdict),
            screen.strong(question.id),
            Group(ledger.question(question.id).wording, _conclusion(question)),
        )
        for question in questions
    )
    yield screen.note(OUR_STEP)


def _conclusion(question: Question) -> Text:
    if question.stopped:
        return Text(f"{question.stopped}.", "dim")
    answer = screen.listing(question.standing or ["no reading"], "or")
    objections = (
        f" '{reading}' breaks {', and also '.join(map(_clause_set, sets))}."
        for reading, sets in question.conflicts.items()
        if sets
    )
    return Text.assemble((f"→ {answer}.", "bold"), *objections)


def _clause_set(ids: Sequence[str]) -> str:
    return " with ".join(ids) or "the definitions"


def settle_command(
    ledger: Ledger,
    settle: Settle,
    show_case: ShowCase,
    *,
    question: str | None,
    without: Sequence[str] | None,
    smtlib: Path | None,
    readings: BaseReadings,
    options: CommonOptions,
) -> NoReturn:
    ids = [ledger.question(question).id] if question is not None else ledger.question_ids
    left_out = ledger.left_out(w for words in without or () for w in words.split(","))
    jobs = question_jobs(ids, settle, left_out)
    invocation = Invocation(options, readings, smtlib)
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
    for reading, sets in question.conflicts.items():
        fate = screen.verdict("ruled out" if sets else "stands")
        yield ""
        yield screen.indented(
            Text.assemble((reading, "bold"), " ", fate, f". {text.readings[reading]}")
        )
        for ids, case in zip(sets, question.arguments[reading], strict=True):
            how = "alone" if len(ids) == 1 else "together"
            yield screen.indented(f"By {screen.listing(ids or ['the definitions'])} {how}:", 4)
            if ids:
                clauses = screen.table((id, Text(ledger.clause(id).text, "italic")) for id in ids)
                yield screen.indented(clauses, 4)
            steps = [("·", sentence) for sentence in case]
            yield screen.indented(screen.table([*steps, ("→", "These cannot all hold.")]), 4)
    if question.witness:
        first, second, *_ = question.conflicts
        yield ""
        yield screen.indented(screen.strong(f"A smallest case where {first} and {second} differ"))
        yield from (screen.indented(part, 4) for part in show_case(question))
    if question.verdict == "open" and text.recommendation:
        yield ""
        yield screen.indented(f"The table must agree on this. {text.recommendation}")


def _foundations(ledger: Ledger, left_out: Sequence[str]) -> View:
    yield screen.heading("What the verdicts rest on")
    yield screen.indented(f"{OUR_STEP} Check them against the original, by {ledger.source}.")
    yield ""
    yield screen.table(
        (
            clause.id,
            Text(f"(left out) {clause.text}", "dim") if clause.id in left_out else clause.text,
        )
        for clause in ledger.clauses
    )
    yield ""
    yield screen.table(
        [("Assumed", sentence) for sentence in ledger.assumptions]
        + [("Left free", sentence) for sentence in ledger.free_symbols]
    )


def graph_size(size: GraphSize) -> RenderableType:
    if size.longest is None:
        span = "no game ends" if size.shortest is None else f"{size.shortest:,} or more"
    else:
        span = " to ".join(f"{moves:,}" for moves in dict.fromkeys((size.shortest, size.longest)))
    return screen.indented(
        Text.assemble(
            (screen.count(size.positions, "position"), "bold"),
            f" and {screen.count(size.moves, 'move')}, all enumerated. Moves in a game: {span}.",
        )
    )


def forced_win(solution: Solution[str]) -> RenderableType:
    if solution.forced_winner is None:
        who, how = "Nobody", ": together, the others can stop any seat"
    elif solution.winning_moves:
        who = f"Seat {solution.forced_winner}"
        how = f", by playing {screen.listing(solution.winning_moves, 'or')}"
    else:
        who, how = f"Seat {solution.forced_winner}", ", whatever the others do"
    return screen.indented(Text.assemble((f"{who} can force a win", "bold"), f"{how}."))
