"""The one list of the games' commands."""

import typer

from verify.cli.delkonge import commands as delkonge
from verify.cli.delkonge.check import check
from verify.cli.kongens_gull import commands as kongens_gull

FIRST_TRY = "verify delkonge --players 3"


def add_commands(app: typer.Typer) -> None:
    app.add_typer(delkonge.app, name="delkonge")
    app.add_typer(kongens_gull.app, name="kongens-gull")
    app.command()(check)
