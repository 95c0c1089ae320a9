"""Why a move is legal, and why a card cannot be played."""

from enum import Enum, auto

from verify.cards import ACE, FACES, JOKER, KING, Rank, card_name, format_card
from verify.delkonge import rules
from verify.delkonge.rules import Move, Position, Readings


class Ground(Enum):
    """What makes a legal move legal."""

    LEAD = auto()
    ONE = auto()
    SAME = auto()
    MULTIPLE = auto()
    DIVISOR = auto()
    WILD_JOKER = auto()
    FORCED_THROW = auto()
    CHOSEN_THROW = auto()


def ground(position: Position, move: Move, readings: Readings) -> Ground:
    top = position.top
    playable = rules.answers(position.hand, top, readings)
    if move not in playable:
        return Ground.CHOSEN_THROW if playable else Ground.FORCED_THROW
    if top is None:
        return Ground.LEAD
    if not rules.fits(move.value, top, readings):
        return Ground.WILD_JOKER
    if move.value == 1:
        return Ground.ONE
    if move.value == top:
        return Ground.SAME
    return Ground.MULTIPLE if move.value > top else Ground.DIVISOR


def reason(position: Position, move: Move, readings: Readings) -> str:
    """The ground of a legal move in words, with its clause or house rule."""
    value, top, card = move.value, position.top, card_name(move.rank)
    throw = "the king is thrown, which loses" if move.rank == KING else f"the {card} is thrown"
    clause = "D11" if move.rank == KING else "D10"
    match ground(position, move, readings):
        case Ground.FORCED_THROW:
            cause = "no other card to lead" if top is None else f"no answer to {top}"
            return f"{cause}, so {throw} ({clause})"
        case Ground.CHOSEN_THROW:
            allowed_by = clause if readings.hold_back == "nothing" else _rule("hold-back", readings)
            return f"by choice, {throw} ({allowed_by})"
        case Ground.WILD_JOKER:
            return f"a joker may be named any value ({_rule('joker', readings)})"
        case Ground.LEAD:
            why, clause = "everything fits on an empty table", "D6"
        case Ground.ONE:
            why, clause = "1 divides every value", "D9"
        case _:
            assert top is not None
            low, high = sorted((value, top))
            why, clause = f"{high} : {low} = {high // low}, so {value} fits on {top}", "D7"
    if move.rank in FACES:
        clause += f", {_rule('faces', readings)}"
    return f"{why} ({clause})"


def refusals(position: Position, readings: Readings) -> dict[str, str]:
    """For each rank in the mover's hand that cannot be played, the reason."""
    if not (moves := rules.legal_moves(position, readings)):
        return {}
    playable = {move.rank for move in moves}
    return {
        format_card(rank): _refusal(position, rank, readings)
        for rank in dict.fromkeys(position.hand)
        if rank not in playable
    }


def _refusal(position: Position, rank: Rank, readings: Readings) -> str:
    assert rank not in (ACE, JOKER), "these can always be played"
    if rank in FACES:
        lowest = rules.lowest_face(position.hand)
        misfit = "does not fit, and " if rank != KING and readings.faces == "playable" else ""
        if rank != lowest:
            return f"{misfit}is not thrown before the {card_name(lowest)} (D11)"
        return f"{misfit}is not thrown while another card can be played (D10)"
    assert position.top is not None
    if rank == position.top:
        return f"no value fits on itself ({_rule('equal', readings)})"
    low, high = sorted((rank, position.top))
    return f"{high} : {low} = {high // low} remainder {high % low} (D7)"


def _rule(question: str, readings: Readings) -> str:
    return f"{question}={readings.to_json()[question]}"
