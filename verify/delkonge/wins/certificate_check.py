"""Re-checks a certificate with the plain rules alone. Nothing here searches for a move."""

import json
from dataclasses import dataclass
from typing import Any

from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import format_move, format_position, parse_position
from verify.delkonge.rules import Position, Readings
from verify.errors import BadInput, quoted
from verify.results import SCHEMA, Json

FORMAT = "regelvakt-certificate"
MOST_MIB = 64
"""No certificate that Regelvakt writes is larger."""

Strategy = dict[str, str]
"""A move for each position, by `position_key`."""

_REMEDY = 'Make one with: verify delkonge solve "POSITION" --certificate FILE'
_POSITIONS_BETWEEN_CHECKPOINTS = 4096


@dataclass(frozen=True)
class CheckResult:
    sound: bool
    reason: str
    positions: int
    """How many positions were checked."""
    position: Position
    forced_winner: int | None
    """The seat that the certificate claims can force a win."""
    readings: Readings

    @property
    def claim(self) -> str:
        who = "nobody" if self.forced_winner is None else f"seat {self.forced_winner}"
        return f"{who} can force a win in {format_position(self.position)}"

    def to_json(self) -> Json:
        return {
            "sound": self.sound,
            "reason": self.reason,
            "positions": self.positions,
            "claim": self.claim,
            "position": format_position(self.position),
            "forced_winner": self.forced_winner,
            "rules": self.readings.to_json(),
        }


def position_key(position: Position) -> str:
    return f"{position.turn}: {format_position(position)}"


def strategy_name(seat: int, *, wins: bool) -> str:
    return f"{'for' if wins else 'against'} seat {seat}"


def check(text: str) -> CheckResult:
    """Plays the certificate's strategies against every reply."""
    document = _document(text)
    readings, start = _readings(document), _start(document)
    winner = _field(document, "forced_winner", "a seat or null", int, type(None))
    strategies = _strategies(document)
    walk = _Walk(start, readings)
    seats = range(1, len(start.hands) + 1)
    try:
        if winner is None:
            for seat in seats:
                walk.follow(strategies, seat, wins=False)
            reason = "Against each seat, the others have a strategy that beats every reply."
        elif winner in seats:
            walk.follow(strategies, winner, wins=True)
            reason = f"The strategy wins for seat {winner} against every reply."
        else:
            raise _Unsound(f"The claimed winner is not one of the {len(seats)} seats.")
    except _Unsound as flaw:
        return CheckResult(False, str(flaw), walk.positions, start, winner, readings)
    return CheckResult(True, reason, walk.positions, start, winner, readings)


class _Unsound(Exception):
    """The certificate does not prove its claim."""


@dataclass
class _Walk:
    start: Position
    readings: Readings
    positions: int = 0

    def follow(self, strategies: dict[str, Strategy], seat: int, *, wins: bool) -> None:
        """Follows a strategy against every reply. Each move costs a card, so this always ends."""
        name = strategy_name(seat, wins=wins)
        if name not in strategies:
            raise _Unsound(f"The claim needs a strategy {name}, and there is none.")
        seen, waiting = {self.start}, [self.start]
        while waiting:
            position = waiting.pop()
            if self.positions % _POSITIONS_BETWEEN_CHECKPOINTS == 0:
                budget.checkpoint(f"{self.positions:,} positions checked")
            self.positions += 1
            moves = rules.legal_moves(position, self.readings)
            if not moves or not position.hands[seat - 1]:
                if (rules.winner(position) == seat) != wins:
                    fate = f"seat {seat} has {'lost' if wins else 'won'}"
                    raise _Unsound(f"The strategy {name} reaches {_shown(position)}, where {fate}.")
                continue
            if (position.turn == seat) == wins:
                chosen = strategies[name].get(position_key(position))
                if chosen is None:
                    raise _Unsound(f"The strategy {name} has no move for {_shown(position)}.")
                moves = tuple(move for move in moves if format_move(move) == chosen)
                if not moves:
                    raise _Unsound(
                        f"The strategy {name} plays {quoted(chosen)} in {_shown(position)}, "
                        "which is not a legal move."
                    )
            for move in moves:
                if (after := rules.play(position, move, self.readings)) not in seen:
                    seen.add(after)
                    waiting.append(after)


def _shown(position: Position) -> str:
    return f'"{format_position(position)}" (seat {position.turn} to move, listed first)'


def _document(text: str) -> Json:
    try:
        document = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise BadInput(f"This is not a certificate: it is not whole JSON. {_REMEDY}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(f'This is not a certificate: it lacks "format": "{FORMAT}". {_REMEDY}')
    schema = _field(document, "schema", f"the number {SCHEMA}", int)
    if schema != SCHEMA:
        remedy = "Upgrade Regelvakt." if schema > SCHEMA else _REMEDY
        raise BadInput(f"The certificate has schema {schema}, and only {SCHEMA} is known. {remedy}")
    if document.get("game") != Readings.game:
        raise _malformed("game", f'"{Readings.game}"')
    return document


def _field(document: Json, name: str, expected: str, *types: type) -> Any:
    # Exact types, since Python takes true for the number 1.
    if name not in document or type(document[name]) not in types:
        raise _malformed(name, expected)
    return document[name]


def _malformed(name: str, expected: str) -> BadInput:
    return BadInput(f'The certificate\'s "{name}" must be {expected}. {_REMEDY}')


def _is_text_by_name(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def _readings(document: Json) -> Readings:
    if not _is_text_by_name(document.get("rules")):
        raise _malformed("rules", "an object that gives each question's reading")
    return rules.STANDARD.choosing(document["rules"])


def _start(document: Json) -> Position:
    listed = parse_position(_field(document, "position", "a position as text", str))
    players = len(listed.hands)
    expected = f"a seat from 1 to {players}"
    turn = _field(document, "turn", expected, int)
    if not 1 <= turn <= players:
        raise _malformed("turn", expected)
    first = players - (turn - 1)
    return Position(listed.hands[first:] + listed.hands[:first], listed.top, turn)


def _strategies(document: Json) -> dict[str, Strategy]:
    expected = "an object of strategies, each with a move for each position"
    strategies: dict[str, Strategy] = _field(document, "strategies", expected, dict)
    if not all(map(_is_text_by_name, strategies.values())):
        raise _malformed("strategies", expected)
    return strategies
