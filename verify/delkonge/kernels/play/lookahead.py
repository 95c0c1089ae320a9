"""What each move is worth to a player who sees one hand: by play-outs, or exactly.

Every state that comes in here has the other seats' dealt cards hidden, so nothing can look at them.
"""

import numpy as np

from verify.delkonge.kernels.play.beliefs import DEAL, MOVE_MADE, MOVER, TOP_MET, Chain, step
from verify.delkonge.kernels.play.deals import Floats, add_hands, deal_numbered
from verify.delkonge.kernels.play.moves import (
    copy_state,
    finish,
    is_single,
    legal_moves,
    lowest_bit,
    make,
    pick,
    preferred,
)
from verify.delkonge.kernels.play.tables import (
    LACKS,
    NUMBER_RANKS,
    RANK,
    REPLIES,
    STATE_WORDS,
    STILL_IN,
    TOP,
    TURN,
    Words,
)
from verify.engines.compiled.borrowing import borrowed
from verify.engines.compiled.chance import random_below, random_word
from verify.engines.compiled.jit import kernel, popcount

TOO_LARGE = -1.0
# Each of at most 52 turns leaves fewer than 20 moves waiting.
_MOST_WAITING = 52 * 20
# Columns of a node in the tree of what the player has seen.
_PARENT, _CHILD, _SIBLING, _MOVE, _CHOSEN = range(5)
_HEAD_START = 16


@kernel
def play_outs(
    table: Words, state: Words, ways: Words, moves: int, seed: int, won: Words, room: Words
) -> None:
    """Fills `won` with, for one random deal each, the set of the moves whose play-out is won.

    All moves meet the same deals and the same luck. `ways` comes from `count_deals`, and `room`
    has space for two states.
    """
    table, state, ways, room = borrowed((table, state, ways, room))
    dealt, game = room[0], room[1]
    player = 1 << state[TURN]
    for deal in range(len(won)):
        number = random_below(random_word(seed, 2 * deal), ways[0, -1])
        deal_numbered(state, ways, number, dealt)
        luck, untried = random_word(seed, 2 * deal + 1), moves
        won[deal] = 0
        while untried:
            move = lowest_bit(untried)
            untried &= untried - 1
            copy_state(dealt, game)
            make(table, game, move)
            finish(table, game, luck, player)
            won[deal] |= (game[STILL_IN] == player) << move


@kernel
def _suspect(table: Words, game: Words, seat: int, top: int, move: int) -> None:
    """A sensible player who lays no number has none that fits, and a style may count on that."""
    number = 1 << table[RANK, move] & NUMBER_RANKS
    if number:
        game[LACKS + seat] &= ~number
    else:
        game[LACKS + seat] |= table[REPLIES, top]


@kernel
def weighed_play_outs(chain: Chain, moves: int, seed: int, won: Words, room: Words) -> None:
    """As `play_outs`, but on the chain's next deals, and by a mover who reads the others' moves."""
    chain, room = borrowed((chain, room))
    table, view, _, past, _, rows = chain
    dealt, game, player = room[0], room[1], 1 << view[TURN]
    for deal in range(len(won)):
        step(chain, random_word(seed, 2 * deal))
        copy_state(rows[DEAL, :STATE_WORDS], dealt)
        for turn in range(len(past)):
            _suspect(table, dealt, past[turn, MOVER], past[turn, TOP_MET], past[turn, MOVE_MADE])
        luck, untried = random_word(seed, 2 * deal + 1), moves
        won[deal] = 0
        while untried:
            first = lowest_bit(untried)
            untried &= untried - 1
            copy_state(dealt, game)
            make(table, game, first)
            while not is_single(game[STILL_IN]) and game[STILL_IN] & player:
                seat, top, move = game[TURN], game[TOP], pick(game, preferred(table, game), luck)
                make(table, game, move)
                _suspect(table, game, seat, top, move)
            won[deal] |= (game[STILL_IN] == player) << first


@kernel
def exact_chance(
    table: Words, state: Words, first: int, deals: Words, chances: Floats, most_steps: int
) -> float:
    """The chance to win by the move `first` and the best play after it, or TOO_LARGE.

    The others play in their styles. Every deal is played along every line into one tree of the
    moves seen, so the player must choose alike in all deals that look alike.
    """
    player = state[TURN]
    nodes, worth = np.empty((most_steps + 1, 5), np.int32), np.empty(most_steps + 1)
    nodes[0, _CHILD], worth[0], size, steps = 0, 0.0, 1, 0
    games = np.empty((_MOST_WAITING, STATE_WORDS), np.int64)
    at, reach = np.empty(_MOST_WAITING, np.int64), np.empty(_MOST_WAITING)
    game = state.copy()
    for deal in range(len(deals)):
        add_hands(state, deals[deal], games[0])
        make(table, games[0], first)
        at[0], reach[0], waiting = 0, chances[deal], 1
        # A search that is on course for twice its allowance stops early.
        share = 2 * (deal + _HEAD_START) / (len(deals) + _HEAD_START)
        allowed = min(most_steps, int(most_steps * share))
        while waiting:
            waiting -= 1
            copy_state(games[waiting], game)
            node, chance = at[waiting], reach[waiting]
            if game[STILL_IN] == 1 << player:
                worth[node] += chance
            if is_single(game[STILL_IN]) or not game[STILL_IN] >> player & 1:
                continue
            chosen = game[TURN] == player
            moves = legal_moves(table, game) if chosen else preferred(table, game)
            if not chosen:
                chance /= popcount(moves)
            while moves:
                move = lowest_bit(moves)
                moves &= moves - 1
                steps += 1
                if steps > allowed:
                    return TOO_LARGE
                child = nodes[node, _CHILD]
                while child and nodes[child, _MOVE] != move:
                    child = nodes[child, _SIBLING]
                if not child:
                    child, size = size, size + 1
                    nodes[child, _PARENT], nodes[child, _SIBLING] = node, nodes[node, _CHILD]
                    nodes[child, _CHILD], nodes[child, _MOVE] = 0, move
                    nodes[child, _CHOSEN], worth[child] = chosen, 0.0
                    nodes[node, _CHILD] = child
                copy_state(game, games[waiting])
                make(table, games[waiting], move)
                at[waiting], reach[waiting] = child, chance
                waiting += 1
    for node in range(size - 1, 0, -1):
        parent = nodes[node, _PARENT]
        if nodes[node, _CHOSEN]:
            worth[parent] = max(worth[parent], worth[node])
        else:
            worth[parent] += worth[node]
    return float(worth[0])
