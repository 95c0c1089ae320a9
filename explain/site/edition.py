"""One language's part of the site: its rules, its texts, and the frame around its pages."""

from dataclasses import dataclass

from explain.booklet import house_rules
from explain.document.blocks import Block, Paragraph
from explain.games import GAMES
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts
from explain.render.html import render_page
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules
from verify.readings import BaseReadings

DELKONGE, GULL = delkonge_rules.Readings.game, gull_rules.Readings.game
FRONT, REPORT = "index.html", "rapport.html"


@dataclass(frozen=True)
class Edition:
    language: Language
    delkonge: delkonge_rules.Readings
    gull: gull_rules.Readings

    @property
    def games(self) -> dict[str, BaseReadings]:
        return {DELKONGE: self.delkonge, GULL: self.gull}

    @property
    def texts(self) -> Texts:
        return Texts(self.language, "site")

    def paragraph(self, key: str, /, **values: object) -> Paragraph:
        return Paragraph(self.texts.rich(key, **values))

    def small_print(self, key: str, /, **values: object) -> Paragraph:
        return Paragraph(self.texts.rich(key, **values), "small")

    def source(self, *, stored: bool) -> Paragraph:
        return self.small_print("report.stored" if stored else "report.fresh")

    def house_rules(self, game: str) -> tuple[Block, ...]:
        """The booklet's box, with a title that suits a web page."""
        return house_rules.box(self.language, self.games[game], self.texts.plain("house-rules"))

    def of_game(self, game: str, key: str) -> str:
        """One of the booklet's own texts, such as its title."""
        return Texts(self.language, f"{game.replace('-', '_')}/booklet").plain(key)

    def page(
        self,
        template: str,
        name: str,
        document: object,
        *,
        game: str = DELKONGE,
        at_top: bool = False,
        scripts: tuple[str, ...] = (),
    ) -> bytes:
        """A page called `name`, which lies in its language's folder unless it is `at_top`."""
        return render_page(
            f"site/{template}.html",
            document,
            self.language,
            GAMES[game].palette,
            scripts,
            text=self.texts.plain,
            palettes={id: each.palette for id, each in GAMES.items()},
            name=name,
            languages=LANGUAGES,
            top="" if at_top else "../",
            here=f"{self.language}/" if at_top else "",
        ).encode()
