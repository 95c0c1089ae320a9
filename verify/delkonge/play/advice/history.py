"""Follows the moves so far, and refuses them at the first one that no deal allows."""

from collections import Counter
from collections.abc import Sequence

from verify.cards import FACES, JOKER, KING, Rank, card_name, format_card, format_cards
from verify.delkonge import reasons, rules
from verify.delkonge.notation import format_move
from verify.delkonge.play.knowledge import (
    Knowledge,
    after_the_deal,
    before_the_deal,
    ruled_out_by,
    successors,
)
from verify.delkonge.rules import FULL_HAND_SIZE, OWN_CARDS, Hand, Move, Position, Readings, Setup
from verify.errors import BadInput

_CHECK = "Check --played, which lists every move in order, your own too, and --players and --rule."


def follow(hand: Hand, moves: Sequence[Move], setup: Setup, readings: Readings) -> Knowledge:
    """What the player to move knows, who holds `hand` after these moves."""
    *movers, you = _turns(moves, setup.players)
    own = [move.rank for move, mover in zip(moves, movers, strict=False) if mover == you]
    dealt = tuple(sorted((*hand, *own)))
    fault = _fault_in_hand(dealt, own, you, setup)
    # A faulty hand is often the result of a faulty move, so the moves are judged first.
    knowledge = before_the_deal(setup) if fault else after_the_deal(setup, you, dealt)
    for number, move in enumerate(moves, 1):
        if knowledge.is_over:
            raise BadInput(
                f"Move {number} ({format_move(move)}) is impossible: seat {knowledge.turn} won "
                f"at move {number - 1}. {_CHECK}"
            )
        if (after := successors(knowledge, readings).get(move)) is None:
            why = _why_not(knowledge, moves[:number], movers, setup, readings)
            whose = "yours" if knowledge.turn == you and not fault else f"seat {knowledge.turn}'s"
            raise BadInput(f"Move {number} ({format_move(move)}, {whose}) is impossible: {why}")
        knowledge = after
    if knowledge.is_over:
        raise BadInput(
            f"The game is over: seat {knowledge.turn} won at move {len(moves)}. Check --players, "
            "or leave out the last moves to ask about an earlier turn."
        )
    if fault:
        raise BadInput(fault)
    return knowledge


def _turns(moves: Sequence[Move], players: int) -> list[int]:
    """The seat that makes each move, and then the seat to move. It stops at the game's end."""
    waiting, turns = list(range(1, players + 1)), []
    for move in moves:
        if len(waiting) == 1:
            break
        turns.append(waiting.pop(0))
        if move.rank != KING:
            waiting.append(turns[-1])
    return [*turns, waiting[0]]


def _fault_in_hand(dealt: Hand, own: Sequence[Rank], you: int, setup: Setup) -> str | None:
    held = Counter(dealt)
    who = f"With {setup.players} players, these moves make you seat {you}"
    who += f", who has played {format_cards(own)}." if own else ", who has played nothing."
    for rank in OWN_CARDS:
        if held[rank] != 1:
            fix = "Remove it from" if held[rank] else "Add it to"
            state = "would have had more than one" if held[rank] else "must still hold your"
            return f"{who} So you {state} {card_name(rank)}. {fix} your hand, or check the moves."
    for rank, count in held.items():
        if rank not in OWN_CARDS and count > (most := setup.deck.count(rank)):
            fix = "Try --jokers 2." if rank == JOKER else "Check your hand."
            cards = card_name(rank, plural=count > 1)
            return f"{who} So you were dealt {count} {cards}, but the deck has {most}. {fix}"
    if (size := len(dealt) - len(OWN_CARDS)) != setup.hand_size:
        now = len(dealt) - len(own)
        other = f" If {size} were dealt to each, add --hand-size {size}."
        return (
            f"{who} So you should hold {now + setup.hand_size - size} cards, not {now}. Give your "
            f"whole hand. {_CHECK}{other if 1 <= size <= FULL_HAND_SIZE else ''}"
        )
    return None


def _why_not(
    knowledge: Knowledge,
    moves: Sequence[Move],
    movers: Sequence[int],
    setup: Setup,
    readings: Readings,
) -> str:
    """Says why the last of the moves is impossible, and what to check."""
    if moves[-1].rank == JOKER and not setup.jokers:
        return "there are no jokers in this game. Try --jokers 2."
    return f"{_objection(knowledge, moves, movers, readings)}. {_CHECK}"


def _objection(
    knowledge: Knowledge, moves: Sequence[Move], movers: Sequence[int], readings: Readings
) -> str:
    move, top, (known, hidden, lacks) = moves[-1], knowledge.top, knowledge.mover
    name = card_name(move.rank)
    if move.rank not in known:
        if move.rank in OWN_CARDS:
            return f"that seat has already played its {name}"
        if not hidden:
            return "that seat has no number card or joker left"
        if move.rank not in knowledge.unseen:
            return f"every {name} in the deck has been played or was dealt to you"
    hand = tuple(sorted({*known, move.rank}))
    if move not in rules.hand_moves(hand, top, readings):
        refusals = reasons.refusals(Position((hand, (KING,)), top), readings)
        if refusal := refusals.get(format_card(move.rank)):
            why = f"the {name} {refusal}" if move.rank in FACES else refusal
            if not hidden:
                return f"{why}, and the hand was {format_cards(known)}"
            return (
                f"{why}, and that seat still had {format_cards(known)}"
                if move.rank in FACES
                else why
            )
        return f"{move.value} does not fit on {top} (D7)"
    if move.rank in lacks:
        tops = [None, *(rules.top_after(earlier, readings) for earlier in moves)]
        throw = next(
            index
            for index, earlier in enumerate(moves)
            if movers[index] == knowledge.turn
            and move.rank in ruled_out_by(earlier, tops[index], readings)
        )
        return f"that seat threw on {tops[throw]} at move {throw + 1}, so it has no {name} (D10)"
    return "too few unseen cards are left to fill the hands with cards that the throws allow (D10)"
