"""Answers a question by bounded model checking and k-induction, one length of game at a time.

Both kinds of question come down to one: can a game reach a moment at which the goal is true? For
`always`, the goal is that the condition is false.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Generic

import z3

from verify import budget
from verify.engines.ask.expression import Expression, Operation, evaluator, names_in
from verify.engines.ask.formulas import formula
from verify.engines.ask.results import Answer, Mode
from verify.engines.ask.subject import Moment, State, Subject, Transition
from verify.engines.smt import induction
from verify.engines.smt.booleans import FALSE, TRUE, any_of, both, negate
from verify.engines.smt.effort import Effort
from verify.engines.smt.queries import NoAnswer, Session, Term
from verify.errors import Disagreement
from verify.results import Undecided

SEARCH_UNITS, INDUCTION_UNITS = 100_000_000, 30_000_000
"""What the two methods may spend at an effort of 1, in Z3's resource units."""
HEAD_START_UNITS = 4_000_000
"""What the search spends before it asks induction for help, since the invariants take seconds."""
MOST_INDUCTION_STEPS = 6
MOST_STEPS_TO_ORDER = 30
"""Past this length, an example that is proved shortest will do, though it may not be the least."""


def ask(subject: Subject[State], mode: Mode, condition: Expression, effort: int = 1) -> Answer:
    """Raises `LimitReached` when time or memory runs out."""
    goal = condition if mode == "can" else Operation("not", (condition,))
    search = _Search(subject, goal, effort)
    found: Moment | str | None
    try:
        found = search.run()
    except NoAnswer:
        found = search.example
        if found is None:
            reason = f"Z3 found neither a proof nor a game with --effort {effort}"
            return Answer.undecided(Undecided(reason, search.covered))
    if isinstance(found, str):
        return Answer("no" if mode == "can" else "yes", f"{subject.games()}; {found}")
    if not evaluator(found)(goal) or found.length < search.fewest:
        raise Disagreement(f"Z3 and the plain rules differ on {found.witness().to_json()}.")
    shortest = found.length == search.fewest
    which = (
        "a shortest game, out of"
        if shortest
        else f"a game of {_steps(found.length, subject)}, where the shortest has at least "
        f"{search.fewest}, out of"
    )
    return Answer(
        "yes" if mode == "can" else "no",
        f"{which} {subject.games()}",
        witness=found.witness(),
        shortest=shortest,
        values=_values(subject, goal, found),
    )


class _Search(Generic[State]):
    def __init__(self, subject: Subject[State], goal: Expression, effort: int) -> None:
        self._subject, self._goal = subject, goal
        self._effort = Effort(SEARCH_UNITS * effort)
        self._games = _Unrolling("ask-games", subject, goal, self._effort, from_start=True)
        self._induction = _Induction(subject, goal, INDUCTION_UNITS * effort)
        self.fewest = 0
        """No game reaches the goal in fewer steps."""

    @property
    def covered(self) -> str:
        if self.fewest <= 1:
            return ""
        return f"no game of up to {_steps(self.fewest - 1, self._subject)} settles it"

    def run(self) -> Moment | str:
        """Gives the least of the shortest games, or the words for a proof that there is none."""
        if (found := self._games.least_in_step(0)) is not None:
            return found
        head_start = self._effort.left - HEAD_START_UNITS
        while True:
            self.fewest += 1
            budget.checkpoint(self.covered)
            slow = self._effort.left < head_start or self.fewest > MOST_STEPS_TO_ORDER
            if (slow or self.fewest == 1) and (proof := self._induction.proof(self.fewest)):
                return proof
            if slow and self._induction.rules_out(self.fewest):
                continue
            example = self.example if self.fewest > MOST_STEPS_TO_ORDER else None
            if example is not None and example.length <= self.fewest:
                return example
            if (found := self._games.least_in_step(self.fewest)) is not None:
                return found
            if self.fewest > MOST_STEPS_TO_ORDER and not self._games.can_go_on():
                return "by a search of games of every length"

    @cached_property
    def example(self) -> Moment | None:
        """The first of the subject's example games that reaches the goal soonest."""
        found: list[Moment] = []
        for game in self._subject.examples():
            budget.checkpoint()
            found += islice((at for at in game if evaluator(at)(self._goal)), 1)
        return min(found, key=lambda moment: moment.length, default=None)


