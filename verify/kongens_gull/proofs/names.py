"""The names that a question about Kongens gull can use, and their values by the plain rules."""

from dataclasses import dataclass, replace
from typing import Self

from verify.cards import Rank
from verify.engines.ask.expression import Name, Vocabulary
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Case, NextRound, Out, Word
from verify.kongens_gull.proofs import histories
from verify.kongens_gull.rules import GOLD, Readings, Setup, Table

NAMES = (
    Name("round", "the round, from 1"),
    Name("drawn", "the cards drawn in this round, a guard that catches included"),
    Name("guards", "the guards that are showing, from 0 to 3"),
    Name("inside", "how many players are inside"),
    Name("held", "the gold that each player inside holds, or 0 once the round has ended"),
    Name("remainder", "the gold on the table"),
    Name("over", "the game is over", is_condition=True),
    Name("bank", "the gold that the seat has banked", ("seat",)),
    Name("wins", "the game is over, and no seat has more gold", ("seat",), is_condition=True),
    Name("out", "the seat is no longer inside in this round", ("seat",), is_condition=True),
    Name("caught", "a second guard has just ended this round", is_condition=True),
    Name("showing", "how many such cards lie on the table", ("card",)),
    Name("in_deck", "how many such cards are still to be drawn", ("card",)),
    Name("deck", "how many cards are still to be drawn"),
)
EXAMPLE = "any(wins(s) and bank(s) == 0 for s in seats)"


def vocabulary(setup: Setup) -> Vocabulary:
    return Vocabulary(NAMES, setup.players, {rank: rank for rank in GOLD}, EXAMPLE)


@dataclass(frozen=True)
class Moment:
    setup: Setup
    readings: Readings
    table: Table
    words: tuple[Word, ...] = ()
    this_round: int = 0
    was_caught: bool = False

    @classmethod
    def at_start(cls, setup: Setup, readings: Readings) -> Self:
        return cls(setup, readings, rules.start(setup))

    def after(self, word: Word) -> Self:
        table = histories.after_word(self.table, word, self.setup, self.readings)
        then = replace(self, table=table, words=(*self.words, word))
        if isinstance(word, Out):
            return then
        if isinstance(word, NextRound):
            return replace(then, this_round=0, was_caught=False)
        caught = rules.catches(self.table, word)
        return replace(then, this_round=self.this_round + 1, was_caught=caught)

    @property
    def length(self) -> int:
        return sum(isinstance(word, int) for word in self.words)

    def witness(self) -> Case:
        return histories.witness(self.words, self.setup, self.readings).case

    def round(self) -> int:
        return self.table.round

    def drawn(self) -> int:
        return self.this_round

    def guards(self) -> int:
        return len(self.table.guards)

    def inside(self) -> int:
        return len(self.table.inside)

    def held(self) -> int:
        return self.table.held

    def remainder(self) -> int:
        return self.table.remainder

    def over(self) -> bool:
        return rules.is_over(self.table, self.setup)

    def bank(self, seat: int) -> int:
        return self.table.banked[seat - 1]

    def wins(self, seat: int) -> bool:
        return seat in (rules.winners(self.table, self.setup) or ())

    def out(self, seat: int) -> bool:
        return seat not in self.table.inside

    def caught(self) -> bool:
        return self.was_caught

    def showing(self, card: Rank) -> int:
        return self.table.drawn.count(card)

    def in_deck(self, card: Rank) -> int:
        return self.table.deck.count(card)

    def deck(self) -> int:
        return len(self.table.deck)
