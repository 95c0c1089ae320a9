"""What the site's pages in one language share: the rules, the texts and the menu."""

from dataclasses import dataclass
from urllib.parse import urlencode

from explain.booklet import house_rules
from explain.document.blocks import Block, Palette
from explain.draw import theme
from explain.game import Game
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts
from explain.render.html import render_page
from verify.readings import BaseReadings, HouseRules

FRONT, REPORT = "index.html", "rapport.html"
STUDIO = "studio"
"""The folder of the studio, in a site that has it."""


def studio_address(language: Language, rules: HouseRules) -> str:
    """The address of the studio's first screen, as its own links spell it."""
    return f"/?{urlencode({'language': language, 'rule': rules.flags()}, doseq=True)}"


@dataclass(frozen=True)
class Frame:
    language: Language
    rules: HouseRules
    has_studio: bool = False

    @property
    def texts(self) -> Texts:
        return Texts(self.language, "site")

    def readings(self, game: Game) -> BaseReadings:
        return self.rules[game.rules.readings]

    def house_rules(self, game: Game) -> tuple[Block, ...]:
        return house_rules.box(self.language, self.readings(game), self.texts.plain("house-rules"))

    def page(
        self,
        template: str,
        name: str,
        document: object,
        palette: Palette = theme.DEFAULT,
        *,
        at_top: bool = False,
        scripts: tuple[str, ...] = (),
    ) -> bytes:
        """A page called `name`, which lies in its language's folder unless it is `at_top`."""
        top = "" if at_top else "../"
        studio = f"{top}{STUDIO}/{FRONT}#{studio_address(self.language, self.rules)}"
        return render_page(
            f"site/{template}.html",
            document,
            self.language,
            palette,
            scripts,
            text=self.texts.plain,
            name=name,
            languages=LANGUAGES,
            top=top,
            studio=studio if self.has_studio else "",
            here=f"{self.language}/" if at_top else "",
        ).encode()
