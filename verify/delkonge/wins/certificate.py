"""Certificates: the strategies behind a verdict on forced wins, for anyone to re-check."""

import json
from typing import NamedTuple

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

__all__ = ["MOST_MIB", "Branch", "CheckResult", "Plan", "check", "make", "plans"]

_LINE_BYTES = 20
"""The most that a strategy's line adds to its position."""
_HEADING_BYTES = 4096
_POSITIONS_BETWEEN_CHECKPOINTS = 4096


class Branch(NamedTuple):
    move: Move | None
    """The strategy's move, or None where the other side is to move."""
    following: tuple[Position, ...]


Plan = dict[Position, Branch]
"""The positions that a strategy reaches while its game is undecided."""


def plans(position: Position, readings: Readings) -> tuple[int | None, dict[int, Plan]]:
    """Gives the winner with its strategy or, if there is none, a strategy against each seat."""
    engine = search.engine(position, readings)
    planner = _Planner(position, readings)
    if found := forced.winning_seat(position, engine):
        fastest, _ = forced.fastest_win(position, *found, engine)
        return found[0], {found[0]: planner.plan(found[0], fastest, wins=True)}
    seats = range(1, len(position.hands) + 1)
    return None, {s: planner.plan(s, engine(s, forced.ANY_WIN), wins=False) for s in seats}


def make(position: Position, readings: Readings = STANDARD) -> str:
    """Writes the winner's strategy or, if nobody can force a win, a strategy against each seat."""
    winner, by_seat = plans(position, readings)
    strategies: dict[str, Strategy] = {
        strategy_name(seat, wins=winner is not None): {
            position_key(at): format_move(move) for at, (move, _) in plan.items() if move
        }
        for seat, plan in by_seat.items()
    }
    del by_seat
    document = {
        "schema": SCHEMA,
        "format": FORMAT,
        "game": Readings.game,
        "rules": readings.to_json(),
        "position": format_position(position),
        "turn": position.turn,
        "forced_winner": winner,
        "strategies": strategies,
    }
    text = json.dumps(document, indent=1) + "\n"
    if not (result := check(text)).sound:
        raise Disagreement(f"The plain rules refuse the search's strategy. {result.reason}")
    return text


class _Planner:
    def __init__(self, start: Position, readings: Readings) -> None:
        self._start, self._readings = start, readings
        self._answers = card_effects(readings).answers
        self._bytes = _HEADING_BYTES

    def plan(self, seat: int, seat_wins: forced.Wins, *, wins: bool) -> Plan:
        name = strategy_name(seat, wins=wins)
        plan: Plan = {}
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
            if not options:
                continue
            chosen = None
            if (position.turn == seat) == wins:
                if len(options) > 1:
                    options.sort(key=lambda pair: (pair[1] not in seen, self._branching(*pair)))
                    options = [next(pair for pair in options if seat_wins(pair[1]) == wins)]
                chosen = options[0][0]
                self._count(position)
            plan[position] = Branch(chosen, tuple(after for _, after in options))
            waiting += plan[position].following
        return plan

    def _branching(self, move: Move, after: Position) -> tuple[int, int]:
        """Moves that leave few replies, and spend poor cards, keep a strategy small."""
        replies = rules.answers(after.hand, after.top, self._readings)
        return len(replies), len(self._answers[move])

    def _count(self, position: Position) -> None:
        self._bytes += len(position_key(position)) + _LINE_BYTES
        if self._bytes > MOST_MIB * MIB:
            raise budget.give_up(
                f"the certificate would pass its limit of {MOST_MIB} MiB; "
                "solve without --certificate or --prove, or certify a later position"
            )
