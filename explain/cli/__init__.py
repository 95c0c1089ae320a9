"""The `explain` command."""

from verify.cli import launch


def main() -> None:
    launch("explain")
