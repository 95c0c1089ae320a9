"""An endgame for two with open hands, in which exactly one move forces a win."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from explain.document import Picture, Rich
from explain.exercises import delkonge_parts as parts
from explain.exercises import delkonge_rules, own
from explain.exercises.chance import Chance
from explain.exercises.delkonge_history import history
from explain.exercises.model import Context, Kind, Mistake, Option, Options, Quiz, Stage, Wording
from explain.norsk import Language
from explain.texts import Texts
from verify.cards import ACE, JACK, JOKER, KING, NUMBERS, QUEEN, card_name
from verify.delkonge import rules, search
from verify.delkonge.notation import format_move, format_position, parse_move, parse_position
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.engines import solve as plain
from verify.errors import BadInput, Disagreement
from verify.results import Json

Line = tuple[Move, ...]

_YOU = 1
_MOST_CARDS, _MOST_LINES = 6, 16
"""In a hand of a teacher's own position, and in its explanation."""
_OPPONENTS = ("Ida", "Jonas", "Nora", "Emil")
_LAID = (2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9, 9, 10, 10)
_REMEMBERED = 1 << 16


class _Shape(NamedTuple):
    hands: tuple[tuple[int, Hand, Hand], ...]
    """The size of your hand, your face cards, and the opponent's, who may have a card fewer."""
    depths: tuple[int, ...]
    """Moves in the longest line of the win."""
    most_lines: int
    highest_once_in: int
    """How seldom a draw looks for a position in which the highest card wins."""


_K, _QK, _JQK = (KING,), (QUEEN, KING), (JACK, QUEEN, KING)
_FOUR_CARDS = ((4, _QK, _QK), (4, _K, _QK))
_FIVE_CARDS = ((5, _QK, _QK), (5, _JQK, _JQK), (5, _QK, _JQK), (5, _JQK, _QK))
# By level and stage.
_SHAPES = {
    1: (
        _Shape(((3, _K, _K),), (2,), 2, 4),
        _Shape(((3, _K, _K), (4, _QK, _K)), (2, 4), 3, 5),
        _Shape(((4, _QK, _K), (4, _K, _K)), (2, 4), 4, 5),
    ),
    2: (
        _Shape(_FOUR_CARDS, (4,), 3, 25),
        _Shape(_FOUR_CARDS, (4, 6), 5, 25),
        _Shape(((4, _K, _QK), (5, _QK, _QK)), (4, 6), 5, 15),
    ),
    3: (
        _Shape(_FIVE_CARDS, (6,), 6, 8),
        _Shape(_FIVE_CARDS, (6, 8), 8, 8),
        _Shape(_FIVE_CARDS, (8,), 8, 8),
    ),
}


