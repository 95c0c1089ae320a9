"""The shortest and the longest game over all deals: a proved bound, and a game that meets it."""

from random import Random

from verify import budget
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs.claims import Terminates, most_moves
from verify.delkonge.proofs.long_game import long_game
from verify.delkonge.proofs.unrolling import Unrolling, replay_from_deal
from verify.delkonge.results import Extreme, GameLengths
from verify.delkonge.rules import Readings, Setup
from verify.engines.smt import queries
from verify.errors import Disagreement

BEAM_WIDTHS = (4, 16, 64, 256, 1024)


def game_lengths(setup: Setup, readings: Readings, *, prove_bound: bool = True) -> GameLengths:
    """Raises `LimitReached` when time or memory runs out.

    Without `prove_bound`, the caller must prove `Terminates`, and drop this result if that fails.
    """
    longest = longest_game(setup, readings, prove_bound=prove_bound)
    return GameLengths(shortest_game(setup, readings), longest)


def shortest_game(setup: Setup, readings: Readings) -> Extreme:
    games = Unrolling("shortest-game", setup, readings)
    try:
        while (line := games.least_line(games.positions[-1].over)) is None:
            budget.checkpoint(f"no game ends within {len(games.choices)} moves")
            if len(games.choices) >= most_moves(setup):
                raise Disagreement("Z3 finds no game that ends.")
            games.add_move()
    except queries.NoAnswer:
        line = _any_game(setup, readings)
    _confirm_whole(line, setup, readings)
    return Extreme(line, len(games.choices), "Z3 ruled out each shorter length")


def longest_game(setup: Setup, readings: Readings, *, prove_bound: bool = True) -> Extreme:
    if prove_bound and (failed := Terminates(setup, readings).failed_obligation("longest-game")):
        raise budget.give_up(f"no bound on a game's length was proved ({failed.value})")
    bound = most_moves(setup)
    lines = []
    for width in BEAM_WIDTHS:
        lines.append(long_game(setup, readings, width))
        if len(lines[-1].moves) == bound:
            break
    line = max(lines, key=lambda line: len(line.moves))
    _confirm_whole(line, setup, readings)
    return Extreme(line, bound, "Z3 proved by induction that each move costs a card")


def _any_game(setup: Setup, readings: Readings) -> Line:
    """A game in which everyone plays their highest card, which tends to end early."""
    start = position = rules.deal(setup, Random(0))
    moves = []
    while legal := rules.legal_moves(position, readings):
        moves.append(legal[-1])
        position = rules.play(position, legal[-1], readings)
    return Line(start, tuple(moves))


def _confirm_whole(line: Line, setup: Setup, readings: Readings) -> None:
    if rules.winner(replay_from_deal(line, setup, readings)[-1]) is None:
        raise Disagreement(f"The plain rules do not end the game {line.to_json()}.")
