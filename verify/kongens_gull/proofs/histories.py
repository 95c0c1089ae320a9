"""The steps from a table by the plain rules, in the words of a history."""

from collections.abc import Iterable
from typing import NamedTuple

from verify.errors import Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Case, NextRound, Out, Word
from verify.kongens_gull.replay import Replay, replay
from verify.kongens_gull.rules import Phase, Readings, Setup, Table

STAY = Out(())
"""The choice at which nobody leaves. A history does not spell it."""


class Witnessed(NamedTuple):
    case: Case
    replay: Replay


def next_words(table: Table, setup: Setup) -> list[Word]:
    """Low cards first, and few leavers first.

    The seats after the first differ only in their banks, which no rule reads, so of those only
    the highest leave.
    """
    if table.phase is Phase.DRAW:
        return list(dict.fromkeys(table.deck))
    if table.phase is Phase.ENDED:
        return [] if rules.is_over(table, setup) else [NextRound()]
    first, *others = table.inside
    groups = [tuple(others[start:]) for start in range(len(others), -1, -1)]
    return [Out(seats) for group in groups for seats in (group, (first, *group))]


def after_word(table: Table, word: Word, setup: Setup, readings: Readings) -> Table:
    if isinstance(word, Out):
        return rules.choose(table, word.seats, readings)
    if isinstance(word, NextRound):
        return rules.next_round(table, setup)
    return rules.draw(table, word, readings)


def witness(words: Iterable[Word], setup: Setup, readings: Readings) -> Witnessed:
    """The history that spells these steps, replayed from the start."""
    table, history = rules.start(setup), []
    try:
        for word in words:
            if word != STAY:
                history.append(word)
            elif not table.deck:  # Staying together is then leaving together.
                history.append(Out(table.inside))
            table = after_word(table, word, setup, readings)
        played = replay(history, setup, readings)
    except ValueError as error:
        raise Disagreement(f"The plain rules refuse a witness: {error}") from error
    return Witnessed(Case(tuple(history), setup.players, setup.jokers), played)
