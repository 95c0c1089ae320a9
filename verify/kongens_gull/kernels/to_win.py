"""The player who plays for the win: what it sees at a choice, what it does, and how it learns.

It sees a few small numbers. Each of several tables is indexed by some of them, and the sum of the
entries estimates what leaving adds to its chance of winning (tile coding).
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.inner import inner
from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.tables import Floats, Integers

Small = NDArray[np.int16]

# What the player sees: the risk of the next card, how many others are inside, the gold held, what
# leaving alone adds to it, how readily best play leaves, its lead over those who are out if it
# leaves alone, and its lead over the others inside with and without that prize.
# The haul, which is what leaving alone would bank, is not graded and is in no table.
RISK, COMPANY, HELD, PRIZE, EAGERNESS, LEAD_OUT, LEAD_IN, BANK_LEAD, HAUL = SIGNS = range(9)
_EVEN = 7
"""The grade of a lead of 0."""
_GRADES = (8, 4, 12, 6, 6, *[2 * _EVEN + 1] * 3)
_TABLES = (
    (RISK, HELD),
    (COMPANY, EAGERNESS),
    (RISK, COMPANY, HELD),
    (COMPANY, PRIZE, EAGERNESS),
    (RISK, COMPANY, LEAD_OUT),
    (RISK, HELD, LEAD_OUT),
    (COMPANY, LEAD_OUT, LEAD_IN),
    (EAGERNESS, LEAD_IN),
    (EAGERNESS, PRIZE, BANK_LEAD),
    (RISK, HELD, BANK_LEAD),
)
NOT_SEEN = -1
_NOBODY = -(1 << 14)
_FIRST_STEP, _STEP_DECAY = 0.03, 0.02


class Plan(NamedTuple):
    """How to play one round."""

    weights: Floats
    """By table and entry."""
    strides: Integers
    """By table and sign: what one grade adds to the entry's number."""
    is_last: bool


def new_plan(is_last: bool) -> Plan:
    strides, most = np.zeros((len(_TABLES), len(SIGNS)), np.int64), 0
    for table, signs in enumerate(_TABLES):
        entries = 1
        for sign in signs:
            strides[table, sign], entries = entries, entries * _GRADES[sign]
        most = max(most, entries)
    return Plan(np.zeros((len(_TABLES), most)), strides, is_last)


@inner
def look(
    seen: Small, banked: Small, seat: int, inside: int, held: int, prize: int, risk: float,
    eagerness: float,
) -> None:  # fmt: skip
    """Fills in `seen` for a seat, counted from 0. `inside` has a bit for each seat."""
    best_out = best_in = _NOBODY
    others = 0
    for other in range(len(banked)):
        if not inside >> other & 1:
            best_out = max(best_out, banked[other])
        elif other != seat:
            best_in, others = max(best_in, banked[other]), others + 1
    seen[RISK] = min(int(30 * risk + 0.5), 7)
    seen[COMPANY] = min(others, 2) + (others > 3)
    seen[HELD] = min(int(1.6 * sqrt(held)), 11)
    seen[PRIZE] = min(prize, 3) + (prize > 4) + (prize > 8)
    seen[EAGERNESS] = (eagerness > 0) + int(4 * sqrt(eagerness))
    seen[LEAD_OUT] = _grade(banked[seat] + held + prize - best_out)
    seen[LEAD_IN] = _grade(banked[seat] + prize - best_in)
    seen[BANK_LEAD] = _grade(banked[seat] - best_in)
    seen[HAUL] = held + prize


@inner
def _grade(lead: int) -> int:
    size = min(int(1.2 * sqrt(abs(lead))), _EVEN)
    return _EVEN + size if lead > 0 else _EVEN - size


@inner
def _entry(strides: Integers, table: int, seen: Small) -> int:
    entry = 0
    for sign in range(HAUL):
        entry += strides[table, sign] * seen[sign]
    return entry


@inner
def gain(plan: Plan, seen: Small) -> float:
    """Estimates what leaving adds to the chance of winning. The player leaves if it is above 0."""
    if plan.is_last and seen[LEAD_OUT] < _EVEN:
        return -np.inf
    if plan.is_last and seen[LEAD_OUT] > _EVEN and seen[COMPANY] == 0:
        return np.inf
    total = 0.0
    for table in range(len(plan.weights)):
        total += plan.weights[table, _entry(plan.strides, table, seen)]
    return total


@kernel
def learn(plan: Plan, visits: Floats, seen: Small, left: Floats, stayed: Floats) -> None:
    """Fits the plan to recorded rounds, each from its last choice back to its first.

    `seen` and `left` go by game and choice: what the player saw, and what came of leaving there.
    `stayed` is what came of never leaving. An entry moves less the more `visits` it has had.
    """
    for game in range(len(seen)):
        later = stayed[game]
        for choice in range(seen.shape[1] - 1, -1, -1):
            signs = seen[game, choice]
            if signs[0] == NOT_SEEN:
                continue
            expected = gain(plan, signs)
            if abs(expected) < np.inf:
                error = left[game, choice] - later - expected
                for table in range(len(visits)):
                    entry = _entry(plan.strides, table, signs)
                    visits[table, entry] += 1
                    step = _FIRST_STEP / sqrt(1 + _STEP_DECAY * visits[table, entry])
                    plan.weights[table, entry] += step * error
            if expected > 0:
                later = left[game, choice]
