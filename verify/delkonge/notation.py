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
from verify.errors import BadInput, shortened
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
    raise BadInput.because(
        "position.move-value",
        "{word!r} does not give the {card} a value. Write {forms}.",
        word=shortened(word),
        card=card_name(rank),
        forms=forms,
        low=low,
        high=high,
    )


def move_words(text: str) -> list[str]:
    return re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, move_words(text)))


def parse_position(text: str) -> Position:
    if HIDDEN in text:
        raise BadInput.because(
            "position.hidden-elsewhere",
            "A ? is a hidden card in another player's hand, which only solve and moves take: "
            "verify delkonge solve {example}. Elsewhere, write every card.",
            example=HIDDEN_EXAMPLE,
        )
    table, at, top = text.partition("@")
    parts = table.split("/")
    if not FEWEST_PLAYERS <= len(parts) <= MOST_PLAYERS:
        raise BadInput.because(
            "position.hands",
            "A position has {low} to {high} hands with / between them, and this has {hands}. "
            "Write it in quotes, as in {example}.",
            low=FEWEST_PLAYERS,
            high=MOST_PLAYERS,
            hands=len(parts) if table.strip() else 0,
            example=EXAMPLE,
        )
    hands = tuple(_parse_hand(part, seat) for seat, part in enumerate(parts, 1))
    if not hands[0]:
        raise BadInput.because(
            "position.mover-out",
            "Seat 1 is out, but it is the player to move. List that player first.",
        )
    _require_one_deck(hands)
    return Position(hands, _parse_top(top.strip(" ,\t\r\n")) if at else None)


def parse_hand_and_top(text: str) -> Position:
    """Reads a position whose other hands are left out or hidden, as in `A 4 Q K / ? ? @ 8`.

    They have no effect on which moves are legal, so a lone king stands in for what is not seen.
    """
    table, at, top = text.partition("@")
    hand, *others = table.split("/")
    seen = (_seen_part(other) for other in others or [HIDDEN])
    return parse_position(f"{'/'.join((hand, *seen))} {at}{top}")


def _seen_part(hand: str) -> str:
    """A player who holds a hidden card is still in, and so holds the king."""
    seen = hand.replace(HIDDEN, " ")
    if HIDDEN in hand and KING not in parse_cards(seen):
        return f"{seen} {format_card(KING)}"
    return seen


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
        raise BadInput.because(
            "position.hidden-hands",
            "Hidden hands are for two players, and this has {hands}. "
            "Give two hands with / between them, as in {example}.",
            hands=len(parts) if table.strip() else 0,
            example=HIDDEN_EXAMPLE,
        )
    if HIDDEN in parts[0] + top:
        raise BadInput.because(
            "position.hidden-misplaced",
            "Only seat 2's hand may have a ?. Write seat 1's cards and the top value out.",
        )
    hidden, written = parts[1].count(HIDDEN), parts[1].replace(HIDDEN, " ")
    if hidden and (written.replace(",", " ").strip() in _OUT or KING not in parse_cards(written)):
        raise BadInput.because(
            "position.hidden-king",
            "Seat 2 has no king. A player who is in always holds it, so write K beside the ?, "
            "as in {example}.",
            example=HIDDEN_EXAMPLE,
        )
    seen = parse_position(f"{parts[0]}/{written}{at}{top}")
    other = Holdings(seen.hands[1], hidden, tuple(sorted(unseen)))
    _require_valid_holdings(other)
    _require_one_deck((*seen.hands, other.unseen), "The hands and the unseen cards")
    return HiddenPosition(seen.hand, other, seen.top)


def _require_valid_holdings(holdings: Holdings) -> None:
    known, hidden, unseen = holdings
    if len(unseen) < hidden:
        raise BadInput.because(
            "position.unseen-few",
            "Seat 2 has {hidden} hidden, so the unseen cards must be at least {hidden}, not "
            "{unseen}. List every card that a ? may be.",
            hidden=hidden,
            unseen=len(unseen),
        )
    for rank in OWN_CARDS:
        if known.count(rank) + min(hidden, unseen.count(rank)) > 1:
            raise BadInput.because(
                "position.unseen-own-card",
                "Seat 2 could hold more than one {card}, but a player has only one. "
                "Remove {symbol} from the unseen cards"
                + ("." if rank in known else " until one is left."),
                card=card_name(rank),
                symbol=format_card(rank),
                held=rank in known,
            )


def _parse_hand(text: str, seat: int) -> Hand:
    if text.replace(",", " ").strip() in _OUT:
        return ()
    hand = tuple(sorted(parse_cards(text)))
    # Seat 1 is the player to move, and so cannot be out.
    or_out = ", or - for a player who is out" if seat > 1 else ""
    if not hand:
        fix = "Write - for a player who is out." if or_out else 'Write them, as in "A 4 Q K".'
        raise BadInput.because(
            "position.no-cards",
            "Seat {seat} has no cards. " + fix,
            seat=seat,
        )
    if KING not in hand:
        mended = format_cards(sorted((*hand, KING)))
        raise BadInput.because(
            "position.no-king",
            "Seat {seat} has no king. Write {mended!r}" + or_out + ".",
            seat=seat,
            mended=shortened(mended),
        )
    for rank in OWN_CARDS:
        if (count := hand.count(rank)) > 1:
            mended = format_cards(sorted([r for r in hand if r != rank] + [rank]))
            raise BadInput.because(
                "position.own-card",
                "Seat {seat} has {count} {cards}, but a player has only one. Write {mended!r}.",
                seat=seat,
                count=count,
                cards=card_name(rank, plural=True),
                rank=rank,
                mended=shortened(mended),
            )
    return hand


def _require_one_deck(hands: tuple[Hand, ...], holders: str = "The hands") -> None:
    for rank, count in sorted(Counter(rank for hand in hands for rank in hand).items()):
        most = MOST_JOKERS if rank == JOKER else SUITS
        if count > most:
            raise BadInput.because(
                "position.deck",
                holders
                + " hold {count} {cards}, but a deck has only {most}. Remove {extra} of them.",
                count=count,
                cards=card_name(rank, plural=True),
                rank=rank,
                most=most,
                extra=count - most,
            )


def _parse_top(word: str) -> int:
    if word in map(str, VALUES):
        return int(word)
    try:
        return parse_move(word).value
    except BadInput:
        jack = " or ".join(f"@ {value}" for value in values_of(FACES[0]))
        raise BadInput.because(
            "position.top",
            "After @ comes one value from {low} to {high}, not {word!r}. "
            "For a jack write {jack}, and for an empty table leave the @ out.",
            low=VALUES[0],
            high=VALUES[-1],
            word=shortened(word),
            jack=jack,
        ) from None
