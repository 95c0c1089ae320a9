"""Finds endgames for two in which exactly one move forces a win, and plans the win.

An endgame is seen from seat 1, which is to move. Open hands are the case with no hidden cards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

from explain.delkonge.endgames.history import history
from verify.cards import ACE, JACK, KING, QUEEN, SUITS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, Holdings, successors
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.delkonge.wins.hidden import Search
from verify.engines.search.solve import solve
from verify.errors import Disagreement

Line = tuple[Move, ...]

_REMEMBERED = 1 << 16


def with_one_winning_move(
    candidates: Iterable[HiddenPosition], readings: Readings
) -> Iterator[tuple[HiddenPosition, Move]]:
    """The candidates in which exactly one move forces a win, each with that move, in order."""
    for position in candidates:
        if len(winning := winning_moves(position, readings)) == 1:
            yield position, winning[0]


def face_up(mine: Hand, theirs: Hand, top: int | None) -> HiddenPosition:
    """An endgame with open hands. Its `opened(())` is the same game as a `Position`."""
    return HiddenPosition(mine, Holdings(theirs), top)


@lru_cache(_REMEMBERED)
def tops_with_a_choice(hand: Hand, readings: Readings) -> tuple[int, ...]:
    """The top values on which the hand can choose between cards other than the king."""
    return tuple(
        top
        for top in range(ACE, KING)
        if len({move.rank for move in rules.hand_moves(hand, top, readings)} - {KING}) > 1
    )


def fits_one_deck(position: HiddenPosition) -> bool:
    """Whether a single deck has all the cards, the unseen ones and the top card included."""
    hand, other, top, _ = position
    return max(Counter((*hand, *other.known, *other.unseen, top)).values()) <= SUITS


@lru_cache(_REMEMBERED)
def reachable(position: Position, readings: Readings) -> bool:
    """Whether play from a real deal was found that leads to the position."""
    return history(position, readings) is not None


@cache
def _search(readings: Readings) -> Search:
    return Search(readings, _REMEMBERED)


def winning_moves(position: HiddenPosition, readings: Readings) -> list[Move]:
    return _search(readings).winning_moves(position)


def choices(position: HiddenPosition, readings: Readings) -> dict[Move, HiddenPosition]:
    """Each move and what follows it, but for a king thrown by choice, which loses at once."""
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
    """Whether seat 1 would win against at least one of the hands that may be hidden."""
    return any(_search(readings).wins(position.given(draw)) for draw in position.other.draws())


def beating_draw(position: HiddenPosition, readings: Readings) -> Hand | None:
    """Hidden cards that beat seat 1 even face up. Of several, those with the shortest plan."""
    wins = _search(readings).wins
    return min(
        (draw for draw in position.other.draws() if not wins(position.given(draw))),
        key=lambda draw: _length(lines(position.given(draw), readings)),
        default=None,
    )


def _as_explained(position: HiddenPosition, readings: Readings) -> HiddenPosition:
    """A loss is explained against one hidden hand, where one is enough to show it."""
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
    """How many lines of play it takes to explain what comes of every choice."""
    after = choices(position, readings).values()
    return sum(len(lines(_as_explained(later, readings), readings)) for later in after)


def confirm(position: HiddenPosition, move: Move, readings: Readings) -> None:
    """Raises unless a second route, which shares no search with the first, finds only `move`."""
    if position.other.hidden:
        second = winning_moves_by_listing(position, readings)
    else:
        second = list(solve(rules.Game(position.opened(()), readings)).winning_moves)
    if second != [move]:
        raise Disagreement(f"The routes do not agree on one winning move in {position}.")


def winning_moves_by_listing(position: HiddenPosition, readings: Readings) -> list[Move]:
    """Every hand that may be hidden is a position of its own, played by the plain rules."""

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
