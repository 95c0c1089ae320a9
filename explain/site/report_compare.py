"""What each other reading changes, as a small chart for each."""

from collections.abc import Iterator

from explain.delkonge.booklet.cases import ASKED_ABOUT
from explain.document.blocks import Block, Drawing, Heading, Panel, Panels, Picture
from explain.draw import theme
from explain.draw.svg import drawn, lettering, short, stack
from explain.games import GAMES
from explain.language import norsk
from explain.language.texts import Texts, game_texts
from explain.site.edition import DELKONGE, Edition
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import Estimate
from verify.stored_result import Obtained

_WIDTH = 260


def worded(edition: Edition, game: str, question: str) -> tuple[str, dict[str, str]]:
    """The booklet's wording of a question, and its short answer for each reading."""
    if game == DELKONGE:
        texts = Texts(edition.language, f"delkonge/answers.question.{question}")
        wording, answers = texts.plain("ask", asked=ASKED_ABOUT), texts.under("short")
    else:
        answers = Texts(edition.language, f"kongens_gull/booklet.questions.{question}")
        wording = answers.plain("wording")
    readings = edition.games[game].questions()[question]
    return wording, {reading: answers.plain(reading).lower().rstrip(".") for reading in readings}


def interval(edition: Edition, share: Estimate) -> str:
    return edition.texts.plain("report.interval", share=share)


def blocks(edition: Edition, game: str, obtained: Obtained[Comparison]) -> Iterator[Block]:
    found, players = obtained.result, len(obtained.result.seats)
    texts = edition.texts.under("report.compare")
    panels = []
    for choice, effect in found.effects.items():
        wording, answers = worded(edition, game, choice.question)
        chart = stack(
            _bar(texts.plain("comes-up"), effect.comes_up, theme.GOLD),
            _bar(texts.plain("changes"), effect.changes_winner, GAMES[game].palette.accent),
        )
        text = texts.rich(
            "effect",
            question=wording,
            answer=answers[choice.reading],
            comes_up=interval(edition, effect.comes_up),
            changes=interval(edition, effect.changes_winner),
            never=effect.comes_up.value > 0 and not effect.changes_winner.value,
        )
        # The words beside the chart give every figure in it.
        panels.append(Panel(Picture(chart, ""), text))
    play = game_texts(edition.language, game, "booklet").rich("evidence.players")
    yield Heading(texts.plain("title"))
    yield edition.paragraph("report.compare.intro", games=found.games, players=players, play=play)
    yield Panels(tuple(panels))
    yield edition.source(stored=obtained.stored)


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
