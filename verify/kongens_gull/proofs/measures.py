"""Quantities of a table that the proofs speak of. On a known table each is a plain number."""

from verify.cards import JOKER, RANKS, Rank
from verify.engines.smt.arithmetic import Number, add, at_most, below, pick, plus
from verify.engines.smt.booleans import both, negate
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.rules import GOLD, GUARDS, Setup


def tokens(table: SymbolicTable) -> Number:
    """Gold that is banked, held or on the table."""
    return plus(*table.banked, *table.held, table.remainder)


def gold_in_deck(table: SymbolicTable) -> Number:
    return add(rank * table.deck[rank] for rank in GOLD)


def in_game(table: SymbolicTable, rank: Rank) -> Number:
    return plus(table.deck[rank], table.drawn[rank])


def cards_in_deck(table: SymbolicTable) -> Number:
    return add(table.deck[rank] for rank in RANKS)


def spare_guards(table: SymbolicTable) -> Number:
    """Guards beyond the first of their rank. Each can catch the players once."""
    counts = (in_game(table, guard) for guard in GUARDS)
    return add(pick(at_most(2, copies), plus(copies, -1)) for copies in counts)


def jokers_to_join(table: SymbolicTable, until: Number, setup: Setup) -> Number:
    """How many jokers join the deck after this round, up to and including round `until`."""
    return plus(symbolic.jokers_joined(until, setup), -symbolic.jokers_joined(table.round, setup))


def safe_cards(table: SymbolicTable) -> Number:
    """How many more cards can come before one must catch the players."""
    first_guards = (
        pick(both(below(0, table.deck[guard]), negate(table.showing(guard))), 1) for guard in GUARDS
    )
    return plus(*(table.deck[rank] for rank in (*GOLD, JOKER)), *first_guards)


def cards_left_in_round(table: SymbolicTable, setup: Setup) -> Number:
    """The most cards that can still be drawn in this round."""
    return pick(table.ended, 0, plus(safe_cards(table), _last_card(setup)))


def most_cards_in_round(round: int, setup: Setup) -> int:
    safe = safe_cards(symbolic.start(setup)) + symbolic.jokers_joined(round, setup)
    return int(safe + _last_card(setup))


def _last_card(setup: Setup) -> int:
    """1 if there is a second guard to end a round with."""
    return int(max(setup.guards) > 1)
