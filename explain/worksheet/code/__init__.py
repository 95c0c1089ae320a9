"""The short codes from which a set, or one sheet of it, can be made again.

A code is its version, a body in base 32, and check characters. Each version's module says what the
body means. Names and the title are never part of it.
"""

from explain.worksheet.code.reading import Rebuilt, as_sheet, decode, rebuild, version_of
from explain.worksheet.code.v1 import SEEDS, short_seed
from explain.worksheet.code.writing import encode, of_sheet, printed

__all__ = [
    "SEEDS",
    "Rebuilt",
    "as_sheet",
    "decode",
    "encode",
    "of_sheet",
    "printed",
    "rebuild",
    "short_seed",
    "version_of",
]
