"""Every deck that a round can come to, as its gold and its side: the guards and jokers.

Decks with the same side, number of gold cards and sum of gold form a class.
"""

from collections import Counter
from collections.abc import Iterable
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify import budget
from verify.cards import JOKER
from verify.engines.compiled.jit import kernel
from verify.kongens_gull.kernels.tables import Integers
from verify.kongens_gull.moments import Moment
from verify.kongens_gull.rules import GOLD, GUARDS, Cards

TOP_GOLD = max(GOLD)
COPIES_BITS, COPIES_MASK = 3, 7


class Classes(NamedTuple):
    sizes: Integers
    """By number of gold cards and their sum: how many different sets of gold there are."""
    holds: NDArray[np.bool_]
    """Likewise, then by gold card: whether some of the sets have it."""
    sides: Integers
    """A row for each side, with the columns below. Cards lead from earlier rows to later ones."""
    side_draws: Integers
    """By side and next side: how many cards lead there."""


CARDS, JOKERS, BUSTS, FIRST_BUSTS = range(4)
"""`FIRST_BUSTS` is the least that `BUSTS` can be once it is above 0, or 0 if it never is."""


class _Side(NamedTuple):
    guards: tuple[tuple[int, bool], ...]
    """Each rank's copies in the deck and whether it shows. Sorted, since the ranks are alike."""
    jokers: int

    @property
    def cards(self) -> int:
        return self.jokers + sum(copies for copies, _ in self.guards)

    def draws(self) -> Counter["_Side"]:
        """Where the cards that catch nobody lead."""
        found = Counter({self._replace(jokers=self.jokers - 1): self.jokers})
        for rank, (copies, showing) in enumerate(self.guards):
            if not showing:
                guards = (*self.guards[:rank], (copies - 1, True), *self.guards[rank + 1 :])
                found[self._replace(guards=tuple(sorted(guards)))] += copies
        return +found


def classes_after(moment: Moment) -> Classes:
    gold = Counter(card for card in moment.deck if card in GOLD)
    shape = (gold.total() + 1, sum(gold.elements()) + 1)
    holds = np.zeros((*shape, TOP_GOLD + 1), np.bool_)
    for card in gold:
        others = _count_sets((gold - Counter([card])).items(), shape)
        holds[1:, card:, card] = others[:-1, :-card] > 0
    return Classes(_count_sets(gold.items(), shape), holds, *_sides_after(moment))


def _count_sets(gold: Iterable[tuple[int, int]], shape: tuple[int, int]) -> Integers:
    counts = np.zeros(shape, np.int64)
    counts[0, 0] = 1
    for card, copies in gold:
        without = counts.copy()
        for used in range(1, copies + 1):
            counts[used:, used * card :] += without[:-used, : -used * card]
    return counts


def _sides_after(moment: Moment) -> tuple[Integers, Integers]:
    guards = sorted((moment.deck.count(rank), rank in moment.guards) for rank in GUARDS)
    sides = [_Side(tuple(guards), moment.deck.count(JOKER))]
    for side in sides:  # Breadth first, so by falling number of cards.
        sides.extend(after for after in side.draws() if after not in sides)
    draws = np.zeros((len(sides), len(sides)), np.int64)
    rows = np.zeros((len(sides), FIRST_BUSTS + 1), np.int64)
    for row, side in reversed(list(enumerate(sides))):
        for after, copies in side.draws().items():
            draws[row, sides.index(after)] = copies
        busts = side.cards - draws[row].sum()
        later = [first for first in rows[draws[row] > 0, FIRST_BUSTS] if first]
        rows[row] = side.cards, side.jokers, busts, busts or min(later, default=0)
    return rows, draws


class GoldSets(NamedTuple):
    """A set's number is the sum of its cards' strides."""

    strides: Integers
    members: NDArray[np.int32]
    """The sets, class by class, as the copies of each card in `COPIES_BITS` bits."""
    starts: Integers
    """By number of cards and sum: where the class begins in `members`."""
    places: NDArray[np.int32]
    """By a set's number: its place in its class."""


def list_gold_sets(deck: Cards, classes: Classes) -> GoldSets:
    copies = [deck.count(card) for card in range(TOP_GOLD + 1)]
    strides = [prod(n + 1 for n in copies[:card]) for card in range(TOP_GOLD + 1)]
    count = int(classes.sizes.sum())
    budget.reserve(2 * 4 * count)
    starts = np.cumsum(classes.sizes).reshape(classes.sizes.shape) - classes.sizes
    sets = GoldSets(np.array(strides), np.empty(count, np.int32), starts, np.empty(count, np.int32))
    _sort_into_classes(np.array(copies), sets, np.zeros_like(starts))
    return sets


@kernel
def copies_in(member: int, card: int) -> int:
    return (member >> (COPIES_BITS * (card - 1))) & COPIES_MASK


@kernel
def _sort_into_classes(copies: Integers, sets: GoldSets, filled: Integers) -> None:
    """Counts through the sets as an odometer does."""
    member = cards = gold = 0
    for number in range(len(sets.places)):
        sets.places[number] = filled[cards, gold]
        sets.members[sets.starts[cards, gold] + filled[cards, gold]] = member
        filled[cards, gold] += 1
        for card in range(1, TOP_GOLD + 1):
            full = copies_in(member, card) == copies[card]
            change = -copies[card] if full else 1
            member += change << (COPIES_BITS * (card - 1))
            cards += change
            gold += change * card
            if not full:
                break
