"""A game's rule text as numbered clauses, with the questions that readers may ask of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from verify.errors import BadInput, unknown


@dataclass(frozen=True)
class Clause:
    id: str
    text: str
    """What the sentence says and no more, in our own words."""
    place: str
    """The heading that it stands under in the original, and the paragraph."""
    cue: str
    """A few of the original's words, by which to find it there."""
    definition: bool = False
    """A definition is always in force: no conflict lists it, and it cannot be left out."""


@dataclass(frozen=True)
class Assumption:
    """Something that we add to the text."""

    id: str
    text: str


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
    assumptions: tuple[Assumption, ...]
    """What the logic takes for granted beyond the clauses."""
    free_symbols: tuple[str, ...]
    """The things that the text does not define, so that the solver may choose them."""
    questions: tuple[QuestionText, ...]

    @property
    def question_ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.questions)

    @property
    def entries(self) -> tuple[Clause | Assumption, ...]:
        return (*self.clauses, *self.assumptions)

    def entry(self, word: str) -> Clause | Assumption:
        """Finds the clause or assumption with this id, in any letter case."""
        by_id = {entry.id.casefold(): entry for entry in self.entries}
        if found := by_id.get(word.strip().casefold()):
            return found
        raise unknown("clause or assumption", word, self._optional_ids())

    def question(self, word: str) -> QuestionText:
        """Finds the question with this id, in any letter case."""
        by_id = {question.id: question for question in self.questions}
        if found := by_id.get(word.strip().casefold().replace("_", "-")):
            return found
        raise unknown("question", word, by_id)

    def left_out(self, words: Iterable[str]) -> tuple[str, ...]:
        """Checks the ids given to `--without`, and returns each once, in the ledger's order."""
        named = [self.entry(word) for listed in words for word in listed.split(",")]
        for entry in named:
            if entry.id not in self._optional_ids():
                raise BadInput(
                    f"{entry.id} is a definition, so it is always in force and --without "
                    f"cannot leave it out. Choose from: {', '.join(self._optional_ids())}."
                )
        return tuple(entry.id for entry in self.entries if entry in named)

    def _optional_ids(self) -> list[str]:
        return [e.id for e in self.entries if not (isinstance(e, Clause) and e.definition)]
