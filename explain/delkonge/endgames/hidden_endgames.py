"""Endgames with face-down cards: finding one, planning it, and checking it a second way."""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from explain.chance import Chance
from explain.delkonge.endgames.history import history
from verify.cards import ACE, JACK, KING, NUMBERS, QUEEN, SUITS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, Holdings, successors
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.delkonge.wins.hidden import Search

Line = tuple[Move, ...]

_REMEMBERED = 1 << 16
_LEAST_DEPTH = 4
"""Moves in the longest line of the win."""
_MINE = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10, 10)
_THEIRS = (2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10)


class Shape(NamedTuple):
    hands: tuple[tuple[int, Hand, int, Hand], ...]
    """Your cards 2–10 and your face cards, then the opponent's that lie face up."""
    hidden: int
    unseen: int
    most_lines: int


def draw(shape: Shape, readings: Readings, chance: Chance) -> HiddenPosition | None:
    """One move wins whatever is hidden, and another only if the hidden cards are kind."""
    my_numbers, my_faces, their_numbers, their_faces = chance.pick(shape.hands)
    mine = tuple(sorted((*chance.sample(_MINE, my_numbers), *my_faces)))
    known = tuple(sorted((*chance.sample(_THEIRS, their_numbers), *their_faces)))
    other = Holdings(known, shape.hidden, tuple(sorted(chance.sample(NUMBERS, shape.unseen))))
    last_own = next(rank for rank in (QUEEN, JACK, ACE) if rank not in known)
    cards = (*mine, *known, *other.unseen)
    # Left to chance, the highest card would nearly always be right.
    highest_may_win = chance.below(3) == 0
    for top in chance.shuffled(tops_with_a_choice(mine, readings)):
        if top not in (*NUMBERS, last_own) or max(map((*cards, top).count, cards)) > SUITS:
            continue
        position = HiddenPosition(mine, other, top)
        after = choices(position, readings)
        winning = [move for move in after if _search(readings).wins(after[move])]
        highest = max((move for move in after if move.rank in NUMBERS), default=None)
        if len(winning) != 1 or (winning[0] == highest and not highest_may_win):
            continue
        if not any(is_gamble(after[move], readings) for move in after if move != winning[0]):
            continue
        if _is_fit_to_print(position, shape, readings):
            return position
    return None


@lru_cache(_REMEMBERED)
def tops_with_a_choice(hand: Hand, readings: Readings) -> tuple[int, ...]:
    return tuple(
        top
        for top in range(ACE, KING)
        if len({move.rank for move in rules.hand_moves(hand, top, readings)} - {KING}) > 1
    )


def _is_fit_to_print(position: HiddenPosition, shape: Shape, readings: Readings) -> bool:
    """Neither too short nor too long to tell, and real play leads to it for one holding."""
    return (
        max(map(len, lines(position, readings))) >= _LEAST_DEPTH
        and line_count(position, readings) <= shape.most_lines
        and reachable(position.opened(next(position.other.draws())), readings)
    )


@lru_cache(_REMEMBERED)
def reachable(position: Position, readings: Readings) -> bool:
    return history(position, readings) is not None


@cache
def _search(readings: Readings) -> Search:
    return Search(readings, _REMEMBERED)


def winning_moves(position: HiddenPosition, readings: Readings) -> list[Move]:
    return _search(readings).winning_moves(position)


def choices(position: HiddenPosition, readings: Readings) -> dict[Move, HiddenPosition]:
    """Leaves out a king that is thrown by choice, which loses at once."""
    after = successors(position, readings)
    if len(after) > 1 and not _may_be_stuck(position, readings):
        after.pop(Move(KING, KING), None)
    return after


def _may_be_stuck(position: HiddenPosition, readings: Readings) -> bool:
    if position.turn == 1:
        return False
    _, other, top, _ = position
    laid = rules.answers(other.known + other.unseen, top, readings)
    return other.without({JACK, QUEEN, *(move.rank for move in laid)}) is not None


def is_gamble(position: HiddenPosition, readings: Readings) -> bool:
    """Whether some holding would lose with open hands."""
    return any(_search(readings).wins(position.given(draw)) for draw in position.other.draws())


def beating_draw(position: HiddenPosition, readings: Readings) -> Hand | None:
    """Of the hidden cards that win even with open hands, those whose win is briefest to tell."""
    wins = _search(readings).wins
    return min(
        (draw for draw in position.other.draws() if not wins(position.given(draw))),
        key=lambda draw: _length(lines(position.given(draw), readings)),
        default=None,
    )


def as_told(position: HiddenPosition, readings: Readings) -> HiddenPosition:
    """A loss is shown against one holding, where one is enough."""
    draw = None if _search(readings).wins(position) else beating_draw(position, readings)
    return position if draw is None else position.given(draw)


@lru_cache(_REMEMBERED)
def lines(position: HiddenPosition, readings: Readings) -> tuple[Line, ...]:
    """The winner's plan that is briefest to tell, against every choice of the loser's."""
    if position.winner is not None:
        return ((),)
    after, wins = choices(position, readings), _search(readings).wins
    good = [move for move in after if wins(after[move]) == (position.turn == 1)]
    plans = [
        tuple((move, *line) for line in lines(after[move], readings)) for move in good or after
    ]
    return min(plans, key=_length) if good else tuple(line for plan in plans for line in plan)


def _length(plan: tuple[Line, ...]) -> int:
    return sum(map(len, plan))


def line_count(position: HiddenPosition, readings: Readings) -> int:
    after = choices(position, readings).values()
    return sum(len(lines(as_told(later, readings), readings)) for later in after)


def winning_moves_by_listing(position: HiddenPosition, readings: Readings) -> list[Move]:
    """The second route: every holding is a position of its own, played by the plain rules."""

    def after(tables: frozenset[Position]) -> dict[Move, frozenset[Position]]:
        seen: dict[Move, set[Position]] = {}
        for table in tables:
            for move in rules.legal_moves(table, readings):
                seen.setdefault(move, set()).add(rules.play(table, move, readings))
        return {move: frozenset(alike) for move, alike in seen.items()}

    @cache
    def wins(tables: frozenset[Position]) -> bool:
        one = next(iter(tables))
        if (winner := rules.winner(one)) is not None:
            return winner == 1
        outcomes = map(wins, after(tables).values())
        return any(outcomes) if one.turn == 1 else all(outcomes)

    draws = combinations(position.other.unseen, position.other.hidden)
    first = after(frozenset(map(position.opened, draws)))
    return [move for move in first if wins(first[move])]
