"""The dividend split into parts that are easy to divide, over an area picture."""

from explain.division.methods import marks
from explain.division.methods.method import Method, Step, place_values, take_away
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.language.norsk import number

_LARGEST = 9999
_HEIGHT, _TOP = 62, 40


class Split(Method):
    id = "split"
    first_year = 4

    def suits(self, division: Division) -> bool:
        return division.divisor <= division.dividend <= _LARGEST

    def steps(self, division: Division) -> list[Step]:
        parts = _parts(division)
        first, *others = take_away("next", division.divisor, division.dividend, parts)
        steps = [first._replace(key="first"), *others]
        if others:
            terms = [part * division.divisor for part in parts]
            terms += [division.remainder] if division.remainder else []
            steps.append(Step("join", {"terms": terms, "parts": parts}, 0, steps[-1].left))
        return steps

    def draw(self, division: Division, shown: int) -> Drawing:
        parts = _parts(division)
        blank = 30 + 13 * len(number(division.dividend))
        x = 16.0 + 13 * len(number(division.divisor))
        body = marks.number_or_blank(division.divisor, x / 2 - 2, _TOP + _HEIGHT / 2, 0)
        for place, part in enumerate(parts):
            # Earlier parts are wider, but the picture is not to scale.
            width, is_shown = blank + 20 + 34 * (len(parts) - 1 - place), place < shown
            middle = x + width / 2
            body += marks.box(x, _TOP, width, _HEIGHT, marks.TINT)
            body += marks.number_or_blank(
                part if is_shown else None, middle, 18, blank, marks.ACCENT
            )
            area = part * division.divisor if is_shown else None
            body += marks.number_or_blank(area, middle, _TOP + _HEIGHT / 2, blank)
            if place:
                body += svg.lettering("+", x, 18, 21, bold=True, colour=marks.ACCENT)
            x += width
        rectangle = svg.drawn(body, x + 2, _TOP + _HEIGHT + 2)
        if shown >= len(parts) and division.remainder:
            left = marks.set_apart(svg.label(number(division.remainder), 21, bold=True))
            return svg.row(rectangle, left, align="bottom")
        return rectangle


def _parts(division: Division) -> list[int]:
    """By place value. Within the times table, the easy part is 5, 2 or 1 times the divisor."""
    quotient = division.quotient
    if not 1 < quotient < 10:
        return place_values(quotient)
    easy = next(part for part in (5, 2, 1) if part < quotient)
    return [easy, quotient - easy]
