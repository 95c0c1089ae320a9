"""An endgame for two, in which exactly one move forces a win."""

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.deck import Deck
from explain.delkonge.endgames import draws, search
from explain.delkonge.endgames.draws import HiddenHands, HiddenShape, OpenHands, OpenShape
from explain.delkonge.endgames.stories import HiddenStory, Story
from explain.delkonge.exercises import parts
from explain.document.blocks import as_plain
from explain.exercises import own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Mistake, Option, Options, Quiz, Wording, any_prompt
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import JACK, JOKER, KING, NUMBERS, QUEEN, card_name
from verify.delkonge import notation
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.notation import format_move, format_position, parse_move, parse_position
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.errors import BadInput
from verify.results import Json

_MOST_CARDS, _MOST_LINES = 6, 16
"""In a hand or among the unseen cards of a teacher's own position, and in its explanation."""
_OPPONENTS = ("Ida", "Jonas", "Nora", "Emil")

_K, _QK = (KING,), (QUEEN, KING)
_FOUR_CARDS = (OpenHands(4, _QK, _QK), OpenHands(4, _K, _QK))
# By level and difficulty.
_SHAPES = {
    1: (
        OpenShape((OpenHands(3, _K, _K),), depths=(2,), most_lines=2, highest_once_in=4),
        OpenShape(
            (OpenHands(3, _K, _K), OpenHands(4, _QK, _K)),
            depths=(2, 4),
            most_lines=3,
            highest_once_in=5,
        ),
        OpenShape(
            (OpenHands(4, _QK, _K), OpenHands(4, _K, _K)),
            depths=(2, 4),
            most_lines=4,
            highest_once_in=5,
        ),
    ),
    2: (
        OpenShape(_FOUR_CARDS, depths=(4,), most_lines=3, highest_once_in=25),
        OpenShape(_FOUR_CARDS, depths=(4, 6), most_lines=5, highest_once_in=25),
        OpenShape(
            (OpenHands(4, _K, _QK), OpenHands(5, _QK, _QK)),
            depths=(4, 6),
            most_lines=5,
            highest_once_in=15,
        ),
    ),
}
_ONE_HIDDEN = (HiddenHands(3, _K, 1, _K), HiddenHands(3, _K, 0, _QK))
_TWO_HIDDEN = (HiddenHands(3, _K, 0, _K), HiddenHands(4, _K, 0, _QK), HiddenHands(3, _QK, 0, _QK))
# Level 3, by difficulty.
_HIDDEN_SHAPES = (
    HiddenShape(_ONE_HIDDEN, hidden=1, unseen=3, most_lines=5),
    HiddenShape(_TWO_HIDDEN, hidden=2, unseen=3, most_lines=7),
    HiddenShape(_TWO_HIDDEN, hidden=2, unseen=4, most_lines=8),
)


