"""A ladder of open endgames for two, each with one winning move and the solver's every reply."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from explain.chance import Chance
from explain.delkonge.endgames import search as endgames
from explain.delkonge.table.lookups import MOVES
from verify import budget
from verify.cards import FACES, KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.rules import Hand, Move, Position, Readings
from verify.delkonge.wins import search
from verify.engines.search import solve as plain
from verify.errors import Disagreement, LimitReached
from verify.results import Json

PUPIL, OPPONENT = 1, 2


class _Rung(NamedTuple):
    """One step of the ladder: how long its win is, and what the pupil holds."""

    length: int
    """The pupil's moves in the fastest win, against the best defence."""
    cards: int
    faces: int


_RUNGS = (
    _Rung(length=1, cards=3, faces=1),
    _Rung(length=1, cards=4, faces=1),
    _Rung(length=2, cards=4, faces=2),
    _Rung(length=2, cards=5, faces=2),
    _Rung(length=3, cards=5, faces=2),
    _Rung(length=3, cards=5, faces=3),
    _Rung(length=4, cards=6, faces=3),
    _Rung(length=5, cards=6, faces=3),
)
_MOST_DRAWS = 20_000


class Outcome(NamedTuple):
    """What comes of one of the pupil's moves."""

    wins: bool
    reply: Move | None
    then: Position | None
    """Where the pupil moves next. None when the game is over."""


class Choice(NamedTuple):
    """The pupil's moves in one position."""

    outcomes: dict[Move, Outcome]
    best: Move


class Puzzle(NamedTuple):
    start: Position
    length: int
    turns: dict[Position, Choice]
    """Every position that the pupil can come to move in, the start first."""

    def to_json(self) -> Json:
        places: dict[Position | None, int] = {p: place for place, p in enumerate(self.turns)}
        return {
            "hands": [list(hand) for hand in self.start.hands],
            "top": self.start.top,
            "length": self.length,
            "turns": [
                {
                    "best": MOVES.index(turn.best),
                    "outcomes": {
                        MOVES.index(move): {
                            "wins": wins,
                            "reply": None if reply is None else MOVES.index(reply),
                            "then": places.get(then),
                        }
                        for move, (wins, reply, then) in turn.outcomes.items()
                    },
                }
                for turn in self.turns.values()
            ],
        }


class _Solver:
    """Best play from one start, and from every position that play reaches from it."""

    def __init__(self, start: Position, readings: Readings) -> None:
        self._readings = readings
        self._search = cache(search.engine(start, readings, compiled=False))

    def wins(self, position: Position) -> bool:
        return self._search(PUPIL, 1)(position)

    def margin(self, position: Position) -> int:
        """The cards that the winner keeps with best play, negative when the pupil loses."""
        seat, kept = PUPIL if self.wins(position) else OPPONENT, 1
        while self._search(seat, kept + 1)(position):
            kept += 1
        return kept if seat == PUPIL else -kept

    def after(self, position: Position) -> dict[Move, Position]:
        moves = rules.legal_moves(position, self._readings)
        return {move: rules.play(position, move, self._readings) for move in moves}

    def best(self, position: Position) -> Move:
        """The fastest win or the slowest loss. The king is not thrown while there is a choice."""
        after, sign = self.after(position), 1 if position.turn == PUPIL else -1
        return max(after, key=lambda move: (sign * self.margin(after[move]), move.rank != KING))

    def outcome(self, position: Position) -> Outcome:
        """What comes of the pupil's move that led to `position`."""
        if rules.winner(position) is not None:
            return Outcome(self.wins(position), None, None)
        reply = self.best(position)
        then = rules.play(position, reply, self._readings)
        return Outcome(self.wins(position), reply, then if rules.winner(then) is None else None)


def ladder(readings: Readings, seed: int) -> list[Puzzle]:
    return [_find(rung, readings, Chance("delkonge ladder", seed, *rung)) for rung in _RUNGS]


def _find(rung: _Rung, readings: Readings, chance: Chance) -> Puzzle:
    deals = filter(endgames.fits_one_deck, _deals(rung, readings, chance))
    for endgame, best in endgames.with_one_winning_move(deals, readings):
        start = endgame.opened(())
        solver = _Solver(start, readings)
        if rung.cards - solver.margin(start) == rung.length and endgames.reachable(start, readings):
            second = plain.solve(rules.Game(start, readings))
            if list(second.winning_moves) != [best] or len(second.line[::2]) != rung.length:
                raise Disagreement(f"The routes do not agree on the fastest win in {start}.")
            return Puzzle(start, rung.length, _turns(start, solver))
    raise LimitReached(f"No puzzle of {rung.length} moves was found. Try another seed.")


def _deals(rung: _Rung, readings: Readings, chance: Chance) -> Iterator[HiddenPosition]:
    for _ in range(_MOST_DRAWS):
        budget.checkpoint(f"looking for a puzzle that is won in {rung.length} moves")
        mine = _hand(rung.cards, rung.faces, chance)
        theirs = _hand(rung.cards - chance.below(2), chance.between(1, rung.faces), chance)
        tops = chance.shuffled(endgames.tops_with_a_choice(mine, readings))
        yield from (endgames.face_up(mine, theirs, top) for top in tops if top in NUMBERS)


def _hand(size: int, faces: int, chance: Chance) -> Hand:
    numbers = [chance.pick(NUMBERS) for _ in range(size - faces)]
    return (*sorted(numbers), *FACES[-faces:])


def _turns(start: Position, solver: _Solver) -> dict[Position, Choice]:
    turns: dict[Position, Choice] = {}
    waiting = [start]
    while waiting:
        if (position := waiting.pop()) not in turns:
            outcomes = {move: solver.outcome(p) for move, p in solver.after(position).items()}
            turns[position] = Choice(outcomes, solver.best(position))
            waiting += [then for _, _, then in outcomes.values() if then is not None]
    return turns
