"""An endgame for two, in which exactly one move forces a win."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar, NamedTuple

from explain.chance import Chance
from explain.delkonge.endgames import hidden_endgames
from explain.delkonge.endgames import move_words as words
from explain.delkonge.endgames.hidden_endgames import Line, reachable, tops_with_a_choice
from explain.delkonge.endgames.hidden_story import HiddenStory
from explain.delkonge.exercises import parts, rule_sentences
from explain.document.blocks import Picture, Rich, as_plain, rich
from explain.exercises import own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Mistake, Option, Options, Quiz, Wording
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import ACE, JACK, JOKER, KING, NUMBERS, QUEEN, card_name
from verify.delkonge import notation, rules
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.notation import format_move, format_position, parse_move, parse_position
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.delkonge.wins import search
from verify.engines.search import solve as plain
from verify.errors import BadInput, Disagreement
from verify.results import Json

_YOU = 1
_MOST_CARDS, _MOST_LINES = 6, 16
"""In a hand or among the unseen cards of a teacher's own position, and in its explanation."""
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


_K, _QK = (KING,), (QUEEN, KING)
_FOUR_CARDS = ((4, _QK, _QK), (4, _K, _QK))
# By level and difficulty.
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
}
_TWO_HIDDEN = ((3, _K, 0, _K), (4, _K, 0, _QK), (3, _QK, 0, _QK))
# Level 3, by difficulty.
_HIDDEN_SHAPES = (
    hidden_endgames.Shape(((3, _K, 1, _K), (3, _K, 0, _QK)), hidden=1, unseen=3, most_lines=5),
    hidden_endgames.Shape(_TWO_HIDDEN, hidden=2, unseen=3, most_lines=7),
    hidden_endgames.Shape(_TWO_HIDDEN, hidden=2, unseen=4, most_lines=8),
)


