"""An endgame with face-down cards in words and pictures, told to seat 1."""

from collections.abc import Iterator
from typing import NamedTuple

from explain.delkonge.endgames import hidden_endgames as endgames
from explain.delkonge.endgames import move_words as words
from explain.delkonge.exercises import parts
from explain.document.blocks import Picture, Rich
from explain.draw import cards, svg
from explain.language.texts import Texts
from verify.cards import KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, successors
from verify.delkonge.rules import Hand, Move, Readings

_STEP, _STEP_FACE_DOWN, _WIDEST = 32, 26, 600


class HiddenStory(NamedTuple):
    position: HiddenPosition
    readings: Readings
    texts: Texts
    name: str

    def label(self, move: Move) -> str:
        return words.label(move, self.texts.language)

    def choices(self) -> list[Move]:
        return list(endgames.choices(self.position, self.readings))

    def facts(self) -> dict[str, object]:
        hand, other, top, _ = self.position
        return {
            "mine": self._cards(hand),
            "theirs": self._cards(other.known),
            "unseen": self._cards(other.unseen),
            "hidden": other.hidden,
            "top": top,
            "name": self.name,
        }

    def prompt(self, key: str, jack: bool) -> Rich:
        return self.texts.rich(
            f"hidden.{key}", name=self.name, hidden=self.position.other.hidden, jack=jack
        )

    def question(self) -> str:
        return self.texts.plain("hidden.quick", **self.facts())

    def picture(self, deck: parts.Deck) -> Picture:
        hand, other, top, _ = self.position
        backs = [(cards.back(), place * _STEP_FACE_DOWN, 0) for place in range(other.hidden)]
        faces = [
            (
                deck.card(rank, seat=None if rank in NUMBERS else 1),
                other.hidden * _STEP_FACE_DOWN + place * _STEP,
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
        drawing = parts.side_by_side(*table, unseen)
        if drawing.width > _WIDEST:
            drawing = svg.scaled(drawing, (_WIDEST - 1) / drawing.width)
        return Picture(drawing, self.texts.plain("hidden.alt", **self.facts()))

    def slip(self, move: Move) -> str:
        gamble = endgames.is_gamble(self._after(move), self.readings)
        return "slip.hopeful" if gamble else "slip.short-sighted"

    def loss(self, move: Move) -> Rich:
        later = self._after(move)
        if (draw := endgames.beating_draw(later, self.readings)) is None:
            return self._step("hidden.guess", move, later)
        key = "hidden.loses" if endgames.is_gamble(later, self.readings) else "hidden.always-loses"
        return self._step(key, move, later.given(draw), draw=self._cards(draw))

    def steps(self, best: Move, others: list[Move]) -> Iterator[Rich]:
        moves = [self.label(move) for move in sorted((best, *others))]
        yield self.texts.rich("hidden.start", moves=moves, **self.facts())
        yield self._step("hidden.wins", best, self._after(best))
        yield from map(self.loss, others)
        if self.readings.hold_back != "nothing":
            yield self.texts.rich("step.king")

    def _cards(self, ranks: Hand) -> list[str]:
        return [words.card(rank, self.texts.language) for rank in ranks]

    def _after(self, move: Move) -> HiddenPosition:
        return successors(self.position, self.readings)[move]

    def _step(self, key: str, move: Move, later: HiddenPosition, **values: object) -> Rich:
        first = self._turn(self.position, move, later)
        lines = [
            self.texts.plain("line", turns=[first, *self._turns(later, line)])
            for line in endgames.lines(later, self.readings)
        ]
        return self.texts.rich(key, move=self.label(move), lines=lines, name=self.name, **values)

    def _turns(self, position: HiddenPosition, line: endgames.Line) -> Iterator[str]:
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
        told = words.turn(name, move, laid, forced, self.texts.language)
        left = after.other.known + after.other.unseen
        lacks = tuple(r for r in dict.fromkeys(before.other.unseen) if r not in (move.rank, *left))
        if name and not laid and lacks and after.winner is None:
            return self.texts.plain("hidden.lacks", turn=told, lacks=self._cards(lacks))
        return told
