"""Deals random endgames of a given shape, and keeps one if it is fit to print.

Sheet codes depend on these draws, so the order in which `chance` is used must never change.
"""

from typing import NamedTuple

from explain.chance import Chance
from explain.delkonge.endgames import search
from verify.cards import ACE, JACK, NUMBERS, QUEEN
from verify.delkonge.holdings import HiddenPosition, Holdings
from verify.delkonge.rules import Hand, Readings

# A rank that stands more often in a pool is dealt more often.
_OPEN_POOL = (2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9, 9, 10, 10)
_MY_POOL = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10, 10)
_THEIR_POOL = (2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10)
_LEAST_HIDDEN_DEPTH = 4


class OpenHands(NamedTuple):
    size: int
    """Of seat 1's hand. The opponent has as many cards, or one fewer."""
    my_faces: Hand
    their_faces: Hand


class OpenShape(NamedTuple):
    hands: tuple[OpenHands, ...]
    depths: tuple[int, ...]
    """The allowed numbers of moves in the longest line of the win."""
    most_lines: int
    highest_once_in: int
    """One draw in this many looks for an endgame in which the highest card wins."""


class HiddenHands(NamedTuple):
    """The cards that lie face up: how many from 2 to 10, and which face cards."""

    my_numbers: int
    my_faces: Hand
    their_numbers: int
    their_faces: Hand


class HiddenShape(NamedTuple):
    hands: tuple[HiddenHands, ...]
    hidden: int
    unseen: int
    """How many cards the hidden ones are known to be among."""
    most_lines: int


def draw_open(shape: OpenShape, readings: Readings, chance: Chance) -> HiddenPosition | None:
    """An endgame with open hands, or None if this deal gives none of the shape."""
    # Left to chance, the highest card would nearly always be right. So that is settled first.
    highest_wins = chance.below(shape.highest_once_in) == 0
    size, my_faces, their_faces = chance.pick(shape.hands)
    mine = _hand(_OPEN_POOL, size - len(my_faces), my_faces, chance)
    theirs = _hand(_OPEN_POOL, size - chance.below(2) - len(their_faces), their_faces, chance)
    tops = [top for top in search.tops_with_a_choice(mine, readings) if _may_be_top(top, theirs)]
    candidates = (search.face_up(mine, theirs, top) for top in chance.shuffled(tops))
    for position, best in search.with_one_winning_move(candidates, readings):
        if (best == max(search.choices(position, readings))) == highest_wins:
            fit = _depth(position, readings) in shape.depths
            return position if fit and _is_printable(position, shape.most_lines, readings) else None
    return None


def draw_hidden(shape: HiddenShape, readings: Readings, chance: Chance) -> HiddenPosition | None:
    """One move wins whatever is hidden, and another wins only against some hidden cards."""
    my_numbers, my_faces, their_numbers, their_faces = chance.pick(shape.hands)
    mine = _hand(_MY_POOL, my_numbers, my_faces, chance)
    known = _hand(_THEIR_POOL, their_numbers, their_faces, chance)
    other = Holdings(known, shape.hidden, _hand(NUMBERS, shape.unseen, (), chance))
    highest_may_win = chance.below(3) == 0
    tops = chance.shuffled(search.tops_with_a_choice(mine, readings))
    candidates = (HiddenPosition(mine, other, top) for top in tops if _may_be_top(top, known))
    possible = filter(search.fits_one_deck, candidates)
    for position, best in search.with_one_winning_move(possible, readings):
        after = search.choices(position, readings)
        highest = max((move for move in after if move.rank in NUMBERS), default=None)
        if (
            (best != highest or highest_may_win)
            and any(search.is_gamble(after[move], readings) for move in after if move != best)
            and _depth(position, readings) >= _LEAST_HIDDEN_DEPTH
            and _is_printable(position, shape.most_lines, readings)
        ):
            return position
    return None


def _hand(pool: Hand, numbers: int, faces: Hand, chance: Chance) -> Hand:
    return tuple(sorted((*chance.sample(pool, numbers), *faces)))


def _may_be_top(top: int, theirs: Hand) -> bool:
    """The opponent has just played a number, or the last of their own cards that is gone."""
    return top in NUMBERS or top == next(rank for rank in (QUEEN, JACK, ACE) if rank not in theirs)


def _depth(position: HiddenPosition, readings: Readings) -> int:
    return max(map(len, search.lines(position, readings)))


def _is_printable(position: HiddenPosition, most_lines: int, readings: Readings) -> bool:
    """Its explanation is short enough, and real play leads to it for one of the hidden hands."""
    opened = position.opened(next(position.other.draws()))
    return search.line_count(position, readings) <= most_lines and search.reachable(
        opened, readings
    )
