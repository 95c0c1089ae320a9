"""Pictures of Kongens gull: a sharing, a row of drawn cards, and the table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from explain.document.blocks import Drawing, Picture
from explain.draw import cards, svg, tokens
from explain.draw.tokens import ThiefState
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import Rank
from verify.kongens_gull.replay import Draw, Step
from verify.kongens_gull.rules import Shares, Table

NARROW, WIDE = 280, 430
"""The room in a panel, with three and with two side by side."""
_SEAT_WIDTH = 68
_CROWDED = 0.75


@cache
def name(language: Language, seat: int) -> str:
    return Texts(language, "words").plain("names").split(", ")[seat - 1]


def suited(ranks: Sequence[Rank]) -> list[tuple[Rank, cards.Suit]]:
    """Suits play no part, but each copy of a rank gets its own, and keeps it as the row grows."""
    suits = list(cards.Suit)
    return [
        (rank, suits[(rank + ranks[:index].count(rank)) % len(suits)])
        for index, rank in enumerate(ranks)
    ]


def drawn_cards(language: Language, ranks: Sequence[Rank], *, caught: bool = False) -> Picture:
    """If `caught`, the last card is crossed out."""
    alt = _texts(language).plain("cards", ranks=ranks, caught=caught)
    return Picture(_card_row(ranks, caught, NARROW), alt)


def sharing(
    language: Language, rank: Rank, thieves: int, shares: Shares | None = None, *, lying: int = 0
) -> Picture:
    """A gold card, with `lying` on the table. Without `shares` it gives no answer away."""
    texts = _texts(language)
    source = [_card_row([rank], False, NARROW)]
    if lying:
        source += [svg.label("+", size=24, bold=True), _remainder(texts, lying)]
    size = _size(thieves, WIDE)
    takers = [_taker(seat, shares, size) for seat in _to(thieves)]
    if shares and shares.remainder:
        source += [svg.arrow(), _remainder(texts, shares.remainder)]
    drawing = svg.stack(svg.row(*source), _seats(takers, WIDE))
    alt = texts.plain("sharing", rank=rank, thieves=thieves, shares=shares, lying=lying)
    return Picture(drawing, alt)


def table(
    language: Language,
    state: Table,
    *,
    catcher: Rank | None = None,
    caught: Collection[int] = (),
    width: float = NARROW,
) -> Picture:
    """Those inside have this round's gold before them, and those outside their sack."""
    texts = _texts(language)
    ranks = [*state.drawn, *([catcher] if catcher else [])]
    everyone = _to(len(state.banked))
    size = _size(len(everyone), width)
    top = [_remainder(texts, state.remainder)] if state.remainder else []
    if ranks:
        room = (width - sum(part.width + 12 for part in top)) / size
        top.insert(0, svg.scaled(_card_row(ranks, catcher is not None, room), size))
    seats = [
        _seat(language, seat, "inside", state.held, size)
        if seat in state.inside
        else _seat(language, seat, "caught" if seat in caught else "out", banked, size)
        for seat, banked in enumerate(state.banked, 1)
    ]
    alt = texts.plain(
        "table",
        ranks=ranks,
        remainder=state.remainder,
        held=state.held,
        inside=[name(language, seat) for seat in state.inside],
        caught=[name(language, seat) for seat in caught],
        outside=[
            (name(language, seat), state.banked[seat - 1])
            for seat in everyone
            if seat not in state.inside and seat not in caught
        ],
    )
    return Picture(svg.stack(svg.row(*top or [cards.empty_place()]), _seats(seats, width)), alt)


def after(language: Language, step: Step, *, width: float = NARROW) -> Picture:
    """The table after a replayed step."""
    if isinstance(step, Draw) and step.caught:
        return table(
            language, step.after, catcher=step.rank, caught=step.before.inside, width=width
        )
    return table(language, step.after, width=width)


def thumbs(language: Language) -> Picture:
    texts = _texts(language)
    up = svg.captioned(svg.scaled(tokens.thumb(True), 1.8), texts.plain("stay"), 20, bold=True)
    down = svg.captioned(svg.scaled(tokens.thumb(False), 1.8), texts.plain("leave"), 20, bold=True)
    return Picture(svg.row(up, down, gap=28), texts.plain("thumbs"))


def _texts(language: Language) -> Texts:
    return Texts(language, "kongens_gull/scenes")


def _to(last: int) -> range:
    return range(1, last + 1)


def _card_row(ranks: Sequence[Rank], caught: bool, room: float) -> Drawing:
    faces = [
        cards.card(rank, suit, mark="no" if caught and number == len(ranks) else None)
        for number, (rank, suit) in enumerate(suited(ranks), 1)
    ]
    apart = svg.row(*faces, gap=4, align="end")
    return apart if apart.width <= room else cards.hand(faces)


def _remainder(texts: Texts, amount: int) -> Drawing:
    return svg.captioned(tokens.gold(amount), texts.plain("remainder", amount=amount))


def _taker(seat: int, shares: Shares | None, size: float) -> Drawing:
    figure = svg.scaled(tokens.thief(seat), size)
    return svg.stack(figure, tokens.gold(shares.each), gap=2) if shares else figure


@cache
def _seat(language: Language, seat: int, state: ThiefState, gold: int, size: float) -> Drawing:
    figure = tokens.thief(seat, state)
    if state == "caught":
        below = svg.label(_texts(language).plain("caught"))
    elif state == "inside":
        below = _amount(tokens.gold(1), gold)
    else:
        figure = replace(figure, body=f'<g opacity=".45">{figure.body}</g>')
        below = _amount(svg.scaled(tokens.sack(), 0.32), gold)
    return svg.stack(svg.scaled(figure, size), svg.label(name(language, seat)), below, gap=0)


def _amount(sign: Drawing, gold: int) -> Drawing:
    return svg.row(sign, svg.label(str(gold), size=20, bold=True), gap=0)


def _size(thieves: int, width: float) -> float:
    return 1 if thieves * _SEAT_WIDTH <= width else _CROWDED


def _seats(seats: Sequence[Drawing], width: float) -> Drawing:
    """In one row if there is room, or else in two."""
    rows = 1 if len(seats) * _SEAT_WIDTH * _CROWDED <= width else 2
    return svg.grid(seats, -(-len(seats) // rows), gap=4)
