"""What each other reading changes, as a small chart for each."""

from collections.abc import Iterator
from typing import Any

from explain.booklet import PLAYERS
from explain.document.blocks import (
    Block,
    Drawing,
    Heading,
    Palette,
    Panel,
    Panels,
    Paragraph,
    Picture,
)
from explain.draw import theme
from explain.draw.svg import drawn, lettering, short, stack
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import game_texts
from explain.report.chapter import Chapter, interval, report_texts, source
from verify.engines.sampling.estimates import Estimate

_WIDTH = 260


def blocks(language: Language, chapter: Chapter[Any], palette: Palette) -> Iterator[Block]:
    found = chapter.comparison.result
    texts = report_texts(language).under("compare")
    panels = []
    for choice, effect in found.effects.items():
        wording, _ = chapter.question(language, choice.question)
        bars = [_bar(texts.plain("comes-up"), effect.comes_up, theme.GOLD)]
        if not effect.unused:
            bars.append(_bar(texts.plain("changes"), effect.changes_winner, palette.accent))
        text = texts.rich(
            "unused" if effect.unused else "effect",
            players=len(found.seats),
            question=wording,
            answer=chapter.answer(language, *choice),
            comes_up=interval(language, effect.comes_up),
            changes=interval(language, effect.changes_winner),
            never=effect.comes_up.value > 0 and not effect.changes_winner.value,
        )
        # The words beside the chart give every figure in it.
        panels.append(Panel(Picture(stack(*bars), ""), text))
    play = game_texts(language, chapter.readings.game, "booklet").rich("evidence.players")
    yield Heading(texts.plain("title"))
    yield Paragraph(texts.rich("intro", games=found.games, players=len(found.seats), play=play))
    if not chapter.readings.house_rules():
        # Only a booklet for the standard rules quotes a sample.
        yield Paragraph(texts.rich("booklet", players=PLAYERS))
    yield Panels(tuple(panels))
    yield source(language, stored=chapter.comparison.stored)


def _bar(name: str, share: Estimate, colour: str) -> Drawing:
    low, high = short(_WIDTH * share.low), short(_WIDTH * share.high)
    body = (
        lettering(name, 0, 8, 15, anchor="start")
        + lettering(norsk.percent(share.value, 1), _WIDTH, 8, 15, bold=True, anchor="end")
        + f'<rect y="20" width="{_WIDTH}" height="16" fill="#fff" stroke="{theme.MUTED}"/>'
        f'<rect y="20" width="{short(_WIDTH * share.value)}" height="16" fill="{colour}"/>'
        f'<path d="M{low} 24v8m0 -4H{high}m0 -4v8" fill="none" stroke="{theme.INK}"/>'
    )
    return drawn(body, _WIDTH, 38)
