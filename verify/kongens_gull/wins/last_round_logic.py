"""The rest of the last round as linear arithmetic, with cards counted and not put in order.

While the same players are inside, the order of the cards bears on nothing but whether the newest
is gold. So a round is at most one stretch of cards for each number inside, however long the deck.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

import z3

from verify.cards import JOKER, Rank
from verify.engines.smt.arithmetic import add, as_term, pick
from verify.engines.smt.booleans import FALSE, TRUE, any_of, both, constant, either, implies, negate
from verify.engines.smt.queries import Term
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, GUARDS, Phase, Readings, Table

_FIRST_GUARD = GUARDS[0]
"""Stands for any guard whose rank is not showing."""


class TrackedSeat(NamedTuple):
    inside: Term
    banked: Term


class LaterTable(NamedTuple):
    """A table that the round may come to."""

    deck: Mapping[Rank, Term]
    """Copies of the cards that catch nobody."""
    at_choice: Term
    inside: Term
    held: Term
    remainder: Term
    jokers: Term
    after_gold: Term
    seats: tuple[TrackedSeat, ...]
    """The seat in question, and then the rivals that are followed one by one."""


def rivals_inside(table: Table, seat: int) -> list[int]:
    """Lists the other seats that are inside, the richest first."""
    return sorted(set(table.inside) - {seat}, key=lambda rival: (-table.banked[rival - 1], rival))


class RestOfRound:
    """One seat against the cards and all the others. Each method adds its unknowns to `facts`."""

    def __init__(self, table: Table, seat: int, readings: Readings) -> None:
        self.facts: list[Term] = []
        self._start, self._readings, self._numbers = table, readings, count()
        copies = Counter(table.deck)
        self._unseen = sum(copies[rank] > 0 for rank in GUARDS if rank not in table.drawn)
        self._can_catch = sum(copies[rank] for rank in GUARDS) > self._unseen
        self._settled = [gold for other, gold in enumerate(table.banked, 1) if other != seat]
        # Those inside differ only in their banks, so the richest can play the part of any other.
        # It takes two when one rival answers staying, and another leaving.
        followed = rivals_inside(table, seat)[: 2 if seat in table.inside else 1]
        deck = {rank: copies[rank] for rank in (*GOLD, JOKER)} | {_FIRST_GUARD: self._unseen}
        self.now = LaterTable(
            {rank: z3.IntVal(left) for rank, left in deck.items() if left},
            constant(table.phase is Phase.CHOICE),
            inside=as_term(len(table.inside)),
            held=as_term(table.held),
            remainder=as_term(table.remainder),
            jokers=as_term(table.jokers),
            after_gold=constant(table.after_gold),
            seats=tuple(
                TrackedSeat(constant(tracked in table.inside), z3.IntVal(table.banked[tracked - 1]))
                for tracked in (seat, *followed)
            ),
        )

    def overtaken(self, table: LaterTable) -> Term:
        """The seat is out, and some rival goes on to bank as much."""
        return self._behind(self._onward(table))

    def later_choice(self) -> LaterTable:
        """Any choice, the present one too, that the seat comes to by staying."""
        table = self._onward(self.now)
        self.facts += [table.at_choice, table.seats[0].inside]
        return table

    def loses_by_leaving(self, table: LaterTable) -> Term:
        after = self._choice(table, TRUE, len(self._start.inside), seat_leaves=True)
        return self._behind(self._onward(after, gone=1))

    def loses_by_staying(self, table: LaterTable) -> Term:
        """The round ends before the seat has another choice, and it has not won."""
        after = self._choice(table, TRUE, len(self._start.inside))
        return both(either(after.inside == 0, self._threat(after)), self._behind(after))

    def falls_behind_by_staying(self, table: LaterTable) -> Term:
        """The seat has the largest bank before this choice, and not after it."""
        after = self._choice(table, TRUE, len(self._start.inside))
        return both(negate(self._behind(table)), self._behind(after))

    def _behind(self, table: LaterTable) -> Term:
        own, *rivals = (tracked.banked for tracked in table.seats)
        return any_of([own <= gold for gold in (*rivals, max(self._settled, default=-1))])

    def _threat(self, table: LaterTable) -> Term:
        """The next card can catch those inside."""
        if rules.bust_chance(self._start) or not self._can_catch:
            return constant(self._can_catch)
        # The opposition loses nothing by showing first a rank that has a second copy.
        return table.deck[_FIRST_GUARD] < self._unseen

    def _onward(self, table: LaterTable, gone: int = 0) -> LaterTable:
        """Any later table, with nobody caught and the seat never choosing to leave."""
        for inside in range(len(self._start.inside) - gone, 0, -1):
            table = self._cards(table, inside)
            made = self._flag("choice_made")
            self.facts.append(implies(made, both(table.at_choice, table.inside == inside)))
            table = self._choice(table, made, inside)
        return table

    def _cards(self, table: LaterTable, inside: int) -> LaterTable:
        """Any number of cards if so many are inside, and otherwise none (G4, G5, G8)."""
        drawn = {rank: self._number(f"drawn_{rank}") for rank in table.deck}
        deck = {rank: table.deck[rank] - copies for rank, copies in drawn.items()}
        gold = {rank: copies for rank, copies in drawn.items() if rank in GOLD}
        some_gold = _total(*gold.values()) > 0
        some_other = _total(*(drawn[rank] for rank in drawn if rank not in gold)) > 0
        some, after_gold = either(some_gold, some_other), self._flag("after_gold")
        self.facts += [
            *(left >= 0 for left in deck.values()),
            implies(table.inside != inside, _total(*drawn.values()) == 0),
            z3.If(some, z3.If(after_gold, some_gold, some_other), after_gold == table.after_gold),
        ]
        each, remainder = self._number("each"), self._number("remainder")
        pool = table.remainder + _total(*(rank * copies for rank, copies in gold.items()))
        self.facts.append(inside * each + remainder == pool)
        if self._readings.remainder == "pooled":
            self.facts.append(z3.If(some_gold, remainder < inside, each == 0))
            # Follows from the rest, and spares Z3 cases.
            self.facts.append(remainder <= max(self._start.remainder, len(self._start.inside) - 1))
        else:
            self.facts.append(each == _total(*(rank // inside * gold[rank] for rank in gold)))
        return table._replace(
            deck=deck,
            at_choice=either(table.at_choice, some),
            held=table.held + each,
            remainder=remainder,
            jokers=table.jokers + drawn.get(JOKER, 0),
            after_gold=after_gold,
        )

    def _choice(
        self, table: LaterTable, made: Term, most: int, *, seat_leaves: bool = False
    ) -> LaterTable:
        """If `made`, any of the others leave. At most `most` are inside."""
        leavers = self._number("leavers")
        goes = [constant(seat_leaves), *(self._flag("goes") for _ in table.seats[1:])]
        self.facts.append(either(made, leavers == 0))
        table = self._depart(table, leavers, goes, most)
        if not self._can_catch:  # Only then can the deck run out.
            empty = both(made, _total(*table.deck.values()) == 0)
            goes = [both(empty, tracked.inside) for tracked in table.seats]
            table = self._depart(table, z3.If(empty, table.inside, 0), goes, most)
        return table._replace(at_choice=both(table.at_choice, negate(made)))

    def _depart(self, table: LaterTable, leavers: Term, goes: list[Term], most: int) -> LaterTable:
        """Lets one group go out and bank what it has (G7, G12, G13)."""
        pairs = list(zip(table.seats, goes, strict=True))
        stays = [both(tracked.inside, negate(going)) for tracked, going in pairs]
        each, remainder = self._number("share"), self._number("remainder")
        withheld = negate(table.after_gold) if self._readings.after_guard == "kept" else FALSE
        nothing = both(each == 0, remainder == table.remainder)
        self.facts += [
            *(implies(going, tracked.inside) for tracked, going in pairs),
            leavers >= _how_many(goes),
            table.inside - leavers >= _how_many(stays),
            leavers <= most,
            each + remainder <= table.remainder,  # Follows from the rest, and spares Z3 cases.
            implies(either(withheld, leavers == 0), nothing),
        ]
        for group in range(1, most + 1):
            whole, rest = each, remainder
            if self._readings.leavers == "only-even":
                whole, rest = self._number("whole"), self._number("rest")
            shared = both(group * whole + rest == table.remainder, rest < group)
            if self._readings.leavers == "only-even":
                taken = both(each == whole, remainder == 0)
                shared = both(shared, z3.If(rest == 0, taken, nothing))
            self.facts.append(implies(both(leavers == group, negate(withheld)), shared))

        offered = table.jokers
        if self._readings.two_jokers == "one":
            offered = z3.If(offered > 1, 1, offered)
        jokers = self._number("jokers_taken")
        self.facts += [jokers == z3.If(leavers == 1, offered, 0), jokers <= table.jokers]
        haul = table.held + each + jokers * rules.joker_worth(self._start.round)
        return table._replace(
            inside=table.inside - leavers,
            remainder=remainder,
            jokers=table.jokers - jokers,
            seats=tuple(
                TrackedSeat(staying, tracked.banked + pick(going, haul))
                for (tracked, going), staying in zip(pairs, stays, strict=True)
            ),
        )

    def _number(self, name: str) -> Term:
        number = z3.Int(f"{name}_{next(self._numbers)}")
        self.facts.append(number >= 0)
        return number

    def _flag(self, name: str) -> Term:
        return z3.Bool(f"{name}_{next(self._numbers)}")


def _total(*terms: Term) -> Term:
    return as_term(add(terms))


def _how_many(conditions: list[Term]) -> Term:
    return _total(*(pick(condition, 1) for condition in conditions))
