"""What each reading of Delkonge is worth, by playing the same deals under both."""

from functools import partial
from random import Random

from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Move, Position, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.sampling.compare import (
    Comparison,
    Outcome,
    Played,
    compare_readings,
)
from verify.errors import Disagreement
from verify.stored import SEED

GAMES = 1_200
STRATEGY = (
    "All play sensibly, seeing only their own hand and the cards played: they spend the card they "
    "miss least, and leave a top that is hard to answer. Where a reading lets them play a face "
    "card by choice, they do so if it wins clearly more play-outs on deals of the unseen cards."
)


def play(setup: Setup, readings: Readings, seed: int) -> tuple[Position, tuple[Move, ...]]:
    """Gives the deal and the moves of a game. A seed gives the same luck under any rules."""
    from verify.delkonge.play.resourceful import play_out

    deal = rules.deal(setup, Random(seed))
    return deal, play_out(deal, setup, readings, range(1, setup.players + 1), seed)


def played(setup: Setup, readings: Readings, seed: int) -> Played:
    """Plays one game, and keeps the moves that were legal at each turn."""
    deal, moves = play(setup, readings, seed)
    position = deal
    options = []
    for move in moves:
        options.append(rules.legal_moves(position, readings))
        if move not in options[-1]:
            raise Disagreement(f"The kernel played {move} in {position}, against the rules.")
        position = rules.play(position, move, readings)
    # With more players a deal takes far longer to solve, and few are forced.
    forced = search.forced_winner(deal, readings) == 1 if setup.players == 2 else None
    return Played(Outcome((position.turn,), len(moves), forced), moves, options)


def why_not(question: str, setup: Setup) -> str | None:
    """Why the question cannot come up, if the setup shows that."""
    if question == "joker" and not setup.jokers:
        return "there are no jokers (try --jokers 2)"
    if question == "after-king" and setup.players == 2:
        return "with two players the first king ends the game"
    return None


def compare(
    setup: Setup, base: Readings = STANDARD, games: int = GAMES, seed: int = SEED
) -> Comparison:
    return compare_readings(
        partial(played, setup),
        base,
        partial(why_not, setup=setup),
        players=setup.players,
        games=games,
        seed=seed,
        strategy=STRATEGY,
        length_unit="moves",
    )
