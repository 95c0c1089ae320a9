"""Plays one round of many games. What a card or a departure does comes in as tables.

Every random number has a fixed place in one SplitMix64 stream, given by game, round, card and
seat. So a game is the same on any core, and two runs with one seed see the same cards even when
their players choose differently.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.engines.compiled.borrowing import borrowed
from verify.engines.compiled.inner import inner
from verify.engines.compiled.jit import kernel, popcount
from verify.kongens_gull.kernels import to_win
from verify.kongens_gull.kernels.abstract import Scratch, choose
from verify.kongens_gull.kernels.abstract_grid import Policy
from verify.kongens_gull.kernels.tables import Floats, Integers, Tables
from verify.kongens_gull.kernels.to_win import Plan, Small

Flags = NDArray[np.bool_]

SHUFFLER = 0
"""Takes the place of a seat for the number that picks a card."""
_ROUNDS, _CARDS, _SEATS = 8, 64, 16  # Room in the stream.
_SIGNS = len(to_win.SIGNS)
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
    dangers: Integers
    """By the guards showing: how many cards would catch those inside."""


class Start(NamedTuple):
    """Where in the round play begins."""

    at_choice: int
    """1 at a choice, which counts as that after card -1, and 0 before a card."""
    inside: int
    """A bit for each seat."""
    held: int
    guards: int
    jokers: int
    after_gold: int


class Forced(NamedTuple):
    """A seat's choice after one card, which overrides its strategy. Both count from 0."""

    seat: int
    card: int
    leaves: bool


class Seats(NamedTuple):
    follows_policy: int
    """A bit for each seat, like the next."""
    follows_plan: int
    thresholds: Integers
    """By seat, whether it is alone, and guards showing: the least gold held at which it leaves."""
    chances: Floats
    """By seat: the chance of leaving below the threshold, and from it on with others inside."""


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
    seen: Small
    """Empty, or room for what the plan's one seat sees at each choice. It then never leaves."""


@kernel
def uniform(seed: int, game: int, round: int, card: int, seat: int) -> float:
    place = ((game * _ROUNDS + round) * _CARDS + card) * _SEATS + seat
    word = _scramble(np.uint64(seed) + np.uint64(place) * np.uint64(0x9E3779B97F4A7C15))
    return float(np.int64(word >> np.uint64(11)) * 2.0**-53)


@inner
def _scramble(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inner
def _key(
    count: int, total: int, guards: int, jokers_drawn: int, jokers: int, inside: int, held: int,
    remainder: int,
) -> int:  # fmt: skip
    """A choice as one number: the count on top, 4 bits a small field, 11 bits an amount of gold."""
    small = (((count << 4 | guards) << 4 | jokers_drawn) << 4 | jokers) << 4 | inside
    return ((small << 11 | total) << 11 | held) << 11 | remainder


@kernel
def play_round(
    games: Games, which: Integers, round: RoundTables, start: Start, seats: Seats, forced: Forced,
    tables: Tables, policy: Policy | None, plan: Plan | None, scratch: Scratch, seed: int,
) -> None:  # fmt: skip
    """Plays the round in these games, which all have the same deck."""
    number, fresh, is_gold, is_joker, guard_bit, all_jokers, joker_worth, dangers = round
    policy_seats, plan_seats, thresholds, chances = seats
    gold_each, gold_remainder, leaver_each, leaver_remainder, jokers_taken = tables
    banked, players, cards = games.banked, len(chances), len(fresh)
    deck, seen = np.empty(cards, np.int64), np.empty(_SIGNS, np.int16)
    # Choices repeat from game to game, and asking the policy costs more than the rest of a card.
    slots = 1
    while policy is not None and slots < min(_MOST_SLOTS, _SLOTS_PER_GAME * len(which)):
        slots *= 2
    known, known_chance = np.empty(slots, np.int64), np.empty(slots)
    for place in range(slots):
        known[place] = -1

    for game in which:
        for place in range(cards):
            deck[place] = fresh[place]
        in_banks = 0
        for seat in range(players):
            in_banks += banked[game, seat]
        at_choice, inside, held, guards, jokers, after_gold = start
        remainder, most_gold = int(games.remainder[game]), int(games.most_gold[game])
        count = total = jokers_drawn = caught_by = 0

        for card in range(-at_choice, cards):
            group = popcount(inside)
            if card >= 0:
                pick = card + int(uniform(seed, game, number, card, SHUFFLER) * (cards - card))
                rank = deck[pick]
                deck[pick] = deck[card]
                if guards & guard_bit[rank]:
                    caught_by = rank
                    break
                guards |= guard_bit[rank]
                jokers, jokers_drawn = jokers + is_joker[rank], jokers_drawn + is_joker[rank]
                after_gold = int(is_gold[rank])
                if after_gold:
                    count, total = count + 1, total + rank
                    held += gold_each[group, rank, remainder]
                    remainder = gold_remainder[group, rank, remainder]
                    most_gold = max(most_gold, in_banks + group * held + remainder)

            best = 0.0
            if policy is not None:  # noqa: SIM102 (numba drops the branch only in this form)
                if inside & (policy_seats | plan_seats):
                    key = _key(count, total, guards, jokers_drawn, jokers, group, held, remainder)
                    key = 2 * key + after_gold
                    slot = _scramble(np.uint64(key)) & np.uint64(len(known) - 1)
                    if known[slot] != key:
                        known[slot] = key
                        scene = policy.scenes.number[guards, all_jokers - jokers_drawn, jokers]
                        known_chance[slot] = choose(
                            borrowed(policy), borrowed(scratch), count, total, scene, group, held,
                            remainder, after_gold == 1,
                        )[0]  # fmt: skip
                    best = known_chance[slot]
            leavers, showing, alone = 0, popcount(guards), int(group == 1)
            for seat in range(players):
                if not inside >> seat & 1:
                    continue
                chance = best if policy_seats >> seat & 1 else chances[seat, 0]
                if held >= thresholds[seat, alone, showing]:
                    chance = 1.0 if alone else chances[seat, 1]
                if plan is not None:  # noqa: SIM102
                    if plan_seats >> seat & 1:
                        prize = leaver_each[after_gold, 1, remainder]
                        prize += jokers_taken[1, jokers] * joker_worth
                        risk = dangers[guards] / max(1, cards - card - 1)
                        to_win.look(seen, banked[game], seat, inside, held, prize, risk, best)
                        if len(games.seen) == 0:
                            chance = 1.0 if to_win.gain(plan, seen) > 0 else 0.0
                        elif card + at_choice < games.seen.shape[1]:
                            for sign in range(_SIGNS):
                                games.seen[game, card + at_choice, sign] = seen[sign]
                # A certain choice needs no random number.
                if chance > 0 and (
                    chance >= 1 or uniform(seed, game, number, card, seat + 1) < chance
                ):
                    leavers |= 1 << seat
            if forced.seat >= 0 and card == forced.card:
                chooser = inside & 1 << forced.seat
                leavers = leavers | chooser if forced.leaves else leavers & ~chooser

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
        games.caught_by[game], games.jokers_taken[game] = (
            caught_by,
            start.jokers + jokers_drawn - jokers,
        )
