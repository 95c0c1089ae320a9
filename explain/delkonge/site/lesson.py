"""The examples in Delkonge's lesson plan, worked out from the rules."""

from collections.abc import Iterable
from itertools import combinations
from math import gcd

from explain.delkonge.artwork import PALETTE
from explain.document.blocks import Drawing, Picture
from explain.draw import svg
from explain.game import Lesson
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import NUMBERS
from verify.delkonge import rules
from verify.delkonge.rules import Readings

_AIMS = ("KM13246", "KM13262", "KM13298")
# Where the numbers stand on the board, so that no two lines cross.
_BOARD = {
    4: (24, 40), 8: (24, 126), 2: (98, 83), 6: (168, 24), 3: (242, 24), 9: (316, 24),
    10: (168, 142), 5: (242, 142), 7: (316, 110),
}  # fmt: skip


def plan(readings: Readings, language: Language) -> Lesson:
    def fits(low: int, high: int) -> bool:
        return all(rules.fits(*way, readings) for way in ((low, high), (high, low)))

    partners = {top: [n for n in NUMBERS if n != top and fits(n, top)] for top in NUMBERS}
    pairs = list(combinations(NUMBERS, 2))
    top = max(NUMBERS, key=lambda number: len(partners[number]))
    facts = {
        "best": top,
        "partners": partners[top],
        "lonely": [number for number in NUMBERS if not partners[number]],
        "fitting": next(pair for pair in pairs if pair[0] % 2 and fits(*pair)),
        "even": next(pair for pair in pairs if gcd(*pair) == 2 and not fits(*pair)),
    }
    lines = [pair for pair in pairs if fits(*pair)]
    alt = Texts(language, "delkonge/site.lesson").plain("alt", lines=lines)
    return Lesson(_AIMS, facts, Picture(_board(lines), alt))


def _board(lines: Iterable[tuple[int, int]]) -> Drawing:
    colour = PALETTE.accent
    body = ""
    for low, high in lines:
        (x, y), (to_x, to_y) = _BOARD[low], _BOARD[high]
        body += f'<path d="M{x} {y}L{to_x} {to_y}" stroke="{colour}" stroke-width="3"/>'
    for number, (x, y) in _BOARD.items():
        body += f'<circle cx="{x}" cy="{y}" r="21" fill="#fff" stroke="{colour}" stroke-width="3"/>'
        body += svg.lettering(str(number), x, y, 21, bold=True)
    return svg.drawn(body, 340, 166)
