import numpy as np
import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from verify.kongens_gull.best_play import reference
from verify.kongens_gull.kernels import equilibrium

outcomes = st.lists(st.integers(-40, 40).map(lambda n: n / 4), min_size=1, max_size=8)


@seed(1)
@settings(max_examples=500, deadline=None)
@given(outcomes)
@example([1.0, -1.0, 1.0])  # Touches zero without crossing it.
@example([1.0, -0.5, 1.0])  # Dips without reaching it.
@example([1.0, -9.0, 9.0, -1.0])  # Three roots.
@example([1e-10, -1.0])  # A tie means stay.
@example([1.0, -1.0, 0.0, 0.0])
def test_the_chance_of_leaving_is_the_plain_one(gains):
    found = equilibrium.lowest_equilibrium(
        np.array(gains), np.zeros(8), len(gains), equilibrium.new_scratch()
    )
    assert found == pytest.approx(float(reference.lowest_equilibrium(gains)), abs=1e-9)


@seed(1)
@settings(deadline=None)
@given(outcomes, st.floats(0, 1))
def test_the_mean_outcome_is_the_plain_one(by_leavers, chance):
    found = equilibrium.expected(np.array(by_leavers), len(by_leavers), chance)
    assert found == pytest.approx(reference.expected(by_leavers, chance), abs=1e-12)
