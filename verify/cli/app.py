"""The top level of `verify`."""

from verify.cli import games, own_game
from verify.cli.entry import new_app
from verify.cli.options import with_version

app = with_version(new_app(f"Model-checks card games. Start with: {games.FIRST_TRY}"))
app.command()(own_game.model)
games.add_commands(app)
