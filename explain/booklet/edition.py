"""One edition of a booklet: who plays, by which rules, and in which language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from explain.booklet import house_rules
from explain.document.blocks import (
    Block,
    Booklet,
    Palette,
    Paragraph,
    Picture,
    Rich,
    Section,
    as_plain,
    joined,
)
from explain.language.norsk import Language
from explain.language.texts import Texts, game_texts
from verify.readings import Readings


class AnySetup(Protocol):
    @property
    def players(self) -> int: ...
    @property
    def jokers(self) -> int: ...


Setup = TypeVar("Setup", bound=AnySetup)


@dataclass(frozen=True)
class BaseEdition(Generic[Setup, Readings]):
    """Gives the texts in the game's `booklet.toml`, with the set-up and the rules filled in."""

    setup: Setup
    readings: Readings
    language: Language

    def known_values(self) -> Mapping[str, object]:
        """What every text may use without being given it. `table` is the set-up in words."""
        players, jokers = self.setup.players, self.setup.jokers
        table = Texts(self.language, "booklet").plain("table", players=players, jokers=jokers)
        return {"players": players, "jokers": jokers, "table": table}

    def rich(self, key: str, /, **values: object) -> Rich:
        texts = game_texts(self.language, self.readings.game, "booklet")
        return texts.rich(key, **{**self.known_values(), **values})

    def plain(self, key: str, /, **values: object) -> str:
        return as_plain(self.rich(key, **values))

    def paragraph(
        self, key: str, role: Literal["body", "lead", "small"] = "body", /, **values: object
    ) -> Paragraph:
        return Paragraph(self.rich(key, **values), role)

    def label(self) -> str:
        """The set-up in a few words, such as «Vist med 3 spillere · uten jokere»."""
        return as_plain(self.shared("booklet", "edition"))

    def shared(self, prefix: str, key: str, /, **values: object) -> Rich:
        """A text that every game's booklet has, with the same values filled in."""
        return Texts(self.language, prefix).rich(key, **{**self.known_values(), **values})

    def booklet(
        self,
        palette: Palette,
        banner: Picture,
        front: tuple[Block, ...],
        sections: tuple[Section, ...],
    ) -> Booklet:
        return Booklet(
            game=self.readings.game,
            palette=palette,
            language=self.language,
            title=self.plain("title"),
            tagline=self.plain("tagline"),
            edition=self.label(),
            banner=banner,
            front=front,
            sections=sections,
            rules=self.readings.to_json(),
        )

    def colophon(self) -> Paragraph:
        """The last lines of a short booklet, which has no room for «Slik vet vi det»."""
        return Paragraph(joined(self.shared("booklet", "short"), self.rich("credit")), "small")

    def house_rules(self) -> tuple[Block, ...]:
        title = Texts(self.language, "booklet").plain("house-rules")
        return house_rules.box(self.language, self.readings, title)


AnyEdition = BaseEdition[Any, Any]
