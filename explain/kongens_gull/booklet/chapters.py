"""The rules one at a time, each followed by its examples, then a whole round, and the jokers."""

from explain.document.blocks import (
    Block,
    Columns,
    Figure,
    Items,
    Panel,
    Panels,
    Picture,
    Section,
    Walkthrough,
)
from explain.draw import cards
from explain.kongens_gull import scenes
from explain.kongens_gull.booklet import narration
from explain.kongens_gull.booklet.edition import Edition
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, GUARDS, Table


def sections(edition: Edition) -> tuple[Section, ...]:
    return (
        _gold(edition),
        _guards(edition),
        _choice(edition),
        _round_end(edition),
        _whole_round(edition),
        _jokers(edition),
    )


def _gold(edition: Edition) -> Section:
    blocks = (
        edition.paragraph("gold.rule"),
        narration.sharing_example(edition, "even"),
        narration.sharing_example(edition, "remainder"),
        narration.sharing_example(edition, "too-little"),
        narration.example(edition, "carried", edition.reading("remainder")),
    )
    return Section("gull", edition.plain("gold.title"), blocks)


def _guards(edition: Edition) -> Section:
    table = narration.case(edition, "first-guards").steps[-1].after
    blocks = (
        edition.paragraph("guards.first"),
        narration.example(edition, "first-guards"),
        edition.paragraph("guards.next", showing=table.guards),
        _next_cards(edition, table),
        narration.example(edition, "caught", edition.rich("guards.second")),
    )
    return Section("vakter", edition.plain("guards.title"), blocks)


def _next_cards(edition: Edition, table: Table) -> Panels:
    """Which cards would catch the thieves now, and which would not."""
    panels = []
    for rank in (*GUARDS, GOLD[-1]):
        caught = rules.catches(table, rank)
        _, suit = scenes.suited([*table.drawn, rank])[-1]
        face = cards.card(rank, suit, mark="no" if caught else "yes")
        kind = "gold" if rank in GOLD else "catches" if caught else "safe"
        alt = edition.plain("guards.alt", rank=rank, caught=caught)
        panels.append(Panel(Picture(face, alt), edition.rich(f"guards.{kind}", rank=rank)))
    return Panels(tuple(panels), columns=len(panels))


def _choice(edition: Edition) -> Section:
    blocks = (
        edition.paragraph("choice.rule"),
        Columns(
            (Figure(scenes.thumbs(edition.language)),),
            (Items((edition.rich("choice.stay"), edition.rich("choice.leave"))),),
        ),
        narration.example(edition, "leavers"),
        narration.example(edition, "uneven", edition.reading("leavers")),
        narration.example(edition, "after-guard", edition.reading("after-guard")),
        narration.example(edition, "last-inside", edition.rich("choice.last")),
    )
    return Section("valget", edition.plain("choice.title"), blocks)


def _round_end(edition: Edition) -> Section:
    steps = [edition.rich("end.note"), edition.reading("leftover"), edition.rich("end.guard")]
    if edition.setup.jokers:
        steps.append(edition.rich("end.joker"))
    blocks = (
        edition.paragraph("end.rule"),
        Items((*steps, edition.rich("end.shuffle")), numbered=True),
        narration.example(edition, "leftover"),
        edition.paragraph("end.winner", "lead"),
    )
    return Section("ny-omgang", edition.plain("end.title"), blocks)


def _jokers(edition: Edition) -> Section:
    blocks = (
        edition.paragraph("jokers.rule"),
        edition.paragraph("jokers.worth"),
        edition.paragraph("jokers.untaken"),
        narration.example(edition.with_jokers, "joker"),
        narration.example(edition.with_jokers, "two-jokers", edition.reading("two-jokers")),
    )
    return Section("jokere", edition.plain("jokers.title"), blocks)


def _whole_round(edition: Edition) -> Section:
    found = narration.case(edition, "whole-round")
    panels = tuple(narration.panel(edition, step) for step in found.steps)
    banked = found.steps[-1].after.banked
    scores = [
        (gold, [scenes.name(edition.language, s) for s, b in enumerate(banked, 1) if b == gold])
        for gold in sorted(set(banked), reverse=True)
    ]
    blocks: tuple[Block, ...] = (
        edition.paragraph("round.intro"),
        Walkthrough(panels, found.attributes),
        edition.paragraph("round.result", scores=scores),
    )
    return Section("en-hel-omgang", edition.plain("round.title"), blocks, page="new")
