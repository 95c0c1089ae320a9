"""Certificates: the strategies behind a verdict on forced wins, for anyone to re-check."""

import json

from verify import budget
from verify.delkonge import rules
from verify.delkonge.card_effects import card_effects
from verify.delkonge.notation import format_move, format_position
from verify.delkonge.rules import STANDARD, Move, Position, Readings
from verify.delkonge.wins import forced, search
from verify.delkonge.wins.certificate_check import (
    FORMAT,
    MOST_MIB,
    CheckResult,
    Strategy,
    check,
    position_key,
    strategy_name,
)
from verify.errors import Disagreement
from verify.files import MIB
from verify.results import SCHEMA

__all__ = ["MOST_MIB", "CheckResult", "check", "make"]

_LINE_BYTES = 20
"""The most that a strategy's line adds to its position."""
_HEADING_BYTES = 4096
_POSITIONS_BETWEEN_CHECKPOINTS = 4096


def make(position: Position, readings: Readings = STANDARD) -> str:
    """Writes the winner's strategy or, if nobody can force a win, a strategy against each seat."""
    engine = search.engine(position, readings)
    writer = _Writer(position, readings)
    if found := forced.winning_seat(position, engine):
        fastest, _ = forced.fastest_win(position, *found, engine)
        writer.write(found[0], fastest, wins=True)
    else:
        for seat in range(1, len(position.hands) + 1):
            writer.write(seat, engine(seat, forced.ANY_WIN), wins=False)
    document = {
        "schema": SCHEMA,
        "format": FORMAT,
        "game": Readings.game,
        "rules": readings.to_json(),
        "position": format_position(position),
        "turn": position.turn,
        "forced_winner": found[0] if found else None,
        "strategies": writer.strategies,
    }
    text = json.dumps(document, indent=1) + "\n"
    if not (result := check(text)).sound:
        raise Disagreement(f"The plain rules refuse the search's strategy. {result.reason}")
    return text


class _Writer:
    def __init__(self, start: Position, readings: Readings) -> None:
        self.strategies: dict[str, Strategy] = {}
        self._start, self._readings = start, readings
        self._answers = card_effects(readings).answers
        self._bytes = _HEADING_BYTES

    def write(self, seat: int, seat_wins: forced.Wins, *, wins: bool) -> None:
        name = strategy_name(seat, wins=wins)
        strategy = self.strategies[name] = {}
        seen: set[Position] = set()
        waiting = [self._start]
        while waiting:
            position = waiting.pop()
            if position in seen or not position.hands[seat - 1]:
                continue
            if len(seen) % _POSITIONS_BETWEEN_CHECKPOINTS == 0:
                budget.checkpoint(f"{len(seen):,} positions of the strategy {name}")
            seen.add(position)
            options = [
                (move, rules.play(position, move, self._readings))
                for move in rules.legal_moves(position, self._readings)
            ]
            if options and (position.turn == seat) == wins:
                if len(options) > 1:
                    options.sort(key=lambda pair: (pair[1] not in seen, self._branching(*pair)))
                    options = [next(pair for pair in options if seat_wins(pair[1]) == wins)]
                self._record(strategy, position, options[0][0])
            waiting += (after for _, after in options)

    def _branching(self, move: Move, after: Position) -> tuple[int, int]:
        """Moves that leave few replies, and spend poor cards, keep a strategy small."""
        replies = rules.answers(after.hand, after.top, self._readings)
        return len(replies), len(self._answers[move])

    def _record(self, strategy: Strategy, position: Position, move: Move) -> None:
        key = position_key(position)
        strategy[key] = format_move(move)
        self._bytes += len(key) + _LINE_BYTES
        if self._bytes > MOST_MIB * MIB:
            raise budget.give_up(
                f"the certificate would pass its limit of {MOST_MIB} MiB; "
                "solve without --certificate, or certify a later position"
            )