class WinningMove(Kind):
    """Level 1 is won at once, 2 adds a queen to get past, and 3 has face-down cards."""

    id = words.SECTION
    games = ("delkonge",)
    years = range(5, 11)
    aims = ("KM13262", "KM13300")
    summary = "finds the one card that forces a win, and says why"
    texts = words.FILE
    place = 80
    mixes: ClassVar = {6: 4, 7: 4, 8: 4, 9: 4, 10: 3}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        if difficulty == Difficulty.ANY:
            difficulty = Difficulty(chance.below(Difficulty.ANY))
        if context.level == 3:
            found = hidden_endgames.draw(
                _HIDDEN_SHAPES[difficulty], context.rules[Readings], chance
            )
            return None if found is None else _hidden_given(found)
        return _draw_open(_SHAPES[context.level][difficulty], context.rules[Readings], chance)

    def solve(self, given: Json, context: Context) -> Json:
        if "unseen" in given:
            winning = hidden_endgames.winning_moves(
                _hidden_position(given), context.rules[Readings]
            )
            return {"move": format_move(winning[0])}
        solution = search.solve(
            parse_position(given["position"]), context.rules[Readings], compiled=False
        )
        return {"move": format_move(solution.winning_moves[0])}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        readings = context.rules[Readings]
        if "unseen" in given:
            seen = _hidden_position(given)
            winning = hidden_endgames.winning_moves_by_listing(seen, readings)
            searched = hidden_endgames.winning_moves(seen, readings)
        else:
            position = parse_position(given["position"])
            winning = list(plain.solve(rules.Game(position, readings)).winning_moves)
            searched = _winning_moves(position, readings)
        if len(winning) != 1 or winning != searched:
            raise Disagreement(f"The routes do not agree on one winning move in {given}.")
        parts.require_same(given, answer, {"move": format_move(winning[0])})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = words.texts(language), context.rules[Readings]
        best, name = parse_move(answer["move"]), chance.pick(_OPPONENTS)
        story = (
            HiddenStory(_hidden_position(given), readings, texts, name)
            if "unseen" in given
            else _Story(parse_position(given["position"]), readings, texts, name)
        )
        others = [move for move in story.choices() if move != best]
        jack = any(move.rank == JACK for move in (best, *others))
        prompt = story.prompt(parts.wording(chance), jack)
        options = [Option(story.label(move), False, as_plain(story.loss(move))) for move in others]
        return Wording(
            prompt=prompt,
            picture=story.picture(parts.Deck(context.letters, chance)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=3,
            rules=rule_sentences.playing(readings, language),
            answer=texts.rich("answer", move=story.label(best)),
            short_answer=story.label(best),
            steps=tuple(story.steps(best, others)),
            mistakes=tuple(
                Mistake(story.label(move), texts.rich(story.slip(move))) for move in others
            ),
            quiz=Quiz(prompt, Options((Option(story.label(best), True), *options))),
            quick=parts.quick(story.question(), story.label(best), map(story.label, others)),
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("position",), ("unseen",))
        text, readings = own_situation.text(fields, "position"), context.rules[Readings]
        if notation.HIDDEN in text:
            return _adopt_hidden(text, own_situation.cards(fields, "unseen"), readings)
        if "unseen" in fields:
            raise BadInput("'unseen' needs a ? in seat 2's hand. Add one, or remove 'unseen'.")
        position = parse_position(text)
        _require_small_duel(position)
        _require_one_to_find(_winning_moves(position, readings), len(_choices(position, readings)))
        _require_room(_line_count(position, readings))
        return {"position": format_position(position)}


def _hidden_given(position: HiddenPosition) -> Json:
    return {
        "position": notation.format_hidden_position(position),
        "unseen": parts.names(position.other.unseen),
    }


def _hidden_position(given: Json) -> HiddenPosition:
    return notation.parse_hidden_position(given["position"], parts.ranks_of(given["unseen"]))


def _adopt_hidden(text: str, unseen: Hand, readings: Readings) -> Json:
    position = notation.parse_hidden_position(text, unseen)
    if len(unseen) > _MOST_CARDS:
        raise BadInput(f"'unseen' has {len(unseen)} cards. Give at most {_MOST_CARDS}.")
    for draw in position.other.draws():
        _require_small_duel(position.opened(draw))
    if position.top in NUMBERS:
        parts.require_one_deck([*position.hand, *position.other.known, *unseen, position.top])
    winning = hidden_endgames.winning_moves(position, readings)
    _require_one_to_find(winning, len(hidden_endgames.choices(position, readings)))
    _require_room(hidden_endgames.line_count(position, readings))
    return _hidden_given(position)


def _require_one_to_find(winning: list[Move], choices: int) -> None:
    if not winning:
        raise BadInput("No move forces a win for seat 1 here. Change a card.")
    if len(winning) > 1:
        moves = ", ".join(map(format_move, winning))
        raise BadInput(f"More than one move forces a win here: {moves}. Change a card.")
    if choices < 2:
        raise BadInput("Seat 1 has only one move, so there is nothing to find. Add a card.")


def _require_room(lines: int) -> None:
    if lines > _MOST_LINES:
        raise BadInput(
            f"This is too big to explain: it takes {lines} lines of play, and the key has "
            f"room for {_MOST_LINES}. Remove some cards."
        )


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


def _draw_open(shape: _Shape, readings: Readings, chance: Chance) -> Json | None:
    # Left to chance, the highest card would nearly always be right. So that is settled first.
    highest_wins = chance.below(shape.highest_once_in) == 0
    size, my_faces, their_faces = chance.pick(shape.hands)
    mine, theirs = _hand(size, my_faces, chance), _hand(size - chance.below(2), their_faces, chance)
    last_own = next(rank for rank in (QUEEN, JACK, ACE) if rank not in theirs)
    tops = [top for top in tops_with_a_choice(mine, readings) if top in NUMBERS or top == last_own]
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
    if _line_count(position, readings) > shape.most_lines or not reachable(position, readings):
        return None
    return {"position": format_position(position)}


def _hand(size: int, faces: Hand, chance: Chance) -> Hand:
    return tuple(sorted((*faces, *chance.sample(_LAID, size - len(faces)))))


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
        return words.label(move, self.texts.language)

    def choices(self) -> list[Move]:
        return list(_choices(self.position, self.readings))

    def prompt(self, key: str, jack: bool) -> Rich:
        return self.texts.rich(key, name=self.name, jack=jack)

    def question(self) -> str:
        return self.texts.plain("quick", **self.facts())

    def slip(self, move: Move) -> str:
        return "slip.highest" if move == max(self.choices()) else "slip.short-sighted"

    def loss(self, move: Move) -> Rich:
        return rich(" ".join(self.lines(move)))

    def facts(self) -> dict[str, object]:
        mine, theirs = (
            [words.card(rank, self.texts.language) for rank in hand] for hand in self.position.hands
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
        name = None if state.turn == _YOU else self.name
        return words.turn(name, move, laid, forced, self.texts.language)

    def steps(self, best: Move, others: list[Move]) -> Iterator[Rich]:
        moves = [self.label(move) for move in sorted((best, *others))]
        yield self.texts.rich("step.start", moves=moves, **self.facts())
        for move in (best, *others):
            key = "step.wins" if move == best else "step.loses"
            lines = list(self.lines(move))
            yield self.texts.rich(key, move=self.label(move), lines=lines, name=self.name)
        if self.readings.hold_back != "nothing":
            yield self.texts.rich("step.king")
