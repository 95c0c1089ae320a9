"""Everything that can be asked of one game's rule text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from verify.engines.text import conformance
from verify.engines.text.formulas import logic_of
from verify.engines.text.gaps import find_gaps
from verify.engines.text.settle import judge
from verify.engines.text.theory import Theory
from verify.errors import RulesDiffer
from verify.ledger import Ledger
from verify.readings import Readings
from verify.results import Claim, Erratum, Gaps, Question, Witness
from verify.summaries import TextFindings


@dataclass(frozen=True)
class RuleText(Generic[Readings]):
    ledger: Ledger
    readings: type[Readings]
    theory: Callable[[], Theory]
    difference: Callable[[str, Readings, Readings], Witness | None]
    """Finds a case in which two sets of readings differ. The string names any query."""
    errata: Callable[[], list[Erratum]]

    def settle(self, question_id: str, without: Iterable[str] = ()) -> Question:
        """Gives the verdict on one question, with some clauses or assumptions left out.

        The witness compares two readings as house rules, so it does not depend on the clauses.
        """
        question, left_out = self.ledger.question(question_id).id, self.ledger.left_out(without)
        first, second = self.readings.first_two(question).values()
        witness = self.difference(f"witness-{question}", first, second)
        return judge(self.theory().without(left_out), question, witness)

    def gaps(self, without: Iterable[str] = ()) -> Gaps:
        return find_gaps(self.theory().without(self.ledger.left_out(without)))

    def conformance(self) -> Claim:
        return conformance.follows_the_text(self.theory(), self.readings())

    def findings(self) -> TextFindings:
        """Gathers what the booklets and the report say of the text, provided play follows it."""
        if (followed := self.conformance()).verdict != "holds":
            raise RulesDiffer(f"{followed.statement} Correct the rules or the ledger's logic.")
        verdicts = (judge(self.theory(), id) for id in self.ledger.question_ids)
        return TextFindings(
            tuple(Question(q.id, q.conflicts, rests_on=q.rests_on) for q in verdicts),
            tuple(self.errata()),
            {gap.about: gap.covered_by for gap in self.gaps().found},
            logic_of(self.theory()),
        )
