"""Proof that a lone player does best to look one card ahead.

The rule is for one round, the first: leave once (cards that bust) x (gold at stake) is at least
the gold left in the deck. Expected values are multiplied by the size of the deck, so that every
term is linear and no fraction is needed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import z3

from verify.cards import Rank
from verify.engines.smt import queries
from verify.engines.smt.arithmetic import Number, add, as_term, at_most, below, equal, pick
from verify.engines.smt.booleans import FALSE, all_of, both, choose, either, implies, negate, same
from verify.engines.smt.induction import establish
from verify.engines.smt.queries import Term
from verify.kongens_gull.proofs import measures, symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.proofs.transition import Theorem
from verify.kongens_gull.rules import GOLD, GUARDS, STANDARD, Readings, Setup
from verify.results import Claim

CLAIM_ID = "leaving-rule-optimal"
STATEMENT = "Alone, leave once cards that bust × gold at stake ≥ gold left in the deck."


def prove(setup: Setup, readings: Readings = STANDARD) -> Claim:
    """For one player in round 1, on the deck of the setup.

    Raises `LimitReached` when time or memory runs out.
    """
    alone = replace(setup, players=1, rounds=1, jokers=False)
    if (failed := _why_unproved(alone, readings)) is not None:
        return Claim(CLAIM_ID, "undecided", "proved", f"no proof ({failed})", STATEMENT)
    scope = f"every choice of one player in round 1, for that round's gold, {len(alone.deck)} cards"
    return Claim(CLAIM_ID, "holds", "proved", scope, STATEMENT)


def says_leave(table: SymbolicTable, setup: Setup) -> Term:
    at_risk = add(_at_risk(table, guard, setup) for guard in GUARDS)
    return at_most(measures.gold_in_deck(table), at_risk)


def _at_risk(table: SymbolicTable, guard: Rank, setup: Setup) -> Number:
    """The gold at stake, once for each copy of this guard that would bust."""
    copies = range(symbolic.most_copies(guard, setup))
    busts = (both(table.showing(guard), below(copy, table.deck[guard])) for copy in copies)
    return add(pick(bust, table.held[0]) for bust in busts)


class _Alone(Theorem):
    """What is true of every table that one player meets in round 1."""

    def invariant(self, table: SymbolicTable) -> Term:
        return both(
            symbolic.well_formed(table, self.setup),
            equal(table.remainder, 0),
            implies(negate(table.ended), equal(table.banked[0], 0)),
        )


@dataclass(frozen=True, eq=False)
class _Lookahead:
    """An unknown choice, and the choice that staying leads to for each rank."""

    setup: Setup
    readings: Readings
    table: SymbolicTable

    @cached_property
    def stayed(self) -> SymbolicTable:
        return symbolic.after_choice(self.table, (FALSE,), self.readings)

    @cached_property
    def following(self) -> Mapping[Rank, SymbolicTable]:
        return {
            rank: symbolic.after_draw(self.stayed, symbolic.known_card(rank), self.readings)
            for rank in dict.fromkeys(self.setup.deck)
        }

    def can_come(self, rank: Rank) -> Term:
        return symbolic.can_draw(self.stayed, symbolic.known_card(rank))

    def haul(self, table: SymbolicTable) -> Number:
        """The bank of a player who leaves now, unless already out."""
        return symbolic.after_choice(table, table.inside, self.readings).banked[0]

    def gain(self, rank: Rank, worth: Term) -> Term:
        """This rank's part of what staying gains over leaving, if it leads to `worth`."""
        more = worth - as_term(self.haul(self.table))
        copies = range(symbolic.most_copies(rank, self.setup))
        return add(z3.If(copy < self.table.deck[rank], more, 0) for copy in copies)

    def gain_by_rule(self, rank: Rank) -> Number:
        """This rank's part of the gold left in the deck, less what is at risk."""
        if rank in GOLD:
            return rank * self.table.deck[rank]
        return -_at_risk(self.table, rank, self.setup)


def _why_unproved(setup: Setup, readings: Readings) -> str | None:
    alone = _Alone(setup, readings)
    if (failed := alone.failed_obligation(f"{CLAIM_ID}-tables")) is not None:
        return failed.value
    table = symbolic.fresh("table", setup)
    ahead = _Lookahead(setup, readings, table)
    session = queries.Session(CLAIM_ID, alone.invariant(table), table.choosing)
    if session.find(label="choice-exists") is None:
        return "no choice meets the assumptions"
    if not establish(session, _looks_one_card_ahead(ahead), "one-card-ahead"):
        return "the rule differs from looking one card ahead"
    if not establish(session, _stays_true(ahead), "stays-true"):
        return "the rule may turn back to staying"

    # By induction on the cards in the deck. Each worth stands for that of best play after a card.
    if not establish(session, [_base(ahead)], "base"):
        return "the rule fails on an empty deck"
    worths = {rank: z3.Real(f"worth_after{rank}") for rank in ahead.following}
    session.add(*(_hypothesis(ahead, rank, worth) for rank, worth in worths.items()))
    if session.find(label="hypothesis-can-hold") is None:
        return "the induction hypothesis cannot hold"
    if not establish(session, _step(ahead, worths), "step"):
        return "the induction step fails"
    return None


def _looks_one_card_ahead(ahead: _Lookahead) -> list[Term]:
    gains = {
        rank: ahead.gain(rank, as_term(ahead.haul(after)))
        for rank, after in ahead.following.items()
    }
    return [
        *(equal(gain, ahead.gain_by_rule(rank)) for rank, gain in gains.items()),
        same(says_leave(ahead.table, ahead.setup), add(gains.values()) <= 0),
    ]


def _stays_true(ahead: _Lookahead) -> list[Term]:
    """A safe card lowers no guard's risk, and so the rule cannot turn back."""
    table, setup = ahead.table, ahead.setup
    goals = []
    for rank, after in ahead.following.items():
        safe = both(ahead.can_come(rank), after.choosing)
        risks = [at_most(_at_risk(table, g, setup), _at_risk(after, g, setup)) for g in GUARDS]
        goals.append(implies(safe, all_of(risks)))
        goals.append(implies(both(safe, says_leave(table, setup)), says_leave(after, setup)))
    return goals


def _base(ahead: _Lookahead) -> Term:
    """With no card left the rule says leave, and staying comes to the same."""
    no_better = both(ahead.stayed.ended, equal(ahead.stayed.banked[0], ahead.haul(ahead.table)))
    return implies(ahead.table.deck_is_empty, both(says_leave(ahead.table, ahead.setup), no_better))


def _hypothesis(ahead: _Lookahead, rank: Rank, worth: Term) -> Term:
    """The induction hypothesis for the table after a card of this rank.

    Best play is worth the same as leaving if the rule says leave or the round is over, and
    otherwise it is worth more.
    """
    after = ahead.following[rank]
    haul = z3.ToReal(as_term(ahead.haul(after)))
    stops = either(after.ended, says_leave(after, ahead.setup))
    return implies(ahead.can_come(rank), choose(stops, worth == haul, worth > haul))


def _step(ahead: _Lookahead, worths: Mapping[Rank, Term]) -> list[Term]:
    """Staying, with best play from then on, beats leaving exactly where the rule says stay."""
    leave = says_leave(ahead.table, ahead.setup)
    gains = {rank: ahead.gain(rank, worth) for rank, worth in worths.items()}
    by_rank = [
        choose(leave, gain == ahead.gain_by_rule(rank), gain >= ahead.gain_by_rule(rank))
        for rank, gain in gains.items()
    ]
    return [*by_rank, same(leave, add(gains.values()) <= 0)]