class _Unrolling(Generic[State]):
    """Every run of so many stages, from the start of a game or from an unknown state."""

    def __init__(
        self, name: str, subject: Subject[State], goal: Expression, effort: Effort, from_start: bool
    ) -> None:
        self._name, self._subject, self._goal, self.effort = name, subject, goal, effort
        first = subject.start() if from_start else _from(subject.unknown(name))
        solver = subject.solver() if from_start else z3.SimpleSolver()
        self.session = Session(name, first.allowed, solver=effort.limiting(solver))
        self.first, self.transitions = first.after, [first]
        self.goals = [formula(goal, first.after)]
        self._excluded, self._allowance = 0, effort.left

    def step(self, number: int) -> range:
        """Unrolls as far as this step, and gives the indices of its stages. Step 0 is the start."""
        stages = self._subject.stages
        last = number * len(stages)
        while (index := len(self.transitions)) <= last:
            stage = stages[(index - 1) % len(stages)]
            transition = stage(f"{self._name}{index}", self.transitions[-1].after)
            self.session.add(transition.allowed)
            self.transitions.append(transition)
            self.goals.append(formula(self._goal, transition.after))
        return range(max(last - len(stages) + 1, 0), last + 1)

    def first_met_in(self, number: int) -> Term:
        """Says that the goal is true in this step, and not before."""
        stages = self.step(number)
        earlier, now = self.goals[: stages.start], self.goals[stages.start : stages.stop]
        return both(any_of(now), negate(any_of(earlier)))

    def least_in_step(self, number: int) -> Moment | None:
        """Finds the least game that meets the goal in this step, given that none does sooner."""
        for index in self.step(number):
            self.session.add(*map(negate, self.goals[self._excluded : index]))
            self._excluded, goal = index, self.goals[index]
            if goal is not FALSE and self.session.find(goal, label=f"step-{number}") is not None:
                return self._least(index)
        return None

    def _least(self, index: int) -> Moment:
        start, *moves = taken = self.transitions[: index + 1]
        order = [term for transition in (*moves, start) for term in transition.order]
        unknowns = [term for term in order if term is not TRUE and term is not FALSE]
        # A game is known to exist, so picking the least one gets an allowance of its own.
        self.effort.left += self._allowance
        solution = self.session.least(unknowns, self.goals[index])
        return self._subject.replay([transition.choice(solution) for transition in taken])

    def can_go_on(self) -> bool:
        return self.session.find(label="goes-on") is not None


def _from(state: State) -> Transition[State]:
    return Transition(TRUE, state, (), lambda _: None)


class _Induction(Generic[State]):
    """Reasons from an unknown state that meets the invariants, and so about games of any length.

    Where Z3 gives up here, nothing is concluded, and the search for a game goes on.
    """

    def __init__(self, subject: Subject[State], goal: Expression, units: int) -> None:
        self._subject, self._goal = subject, goal
        self._names = {name.id for name in names_in(goal)}
        shared = Effort(units)
        self._moment = self._runs("ask-moment", shared)
        self._moment.session.add(self._moment.first_met_in(0))
        self._last_step = self._runs("ask-last-step", shared)
        self._last_step.session.add(self._last_step.first_met_in(1))
        self._window, self._depth = self._runs("ask-induction", Effort(units // 4)), 1

    def proof(self, steps: int) -> str | None:
        """Tries to prove that no game first meets the goal in this many steps or more."""
        if steps == 1 and self._impossible(self._moment, TRUE, "ever"):
            return "from invariants that were proved by induction"
        later = self._subject.longer_than(self._last_step.first, steps - 2)
        proved = self._impossible(self._last_step, later, "from-here-on")
        if not proved and self._depth < min(steps, MOST_INDUCTION_STEPS):
            self._depth += 1
            goal = self._window.first_met_in(self._depth)
            proved = self._impossible(self._window, goal, f"over-{self._depth}")
        if not proved:
            return None
        return "by induction" + (", and a search of the shorter games" if steps > 1 else "")

    def rules_out(self, steps: int) -> bool:
        """Tries to prove that no game first meets the goal in exactly this many steps."""
        return any(
            self._impossible(runs, self._subject.has_length(runs.first, length), f"at-{steps}")
            for runs, length in ((self._moment, steps), (self._last_step, steps - 1))
        )

    def _runs(self, name: str, effort: Effort) -> _Unrolling[State]:
        runs = _Unrolling(name, self._subject, self._goal, effort, from_start=False)
        runs.session.add(*self._subject.invariants(runs.first, self._names))
        return runs

    def _impossible(self, runs: _Unrolling[State], condition: Term, label: str) -> bool:
        with suppress(NoAnswer):
            if runs.effort.left > 0 and runs.session.find(condition, label=label) is None:
                return self._invariants_hold
        return False

    @cached_property
    def _invariants_hold(self) -> bool:
        return invariants_hold(self._subject, self._names)


def invariants_hold(subject: Subject[State], names: set[str]) -> bool:
    """Proves that the invariants are true at the start, and that every stage keeps them."""

    def kept(name: str, transition: Transition[State], *facts: Term) -> bool:
        session = Session(name, *facts, transition.allowed, solver=z3.SimpleSolver())
        goals = [*transition.lemmas(), *subject.invariants(transition.after, names)]
        return induction.establish(session, goals, "invariant")

    before = subject.unknown("before")
    assumed = subject.invariants(before, names)
    return kept("ask-invariants-start", subject.start()) and all(
        kept(f"ask-invariants-stage{number}", stage("stage", before), *assumed)
        for number, stage in enumerate(subject.stages, 1)
    )


def _values(subject: Subject[State], goal: Expression, at: Moment) -> dict[str, int | list[int]]:
    seats = subject.vocabulary.choices("seat")
    values: dict[str, int | list[int]] = {}
    for name in names_in(goal):
        read: Callable[..., int] = getattr(at, name.id)
        if name.parameters in ((), ("seat",)):
            values[name.id] = list(map(read, seats)) if name.parameters else read()
    return values


def _steps(number: int, subject: Subject[State]) -> str:
    return f"{number} {subject.unit}{'s' * (number != 1)}"
