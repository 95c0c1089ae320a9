"""A game's rule text as numbered clauses, with the questions that readers may ask of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from verify.errors import BadInput, unknown


@dataclass(frozen=True)
class Clause:
    id: str
    text: str
    definition: bool = False
    """A definition is always in force: no conflict lists it, and it cannot be left out."""


@dataclass(frozen=True)
class QuestionText:
    id: str
    wording: str
    readings: Mapping[str, str]
    """What each reading means, the standard one first."""
    recommendation: str = ""
    """Our advice for when the text leaves the question open. It is an opinion, not a verdict."""


@dataclass(frozen=True)
class Ledger:
    """The record of a rule text: its clauses, what we assumed, and what it leaves open."""

    game: str
    source: str
    """Names the person who wrote the rule text."""
    clauses: tuple[Clause, ...]
    assumptions: tuple[str, ...]
    """What the logic takes for granted beyond the clauses."""
    free_symbols: tuple[str, ...]
    """The things that the text does not define, so that the solver may choose them."""
    gaps: tuple[str, ...]
    """Rules that play needs but the text omits. They are the same under every reading."""
    questions: tuple[QuestionText, ...]

    @property
    def question_ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.questions)

    def clause(self, word: str) -> Clause:
        """Finds the clause with this id, in any letter case."""
        by_id = {clause.id.casefold(): clause for clause in self.clauses}
        if found := by_id.get(word.strip().casefold()):
            return found
        raise unknown("clause", word, (c.id for c in self.clauses if not c.definition))

    def question(self, word: str) -> QuestionText:
        """Finds the question with this id, in any letter case."""
        by_id = {question.id: question for question in self.questions}
        if found := by_id.get(word.strip().casefold().replace("_", "-")):
            return found
        raise unknown("question", word, by_id)

    def left_out(self, words: Iterable[str]) -> tuple[str, ...]:
        """Checks the ids given to `--without`, and returns each once, in the ledger's order."""
        named = [self.clause(word) for word in words]
        for clause in named:
            if clause.definition:
                choices = ", ".join(c.id for c in self.clauses if not c.definition)
                raise BadInput(
                    f"{clause.id} is a definition, so it is always in force and --without "
                    f"cannot leave it out. Choose from: {choices}."
                )
        return tuple(clause.id for clause in self.clauses if clause in named)
