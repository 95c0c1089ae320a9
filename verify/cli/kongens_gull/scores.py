"""A game given by its scores and the round at hand, in place of its whole history."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import typer

from verify.cards import JOKER, card_name, format_card, parse_cards
from verify.cli import screen
from verify.errors import BadInput, quoted, require_range
from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, read_words
from verify.kongens_gull.replay import Replay, replay
from verify.kongens_gull.rules import GUARDS, JOKER_ROUNDS, Cards, Readings, Setup, Table

_MOST_CARRIED = 200


@dataclass(frozen=True)
class ScoreOptions:
    round: Annotated[
        int | None, typer.Option(metavar="1-4", help="HISTORY is this round alone.")
    ] = None
    banked: Annotated[
        str | None,
        typer.Option(
            metavar="GOLD", help='With --round: the banks now, leavers included: "3 42 42".'
        ),
    ] = None
    removed: Annotated[
        str | None,
        typer.Option(
            metavar="CARDS", help='With --round: guards and jokers gone before it: "J Q".'
        ),
    ] = None
    carried: Annotated[
        int | None,
        typer.Option(metavar="N", help="With --round: the remainder that it started with."),
    ] = None

    def replay(self, text: str, setup: Setup, readings: Readings) -> Replay:
        if self.round is None:
            for name in ("banked", "removed", "carried"):
                if getattr(self, name) is not None:
                    raise BadInput(f"--{name} needs --round. Add the round at hand, as --round 4.")
            return replay(read_words(text), setup, readings)
        require_range("--round", self.round, 1, setup.rounds)
        if NextRound() in (words := list(read_words(text))):
            raise BadInput(
                "With --round the history is that round alone. Remove the / and what is before it."
            )
        played = replay(words, setup, readings, self._start(self.round, setup, readings))
        if self.banked is None and self.round == 1:
            return played
        return played._replace(table=played.table._replace(banked=self._banks(played.table)))

    def _start(self, round: int, setup: Setup, readings: Readings) -> Table:
        if self.carried and (readings.leftover != "carried" or round == 1):
            raise BadInput(
                "A round starts with a remainder only after round 1, and under "
                "--rule leftover=carried. Leave out --carried."
            )
        require_range("--carried", self.carried or 0, 0, _MOST_CARRIED)
        jokers = sum(setup.jokers and joins <= round for joins in JOKER_ROUNDS)
        deck = Counter(setup.deck + (JOKER,) * jokers) - Counter(self._gone(round, setup))
        return rules.start(setup)._replace(
            round=round, deck=tuple(sorted(deck.elements())), remainder=self.carried or 0
        )

    def _gone(self, round: int, setup: Setup) -> Cards:
        try:
            gone = parse_cards(self.removed or "")
        except BadInput as error:
            raise BadInput(f"--removed: {error}") from None
        for rank, copies in Counter(gone).items():
            if rank == JOKER and not setup.jokers:
                raise BadInput("--removed has a joker, but this game has none. Add --jokers.")
            if rank not in (*GUARDS, JOKER):
                raise BadInput(
                    f"Only guards and jokers leave the deck. Take {format_card(rank)} out of "
                    "--removed."
                )
            # A guard leaves only as the second of its rank, so the last copy stays.
            guards = max(0, setup.deck.count(rank) - 1)
            most = sum(joins < round for joins in JOKER_ROUNDS) if rank == JOKER else guards
            if copies > most:
                raise BadInput(
                    f"--removed has {copies} {card_name(rank, plural=copies > 1)}, but at most "
                    f"{most} can be gone before round {round}. Check --removed and --round."
                )
        if (caught := sum(rank in GUARDS for rank in gone)) >= round:
            raise BadInput(
                f"--removed has {screen.count(caught, 'guard')}, but a round removes at most one, "
                f"and this is round {round}. Check --removed and --round."
            )
        return gone

    def _banks(self, table: Table) -> tuple[int, ...]:
        """`table` has in its banks only what this round's leavers took."""
        if self.banked is None:
            example = " ".join("0" * len(table.banked))
            raise BadInput(f'--round needs the banks too, one a seat, as --banked "{example}".')
        words = self.banked.replace(",", " ").split()
        if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            raise BadInput(
                '--banked takes whole numbers from 0 to 999, as in "3 42 42", not '
                f"{quoted(self.banked)}."
            )
        if len(words) != len(table.banked):
            raise BadInput(
                f"--banked has {screen.count(len(words), 'number')}, but --players is "
                f"{len(table.banked)}. Make the two agree."
            )
        banks = tuple(map(int, words))
        for seat, (bank, haul) in enumerate(zip(banks, table.banked, strict=True), 1):
            if bank < haul:
                raise BadInput(
                    f"Seat {seat} banked {haul} in this round, but --banked gives it {bank}. "
                    "Give the banks as they are now, with what this round's leavers took."
                )
        return banks
