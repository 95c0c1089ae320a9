"""The first page, which is enough to start playing, and what to do before the first card."""

from explain.document.blocks import (
    Block,
    Columns,
    Fact,
    Figure,
    Glance,
    Heading,
    Items,
    Panel,
    Panels,
    Picture,
    Section,
)
from explain.draw import artwork, cards, svg, tokens
from explain.kongens_gull import scenes
from explain.kongens_gull.booklet import narration
from explain.kongens_gull.booklet.edition import Edition
from explain.kongens_gull.booklet.evidence import Findings
from verify.cards import ACE, JACK, JOKER
from verify.kongens_gull import rules
from verify.kongens_gull.replay import Draw
from verify.kongens_gull.rules import GOLD, GUARDS


def page(edition: Edition) -> tuple[Block, ...]:
    facts = (
        Fact(artwork.icon(name), edition.plain(f"front.glance.{name}"))
        for name in ("players", "cards", "rounds", "goal")
    )
    return (
        Glance(tuple(facts)),
        edition.paragraph("front.start"),
        Panels(turn(edition), numbered=True),
        Panels(_outcomes(edition)),
        *([edition.paragraph("front.jokers")] if edition.setup.jokers else []),
        *edition.house_rules(),
    )


def turn(edition: Edition) -> tuple[Panel, ...]:
    """Turn a card, share, choose."""
    (step,) = narration.case(edition, "remainder").steps
    assert isinstance(step, Draw) and step.shares is not None
    card = scenes.drawn_cards(edition.language, [step.rank])
    turned = Picture(
        svg.row(cards.deck(), svg.arrow(), card.drawing),
        edition.plain("front.turn.alt", rank=step.rank),
    )
    each, left = step.shares
    heaps = svg.row(
        svg.captioned(tokens.gold(step.rank), edition.plain("front.share.all", gold=step.rank)),
        svg.arrow(),
        svg.captioned(tokens.gold(each), edition.plain("front.share.each", each=each)),
        svg.captioned(tokens.gold(left), edition.plain("front.share.left", left=left)),
    )
    shared = Picture(heaps, edition.plain("front.share.alt", gold=step.rank, each=each, left=left))
    return (
        _panel(edition, "turn", turned),
        _panel(edition, "share", shared, narration.panel(edition, step).arithmetic),
        _panel(edition, "choose", scenes.thumbs(edition.language)),
    )


def _outcomes(edition: Edition) -> tuple[Panel, ...]:
    safe = svg.row(tokens.thief(1, "out"), svg.arrow(), tokens.sack())
    caught = scenes.drawn_cards(edition.language, [JACK, GOLD[4], JACK], caught=True)
    richest = svg.row(tokens.sack(), tokens.thief(2), tokens.sack())
    return (
        _panel(edition, "leave", Picture(safe, edition.plain("front.leave.alt"))),
        _panel(edition, "caught", caught),
        _panel(edition, "win", Picture(richest, edition.plain("front.win.alt"))),
    )


def _panel(edition: Edition, key: str, picture: Picture, arithmetic: tuple[str, ...] = ()) -> Panel:
    title = edition.plain(f"front.{key}.title")
    return Panel(picture, edition.rich(f"front.{key}.text"), title, arithmetic)


def setting_up(edition: Edition, findings: Findings) -> Section:
    needed = (
        edition.rich("setup.deck"),
        edition.rich("setup.sampled-tokens", tokens=findings.tokens_to_bring)
        if findings.tokens_to_bring
        else edition.rich("setup.deck-tokens"),
        edition.rich("setup.sacks"),
    )
    steps = ["jokers"] * edition.setup.jokers + ["shuffle", "heap", "enter"]
    words = (
        Heading(edition.plain("setup.needed")),
        Items(needed),
        Heading(edition.plain("setup.how")),
        Items(tuple(edition.rich(f"setup.{step}") for step in steps), numbered=True),
    )
    kinds: dict[str, tuple[int, ...]] = {"gold": (ACE, GOLD[4], GOLD[-1]), "guards": GUARDS}
    kinds |= {"treasure": (JOKER, JOKER)} if edition.setup.jokers else {}
    meanings = tuple(
        Panel(
            scenes.drawn_cards(edition.language, ranks),
            edition.rich(f"setup.{kind}.text"),
            edition.plain(f"setup.{kind}.title"),
        )
        for kind, ranks in kinds.items()
    )
    blocks = (
        edition.paragraph("setup.story", "lead"),
        Columns(words, (Figure(_laid_table(edition)),)),
        Heading(edition.plain("setup.meanings")),
        Panels(meanings, columns=len(meanings)),
    )
    return Section("oppsett", edition.plain("setup.title"), blocks, page="new")


def _laid_table(edition: Edition) -> Picture:
    middle = svg.row(
        svg.captioned(cards.deck(), edition.plain("setup.labels.deck")),
        svg.captioned(cards.empty_place(), edition.plain("setup.labels.row")),
        svg.captioned(
            svg.stack(*map(tokens.gold, range(1, 6)), gap=0), edition.plain("setup.labels.heap")
        ),
        gap=24,
    )
    seats = [
        svg.stack(
            tokens.thief(seat),
            svg.label(scenes.name(edition.language, seat), bold=True),
            svg.scaled(tokens.sack(), 0.6),
            gap=2,
        )
        for seat in rules.start(edition.setup).inside
    ]
    half = (len(seats) + 1) // 2
    drawing = svg.stack(
        svg.row(*seats[:half], gap=24), svg.boxed(middle), svg.row(*seats[half:], gap=24)
    )
    return Picture(drawing, edition.plain("setup.alt"))
