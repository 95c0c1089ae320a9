"""Delkonge's clauses in logic. Each says what its sentence says, and none mentions a reading."""

from collections.abc import Callable, Iterator
from itertools import product

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, RANKS, SUITS, card_name
from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.delkonge.notation import format_move
from verify.delkonge.text import vocabulary as words
from verify.delkonge.text.vocabulary import (
    ANSWERS,
    FACE_HOLDINGS,
    LEADS,
    TURNS,
    VALUES,
    fits,
    may_play,
    may_throw,
)
from verify.engines.smt.booleans import any_of, both, implies, negate
from verify.engines.text.theory import Fact


def d1() -> Iterator[Fact]:
    for players in words.PLAYER_COUNTS:
        yield words.can_be_played_by(players).fact(2 <= players <= 4)


def d2() -> Iterator[Fact]:
    taken_out = (ACE, *FACES)
    left = {rank: 0 if rank in taken_out else SUITS for rank in RANKS if rank != JOKER}
    for rank, copies in left.items():
        yield words.own_copies(rank).fact(int(rank in taken_out))
        yield words.shuffled_copies(rank).fact(copies)
    yield words.SHUFFLED.fact(sum(left.values()))


def d3() -> Iterator[Fact]:
    yield words.JOKERS.fact(2)


def d3_count() -> Iterator[Fact]:
    yield words.SHUFFLED.fact(STATED_DECK_SIZE)


def d4() -> Iterator[Fact]:
    yield words.HAND_SIZE.fact(13)


def d5() -> Iterator[Fact]:
    values = {ACE: [1], JACK: [10, 11], QUEEN: [12], KING: [13]} | {n: [n] for n in NUMBERS}
    for rank, value in product(values, (*VALUES, 14)):
        yield words.may_name(rank, value).fact(value in values[rank])
    for value in VALUES:
        yield words.may_name(JOKER, value).fact()


def d6() -> Iterator[Fact]:
    for turn in LEADS:
        some_card = any_of(may_play(move, turn).holds for move in turn.moves)
        yield Fact(f"a player with {turn} may play some card", some_card)


def d7(divisible: Callable[[int, int], bool] = words.divisible_either_way) -> Iterator[Fact]:
    for value, top in product(VALUES, VALUES):
        if divisible(value, top):
            yield Fact(f"{value} fits on {top}, as one divides the other", fits(value, top))
        else:
            sentence = f"{value} does not fit on {top}, as neither divides the other"
            yield Fact(sentence, negate(fits(value, top)))
    for turn in ANSWERS:
        plays = {move: may_play(move, turn) for move in turn.moves}
        for move, play in plays.items():
            only_if_it_fits = implies(play.holds, fits(move.value, turn.top))
            if move.rank == JOKER:
                only_if_it_fits = implies(words.JOKER_IS_BOUND, only_if_it_fits)
            yield Fact(f"{play.words(True)} only if it fits", only_if_it_fits)
        yield Fact(
            f"a player with {turn} who can play a card must do so, and may not throw",
            implies(any_of(play.holds for play in plays.values()), may_throw(turn).equals(False)),
        )


def d7_to_the_letter() -> Iterator[Fact]:
    """What D7 also says without DA1."""
    for turn in ANSWERS:
        sentence = f"a player with {turn} must play a card that fits, and may not throw"
        yield Fact(sentence, may_throw(turn).equals(False))


def d8() -> Iterator[Fact]:
    for value, top in ((2, 4), (8, 4), (2, 6), (3, 6)):
        yield Fact(f"{value} fits on {top}", fits(value, top))


def d9() -> Iterator[Fact]:
    for turn in TURNS:
        if ACE in turn.hand:
            yield may_play(*words.moves_of(ACE), turn).fact()


def d10() -> Iterator[Fact]:
    for turn in TURNS:
        plays = {move: may_play(move, turn).holds for move in turn.moves}
        ordinary = any_of(both(words.is_ordinary(move.rank), may) for move, may in plays.items())
        must_throw = both(may_throw(turn).holds, negate(any_of(plays.values())))
        yield Fact(
            f"a player with {turn} who can play no ordinary card must throw",
            implies(negate(ordinary), must_throw),
        )
    for faces in FACE_HOLDINGS:
        yield words.thrown(faces).fact(min(faces))


def d11() -> Iterator[Fact]:
    for faces, face in zip(FACE_HOLDINGS, (JACK, QUEEN, KING), strict=True):
        yield words.thrown(faces).fact(face)
        yield words.loses(face).fact(face == KING)
    for face, time in ((JACK, "first"), (QUEEN, "second")):
        sentence = f"the {card_name(face)} is there to be thrown the {time} time"
        yield Fact(sentence, negate(words.gone_before_its_throw(face)))


def d12() -> Iterator[Fact]:
    for kings in words.KING_COUNTS[1:]:
        yield words.goes_on(kings).fact()
    neighbours = any_of(map(words.NEXT_SEAT.equals, (2, 3)))
    yield Fact("the turn passes to a neighbour", neighbours)
    for move in words.MOVES:
        yield Fact(f"{format_move(move)} goes on top of the pile", words.tops_the_pile(move))


def d13() -> Iterator[Fact]:
    for rank in (JACK, JOKER):
        for move in words.moves_of(rank):
            meets = words.next_top(move)
            others = (meets.equals(m.value) for m in words.moves_of(rank) if m != move)
            yield Fact(f"{format_move(move)} counts as no other value", negate(any_of(others)))


def d14() -> Iterator[Fact]:
    yield words.goes_on(1).fact(False)
    yield words.holder_wins(1).fact()


def d15() -> Iterator[Fact]:
    for turn in ANSWERS:
        for move in turn.moves:
            if turn.top and move.value % turn.top:
                refusal = may_play(move, turn).fact(False)
                why = f"{turn.top} does not divide {move.value}"
                yield Fact(f"{refusal.words}, as {why}", refusal.term)


def d16() -> Iterator[Fact]:
    for kings in words.KING_COUNTS:
        yield words.holder_wins(kings).fact(kings == 1)
