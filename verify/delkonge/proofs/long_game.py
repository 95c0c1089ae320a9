"""A beam search for a long game, which chooses the deal as it goes.

A dealt card is a blank, with no rank, until it is played. A throw only records which ranks the
thrower's blanks cannot have. The search proves nothing: it offers a game, for the plain rules to
replay.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from verify import budget
from verify.cards import ACE, FACES, JOKER, KING, NUMBERS, Rank
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.rules import OWN_CARDS, VALUES, Hand, Move, Position, Readings, Setup

_DEALT_RANKS = frozenset((*NUMBERS, JOKER))


class _Blanks(NamedTuple):
    number: int
    ranks: frozenset[Rank]
    """What they may still turn out to be."""


class _PartialGame(NamedTuple):
    position: Position
    """With only the players' own cards in the hands."""
    blanks: tuple[_Blanks, ...]
    deck: tuple[Rank, ...]
    """The cards that no blank has turned out to be."""


@dataclass(frozen=True)
class _History:
    score: int = 0
    moves: tuple[tuple[int, Move], ...] = ()
    """Each move with its seat."""


def long_game(setup: Setup, readings: Readings, width: int) -> Line:
    """Finds a long game, keeping only the `width` best partial games after each move."""
    blanks = (_Blanks(setup.hand_size, _DEALT_RANKS),) * setup.players
    beam = {_PartialGame(rules.dealt([()] * setup.players), blanks, setup.deck): _History()}
    while True:
        budget.checkpoint()
        following: dict[_PartialGame, _History] = {}
        for game, history in beam.items():
            for move, successor in _successors(game, readings):
                if successor not in following:
                    score = history.score + _score(game, move, successor, readings)
                    moves = (*history.moves, (game.position.turn, move))
                    following[successor] = _History(score, moves)
        if not following:
            return _line(*next(iter(beam.items())))
        beam = {}
        for game in sorted(following, key=lambda game: -following[game].score):
            if len(beam) < width and _can_fill(game.blanks, game.deck):
                beam[game] = following[game]


def _successors(game: _PartialGame, readings: Readings) -> Iterator[tuple[Move, _PartialGame]]:
    position, blanks, deck = game
    if rules.winner(position) is not None:
        return
    seat = position.turn - 1
    count, ranks = blanks[seat]

    def with_blanks(left: int, possible: frozenset[Rank]) -> tuple[_Blanks, ...]:
        changed = _Blanks(left, possible if left else frozenset())
        return (*blanks[:seat], changed, *blanks[seat + 1 :])

    hands = list(position.hands)
    for move in rules.answers(tuple(sorted(ranks.intersection(deck))), position.top, readings):
        hands[seat] = (move.rank, *position.hand)
        after = rules.play(position._replace(hands=tuple(hands)), move, readings)
        yield move, _PartialGame(after, with_blanks(count - 1, ranks), rules.hand_after(deck, move))
    for move, tolerated in _own_moves(position.hand, position.top, readings):
        after = rules.play(position, move, readings)
        yield move, _PartialGame(after, with_blanks(count, ranks & tolerated), deck)


@cache
def _own_moves(
    own: Hand, top: int | None, readings: Readings
) -> list[tuple[Move, frozenset[Rank]]]:
    """Each move with an own card, and the dealt ranks that would leave it legal."""
    beside = {rank: rules.hand_moves((*own, rank), top, readings) for rank in _DEALT_RANKS}
    return [
        (move, frozenset(rank for rank, moves in beside.items() if move in moves))
        for move in rules.hand_moves(own, top, readings)
    ]


def _score(game: _PartialGame, move: Move, successor: _PartialGame, readings: Readings) -> int:
    """Rates a move: it is best to play cards that seldom fit, and to save the ace and faces."""
    seat = game.position.turn - 1
    before, after = game.blanks[seat], successor.blanks[seat]
    if move.rank == KING:
        return -1000 * (after.number + len(game.position.hand) - 1)
    if move.rank == ACE:
        return 0
    if move.rank in FACES:
        return -after.number * len((before.ranks - after.ranks).intersection(game.deck))
    return _difficulty(move.rank, readings) * game.deck.count(move.rank)


@cache
def _difficulty(rank: Rank, readings: Readings) -> int:
    """Is higher for a rank that can be played on fewer values."""
    return 60 // sum(bool(rules.answers((rank,), top, readings)) for top in VALUES) ** 2 + 1


def _can_fill(blanks: Sequence[_Blanks], deck: Sequence[Rank]) -> bool:
    """Hall's condition: no group of seats has more blanks than there are cards to fill them."""
    groups: list[tuple[int, frozenset[Rank]]] = [(0, frozenset())]
    for count, ranks in blanks:
        if count:
            groups += [(needed + count, usable | ranks) for needed, usable in groups]
    return all(needed <= sum(map(usable.__contains__, deck)) for needed, usable in groups)


def _line(game: _PartialGame, history: _History) -> Line:
    """Completes the deal: each blank that was never played gets the lowest rank it can have."""
    shares: list[list[Rank]] = [[] for _ in game.blanks]
    for seat, move in history.moves:
        if move.rank not in OWN_CARDS:
            shares[seat - 1].append(move.rank)
    blanks, deck = list(game.blanks), list(game.deck)
    for seat, (count, ranks) in enumerate(game.blanks):
        for left in reversed(range(count)):
            blanks[seat] = _Blanks(left, ranks)
            index = next(
                index
                for index, rank in enumerate(deck)
                if rank in ranks and _can_fill(blanks, deck[:index] + deck[index + 1 :])
            )
            shares[seat].append(deck.pop(index))
    return Line(rules.dealt(shares), tuple(move for _, move in history.moves))
