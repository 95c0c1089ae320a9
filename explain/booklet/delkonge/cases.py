"""The worked examples: for each rule, the first clear case in a fixed order.

A lesson fixes how many cards each hand holds, as few as show its rule. Cases are then tried by
top card (the least used in earlier examples first, then the lowest), by hands and by moves, each
in rising order.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import gcd

from explain.scenes.delkonge_turns import Turn, turns
from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN
from verify.delkonge import rules
from verify.delkonge.reasons import Ground
from verify.delkonge.rules import Hand, Move, Position, Readings, Setup
from verify.errors import Disagreement

Case = tuple[Turn, ...]
ASKED_ABOUT = 8
"""The question that everyone asks is about an eight on an eight."""

_JACK_THROWN = (QUEEN, KING)


@dataclass(frozen=True)
class Lesson:
    id: str
    hands: tuple[tuple[int, Hand], ...]
    """For each player who moves: how many cards 2–10, and which other cards."""
    shows: Callable[..., bool]
    """Takes one turn for each hand."""
    tops: tuple[int, ...] = NUMBERS


def lessons(setup: Setup, readings: Readings) -> Iterator[Lesson]:
    yield Lesson("multiple", ((2, FACES),), lambda turn: _clear(turn, Ground.MULTIPLE))
    yield Lesson("divisor", ((2, FACES),), lambda turn: _clear(turn, Ground.DIVISOR))
    yield Lesson("misfit", ((3, FACES),), _common_factor_is_not_enough)
    equal = _equal_is_played if readings.equal == "allowed" else _equal_is_refused
    yield Lesson(f"equal-{readings.equal}", ((2, FACES),), equal, (ASKED_ABOUT,))
    yield Lesson("ace", ((1, (ACE, *FACES)), (2, FACES)), _ace_opens_for_all)
    yield Lesson("throw", ((2, _JACK_THROWN), (2, FACES)), _throw_is_answered)
    yield Lesson("jack", ((1, FACES), (2, _JACK_THROWN)), _jack_blocks)
    if setup.players == 2:
        yield Lesson("last-king", ((2, (KING,)),), _is_forced)
    elif readings.after_king == "thirteen":
        yield Lesson("out-thirteen", ((2, (KING,)), (2, _JACK_THROWN)), _both_are_forced)
    else:
        yield Lesson("out-free-lead", ((2, (KING,)), (2, _JACK_THROWN)), _lead_follows)
    if setup.jokers:
        joker = _joker_fits if readings.joker == "fitting" else _joker_is_wild
        yield Lesson(f"joker-{readings.joker}", ((1, (*FACES, JOKER)), (2, _JACK_THROWN)), joker)
    if readings.faces == "playable":
        yield Lesson("faces-playable", ((1, FACES),), _queen_is_played)
    if readings.hold_back == "ace-and-joker":
        yield Lesson("hold-back-ace-and-joker", ((1, (ACE, *FACES)),), _is_chosen_throw)
    if readings.hold_back == "anything":
        yield Lesson("hold-back-anything", ((1, FACES),), _is_chosen_throw)


@cache
def examples(setup: Setup, readings: Readings) -> Mapping[str, Case]:
    found: dict[str, Case] = {}
    for lesson in lessons(setup, readings):
        used = [case[0].before.top for case in found.values()]
        found[lesson.id] = _first(lesson, sorted(lesson.tops, key=used.count), setup, readings)
    return found


@cache
def model_turn(setup: Setup, readings: Readings) -> Turn:
    """A hand with a divisor, a multiple and two cards that do not fit."""
    lesson = Lesson("turn", ((4, FACES),), _has_every_kind)
    return _first(lesson, lesson.tops, setup, readings)[0]


@cache
def stuck_turn(setup: Setup, readings: Readings) -> Turn:
    """A player's first throw."""
    lesson = Lesson("stuck", ((1, FACES),), _is_forced)
    return _first(lesson, lesson.tops, setup, readings)[0]


def other_jack(case: Case) -> Turn:
    """The next player's first answer, had the jack been named its other value."""
    first = case[0]
    (value,) = set(rules.values_of(JACK)) - {first.move.value}
    jack = Move(JACK, value)
    after = rules.play(first.before, jack, first.readings)
    reply = rules.legal_moves(after, first.readings)[0]
    return turns(first.before, (jack, reply), first.readings)[1]