class WinningMove(Kind):
    """Level 1 is won at once, 2 adds a queen to get past, and 3 has face-down cards."""

    id = "winning-move"
    games = ("delkonge",)
    years = range(5, 11)
    aims = ("KM13262",)
    summary = "finds the one card that forces a win, and says why"
    texts = "delkonge/exercises/winning_move"
    place = 80

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        difficulty = difficulty.resolved(chance)
        readings = context.rules[Readings]
        if context.level == 3:
            found = draws.draw_hidden(_HIDDEN_SHAPES[difficulty], readings, chance)
            return None if found is None else _hidden_given(found)
        found = draws.draw_open(_SHAPES[context.level][difficulty], readings, chance)
        return None if found is None else {"position": format_position(found.opened(()))}

    def solve(self, given: Json, context: Context) -> Json:
        winning = search.winning_moves(_endgame(given), context.rules[Readings])
        return {"move": format_move(winning[0])}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        search.confirm(_endgame(given), parse_move(answer["move"]), context.rules[Readings])

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        best, name = parse_move(answer["move"]), chance.pick(_OPPONENTS)
        hidden = "unseen" in given
        story = (HiddenStory if hidden else Story)(_endgame(given), readings, language, name)
        asking, facts = texts.under("hidden") if hidden else texts, story.facts()
        others = [move for move in story.choices() if move != best]
        jack = any(move.rank == JACK for move in (best, *others))
        prompt = any_prompt(asking, chance, context.needs_few_words, jack=jack, **facts)
        options = [Option(story.label(move), False, as_plain(story.loss(move))) for move in others]
        return Wording(
            prompt=prompt,
            picture=story.picture(Deck(context.letters, chance)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=3,
            rules=rule_sentences.playing(readings, language),
            answer=texts.rich("answer", move=story.label(best)),
            short_answer=story.label(best),
            steps=tuple(story.steps(best, others)),
            mistakes=tuple(_mistake(story, move, texts) for move in others),
            quiz=Quiz(prompt, Options((Option(story.label(best), True), *options))),
            quick=parts.quick(
                asking.plain("quick", **facts), story.label(best), map(story.label, others)
            ),
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("position",), ("unseen",))
        text, readings = own_situation.text(fields, "position"), context.rules[Readings]
        if notation.HIDDEN in text:
            return _read_hidden(text, own_situation.cards(fields, "unseen"), readings)
        if "unseen" in fields:
            raise BadInput.because(
                "own.none-hidden",
                "'unseen' needs a ? in seat 2's hand. Add one, or remove 'unseen'.",
                field="unseen",
            )
        position = parse_position(text)
        _require_small_duel(position)
        _require_one_to_find(
            search.face_up(position.hands[0], position.hands[1], position.top), readings
        )
        return {"position": format_position(position)}


def _hidden_given(position: HiddenPosition) -> Json:
    return {
        "position": notation.format_hidden_position(position),
        "unseen": parts.names(position.other.unseen),
    }


def _endgame(given: Json) -> HiddenPosition:
    if "unseen" in given:
        return notation.parse_hidden_position(given["position"], parts.ranks_of(given["unseen"]))
    (mine, theirs), top, _ = parse_position(given["position"])
    return search.face_up(mine, theirs, top)


def _mistake(story: Story, move: Move, texts: Texts) -> Mistake:
    name = _misconception(story, move)
    return Mistake(story.label(move), texts.rich(f"shows.{name}"), name)


def _misconception(story: Story, move: Move) -> str:
    """The misconception that most likely leads a pupil to this move."""
    if isinstance(story, HiddenStory):
        if search.is_gamble(story.after(move), story.readings):
            return "hopeful"
    elif move == max(story.choices()):
        return "highest"
    return "short-sighted"


def _read_hidden(text: str, unseen: Hand, readings: Readings) -> Json:
    position = notation.parse_hidden_position(text, unseen)
    if len(unseen) > _MOST_CARDS:
        raise BadInput.because(
            "own.unseen",
            "'unseen' has {count} cards. Give at most {most}.",
            count=len(unseen),
            most=_MOST_CARDS,
            field="unseen",
        )
    for draw in position.other.draws():
        _require_small_duel(position.opened(draw))
    if position.top in NUMBERS:
        own_situation.require_one_deck(
            [*position.hand, *position.other.known, *unseen, position.top]
        )
    _require_one_to_find(position, readings)
    return _hidden_given(position)


def _require_one_to_find(position: HiddenPosition, readings: Readings) -> None:
    if not (winning := search.winning_moves(position, readings)):
        raise BadInput.because("own.no-win", "No move forces a win for seat 1 here. Change a card.")
    if len(winning) > 1:
        moves = ", ".join(map(format_move, winning))
        raise BadInput.because(
            "own.wins", "More than one move forces a win here: {moves}. Change a card.", moves=moves
        )
    if len(search.choices(position, readings)) < 2:
        raise BadInput.because(
            "own.one-move", "Seat 1 has only one move, so there is nothing to find. Add a card."
        )
    if (lines := search.line_count(position, readings)) > _MOST_LINES:
        raise BadInput.because(
            "own.long",
            "This is too big to explain: it takes {lines} lines of play, and the key has "
            "room for {most}. Remove some cards.",
            lines=lines,
            most=_MOST_LINES,
        )


def _require_small_duel(position: Position) -> None:
    if len(position.hands) != 2 or not all(position.hands):
        raise BadInput.because(
            "own.two-hands", "This exercise is for two players who are both in. Give two hands."
        )
    if (size := max(map(len, position.hands))) > _MOST_CARDS:
        raise BadInput.because(
            "own.hand",
            "This is too big to explain: a hand has {count} cards. Give at most {most}.",
            count=size,
            most=_MOST_CARDS,
        )
    held = [rank for hand in position.hands for rank in hand]
    if JOKER in held:
        raise BadInput.because(
            "own.joker-values",
            "A joker has too many values to explain. Replace it with another card.",
        )
    if (top := position.top) in NUMBERS:
        own_situation.require_one_deck([*held, top])
    elif top in position.hands[1]:
        raise BadInput.because(
            "own.still-held",
            "The top value {top} is the {card} that seat 2 has just played, but seat 2 "
            "still holds it. Change the value after @.",
            top=top,
            card=card_name(top),
        )
