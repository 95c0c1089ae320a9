"""Compares the rules that play, `rules.py`, with the formulas that the claims are proved on."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NoReturn

from verify import budget
from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, RANKS
from verify.delkonge import rules
from verify.delkonge.fingerprint import random_game
from verify.delkonge.notation import format_move, format_position
from verify.delkonge.proofs import symbolic
from verify.delkonge.rules import VALUES, Move, Position, Readings, Setup
from verify.engines.smt.booleans import TRUE
from verify.errors import RulesDiffer
from verify.results import Agreement

GAMES = 20
_FACE_HOLDINGS = (FACES, (QUEEN, KING), (JACK, KING), (KING,))


def compare(setup: Setup, readings: Readings) -> Agreement:
    """Raises `RulesDiffer` at the first position where the two part."""
    positions = steps = 0
    for position in _small_hands(setup):
        _compare_moves(position, readings)
        positions += 1
        budget.checkpoint()
    for position, move in _every_seating(setup):
        _compare_step(position, move, readings)
        steps += 1
    for seed in range(GAMES):
        budget.checkpoint(f"{seed} of {GAMES} games")
        line, moves = random_game(setup, readings, seed)
        if symbolic.is_deal(symbolic.known(line[0]), setup) is not TRUE:
            _stop(line[0], "whether a game can start there", "yes", "no")
        for position in line:
            _compare_moves(position, readings)
        for position, move in zip(line, moves, strict=False):
            _compare_step(position, move, readings)
        positions, steps = positions + len(line), steps + len(moves)
    return Agreement(
        positions + steps,
        f"the legal moves of every hand with up to two cards beside its face cards, on every "
        f"value; the outcome of every move at every seating; and {GAMES} random games",
    )


def _small_hands(setup: Setup) -> Iterator[Position]:
    ranks = (ACE, *NUMBERS, *[JOKER] * bool(setup.jokers))
    # The other seats do not bear on the moves, and are compared in the random games.
    others = ((KING,),)
    for size, faces in product(range(3), _FACE_HOLDINGS):
        for cards, top in product(combinations_with_replacement(ranks, size), VALUES):
            yield Position((tuple(sorted((*cards, *faces))), *others), top)
    yield Position((tuple(sorted((*ranks, *FACES))), *others))


def _every_seating(setup: Setup) -> Iterator[tuple[Position, Move]]:
    moves = [move for move in symbolic.MOVES if move.rank != JOKER or setup.jokers]
    for still_in, move in product(product((True, False), repeat=setup.players), moves):
        hand = tuple(sorted({2, move.rank, KING}))
        hands = tuple(hand if is_in else () for is_in in still_in)
        if sum(still_in) > 1:
            yield from ((Position(hands, 1, seat), move) for seat, h in enumerate(hands, 1) if h)


def _compare_moves(position: Position, readings: Readings) -> None:
    terms = symbolic.known(position)
    played, proved = rules.legal_moves(position, readings), sorted(symbolic.legal(terms, readings))
    if list(played) != proved:
        listed = (" ".join(map(format_move, moves)) or "none" for moves in (played, proved))
        _stop(position, "the legal moves", *listed)
    winner = next((seat for seat in terms.seats if terms.has_won(seat) is TRUE), None)
    if winner != rules.winner(position):
        _stop(position, "the winner", str(rules.winner(position)), str(winner))


def _compare_step(position: Position, move: Move, readings: Readings) -> None:
    after = symbolic.after(symbolic.known(position), {move: TRUE}, readings)
    proved = Position(
        tuple(
            tuple(rank for rank in RANKS for copy in hand[rank] if copy is TRUE)
            for hand in after.hands
        ),
        next((top for top, lies in after.top.items() if lies is TRUE), None),
        next(seat for seat in after.seats if after.to_move(seat) is TRUE),
    )
    if (played := rules.play(position, move, readings)) != proved:
        shown = (f"{format_position(end)} (seat {end.turn})" for end in (played, proved))
        _stop(position, f"what follows {format_move(move)}", *shown)


def _stop(position: Position, what: str, played: str, proved: str) -> NoReturn:
    raise RulesDiffer.about(f'At "{format_position(position)}"', what, played, proved)
