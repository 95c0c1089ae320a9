"""Hypothesis strategies for full-size Delkonge."""

from hypothesis import strategies as st

from verify.delkonge import rules

readings = st.sampled_from(list(rules.Readings.every()))


@st.composite
def deals(draw, players=(2, 3, 4), hand_sizes=(9,), jokers=(0, 1, 2)):
    setup = rules.Setup(*(draw(st.sampled_from(c)) for c in (players, jokers, hand_sizes)))
    return rules.deal(setup, draw(st.randoms(use_true_random=True)))


@st.composite
def played(draw, starts=None, most_cards=None):
    """Readings, and a position that play reaches under them, with any seat to move."""
    chosen = draw(readings)
    position = draw(deals() if starts is None else starts)
    chance = draw(st.randoms(use_true_random=True))
    steps = chance.randrange(sum(map(len, position.hands))) if most_cards is None else 0
    while moves := rules.legal_moves(position, chosen):
        if steps <= 0 and (most_cards is None or sum(map(len, position.hands)) <= most_cards):
            break
        position = rules.play(position, chance.choice(moves), chosen)
        steps -= 1
    return chosen, position
