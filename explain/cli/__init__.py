"""The `explain` command."""

from typing import TYPE_CHECKING

from verify.cli import launch

if TYPE_CHECKING:
    from typer import Typer


def main() -> None:
    def load() -> "Typer":
        from explain.cli.app import app

        return app

    launch("explain", load)
