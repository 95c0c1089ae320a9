"""What fits on what: as a table, as a graph, and as the reference to lay on the table."""

from itertools import combinations

from explain.delkonge.booklet import cases
from explain.delkonge.booklet.edition import Edition, divisions
from explain.delkonge.scenes import verdicts
from explain.document.blocks import (
    Callout,
    Columns,
    Figure,
    Heading,
    Items,
    Panel,
    Panels,
    Paragraph,
    Picture,
    Rich,
    Section,
    Table,
    rich,
)
from explain.draw import charts
from verify.cards import JACK, NUMBERS
from verify.delkonge import rules
from verify.delkonge.rules import OWN_CARDS, VALUES


def what_fits(edition: Edition) -> Section:
    readings = edition.readings
    turn = cases.model_turn(edition.setup, readings)
    high, low = turn.pair(turn.move.value)
    how_to_read = edition.say("fits.read", **edition.facts(turn), high=high, low=low)
    unanswered = [t for t in VALUES if not any(rules.fits(n, t, readings) for n in NUMBERS)]
    tip = Paragraph(edition.say("fits.tip.text", values=unanswered))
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

    header = (edition.say("fits.on-table"), *(rich(str(value)) for value in VALUES))
    rows = tuple((rich(str(top)), *(cell(value, top) for value in VALUES)) for top in VALUES)
    return Table(edition.plain("fits.caption"), header, rows, "matrix")


def _graph(edition: Edition) -> Figure:
    edges = [pair for pair in combinations(VALUES, 2) if rules.fits(*pair, edition.readings)]
    larger = [(value, [high for low, high in edges if low == value]) for value in VALUES]
    alt = edition.plain("fits.graph-alt", links=[link for link in larger if link[1]])
    return Figure(Picture(charts.value_graph(edges), alt), edition.say("fits.graph"))


def reference(edition: Edition) -> Section:
    def listed(*groups: tuple[str, ...]) -> Items:
        return Items(tuple(text for ids in groups if (text := edition.rules(*ids))))

    left = (
        Heading(edition.plain("reference.lay")),
        listed(("one-card",), ("fit", "equal"), ("ace",), ("joker",), ("faces",)),
        Heading(edition.plain("reference.throw")),
        listed(("throw",), ("thrown-card",), ("hold-back",)),
        Heading(edition.plain("reference.end")),
        listed(("king", "after-king"), ("winner",)),
    )
    table = Table(
        edition.plain("reference.caption"),
        (edition.say("fits.on-table"), edition.say("reference.may-lay")),
        tuple((rich(str(top)), _cards_to_lay(edition, top)) for top in VALUES),
    )
    turn = cases.model_turn(edition.setup, edition.readings)
    pictures = (
        Panel(edition.scenes.own_cards(1), edition.say("reference.values")),
        Panel(
            edition.scenes.before(turn, verdicts(turn), yours=True),
            edition.say("reference.divide"),
            arithmetic=divisions(turn, (*turn.fitting, turn.misfits[0])),
        ),
    )
    blocks = (Panels(pictures, columns=2), Columns(left, (table,)))
    return Section("huskeark", edition.plain("reference.title"), blocks, "own")


def _cards_to_lay(edition: Edition, top: int) -> Rich:
    one_of_each = tuple(sorted({*OWN_CARDS, *edition.setup.deck}))
    moves = rules.answers(one_of_each, top, edition.readings)
    words = []
    for rank in dict.fromkeys(move.rank for move in moves):
        values = [move.value for move in moves if move.rank == rank]
        if rank in NUMBERS:
            words.append(str(rank))
        else:
            shown = values if rank == JACK and len(values) == 1 else []
            words.append(edition.plain("reference.card", rank=rank, values=shown))
    return rich(", ".join(words))
