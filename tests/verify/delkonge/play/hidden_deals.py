"""Games in progress, and the deals that agree with them, found by the plain rules alone."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random
from unittest.mock import patch

from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.play.players import View, play_out, random_move, sensible_move
from verify.delkonge.rules import OWN_CARDS, IllegalMove


def game(setup, readings, seed, strategy=random_move):
    """The positions and the moves of a whole game."""
    chance = Random(seed)
    deal = rules.deal(setup, chance)
    moves = play_out(deal, [strategy] * setup.players, readings, chance)
    return rules.replay(deal, moves, readings), moves


def late_turns(setup, readings, seeds, hidden):
    """Each game's first turn with a throw behind it, and at most so many hidden cards."""
    for seed in seeds:
        positions, moves = game(setup, readings, seed, sensible_move)
        for made in range(len(moves)):
            left = sum(needs(positions[: made + 1], moves[:made], setup))
            if left <= hidden and any(move.rank > 10 for move in moves[:made]):
                yield positions[: made + 1], moves[:made]
                break


def shown(positions, moves):
    """By seat, the dealt cards that the player to move has seen."""
    cards = [[] for _ in positions[0].hands]
    for at, move in zip(positions, moves, strict=False):
        cards[at.turn - 1].append(move.rank)
    cards[positions[-1].turn - 1] += positions[-1].hand
    return [[rank for rank in seat if rank not in OWN_CARDS] for seat in cards]


def needs(positions, moves, setup):
    return [setup.hand_size - len(seat) for seat in shown(positions, moves)]


def shares(pool, sizes):
    """Every way to give out so many cards of the pool, and its number of ways with suits."""
    if not sizes:
        yield (), 1
        return
    for hand in combinations_with_replacement(sorted(pool), sizes[0]):
        if ways := prod(comb(pool[rank], n) for rank, n in Counter(hand).items()):
            for rest, more in shares(pool - Counter(hand), sizes[1:]):
                yield (hand, *rest), ways * more


def agreeing(positions, moves, setup, readings):
    """By the hidden cards: the position now and its weight, if the moves replay on that deal."""
    seen, found = shown(positions, moves), {}
    pool = Counter(setup.deck) - Counter(rank for seat in seen for rank in seat)
    for hidden, ways in shares(pool, needs(positions, moves, setup)):
        deal = rules.dealt([*a, *b] for a, b in zip(seen, hidden, strict=True))
        try:
            found[hidden] = rules.replay(deal, moves, readings)[-1], ways
        except IllegalMove:
            continue
    return found


def weighed(positions, moves, setup, readings):
    """As `agreeing`, times the chance of the others' moves if one in twenty is random."""
    seen, found = shown(positions, moves), {}
    with patch.object(players, "_any_of", lambda ties, _: ties):
        for hidden, (now, weight) in agreeing(positions, moves, setup, readings).items():
            deal = rules.dealt([*a, *b] for a, b in zip(seen, hidden, strict=True))
            for made, at in enumerate(rules.replay(deal, moves, readings)[:-1]):
                legal = rules.legal_moves(at, readings)
                if at.turn != now.turn and len(legal) > 1:
                    ties = sensible_move(View(at.hand, at.top, moves[:made], 0, ()), readings, None)
                    weight *= 0.95 * (moves[made] in ties) / len(ties) + 0.05 / len(legal)
            found[hidden] = now, weight
    return found
