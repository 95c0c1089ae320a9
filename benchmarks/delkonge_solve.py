"""Who can force a win in full three-player deals: the kernel against plain memoised searches.

The ratio is to the faster of two: one tries moves in rank order, and one orders them as the kernel.
"""

from functools import cache
from random import Random

from benchmarks.harness import Row, measure
from verify.cards import FACES
from verify.delkonge import rules
from verify.delkonge.card_effects import TOPS
from verify.delkonge.rules import Hand, Move, Position, Setup
from verify.delkonge.wins import search
from verify.errors import Disagreement

DEALS = 10
FLOOR = 50
REPLY_COST, THROW_COST = 6, 20  # The kernel's; importing them would load numba in the peer.


def run() -> list[Row]:
    deals = [rules.deal(Setup(players=3), Random(seed)) for seed in range(DEALS)]
    peers = {
        "Plain search, rank order": measure(plain_winners, deals, False),
        "Plain search, the kernel's order": measure(plain_winners, deals, True),
    }
    ours = measure(compiled_winners, deals, warm_up=load_kernel)
    if any(peer.result != ours.result for peer in peers.values()):
        raise Disagreement("The kernel and the plain searches name different winners.")
    work = f"{DEALS} three-player deals"
    ratio = min(peer.seconds for peer in peers.values()) / ours.seconds
    return [
        *(Row(name, work, peer.seconds, peer.peak_mib) for name, peer in peers.items()),
        Row("solve, three players", work, ours.seconds, ours.peak_mib, ratio, FLOOR),
    ]


def load_kernel() -> None:
    search.forced_winner(rules.deal(Setup(players=3), Random(DEALS)))


def compiled_winners(deals: list[Position]) -> list[int | None]:
    return [search.forced_winner(deal) for deal in deals]


def plain_winners(deals: list[Position], ordered: bool) -> list[int | None]:
    return [
        next((s for s in range(1, len(deal.hands) + 1) if _forces_win(deal, s, ordered)), None)
        for deal in deals
    ]


def _forces_win(deal: Position, seat: int, ordered: bool) -> bool:
    """Stops at the first move that settles a position, and as soon as the seat is out."""

    @cache
    def wins(position: Position) -> bool:
        if not position.hands[seat - 1]:
            return False
        if not (moves := rules.legal_moves(position)):
            return True
        if ordered and len(moves) > 1:
            follower = rules.play(position, moves[0])
            rival = follower.hand if seat in (position.turn, follower.turn) else ()
            moves = tuple(sorted(moves, key=lambda move: _cost(move, rival)))
        outcomes = (wins(rules.play(position, move)) for move in moves)
        return any(outcomes) if position.turn == seat else all(outcomes)

    return wins(deal)


@cache
def _cost(move: Move, rival: Hand) -> int:
    worth = THROW_COST if move.rank in FACES else sum(rules.fits(move.value, top) for top in TOPS)
    return worth + REPLY_COST * sum(bool(rules.answers((rank,), move.value)) for rank in rival)
