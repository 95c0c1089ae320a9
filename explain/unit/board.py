"""The picture of a lesson's example, from a line such as `number-line 24 : 4`."""

from dataclasses import replace

from explain.division.kinds import factor_tree
from explain.division.methods.working import METHODS, work, work_decimals
from explain.document.blocks import Picture, as_plain, rich
from explain.language.norsk import Language
from explain.unit import sums
from explain.unit.model import Board
from verify.errors import BadInput, one_of

_RINGS, _DECIMAL, _TREE = "rings", "decimal", "tree"
_MOST_TREES = 2


def board(written: str, language: Language) -> Board:
    word, _, rest = written.partition(" ")
    way = one_of("picture", word, (*METHODS, _RINGS, _DECIMAL, _TREE))
    if way == _TREE:
        wholes = sums.numbers_in(rest, max(1, min(len(rest.split()), _MOST_TREES)))
        filler = sums.Filler(language, {})
        caption = filler.fill(" og ".join(f"{{primes {whole}}}" for whole in wholes))
        splits = sum(len(factor_tree.splits(whole)) for whole in wholes)
        return Board(Picture(factor_tree.trees(wholes, splits), as_plain(caption)), caption)
    if way == _DECIMAL:
        numbers = sums.decimal_division_in(rest)
        caption = rich(sums.arithmetic(f"{rest} = ?,?"), "math")
        return Board(work_decimals(*numbers, language).picture(), caption, numbers)
    division, method = sums.division_in(rest), "groups" if way == _RINGS else way
    if way == _RINGS:
        division = replace(division, meaning="grouping")
    if not METHODS[method].suits(division):
        raise BadInput.because(
            "unit.board",
            "'{name}' cannot picture {text}. Choose smaller numbers, or another method.",
            name=way,
            text=rest,
        )
    working = work(division, method, language)
    return Board(working.picture(), working.steps[-1], (division.dividend, division.divisor))