def _first(lesson: Lesson, tops: Sequence[int], setup: Setup, readings: Readings) -> Case:
    waiting = (FACES,) * (setup.players - len(lesson.hands))
    choices = [
        [tuple(sorted(numbers + others)) for numbers in combinations(NUMBERS, count)]
        for count, others in lesson.hands
    ]
    for top, hands in product(tops, product(*choices)):
        start = Position(hands + waiting, top)
        for moves in _lines(start, len(hands), readings):
            if lesson.shows(*(case := turns(start, moves, readings))):
                return case
    raise Disagreement(f"No position shows '{lesson.id}'{readings.suffix()}.")


def _lines(start: Position, length: int, readings: Readings) -> Iterator[tuple[Move, ...]]:
    if not length:
        yield ()
        return
    for move in rules.legal_moves(start, readings):
        for rest in _lines(rules.play(start, move, readings), length - 1, readings):
            yield move, *rest


def _clear(turn: Turn, ground: Ground) -> bool:
    """One card fits, one does not, and the division has three different numbers."""
    if turn.ground is not ground or turn.fitting != (turn.move.rank,):
        return False
    high, low = turn.pair(turn.move.value)
    return high != low * low and turn.before.top not in turn.misfits


def _has_every_kind(turn: Turn) -> bool:
    top = turn.before.top or 0
    if len(turn.fitting) != 2 or top in turn.before.hand:
        return False
    return turn.fitting[0] < top < turn.fitting[1] == turn.move.rank


def _common_factor_is_not_enough(turn: Turn) -> bool:
    top = turn.before.top or 0
    return (
        turn.fitting == (turn.move.rank,)
        and top not in turn.before.hand
        and all(gcd(rank, top) % 2 == 0 for rank in turn.misfits)
    )


def _equal_is_played(turn: Turn) -> bool:
    return turn.ground is Ground.SAME and len(turn.misfits) == 1


def _equal_is_refused(turn: Turn) -> bool:
    return turn.before.top in turn.misfits and turn.move.rank in turn.fitting


def _ace_opens_for_all(ace: Turn, reply: Turn) -> bool:
    return (
        ace.move.rank == ACE
        and not ace.fitting
        and ace.before.top not in ace.misfits
        and reply.move.rank in NUMBERS
    )


def _is_forced(turn: Turn) -> bool:
    return turn.ground is Ground.FORCED_THROW and turn.before.top not in turn.misfits


def _is_chosen_throw(turn: Turn) -> bool:
    return (
        turn.ground is Ground.CHOSEN_THROW
        and turn.before.top not in turn.before.hand
        and (ACE in turn.before.hand or bool(turn.fitting))
    )


def _throw_is_answered(throw: Turn, reply: Turn) -> bool:
    return _is_forced(throw) and _clear(reply, Ground.DIVISOR)


def _both_are_forced(first: Turn, second: Turn) -> bool:
    return _is_forced(first) and _is_forced(second)


def _jack_blocks(jack: Turn, reply: Turn) -> bool:
    return _both_are_forced(jack, reply) and other_jack((jack, reply)).move.rank in NUMBERS


def _lead_follows(king: Turn, lead: Turn) -> bool:
    return _is_forced(king) and lead.ground is Ground.LEAD and lead.move.rank in NUMBERS


def _joker_fits(joker: Turn, reply: Turn) -> bool:
    divides = joker.ground in (Ground.MULTIPLE, Ground.DIVISOR)
    return divides and _joker_saves(joker) and _is_forced(reply)


def _joker_is_wild(joker: Turn, reply: Turn) -> bool:
    differs = joker.move.value != joker.before.top
    return (
        joker.ground is Ground.WILD_JOKER and differs and _joker_saves(joker) and _is_forced(reply)
    )


def _joker_saves(turn: Turn) -> bool:
    return turn.move.rank == JOKER and not turn.fitting and turn.before.top not in turn.misfits


def _queen_is_played(turn: Turn) -> bool:
    return turn.move.rank == QUEEN and not turn.thrown and turn.before.top not in turn.before.hand
