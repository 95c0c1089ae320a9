"""Counters in rows and columns, and the four facts that such a rectangle shows."""

from explain.division.methods import marks
from explain.division.methods.method import Method, Step
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg

_MOST_ROWS, _MOST_COLUMNS = 12, 20
_CELL, _MARGIN = 22, 30


class Array(Method):
    id = "array"
    first_year = 3

    def suits(self, division: Division) -> bool:
        return division.divisor <= _MOST_ROWS and 1 <= division.quotient <= _MOST_COLUMNS

    def steps(self, division: Division) -> list[Step]:
        taken = division.divisor * division.quotient
        values, left = {"taken": taken}, division.dividend - taken
        steps = [Step("first", values, 1, division.dividend - division.divisor)]
        if division.quotient > 1:
            steps.append(Step("more", values, division.quotient - 1, left))
        return [*steps, Step("left" if left else "facts", values, 0, left)]

    def draw(self, division: Division, shown: int) -> Drawing:
        steps, rows = self.steps(division), division.divisor
        filled, is_done = int(sum(step.adds for step in steps[:shown])), shown >= len(steps)
        # A frame has columns to spare, so that its width does not tell the answer.
        columns = filled if is_done else 12 if division.quotient < 12 else _MOST_COLUMNS + 1
        dots = svg.row(
            *(_column(rows, place < filled) for place in range(columns)), gap=0, align="top"
        )
        top = _MARGIN if is_done else 0
        body = svg.moved(dots.body, _MARGIN, top)
        body += marks.number_or_blank(rows, _MARGIN / 2 - 2, top + dots.height / 2, 0)
        if is_done:
            body += marks.number_or_blank(filled, _MARGIN + dots.width / 2, 14, 0, marks.ACCENT)
        rectangle = svg.drawn(body, _MARGIN + dots.width, top + dots.height)
        if is_done and division.remainder:
            left = marks.set_apart(_column(division.remainder, filled=True))
            return svg.row(rectangle, left, align="bottom")
        return rectangle


def _column(rows: int, filled: bool) -> Drawing:
    fill, stroke = (marks.ACCENT, marks.ACCENT) if filled else ("#fff", marks.FAINT)
    dots = "".join(f'<circle cx="11" cy="{11 + row * _CELL}" r="8"/>' for row in range(rows))
    body = f'<g fill="{fill}" stroke="{stroke}" stroke-width="1.4">{dots}</g>'
    return svg.drawn(body, _CELL, rows * _CELL)
