"""A question's witness in words, from the plain rules alone."""

from verify.delkonge import rules
from verify.delkonge.ledger import LEDGER
from verify.delkonge.notation import Line, format_hand, format_move
from verify.delkonge.rules import STANDARD, Readings


def first_two(question_id: str) -> dict[str, Readings]:
    """The question's first two readings, each with the other questions at their standard."""
    question = LEDGER.question(question_id)
    return {name: STANDARD.choosing({question.id: name}) for name in list(question.readings)[:2]}


def contrast(question_id: str, witness: Line) -> str:
    """Where the witness's last move is made, and what each of the two readings allows there."""
    lead_up = witness.moves[:-1]
    allowed = {}
    for name, readings in first_two(question_id).items():
        positions = rules.replay(witness.position, lead_up, readings)
        allowed[name] = [format_move(move) for move in rules.legal_moves(positions[-1], readings)]

    end = positions[-1]
    holding = f"{end.turn} holds {format_hand(end.hand)}"
    if lead_up:
        played = " and ".join(
            f"seat {position.turn} plays {format_move(move)}"
            for position, move in zip(positions, lead_up, strict=False)
        )
        scene = f"After {played}, seat {holding}."
    else:
        table = "the table is empty" if end.top is None else f"the table shows {end.top}"
        scene = f"Seat {holding}, and {table}."

    (first, old), (second, new) = allowed.items()
    if set(old) < set(new):
        other = f"also allows {_listed([move for move in new if move not in old])}"
    else:
        other = f"allows only {_listed(new)}"
    return f"{scene} The reading '{first}' allows only {_listed(old)}, while '{second}' {other}."


def _listed(moves: list[str]) -> str:
    *others, last = moves
    return f"{', '.join(others)} or {last}" if others else last
