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


class Misfit(Enum):
    """Why a card cannot be laid."""

    ONLY_THROWN = auto()
    EQUAL = auto()
    REMAINDER = auto()


def value_fit(value: int, top: int | None, readings: Readings) -> Ground | Misfit:
    """Why a value does or does not fit on `top`. The rules decide, and this names the case."""
    if not rules.fits(value, top, readings):
        return Misfit.EQUAL if value == top else Misfit.REMAINDER
    if top is None:
        return Ground.LEAD
    if value == 1:
        return Ground.ONE
    if value == top:
        return Ground.SAME
    return Ground.MULTIPLE if value > top else Ground.DIVISOR


def card_fit(move: Move, top: int | None, readings: Readings) -> Ground | Misfit:
    """Why a card can or cannot be laid on `top` as this value, whatever else is in the hand."""
    if move not in rules.answers((move.rank,), None, readings):
        return Misfit.ONLY_THROWN
    why = value_fit(move.value, top, readings)
    if isinstance(why, Misfit) and move in rules.answers((move.rank,), top, readings):
        return Ground.WILD_JOKER
    return why


def ground(position: Position, move: Move, readings: Readings) -> Ground:
    """What makes a legal move legal. A card that cannot be laid is being thrown."""
    if isinstance(why := card_fit(move, position.top, readings), Ground):
        return why
    can_lay = rules.answers(position.hand, position.top, readings)
    return Ground.CHOSEN_THROW if can_lay else Ground.FORCED_THROW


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
    why = card_fit(Move(rank, rank), position.top, readings)
    if rank in FACES:
        lowest = rules.lowest_face(position.hand)
        misfit = "" if why is Misfit.ONLY_THROWN else "does not fit, and "
        if rank != lowest:
            return f"{misfit}is not thrown before the {card_name(lowest)} (D11)"
        return f"{misfit}is not thrown while another card can be played (D10)"
    assert position.top is not None
    if why is Misfit.EQUAL:
        return f"no value fits on itself ({_rule('equal', readings)})"
    low, high = sorted((rank, position.top))
    return f"{high} : {low} = {high // low} remainder {high % low} (D7)"


def _rule(question: str, readings: Readings) -> str:
    return f"{question}={readings.to_json()[question]}"
