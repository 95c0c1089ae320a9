"""Whole games in which some seats look ahead before they move."""

import numpy as np

from verify.delkonge.kernels.play.beliefs import past_turns, start_chain, weighed_deals
from verify.delkonge.kernels.play.deals import count_deals
from verify.delkonge.kernels.play.games import LENGTH, WINNER, deal_game
from verify.delkonge.kernels.play.lookahead import (
    TOO_LARGE,
    exact_chance,
    play_outs,
    weighed_play_outs,
)
from verify.delkonge.kernels.play.moves import (
    cheapest,
    is_single,
    legal_moves,
    lowest_bit,
    make,
    pick,
    preferred,
)
from verify.delkonge.kernels.play.tables import (
    DECK,
    FACE_MOVES,
    HAND,
    HIDDEN,
    MOVE_COUNT,
    MOVES_MADE,
    MOVES_OF,
    RANK,
    SEATS,
    STATE_WORDS,
    STILL_IN,
    STYLE,
    TURN,
    Words,
)
from verify.engines.compiled.chance import random_word
from verify.engines.compiled.jit import kernel, popcount

# A lead counts as clear at this many standard errors.
_CLEAR_LEAD = 2
# A move that could gain less than this share of the games is not worth more play-outs.
_NEGLIGIBLE = 0.01
_DEALS_IN_A_ROUND = 40
_ROUNDS = 5
_MOST_MOVES = 52


@kernel
def own_view(game: Words) -> Words:
    """The game as the mover sees it."""
    view = game.copy()
    for seat in range(game[SEATS]):
        if seat != game[TURN]:
            view[HIDDEN + seat] = popcount(game[HAND + seat] & game[DECK])
            view[HAND + seat] &= ~game[DECK]
    return view


@kernel
def _race(table: Words, view: Words, past: Words, moves: int, most: int, seed: int) -> int:
    """The move that wins most play-outs, as a set. Only moves that may yet lead are played on."""
    chain = start_chain(table, view, count_deals(view), past, ~seed)
    room = np.empty((2, STATE_WORDS), np.int64)
    won, wins, done = np.empty(most, np.int64), np.zeros(MOVE_COUNT, np.int64), 0
    while True:
        until = min(done + max(done // 2, _DEALS_IN_A_ROUND), most)
        weighed_play_outs(chain, moves, random_word(seed, done), won[done:until], room)
        leader = lowest_bit(moves)
        for move in range(MOVE_COUNT):
            if moves >> move & 1:
                for deal in range(done, until):
                    wins[move] += won[deal] >> move & 1
                leader = move if wins[move] > wins[leader] else leader
        done = until
        for move in range(MOVE_COUNT):
            if moves >> move & 1 and move != leader:
                differing = 1
                for deal in range(done):
                    differing += (won[deal] >> move ^ won[deal] >> leader) & 1
                if wins[move] + _CLEAR_LEAD * differing**0.5 < wins[leader] + _NEGLIGIBLE * done:
                    moves ^= 1 << move
        if done == most or is_single(moves):
            return 1 << leader


@kernel
def advised_moves(
    table: Words, view: Words, line: Words, effort: tuple[int, int, int], seed: int
) -> int:
    """The moves with the best chance. `effort` limits the deals to draw and list, and steps."""
    moves = legal_moves(table, view)
    if is_single(moves):
        return moves
    drawn, listed, steps = effort
    worth = np.zeros(MOVE_COUNT)
    past = past_turns(table, view, line)
    deals, chances = weighed_deals(table, view, past, listed)
    exact = len(deals) > 0
    for move in range(MOVE_COUNT):
        if exact and moves >> move & 1:
            worth[move] = exact_chance(table, view, move, deals, chances, steps)
            exact = worth[move] != TOO_LARGE
    if not exact:
        return _race(table, view, past, moves, drawn, seed)
    most, best = -1.0, 0
    for move in range(MOVE_COUNT):
        if moves >> move & 1:
            best = 1 << move if worth[move] > most else best | (worth[move] == most) << move
            most = max(most, worth[move])
    return cheapest(table, view, best)


@kernel
def advised_games(
    table: Words,
    start: Words,
    style: int,
    everyone: bool,
    effort: tuple[int, int, int],
    seed: int,
    results: Words,
) -> None:
    """Fills in each game's WINNER and LENGTH, with every seat advised or each seat in turn.

    An advised player expects to go on in `style`, and the others to keep to their styles.
    """
    game, pile = start.copy(), np.empty(popcount(start[DECK]), np.int64)
    line = np.empty(_MOST_MOVES, np.int64)
    for number in range(len(results)):
        luck = deal_game(start, seed, number, pile, game)
        while not is_single(game[STILL_IN]):
            made = game[MOVES_MADE]
            if everyone or game[TURN] == number % game[SEATS]:
                view = own_view(game)
                view[STYLE + game[TURN]] = style
                moves = advised_moves(table, view, line[:made], effort, random_word(~luck, made))
            else:
                moves = preferred(table, game)
            line[made] = pick(game, moves, luck)
            make(table, game, line[made])
        results[number, WINNER], results[number, LENGTH] = game[TURN], game[MOVES_MADE]


@kernel
def _tested_move(table: Words, view: Words, usual: int, others: int, seed: int) -> int:
    """The move among `others` that leads `usual` clearly and in every round, or else `usual`."""
    ways, room = count_deals(view), np.empty((2, STATE_WORDS), np.int64)
    won = np.empty(_DEALS_IN_A_ROUND, np.int64)
    lead, differing = np.zeros(MOVE_COUNT, np.int64), np.zeros(MOVE_COUNT, np.int64)
    for round in range(_ROUNDS):
        play_outs(table, view, ways, others | 1 << usual, random_word(seed, round), won, room)
        untried = others
        while untried:
            move = lowest_bit(untried)
            untried &= untried - 1
            for deal in range(len(won)):
                gain = (won[deal] >> move & 1) - (won[deal] >> usual & 1)
                lead[move] += gain
                differing[move] += gain * gain
            if lead[move] <= 0:
                others ^= 1 << move
        if not others:
            return usual
    best = usual
    for move in range(MOVE_COUNT):
        clear = lead[move] ** 2 >= _CLEAR_LEAD**2 * differing[move]
        if others >> move & 1 and clear and lead[move] > lead[best]:
            best = move
    return best


@kernel
def resourceful_game(table: Words, game: Words, seats: int, luck: int, line: Words) -> int:
    """Writes a game's moves to `line`, and gives their number.

    All keep to their styles, but the set of `seats` play a face card instead where that is legal
    and clearly better. The choice between a jack's two values is left to the style.
    """
    while not is_single(game[STILL_IN]):
        move = pick(game, preferred(table, game), luck)
        others = legal_moves(table, game) & FACE_MOVES & ~table[MOVES_OF, table[RANK, move]]
        if others and seats >> game[TURN] & 1:
            seed = random_word(~luck, game[MOVES_MADE])
            move = _tested_move(table, own_view(game), move, others, seed)
        line[game[MOVES_MADE]] = move
        make(table, game, move)
    return int(game[MOVES_MADE])
