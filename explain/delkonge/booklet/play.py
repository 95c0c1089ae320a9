"""Worked examples, the whole game, and the puzzles with their solutions."""

from explain.delkonge.booklet import cases, hidden_puzzle, seeded
from explain.delkonge.booklet.edition import Edition, joined, played_division, replay_of
from explain.delkonge.turns import Turn
from explain.document.blocks import (
    Block,
    Example,
    Figure,
    Items,
    Panel,
    Panels,
    Paragraph,
    Rich,
    Section,
    Walkthrough,
    rich,
)


def examples(edition: Edition) -> Section:
    found = cases.examples(edition.setup, edition.readings)
    blocks: tuple[Block, ...] = (
        Paragraph(edition.say("examples.intro")),
        *(_example(edition, id, case) for id, case in found.items()),
    )
    return Section("eksempler", edition.plain("examples.title"), blocks)


def _example(edition: Edition, id: str, case: cases.Case) -> Example:
    first = case[0]
    facts = edition.facts(first)
    if id == "jack":
        other = cases.other_jack(first)
        facts |= {"other": other.before.top, "reply": other.move.rank}
        facts |= {"sum": played_division(other)[0]}
    moral = edition.say(f"examples.{id}.text", **facts)
    panels = [edition.worked(turn) for turn in case]
    blocks: tuple[Block, ...]
    if len(panels) == 1:
        blocks = (Panels((*panels, Panel(edition.scenes.laid(first), moral)), columns=2),)
    else:
        blocks = (Panels(tuple(panels), columns=2), Paragraph(moral))
    return Example(edition.plain(f"examples.{id}.title", **facts), blocks, replay_of(case))


def whole_game(edition: Edition) -> Section:
    scenes = edition.scenes
    game = seeded.whole_game(edition.setup, edition.readings)
    names = [scenes.name(seat) for seat in range(1, edition.setup.players + 1)]
    panels = tuple(
        Panel(
            scenes.before(turn, {turn.card: "chosen"}),
            edition.tell(turn),
            arithmetic=played_division(turn),
        )
        for turn in game
    )
    blocks = (
        Paragraph(edition.say("game.intro", names=names, moves=len(game))),
        Walkthrough(panels, replay_of(game), columns=2),
    )
    return Section("et-helt-spill", edition.plain("game.title"), blocks)


def puzzles(edition: Edition) -> Section:
    found = seeded.puzzles(edition.setup.players, edition.readings)
    facts = edition.facts(found[0].line[0]) | {"moves": seeded.PUZZLE_MOVES}
    figures = (
        Figure(
            edition.scenes.position(puzzle.line[0].before),
            edition.say("puzzles.ask", number=number, **edition.facts(puzzle.line[0])),
        )
        for number, puzzle in enumerate(found, 1)
    )
    blocks: tuple[Block, ...] = (
        Paragraph(edition.say("puzzles.intro", **facts)),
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
    facts = edition.facts(puzzle.line[0])
    mistakes = (
        edition.say(
            "solutions.mistake",
            **edition.facts(mistake),
            reply=edition.say("move.card", **edition.facts(reply)),
            thrown=reply.thrown,
        )
        for mistake, reply in puzzle.mistakes
    )
    blocks = (
        Paragraph(edition.say("solutions.answer", **facts)),
        Items(tuple(_with_division(edition, turn) for turn in puzzle.line), numbered=True),
        Paragraph(joined(*mistakes)),
    )
    return Example(edition.plain("solutions.one", number=number), blocks, replay_of(puzzle.line))


def _with_division(edition: Edition, turn: Turn) -> Rich:
    return joined(edition.tell(turn), *(rich(sum, "math") for sum in played_division(turn)))
