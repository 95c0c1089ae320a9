"""Random numbers for kernels. Each has a fixed place in a stream, so any core draws the same."""

import numpy as np

from verify.engines.compiled.jit import kernel


@kernel
def random_word(seed: int, place: int) -> int:
    """Gives 63 bits from this place in the seed's SplitMix64 stream. They can seed another."""
    word = np.uint64(seed) + np.uint64(place + 1) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((word ^ (word >> np.uint64(31))) >> np.uint64(1)))


@kernel
def random_small(seed: int, place: int, count: int) -> int:
    """Draws a number below `count`, which is at most 64. No chance is off by over 2**-56."""
    return (random_word(seed, place) >> 7) * count >> 56


@kernel
def random_below(seed: int, count: int) -> int:
    """Draws a number below any `count`, each with exactly the same chance."""
    mask = 1
    while mask < count - 1:
        mask = mask << 1 | 1
    place = 0
    while random_word(seed, place) & mask >= count:
        place += 1
    return random_word(seed, place) & mask
