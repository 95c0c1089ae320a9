"""The rules taught at length: a turn, worked examples, a whole game, and what fits on what."""

from itertools import combinations

from explain.delkonge import value_graph
from explain.delkonge.booklet import cases, narration, seeded
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.booklet.narration import divisions, played_division, replay_of
from explain.delkonge.scenes import verdicts
from explain.document.blocks import (
    Block,
    Callout,
    Example,
    Figure,
    Heading,
    Panel,
    Panels,
    Paragraph,
    Picture,
    Rich,
    Section,
    Table,
    Walkthrough,
    joined,
    rich,
)
from verify.cards import NUMBERS
from verify.delkonge import rules
from verify.delkonge.rules import VALUES


def sections(edition: Edition) -> tuple[Section, ...]:
    return _a_turn(edition), _examples(edition), _whole_game(edition), _what_fits(edition)


def _a_turn(edition: Edition) -> Section:
    scenes = edition.scenes
    turn = cases.model_turn(edition.setup, edition.readings)
    stuck = cases.stuck_turn(edition.setup, edition.readings)
    marks = verdicts(turn)

    def step(key: str, picture: Picture, sums: tuple[str, ...] = (), rules: Rich = ()) -> Panel:
        shown = stuck if key in ("stuck", "throw") else turn
        text = edition.rich(
            f"turn.{key}.text", **narration.facts(edition, shown), fitting=shown.fitting
        )
        return Panel(picture, joined(text, rules), edition.plain(f"turn.{key}.title"), sums)

    def showing(wanted: str) -> Picture:
        return scenes.before(turn, {c: m for c, m in marks.items() if m == wanted}, yours=True)

    laying = (
        step("look", scenes.before(turn, yours=True)),
        step("divide", showing("yes"), divisions(turn, turn.fitting), edition.rules("faces")),
        step("misfits", showing("no"), divisions(turn, turn.misfits)),
        step("lay", scenes.laid(turn), played_division(turn)),
    )
    throwing = (
        step(
            "stuck",
            scenes.before(stuck, verdicts(stuck), yours=True),
            divisions(stuck, stuck.misfits),
            edition.rules("throw"),
        ),
        step("throw", scenes.laid(stuck), (), edition.rules("thrown-card")),
    )
    words = Callout(edition.plain("turn.words.title"), (edition.paragraph("turn.words.text"),))
    blocks = (
        Panels(laying, columns=2, numbered=True),
        Heading(edition.plain("turn.no-fit")),
        Panels(throwing, columns=2),
        Paragraph(edition.rules("hold-back", "king", "after-king")),
        words,
    )
    return Section("en-tur", edition.plain("turn.title"), blocks)


def _examples(edition: Edition) -> Section:
    found = cases.examples(edition.setup, edition.readings)
    blocks: tuple[Block, ...] = (
        edition.paragraph("examples.intro"),
        *(example(edition, id) for id in found),
    )
    return Section("eksempler", edition.plain("examples.title"), blocks)


def example(edition: Edition, id: str) -> Example:
    case = cases.examples(edition.setup, edition.readings)[id]
    first = case[0]
    facts = narration.facts(edition, first)
    if id == "jack":
        other = cases.other_jack(first)
        facts |= {"other": other.before.top, "reply": other.move.rank}
        facts |= {"sum": played_division(other)[0]}
    moral = edition.rich(f"examples.{id}.text", **facts)
    panels = [narration.panel(edition, turn) for turn in case]
    blocks: tuple[Block, ...]
    if len(panels) == 1:
        blocks = (Panels((*panels, Panel(edition.scenes.laid(first), moral)), columns=2),)
    else:
        blocks = (Panels(tuple(panels), columns=2), Paragraph(moral))
    return Example(edition.plain(f"examples.{id}.title", **facts), blocks, replay_of(case))


def _whole_game(edition: Edition) -> Section:
    scenes = edition.scenes
    game = seeded.whole_game(edition.setup, edition.readings)
    names = [scenes.name(seat) for seat in range(1, edition.setup.players + 1)]
    panels = tuple(
        Panel(
            scenes.before(turn, {turn.card: "chosen"}),
            narration.tell(edition, turn),
            arithmetic=played_division(turn),
        )
        for turn in game
    )
    blocks = (
        Paragraph(edition.rich("game.intro", names=names, moves=len(game))),
        Walkthrough(panels, replay_of(game), columns=2),
    )
    return Section("et-helt-spill", edition.plain("game.title"), blocks)


def _what_fits(edition: Edition) -> Section:
    readings = edition.readings
    turn = cases.model_turn(edition.setup, readings)
    high, low = turn.pair(turn.move.value)
    how_to_read = edition.rich("fits.read", **narration.facts(edition, turn), high=high, low=low)
    unanswered = [t for t in VALUES if not any(rules.fits(n, t, readings) for n in NUMBERS)]
    tip = edition.paragraph("fits.tip.text", values=unanswered)
    blocks = (
        Paragraph(how_to_read),
        _matrix(edition),
        Paragraph(edition.rules("equal", "faces", "joker")),
        _graph(edition),
        Callout(edition.plain("fits.tip.title"), (tip,), "tip"),
    )
    return Section("hva-passer", edition.plain("fits.title"), blocks)


def _matrix(edition: Edition) -> Table:
    def cell(value: int, top: int) -> Rich:
        fits = rules.fits(value, top, edition.readings)
        return rich(str(max(value, top) // min(value, top))) if fits else ()

    header = (edition.rich("fits.on-table"), *(rich(str(value)) for value in VALUES))
    rows = tuple((rich(str(top)), *(cell(value, top) for value in VALUES)) for top in VALUES)
    return Table(edition.plain("fits.caption"), header, rows, "matrix")


def _graph(edition: Edition) -> Figure:
    edges = [pair for pair in combinations(VALUES, 2) if rules.fits(*pair, edition.readings)]
    larger = [(value, [high for low, high in edges if low == value]) for value in VALUES]
    alt = edition.plain("fits.graph-alt", links=[link for link in larger if link[1]])
    return Figure(Picture(value_graph.draw(edges), alt), edition.rich("fits.graph"))
