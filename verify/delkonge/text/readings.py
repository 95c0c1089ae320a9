"""Delkonge's readings in logic. Each says only what sets it apart, as it is played."""

from collections.abc import Collection, Iterable, Iterator

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, Rank
from verify.delkonge.rules import Move
from verify.delkonge.text import vocabulary as words
from verify.delkonge.text.vocabulary import ANSWERS, TURNS, Turn, may_play, may_throw
from verify.engines.smt.booleans import any_of, both, negate, same
from verify.engines.text.theory import Fact


def questions() -> dict[str, dict[str, Iterable[Fact]]]:
    after_king = words.next_top(*words.moves_of(KING))
    return {
        "equal": {"allowed": _equal(allowed=True), "forbidden": _equal(allowed=False)},
        "faces": {"thrown": _faces_thrown(), "playable": _faces_playable()},
        "hold-back": {
            "nothing": _throw_unless((ACE, *NUMBERS, JOKER)),
            "ace-and-joker": _throw_unless(NUMBERS),
            "anything": _throw_unless(()),
        },
        "after-king": {
            "thirteen": [after_king.fact(13)],
            "free-lead": [after_king.fact(words.EMPTY)],
        },
        "joker": {"fitting": _joker(any_value=False), "any": _joker(any_value=True)},
    }


def _equal(*, allowed: bool) -> Iterator[Fact]:
    # The eight comes first, since it is the one that a reader of the page asked about.
    for rank in sorted(NUMBERS, key=lambda rank: rank != 8):
        yield may_play(Move(rank, rank), Turn((rank, *FACES), rank)).fact(allowed)


def _faces_thrown() -> Iterator[Fact]:
    for turn in TURNS:
        yield from (may_play(m, turn).fact(False) for m in turn.moves if m.rank in (JACK, QUEEN))


def _faces_playable() -> Iterator[Fact]:
    for turn in TURNS:
        for move in reversed(turn.moves):
            # Whether a value fits on itself is another question.
            if move.rank in (JACK, QUEEN) and move.value != turn.top:
                yield may_play(move, turn).fact(turn.fitting(move))
        if set(turn.hand) <= set(FACES):
            yield may_throw(turn).fact()


def _throw_unless(binding: Collection[Rank]) -> Iterator[Fact]:
    # Hands with the ace come first, since the ace is what players want to save.
    for turn in sorted(ANSWERS, key=lambda turn: ACE not in turn.hand):
        throw = may_throw(turn).holds
        if ACE in turn.hand and ACE not in binding:
            choice = both(may_play(Move(ACE, 1), turn).holds, throw)
            yield Fact(f"a player with {turn} may choose between the ace and a throw", choice)
        else:
            bound = any_of(may_play(m, turn).holds for m in turn.moves if m.rank in binding)
            held = set(binding).intersection(turn.hand)
            proviso = " exactly if the other card cannot be played" if held else ""
            yield Fact(f"a player with {turn} may throw{proviso}", same(throw, negate(bound)))


def _joker(*, any_value: bool) -> Iterator[Fact]:
    for turn in ANSWERS:
        for move in turn.moves:
            if move.rank == JOKER and not turn.fitting(move):
                yield may_play(move, turn).fact(any_value)
