"""The options that every `explain` command takes."""

from dataclasses import dataclass
from typing import Annotated

import typer

from explain.norsk import LANGUAGES, Language
from verify.cli.options import Common
from verify.errors import BadInput, quoted

_LANGUAGE_NAMES: dict[str, Language] = {
    **{language: language for language in LANGUAGES},
    "bokmål": "nb",
    "nynorsk": "nn",
}


@dataclass(frozen=True)
class Shared(Common):
    language_name: Annotated[
        str | None,
        typer.Option("--language", metavar="nb|nn", help="Bokmål (the default) or nynorsk."),
    ] = None

    @property
    def language(self) -> Language:
        name = "nb" if self.language_name is None else self.language_name
        if (language := _LANGUAGE_NAMES.get(name.strip().casefold())) is None:
            raise BadInput(
                f"Unknown language {quoted(name)}. Write nb for bokmål or nn for nynorsk."
            )
        return language
