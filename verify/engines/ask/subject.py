"""What a game must supply to be asked about."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from verify.engines.ask.expression import Vocabulary
from verify.engines.smt.queries import Assignment, Term
from verify.results import Witness

State = TypeVar("State")
"""An unknown moment of a game. It has a method for each name, which gives a `formulas.Value`."""


class Moment(Protocol):
    """A moment of a real game, by the plain rules. It also has a method for each name."""

    @property
    def length(self) -> int:
        """How many steps have begun."""

    def witness(self) -> Witness:
        """The game up to here."""


@dataclass(frozen=True, eq=False)
class Transition(Generic[State]):
    allowed: Term
    after: State
    order: Sequence[Term]
    """The terms by which `Session.least` picks one among the choices that are allowed."""
    choice: Callable[[Assignment], Any]
    """Reads from a model what was chosen, for `Subject.replay`."""
    lemmas: Callable[[], Iterable[Term]] = tuple
    """Makes facts that help Z3 to prove the invariants. Each is proved before it is used."""


class Subject(Protocol[State]):
    """A game under one setup and one set of readings.

    A game's length is counted in steps, and each step goes through the same stages in turn. A
    stage that does not apply changes nothing. A question is put at the start and after each stage.
    """

    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def unit(self) -> str:
        """The word for one step."""

    @property
    def stages(self) -> Sequence[Callable[[str, State], Transition[State]]]:
        """Each makes an unknown transition from a state, with the name given to its variables."""

    def games(self) -> str:
        """Says in words which games a proof covers."""

    def solver(self) -> Any:
        """Makes the solver that is best at searching this game from its start."""

    def start(self) -> Transition[State]:
        """Leads to the state in which a game begins."""

    def unknown(self, name: str) -> State:
        """Makes a state that can be any one that meets the invariants."""

    def invariants(self, state: State, names: Collection[str]) -> Sequence[Term]:
        """Lists what is true of every state that a game reaches, as far as it bears on the names.

        They are proved by induction before an answer rests on them.
        """

    def has_length(self, state: State, steps: int) -> Term: ...

    def longer_than(self, state: State, steps: int) -> Term: ...

    def replay(self, choices: Sequence[Any]) -> Moment:
        """Plays the choices of the start and of each stage by the plain rules."""

    def examples(self) -> Iterable[Iterable[Moment]]:
        """Gives some real games, always the same, to try when Z3's search has given up."""
