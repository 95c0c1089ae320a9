"""Shares a sheet's rules between its head and its tasks, so that a pupil soon gets to work."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from explain.document.blocks import Rich, as_plain
from explain.exercises.kind import Exercise


class PlacedRules(NamedTuple):
    """Each sentence that a sheet needs stands in one of these two places, once."""

    at_head: dict[str | None, tuple[Rich, ...]]
    """By game, or None for no game."""
    in_task: Mapping[int, tuple[Rich, ...]]
    """By the number of the first exercise that needs them."""


def most_words(year: int) -> int:
    """Of rules before the first exercise."""
    return 40 if year <= 5 else 80


def place_rules(
    examples: Sequence[Exercise], exercises: Sequence[Exercise], year: int
) -> PlacedRules:
    """The head takes the sentences in the order in which they are needed, until it is full."""
    at_head: dict[str | None, tuple[Rich, ...]] = {}
    in_task: dict[int, tuple[Rich, ...]] = {}
    placed: set[Rich] = set()
    room = most_words(year)
    for number, exercise in enumerate(exercises, 1):
        for needing in (exercise, *(one for one in examples if one.kind is exercise.kind)):
            for sentence in (one for one in needing.wording.rules if one not in placed):
                placed.add(sentence)
                room -= len(as_plain(sentence).split())
                if room >= 0:
                    game = needing.kind.game_of(needing.given)
                    at_head[game] = (*at_head.get(game, ()), sentence)
                else:
                    in_task[number] = (*in_task.get(number, ()), sentence)
    return PlacedRules(at_head, in_task)
