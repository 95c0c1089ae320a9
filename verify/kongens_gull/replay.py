"""Plays a history through the rules, and keeps every step with its arithmetic."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from verify.cards import JOKER, Rank, card_name
from verify.errors import BadInput
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Case, NextRound, Out, Word, fault, format_word
from verify.kongens_gull.rules import GOLD, STANDARD, Phase, Readings, Setup, Shares, Table

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Draw:
    rank: Rank
    before: Table
    after: Table
    shares: Shares | None
    """None unless the card is gold."""

    @property
    def caught(self) -> bool:
        return self.after.phase is Phase.ENDED


@dataclass(frozen=True)
class Departure:
    seats: tuple[int, ...]
    before: Table
    after: Table
    shares: Shares
    """How the remainder was shared."""
    jokers: int
    deck_ran_out: bool = False
    """These players chose to stay, but there is no card left."""

    @property
    def haul(self) -> int:
        """What each of them banks."""
        seat = self.seats[0] - 1
        return self.after.banked[seat] - self.before.banked[seat]


@dataclass(frozen=True)
class NewRound:
    before: Table
    after: Table


Step = Draw | Departure | NewRound


class Replay(NamedTuple):
    steps: tuple[Step, ...]
    table: Table
    """Where the history stops."""


def replay(
    history: Iterable[Word], setup: Setup, readings: Readings = STANDARD, start: Table | None = None
) -> Replay:
    """Raises `BadInput` at the first word that cannot happen."""
    game = _Replayer(setup, readings, start or rules.start(setup))
    for number, word in enumerate(history, 1):
        try:
            game.take(word)
        except BadInput as error:
            raise fault(number, format_word(word), error) from None
    return Replay(tuple(game.steps), game.table)


class _Replayer:
    """Takes a history one word at a time, and refuses a word that cannot happen."""

    def __init__(self, setup: Setup, readings: Readings, start: Table) -> None:
        self.setup, self.readings = setup, readings
        self.table = start
        self.steps: list[Step] = []

    def take(self, word: Word) -> None:
        if self.table.phase is Phase.CHOICE and not isinstance(word, Out):
            self._choose(())
        if rules.is_over(self.table, self.setup):
            raise BadInput.because(
                "history.game-over",
                "The game ended with round {round}. Stop the history there.",
                round=self.table.round,
            )
        if isinstance(word, Out):
            self._require_able_to_leave(word.seats)
            self._choose(word.seats)
        elif isinstance(word, NextRound):
            self._next_round()
        else:
            self._draw(word)

    def _draw(self, rank: Rank) -> None:
        before = self.table
        if before.phase is Phase.ENDED:
            raise BadInput.because(
                "history.card-after-round",
                "Round {round} has ended. Put / before the next round's cards.",
                round=before.round,
            )
        if rank not in before.deck:
            raise self._not_in_deck(rank)
        self.table = rules.draw(before, rank, self.readings)
        shares = Shares(self.table.held - before.held, self.table.remainder)
        self.steps.append(Draw(rank, before, self.table, shares if rank in GOLD else None))

    def _choose(self, leavers: tuple[int, ...]) -> None:
        before = self.table
        self.table = rules.choose(before, leavers, self.readings)
        stayers = tuple(seat for seat in before.inside if seat not in leavers)
        groups = [group for group in (leavers, () if before.deck else stayers) if group]
        for seats in groups:
            gone = rules.depart(before, seats, self.readings)
            self.steps.append(
                Departure(
                    seats,
                    before,
                    self.table if seats == groups[-1] else gone,
                    rules.share_remainder(
                        before.remainder, len(seats), before.after_gold, self.readings
                    ),
                    before.jokers - gone.jokers,
                    deck_ran_out=seats == stayers,
                )
            )
            before = gone

    def _next_round(self) -> None:
        before = self.table
        if before.phase is not Phase.ENDED:
            card_is_due = before.phase is Phase.DRAW
            raise BadInput.because(
                "history.round-goes-on",
                "Round {round} has not ended, since someone is inside. "
                + ("Draw a card first." if card_is_due else "End it with {out} or a second guard."),
                round=before.round,
                card_is_due=card_is_due,
                out=format_word(Out(before.inside)),
            )
        self.table = rules.next_round(before, self.setup)
        self.steps.append(NewRound(before, self.table))

    def _require_able_to_leave(self, seats: tuple[int, ...]) -> None:
        table = self.table
        for seat in seats:
            if not 1 <= seat <= self.setup.players:
                raise BadInput.because(
                    "history.no-seat",
                    "There is no seat {seat}: the seats are 1 to {players}. "
                    "Use one of those, or change --players.",
                    seat=seat,
                    players=self.setup.players,
                )
            if seats.count(seat) > 1:
                raise BadInput.because(
                    "history.seat-twice", "Seat {seat} is named twice. Name it once.", seat=seat
                )
        if table.phase is Phase.ENDED:
            raise BadInput.because(
                "history.out-after-round",
                "Round {round} has ended, and everyone is already out.",
                round=table.round,
            )
        if gone := [seat for seat in seats if seat not in table.inside]:
            inside = ", ".join(map(str, table.inside))
            raise BadInput.because(
                "history.seat-out",
                "Seat {seat} is already out. Still inside: {inside}.",
                seat=gone[0],
                inside=inside,
            )
        if table.phase is Phase.DRAW:
            raise BadInput.because(
                "history.card-first",
                "A card must come before each choice. Those who leave together go in one word, "
                "as in out:1,3.",
            )

    def _not_in_deck(self, rank: Rank) -> BadInput:
        """Makes the error that says why this card cannot be drawn now."""
        if rank == JOKER and not self.setup.jokers:
            return BadInput.because(
                "history.no-jokers", "This game has no jokers. Add --jokers to play with them."
            )
        if rank == JOKER:
            first, second = rules.JOKER_ROUNDS
            return BadInput.because(
                "history.joker-absent",
                "There is no joker in the deck now. One joins before each of rounds {first} and "
                "{second}, and one that is taken leaves the game.",
                first=first,
                second=second,
            )
        card, copies, seen = (
            card_name(rank),
            self.setup.deck.count(rank),
            self.table.drawn.count(rank),
        )
        if copies == 0:
            # Only a deck that was shrunk on the command line lacks a rank.
            return BadInput(f"This deck has no {card}. Check --gold and --guards.")
        if seen < copies:
            return BadInput.because(
                "history.guards-gone",
                "No {card} is left to draw: of the deck's {copies}, {seen} is showing and the "
                "rest left the game when they caught someone.",
                card=card,
                copies=copies,
                seen=seen,
            )
        return BadInput.because(
            "history.too-many",
            "That would be a {ordinal} {card}, but the deck has only {copies}.",
            ordinal=_ORDINALS[seen],
            card=card,
            copies=copies,
        )


def table_after(case: Case, readings: Readings) -> Table:
    """Replays a witness on the real deck, and gives the table where it stops."""
    return replay(case.history, Setup(case.players, case.jokers), readings).table
