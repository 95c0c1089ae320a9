"""The puzzles with open hands, and the solutions to all the puzzles."""

from explain.delkonge.booklet import hidden_puzzle, narration, seeded
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.booklet.narration import played_division, replay_of
from explain.delkonge.turns import Turn
from explain.document.blocks import (
    Block,
    Example,
    Figure,
    Items,
    Paragraph,
    Rich,
    Section,
    joined,
    rich,
)


def section(edition: Edition) -> Section:
    found = seeded.puzzles(edition.setup.players, edition.readings)
    facts = narration.facts(edition, found[0].line[0]) | {"moves": seeded.PUZZLE_MOVES}
    figures = (
        Figure(
            edition.scenes.position(puzzle.line[0].before),
            edition.rich("puzzles.ask", number=number, **narration.facts(edition, puzzle.line[0])),
        )
        for number, puzzle in enumerate(found, 1)
    )
    blocks: tuple[Block, ...] = (
        edition.paragraph("puzzles.intro", **facts),
        *figures,
        *hidden_puzzle.question(edition, len(found) + 1),
    )
    return Section("oppgaver", edition.plain("puzzles.title", **facts), blocks)


def solutions(edition: Edition) -> Section:
    found = seeded.puzzles(edition.setup.players, edition.readings)
    blocks = tuple(_solution(edition, number, puzzle) for number, puzzle in enumerate(found, 1))
    blocks += (hidden_puzzle.solution(edition, len(found) + 1),)
    return Section("losninger", edition.plain("solutions.title"), blocks)


def _solution(edition: Edition, number: int, puzzle: seeded.Puzzle) -> Example:
    facts = narration.facts(edition, puzzle.line[0])
    mistakes = (
        edition.rich(
            "solutions.mistake",
            **narration.facts(edition, mistake),
            reply=edition.rich("move.card", **narration.facts(edition, reply)),
            thrown=reply.thrown,
        )
        for mistake, reply in puzzle.mistakes
    )
    blocks = (
        edition.paragraph("solutions.answer", **facts),
        Items(tuple(_with_division(edition, turn) for turn in puzzle.line), numbered=True),
        Paragraph(joined(*mistakes)),
    )
    return Example(edition.plain("solutions.one", number=number), blocks, replay_of(puzzle.line))


def _with_division(edition: Edition, turn: Turn) -> Rich:
    return joined(
        narration.tell(edition, turn), *(rich(sum, "math") for sum in played_division(turn))
    )
