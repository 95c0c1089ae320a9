"""An endgame and its solution in words and pictures, told to seat 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from explain.delkonge.deck import STEP, Deck, side_by_side
from explain.delkonge.endgames import search
from explain.document.blocks import Picture, Rich, rich
from explain.draw import cards, svg
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, successors
from verify.delkonge.rules import Hand, Move, Readings

_TEXTS = "delkonge/endgames"
_STEP_FACE_DOWN, _WIDEST = 26, 600


@dataclass(frozen=True)
class Story:
    """An endgame with open hands."""

    position: HiddenPosition
    readings: Readings
    language: Language
    name: str
    """The opponent's."""

    @property
    def texts(self) -> Texts:
        return Texts(self.language, _TEXTS)

    def label(self, move: Move) -> str:
        return _label(move, self.language)

    def choices(self) -> list[Move]:
        return list(search.choices(self.position, self.readings))

    def after(self, move: Move) -> HiddenPosition:
        return successors(self.position, self.readings)[move]

    def facts(self) -> dict[str, object]:
        """The values that a text about the position may use."""
        hand, other, top, _ = self.position
        return {
            "mine": self._cards(hand),
            "theirs": self._cards(other.known),
            "unseen": self._cards(other.unseen),
            "hidden": other.hidden,
            "top": top,
            "name": self.name,
        }

    def picture(self, deck: Deck) -> Picture:
        hand, other, top, _ = self.position
        drawing = side_by_side(
            deck.hand(hand, self.texts.plain("you"), seat=0),
            deck.table(top, self.texts.plain("table"), seat=1),
            deck.hand(other.known, self.name, seat=1),
        )
        return Picture(drawing, self.texts.plain("open.alt", **self.facts()))

    def steps(self, best: Move, others: list[Move]) -> Iterator[Rich]:
        """The worked solution: the choices, why `best` wins, and why each other move fails."""
        moves = [self.label(move) for move in sorted((best, *others))]
        yield self._say("start", moves=moves, **self.facts())
        yield self._step("wins", best, self.after(best))
        yield from map(self._losing_step, others)
        if self.readings.hold_back != "nothing":
            yield self.texts.rich("king")

    def loss(self, move: Move) -> Rich:
        """The feedback for a pupil who chose this losing move."""
        return rich(" ".join(self._lines(move, self.after(move))))

    def _losing_step(self, move: Move) -> Rich:
        return self._step("loses", move, self.after(move))

    def _say(self, key: str, **values: object) -> Rich:
        return self.texts.rich(f"open.{key}", **values)

    def _step(self, key: str, move: Move, later: HiddenPosition, **values: object) -> Rich:
        lines = self._lines(move, later)
        return self._say(key, move=self.label(move), lines=lines, name=self.name, **values)

    def _lines(self, move: Move, later: HiddenPosition) -> list[str]:
        first = self._turn(self.position, move, later)
        return [
            self.texts.plain("line", turns=[first, *self._turns(later, line)])
            for line in search.lines(later, self.readings)
        ]

    def _turns(self, position: HiddenPosition, line: search.Line) -> Iterator[str]:
        for move in line:
            later = successors(position, self.readings)[move]
            yield self._turn(position, move, later)
            position = later

    def _turn(self, before: HiddenPosition, move: Move, after: HiddenPosition) -> str:
        laid = move in rules.answers((move.rank,), before.top, self.readings)
        ranks = {legal.rank for legal in successors(before, self.readings)}
        # The lines leave out a king that is thrown by choice.
        forced = move.rank == KING or ranks == {move.rank}
        name = None if before.turn == 1 else self.name
        told = _turn(name, move, laid, forced, self.language)
        left = after.other.known + after.other.unseen
        lacks = tuple(r for r in dict.fromkeys(before.other.unseen) if r not in (move.rank, *left))
        if name and not laid and lacks and after.winner is None:
            return self.texts.plain("hidden.lacks", turn=told, lacks=self._cards(lacks))
        return told

    def _cards(self, ranks: Hand) -> list[str]:
        return [_card(rank, self.language) for rank in ranks]


class HiddenStory(Story):
    """An endgame in which some of the opponent's cards lie face down."""

    def picture(self, deck: Deck) -> Picture:
        hand, other, top, _ = self.position
        backs = [(cards.back(), place * _STEP_FACE_DOWN, 0) for place in range(other.hidden)]
        faces = [
            (
                deck.card(rank, seat=None if rank in NUMBERS else 1),
                other.hidden * _STEP_FACE_DOWN + place * STEP,
                0,
            )
            for place, rank in enumerate(other.known)
        ]
        table = (
            deck.hand(hand, self.texts.plain("you"), seat=0),
            deck.table(top, self.texts.plain("table"), seat=1),
            svg.captioned(svg.place(backs + faces), self.name),
        )
        unseen = deck.hand(other.unseen, self.texts.plain("hidden.possible"), seat=1)
        drawing = side_by_side(*table, unseen)
        if drawing.width > _WIDEST:
            drawing = svg.scaled(drawing, (_WIDEST - 1) / drawing.width)
        return Picture(drawing, self.texts.plain("hidden.alt", **self.facts()))

    def loss(self, move: Move) -> Rich:
        return self._losing_step(move)

    def _losing_step(self, move: Move) -> Rich:
        later = self.after(move)
        if (draw := search.beating_draw(later, self.readings)) is None:
            return self._step("guess", move, later)
        key = "loses" if search.is_gamble(later, self.readings) else "always-loses"
        return self._step(key, move, later.given(draw), draw=self._cards(draw))

    def _say(self, key: str, **values: object) -> Rich:
        return self.texts.rich(f"hidden.{key}", **values)


@lru_cache
def _card(rank: int, language: Language) -> str:
    return Texts(language, _TEXTS).plain("card", rank=rank)


@lru_cache
def _label(move: Move, language: Language) -> str:
    return Texts(language, _TEXTS).plain("move", rank=move.rank, value=move.value)


@lru_cache(1 << 12)
def _turn(name: str | None, move: Move, laid: bool, forced: bool, language: Language) -> str:
    """Without a name it is the reader's own turn."""
    texts = Texts(language, _TEXTS)
    key = f"turn.{'lay' if laid else 'throw'}.{'forced' if forced else 'free'}"
    played = texts.plain("played", rank=move.rank, value=move.value)
    return texts.plain(key, who=name or "du", card=played)
