"""The puzzle with a face-down card, and its solution."""

from functools import cache

from explain.chance import Chance
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.deck import Deck
from explain.delkonge.endgames import draws, search
from explain.delkonge.endgames.stories import HiddenStory
from explain.document.blocks import Block, Example, Figure, Heading, Items, Paragraph
from verify.cards import KING, NUMBERS, QUEEN
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.notation import Line
from verify.delkonge.rules import Move, Readings
from verify.errors import Disagreement

_SHAPE = draws.HiddenShape(
    (
        draws.HiddenHands(3, (KING,), 0, (QUEEN, KING)),
        draws.HiddenHands(3, (QUEEN, KING), 1, (QUEEN, KING)),
    ),
    hidden=1,
    unseen=3,
    most_lines=6,
)
_MOST_DRAWS, _CHOICES = 5000, 3


@cache
def puzzle(readings: Readings) -> tuple[HiddenPosition, Move]:
    """A position, and the only move that wins whatever is hidden."""
    chance = Chance(0)
    for _ in range(_MOST_DRAWS):
        position = draws.draw_hidden(_SHAPE, readings, chance)
        if position is None or position.top not in NUMBERS:
            continue
        if len(search.choices(position, readings)) >= _CHOICES:
            best = search.winning_moves(position, readings)[0]
            search.confirm(position, best, readings)
            return position, best
    raise Disagreement(f"No puzzle with a hidden card was found{readings.suffix()}.")


def question(edition: Edition, number: int) -> tuple[Block, ...]:
    story = _story(edition)
    ask = edition.rich("puzzles.hidden", number=number, name=story.name, top=story.position.top)
    return (
        Heading(edition.plain("puzzles.hidden-title")),
        Figure(story.picture(Deck("AJQK", Chance(0))), ask),
    )


def solution(edition: Edition, number: int) -> Example:
    story, (_, best) = _story(edition), puzzle(edition.readings)
    _, *steps = story.steps(best, [move for move in story.choices() if move != best])
    blocks = (
        Paragraph(edition.rich("solutions.hidden", move=story.label(best))),
        Items(tuple(steps)),
    )
    return Example(edition.plain("solutions.one", number=number), blocks, _replay(edition))


def _story(edition: Edition) -> HiddenStory:
    position, _ = puzzle(edition.readings)
    return HiddenStory(position, edition.readings, edition.language, edition.scenes.name(2))


def _replay(edition: Edition) -> dict[str, str]:
    """The solution's first line, with a holding that allows it turned face up."""
    position, _ = puzzle(edition.readings)
    moves = search.lines(position, edition.readings)[0]
    for start in map(position.opened, position.other.draws()):
        start = start._replace(hands=start.hands + ((),) * (edition.setup.players - 2))
        try:
            rules.replay(start, moves, edition.readings)
        except rules.IllegalMove:
            continue
        written = Line(start, moves).to_json()
        return {"position": written["position"], "moves": " ".join(written["moves"])}
    raise Disagreement(f"No holding allows the solution of {position}.")
