"""Hypothesis strategies for Kongens gull, and random play on the plain rules."""

from hypothesis import strategies as st

from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out
from verify.kongens_gull.rules import Phase, Setup

readings = st.sampled_from(list(rules.Readings.every()))
full_setups = st.builds(Setup, players=st.integers(1, 8), jokers=st.booleans())
small_setups = st.builds(
    Setup,
    players=st.integers(1, 4),
    jokers=st.booleans(),
    rounds=st.integers(1, 4),
    gold=st.lists(st.integers(1, 10), min_size=1, max_size=4).map(tuple),
    guards=st.tuples(*[st.integers(0, 3)] * 3),
)


def random_game(setup, chosen, chance, leave_chance=0.2):
    """Yields the history so far and its table, after each step of one whole game."""
    table, history = rules.start(setup), ()
    while not rules.is_over(table, setup):
        if table.phase is Phase.DRAW:
            word = chance.choice(table.deck)
            table = rules.draw(table, word, chosen)
        elif table.phase is Phase.CHOICE:
            seats = tuple(seat for seat in table.inside if chance.random() < leave_chance)
            # After the last card, staying together is the same as leaving together.
            word = Out(seats or table.inside) if seats or not table.deck else None
            table = rules.choose(table, seats, chosen)
        else:
            word = NextRound()
            table = rules.next_round(table, setup)
        if word is not None:
            history += (word,)
            yield history, table


@st.composite
def played(draw, setups=full_setups):
    """A setup, readings, a history that can happen under them, and the table where it stops."""
    setup, chosen = draw(setups), draw(readings)
    chance = draw(st.randoms(use_true_random=True))
    return setup, chosen, *chance.choice(list(random_game(setup, chosen, chance)))
