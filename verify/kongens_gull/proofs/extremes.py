"""The longest round, the most gold for one player, and the most tokens on a table.

Z3 proves a bound on each, and a history that the plain rules replay shows how near a game comes.
"""

import heapq
from functools import partial
from itertools import count
from typing import NamedTuple

from verify import budget
from verify.cards import JOKER
from verify.errors import Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Case, NextRound, Out, Word
from verify.kongens_gull.proofs import histories, symbolic
from verify.kongens_gull.proofs.bounds import MostGold, MostTokens, RoundLength, UpperBound
from verify.kongens_gull.proofs.transition import Theorem
from verify.kongens_gull.replay import Draw
from verify.kongens_gull.results import Extreme, Extremes
from verify.kongens_gull.rules import GOLD, GUARDS, Phase, Readings, Setup, Table

MOST_TABLES = 4000
"""After this many tables a search gives a range. It is a count, so every machine agrees."""

_BY_Z3 = "by Z3 induction"
_BY_Z3_AND_SEARCH = "by Z3 induction and a search of the tables that it leaves open"


def extremes(setup: Setup, readings: Readings) -> Extremes:
    """Raises `LimitReached` when time or memory runs out, or a bound is not proved."""
    return Extremes(
        _longest_round(setup, readings),
        _most(MostGold(setup, readings)),
        _most(MostTokens(setup, readings)),
    )


def extreme_games(setup: Setup, readings: Readings) -> list[tuple[Word, ...]]:
    """Gives the steps of a game with the longest round, and of one with the most gold."""
    richest, _ = _Search(MostGold(setup, readings)).run()
    return [_through_every_card(setup, readings), richest.words]


def _prove(name: str, theorem: Theorem) -> None:
    if (failed := theorem.failed_obligation(name)) is not None:
        raise budget.give_up(f"the bound of {name} has no proof ({failed.value})")


def _extreme(value: int, bound: int, unit: str, proof: str, case: Case) -> Extreme:
    if value > bound:
        raise Disagreement(f"{case.to_json()} reaches {value} {unit}, above the bound {bound}.")
    return Extreme(value, bound, unit, proof, case)


def _round_with_most_cards(setup: Setup) -> int:
    return min(setup.rounds, max(rules.JOKER_ROUNDS)) if setup.jokers else 1


def _through_every_card(setup: Setup, readings: Readings) -> tuple[Word, ...]:
    """Everyone waits for the jokers to join, and then stays through every card that can come."""
    longest = _round_with_most_cards(setup)
    table = rules.start(setup)
    words: list[Word] = []
    while table.inside or table.round < longest:
        if table.phase is Phase.DRAW:
            words.append(min(table.deck, key=partial(rules.catches, table)))
        elif table.phase is Phase.CHOICE:
            words.append(Out(table.inside) if table.round < longest else histories.STAY)
        else:
            words.append(NextRound())
        table = histories.after_word(table, words[-1], setup, readings)
    return tuple(words)


def _longest_round(setup: Setup, readings: Readings) -> Extreme:
    theorem = RoundLength(setup, readings)
    _prove("longest-round", theorem)
    longest = _round_with_most_cards(setup)
    case, played = histories.witness(_through_every_card(setup, readings), setup, readings)
    cards = sum(isinstance(step, Draw) and step.before.round == longest for step in played.steps)
    return _extreme(cards, theorem.bound, "cards", _BY_Z3, case)


class _Path(NamedTuple):
    table: Table
    words: tuple[Word, ...]


def _most(theorem: UpperBound) -> Extreme:
    _prove(theorem.id, theorem)
    search = _Search(theorem)
    path, bound = search.run()
    case, played = histories.witness(path.words, theorem.setup, theorem.readings)
    if (value := theorem.reached(played.table)) is None:
        raise Disagreement(f"The plain rules do not end the game in {case.to_json()}.")
    proof = _BY_Z3 if bound == search.ceiling(search.start) else _BY_Z3_AND_SEARCH
    return _extreme(value, bound, theorem.unit, proof, case)


class _Search:
    """A best-first search by the ceiling. It ends when no open table can beat the best found."""

    def __init__(self, theorem: UpperBound) -> None:
        self.theorem = theorem
        self.start = _Path(rules.start(theorem.setup), ())

    def run(self) -> tuple[_Path, int]:
        """The best path found, and a bound on every path."""
        age = count()
        # A step waits under the ceiling of the table before it, and is only then worked out.
        waiting: list[tuple[int, int, _Path, Word | None]] = [
            (-self.ceiling(self.start), 0, self.start, None)
        ]
        seen: set[Table] = set()
        best = self.start
        while len(seen) < MOST_TABLES:
            budget.checkpoint()
            priority, _, path, word = heapq.heappop(waiting)
            if word is not None:
                path = self._follow(path, word)
                if (ceiling := self.ceiling(path)) < -priority:
                    heapq.heappush(waiting, (-ceiling, -next(age), path, None))
                    continue
            best = max(best, path, key=self._amount)
            if self._amount(best) >= -priority:
                return best, self._amount(best)
            # No rule reads a bank, and the best way to a table comes first.
            key = path.table._replace(drawn=tuple(sorted(path.table.drawn)), banked=())
            if key not in seen:
                seen.add(key)
                for word in reversed(self._words(path.table)):
                    heapq.heappush(waiting, (priority, -next(age), path, word))
        best = max(best, self._greedy_game(), key=self._amount)
        return best, max(self._amount(best), -waiting[0][0])

    def ceiling(self, path: _Path) -> int:
        return int(self.theorem.ceiling(symbolic.known(path.table)))

    def _amount(self, path: _Path) -> int:
        amount = self.theorem.reached(path.table)
        return -1 if amount is None else amount

    def _greedy_game(self) -> _Path:
        """Plays a good game: the others leave at once, and seat 1 keeps the ceiling high."""
        path = self.start
        while words := self._words(path.table):
            budget.checkpoint()
            if path.table.phase is Phase.CHOICE and (others := path.table.inside[1:]):
                words = [Out(others)]
            path = max((self._follow(path, word) for word in words), key=self.ceiling)
        return path

    def _follow(self, path: _Path, word: Word) -> _Path:
        table = histories.after_word(path.table, word, self.theorem.setup, self.theorem.readings)
        return _Path(table, (*path.words, word))

    def _words(self, table: Table) -> list[Word]:
        """Lists the next steps, the most promising first. The order affects only the effort."""
        words = histories.next_words(table, self.theorem.setup)
        if table.phase is not Phase.DRAW:
            return words[::-1]
        # A guard lets the others leave with nothing, and jokers are worth most in the last round.
        opening = GUARDS if len(table.inside) > 1 and not table.drawn else ()
        jokers = (JOKER,) if table.round == self.theorem.setup.rounds else ()
        order = dict.fromkeys((*opening, *jokers, *GOLD, JOKER, *GUARDS))
        return [rank for rank in order if rank in words]
