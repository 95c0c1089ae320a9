"""The whole game and the puzzles: seeded deals, of which the rules and the solver pick some."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from random import Random

from explain.delkonge.endgames.search import face_up, with_one_winning_move
from explain.delkonge.turns import Turn, turns
from verify.cards import ACE, FACES, JOKER, KING, NUMBERS, QUEEN, SUITS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.reasons import Ground
from verify.delkonge.rules import Hand, Move, Position, Readings, Setup
from verify.delkonge.wins import search
from verify.errors import Disagreement

GAMES_COMPARED = 10
PUZZLE_MOVES = 3
"""The solver's own moves."""

# The solver's and the opponent's hands: how many cards 2–10, and which other cards.
_PUZZLE_HANDS: tuple[tuple[tuple[int, Hand], tuple[int, Hand]], ...] = (
    ((3, FACES), (2, FACES)),
    ((3, (QUEEN, KING)), (3, (QUEEN, KING))),
    ((4, (KING,)), (3, (QUEEN, KING))),
)
_MOST_PUZZLE_SEEDS = 5000


@cache
def whole_game(setup: Setup, readings: Readings) -> tuple[Turn, ...]:
    """The shortest of the first few games that show every kind of move."""
    games = (_played(rules.deal(setup, Random(seed)), readings) for seed in count())
    instructive = (game for game in games if _is_instructive(game, setup))
    return min(islice(instructive, GAMES_COMPARED), key=len)


def _played(start: Position, readings: Readings) -> tuple[Turn, ...]:
    position, moves = start, []
    while rules.winner(position) is None:
        moves.append(_natural_move(position, readings))
        position = rules.play(position, moves[-1], readings)
    return turns(start, moves, readings)


def _natural_move(position: Position, readings: Readings) -> Move:
    """Throws only when forced, saves the ace and jokers, and else takes the highest value."""
    playable = rules.answers(position.hand, position.top, readings)
    return min(
        playable or rules.legal_moves(position, readings),
        key=lambda move: (move.rank in FACES, move.rank in (ACE, JOKER), -move.value),
    )


def _is_instructive(game: tuple[Turn, ...], setup: Setup) -> bool:
    """It opens with real divisions, both ways, and shows a joker if there are any."""
    opening = {turn.ground for turn in game[1:4] if turn.before.top != 1}
    has_joker = any(turn.move.rank == JOKER for turn in game)
    return opening >= {Ground.MULTIPLE, Ground.DIVISOR} and has_joker == bool(setup.jokers)


@dataclass(frozen=True)
class Puzzle:
    line: tuple[Turn, ...]
    """The only winning move, and then the fastest win against the longest defence."""
    mistakes: tuple[tuple[Turn, Turn], ...]
    """Each other card that fits, with a reply by which the opponent forces a win."""


@cache
def puzzles(players: int, readings: Readings) -> tuple[Puzzle, ...]:
    """Endgames in which all but two are out."""
    return tuple(_first_puzzle(kind, players, readings) for kind in range(len(_PUZZLE_HANDS)))


def _first_puzzle(kind: int, players: int, readings: Readings) -> Puzzle:
    for endgame, _ in with_one_winning_move(_deals(kind), readings):
        start = endgame.opened(())
        start = start._replace(hands=start.hands + ((),) * (players - 2))
        if puzzle := _as_puzzle(start, readings):
            return puzzle
    raise Disagreement(f"No puzzle of kind {kind} was found{readings.suffix()}.")


def _deals(kind: int) -> Iterator[HiddenPosition]:
    chance = Random(kind)
    for _ in range(_MOST_PUZZLE_SEEDS):
        deck = iter(sorted(NUMBERS * SUITS, key=lambda _: chance.random()))
        mine, theirs = (tuple(sorted((*islice(deck, n), *own))) for n, own in _PUZZLE_HANDS[kind])
        yield face_up(mine, theirs, next(deck))


def _as_puzzle(start: Position, readings: Readings) -> Puzzle | None:
    """None unless there are two numbers to choose from, and the win has the right length."""
    choices = rules.answers(start.hand, start.top, readings)
    if sum(move.rank in NUMBERS for move in choices) < 2:
        return None
    solution = search.solve(start, readings, compiled=False)
    if len(solution.line) != 2 * PUZZLE_MOVES:
        return None
    line = turns(start, solution.line, readings)
    if any(turn.ground is Ground.CHOSEN_THROW for turn in line):
        return None
    mistakes = []
    for move in choices:
        if move not in solution.winning_moves:
            after = search.solve(rules.play(start, move, readings), readings, compiled=False)
            mistake, punishment = turns(start, (move, after.line[0]), readings)
            mistakes.append((mistake, punishment))
    return Puzzle(line, tuple(mistakes))
