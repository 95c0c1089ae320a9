"""The rules of Kongens gull as Z3 terms, written apart from `rules.py` and tested against it.

Everything is linear: a division by a number of players is one case for each number. A successor
is built from the terms of the table before it, with no new variables, and whatever is known
folds away. So the same functions serve for one step from an unknown table, and for many steps
from a known one.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import z3

from verify.cards import JOKER, RANKS, Rank
from verify.engines.smt.arithmetic import (
    Number,
    add,
    at_most,
    below,
    equal,
    first_of,
    pick,
    plus,
    quotient,
    within,
)
from verify.engines.smt.booleans import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    both,
    choose,
    constant,
    either,
    exactly,
    exactly_one,
    implies,
    negate,
    same,
    total,
)
from verify.engines.smt.queries import Assignment, Term, value
from verify.kongens_gull.rules import GOLD, GUARDS, Phase, Readings, Setup, Table

JOINS_BEFORE = (2, 3)  # G12
JOKER_WORTH = {2: 5, 3: 10, 4: 15}  # G13

Pile: TypeAlias = Mapping[Rank, Number]
"""The copies of each rank in `RANKS`."""
Card: TypeAlias = Mapping[Rank, Term]
"""For each rank in `RANKS`, whether it is the one drawn."""
Seats: TypeAlias = tuple[Term, ...]
"""For each seat, whether it is one of them."""


@dataclass(frozen=True, eq=False)
class SymbolicTable:
    round: Number
    choosing: Term
    """A card has come, and those inside have yet to choose."""
    deck: Pile
    drawn: Pile
    """This round's cards, less those that have left the game."""
    inside: Seats
    held: tuple[Number, ...]
    """By each seat."""
    remainder: Number
    banked: tuple[Number, ...]
    after_gold: Term

    @property
    def ended(self) -> Term:
        """The round is over (G11)."""
        return negate(any_of(self.inside))

    @property
    def drawing(self) -> Term:
        return both(any_of(self.inside), negate(self.choosing))

    @property
    def deck_is_empty(self) -> Term:
        return all_of(at_most(copies, 0) for copies in self.deck.values())

    def showing(self, rank: Rank) -> Term:
        return below(0, self.drawn[rank])


def known(table: Table) -> SymbolicTable:
    """Turns a concrete table into constant terms."""
    seats = range(1, len(table.banked) + 1)
    return SymbolicTable(
        table.round,
        constant(table.phase is Phase.CHOICE),
        {rank: table.deck.count(rank) for rank in RANKS},
        {rank: table.drawn.count(rank) for rank in RANKS},
        known_seats(table.inside, len(seats)),
        tuple(table.held if seat in table.inside else 0 for seat in seats),
        table.remainder,
        table.banked,
        constant(table.after_gold),
    )


def start(setup: Setup) -> SymbolicTable:
    """The table before the first card of round 1 (G3)."""
    nothing = (0,) * setup.players
    deck = {rank: setup.deck.count(rank) for rank in RANKS}
    everyone = (TRUE,) * setup.players
    return SymbolicTable(
        round=1,
        choosing=FALSE,
        deck=deck,
        drawn=dict.fromkeys(RANKS, 0),
        inside=everyone,
        held=nothing,
        remainder=0,
        banked=nothing,
        after_gold=FALSE,
    )


def most_copies(rank: Rank, setup: Setup) -> int:
    return jokers_joined(setup.rounds, setup) if rank == JOKER else setup.deck.count(rank)


def jokers_joined(round: Number, setup: Setup) -> Number:
    return add(pick(at_most(joins, round), int(setup.jokers)) for joins in JOINS_BEFORE)


def fresh(name: str, setup: Setup) -> SymbolicTable:
    """Makes an unknown table, which the caller constrains by `well_formed`."""
    seats = range(1, setup.players + 1)

    def pile(part: str) -> Pile:
        return {
            rank: z3.Int(f"{name}_{part}{rank}") if most_copies(rank, setup) else 0
            for rank in RANKS
        }

    return SymbolicTable(
        z3.Int(f"{name}_round"),
        z3.Bool(f"{name}_choosing"),
        pile("deck"),
        pile("drawn"),
        fresh_seats(f"{name}_inside", setup.players),
        tuple(z3.Int(f"{name}_held{seat}") for seat in seats),
        z3.Int(f"{name}_remainder"),
        tuple(z3.Int(f"{name}_banked{seat}") for seat in seats),
        z3.Bool(f"{name}_after_gold"),
    )


