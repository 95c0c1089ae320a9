"""What we add to Delkonge's text, in logic. DA1 is an exception to D7, and stands with it."""

from collections.abc import Iterator

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, card_name
from verify.delkonge.notation import format_move
from verify.delkonge.text import vocabulary as words
from verify.delkonge.text.vocabulary import ANSWERS, LEADS, TURNS, may_play
from verify.engines.smt.booleans import any_of, implies, negate
from verify.engines.text.theory import Fact


def da2() -> Iterator[Fact]:
    for turn in ANSWERS:
        for move in turn.moves:
            if move.rank in (*NUMBERS, JOKER):
                play, fits = may_play(move, turn), words.fits(move.value, turn.top)
                yield Fact(f"{play.words(True)} if it fits", implies(fits, play.holds))


def da3() -> Iterator[Fact]:
    for rank in (ACE, *NUMBERS, JOKER):
        yield Fact(f"the {card_name(rank)} is ordinary", words.is_ordinary(rank))


def da4() -> Iterator[Fact]:
    yield Fact("no face card is ordinary", negate(any_of(map(words.is_ordinary, FACES))))


def da5() -> Iterator[Fact]:
    for turn in TURNS:
        for move in turn.moves:
            if move.rank in (JACK, QUEEN):
                play = may_play(move, turn)
                yield Fact(
                    f"if {play.words(True)}, the {card_name(move.rank)} is gone before its throw",
                    implies(play.holds, words.gone_before_its_throw(move.rank)),
                )


def da6() -> Iterator[Fact]:
    for move in words.MOVES:
        meets = any_of(words.next_top(move).equals(m.value) for m in words.moves_of(move.rank))
        yield Fact(
            f"the next player must answer {format_move(move)} if it is on top of the pile",
            implies(words.tops_the_pile(move), meets),
        )


def da7() -> Iterator[Fact]:
    for turn in LEADS:
        yield from (may_play(m, turn).fact() for m in turn.moves if m.rank in (*NUMBERS, JOKER))
        yield words.may_throw(turn).fact(False)


def da8() -> Iterator[Fact]:
    for turn in TURNS:
        yield may_play(*words.moves_of(KING), turn).fact(False)


def da9() -> Iterator[Fact]:
    yield words.may_name(JOKER, 14).fact(False)


def da10() -> Iterator[Fact]:
    yield words.STARTER.fact(1)
    yield words.NEXT_SEAT.fact(2)


def da11() -> Iterator[Fact]:
    yield words.LOSER_KEEPS_CARDS.fact(False)
    yield words.LOSER_IS_SKIPPED.fact()


def da12() -> Iterator[Fact]:
    yield words.DRAWS.fact(False)
    yield words.SEES_UNDEALT.fact(False)
