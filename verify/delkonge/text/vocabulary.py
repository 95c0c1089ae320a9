"""The cases that Delkonge's rules must decide, each with the way to ask `rules.py` about it.

The list follows the course of a game, and takes no account of what the text says or omits.
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import z3

from verify.cards import (
    ACE,
    FACES,
    JACK,
    JOKER,
    KING,
    MOST_JOKERS,
    NUMBERS,
    QUEEN,
    RANKS,
    Rank,
    card_name,
    format_card,
    format_cards,
)
from verify.delkonge import rules
from verify.delkonge.notation import format_move
from verify.delkonge.rules import OWN_CARDS, Hand, Move, Position, Readings, Setup
from verify.delkonge.text.reach import reached
from verify.engines.smt.queries import Term
from verify.engines.text.theory import DOES, IS, MAY, Case, Topic, numbers

VALUES = range(1, 14)
EMPTY = 0
PLAYER_COUNTS = range(1, 6)
KING_COUNTS = range(1, 5)
FACE_HOLDINGS = (FACES, (QUEEN, KING), (KING,))
"""What a player has left after no throw, one and two."""


def moves_of(*ranks: Rank) -> tuple[Move, ...]:
    """Is written apart from `rules.values_of`, so that a change there alters no case here."""
    named = {JACK: (10, 11), JOKER: tuple(VALUES)}
    return tuple(Move(rank, value) for rank in ranks for value in named.get(rank, (rank,)))


MOVES = moves_of(*NUMBERS, ACE, *FACES, JOKER)


def divisible_either_way(value: int, top: int) -> bool:
    return value % top == 0 or top % value == 0


class Turn(NamedTuple):
    """A hand, and the value that it meets."""

    hand: Hand
    top: int | None

    @property
    def moves(self) -> tuple[Move, ...]:
        return moves_of(*dict.fromkeys(self.hand))

    def fitting(self, move: Move) -> bool:
        return self.top is None or divisible_either_way(move.value, self.top)

    def __str__(self) -> str:
        table = "an empty table" if self.top is None else self.top
        return f"{format_cards(self.hand)} on {table}"


def _turns(faces: Hand, *others: Rank) -> Iterator[Turn]:
    for extra in ((), *((rank,) for rank in others)):
        # In the order that makes the plainest examples.
        for top in (*VALUES[1:], 1):
            yield Turn(tuple(sorted((*extra, *faces))), top)


ANSWERS = (
    *_turns(FACES, *NUMBERS, ACE, JOKER),
    *(turn for faces in FACE_HOLDINGS[1:] for turn in _turns(faces, 2, 7, ACE)),
)
"""The face cards with at most one other card, on every value."""
LEADS = tuple(
    Turn(tuple(sorted((*OWN_CARDS, *dealt))), None) for dealt in (NUMBERS, (*NUMBERS[:-1], JOKER))
)
TURNS = (*ANSWERS, *LEADS)


def cases() -> Iterator[Case]:
    yield from map(can_be_played_by, PLAYER_COUNTS)
    yield from (case(rank) for rank in RANKS[:-1] for case in (own_copies, shuffled_copies))
    yield from (SHUFFLED, JOKERS, HAND_SIZE, STARTER)
    yield from (may_play(move, turn) for turn in TURNS for move in turn.moves)
    yield from map(may_throw, TURNS)
    yield from map(thrown, FACE_HOLDINGS)
    yield from (may_name(rank, value) for rank in RANKS for value in (*VALUES, 14))
    yield from map(next_top, MOVES)
    yield from map(loses, FACES)
    yield from (NEXT_SEAT, DRAWS, SEES_UNDEALT, LOSER_KEEPS_CARDS, LOSER_IS_SKIPPED)
    yield from (case(kings) for kings in KING_COUNTS for case in (goes_on, holder_wins))


# Words of the text that play does not show


JOKER_IS_BOUND = z3.Bool("joker_is_bound")


@cache
def fits(value: int, top: int) -> Term:
    return z3.Bool(f"fits({value}, {top})")


@cache
def is_ordinary(rank: Rank) -> Term:
    return z3.Bool(f"ordinary({format_card(rank)})")


def tops_the_pile(move: Move) -> Term:
    return z3.Bool(f"tops_the_pile({format_move(move)})")


def gone_before_its_throw(face: Rank) -> Term:
    return z3.Bool(f"gone_before_its_throw({format_card(face)})")


# Before play

_SETTING_UP = Topic("how the game is set up")


@cache
def can_be_played_by(players: int) -> Case:
    return Case(
        f"players({players})", f"{players} {{}} play", MAY, _SETTING_UP,
        lambda _: rules.FEWEST_PLAYERS <= players <= rules.MOST_PLAYERS,
    )  # fmt: skip


@cache
def own_copies(rank: Rank) -> Case:
    return Case(
        f"own({format_card(rank)})", f"each takes {{}} of the {card_name(rank, plural=True)}",
        numbers(range(2)), _SETTING_UP, lambda _: rules.dealt([()]).hand.count(rank),
    )  # fmt: skip


@cache
def shuffled_copies(rank: Rank) -> Case:
    return Case(
        f"shuffled({format_card(rank)})", f"{{}} {card_name(rank, plural=True)} are shuffled",
        numbers((0, 4)), _SETTING_UP, lambda _: Setup().deck.count(rank),
    )  # fmt: skip


SHUFFLED = Case(
    "shuffled(all)", "{} cards are shuffled, jokers aside", numbers((36, 40)), _SETTING_UP,
    lambda _: len(Setup().deck),
)  # fmt: skip
JOKERS = Case(
    "shuffled(*)", "up to {} jokers are shuffled in", numbers(range(3)), _SETTING_UP,
    lambda _: Setup(jokers=MOST_JOKERS).deck.count(JOKER),
)  # fmt: skip
HAND_SIZE = Case(
    "cards(hand)", "a hand starts with {} cards", numbers((9, 13)), _SETTING_UP,
    lambda _: len(rules.deal(Setup(), Random(0)).hand),
)  # fmt: skip
STARTER = Case(
    "starter()", "seat {} starts", numbers((1, 2)), Topic("who starts"),
    lambda _: rules.deal(Setup(), Random(0)).turn,
)  # fmt: skip


# A turn


def _sort_of(rank: Rank) -> str:
    return "a card 2–10" if rank in NUMBERS else f"{'an' if rank == ACE else 'a'} {card_name(rank)}"


@cache
def may_play(move: Move, turn: Turn) -> Case:
    """Whether the card may be played by choice, as opposed to being thrown."""
    if turn.top is None:
        topic = "whether the starter may lead {}"
    else:
        topic = (
            f"whether {{}} may be played when it {'fits' if turn.fitting(move) else 'does not fit'}"
        )
    return Case(
        f"may_play({format_move(move)}, {turn})",
        f"a player with {turn} {{}} play {format_move(move)}",
        MAY,
        Topic(topic, _sort_of(move.rank)),
        lambda readings: move in _choices(turn, readings),
        lambda: reached(*turn),
    )


def _choices(turn: Turn, readings: Readings) -> set[Move]:
    return set(rules.answers(*turn, readings)).intersection(rules.hand_moves(*turn, readings))


@cache
def may_throw(turn: Turn) -> Case:
    fitting = sorted({move.rank for move in turn.moves if turn.fitting(move)}, key=FACES.count)
    if turn.top is None:
        topic = Topic("whether the starter may throw")
    elif not fitting:
        topic = Topic("whether a player with nothing that fits may throw")
    elif fitting[0] in FACES:
        topic = Topic("whether a face card must be played when nothing else fits")
    else:
        topic = Topic("whether a player may throw while {} fits", _sort_of(fitting[0]))

    def played(readings: Readings) -> bool:
        # A jack that may be played is told from a thrown one by asking with no such house rule.
        legal = rules.hand_moves(*turn, readings.choosing({"faces": "thrown"}))
        return any(move.rank in FACES for move in legal)

    sentence = f"a player with {turn} {{}} throw"
    return Case(f"may_throw({turn})", sentence, MAY, topic, played, lambda: reached(*turn))


@cache
def thrown(faces: Hand) -> Case:
    turn = Turn(faces, 7)
    return Case(
        f"thrown({format_cards(faces)})", f"a player with {turn} throws the {{}}",
        {rank: card_name(rank) for rank in FACES}, Topic("which face card is thrown"),
        lambda readings: max(rules.hand_moves(*turn, readings)).rank, lambda: reached(*turn),
    )  # fmt: skip


@cache
def may_name(rank: Rank, value: int) -> Case:
    beyond = " above 13" if value not in VALUES else ""
    return Case(
        f"may_count_as({format_card(rank)}, {value})",
        f"the {card_name(rank)} {{}} count as {value}",
        MAY, Topic(f"which values{beyond} {{}} can have", _sort_of(rank)),
        lambda _: value in rules.values_of(rank),
    )  # fmt: skip


# After a move

_THREE_KINGS = Position(((2, KING), (2, KING), (2, KING)), 7)
_THE_KING = Move(KING, 13)


def _after(move: Move, readings: Readings) -> Position:
    hand = tuple(sorted({2, move.rank, KING}))
    return rules.play(Position((hand, *_THREE_KINGS.hands[1:]), 1), move, readings)


@cache
def next_top(move: Move) -> Case:
    tops = dict.fromkeys((move.value, *(m.value for m in moves_of(move.rank))))
    return Case(
        f"next_top({format_move(move)})", f"after {format_move(move)} the next player meets {{}}",
        {EMPTY: "an empty table"} | dict(numbers(tops)),
        Topic("what the next player must answer after {}", _sort_of(move.rank)),
        lambda readings: _after(move, readings).top or EMPTY,
    )  # fmt: skip


@cache
def loses(face: Rank) -> Case:
    return Case(
        f"loses({format_card(face)})", f"throwing the {card_name(face)} {{}} lose the game",
        DOES, Topic("which throw loses"),
        lambda readings: KING not in _after(moves_of(face)[0], readings).hands[0],
    )  # fmt: skip


NEXT_SEAT = Case(
    "next_seat(1 of 3)", "of three players, seat {} follows seat 1", numbers((2, 3)),
    Topic("which way the turn passes"), lambda readings: _after(Move(2, 2), readings).turn,
)  # fmt: skip
DRAWS = Case(
    "draws()", "a player {} draw a card after a move", DOES, Topic("whether anyone draws"),
    lambda readings: len(_after(Move(2, 2), readings).hands[0]) > 1,
)  # fmt: skip
SEES_UNDEALT = Case(
    "sees_undealt()", "a player {} look at the undealt cards", MAY,
    Topic("whether the undealt cards are seen"), None,
)  # fmt: skip
LOSER_KEEPS_CARDS = Case(
    "loser_keeps_cards()", "the rest of a loser's hand {} stay in play", DOES,
    Topic("what becomes of a loser's {}", "cards"),
    lambda readings: bool(_after(_THE_KING, readings).hands[0]),
)  # fmt: skip
LOSER_IS_SKIPPED = Case(
    "loser_is_skipped()", "a player who has lost {} passed over", IS,
    Topic("what becomes of a loser's {}", "turn"),
    lambda readings: rules.play(Position(((2, KING), (), (KING,))), Move(2, 2), readings).turn == 3,
)  # fmt: skip


def _with_kings(kings: int) -> Position:
    return Position(((2, KING),) * kings + ((),) * (len(KING_COUNTS) - kings), 2)


@cache
def goes_on(kings: int) -> Case:
    return Case(
        f"goes_on({kings})", f"play {{}} go on with {kings} holding a king", DOES,
        Topic("when the game ends"), lambda r: bool(rules.legal_moves(_with_kings(kings), r)),
    )  # fmt: skip


@cache
def holder_wins(kings: int) -> Case:
    return Case(
        f"holder_wins({kings})", f"a king {{}} win with {kings} holding one", DOES,
        Topic("who wins"), lambda _: rules.winner(_with_kings(kings)) == 1,
    )  # fmt: skip
