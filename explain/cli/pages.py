"""`explain play` and `explain site`."""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from explain.cli.options import Game, OutputFile, Shared, format_of
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import with_option_groups
from verify.errors import one_of
from verify.files import require_writable, write_whole
from verify.games import GAMES, answers_in, house_rules


@with_option_groups
def play(game: Game, options: Shared, file: OutputFile) -> None:
    """A practice table, as one offline page."""
    from explain.games import table_file

    readings, language = (
        options.readings(GAMES[one_of("game", game, GAMES)].readings),
        options.language,
    )
    format_of(file, None, ("html",))
    require_writable(file)
    invocation = Invocation(options, readings)
    work = partial(table_file, readings, language, options.seed)
    write_whole(file, invocation.compute("Making the table", work))
    invocation.answer({"file": str(file)}, [f"Wrote {file}. Open it in a browser."])


@with_option_groups
def site(
    options: Shared,
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    studio: Annotated[
        bool,
        typer.Option("--studio", help="With the studio, which runs in the browser. Needs Node.js."),
    ] = False,
) -> None:
    """A static site with booklets, practice tables, sheets, lesson plans and a report."""
    from explain.in_browser import bundle
    from explain.site import build, require_room, save

    rules = house_rules(options.choices())
    require_room(folder)
    invocation = Invocation(options, None)
    work = partial(bundle.with_site if studio else build, options.language, rules, options.seed)
    files = invocation.compute("Making the site", work)
    paths = save(files, folder)
    advice = f"Open {folder / 'index.html'} in a browser."
    if studio:
        bundle.remove_earlier(folder, files)
        advice = (
            "The studio runs from a web host, not from the disk. To try it, run "
            f"`python -m http.server --bind localhost --directory {shlex.quote(str(folder))}`."
        )
    invocation.answer(
        {"rules": answers_in(rules), "files": [str(path) for path in paths]},
        [f"Wrote {screen.count(len(paths), 'file')}. {advice}"],
    )
