"""Jumps of the divisor along a number line, ten at a time where there are many."""

from itertools import accumulate

from explain.division.methods import marks
from explain.division.methods.method import Method, Step
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.draw.svg import short
from explain.language.norsk import number

_MOST_SINGLE_JUMPS, _MOST_JUMPS, _LARGEST = 12, 99, 1000
_MOST_TICKS, _ROOM_FOR_A_LABEL = 50, 42
_SHORT_LINE, _LONG_LINE, _MARGIN, _LEVEL = 480, 740, 22, 52


class NumberLine(Method):
    id = "number-line"
    first_year = 4

    def suits(self, division: Division) -> bool:
        return 1 <= division.quotient <= _MOST_JUMPS and division.dividend <= _LARGEST

    def steps(self, division: Division) -> list[Step]:
        dividend, divisor = division.dividend, division.divisor
        tens, ones = _jumps(division)
        if tens:
            parts = [("first-ten", 10), ("more-tens", 10 * (tens - 1)), ("then-ones", ones)]
        else:
            parts = [("first", 1), ("more", ones - 1)]
        steps, found = [], 0
        for key, part in parts:
            if part:
                start, found = found * divisor, found + part
                values = {"part": part, "found": found, "start": start, "end": found * divisor}
                steps.append(Step(key, values, part, dividend - found * divisor))
        if left := dividend - found * divisor:
            steps.append(Step("left", {"end": found * divisor}, 0, left))
        if tens and ones:
            steps.append(Step("count", {"tens": 10 * tens, "ones": ones}, 0, left))
        return steps

    def draw(self, division: Division, shown: int) -> Drawing:
        steps, divisor = self.steps(division), division.divisor
        reached = divisor * sum(step.adds for step in steps[:shown])
        tens, ones = _jumps(division)
        jumps = [10 * divisor] * tens + [divisor] * ones
        # With long and short jumps the line is not to scale, or the short ones would vanish.
        widths = [1.7] * tens + [1.0] * ones
        tail = division.remainder / divisor
        has_ticks = not tens and division.dividend <= _MOST_TICKS
        tail = tail if has_ticks or not tail else max(tail, 0.9)
        length = min(max(_SHORT_LINE, _ROOM_FOR_A_LABEL * (sum(widths) + tail)), _LONG_LINE)
        scale, end = length / (sum(widths) + tail), _MARGIN + length
        xs = [_MARGIN + scale * width for width in accumulate(widths, initial=0.0)]
        body = marks.line(_MARGIN - 10, _LEVEL, end + 12, _LEVEL) + _stop(_MARGIN, 0)
        if has_ticks:
            body += _ticks(division.dividend, length, is_numbered=not shown)
        for jump, landing, left, right in zip(jumps, accumulate(jumps), xs, xs[1:], strict=False):
            if landing <= reached:
                body += _arc(left, right, number(jump))
                is_crowded = landing < division.dividend and end - right < 24
                body += (
                    _stop(right, landing, is_crowded=is_crowded)
                    if landing < division.dividend
                    else ""
                )
        body += _stop(end, division.dividend)
        if shown >= len(steps) and division.remainder:
            body += marks.line(xs[-1], _LEVEL, end, _LEVEL, marks.ACCENT, 6)
            body += svg.lettering(f"rest {division.remainder}", end + 18, 40, 16, anchor="start")
            return svg.drawn(body, end + 82, 84)
        return svg.drawn(body, end + _MARGIN, 84)


def _jumps(division: Division) -> tuple[int, int]:
    """How many jumps are ten divisors long, and how many are one."""
    if division.quotient <= _MOST_SINGLE_JUMPS:
        return 0, division.quotient
    return divmod(division.quotient, 10)


def _ticks(last: int, length: float, *, is_numbered: bool) -> str:
    body = ""
    for tick in range(1, last):
        x, is_fifth = _MARGIN + length * tick / last, tick % 5 == 0
        reach = 6 if is_fifth else 3.5
        body += marks.line(x, _LEVEL - reach, x, _LEVEL + reach, width=1)
        if is_numbered and is_fifth and length * (last - tick) / last > 22:
            body += svg.lettering(str(tick), x, _LEVEL + 21, 15)
    return body


def _stop(x: float, value: int, *, is_crowded: bool = False) -> str:
    # A label that would touch the dividend's is moved a little to the left.
    label = svg.lettering(number(value), x - 12 * is_crowded, _LEVEL + 21, 16, bold=True)
    return marks.line(x, _LEVEL - 8, x, _LEVEL + 8, width=2) + label


def _arc(left: float, right: float, label: str) -> str:
    middle = (left + right) / 2
    path = f"M{short(left)} {_LEVEL - 6}Q{short(middle)} 2 {short(right)} {_LEVEL - 6}"
    arc = f'<path d="{path}" fill="none" stroke="{marks.ACCENT}" stroke-width="2"/>'
    return arc + svg.lettering(f"+{label}", middle, 12, 15, bold=True, colour=marks.ACCENT)
