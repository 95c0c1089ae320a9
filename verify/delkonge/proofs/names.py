"""The names that a question about Delkonge can use, and their values by the plain rules."""

from dataclasses import dataclass
from typing import Self

from verify.cards import RANKS, Rank
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.rules import Move, Position, Readings, Setup
from verify.engines.ask.expression import Name, Vocabulary

NAMES = (
    Name("top", "the value on top, or 0 on an empty table"),
    Name("turn", "the seat to move, or the winner's once the game is over"),
    Name("moves_made", "the moves so far, throws included"),
    Name("over", "the game is over", is_condition=True),
    Name("winner", "the winner's seat, or 0 until there is one"),
    Name("cards", "the cards in the seat's hand, which is empty once it is out", ("seat",)),
    Name("holds", "the seat holds such a card", ("seat", "card"), is_condition=True),
    Name("copies", "how many such cards the seat holds", ("seat", "card")),
    Name("out", "the seat has thrown its king", ("seat",), is_condition=True),
    Name("played", "the cards that the seat has laid by choice", ("seat",)),
    Name("thrown", "the face cards that the seat has thrown", ("seat",)),
)
EXAMPLE = "any(out(s) and played(s) == 0 for s in seats)"


def vocabulary(setup: Setup) -> Vocabulary:
    values = {rank: rules.values_of(rank) for rank in RANKS}
    single = {rank: each[0] for rank, each in values.items() if len(each) == 1}
    return Vocabulary(NAMES, setup.players, single, EXAMPLE)


@dataclass(frozen=True)
class Moment:
    line: Line
    position: Position
    movers: tuple[tuple[int, bool], ...] = ()
    """For each move, the seat that made it, and whether it was by choice."""

    @classmethod
    def at_start(cls, deal: Position) -> Self:
        return cls(Line(deal, ()), deal)

    def after(self, move: Move, readings: Readings) -> Self:
        before = self.position
        by_choice = move in rules.answers(before.hand, before.top, readings)
        return type(self)(
            Line(self.line.position, (*self.line.moves, move)),
            rules.play(before, move, readings),
            (*self.movers, (before.turn, by_choice)),
        )

    @property
    def length(self) -> int:
        return len(self.line.moves)

    def witness(self) -> Line:
        return self.line

    def top(self) -> int:
        return self.position.top or 0

    def turn(self) -> int:
        return self.position.turn

    def moves_made(self) -> int:
        return self.length

    def over(self) -> bool:
        return rules.winner(self.position) is not None

    def winner(self) -> int:
        return rules.winner(self.position) or 0

    def cards(self, seat: int) -> int:
        return len(self.position.hands[seat - 1])

    def holds(self, seat: int, card: Rank) -> bool:
        return card in self.position.hands[seat - 1]

    def copies(self, seat: int, card: Rank) -> int:
        return self.position.hands[seat - 1].count(card)

    def out(self, seat: int) -> bool:
        return not self.position.hands[seat - 1]

    def played(self, seat: int) -> int:
        return self.movers.count((seat, True))

    def thrown(self, seat: int) -> int:
        return self.movers.count((seat, False))
