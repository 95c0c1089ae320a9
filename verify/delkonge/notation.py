"""Positions and moves as text: `A 4 6 Q K / 3 9 K @ 8` and `J=10`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from verify.cards import (
    FACES,
    JOKER,
    KING,
    MOST_JOKERS,
    SUITS,
    Rank,
    card_name,
    format_card,
    format_cards,
    parse_card,
    parse_cards,
)
from verify.delkonge.holdings import HiddenPosition, Holdings
from verify.delkonge.rules import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    OWN_CARDS,
    VALUES,
    Hand,
    Move,
    Position,
    values_of,
)
from verify.errors import BadInput, quoted
from verify.results import Json

EXAMPLE = '"A 4 6 Q K / 3 9 K @ 8"'
HIDDEN = "?"
HIDDEN_EXAMPLE = '"4 6 Q K / ? ? K @ 2" --unseen "3 8 9"'
_OUT = ("-", "–", "—")


@dataclass(frozen=True)
class Line:
    """A position with seat 1 to move, and moves from it."""

    position: Position
    moves: tuple[Move, ...]

    def to_json(self) -> Json:
        return {
            "position": format_position(self.position),
            "moves": [format_move(move) for move in self.moves],
        }


def format_move(move: Move) -> str:
    card = format_card(move.rank)
    return f"{card}={move.value}" if len(values_of(move.rank)) > 1 else card


def format_hand(hand: Hand) -> str:
    return format_cards(hand) or "-"


def format_position(position: Position) -> str:
    """The hands in turn order, starting with the player to move."""
    first = position.turn - 1
    hands = " / ".join(map(format_hand, position.hands[first:] + position.hands[:first]))
    return hands if position.top is None else f"{hands} @ {position.top}"


def parse_move(word: str) -> Move:
    card, equals, named = (part.strip() for part in word.partition("="))
    rank = parse_card(card)
    values = values_of(rank)
    if not equals and len(values) == 1:
        return Move(rank, values[0])
    if named in map(str, values):
        return Move(rank, int(named))
    low, high = (format_move(Move(rank, value)) for value in (values[0], values[-1]))
    forms = {1: low, 2: f"{low} or {high}"}.get(len(values), f"one of {low} to {high}")
    raise BadInput(f"{quoted(word)} does not give the {card_name(rank)} a value. Write {forms}.")


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()))


def parse_position(text: str) -> Position:
    if HIDDEN in text:
        raise BadInput(
            f"A {HIDDEN} is a hidden card, which only solve takes, with the cards that it may be: "
            f"verify delkonge solve {HIDDEN_EXAMPLE}. Elsewhere, write every card."
        )
    table, at, top = text.partition("@")
    parts = table.split("/")
    if not FEWEST_PLAYERS <= len(parts) <= MOST_PLAYERS:
        raise BadInput(
            f"A position has {FEWEST_PLAYERS} to {MOST_PLAYERS} hands with / between them, and "
            f"this has {len(parts) if table.strip() else 0}. Write it in quotes, as in {EXAMPLE}."
        )
    hands = tuple(_parse_hand(part, seat) for seat, part in enumerate(parts, 1))
    if not hands[0]:
        raise BadInput("Seat 1 is out, but it is the player to move. List that player first.")
    _require_one_deck(hands)
    return Position(hands, _parse_top(top.strip(" ,\t\r\n")) if at else None)


def format_holdings(holdings: Holdings) -> str:
    return f"{HIDDEN} " * holdings.hidden + format_hand(holdings.known)


def format_hidden_position(position: HiddenPosition) -> str:
    hands = f"{format_hand(position.hand)} / {format_holdings(position.other)}"
    return hands if position.top is None else f"{hands} @ {position.top}"


def parse_hidden_position(text: str, unseen: Iterable[Rank]) -> HiddenPosition:
    """Two hands, where each `?` in the second is one of the unseen cards."""
    table, at, top = text.partition("@")
    parts = table.split("/")
    if len(parts) != FEWEST_PLAYERS:
        raise BadInput(
            f"Hidden hands are for two players, and this has {len(parts) if table.strip() else 0}. "
            f"Give two hands with / between them, as in {HIDDEN_EXAMPLE}."
        )
    if HIDDEN in parts[0] + top:
        raise BadInput(
            f"Only seat 2's hand may have a {HIDDEN}. Write seat 1's cards and the top value out."
        )
    hidden, written = parts[1].count(HIDDEN), parts[1].replace(HIDDEN, " ")
    if hidden and (written.replace(",", " ").strip() in _OUT or KING not in parse_cards(written)):
        raise BadInput(
            f"Seat 2 has no king. A player who is in always holds it, so write K beside the "
            f"{HIDDEN}, as in {HIDDEN_EXAMPLE}."
        )
    seen = parse_position(f"{parts[0]}/{written}{at}{top}")
    other = Holdings(seen.hands[1], hidden, tuple(sorted(unseen)))
    _require_valid_holdings(other)
    _require_one_deck((*seen.hands, other.unseen), "The hands and the unseen cards")
    return HiddenPosition(seen.hand, other, seen.top)


def _require_valid_holdings(holdings: Holdings) -> None:
    known, hidden, unseen = holdings
    if len(unseen) < hidden:
        raise BadInput(
            f"Seat 2 has {hidden} hidden, so the unseen cards must be at least {hidden}, not "
            f"{len(unseen)}. List every card that a {HIDDEN} may be."
        )
    for rank in OWN_CARDS:
        if known.count(rank) + min(hidden, unseen.count(rank)) > 1:
            raise BadInput(
                f"Seat 2 could hold more than one {card_name(rank)}, but a player has only one. "
                f"Remove {format_card(rank)} from the unseen cards"
                f"{'' if rank in known else ' until one is left'}."
            )


def _parse_hand(text: str, seat: int) -> Hand:
    if text.replace(",", " ").strip() in _OUT:
        return ()
    hand = tuple(sorted(parse_cards(text)))
    if not hand:
        raise BadInput(f"Seat {seat} has no cards. Write - for a player who is out.")
    if KING not in hand:
        mended = format_cards(sorted((*hand, KING)))
        raise BadInput(
            f"Seat {seat} has no king. Write {quoted(mended)}, or - for a player who is out."
        )
    for rank in OWN_CARDS:
        if (count := hand.count(rank)) > 1:
            mended = format_cards(sorted([r for r in hand if r != rank] + [rank]))
            raise BadInput(
                f"Seat {seat} has {count} {card_name(rank, plural=True)}, but a player has only "
                f"one. Write {quoted(mended)}."
            )
    return hand


def _require_one_deck(hands: tuple[Hand, ...], holders: str = "The hands") -> None:
    for rank, count in sorted(Counter(rank for hand in hands for rank in hand).items()):
        most = MOST_JOKERS if rank == JOKER else SUITS
        if count > most:
            raise BadInput(
                f"{holders} hold {count} {card_name(rank, plural=True)}, but a deck has only "
                f"{most}. Remove {count - most} of them."
            )


def _parse_top(word: str) -> int:
    if word in map(str, VALUES):
        return int(word)
    try:
        return parse_move(word).value
    except BadInput:
        jack = " or ".join(f"@ {value}" for value in values_of(FACES[0]))
        raise BadInput(
            f"After @ comes one value from {VALUES[0]} to {VALUES[-1]}, not {quoted(word)}. "
            f"For a jack write {jack}, and for an empty table leave the @ out."
        ) from None
