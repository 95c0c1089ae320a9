"""Best play in a round when the gold drawn is known only by its count and its sum.

The next gold card is drawn as if every set of cards with that count and sum were equally likely.
All else is exact: guards, jokers, who is inside, what they hold, and the remainder. Where that
gives too many states, rare ones are interpolated (see `abstract_grid`), and the result says so.

`policy(moment, readings)` solves the round from a moment on. It is cached, and decks that differ
only in which guard rank is which share their values. Kernels take a `Policy` whole, and every
policy has the same numba type. In a kernel, or from Python:

    from verify.kongens_gull.kernels.abstract import choose, new_scratch

    scratch = new_scratch()  # one for each thread
    scene = policy.scenes.number[guards, jokers_in_deck, jokers_on_table]
    choose(policy, scratch, count, total, scene, inside, held, remainder, after_gold)

`count` and `total` are the number and the sum of the gold cards drawn since the moment. `guards`
has bit 0, 1 or 2 set if a jack, queen or king is showing. Any choice that can follow the moment
has an answer, however the players have chosen. A policy also serves the same moment with a smaller
remainder, so one policy covers every remainder up to that one which is carried into a round.
"""

from dataclasses import dataclass
from functools import lru_cache

from verify.cards import JOKER
from verify.kongens_gull import moments, rules
from verify.kongens_gull.kernels import abstract_grid
from verify.kongens_gull.kernels.abstract_grid import Policy
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.results import Equilibrium
from verify.kongens_gull.rules import GOLD, GUARDS, STANDARD, Readings, Setup

FINE = 8_000_000
"""The most states that `solve` and `choice` use."""
QUICK = 400_000
"""The most states in a policy for play, where a game needs one for each deck."""
_QUICK_PER_SCENE = 40_000
"""Raises QUICK where jokers and unequal guards make many scenes."""


@dataclass(frozen=True)
class AbstractResult:
    value: float
    """What each player can expect from round 1, in the abstraction."""
    states: int
    coarsened: bool
    """Whether the values of rare states are interpolated."""

    @property
    def scope(self) -> str:
        grid = ", with rare states interpolated" if self.coarsened else ""
        return (
            f"an abstraction of {self.states:,} states that knows the gold drawn only by its "
            f"count and sum{grid}"
        )


def opening(setup: Setup, readings: Readings = STANDARD) -> Moment:
    """The chance node before the first card of round 1."""
    return moments.moment_of(rules.start(setup), readings)


def solve(setup: Setup, readings: Readings = STANDARD, most_states: int = FINE) -> AbstractResult:
    from verify.kongens_gull.kernels import abstract

    start = opening(setup, readings)
    solved = policy(start, readings, most_states)
    value = abstract.before_card(solved, 0, 0, _scene(solved, start), start.inside, 0, 0)
    return AbstractResult(value, len(solved.values), solved.coarsened)


def choice(moment: Moment, readings: Readings = STANDARD, most_states: int = FINE) -> Equilibrium:
    """Best play at a choice. Only the gold cards that are still to come are abstracted."""
    return follow(policy(moment, readings, most_states), moment, moment)


def follow(solved: Policy, start: Moment, moment: Moment) -> Equilibrium:
    """What the policy made for `start` does at a choice in the rest of that round."""
    from verify.kongens_gull.kernels import abstract

    before, now = ([card for card in each.deck if card in GOLD] for each in (start, moment))
    worths = abstract.choose(
        solved,
        abstract.new_scratch(),
        len(before) - len(now),
        sum(before) - sum(now),
        _scene(solved, moment),
        moment.inside,
        moment.held,
        moment.remainder,
        moment.after_gold,
    )
    return Equilibrium(*worths)


def policy(moment: Moment, readings: Readings = STANDARD, most_states: int | None = None) -> Policy:
    """The abstraction's equilibrium for the rest of the round; by default a quick one."""
    scenes = abstract_grid.scenes_of(moment)
    quick = max(QUICK, _QUICK_PER_SCENE * len(scenes.facts))
    most_states = most_states or quick
    solver = _solved_quickly if most_states <= quick else _solved_finely
    return solver(_canonical(moment), readings, most_states)._replace(scenes=scenes)


def _solved(moment: Moment, readings: Readings, most_states: int) -> Policy:
    from verify.kongens_gull.kernels import abstract

    solved = abstract_grid.lay_out(moment, readings, most_states)
    abstract.fill(solved)
    return solved


_solved_quickly = lru_cache(maxsize=48)(_solved)
_solved_finely = lru_cache(maxsize=1)(_solved)


def _canonical(moment: Moment) -> Moment:
    """Maps moments with the same values to one of them, so that they share a cached policy."""
    kinds = sorted((moment.deck.count(guard), guard in moment.guards) for guard in GUARDS)
    renamed = list(zip(GUARDS, kinds, strict=True))
    deck = [card for card in moment.deck if card not in GUARDS]
    deck += [guard for guard, (copies, _) in renamed for _ in range(copies)]
    return moment._replace(
        deck=tuple(sorted(deck)),
        guards=tuple(guard for guard, (_, showing) in renamed if showing),
        after_gold=False,
        round=moment.round if moment.jokers or JOKER in deck else 1,
    )


def _scene(solved: Policy, moment: Moment) -> int:
    guards = abstract_grid.guard_bits(moment.guards)
    return int(solved.scenes.number[guards, moment.deck.count(JOKER), moment.jokers])
