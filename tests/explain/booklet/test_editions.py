from itertools import combinations, product

import pytest

from tests.explain.booklet.editions import GAMES, PAIRWISE, STANDARD


@pytest.mark.parametrize("rules", GAMES)
def test_every_two_choices_meet_in_some_edition(rules):
    options = {
        "players": range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1),
        "jokers": (False, True),
        "language": ("nb", "nn"),
        **rules.Readings.questions(),
    }
    chosen = [edition.choices() for edition in PAIRWISE if edition.game == rules.Readings.game]
    for one, other in combinations(options, 2):
        met = {(choices[one], choices[other]) for choices in chosen}
        assert met == set(product(options[one], options[other])), (one, other)


def test_the_standard_editions_are_among_them_and_no_name_repeats():
    assert set(STANDARD) <= set(PAIRWISE)
    assert len(set(map(str, PAIRWISE))) == len(PAIRWISE)
