"""The Norwegian set-up of long division, with one digit in each square. It also gives decimals."""

from fractions import Fraction
from typing import NamedTuple

from explain.division.methods import marks
from explain.division.methods.method import Method, Step
from explain.division.sums import Division
from explain.document.blocks import Drawing
from explain.draw import svg
from explain.draw.theme import INK
from explain.language import norsk
from explain.language.norsk import MINUS

_SQUARE, _SQUARE_TO_WRITE_IN = 24, 27


class Round(NamedTuple):
    """Divide, multiply and subtract once, which gives one digit of the quotient."""

    column: int
    """Of the last digit that has been brought down, counted from 0."""
    number: int
    digit: int
    product: int
    left: int


class SetUp(NamedTuple):
    digits: str
    """Of the dividend as it is written, without its comma."""
    whole_digits: int
    """How many of them stand before the comma."""
    divisor: int
    rounds: tuple[Round, ...]

    @classmethod
    def whole(cls, division: Division) -> "SetUp":
        digits = str(division.dividend)
        return cls._worked(digits, digits, len(digits), division.divisor)

    @classmethod
    def decimal(cls, dividend: Fraction, divisor: int) -> "SetUp":
        """Brings down zeros until nothing is left. The quotient's decimals must end."""
        whole, _, decimals = norsk.decimal(dividend).replace(norsk.HARD_SPACE, "").partition(",")
        needed = len(norsk.decimal(dividend / divisor).partition(",")[2])
        return cls._worked(
            whole + decimals, whole + decimals.ljust(needed, "0"), len(whole), divisor
        )

    @classmethod
    def _worked(cls, digits: str, brought_down: str, whole_digits: int, divisor: int) -> "SetUp":
        rounds: list[Round] = []
        left = 0
        for column, next_digit in enumerate(brought_down):
            left = 10 * left + int(next_digit)
            # The first round takes as many digits as it needs, but none past the comma.
            if rounds or left >= divisor or column == whole_digits - 1:
                digit = left // divisor
                rounds.append(Round(column, left, digit, digit * divisor, left - digit * divisor))
                left = rounds[-1].left
        return cls(digits, whole_digits, divisor, tuple(rounds))

    def steps(self) -> list[Step]:
        steps = []
        for place, each in enumerate(self.rounds):
            unit = Fraction(10) ** (self.whole_digits - 1 - each.column)
            waiting = Fraction(f"0.{self.digits[each.column + 1 :]}0")
            values = each._asdict() | {
                "is_first": not place,
                "brought": each.number % 10,
                "is_added_zero": each.column >= len(self.digits),
                "passes_comma": each.column == self.whole_digits,
            }
            steps.append(Step("round", values, each.digit * unit, (each.left + waiting) * unit))
        return steps

    def draw(self, shown: int, *, with_remainder: bool = True) -> Drawing:
        is_done = shown >= len(self.rounds)
        paper = _Squares(_SQUARE if is_done else _SQUARE_TO_WRITE_IN)
        # Column 0 is kept for the minus signs.
        paper.write(self.digits, 0, 1)
        if len(self.digits) > self.whole_digits:
            paper.comma(1 + self.whole_digits)
        answer = paper.write(f":{self.divisor}=", 0, 1 + len(self.digits))
        for place, each in enumerate(self.rounds[:shown]):
            paper.write(str(each.digit), 0, answer + place, marks.ACCENT)
            if each.column == self.whole_digits:
                paper.comma(answer + place, marks.ACCENT)
            end, row = each.column + 2, 2 * place + 1
            taken = MINUS + str(each.product).rjust(len(str(each.number)))
            paper.write(taken, row, end - len(taken))
            paper.underline(row, end - len(taken), end)
            paper.write(str(each.left), row + 1, end - len(str(each.left)))
            if place + 1 < len(self.rounds):
                paper.write(str(self.rounds[place + 1].number % 10), row + 1, end)
        left = self.rounds[-1].left
        if not is_done:
            # A frame has room for the longest possible answer, so that its size tells nothing.
            longest = max(len(self.digits), self.rounds[-1].column + 1)
            room = 2 + len(str(self.divisor - 1)) if with_remainder else 0
            return paper.drawing(answer + longest + room, 2 * (longest - self._head_start()) + 1)
        columns = answer + len(self.rounds)
        if left:
            paper.word("rest", columns)
            columns = paper.write(str(left), 0, columns + 2, marks.ACCENT)
        return paper.drawing(columns, 2 * len(self.rounds) + 1)

    def _head_start(self) -> int:
        """The digits that the first round needs beyond one, whatever the dividend is."""
        return min(len(str(self.divisor)), self.whole_digits) - 1


class Written(Method):
    id = "written"
    first_year = 5

    def suits(self, division: Division) -> bool:
        return True

    def steps(self, division: Division) -> list[Step]:
        return SetUp.whole(division).steps()

    def draw(self, division: Division, shown: int) -> Drawing:
        return SetUp.whole(division).draw(shown)


class _Squares:
    """Squared paper that is written on, one character to a square."""

    def __init__(self, side: int) -> None:
        self._side, self._body = side, ""

    def write(self, text: str, row: int, column: int, colour: str = INK) -> int:
        """Gives the first free column after the text."""
        for place, character in enumerate(text, column):
            if character != " ":
                self._letter(character, place + 0.5, row + 0.5, colour)
        return column + len(text)

    def word(self, text: str, column: int) -> None:
        self._body += svg.lettering(text, (column + 1) * self._side, self._side / 2, 17)

    def comma(self, before_column: int, colour: str = INK) -> None:
        self._letter(",", before_column, 0.5, colour)

    def underline(self, row: int, start: int, end: int) -> None:
        y = (row + 1) * self._side
        self._body += marks.line(start * self._side, y, end * self._side, y, width=1.8)

    def drawing(self, columns: int, rows: int) -> Drawing:
        width, height = columns * self._side, rows * self._side
        path = "".join(f"M{column * self._side} 0v{height}" for column in range(columns + 1))
        path += "".join(f"M0 {row * self._side}h{width}" for row in range(rows + 1))
        grid = f'<path d="{path}" stroke="{marks.FAINT}" stroke-width=".8" fill="none"/>'
        return svg.drawn(svg.moved(grid + self._body, 1, 1), width + 2, height + 2)

    def _letter(self, character: str, column: float, row: float, colour: str) -> None:
        x, y, size = column * self._side, row * self._side, self._side * 0.75
        self._body += svg.lettering(character, x, y, size, bold=colour != INK, colour=colour)
