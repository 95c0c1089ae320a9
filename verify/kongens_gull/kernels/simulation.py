"""Plays one round of many games. What a card or a departure does comes in as tables.

Every random number has a fixed place in one SplitMix64 stream, given by game, round, card and
seat. So a game is the same on any core, and two runs with one seed see the same cards even when
their players choose differently.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.borrowing import borrowed
from verify.engines.compiled.jit import kernel, popcount
from verify.kongens_gull.kernels.abstract import Scratch, leave_chance
from verify.kongens_gull.kernels.abstract_grid import Policy
from verify.kongens_gull.kernels.tables import Integers, Tables

Small = NDArray[np.int16]
Flags = NDArray[np.bool_]

SHUFFLER = 0
"""Takes the place of a seat for the number that picks a card."""
NO_STEP = -1
_ROUNDS, _CARDS, _SEATS = 8, 64, 16  # Room in the stream.
_SLOTS_PER_GAME, _MOST_SLOTS = 8, 1 << 18


class RoundTables(NamedTuple):
    number: int
    deck: Integers
    is_gold: Flags
    """By rank, like the next two."""
    is_joker: Flags
    guard_bit: Integers
    """0 unless a second card of the rank catches those inside."""
    jokers: int
    """How many jokers the deck has."""
    joker_worth: int


class Seats(NamedTuple):
    follows_policy: Flags
    thresholds: Integers
    """By seat and guards showing: the least gold held at which the seat leaves."""
    chance: NDArray[np.float64]
    """The chance of leaving while below the threshold."""


class Games(NamedTuple):
    """A row for each game, brought up to date by each round."""

    banked: Small
    most_gold: Small
    """The most gold that was ever banked, held and on the table at once."""
    remainder: Small
    caught_by: Small
    """The rank that ended the last round, or 0."""
    jokers_taken: Small
    """How many jokers were taken in the last round."""
    offers: Small
    """Empty, or by choice: guards showing, gold held, and what each seat that does not follow the
    policy would bank if they all left."""


@kernel
def uniform(seed: int, game: int, round: int, card: int, seat: int) -> float:
    place = ((game * _ROUNDS + round) * _CARDS + card) * _SEATS + seat
    word = _scramble(np.uint64(seed) + np.uint64(place) * np.uint64(0x9E3779B97F4A7C15))
    return float(np.int64(word >> np.uint64(11)) * 2.0**-53)


@kernel
def _scramble(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@kernel
def _key(
    count: int, total: int, guards: int, jokers_drawn: int, jokers: int, inside: int, held: int,
    remainder: int,
) -> int:  # fmt: skip
    """A choice as one number: the count on top, 4 bits a small field, 11 bits an amount of gold."""
    small = (((count << 4 | guards) << 4 | jokers_drawn) << 4 | jokers) << 4 | inside
    return ((small << 11 | total) << 11 | held) << 11 | remainder


@kernel
def play_round(
    games: Games, which: Integers, round: RoundTables, seats: Seats, tables: Tables,
    policy: Policy | None, scratch: Scratch, seed: int,
) -> None:  # fmt: skip
    """Plays the round in these games, which all have the same deck."""
    number, fresh, is_gold, is_joker, guard_bit, all_jokers, joker_worth = round
    follows_policy, thresholds, chances = seats
    gold_each, gold_remainder, leaver_each, leaver_remainder, jokers_taken = tables
    banked, offers = games.banked, games.offers
    players, cards = len(chances), len(fresh)
    deck = fresh.copy()
    # Choices repeat from game to game, and asking the policy costs more than the rest of a card.
    slots = 1
    while policy is not None and slots < min(_MOST_SLOTS, _SLOTS_PER_GAME * len(which)):
        slots *= 2
    known, known_chance = np.full(slots, -1), np.empty(slots)
    policy_seats = 0
    for seat in range(players):
        policy_seats |= follows_policy[seat] << seat
    companions = (1 << players) - 1 & ~policy_seats

    for game in which:
        for place in range(cards):
            deck[place] = fresh[place]
        in_banks = 0
        for seat in range(players):
            in_banks += banked[game, seat]
        inside, remainder = (1 << players) - 1, int(games.remainder[game])
        held = guards = count = total = jokers_drawn = jokers = caught_by = 0
        most_gold = int(games.most_gold[game])

        for card in range(cards):
            pick = card + int(uniform(seed, game, number, card, SHUFFLER) * (cards - card))
            rank = deck[pick]
            deck[pick] = deck[card]
            if guards & guard_bit[rank]:
                caught_by = rank
                break
            guards |= guard_bit[rank]
            jokers, jokers_drawn = jokers + is_joker[rank], jokers_drawn + is_joker[rank]
            after_gold, group, showing = int(is_gold[rank]), popcount(inside), popcount(guards)
            if after_gold:
                count, total = count + 1, total + rank
                held += gold_each[group, rank, remainder]
                remainder = gold_remainder[group, rank, remainder]
                most_gold = max(most_gold, in_banks + group * held + remainder)

            best = 0.0
            if policy is not None:  # noqa: SIM102 (numba drops the branch only in this form)
                if inside & policy_seats:
                    key = _key(count, total, guards, jokers_drawn, jokers, group, held, remainder)
                    key = 2 * key + after_gold
                    slot = _scramble(np.uint64(key)) & np.uint64(len(known) - 1)
                    if known[slot] != key:
                        known[slot] = key
                        known_chance[slot] = leave_chance(
                            borrowed(policy), borrowed(scratch), count, total, guards,
                            all_jokers - jokers_drawn, jokers, group, held, remainder,
                            after_gold == 1,
                        )  # fmt: skip
                    best = known_chance[slot]
            leavers = 0
            for seat in range(players):
                if inside >> seat & 1:
                    chance = best if follows_policy[seat] else chances[seat]
                    if held >= thresholds[seat, showing] or (
                        chance > 0 and uniform(seed, game, number, card, seat + 1) < chance
                    ):
                        leavers |= 1 << seat
            if len(offers):
                offers[game, card, 0], offers[game, card, 1] = showing, held
                together = popcount(leavers | companions)
                offers[game, card, 2] = held + leaver_each[after_gold, together, remainder]

            # After the last card, those who chose to stay go out as a second group.
            for going in (leavers, inside ^ leavers if card == cards - 1 else 0):
                if going:
                    group = popcount(going)
                    taken = jokers_taken[group, jokers]
                    haul = held + leaver_each[after_gold, group, remainder] + taken * joker_worth
                    remainder = leaver_remainder[after_gold, group, remainder]
                    for seat in range(players):
                        banked[game, seat] += haul * (going >> seat & 1)
                    inside, jokers = inside ^ going, jokers - taken
                    in_banks += group * haul
                    most_gold = max(most_gold, in_banks + popcount(inside) * held + remainder)
            if not inside:
                break

        games.remainder[game], games.most_gold[game] = remainder, most_gold
        games.caught_by[game], games.jokers_taken[game] = caught_by, jokers_drawn - jokers


@kernel
def wins_and_ties(banked: Small) -> Integers:
    """By seat: games in which nobody has more, and those of them in which another has as much."""
    counts = np.zeros((banked.shape[1], 2), np.int64)
    for game in range(len(banked)):
        most = sharing = 0
        for seat in range(len(counts)):
            most = max(most, banked[game, seat])
        for seat in range(len(counts)):
            sharing += banked[game, seat] == most
        for seat in range(len(counts)):
            won = banked[game, seat] == most
            counts[seat, 0] += won
            counts[seat, 1] += won & (sharing > 1)
    return counts
