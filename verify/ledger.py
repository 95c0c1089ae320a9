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
    """What we advise where the whole text leaves the question open. It is no verdict."""


@dataclass(frozen=True)
class Ledger:
    game: str
    source: str
    """Who described the game."""
    clauses: tuple[Clause, ...]
    assumptions: tuple[str, ...]
    """What the logic takes for granted beyond the clauses."""
    free_symbols: tuple[str, ...]
    """What the text is silent on, and the solver may choose."""
    gaps: tuple[str, ...]
    """What play needs and the text omits, filled the same way under every reading."""
    questions: tuple[QuestionText, ...]

    @property
    def question_ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.questions)

    def clause(self, word: str) -> Clause:
        """The clause with this id, in any letter case."""
        by_id = {clause.id.casefold(): clause for clause in self.clauses}
        if found := by_id.get(word.strip().casefold()):
            return found
        raise unknown("clause", word, (c.id for c in self.clauses if not c.definition))

    def question(self, word: str) -> QuestionText:
        """The question with this id, in any letter case."""
        by_id = {question.id: question for question in self.questions}
        if found := by_id.get(word.strip().casefold().replace("_", "-")):
            return found
        raise unknown("question", word, by_id)

    def left_out(self, words: Iterable[str]) -> tuple[str, ...]:
        """The ids given to `--without`, checked, each once and in the ledger's order."""
        named = [self.clause(word) for word in words]
        for clause in named:
            if clause.definition:
                choices = ", ".join(c.id for c in self.clauses if not c.definition)
                raise BadInput(
                    f"{clause.id} is a definition, so it is always in force and --without "
                    f"cannot leave it out. Choose from: {choices}."
                )
        return tuple(clause.id for clause in self.clauses if clause in named)
