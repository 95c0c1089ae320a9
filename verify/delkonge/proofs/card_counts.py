"""A symbolic position together with the cards that have left the hands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from verify.cards import KING, RANKS, SUITS, Rank
from verify.delkonge.proofs.symbolic import SymbolicMove, SymbolicPosition, plays
from verify.engines.smt.booleans import (
    Count,
    all_of,
    any_of,
    at_least,
    both,
    fresh_count,
    is_count,
    negate,
    same_count,
    total,
)
from verify.engines.smt.queries import Term

# Sums stop at this number. No rank is dealt so often, so a sum that reaches it does not balance.
_TOO_MANY = SUITS + 1


@dataclass(frozen=True, eq=False)
class CardCounts:
    position: SymbolicPosition
    pile: Mapping[Rank, Count]
    out_of_play: Mapping[Rank, Count]
    dealt: Mapping[Rank, Count]

    @classmethod
    def fresh(cls, position: SymbolicPosition) -> Self:
        places = (
            {rank: fresh_count(f"{place}_rank{rank}", _TOO_MANY) for rank in RANKS}
            for place in ("pile", "out", "dealt")
        )
        return cls(position, *places)

    @classmethod
    def at_start(cls, position: SymbolicPosition) -> Self:
        """Counts the cards of a position in which the hands still hold all of them."""
        nothing: dict[Rank, Count] = dict.fromkeys(RANKS, ())
        dealt = {rank: _sum(*(hand[rank] for hand in position.hands)) for rank in RANKS}
        return cls(position, nothing, nothing, dealt)

    def is_start(self) -> Term:
        at_start = self.at_start(self.position)
        return all_of(
            same_count(mine[rank], theirs[rank])
            for mine, theirs in zip(self._places(), at_start._places(), strict=True)
            for rank in RANKS
        )

    def after(self, choice: SymbolicMove, position: SymbolicPosition) -> Self:
        """The card played joins the pile, and a king takes the rest of its hand out of play."""
        pile = {rank: _sum(self.pile[rank], (plays(choice, rank),)) for rank in RANKS}
        out_of_play = dict(self.out_of_play)
        for rank in RANKS:
            rest = self._mover_count(rank)[1 if rank == KING else 0 :]
            leaving = tuple(both(plays(choice, KING), card) for card in rest)
            out_of_play[rank] = _sum(out_of_play[rank], leaving)
        return type(self)(position, pile, out_of_play, self.dealt)

    def balances(self) -> Term:
        return all_of(map(self._rank_balances, RANKS))

    def _rank_balances(self, rank: Rank) -> Term:
        in_hands = _sum(*(hand[rank] for hand in self.position.hands))
        return both(
            all_of(is_count(place[rank]) for place in self._places()),
            negate(at_least(self.dealt[rank], _TOO_MANY)),
            same_count(_sum(in_hands, self.pile[rank], self.out_of_play[rank]), self.dealt[rank]),
        )

    def _mover_count(self, rank: Rank) -> Count:
        seats = list(zip(self.position.turn, self.position.hands, strict=True))
        return tuple(
            any_of(both(moving, at_least(hand[rank], number)) for moving, hand in seats)
            for number in range(1, max(len(hand[rank]) for _, hand in seats) + 1)
        )

    def _places(self) -> tuple[Mapping[Rank, Count], ...]:
        return self.pile, self.out_of_play, self.dealt


def _sum(*counts: Count) -> Count:
    return total(counts, up_to=_TOO_MANY)
