"""The pages to lay on the table during play."""

from explain.delkonge.booklet import cases, chapters, options, tips
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.booklet.narration import divisions
from explain.delkonge.scenes import verdicts
from explain.document.blocks import (
    Columns,
    Heading,
    Items,
    Panel,
    Panels,
    Rich,
    Section,
    Table,
    rich,
)
from verify.cards import JACK, NUMBERS
from verify.delkonge import rules
from verify.delkonge.rules import OWN_CARDS, VALUES


def section(edition: Edition) -> Section:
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
    turn = cases.model_turn(edition.setup, edition.readings)
    pictures = (
        Panel(edition.scenes.own_cards(1), edition.rich("reference.values")),
        Panel(
            edition.scenes.before(turn, verdicts(turn), yours=True),
            edition.rich("reference.divide"),
            arithmetic=divisions(turn, (*turn.fitting, turn.misfits[0])),
        ),
    )
    blocks = (Panels(pictures, columns=2), Columns(left, (_what_to_lay(edition),)))
    return Section("huskeark", edition.plain("reference.title"), blocks, "own")


def second_page(edition: Edition) -> Section:
    """What a short booklet adds to the front page."""
    choices = (*options.players(edition), tips.in_short(edition), *options.jokers(edition))
    blocks = (
        Columns(choices, (_what_to_lay(edition),)),
        chapters.example(edition, "throw"),
        edition.colophon(),
    )
    return Section("mer", edition.plain("reference.more"), blocks, "own")


def _what_to_lay(edition: Edition) -> Table:
    return Table(
        edition.plain("reference.caption"),
        (edition.rich("fits.on-table"), edition.rich("reference.may-lay")),
        tuple((rich(str(top)), _cards_to_lay(edition, top)) for top in VALUES),
    )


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