class WinningMove(Kind):
    """Level 1 is won at once, 2 adds a queen to get past, and 3 takes three or four turns."""

    id = "winning-move"
    games = ("delkonge",)
    years = range(5, 11)
    aims = ("KM13262", "KM13300")
    summary = "finds the one card that forces a win, and says why"
    texts = "exercise_winning_move"

    def draw(self, context: Context, stage: Stage, chance: Chance) -> Json | None:
        if stage == Stage.SPARE:
            stage = Stage(chance.below(Stage.SPARE))
        if context.level == 3:
            return _draw_level_3(context, stage, chance)
        return _draw_open(_SHAPES[context.level][stage], context.delkonge, chance)

    def solve(self, given: Json, context: Context) -> Json:
        solution = search.solve(parse_position(given["position"]), context.delkonge, compiled=False)
        return {"move": format_move(solution.winning_moves[0])}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        position = parse_position(given["position"])
        winning = plain.solve(rules.Game(position, context.delkonge)).winning_moves
        if len(winning) != 1 or list(winning) != _winning_moves(position, context.delkonge):
            raise Disagreement(f"The routes do not agree on one winning move in {given}.")
        parts.require_same(given, answer, {"move": format_move(winning[0])})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = Texts(language, f"{self.texts}.{self.id}"), context.delkonge
        position, best = parse_position(given["position"]), parse_move(answer["move"])
        story = _Story(position, readings, texts, chance.pick(_OPPONENTS))
        others = [move for move in _choices(position, readings) if move != best]
        highest = max(_choices(position, readings))
        jack = any(move.rank == JACK for move in (best, *others))
        prompt = texts.rich(parts.wording(chance), name=story.name, jack=jack)
        losses = {move: " ".join(story.lines(move)) for move in others}
        options = [Option(story.label(move), False, losses[move]) for move in others]
        return Wording(
            prompt=prompt,
            picture=story.picture(parts.Deck(context.letters, chance)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=3,
            rules=delkonge_rules.playing(readings, language),
            answer=texts.rich("answer", move=story.label(best)),
            short_answer=story.label(best),
            steps=tuple(story.steps(best, others)),
            mistakes=tuple(
                Mistake(
                    story.label(move),
                    texts.rich("slip.highest" if move == highest else "slip.short-sighted"),
                )
                for move in others
            ),
            quiz=Quiz(prompt, Options((Option(story.label(best), True), *options))),
            quick=parts.quick(
                texts.plain("quick", **story.facts()), story.label(best), map(story.label, others)
            ),
        )

    def adopt(self, fields: own.Fields, context: Context) -> Json:
        own.require_keys(fields, ("position",))
        position, readings = parse_position(own.text(fields, "position")), context.delkonge
        _require_small_duel(position)
        winning = _winning_moves(position, readings)
        if not winning:
            raise BadInput("No move forces a win for seat 1 here. Change a card.")
        if len(winning) > 1:
            moves = ", ".join(map(format_move, winning))
            raise BadInput(f"More than one move forces a win here: {moves}. Change a card.")
        if len(_choices(position, readings)) < 2:
            raise BadInput("Seat 1 has only one move, so there is nothing to find. Add a card.")
        if (lines := _line_count(position, readings)) > _MOST_LINES:
            raise BadInput(
                f"This is too big to explain: it takes {lines} lines of play, and the key has "
                f"room for {_MOST_LINES}. Remove some cards."
            )
        return {"position": format_position(position)}


def _require_small_duel(position: Position) -> None:
    if len(position.hands) != 2 or not all(position.hands):
        raise BadInput("This exercise is for two players who are both in. Give two hands.")
    if (size := max(map(len, position.hands))) > _MOST_CARDS:
        raise BadInput(
            f"This is too big to explain: a hand has {size} cards. Give at most {_MOST_CARDS}."
        )
    held = [rank for hand in position.hands for rank in hand]
    if JOKER in held:
        raise BadInput("A joker has too many values to explain. Replace it with another card.")
    if (top := position.top) in NUMBERS:
        parts.require_one_deck([*held, top])
    elif top in position.hands[1]:
        raise BadInput(
            f"The top value {top} is the {card_name(top)} that seat 2 has just played, but seat 2 "
            "still holds it. Change the value after @."
        )


def _draw_level_3(context: Context, stage: Stage, chance: Chance) -> Json | None:
    return _draw_open(_SHAPES[3][stage], context.delkonge, chance)


def _draw_open(shape: _Shape, readings: Readings, chance: Chance) -> Json | None:
    # Left to chance, the highest card would nearly always be right. So that is settled first.
    highest_wins = chance.below(shape.highest_once_in) == 0
    size, my_faces, their_faces = chance.pick(shape.hands)
    mine, theirs = _hand(size, my_faces, chance), _hand(size - chance.below(2), their_faces, chance)
    last_own = next(rank for rank in (QUEEN, JACK, ACE) if rank not in theirs)
    tops = [top for top in _open_tops(mine, readings) if top in NUMBERS or top == last_own]
    for top in chance.shuffled(tops):
        position = Position((mine, theirs), top)
        highest = max(_choices(position, readings))
        if (_winner(rules.play(position, highest, readings), readings) == _YOU) != highest_wins:
            continue
        if len(_winning_moves(position, readings)) == 1:
            break
    else:
        return None
    if max(map(len, _lines(position, readings))) not in shape.depths:
        return None
    if _line_count(position, readings) > shape.most_lines or not _reachable(position, readings):
        return None
    return {"position": format_position(position)}


@lru_cache(_REMEMBERED)
def _reachable(position: Position, readings: Readings) -> bool:
    return history(position, readings) is not None


def _hand(size: int, faces: Hand, chance: Chance) -> Hand:
    return tuple(sorted((*faces, *chance.sample(_LAID, size - len(faces)))))


@lru_cache(_REMEMBERED)
def _open_tops(hand: Hand, readings: Readings) -> tuple[int, ...]:
    """The top values on which this hand has several cards to choose from."""
    return tuple(
        top
        for top in range(ACE, KING)
        if len({move.rank for move in rules.hand_moves(hand, top, readings)} - {KING}) > 1
    )


def _choices(position: Position, readings: Readings) -> tuple[Move, ...]:
    """The legal moves, but for throwing the king by choice, which loses at once."""
    return _hand_choices(position.hand, position.top, readings)


@lru_cache(_REMEMBERED)
def _hand_choices(hand: Hand, top: int | None, readings: Readings) -> tuple[Move, ...]:
    moves = rules.hand_moves(hand, top, readings)
    return tuple(move for move in moves if move.rank != KING) or moves


@lru_cache(_REMEMBERED)
def _winner(position: Position, readings: Readings) -> int:
    if (seat := rules.winner(position)) is not None:
        return seat
    mover = position.turn
    after = (rules.play(position, move, readings) for move in _choices(position, readings))
    return mover if any(_winner(later, readings) == mover for later in after) else 3 - mover


def _winning_moves(position: Position, readings: Readings) -> list[Move]:
    return [
        move
        for move in _choices(position, readings)
        if _winner(rules.play(position, move, readings), readings) == position.turn
    ]


@lru_cache(_REMEMBERED)
def _lines(position: Position, readings: Readings) -> tuple[Line, ...]:
    """The winner's plan that is briefest to tell, against every choice of the loser's."""
    if rules.winner(position) is not None:
        return ((),)
    if winning := _winning_moves(position, readings):
        plans = (_lines_after(position, move, readings) for move in winning)
        return min(plans, key=lambda lines: sum(map(len, lines)))
    choices = _choices(position, readings)
    return tuple(line for move in choices for line in _lines_after(position, move, readings))


def _lines_after(position: Position, move: Move, readings: Readings) -> tuple[Line, ...]:
    return tuple((move, *line) for line in _lines(rules.play(position, move, readings), readings))


def _line_count(position: Position, readings: Readings) -> int:
    return sum(len(_lines_after(position, move, readings)) for move in _choices(position, readings))


class _Story(NamedTuple):
    """A position in words and cards, told to seat 1."""

    position: Position
    readings: Readings
    texts: Texts
    name: str

    def label(self, move: Move) -> str:
        return _label(move, self.texts.language)

    def facts(self) -> dict[str, object]:
        mine, theirs = (
            [self.texts.plain("card", rank=rank) for rank in hand] for hand in self.position.hands
        )
        return {"mine": mine, "theirs": theirs, "top": self.position.top, "name": self.name}

    def picture(self, deck: parts.Deck) -> Picture:
        mine, theirs = self.position.hands
        drawing = parts.side_by_side(
            deck.hand(mine, self.texts.plain("you"), seat=0),
            deck.table(self.position.top, self.texts.plain("table"), seat=1),
            deck.hand(theirs, self.name, seat=1),
        )
        return Picture(drawing, self.texts.plain("alt", **self.facts()))

    def lines(self, first: Move) -> Iterator[str]:
        for line in _lines_after(self.position, first, self.readings):
            states = rules.replay(self.position, line, self.readings)
            turns = [self._turn(state, move) for state, move in zip(states, line, strict=False)]
            yield self.texts.plain("line", turns=turns)

    def _turn(self, state: Position, move: Move) -> str:
        laid = move in rules.answers(state.hand, state.top, self.readings)
        forced = {move.rank} == {m.rank for m in rules.legal_moves(state, self.readings)}
        key = f"turn.{'lay' if laid else 'throw'}.{'forced' if forced else 'free'}"
        return _turn(key, None if state.turn == _YOU else self.name, move, self.texts.language)

    def steps(self, best: Move, others: list[Move]) -> Iterator[Rich]:
        moves = [self.label(move) for move in sorted((best, *others))]
        yield self.texts.rich("step.start", moves=moves, **self.facts())
        for move in (best, *others):
            key = "step.wins" if move == best else "step.loses"
            lines = list(self.lines(move))
            yield self.texts.rich(key, move=self.label(move), lines=lines, name=self.name)
        if self.readings.hold_back != "nothing":
            yield self.texts.rich("step.king")


def _texts(language: Language) -> Texts:
    return Texts(language, f"{WinningMove.texts}.{WinningMove.id}")


@lru_cache
def _label(move: Move, language: Language) -> str:
    return _texts(language).plain("move", rank=move.rank, value=move.value)


@lru_cache(_REMEMBERED)
def _turn(key: str, name: str | None, move: Move, language: Language) -> str:
    card = _texts(language).plain("played", rank=move.rank, value=move.value)
    return _texts(language).plain(key, who=name or "du", card=card)
