"""What may be done with each card of a Delkonge hand, in Norwegian."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from explain.delkonge.turns import is_named
from explain.document.blocks import Drawing
from explain.draw import cards
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.screens import RuleQuestion
from verify.cards import FACES, KING, Rank
from verify.delkonge import reasons, rules
from verify.delkonge.card_effects import moves_of
from verify.delkonge.reasons import Ground, Misfit
from verify.delkonge.rules import Hand, Move, Position, Readings

HAND_SUIT = cards.Suit.HEARTS
TEXTS = "delkonge/studio.legal"

_THROWS = (Ground.FORCED_THROW, Ground.CHOSEN_THROW)
_DIVIDING = (Ground.SAME, Ground.MULTIPLE, Ground.DIVISOR, Ground.ONE)
_WHY_NOT = {
    Misfit.ONLY_THROWN: "why-not.only-thrown",
    Misfit.EQUAL: "why-not.equal",
    Misfit.REMAINDER: "why-not.remainder",
}


@dataclass(frozen=True)
class Ruling:
    rank: Rank
    values: tuple[int, ...]
    """What the card may count as. Empty if it may not be played."""
    drawing: Drawing
    title: str
    why: str
    arithmetic: tuple[str, ...]


def rulings(hand: Hand, top: int | None, readings: Readings, language: Language) -> list[Ruling]:
    """One for each card, or two for a jack that is laid as one value and thrown as the other."""
    # The others' cards do not bear on a move, so one opponent with a king stands for them.
    judge = _Judge(Position((hand, (KING,)), top), readings, Texts(language, TEXTS))
    return [ruling for rank in dict.fromkeys(hand) for ruling in judge.card(rank)]


def open_questions(
    hand: Hand, laid: Move | None, readings: Readings, questions: Iterable[RuleQuestion]
) -> dict[Rank, list[RuleQuestion]]:
    """For each card, the questions whose answer changes what may be done with it.

    Only the questions that neither the rule text nor a house rule has answered are counted.
    """
    unanswered = [
        question
        for question in questions
        if question.verdict == "open" and question.id not in readings.house_rules()
    ]
    standing = ([a.reading for a in question.answers if a.stands] for question in unanswered)
    moves = {}
    for answers in product(*standing):
        chosen = readings.choosing({q.id: a for q, a in zip(unanswered, answers, strict=True)})
        top = rules.top_after(laid, chosen) if laid else None
        moves[answers] = set(rules.hand_moves(hand, top, chosen))
    found: dict[Rank, list[RuleQuestion]] = {}
    for one, other in combinations(moves, 2):
        differing = [q for q, a, b in zip(unanswered, one, other, strict=True) if a != b]
        if len(differing) == 1:
            for move in moves[one] ^ moves[other]:
                if differing[0] not in found.setdefault(move.rank, []):
                    found[move.rank] += differing
    return found


@dataclass(frozen=True)
class _Judge:
    position: Position
    readings: Readings
    texts: Texts

    def card(self, rank: Rank) -> Iterator[Ruling]:
        grounds = {
            move.value: reasons.ground(self.position, move, self.readings)
            for move in rules.legal_moves(self.position, self.readings)
            if move.rank == rank
        }
        if laid := {value: ground for value, ground in grounds.items() if ground not in _THROWS}:
            yield self._allowed(rank, "lay", laid)
        if thrown := {value: ground for value, ground in grounds.items() if ground in _THROWS}:
            yield self._allowed(rank, "throw", thrown)
        if not grounds:
            yield self._refused(rank)

    def _allowed(self, rank: Rank, action: str, grounds: dict[int, Ground]) -> Ruling:
        why = [
            self.texts.plain(
                f"why.{ground.name.lower()}",
                values=[value for value in grounds if grounds[value] is ground],
                top=self.position.top,
            )
            for ground in dict.fromkeys(grounds.values())
        ]
        if rank == KING:
            why.append(self.texts.plain("why.king"))
        values = tuple(grounds)
        return Ruling(
            rank,
            values,
            cards.card(rank, HAND_SUIT, mark="yes"),
            self.texts.plain(action, rank=rank, values=values if is_named(rank) else ()),
            " ".join(why),
            self._divisions(value for value in values if grounds[value] in _DIVIDING),
        )

    def _refused(self, rank: Rank) -> Ruling:
        causes = {
            move.value: reasons.card_fit(move, self.position.top, self.readings)
            for move in moves_of(rank)
        }
        why = [self.texts.plain(key) for cause, key in _WHY_NOT.items() if cause in causes.values()]
        misfits = [value for value, cause in causes.items() if cause is Misfit.REMAINDER]
        if rank in FACES:
            why.append(self._not_thrown(rank))
        drawing = cards.card(rank, HAND_SUIT, mark="no")
        title = self.texts.plain("card", rank=rank, value=None)
        return Ruling(rank, (), drawing, title, " ".join(why), self._divisions(misfits))

    def _not_thrown(self, rank: Rank) -> str:
        hand, top = self.position.hand, self.position.top
        if rank != (lowest := rules.lowest_face(hand)):
            return self.texts.plain("why-not.order", lowest=lowest)
        playable = {move.rank for move in rules.answers(hand, top, self.readings)}
        binding = sorted(playable.intersection(rules.binding_ranks(self.readings)))
        return self.texts.plain("why-not.must-lay", ranks=binding)

    def _divisions(self, values: Iterable[int]) -> tuple[str, ...]:
        if (top := self.position.top) is None:
            return ()
        return tuple(norsk.division(max(value, top), min(value, top)) for value in values)
