"""Easy multiples of the divisor taken away in a column, and added up beside it."""

from explain.division.methods import marks
from explain.division.methods.method import Method, Step, place_values, take_away
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.draw.theme import INK, MUTED
from explain.language.norsk import MINUS, number

_MOST_EASY_CHUNKS = 5
_ROW, _ROW_TO_WRITE_IN, _SIZE = 24, 30, 19


class Chunks(Method):
    id = "chunks"
    first_year = 5

    def suits(self, division: Division) -> bool:
        return division.quotient >= 1

    def steps(self, division: Division) -> list[Step]:
        chunks = _chunks(division.quotient)
        steps = take_away("take", division.divisor, division.dividend, chunks)
        if len(chunks) > 1:
            steps.append(Step("add", {"parts": chunks}, 0, steps[-1].left))
        return steps

    def draw(self, division: Division, shown: int) -> Drawing:
        steps, chunks = self.steps(division), _chunks(division.quotient)
        is_done = shown >= len(steps)
        row = _ROW if is_done else _ROW_TO_WRITE_IN
        digit = 12 if is_done else 17
        edge = 26 + digit * len(number(division.dividend))
        beside = edge + 26 + digit * len(number(division.dividend))
        times = f" · {number(division.divisor)}"
        width = beside + svg.text_width(times, _SIZE) + 8

        def write(text: str, x: float, line: int, colour: str = INK) -> str:
            y, bold = (line + 0.5) * row, colour != INK
            return svg.lettering(text, x, y, _SIZE, bold=bold, colour=colour, anchor="end")

        body, left = write(number(division.dividend), edge, 0), division.dividend
        for place, chunk in enumerate(chunks):
            line, left = 2 * place + 1, left - chunk * division.divisor
            body += write(MINUS, 14, line) + write(times.strip(), width - 4, line)
            body += marks.line(2, (line + 1) * row, edge + 2, (line + 1) * row)
            if place < shown:
                body += write(number(chunk * division.divisor), edge, line)
                body += write(number(chunk), beside, line, marks.ACCENT)
                body += write(number(left), edge, line + 1)
            else:
                y = (line + 1) * row - 3
                body += marks.line(edge + 20, y, beside, y, MUTED, 1)
        last = 2 * len(chunks) + 1
        body += marks.line(edge + 12, 0, edge + 12, (last + 1) * row, marks.FAINT)
        body += marks.line(edge + 20, last * row, width, last * row, marks.ACCENT)
        if is_done:
            body += write(number(division.quotient), beside, last, marks.ACCENT)
        return svg.drawn(body, width, (last + 1) * row)


def _chunks(quotient: int) -> list[int]:
    """One, two or five times a power of ten, unless that makes the column too long."""
    easy, left = [], quotient
    for power in reversed(range(len(str(quotient)))):
        for chunk in (5 * 10**power, 2 * 10**power, 10**power):
            easy += [chunk] * (left // chunk)
            left %= chunk
    return easy if len(easy) <= _MOST_EASY_CHUNKS else place_values(quotient)