def cards_in_shape(table: SymbolicTable, setup: Setup) -> Term:
    """No gold card is missing, no card is new, and no guard shows twice."""
    copies = {rank: plus(table.deck[rank], table.drawn[rank]) for rank in RANKS}
    return both(
        within(1, table.round, setup.rounds),
        implies(table.choosing, negate(table.ended)),
        all_of(at_most(0, pile[rank]) for pile in (table.deck, table.drawn) for rank in RANKS),
        all_of(equal(copies[rank], most_copies(rank, setup)) for rank in GOLD),
        all_of(at_most(copies[rank], most_copies(rank, setup)) for rank in GUARDS),
        all_of(at_most(table.drawn[rank], 1) for rank in GUARDS),
        at_most(copies[JOKER], jokers_joined(table.round, setup)),
    )


def gold_in_shape(table: SymbolicTable) -> Term:
    """No amount is negative, and those who are out hold nothing."""
    return both(
        all_of(at_most(0, gold) for gold in (table.remainder, *table.held, *table.banked)),
        all_of(
            either(inside, at_most(held, 0))
            for inside, held in zip(table.inside, table.held, strict=True)
        ),
    )


def well_formed(table: SymbolicTable, setup: Setup) -> Term:
    return both(cards_in_shape(table, setup), gold_in_shape(table))


def same_table(left: SymbolicTable, right: SymbolicTable) -> Term:
    def numbers(table: SymbolicTable) -> tuple[Number, ...]:
        piles = (pile[rank] for pile in (table.deck, table.drawn) for rank in RANKS)
        return (table.round, *piles, *table.held, table.remainder, *table.banked)

    def truths(table: SymbolicTable) -> tuple[Term, ...]:
        return (table.choosing, *table.inside, table.after_gold)

    return both(
        all_of(map(equal, numbers(left), numbers(right))),
        all_of(map(same, truths(left), truths(right))),
    )


def select(condition: Term, then: SymbolicTable, otherwise: SymbolicTable) -> SymbolicTable:
    def numbers(left: Iterable[Number], right: Iterable[Number]) -> tuple[Number, ...]:
        return tuple(pick(condition, *pair) for pair in zip(left, right, strict=True))

    return SymbolicTable(
        pick(condition, then.round, otherwise.round),
        choose(condition, then.choosing, otherwise.choosing),
        {rank: pick(condition, then.deck[rank], otherwise.deck[rank]) for rank in RANKS},
        {rank: pick(condition, then.drawn[rank], otherwise.drawn[rank]) for rank in RANKS},
        tuple(choose(condition, *pair) for pair in zip(then.inside, otherwise.inside, strict=True)),
        numbers(then.held, otherwise.held),
        pick(condition, then.remainder, otherwise.remainder),
        numbers(then.banked, otherwise.banked),
        choose(condition, then.after_gold, otherwise.after_gold),
    )


def fresh_card(name: str, table: SymbolicTable) -> Card:
    """Makes an unknown card, which the caller constrains by `can_draw`."""
    return {
        rank: FALSE if below(0, table.deck[rank]) is FALSE else z3.Bool(f"{name}_rank{rank}")
        for rank in RANKS
    }


def known_card(drawn: Rank) -> Card:
    return {rank: constant(rank == drawn) for rank in RANKS}


def can_draw(table: SymbolicTable, card: Card) -> Term:
    return both(
        table.drawing,
        exactly_one(card.values()),
        all_of(implies(card[rank], below(0, table.deck[rank])) for rank in RANKS),
    )


def catches(table: SymbolicTable, card: Card) -> Term:
    """Says that the card is a second guard of its rank (G9)."""
    return any_of(both(card[guard], table.showing(guard)) for guard in GUARDS)


def gold_on(card: Card) -> Number:
    """The gold on the card, which is 0 for a guard or a joker (G2)."""
    return first_of((card[rank], rank) for rank in GOLD)


def after_draw(table: SymbolicTable, card: Card, readings: Readings) -> SymbolicTable:
    """The table after a card of which `can_draw` holds."""
    caught = catches(table, card)
    is_gold = any_of(card[rank] for rank in GOLD)
    pooled = readings.remainder == "pooled"  # G8
    to_share = plus(gold_on(card), pick(is_gold, table.remainder) if pooled else 0)
    each, handed_out = _divide(to_share, table.inside)  # G4
    stays_in_game = dict(card) | {  # G10
        guard: both(card[guard], negate(table.showing(guard))) for guard in GUARDS
    }
    turned = replace(
        table,
        choosing=negate(caught),  # G6
        deck={rank: plus(table.deck[rank], pick(card[rank], -1)) for rank in RANKS},
        drawn={rank: plus(table.drawn[rank], pick(stays_in_game[rank], 1)) for rank in RANKS},
        inside=tuple(both(inside, negate(caught)) for inside in table.inside),
        held=tuple(
            pick(caught, 0, plus(held, pick(inside, each)))  # G9
            for inside, held in zip(table.inside, table.held, strict=True)
        ),
        remainder=plus(table.remainder, gold_on(card), -handed_out),
        after_gold=choose(caught, table.after_gold, is_gold),
    )
    return clear_if_ended(turned, readings)


