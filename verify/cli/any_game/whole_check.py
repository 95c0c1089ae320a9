"""`verify GAME` with no command: every kind of check, run side by side, on one screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from rich.text import Text

from verify.cli import findings, screen
from verify.cli.entry import status_of
from verify.cli.invocation import Invocation
from verify.cli.screen import View
from verify.engines.workers.jobs import Job
from verify.ledger import Ledger
from verify.results import Claim, Json, Question


class WholeCheck(ABC):
    """Proves a game's claims and settles its questions. A subclass adds the game's other parts."""

    def __init__(
        self,
        ledger: Ledger,
        settle: findings.Settle,
        claim_ids: Iterable[str],
        prove: Callable[[str], Claim],
    ) -> None:
        self.claim_jobs = findings.claim_jobs(claim_ids, prove)
        self.question_jobs = findings.question_jobs(ledger.question_ids, settle)

    @property
    def claims(self) -> list[Claim]:
        return findings.claims_of(self.claim_jobs)

    @property
    def questions(self) -> list[Question]:
        return findings.questions_of(self.question_jobs)

    @abstractmethod
    def other_jobs(self) -> Sequence[Job[Any]]:
        """Lists the jobs that follow the claims, the questions among them, in starting order."""

    def other_claims(self) -> list[Claim]:
        """Lists any further results that count towards the verdict."""
        return []

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def view(self) -> View: ...

    def run(self, invocation: Invocation) -> NoReturn:
        # The claims come first, so that a short time limit still leaves what matters most.
        jobs = [*self.claim_jobs.values(), *self.other_jobs()]
        invocation.run(jobs)
        outcome = findings.overall(jobs, [*self.claims, *self.other_claims()])
        view = list(self.view())
        if outcome["verdict"] == "undecided":
            view.append(Text.assemble("\n", screen.verdict("undecided"), f": {outcome['reason']}."))
        invocation.answer(outcome | self.to_json(), view, status_of(outcome["verdict"]))
