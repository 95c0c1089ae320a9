"""The top level of `verify`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from verify.cli import own_game, screen
from verify.cli.delkonge import commands as delkonge
from verify.cli.entry import Status, new_app
from verify.cli.invocation import Invocation
from verify.cli.kongens_gull import commands as kongens_gull
from verify.cli.options import CommonOptions, with_option_groups, with_version
from verify.delkonge.rules import Readings
from verify.errors import BadInput
from verify.files import read_text
from verify.rulefile import read_choices

app = with_version(new_app("Model-checks card games. Start with: verify delkonge --players 3"))
app.add_typer(delkonge.app, name="delkonge")
app.add_typer(kongens_gull.app, name="kongens-gull")
app.command()(own_game.model)


@app.command()
@with_option_groups
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From solve --certificate.")],
    options: CommonOptions,
) -> None:
    """Re-checks a certificate with the plain rules alone."""
    from verify.delkonge.wins import certificate_check

    asked = read_choices(Readings, options.rule or (), options.rule_file)
    text = read_text(file, most_mib=certificate_check.MOST_MIB)
    invocation = Invocation(options, None)
    result = invocation.compute("Checking", partial(certificate_check.check, text))
    if (readings := result.readings.choosing(asked)) != result.readings:
        raise BadInput(
            f"{file} was made under other house rules than those given. Leave them out, or make "
            "a new certificate with them."
        )
    word = "sound" if result.sound else "unsound"
    invocation.answer(
        {"verdict": "holds" if result.sound else "refuted"} | result.to_json(),
        [
            screen.title("Delkonge certificate", readings),
            screen.indented(f"It claims that {result.claim}."),
            screen.indented(Text.assemble(screen.verdict(word), f": {result.reason}")),
            screen.note(f"The plain rules checked {screen.count(result.positions, 'position')}."),
        ],
        Status.DONE if result.sound else Status.REFUTED,
    )
