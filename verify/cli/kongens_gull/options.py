"""The options and arguments that several Kongens gull commands take."""

from dataclasses import dataclass
from typing import Annotated

import typer

from verify.kongens_gull import notation, rules
from verify.kongens_gull.rules import Setup

Players = Annotated[
    int, typer.Option(metavar="1-8", help="How many play. 1 and 2 are for analysis.")
]
Jokers = Annotated[bool, typer.Option("--jokers", help="Play with jokers.")]
History = Annotated[
    str, typer.Argument(metavar="HISTORY", help=f"Cards and leavers: {notation.EXAMPLE}.")
]
Exact = Annotated[bool, typer.Option("--exact", help="Allow no abstraction, and always compute.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Compute, even if a result is stored.")]


@dataclass(frozen=True)
class TableOptions:
    players: Players = Setup.players
    jokers: Jokers = False
    rounds: Annotated[int | None, typer.Option(metavar="1-4", help="Rounds in a game.")] = None
    gold: Annotated[
        str | None, typer.Option(metavar="CARDS", help='A shrunken deck\'s gold: "1 2 3 3".')
    ] = None
    guards: Annotated[
        str | None, typer.Option(metavar="COPIES", help='Copies of J, Q and K: "2 2 2".')
    ] = None

    def setup(self) -> Setup:
        return Setup(
            self.players,
            self.jokers,
            rules.ROUNDS if self.rounds is None else self.rounds,
            Setup.gold if self.gold is None else notation.parse_gold(self.gold),
            Setup.guards if self.guards is None else notation.parse_guards(self.guards),
        )
