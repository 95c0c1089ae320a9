"""`verify GAME` with no command: every kind of check, run side by side, on one screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

from rich.console import RenderableType
from rich.text import Text

from verify.cli import findings, screen
from verify.cli.any_game import gaps
from verify.cli.entry import Status, status_of
from verify.cli.invocation import Invocation
from verify.cli.screen import View, part
from verify.engines.text.conformance import CLAIM_ID
from verify.engines.text.rule_text import RuleText
from verify.engines.workers.jobs import Job
from verify.engines.workers.supervisor import JobFailed
from verify.errors import RulesDiffer
from verify.results import Agreement, Claim, Erratum, Gaps, Json, Question, Undecided


class WholeCheck(ABC):
    """Proves a game's claims and questions its text. A subclass adds the game's other parts."""

    def __init__(
        self,
        text: RuleText[Any],
        claim_ids: Iterable[str],
        prove: Callable[[str], Claim],
        compare: Callable[[], Agreement],
    ) -> None:
        self.ledger, self._compare = text.ledger, compare
        self.agreement = Job("Comparing the played rules with the proved ones", compare)
        self.claim_jobs = findings.claim_jobs(claim_ids, prove)
        self.conformance = Job("Checking the rules against the text", text.conformance)
        self.errata = Job("Deriving the errata", text.errata)
        self.question_jobs = findings.question_jobs(text.ledger.question_ids, text.settle)
        self.gaps = Job("Looking for gaps", text.gaps)
        for job in self.text_jobs:
            job.needs = "the text in logic"

    @property
    def claims(self) -> list[Claim]:
        return findings.claims_of(self.claim_jobs)

    @property
    def questions(self) -> list[Question]:
        return findings.questions_of(self.question_jobs)

    @property
    def follows_the_text(self) -> Claim:
        return findings.claims_of({CLAIM_ID: self.conformance})[0]

    @property
    def text_jobs(self) -> list[Job[Any]]:
        return [self.conformance, self.gaps, self.errata, *self.question_jobs.values()]

    @abstractmethod
    def other_jobs(self) -> Sequence[Job[Any]]:
        """Lists the jobs that follow the claims, `text_jobs` among them, in starting order."""

    def other_claims(self) -> list[Claim]:
        """Lists any further results that count towards the verdict."""
        return []

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def title(self) -> Text: ...

    @abstractmethod
    def view(self) -> View:
        """Shows what is particular to the game, below the parts that all games have."""

    @abstractmethod
    def counterexample(self, claim: Claim) -> View: ...

    def run(self, invocation: Invocation) -> NoReturn:
        # The claims come early, so that a short time limit still leaves what matters most.
        jobs: list[Job[Any]] = [self.agreement, *self.claim_jobs.values(), *self.other_jobs()]
        try:
            self._run(invocation, jobs)
        except RulesDiffer as difference:
            self._stop(invocation, str(difference))
        claims = [*self.claims, self.follows_the_text, *self.other_claims()]
        outcome = findings.overall(jobs, claims)
        view: list[RenderableType] = [self.title(), *self._shared_view(), *self.view()]
        if outcome["verdict"] == "undecided":
            view.append(Text.assemble("\n", screen.verdict("undecided"), f": {outcome['reason']}."))
        fields = outcome | self.to_json() | self._shared_json()
        invocation.answer(fields, view, status_of(outcome["verdict"]))

    def _run(self, invocation: Invocation, jobs: Sequence[Job[Any]]) -> None:
        try:
            invocation.run(jobs)
        except JobFailed:
            # A job that replays a witness may trip over a difference before the comparison does.
            self._compare()
            raise

    def _stop(self, invocation: Invocation, difference: str) -> NoReturn:
        view: list[RenderableType] = [
            self.title(),
            screen.heading("Stopped"),
            screen.indented(Text(difference, "bold red")),
            screen.note("No proof or stored result is shown, as none would be about these rules."),
        ]
        fields = {"verdict": "refuted", "agreement": {"verdict": "refuted", "reason": difference}}
        invocation.answer(fields, view, Status.REFUTED)

    def _shared_json(self) -> Json:
        errata, found = self.errata.result, self.gaps.result
        return {
            "agreement": self.agreement.result.to_json(),
            "claims": [claim.to_json() for claim in self.claims],
            "follows_the_text": self.follows_the_text.to_json(),
            "errata": [] if isinstance(errata, Undecided) else [e.to_json() for e in errata],
            "questions": [question.to_json() for question in self.questions],
            "gaps": [] if isinstance(found, Undecided) else found.to_json()["gaps"],
        }

    def _shared_view(self) -> View:
        yield screen.heading("In short")
        yield screen.table((screen.strong(topic), words) for topic, words in self._in_short())
        yield from findings.show_claims(self.claims, self.counterexample)
        yield screen.heading("Errata", "mistakes in the rule text")
        yield from part(self.errata.result, _errata)
        yield from findings.show_questions(self.questions, self.ledger)

    def _in_short(self) -> Iterator[tuple[str, str | Text]]:
        yield "Does the game work?", _whether_it_works(self.claims)
        yield "Is the text right?", _said(self.errata.result, _mistakes)
        yield "What must players agree on?", self._open_questions()
        yield "Is anything missing?", _said(self.gaps.result, _missing)
        yield "Are these the rules that play?", self._trust()

    def _open_questions(self) -> str:
        if any(question.stopped for question in self.questions):
            return "Undecided: not every question was judged."
        unsettled = [q.id for q in self.questions if q.verdict != "settled"]
        if not unsettled:
            return "Nothing: the text settles every question below."
        share = f"{len(unsettled)} of the {len(self.questions)}"
        return f"{share} questions below: {screen.listing(unsettled)}."

    def _trust(self) -> str | Text:
        agreement, followed = self.agreement.result, self.follows_the_text
        if followed.verdict == "refuted":
            return Text(f"They depart from the text: {followed.statement}", "bold red")
        if isinstance(agreement, Undecided) or followed.verdict == "undecided":
            return "Undecided: the comparison did not finish."
        return (
            f"No difference found: rules.py matches the proofs' formulas in {agreement.compared:,} "
            f"test cases, and the text in {followed.scope}."
        )


def _said(result: Any, words: Callable[[Any], str]) -> str:
    return f"Undecided: {result.reason}." if isinstance(result, Undecided) else words(result)


def _whether_it_works(claims: Sequence[Claim]) -> str | Text:
    if failed := [claim.id for claim in claims if claim.verdict == "refuted"]:
        return Text(f"Not in every way: a game below breaks {screen.listing(failed)}.", "bold red")
    proved = sum(claim.verdict == "holds" for claim in claims)
    if proved < len(claims):
        return f"Undecided: only {proved} of the {len(claims)} claims below were proved."
    return f"Yes. It always ends, and all {proved} claims below hold in every game."


def _mistakes(errata: Sequence[Erratum]) -> str:
    if not errata:
        return "No contradiction was found in it."
    return f"No. It contradicts itself in {screen.count(len(errata), 'place')}: see Errata."


def _missing(found: Gaps) -> str:
    flagged = "".join(f" Nothing says {gap.about}." for gap in found.uncovered)
    return f"{gaps.summary(found)}{flagged} The command gaps lists them."


def _errata(found: Sequence[Erratum]) -> View:
    rows = [(screen.strong(erratum.id), erratum.detail) for erratum in found]
    yield screen.table(rows) if rows else screen.indented("None.")
