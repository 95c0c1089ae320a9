"""Who can force a win in full three-player deals: the kernel against a plain memoised search."""

from functools import cache
from random import Random

from benchmarks.harness import Row, measure
from verify.delkonge import rules, search
from verify.delkonge.rules import Position, Setup
from verify.errors import Disagreement

DEALS = 20
FLOOR = 50


def run() -> list[Row]:
    deals = [rules.deal(Setup(players=3), Random(seed)) for seed in range(DEALS)]
    plain = measure(plain_winners, deals)
    compiled = measure(compiled_winners, deals, warm_up=load_kernel)
    if plain.result != compiled.result:
        raise Disagreement(f"The winners differ: {plain.result} and {compiled.result}.")
    work = f"{DEALS} three-player deals"
    ratio = plain.seconds / compiled.seconds
    return [
        Row("Memoised search, plain rules", work, plain.seconds, plain.peak_mib),
        Row("solve, three players", work, compiled.seconds, compiled.peak_mib, ratio, FLOOR),
    ]


def load_kernel() -> None:
    search.forced_winner(rules.deal(Setup(players=3), Random(DEALS)))


def compiled_winners(deals: list[Position]) -> list[int | None]:
    return [search.forced_winner(deal) for deal in deals]


def plain_winners(deals: list[Position]) -> list[int | None]:
    return [
        next((seat for seat in range(1, len(deal.hands) + 1) if _forces_win(deal, seat)), None)
        for deal in deals
    ]


def _forces_win(deal: Position, seat: int) -> bool:
    """Stops at the first move that settles a position, and as soon as the seat is out."""

    @cache
    def wins(position: Position) -> bool:
        if not position.hands[seat - 1]:
            return False
        if not (moves := rules.legal_moves(position)):
            return True
        outcomes = (wins(rules.play(position, move)) for move in moves)
        return any(outcomes) if position.turn == seat else all(outcomes)

    return wins(deal)