def fresh_seats(name: str, players: int) -> Seats:
    """Makes an unknown set of seats. For leavers, the caller constrains it by `can_leave`."""
    return tuple(z3.Bool(f"{name}{seat}") for seat in range(1, players + 1))


def known_seats(seats: Collection[int], players: int) -> Seats:
    return tuple(constant(seat in seats) for seat in range(1, players + 1))


def can_leave(table: SymbolicTable, leavers: Seats) -> Term:
    """Says that there is a choice, and that the leavers are all inside (G6)."""
    return both(table.choosing, all_of(map(implies, leavers, table.inside)))


def after_choice(table: SymbolicTable, leavers: Seats, readings: Readings) -> SymbolicTable:
    """The table after a choice of which `can_leave` holds."""
    gone = depart(table, leavers, readings)
    gone = depart(gone, forced_out(gone), readings)
    return clear_if_ended(replace(gone, choosing=FALSE), readings)


def forced_out(table: SymbolicTable) -> Seats:
    """Those who chose to stay, if there is no card left."""
    no_card = table.deck_is_empty
    return tuple(both(no_card, inside) for inside in table.inside)


def depart(table: SymbolicTable, leavers: Seats, readings: Readings) -> SymbolicTable:
    """One group, which may be empty, goes out and banks what it has (G7, G12, G13)."""
    offered = table.remainder
    if readings.after_guard == "kept":
        offered = pick(table.after_gold, offered)
    each, handed_out = _divide(offered, leavers)
    if readings.leavers == "only-even":
        even = equal(handed_out, offered)
        each, handed_out = pick(even, each), pick(even, handed_out)
    jokers = table.drawn[JOKER]
    if readings.two_jokers == "one":
        jokers = pick(table.showing(JOKER), 1)
    jokers = pick(exactly_one(leavers), jokers)
    found = plus(each, worth_of_jokers(jokers, table.round))
    return replace(
        table,
        drawn={**table.drawn, JOKER: plus(table.drawn[JOKER], -jokers)},
        inside=tuple(map(both, table.inside, map(negate, leavers))),
        held=tuple(pick(goes, 0, held) for goes, held in zip(leavers, table.held, strict=True)),
        remainder=plus(table.remainder, -handed_out),
        banked=tuple(
            plus(banked, pick(goes, plus(held, found)))
            for goes, held, banked in zip(leavers, table.held, table.banked, strict=True)
        ),
    )


def worth_of_jokers(jokers: Number, round: Number) -> Number:
    """The gold for taking this many jokers in this round (G13)."""
    return first_of((equal(round, number), worth * jokers) for number, worth in JOKER_WORTH.items())


def clear_if_ended(table: SymbolicTable, readings: Readings) -> SymbolicTable:
    if readings.leftover == "carried":
        return table
    return replace(table, remainder=pick(table.ended, 0, table.remainder))


def _divide(gold: Number, among: Seats) -> tuple[Number, Number]:
    """What each of these seats gets, and what they get together."""
    count = total([(seat,) for seat in among if seat is not FALSE])
    cases = [(exactly(count, n), n, quotient(gold, n)) for n in range(1, len(count) + 1)]
    return (
        first_of((so_many, each) for so_many, _, each in cases),
        first_of((so_many, n * each) for so_many, n, each in cases),
    )


def can_go_on(table: SymbolicTable, setup: Setup) -> Term:
    """Another round is to start."""
    return both(table.ended, below(table.round, setup.rounds))


def next_round(table: SymbolicTable, setup: Setup) -> SymbolicTable:
    """The table at the start of the next round (G3, G12)."""
    round = plus(table.round, 1)
    deck = {rank: plus(table.deck[rank], table.drawn[rank]) for rank in RANKS}
    joins = any_of(equal(round, number) for number in JOINS_BEFORE)
    deck[JOKER] = plus(deck[JOKER], pick(joins, int(setup.jokers)))
    return replace(
        table,
        round=round,
        deck=deck,
        drawn=dict.fromkeys(RANKS, 0),
        inside=(TRUE,) * setup.players,
        after_gold=FALSE,
    )


def is_over(table: SymbolicTable, setup: Setup) -> Term:
    """Says that the last round has ended (G11)."""
    return both(table.ended, equal(table.round, setup.rounds))


def decode_card(solution: Assignment, card: Card) -> Rank:
    return next(rank for rank in RANKS if value(solution, card[rank]))


def decode_seats(solution: Assignment, seats: Sequence[Term]) -> tuple[int, ...]:
    return tuple(seat for seat, among in enumerate(seats, 1) if value(solution, among))
