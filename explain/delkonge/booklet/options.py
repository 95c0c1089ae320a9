"""What the players may choose: how many they are, and whether to use the jokers.

Every edition teaches all of it, whichever set-up its examples show.
"""

from dataclasses import replace

from explain.delkonge.booklet import chapters
from explain.delkonge.booklet.edition import Edition
from explain.document.blocks import Block, Heading, Items, Paragraph, Section, joined
from verify.delkonge.rules import MOST_PLAYERS


def section(edition: Edition) -> Section:
    blocks = (*players(edition), *jokers(edition))
    if not edition.setup.jokers:
        blocks += (chapters.example(edition.with_jokers, f"joker-{edition.readings.joker}"),)
    return Section("flere-mater", edition.plain("options.title"), blocks)


def players(edition: Edition) -> tuple[Block, ...]:
    full = Edition(replace(edition.setup, players=MOST_PLAYERS), edition.readings, edition.language)
    more = joined(edition.rich("options.more"), full.rules("after-king"))
    return (
        Heading(edition.plain("options.players.title")),
        edition.paragraph("options.players.text", dealt=edition.setup.hand_size),
        Items((edition.rich("options.two"), more)),
    )


def jokers(edition: Edition) -> tuple[Block, ...]:
    rules = edition.with_jokers.rules("joker", "hold-back")
    return (
        Heading(edition.plain("options.jokers.title")),
        Paragraph(joined(edition.rich("options.jokers.text"), rules)),
    )
