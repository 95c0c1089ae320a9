"""Finds the smallest clear case of each rule, for the players and readings in force.

A pattern is a sequence of slots. Each slot lists the words of a history that may fill it, and what
the resulting step must show. Patterns are tried from the clearest to the plainest, and histories
with the lowest card first. The case is the first history that fills every slot when it is replayed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from verify.cards import JACK, JOKER, QUEEN, Rank
from verify.errors import Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out, Word, format_history
from verify.kongens_gull.replay import Departure, Draw, Step, replay
from verify.kongens_gull.rules import GOLD, STANDARD, Readings, Setup, Shares


@dataclass(frozen=True)
class Slot:
    words: Sequence[Word]
    shows: Callable[[Step], bool] = lambda step: True
    told: bool = True


Pattern = tuple[Slot, ...]


@dataclass(frozen=True)
class Case:
    setup: Setup
    history: tuple[Word, ...]
    steps: tuple[Draw | Departure, ...]
    """Those worth telling: not the empty rounds that lead up to a joker."""

    @property
    def attributes(self) -> Mapping[str, str]:
        found = {"players": str(self.setup.players), "history": format_history(self.history)}
        return found | ({"jokers": "true"} if self.setup.jokers else {})


@cache
def find(name: str, setup: Setup, readings: Readings) -> Case:
    for pattern in _PATTERNS[name](setup.players):
        for history in _histories(pattern, (), setup, readings):
            steps = zip(pattern, replay(history, setup, readings).steps, strict=True)
            told = (s for slot, s in steps if slot.told and isinstance(s, Draw | Departure))
            return Case(setup, history, tuple(told))
    raise Disagreement(f"No history shows '{name}' for {setup.players} players{readings.suffix()}.")


def _histories(
    pattern: Pattern, start: tuple[Word, ...], setup: Setup, readings: Readings
) -> Iterator[tuple[Word, ...]]:
    if len(start) == len(pattern):
        yield start
        return
    slot = pattern[len(start)]
    for word in slot.words:
        # No gold card comes twice, so that "the seven" can mean only one card.
        if word in GOLD and word in start:
            continue
        if slot.shows(replay((*start, word), setup, readings).steps[-1]):
            yield from _histories(pattern, (*start, word), setup, readings)


def _gold(shows: Callable[[Draw, Shares], bool]) -> Slot:
    return Slot(GOLD, lambda s: isinstance(s, Draw) and s.shares is not None and shows(s, s.shares))


def _card(rank: Rank) -> Slot:
    return Slot((rank,))


def _out(first: int, last: int, shows: Callable[[Departure], bool] = lambda step: True) -> Slot:
    leavers = Out(tuple(range(first, last + 1)))
    return Slot((leavers,), lambda step: isinstance(step, Departure) and shows(step))


def _gives(each: int, remainder: range) -> Slot:
    """At least `each` for every thief."""
    return _gold(lambda _, shares: shares.each >= each and shares.remainder in remainder)


_NONE, _SOME, _SEVERAL, _ANY = range(1), range(1, 99), range(2, 99), range(99)
_NEXT_ROUND = Slot((NextRound(),))


def _empty_round(players: int) -> Pattern:
    return tuple(replace(s, told=False) for s in (_card(JACK), _out(1, players), _NEXT_ROUND))


def _even(players: int) -> Iterator[Pattern]:
    for each in (2, 1):
        yield (_gives(each, _NONE),)


def _remainder(players: int) -> Iterator[Pattern]:
    # A share that equals the remainder would let a child mistake the one for the other.
    for each in (2, 1):
        yield (_gives_unlike(each),)


def _gives_unlike(each: int) -> Slot:
    return _gold(lambda _, s: s.each >= each and s.remainder not in (0, s.each))


def _too_little(players: int) -> Iterator[Pattern]:
    yield (_gold(lambda _, shares: shares.each == 0 and shares.remainder > 1),)


def _pooling_matters(step: Draw, shares: Shares) -> bool:
    inside = len(step.before.inside)
    pooled = rules.share_gold(step.rank, step.before.remainder, inside, STANDARD)
    return pooled.each > step.rank // inside > 0


def _carried(players: int) -> Iterator[Pattern]:
    yield _gives(1, _SEVERAL), _gold(_pooling_matters)
    yield _gives(1, _SOME), _gold(_pooling_matters)
    yield _gives(0, _SOME), _gold(_pooling_matters)


def _first_guards(players: int) -> Iterator[Pattern]:
    yield _gives(1, _NONE), _card(JACK), _card(QUEEN)


def _caught(players: int) -> Iterator[Pattern]:
    for each in (2, 1):
        yield _gives(each, _NONE), _card(JACK), _out(1, 1), _card(JACK)


def _leavers(players: int) -> Iterator[Pattern]:
    yield _gives(1, _SOME), _out(1, 2, lambda step: step.before.remainder % 2 == 0)


def _uneven(players: int) -> Iterator[Pattern]:
    odd = _out(1, 2, lambda step: step.before.remainder % 2 == 1)
    enough = range(3, 99)
    yield _gives(1, enough), odd
    yield _gives(1, _ANY), _gives(0, enough), odd
    yield _gives(1, _SOME), odd


def _after_guard(players: int) -> Iterator[Pattern]:
    yield _gives_unlike(1), _card(JACK), _out(1, 1)


def _last_inside(players: int) -> Iterator[Pattern]:
    yield _gives(1, _NONE), _out(1, players - 1), _gives(4, _NONE), _out(players, players)


def _leftover(players: int) -> Iterator[Pattern]:
    yield _gives_unlike(1), _out(1, players), _NEXT_ROUND, _card(QUEEN)


def _joker(players: int) -> Iterator[Pattern]:
    yield *_empty_round(players), _card(JOKER), _out(1, 2), _gives(2, _NONE), _out(3, 3)
    yield *_empty_round(players), _card(JOKER), _out(1, 2), _gives(1, _NONE), _out(3, 3)


def _two_jokers(players: int) -> Iterator[Pattern]:
    yield *_empty_round(players), *_empty_round(players), _card(JOKER), _card(JOKER), _out(1, 1)


def _whole_round(players: int) -> Iterator[Pattern]:
    """One leaves early, a group does better by waiting, and the rest wait too long."""
    for each in (2, 1, 0):
        yield (
            _gives(max(each, 1), _SOME),
            _card(JACK),
            _gives(each, _SOME),
            _out(1, 1),
            _gives(max(each, 1), _ANY),
            _card(QUEEN),
            _gives(each, _SOME),
            _out(2, 1 + players // 2),
            _card(JACK),
        )


_PATTERNS: Mapping[str, Callable[[int], Iterator[Pattern]]] = {
    "even": _even,
    "remainder": _remainder,
    "too-little": _too_little,
    "carried": _carried,
    "first-guards": _first_guards,
    "caught": _caught,
    "leavers": _leavers,
    "uneven": _uneven,
    "after-guard": _after_guard,
    "last-inside": _last_inside,
    "leftover": _leftover,
    "joker": _joker,
    "two-jokers": _two_jokers,
    "whole-round": _whole_round,
}
