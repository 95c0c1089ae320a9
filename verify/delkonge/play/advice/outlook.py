"""How the advice expects each player to go on."""

from verify.cards import ACE
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.tables import Style, Words
from verify.delkonge.play import styles
from verify.delkonge.rules import MOST_PLAYERS, Readings, Setup


def rule_table(setup: Setup, readings: Readings) -> Words:
    """The first style is the others', and the second is the advised player's."""
    own = _among_four if setup.players == MOST_PLAYERS else styles.practised
    return tables.rule_table(readings, [styles.sensible(readings), own(readings)])


def _among_four(readings: Readings) -> Style:
    """The practised style, fitted again in the same way for four players, who hold every number."""
    numbers = {2: 48, 3: 86, 4: 109, 5: -29, 6: 99, 7: -40, 8: -4, 9: 6, 10: -11}
    return Style(
        cards={**styles.practised(readings).cards, **numbers, ACE: 524},
        spares={rank: cost - 49 for rank, cost in numbers.items()},
        values={},
        reply=17,
        stuck=-60,
        stuck_with_ace=-69,
        last_cover=144,
        second_cover=42,
    )
