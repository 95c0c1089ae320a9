"""Proofs about every run of a system, by induction over one unknown state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from verify.engines.smt.booleans import TRUE, negate
from verify.engines.smt.queries import Session, Term

State = TypeVar("State")


@dataclass(frozen=True, eq=False)
class System(Generic[State]):
    state: State
    """An arbitrary state, made of fresh variables."""
    start: Term
    """Says that `state` is one that a run may start from."""
    step: Term
    """Says that a step is taken from `state`, and leads to `successor`."""
    successor: State
    example: Term = TRUE
    """Narrows the check that a start exists, where Z3 is slow to find one unaided."""


class Obligation(Enum):
    """A part of a proof, with the words for its failure. Failure does not refute the claim."""

    NO_START = "no start meets the assumptions"
    BASE = "a start breaks the invariant"
    NO_STEP = "no step meets the assumptions"
    STEP = "a step breaks the invariant"
    STATE_GOAL = "the invariant allows a state that breaks the claim"
    STEP_GOAL = "the invariant allows a step that breaks the claim"


def failed_obligation(
    name: str,
    system: System[State],
    invariant: Callable[[State], Term],
    *,
    at_start: Term = TRUE,
    in_every_state: Term = TRUE,
    in_every_step: Term = TRUE,
    lemmas: Sequence[Term] = (),
    solver: Callable[[], Any] = lambda: None,
) -> Obligation | None:
    """Proves the invariant and the goals of every run. Gives None, or the part that failed.

    The goals are terms over `system.state`; `in_every_step` may also speak of the step and the
    successor. `lemmas` are goals about the step that are proved one by one, each then a fact for
    what follows. Raises `LimitReached` when Z3 cannot tell.
    """
    holds = invariant(system.state)
    starts = Session(f"{name}-base", system.start, solver=solver())
    if starts.find(system.example, label="start-exists") is None:
        return Obligation.NO_START
    if not _follows(starts, holds, "invariant") or not _follows(starts, at_start, "goal"):
        return Obligation.BASE

    steps = Session(f"{name}-step", holds, solver=solver())
    if not _follows(steps, in_every_state, "state-goal"):
        return Obligation.STATE_GOAL
    steps.add(system.step)
    if steps.find(label="step-exists") is None:
        return Obligation.NO_STEP
    if not _follows(steps, invariant(system.successor), "invariant"):
        return Obligation.STEP
    if not establish(steps, lemmas):
        return Obligation.STEP_GOAL
    return None if _follows(steps, in_every_step, "step-goal") else Obligation.STEP_GOAL


def establish(session: Session, goals: Sequence[Term], label: str = "lemma") -> bool:
    """Proves each goal in turn, and adds it to the facts. Gives False at the first that fails."""
    for goal in goals:
        if not _follows(session, goal, label):
            return False
        session.add(goal)
    return True


def _follows(session: Session, goal: Term, label: str) -> bool:
    return goal is TRUE or session.find(negate(goal), label=label) is None
