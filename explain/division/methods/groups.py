"""Coins dealt to thieves or ringed in bags. Large numbers are dealt as hundreds, tens and ones."""

from collections.abc import Iterable
from functools import partial

from explain.division.methods import marks
from explain.division.methods.method import Method, Step
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg, tokens
from explain.draw.theme import GOLD_DARK, GOLD_TINT, MUTED
from explain.language.norsk import number

MOST_COINS = 50
"""More single coins than this take too long to count."""

_MOST_THIEVES, _MOST_BAGS, _MOST_GOLD = 10, 12, 1000
_WIDTH = 590
_UNITS = (1000, 100, 10, 1)


class Groups(Method):
    id = "groups"
    first_year = 3

    def suits(self, division: Division) -> bool:
        if division.dividend > _MOST_GOLD:
            return False
        if division.meaning == "grouping":
            return division.quotient <= _MOST_BAGS
        return division.divisor <= _MOST_THIEVES

    def steps(self, division: Division) -> list[Step]:
        dividend, divisor, meaning = division.dividend, division.divisor, division.meaning
        if not division.quotient:
            return [Step(f"{meaning}.too-few", {}, 0, dividend)]
        if _deals_by_place(division):
            return _steps_by_place(division)
        steps = [Step(f"{meaning}.first", {}, 1, dividend - divisor)]
        taken = divisor * division.quotient
        if division.quotient > 1:
            more = division.quotient - 1
            steps.append(Step(f"{meaning}.more", {"taken": taken}, more, dividend - taken))
        if division.remainder:
            steps.append(Step(f"{meaning}.left", {"taken": taken}, 0, dividend - taken))
        return steps

    def draw(self, division: Division, shown: int) -> Drawing:
        steps = self.steps(division)
        found = int(sum(step.adds for step in steps[:shown]))
        left = division.dividend - found * division.divisor
        is_done = shown >= len(steps)
        if division.meaning == "grouping":
            return _bags(division, found, left, is_done)
        return _thieves(division, found, left, is_done)


def _deals_by_place(division: Division) -> bool:
    return division.meaning == "sharing" and division.dividend > MOST_COINS


def _steps_by_place(division: Division) -> list[Step]:
    steps, held = [], 0
    for unit in (unit for unit in _UNITS if unit <= division.dividend):
        exchanged = held
        held = 10 * held + division.dividend // unit % 10
        each, over = divmod(held, division.divisor)
        values = {"unit": unit, "exchanged": exchanged, "held": held, "each": each, "over": over}
        steps.append(Step("place", values, each * unit, over * unit + division.dividend % unit))
        held = over
    return steps


def _thieves(division: Division, each: int, left: int, is_done: bool) -> Drawing:
    counters = partial(marks.counters, is_gold=division.is_gold)
    # Many thieves get narrow trays, so that they stand in one row.
    is_narrow = not is_done and division.divisor > (5 if _deals_by_place(division) else 7)
    across = 2 if is_narrow else 3
    if _deals_by_place(division):
        share, heap, room = _place_values(each, across), _place_values(left, 17), (30 * across, 90)
    else:
        # Every tray of a frame has the same size, so that its size does not tell the answer.
        share, heap, room = counters(each, across), counters(left, 15), (22 * across, 56)
    tray = svg.boxed(marks.padded(share, room[0], 22 if is_done else room[1]), 5, stroke=MUTED)
    thieves = [
        svg.stack(
            svg.scaled((tokens.thief if division.is_gold else tokens.player)(seat + 1), 0.7),
            tray,
            gap=2,
        )
        for seat in range(division.divisor)
    ]
    if is_done:
        return _flowed([*thieves, *([marks.set_apart(heap)] if left else [])])
    if not _deals_by_place(division):
        narrow = counters(left, 5 if left <= 25 else 10)
        if (beside := svg.row(narrow, *thieves, align="bottom")).width <= _WIDTH:
            return beside
    return svg.stack(heap, _flowed(thieves), gap=10, align="left")


def _bags(division: Division, bags: int, left: int, is_done: bool) -> Drawing:
    counters = partial(marks.counters, is_gold=division.is_gold)
    countable = division.dividend <= MOST_COINS
    if countable:
        content, heap = counters(division.divisor, 5), counters(left)
    else:
        content, heap = (svg.label(number(n), 20, bold=True) for n in (division.divisor, left))
    ring = svg.boxed(content, 6, marks.TINT, marks.ACCENT, 16)
    if is_done:
        return _flowed([*[ring] * bags, *([marks.set_apart(heap)] if left else [])])
    # The coins stand apart, so that a pencil can pass between them.
    loose = (
        svg.grid([counters(1)] * left, 10, gap=10) if countable else svg.boxed(heap, stroke=MUTED)
    )
    return svg.stack(*([_flowed([ring] * bags)] if bags else []), loose, align="left")


def _place_values(amount: int, per_row: int) -> Drawing:
    """Place-value counters. Their labels tell them apart, and their shapes do so too."""
    pieces = []
    for unit, radius in zip(_UNITS, (0, 2, 7, 14), strict=True):
        face = (
            f'<rect x="1" y="1" width="28" height="28" rx="{radius}" fill="{GOLD_TINT}" '
            f'stroke="{GOLD_DARK}" stroke-width="1.3"/>'
        )
        label = svg.lettering(str(unit), 15, 15, 11 if unit == _UNITS[0] else 14, bold=True)
        pieces += [svg.drawn(face + label, 30, 30)] * (amount // unit % 10)
    return svg.grid(pieces, per_row, gap=0)


def _flowed(drawings: Iterable[Drawing]) -> Drawing:
    rows: list[list[Drawing]] = [[]]
    for drawing in drawings:
        if rows[-1] and sum(part.width + 4 for part in rows[-1]) + drawing.width > _WIDTH:
            rows.append([])
        rows[-1].append(drawing)
    return svg.stack(*(svg.row(*row, gap=4, align="bottom") for row in rows), align="left")
