"""`verify check`: re-checks a certificate that `verify delkonge solve` wrote."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from verify.cli import screen
from verify.cli.entry import Status
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, with_option_groups
from verify.delkonge.rules import Readings
from verify.delkonge.wins import certificate_check
from verify.errors import BadInput
from verify.files import decode, read_bytes
from verify.rulefile import read_choices


@with_option_groups
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From solve --certificate.")],
    options: CommonOptions,
) -> None:
    """Re-checks a certificate with the plain rules alone."""
    with options.limited():
        asked = read_choices(Readings, options.rule or (), options.rule_file)
        data = read_bytes(file, most_mib=certificate_check.MOST_MIB)
    invocation = Invocation(options, None)
    result = invocation.compute("Checking", partial(_check_certificate, file, data))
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


def _check_certificate(file: Path, data: bytes) -> certificate_check.CheckResult:
    try:
        text = decode(data).text
    except BadInput as error:
        raise error.in_file(file) from None
    return certificate_check.check(text)
