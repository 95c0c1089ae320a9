"""Best play in a round by plain backward induction: the reference for every faster solver.

It works in `Fraction` until a chance of leaving may be irrational, which takes three inside.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb

from verify import budget
from verify.kongens_gull import moments
from verify.kongens_gull.moments import TIE, Moment
from verify.kongens_gull.results import Equilibrium
from verify.kongens_gull.rules import Readings

Number = Fraction | float

_HALVINGS = 48


class PlainSolver:
    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self.choices: dict[Moment, Equilibrium] = {}
        self._before_card: dict[Moment, Number] = {}

    def before_card(self, moment: Moment) -> Number:
        """What each player inside can expect at a chance node."""
        if moment not in self._before_card:
            budget.checkpoint()
            self._before_card[moment] = sum(
                (
                    chance * self.choice(following).value
                    for _, chance, following in moments.draws(moment, self.readings)
                    if following
                ),
                Fraction(0),
            )
        return self._before_card[moment]

    def choice(self, moment: Moment) -> Equilibrium:
        if moment not in self.choices:
            results = [
                moments.after_choice(moment, k, self.readings) for k in range(moment.inside + 1)
            ]
            # Both lists go by how many of the others leave.
            leaving = [Fraction(after_choice.haul) for after_choice in results[1:]]
            staying = [
                self.before_card(rest) if isinstance(rest, Moment) else Fraction(rest)
                for _, rest in results[:-1]
            ]
            chance = lowest_equilibrium([a - b for a, b in zip(leaving, staying, strict=True)])
            self.choices[moment] = Equilibrium(
                chance, expected(leaving, chance), expected(staying, chance)
            )
        return self.choices[moment]


def expected(by_leavers: Sequence[Number], chance: Number) -> Number:
    """The mean outcome when each of the others leaves with this chance."""
    others = len(by_leavers) - 1
    return sum(
        (
            comb(others, k) * chance**k * (1 - chance) ** (others - k) * outcome
            for k, outcome in enumerate(by_leavers)
        ),
        Fraction(0),
    )


def lowest_equilibrium(gains: Sequence[Number]) -> Number:
    """The least chance of leaving at which nobody gains by leaving more often.

    `gains[k]` is what leaving gains over staying when k of the others leave.
    """
    if gains[0] <= TIE:
        return Fraction(0)
    if min(gains) >= -TIE:
        return Fraction(1)
    if len(gains) == 2:
        return gains[0] / (gains[0] - gains[1])
    root = _first_root([float(gain) for gain in gains], _HALVINGS)
    return Fraction(1) if root is None else root


def _first_root(coefficients: list[float], halvings: int) -> float | None:
    """Finds the first root in [0, 1] by halving.

    The gains are the Bernstein coefficients of a polynomial, which has no root where they are all
    above 0.
    """
    if min(coefficients) > 0:
        return None
    if halvings == 0 or coefficients[0] <= 0:
        return 0.0
    rows = [coefficients]
    while len(rows[-1]) > 1:
        rows.append([(a + b) / 2 for a, b in pairwise(rows[-1])])
    for offset, half in ((0, [row[0] for row in rows]), (1, [row[-1] for row in reversed(rows)])):
        if (root := _first_root(half, halvings - 1)) is not None:
            return (offset + root) / 2
    return None
