"""The options and arguments that several Delkonge commands take."""

from typing import Annotated

import typer

from verify.delkonge.notation import EXAMPLE

PositionText = Annotated[
    str, typer.Argument(metavar="POSITION", help=f"Hands in turn order, then the top: {EXAMPLE}.")
]
Players = Annotated[int, typer.Option(metavar="2-4", help="How many play.")]
Jokers = Annotated[int, typer.Option(metavar="0-2", help="Jokers in the deck.")]
HandSize = Annotated[int, typer.Option(metavar="1-9", help="Cards dealt to each.")]
