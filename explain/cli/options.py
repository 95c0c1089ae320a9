"""The options that every `explain` command takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from explain.language.norsk import Language, parse_language
from verify.cli.options import CommonOptions
from verify.errors import BadInput, one_of
from verify.games import GAMES

Game = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))]
OutputFile = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")]

_PROMISING_ENDINGS = ("html", "pdf", "doc", "docx", "odt", "json", "png", "svg", "txt")


@dataclass(frozen=True)
class Shared(CommonOptions):
    language_name: Annotated[
        str | None,
        typer.Option("--language", metavar="nb|nn", help="Bokmål (the default) or nynorsk."),
    ] = None

    @property
    def language(self) -> Language:
        return "nb" if self.language_name is None else parse_language(self.language_name)


def format_of(file: Path, asked: str | None, formats: Sequence[str]) -> str:
    """The format asked for, else the file's ending, else the first. The ending must not mislead."""
    ending = file.suffix.lower().removeprefix(".")
    default = ending if ending in formats else formats[0]
    chosen = default if asked is None else one_of("format", asked, formats)
    if ending in _PROMISING_ENDINGS and ending != chosen:
        raise BadInput(
            f"{file} would hold {chosen.upper()}. Name it {file.stem}.{chosen}. "
            f"The formats are: {', '.join(formats)}."
        )
    return chosen
