"""Pictures of Delkonge's hands and positions, each with its alternative text."""

from collections.abc import Mapping, Sequence
from typing import Literal

from explain.delkonge.turns import SEAT_SUITS, Card, Turn, is_named, layout
from explain.document.blocks import Drawing, Picture
from explain.draw import cards, svg
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import NUMBERS, Rank
from verify.delkonge import rules
from verify.delkonge.rules import OWN_CARDS, Position

Mark = Literal["yes", "no", "chosen"]
Marks = Mapping[Card, Mark]

_WIDEST_HAND = 400
_LOOSEST_STEP = 40


class Scenes:
    def __init__(self, language: Language) -> None:
        self._texts = Texts(language, "delkonge/scenes")

    def name(self, seat: int) -> str:
        return self._texts.plain(f"names.{seat}")

    def hand(self, held: Sequence[Card], owner: str | None, marks: Marks | None = None) -> Picture:
        """Without an owner it is the reader's own hand."""
        marks = marks or {}
        faces = [_face(card, mark=marks.get(card)) for card in held]
        step = min(_LOOSEST_STEP, (_WIDEST_HAND - faces[0].width) / max(len(faces) - 1, 1))
        alt = [self._texts.plain("hand", owner=owner, ranks=[card.rank for card in held])]
        for mark in ("yes", "no", "chosen"):
            if ranks := [card.rank for card in held if marks.get(card) == mark]:
                alt.append(self._texts.plain(f"marks.{mark}", ranks=ranks))
        caption = self._texts.plain("captions.hand", owner=owner)
        return Picture(svg.captioned(cards.hand(faces, step), caption), " ".join(alt))

    def pile(self, top: Card | None, value: int | None) -> Picture:
        if top is None:
            drawing, alt = cards.empty_place(), self._texts.plain("empty-table")
        else:
            drawing = cards.pile(_face(top, value))
            alt = self._texts.plain("top", rank=top.rank, named=is_named(top.rank), value=value)
        return Picture(svg.captioned(drawing, self._texts.plain("captions.table")), alt)

    def position(self, position: Position) -> Picture:
        """Every hand face up. Nothing is marked, so nothing is given away."""
        laid = layout(position)
        hands = [
            self.hand(held, self.name(seat)) for seat, held in enumerate(laid.hands, 1) if held
        ]
        return beside(hands[0], self.pile(laid.top, position.top), *hands[1:])

    def before(self, turn: Turn, marks: Marks | None = None, *, yours: bool = False) -> Picture:
        """The top card and the mover's hand."""
        owner = None if yours else self.name(turn.seat)
        return beside(
            self.pile(turn.cards.top, turn.before.top), self.hand(turn.hand, owner, marks)
        )

    def laid(self, turn: Turn) -> Picture:
        """The card of this turn, on its way to the pile."""
        card = _face(turn.card, turn.move.value)
        top = turn.cards.top
        under = cards.empty_place() if top is None else cards.pile(_face(top, turn.before.top))
        alt = self._texts.plain(
            "laid",
            rank=turn.move.rank,
            named=is_named(turn.move.rank),
            value=turn.move.value,
            under=top and top.rank,
        )
        return Picture(svg.row(card, svg.arrow(), under), alt)

    def own_cards(self, seat: int) -> Picture:
        """One player's ace and face cards, each above its value."""
        drawings = [
            svg.captioned(cards.card(rank, SEAT_SUITS[seat - 1]), self._worth(rank))
            for rank in OWN_CARDS
        ]
        values = [(rank, self._worth(rank)) for rank in OWN_CARDS]
        alt = self._texts.plain("own-cards", suit=self._suit(seat), values=values)
        return Picture(svg.row(*drawings, gap=8), alt)

    def suits_chosen(self, players: int) -> Picture:
        seats = range(1, players + 1)
        hands = [
            svg.captioned(
                cards.hand([cards.card(rank, SEAT_SUITS[seat - 1]) for rank in OWN_CARDS], 26),
                self.name(seat),
            )
            for seat in seats
        ]
        chosen = [(self.name(seat), self._suit(seat)) for seat in seats]
        return Picture(
            svg.grid(hands, 3 if players == 3 else 2, gap=16),
            self._texts.plain("suits-chosen", chosen=chosen),
        )

    def dealing(self, amount: int) -> Picture:
        backs = cards.hand([cards.back()] * amount, 9)
        drawing = svg.row(
            svg.captioned(cards.deck(), self._texts.plain("captions.deck")),
            svg.arrow(),
            svg.captioned(backs, self._texts.plain("captions.each", amount=amount)),
            gap=8,
        )
        return Picture(drawing, self._texts.plain("dealing", amount=amount))

    def _worth(self, rank: Rank) -> str:
        return self._texts.plain("captions.worth", values=rules.values_of(rank))

    def _suit(self, seat: int) -> str:
        return self._texts.plain(f"suits.{SEAT_SUITS[seat - 1].name.lower()}")


def beside(*pictures: Picture) -> Picture:
    drawing = svg.row(*(picture.drawing for picture in pictures), gap=24, align="end")
    return Picture(drawing, " ".join(picture.alt for picture in pictures))


def verdicts(turn: Turn) -> Marks:
    """Ticks what can be laid, crosses the cards 2–10 that cannot, and lifts a card thrown."""
    playable = {m.rank for m in rules.answers(turn.before.hand, turn.before.top, turn.readings)}
    marks: dict[Card, Mark] = {
        card: "yes" if card.rank in playable else "no"
        for card in turn.hand
        if card.rank in playable or card.rank in NUMBERS
    }
    if turn.thrown:
        marks[turn.card] = "chosen"
    return marks


def _face(card: Card, value: int | None = None, mark: Mark | None = None) -> Drawing:
    return cards.card(*card, mark=mark, value=value if is_named(card.rank) else None)
