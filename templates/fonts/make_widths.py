"""Writes widths.json again. Run it after changing a font: python templates/fonts/make_widths.py

Drawings and page breaks are measured with that file, so no font library is needed at run time.
"""

import json
from collections import defaultdict
from pathlib import Path

from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parent
FONTS = {"regular": "Nunito-Regular.ttf", "bold": "Nunito-ExtraBold.ttf"}
# Latin letters, punctuation, € and ™, and mathematical signs. Anything else is measured generously.
MEASURED = {*range(0x20, 0x180), *range(0x2010, 0x2060), 0x20AC, 0x2122, *range(0x2200, 0x2300)}


def letters_by_width(path: Path) -> dict[int, str]:
    """The letters that have each width, in thousandths of an em."""
    font = TTFont(path)
    groups: dict[int, str] = defaultdict(str)
    for code_point, glyph in sorted(font.getBestCmap().items()):
        if code_point in MEASURED:
            advance, _ = font["hmtx"][glyph]
            groups[round(advance * 1000 / font["head"].unitsPerEm)] += chr(code_point)
    return dict(sorted(groups.items()))


def widths_file() -> bytes:
    table = {weight: letters_by_width(FOLDER / name) for weight, name in FONTS.items()}
    return (json.dumps(table, ensure_ascii=False) + "\n").encode()


if __name__ == "__main__":
    (FOLDER / "widths.json").write_bytes(widths_file())
