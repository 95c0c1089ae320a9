"""Prime factors, and the factor tree that finds them."""

from collections.abc import Sequence
from math import isqrt

from explain.division.methods import marks
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.language.norsk import number

_LEAF, _LEVEL, _RADIUS = 46, 48, 16
_FRAME_WIDTH, _FRAME_LEVELS = 200, 2

Path = tuple[int, ...]
"""The way from the root to a number in the tree, with 0 for left and 1 for right."""


def prime_factors(whole: int) -> list[int]:
    """In rising order, and each as often as it divides the number."""
    factors, trial = [], 2
    while whole > 1:
        if whole % trial:
            trial += 1
        else:
            factors.append(trial)
            whole //= trial
    return factors


def halves(whole: int) -> tuple[int, ...]:
    """Two factors that a pupil can spot, or none for a prime."""
    factors = [factor for factor in range(2, isqrt(whole) + 1) if whole % factor == 0]
    easy = [factor for factor in factors if factor <= 10] or factors
    return (easy[-1], whole // easy[-1]) if easy else ()


def splits(whole: int) -> dict[Path, int]:
    """The numbers that are split, from the top down."""
    found: dict[Path, int] = {}
    waiting: list[tuple[Path, int]] = [((), whole)]
    for path, value in waiting:
        if parts := halves(value):
            found[path] = value
            waiting += [((*path, side), part) for side, part in enumerate(parts)]
    return found


def trees(wholes: Sequence[int], shown: int) -> Drawing:
    """Side by side, after so many splits in all."""
    drawings = []
    for whole in wholes:
        paths = list(splits(whole))
        done = paths[: max(shown, 0)]
        drawings.append(_branch(whole, (), done)[0] if done == paths else _frame(whole, done))
        shown -= len(paths)
    return svg.row(*drawings, gap=24, align="top")


def _frame(whole: int, done: list[Path]) -> Drawing:
    """A number can be split in many ways, so the frame leaves the shape of the tree open."""
    tree = _branch(whole, (), done)[0]
    if not done:
        left, middle, right, y = 28, 70, 112, _RADIUS + _LEVEL
        body = marks.number_or_blank(whole, middle, _RADIUS, 0)
        for x in (left, right):
            body += marks.line(middle, 2 * _RADIUS - 2, x, y - _RADIUS)
            body += marks.number_or_blank(None, x, y, 50)
        tree = svg.drawn(body, 2 * middle, y + _RADIUS + 2)
    levels = _FRAME_LEVELS + (whole > 50)
    return marks.padded(tree, _FRAME_WIDTH, levels * _LEVEL + 2 * _RADIUS)


def _branch(value: int, path: Path, done: list[Path]) -> tuple[Drawing, float]:
    """The drawing, and where along it the number stands. Primes have a ring."""
    if path not in done:
        middle = _LEAF / 2
        ring = marks.ring(middle, _RADIUS + 1, _RADIUS)
        label = svg.lettering(number(value), middle, _RADIUS + 1, 18, bold=True)
        return svg.drawn(("" if halves(value) else ring) + label, _LEAF, 2 * _RADIUS + 2), middle
    (left, left_x), (right, right_x) = (
        _branch(part, (*path, side), done) for side, part in enumerate(halves(value))
    )
    below, ends = svg.row(left, right, gap=0, align="top"), (left_x, left.width + right_x)
    middle = sum(ends) / 2
    body = marks.number_or_blank(value, middle, _RADIUS, 0) + svg.moved(below.body, 0, _LEVEL)
    body += "".join(marks.line(middle, 2 * _RADIUS - 2, x, _LEVEL + 1) for x in ends)
    return svg.drawn(body, below.width, below.height + _LEVEL), middle
