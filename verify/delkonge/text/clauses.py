"""Delkonge's clauses and readings as Z3 constraints. No clause mentions a reading.

Each is spelt out for every case, so queries have no quantifiers and any solver decides them.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, card_name
from verify.delkonge.notation import format_move
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, VALUES, Move, values_of
from verify.delkonge.text.vocabulary import (
    ACE_IS_ORDINARY,
    EMPTY,
    FACE_STATES,
    JOKER_IS_BOUND,
    JOKER_IS_ORDINARY,
    MOVES,
    THROW_CASES,
    TOPS,
    FaceState,
    ThrowCase,
    fits,
    goes_on,
    holder_wins,
    loses,
    may_play,
    may_play_after,
    may_throw,
    moves_of,
    next_top,
    reached,
    some_throw,
)
from verify.engines.smt.booleans import TRUE, any_of, both, either, implies, negate, same
from verify.engines.smt.queries import Term
from verify.engines.smt.settle import Fact, Theory

_THE_KING = Move(KING, *values_of(KING))


@cache
def theory() -> Theory:
    """Puts the text into logic, without D15, which contradicts the rest."""
    clauses = {
        "D7": d7(), "D8": d8(), "D9": d9(), "D10": d10(),
        "D11": d11(), "D12": d12(), "D13": d13(), "D14": d14(),
    }  # fmt: skip
    questions = {
        "equal": {"allowed": _equal(allowed=True), "forbidden": _equal(allowed=False)},
        "faces": {"thrown": _faces_thrown(), "playable": _faces_playable()},
        "hold-back": {
            "nothing": _throw_unless(lambda case: case.number or case.ace or case.joker),
            "ace-and-joker": _throw_unless(lambda case: case.number),
            "anything": _throw_unless(lambda case: False),
        },
        "after-king": {"thirteen": _king_stays(), "free-lead": _free_lead()},
        "joker": {"fitting": _joker_fitting(), "any": _joker_any()},
    }
    return Theory.of(_background(), clauses, questions)


def _background() -> Iterator[Term]:
    """Yields what is always in force: the definitions, the assumptions and the filled gaps."""
    for value in VALUES:
        yield fits(value, EMPTY)
    for move, top in product(moves_of(ACE, *NUMBERS, JOKER), TOPS):
        yield implies(fits(move.value, top), may_play(move, top))
    for move in MOVES:
        yield both(next_top(move) >= EMPTY, next_top(move) <= max(VALUES))

    yield reached(FaceState(FACES, throws=0))
    for state, face in product(FACE_STATES, (JACK, QUEEN)):
        if face in state.faces:
            plays = [may_play(move, top) for move in moves_of(face) for top in TOPS]
            throws = [may_throw(face, case) for case in THROW_CASES if case.state == state]
            for thrown, ways in ((False, plays), (True, throws)):
                step = both(reached(state), any_of(ways))
                yield implies(step, reached(state.after(face, thrown=thrown)))


# The clauses


def divisible_either_way(value: int, top: int) -> bool:
    return value % top == 0 or top % value == 0


def d7(divisible: Callable[[int, int], bool] = divisible_either_way) -> Iterator[Fact]:
    for value, top in product(VALUES, VALUES):
        if divisible(value, top):
            yield Fact(f"{value} fits on {top}, as one divides the other", fits(value, top))
        else:
            words = f"{value} does not fit on {top}, as neither divides the other"
            yield Fact(words, negate(fits(value, top)))
    for move, top in product(MOVES, VALUES):
        words, term = _only_if_fitting(move, top)
        if move.rank == JOKER:
            words, term = f"{words}, if jokers are bound", implies(JOKER_IS_BOUND, term)
        yield Fact(words, term)
    for case in THROW_CASES:
        duty = implies(_ordinary_fits(case), negate(some_throw(case)))
        proviso = "" if case.number else ", if such a card is ordinary"
        yield Fact(f"{case} must answer and may not throw{proviso}", duty)


def d8() -> Iterator[Fact]:
    for value, top in ((2, 4), (8, 4), (2, 6), (3, 6)):
        yield Fact(f"{value} fits on {top}", fits(value, top))


def d9() -> Iterator[Fact]:
    for top in VALUES:
        yield Fact(f"the ace, being 1, fits on {top}", fits(ACE, top))


def d10() -> Iterator[Fact]:
    # A hand of the three face cards and at most one card 2–10 can meet any table.
    for move, top in product(moves_of(QUEEN, KING), TOPS):
        refusal = _play(move, top, allowed=False)
        words = f"a player with only J Q K must throw the jack, and so {refusal}"
        yield Fact(words, negate(may_play(move, top)))
    for move, top in product(moves_of(*NUMBERS), VALUES):
        yield _only_if_fitting(move, top)
    for case in THROW_CASES:
        lowest, *higher = case.state.faces
        duty = negate(any_of([may_throw(face, case) for face in higher]))
        if not (case.ace or case.joker):
            duty = both(duty, may_throw(lowest, case))
        words = f"{case} throws the {card_name(lowest)} for want of an ordinary card"
        yield Fact(words, either(_ordinary_fits(case), duty))


def d11() -> Iterator[Fact]:
    for state in FACE_STATES:
        due = FACES[state.throws]
        others = [
            may_throw(face, case)
            for case in THROW_CASES
            for face in state.faces
            if case.state == state and face != due
        ]
        gone = "" if due in state.faces else ", which is gone"
        words = f"{state} must next throw the {card_name(due)}{gone}"
        yield Fact(words, implies(reached(state), negate(any_of(others))))
    yield Fact("throwing the king loses", loses(KING))


def d12() -> Iterator[Fact]:
    for move in MOVES:
        values = values_of(move.rank)
        shown = " or ".join(map(str, values))
        yield Fact(f"the table shows {shown} after {format_move(move)}", _stays_on_top(move))
    for kings in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        yield Fact(f"play goes on while {kings} hold a king", goes_on(kings))


def d13() -> Iterator[Fact]:
    for move in moves_of(JACK, JOKER):
        named = implies(_stays_on_top(move), next_top(move) == move.value)
        yield Fact(f"{format_move(move)} counts as {move.value} on the table", named)


def d14() -> Iterator[Fact]:
    yield Fact("the last to hold a king wins", both(holder_wins(1), negate(goes_on(1))))


def d15() -> Iterator[Fact]:
    for move, top in product(MOVES, VALUES):
        if move.value % top:
            words = (
                f"a player {_play(move, top, allowed=False)}, as {top} does not divide {move.value}"
            )
            yield Fact(words, negate(may_play(move, top)))


def _ordinary_fits(case: ThrowCase) -> Term:
    if case.number:
        return TRUE
    return any_of([ACE_IS_ORDINARY] * case.ace + [JOKER_IS_ORDINARY] * case.joker)


@cache
def _only_if_fitting(move: Move, top: int) -> Fact:
    words = f"a player {_play(move, top)} only if it fits"
    return Fact(words, implies(may_play(move, top), fits(move.value, top)))


@cache
def _stays_on_top(move: Move) -> Term:
    return any_of([next_top(move) == value for value in values_of(move.rank)])


# The readings


def _equal(*, allowed: bool) -> Iterator[Fact]:
    # The ace comes last, so that it is the example only where no other value will do.
    for value in (*VALUES[1:], ACE):
        if allowed:
            yield Fact(f"{value} fits on {value}", fits(value, value))
        else:
            yield Fact(f"{value} does not fit on {value}", negate(fits(value, value)))


def _faces_thrown() -> Iterator[Fact]:
    for move, top in product(moves_of(*FACES), TOPS):
        yield Fact(
            f"a player {_play(move, top, allowed=False)} by choice", negate(may_play(move, top))
        )


def _faces_playable() -> Iterator[Fact]:
    for move, top in product(moves_of(QUEEN, JACK), TOPS):
        proviso = "" if top == EMPTY else " exactly if it fits"
        words = f"a player {_play(move, top)} by choice{proviso}"
        yield Fact(words, same(may_play(move, top), fits(move.value, top)))
    for top in TOPS:
        words = f"a player {_play(_THE_KING, top, allowed=False)} by choice"
        yield Fact(words, negate(may_play(_THE_KING, top)))


def _throw_unless(barred: Callable[[ThrowCase], bool]) -> Iterator[Fact]:
    for case in THROW_CASES:
        if barred(case):
            yield Fact(f"{case} may not throw", negate(some_throw(case)))
        else:
            yield Fact(f"{case} may throw", some_throw(case))


def _king_stays() -> Iterator[Fact]:
    yield Fact("the table shows 13 after K", next_top(_THE_KING) == _THE_KING.value)


def _free_lead() -> Iterator[Fact]:
    # This says only what may be played next, and not whether the king is taken off the pile.
    for move in MOVES:
        words = f"a player may play {format_move(move)} after K just as on an empty table"
        yield Fact(words, may_play_after(move, _THE_KING) == may_play(move, EMPTY))


def _joker_fitting() -> Iterator[Fact]:
    for move, top in product(moves_of(JOKER), VALUES):
        yield _only_if_fitting(move, top)


def _joker_any() -> Iterator[Fact]:
    for move, top in product(moves_of(JOKER), VALUES):
        yield Fact(f"a player {_play(move, top)}", may_play(move, top))


def _play(move: Move, top: int, *, allowed: bool = True) -> str:
    table = "an empty table" if top == EMPTY else top
    return f"{'may' if allowed else 'may not'} play {format_move(move)} on {table}"
