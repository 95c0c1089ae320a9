"""The colours that pictures, pages and PDFs share. All text colours meet WCAG AA on the tints."""

from explain.document.blocks import Palette

INK = "#22252e"
MUTED = "#565b69"
PAPER = "#fffdf8"
LINE = "#d8d2c4"
CARD_RED = "#b3202c"
GOLD = "#f2b632"
GOLD_DARK = "#7a5200"
GOLD_TINT = "#fdf3d7"
YES = "#1d6b3a"
NO = "#a8261f"

TEAL = Palette(deep="#12454a", accent="#16696f", tint="#e8f3f1")
PURPLE = Palette(deep="#35235c", accent="#5b3e96", tint="#f1edf8")
BLACK = Palette(deep="#000000", accent="#000000", tint="#ffffff")
"""For a copier."""
DEFAULT = TEAL
"""For a page that belongs to no one game."""
