"""The one list of games that `explain` knows, and the files that it makes for one of them."""

import verify.games
from explain.delkonge.game import DELKONGE
from explain.document.blocks import Booklet
from explain.game import Game
from explain.kongens_gull.game import KONGENS_GULL
from explain.language.norsk import Language
from verify import budget
from verify.errors import BadInput
from verify.readings import BaseReadings

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Adds a game, here and in the list that `verify` keeps."""
    verify.games.register(game.rules)
    GAMES[game.id] = game


def booklet(
    readings: BaseReadings, players: int, jokers: bool, language: Language, *, short: bool = False
) -> Booklet:
    """The rule booklet of the game that the readings belong to."""
    game = GAMES[readings.game]
    if (build := game.short_booklet if short else game.booklet) is None:
        raise BadInput(f"The game {game.id} has no {'short ' if short else ''}booklet.")
    return build(players, jokers, readings, language)


def booklet_file(
    readings: BaseReadings,
    players: int,
    jokers: bool,
    language: Language,
    file_format: str,
    *,
    short: bool = False,
) -> bytes:
    with budget.summarised("no page yet, since the examples are being checked"):
        document = booklet(readings, players, jokers, language, short=short)
    budget.checkpoint("the examples are checked, and the pages are being laid out")
    if file_format == "pdf":
        from explain.render import pdf

        return pdf.render_booklet(document)
    from explain.render import html

    return html.render_booklet(document).encode()


def table_file(readings: BaseReadings, language: Language, seed: int) -> bytes:
    """The practice table of the game that the readings belong to."""
    if (render := GAMES[readings.game].table) is None:
        raise BadInput(f"The game {readings.game} has no practice table.")
    with budget.summarised("no page yet, since the puzzles and hints are being checked"):
        return render(readings, language, seed).encode()


register(DELKONGE)
register(KONGENS_GULL)
