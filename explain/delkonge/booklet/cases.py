"""The worked examples: for each rule, the first clear case in a fixed order.

A lesson fixes how many cards each hand holds, as few as show its rule. Cases are then tried by top
card (the least used in earlier examples first, then the lowest), and then by each player's hand
and move, in rising order.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from explain.delkonge.turns import Turn, turns
from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN
from verify.delkonge import rules
from verify.delkonge.reasons import Ground
from verify.delkonge.rules import Hand, Move, Position, Readings, Setup
from verify.errors import Disagreement

Case = tuple[Turn, ...]
ASKED_ABOUT = 8
"""The question that everyone asks is about an eight on an eight."""

_TWO_FACES, _ONE_FACE = (QUEEN, KING), (KING,)


class Part(NamedTuple):
    """What one player holds, and must show."""

    numbers: int
    """How many cards 2–10."""
    others: Hand
    shows: Callable[[Turn], bool]


def _lessons(setup: Setup, readings: Readings) -> Iterator[tuple[str, tuple[Part, ...]]]:
    divisor = Part(2, FACES, lambda turn: _is_clear(turn, Ground.DIVISOR))
    queen_thrown, king_thrown = Part(2, _TWO_FACES, _is_forced), Part(2, _ONE_FACE, _is_forced)

    yield "multiple", (Part(2, FACES, lambda turn: _is_clear(turn, Ground.MULTIPLE)),)
    yield "divisor", (divisor,)
    yield "misfit", (Part(3, FACES, _even_is_not_enough),)
    yield f"equal-{readings.equal}", (Part(2, FACES, _meets_equal),)
    yield "ace", (Part(1, (ACE, *FACES), _ace_saves), Part(2, FACES, _lays_number))
    yield "throw", (queen_thrown, divisor)
    yield "jack", (Part(1, FACES, _is_forced), Part(2, _TWO_FACES, _is_blocked_by_jack))
    if setup.players == 2:
        yield "last-king", (king_thrown,)
    elif readings.after_king == "thirteen":
        yield "out-thirteen", (king_thrown, queen_thrown)
    else:
        yield "out-free-lead", (king_thrown, Part(2, _TWO_FACES, _lays_number))
    if setup.jokers:
        yield f"joker-{readings.joker}", (Part(1, (*FACES, JOKER), _joker_saves), queen_thrown)
    if readings.faces == "playable":
        yield "faces-playable", (Part(1, FACES, _lays_queen),)
    if readings.hold_back == "ace-and-joker":
        yield "hold-back-ace-and-joker", (Part(1, (ACE, *FACES), _keeps_ace),)
    if readings.hold_back == "anything":
        yield "hold-back-anything", (Part(1, FACES, _keeps_number),)


@cache
def examples(setup: Setup, readings: Readings) -> Mapping[str, Case]:
    found: dict[str, Case] = {}
    for id, parts in _lessons(setup, readings):
        used = [case[0].before.top for case in found.values()]
        found[id] = _first(id, parts, setup, readings, sorted(NUMBERS, key=used.count))
    return found


@cache
def model_turn(setup: Setup, readings: Readings) -> Turn:
    """A hand with a divisor, a multiple and two cards that do not fit."""
    return _first("turn", (Part(4, FACES, _has_every_kind),), setup, readings)[0]


@cache
def stuck_turn(setup: Setup, readings: Readings) -> Turn:
    """A player's first throw."""
    return _first("stuck", (Part(1, FACES, _is_forced),), setup, readings)[0]


def other_jack(jack: Turn) -> Turn:
    """The next player's first answer, had the jack been named its other value."""
    (value,) = set(rules.values_of(JACK)) - {jack.move.value}
    other = Move(JACK, value)
    reply = rules.legal_moves(rules.play(jack.before, other, jack.readings), jack.readings)[0]
    return turns(jack.before, (other, reply), jack.readings)[1]


