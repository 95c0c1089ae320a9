"""The options that every `explain` command takes."""

from dataclasses import dataclass
from typing import Annotated

import typer

from explain.norsk import Language, parse_language
from verify.cli.options import Common


@dataclass(frozen=True)
class Shared(Common):
    language_name: Annotated[
        str | None,
        typer.Option("--language", metavar="nb|nn", help="Bokmål (the default) or nynorsk."),
    ] = None

    @property
    def language(self) -> Language:
        return "nb" if self.language_name is None else parse_language(self.language_name)
