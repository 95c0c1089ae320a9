"""Claims, questions and forced wins, which all games gather and show in the same way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from verify.cli import screen
from verify.cli.screen import View
from verify.engines.search.results import GraphSize, Solution
from verify.engines.workers.jobs import Job
from verify.ledger import Ledger
from verify.results import Claim, Json, Question, Undecided

Settle = Callable[[str, Sequence[str]], Question]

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
    yield screen.note("The step from Norwegian to logic is ours; settle spells out each id.")


def _conclusion(question: Question) -> Text:
    if question.stopped:
        return Text(f"{question.stopped}.", "dim")
    answer = screen.listing(question.standing or ["no reading"], "or")
    objections = (
        f" '{reading}' breaks {', and also '.join(map(_clause_set, sets))}."
        for reading, sets in question.conflicts.items()
        if sets
    )
    assumed = f" Assumes {screen.listing(question.rests_on)}." if question.rests_on else ""
    return Text.assemble((f"→ {answer}.", "bold"), *objections, (assumed, "dim"))


def _clause_set(ids: Sequence[str]) -> str:
    return " with ".join(ids) or "the assumptions"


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