def _first(
    id: str, parts: Sequence[Part], setup: Setup, readings: Readings, tops: Sequence[int] = NUMBERS
) -> Case:
    for top in tops:
        for case in _cases(parts, Position((FACES,) * setup.players, top), (), readings):
            return case
    raise Disagreement(f"No position shows '{id}'{readings.suffix()}.")


def _cases(
    parts: Sequence[Part], start: Position, moves: tuple[Move, ...], readings: Readings
) -> Iterator[Case]:
    """Fills one hand at a time. Those who have not moved yet hold only their face cards."""
    done = len(moves)
    if done == len(parts):
        yield turns(start, moves, readings)
        return
    for numbers in combinations(NUMBERS, parts[done].numbers):
        hand = tuple(sorted(numbers + parts[done].others))
        filled = start._replace(hands=(*start.hands[:done], hand, *start.hands[done + 1 :]))
        for move in rules.legal_moves(rules.replay(filled, moves, readings)[-1], readings):
            if parts[done].shows(turns(filled, (*moves, move), readings)[-1]):
                yield from _cases(parts, filled, (*moves, move), readings)


def _is_clear(turn: Turn, ground: Ground) -> bool:
    """One card fits, one does not, and the division has three different numbers."""
    if not _lays_only_fit(turn) or turn.ground is not ground:
        return False
    high, low = turn.pair(turn.move.value)
    return high != low * low


def _lays_only_fit(turn: Turn) -> bool:
    return turn.fitting == (turn.move.rank,) and turn.before.top not in turn.numbers


def _lays_number(turn: Turn) -> bool:
    return turn.move.rank in NUMBERS


def _has_every_kind(turn: Turn) -> bool:
    top = turn.before.top or 0
    if len(turn.fitting) != 2 or top in turn.numbers:
        return False
    return turn.fitting[0] < top < turn.fitting[1] == turn.move.rank


def _even_is_not_enough(turn: Turn) -> bool:
    return _lays_only_fit(turn) and all(n % 2 == 0 for n in (turn.before.top or 0, *turn.misfits))


def _meets_equal(turn: Turn) -> bool:
    """The equal card is laid where it fits, and another card where it does not."""
    holds_equal = turn.before.top == ASKED_ABOUT and ASKED_ABOUT in turn.numbers
    return holds_equal and turn.fitting == (turn.move.rank,)


def _is_stuck(turn: Turn) -> bool:
    """No division comes out even, not even a jack's or a queen's, so that nobody wonders."""
    ranks = (rank for rank in turn.before.hand if rank not in (ACE, KING))
    pairs = (turn.pair(value) for rank in ranks for value in rules.values_of(rank))
    return all(high % low for high, low in pairs)


def _is_forced(turn: Turn) -> bool:
    return turn.ground is Ground.FORCED_THROW and _is_stuck(turn)


def _is_blocked_by_jack(turn: Turn) -> bool:
    assert turn.previous is not None
    return _is_forced(turn) and _lays_number(other_jack(turn.previous))


def _ace_saves(turn: Turn) -> bool:
    return turn.move.rank == ACE and _is_stuck(turn)


def _joker_saves(turn: Turn) -> bool:
    wild = turn.readings.joker == "any"
    return (
        turn.move.rank == JOKER
        and not turn.fitting
        and turn.before.top not in (*turn.numbers, turn.move.value)
        and turn.ground in ((Ground.WILD_JOKER,) if wild else (Ground.MULTIPLE, Ground.DIVISOR))
    )


def _lays_queen(turn: Turn) -> bool:
    return turn.move.rank == QUEEN and not turn.thrown and turn.before.top not in turn.numbers


def _keeps_ace(turn: Turn) -> bool:
    return turn.ground is Ground.CHOSEN_THROW and _is_stuck(turn)


def _keeps_number(turn: Turn) -> bool:
    return turn.thrown and bool(turn.fitting) and turn.before.top not in turn.numbers
