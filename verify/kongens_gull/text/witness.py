"""The smallest history on the real deck after which two sets of readings give different gold."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import z3

from verify import budget
from verify.cards import JOKER, RANKS
from verify.engines.smt import queries
from verify.engines.smt.arithmetic import add, as_term, equal, pick
from verify.engines.smt.booleans import FALSE, TRUE, all_of, any_of, both, choose, implies, negate
from verify.engines.smt.queries import Assignment, Term
from verify.errors import BadInput, Disagreement
from verify.kongens_gull.notation import Case, NextRound, Out, Word
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.proofs.symbolic import Card, Seats, SymbolicTable
from verify.kongens_gull.replay import table_after
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings, Setup

# Far too few to empty the deck, so a choice at which everybody stays changes nothing.
_MOST_WORDS = 12
# A history with no joker in it plays the same with and without them.
_SETUP = Setup(MOST_PLAYERS, jokers=True)

_Pair = tuple[Readings, Readings]


class _Word(NamedTuple):
    """An `out:` if anyone leaves, a `/` if the round has ended, and otherwise a card."""

    card: Card
    leavers: Seats
    new_round: Term


def smallest_difference(name: str, first: Readings, second: Readings) -> Case:
    """A history that both allow, and that ends with a different bank, holding or remainder.

    Least by, in turn: words, players, and each word from the first on. Cards come by rank and
    before `out:`, whose seats are compared from the highest down.
    """
    pair = (first, second)
    # Allowing any gold before each word is far quicker. It may find false cases, but misses none.
    relaxed = _Histories(f"{name}-any-gold", pair, any_gold=True)
    for length in range(1, _MOST_WORDS + 1):
        case = relaxed.least(length)
        if case is not None and not _differs(case, pair):
            case = _Histories(f"{name}-{length}-words", pair, any_gold=False).least(length)
            if case is not None and not _differs(case, pair):
                raise Disagreement(f"The plain rules see no difference in Z3's {case.to_json()}.")
        if case is not None:
            return case
        budget.checkpoint(f"histories of up to {length} words")
    raise budget.give_up(f"no history of up to {_MOST_WORDS} words tells the readings apart")


class _Histories:
    """A history of unknown words, for an unknown number of players."""

    def __init__(self, name: str, pair: _Pair, *, any_gold: bool) -> None:
        self._pair, self._forgetful = pair, any_gold
        self._optional = symbolic.fresh_seats("plays", MOST_PLAYERS)[FEWEST_PLAYERS:]
        self._seated = (TRUE,) * FEWEST_PLAYERS + self._optional
        no_gaps = all_of(implies(high, low) for low, high in pairwise(self._seated))
        self._session = queries.Session(name, no_gaps, solver=z3.SimpleSolver())
        self._tables = [replace(symbolic.start(_SETUP), inside=self._seated)]
        self._words: list[_Word] = []

    def least(self, length: int) -> Case | None:
        """Finds the least history of this length that differs, given that no shorter one does.

        Both sets of readings can then share the tables up to the last word.
        """
        while len(self._words) < length:
            self._add_word()
        other = _after(self._tables[-2], self._words[-1], self._seated, self._pair[1])
        order = [*self._optional, *(term for word in self._words for term in _order(word))]
        if (solution := self._session.least(order, _differ(self._tables[-1], other))) is None:
            return None
        history = tuple(_decode(solution, word) for word in self._words)
        return Case(history, len(symbolic.decode_seats(solution, self._seated)), JOKER in history)

    def _add_word(self) -> None:
        number = len(self._words) + 1
        if self._words:
            self._tables[-1] = self._named(f"table{number - 1}", self._tables[-1])
        word = _fresh_word(f"word{number}", self._tables[-1])
        self._session.add(_can_come(self._tables[-1], word))
        self._words.append(word)
        self._tables.append(_after(self._tables[-1], word, self._seated, self._pair[0]))

    def _named(self, name: str, table: SymbolicTable) -> SymbolicTable:
        named = symbolic.fresh(name, _SETUP)
        if self._forgetful:
            table = replace(table, held=named.held, remainder=named.remainder, banked=named.banked)
            table, named = _restocked(table), _restocked(named)
        self._session.add(symbolic.same_table(named, table), symbolic.well_formed(named, _SETUP))
        return named


def _restocked(table: SymbolicTable) -> SymbolicTable:
    """Puts every gold card back in the deck."""
    return replace(
        table,
        deck={**table.deck, **Counter(_SETUP.gold)},
        drawn={**table.drawn, **dict.fromkeys(_SETUP.gold, 0)},
    )


def _fresh_word(name: str, table: SymbolicTable) -> _Word:
    leavers = symbolic.fresh_seats(f"{name}_out", len(table.inside))
    return _Word(symbolic.fresh_card(name, table), leavers, table.ended)


def _can_come(table: SymbolicTable, word: _Word) -> Term:
    out = any_of(word.leavers)
    without_card = choose(
        out, symbolic.can_leave(table, word.leavers), symbolic.can_go_on(table, _SETUP)
    )
    return choose(
        any_of(word.card.values()),
        both(negate(out), symbolic.can_draw(replace(table, choosing=FALSE), word.card)),
        without_card,
    )


def _after(table: SymbolicTable, word: _Word, seated: Seats, readings: Readings) -> SymbolicTable:
    in_round = symbolic.select(
        any_of(word.leavers),
        symbolic.after_choice(table, word.leavers, readings),
        symbolic.after_draw(table, word.card, readings),
    )
    reopened = replace(symbolic.next_round(table, _SETUP), inside=seated)
    return symbolic.select(word.new_round, reopened, in_round)


def _differ(*tables: SymbolicTable) -> Term:
    amounts = ((*table.banked, *table.held, table.remainder) for table in tables)
    return negate(all_of(map(equal, *amounts)))


def _order(word: _Word) -> list[Term]:
    rank = add(pick(word.card[rank], rank) for rank in RANKS)
    return [any_of(word.leavers), as_term(rank), *word.leavers[::-1]]


def _decode(solution: Assignment, word: _Word) -> Word:
    if queries.value(solution, word.new_round):
        return NextRound()
    seats = symbolic.decode_seats(solution, word.leavers)
    return Out(seats) if seats else symbolic.decode_card(solution, word.card)


def _differs(case: Case, pair: _Pair) -> bool:
    try:
        ends = [table_after(case, readings) for readings in pair]
    except BadInput as error:
        raise Disagreement(f"The plain rules refuse Z3's history {case.to_json()}.") from error
    return len({(end.banked, end.held, end.remainder) for end in ends}) > 1
