"""The commands of `explain`."""

from functools import partial
from typing import Annotated

import typer

from explain.booklet import FORMATS, PLAYERS
from explain.cli import marking, pages, studio, units, worksheets
from explain.cli.options import Game, OutputFile, Shared, format_of
from verify.cli.entry import new_app
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups, with_version
from verify.errors import one_of
from verify.files import require_writable, write_whole
from verify.games import GAMES

app = with_version(
    new_app("Makes Norwegian rule booklets and exercises from what `verify` proved.")
)


@app.command()
@with_option_groups
def booklet(
    game: Game,
    options: Shared,
    file: OutputFile,
    players: Annotated[int, typer.Option(metavar="N", help="How many play.")] = PLAYERS,
    jokers: Annotated[bool, typer.Option("--jokers", help="Play with jokers.")] = False,
    short: Annotated[bool, typer.Option("--short", help="Two pages to play from.")] = False,
    asked_format: Annotated[
        str | None,
        typer.Option("--format", metavar="html|pdf", help="Default: by FILE's ending, else html."),
    ] = None,
) -> None:
    """The illustrated rule booklet, as one file."""
    from explain import games

    readings = options.readings(GAMES[one_of("game", game, GAMES)].readings)
    file_format, language = format_of(file, asked_format, FORMATS), options.language
    require_writable(file)
    invocation = Invocation(options, readings)
    work = partial(
        games.booklet_file, readings, players, jokers, language, file_format, short=short
    )
    write_whole(file, invocation.compute("Making the booklet", work))
    invocation.answer({"file": str(file), "format": file_format}, [f"Wrote {file}."])


for command in (
    worksheets.kinds,
    worksheets.recipe,
    worksheets.worksheet,
    units.unit,
    marking.mark,
    pages.play,
    studio.studio,
    pages.site,
):
    app.command()(command)
