"""The permanent ids of version 2: a word's id is its place in its table.

Add to the end of a table, and never move or remove a word. What is registered from outside gets an
id from the digest of its name.
"""

from collections.abc import Iterable, Sequence

from explain.worksheet.code.v1 import digest
from verify.errors import BadInput

KINDS = (
    "picture", "share", "how-many", "divide", "missing", "written", "story", "decimal",
    "divisible", "which-cards", "which-top", "chain", "ledger", "find-the-error", "winning-move",
    "factors", "bust-chance", "two-cards", "stay-or-go", "read-code", "explore",
)  # fmt: skip
"""The kinds that a recipe names take turns in this order."""
READINGS = (
    "delkonge equal forbidden",
    "delkonge joker any",
    "delkonge after-king free-lead",
    "delkonge hold-back ace-and-joker",
    "delkonge hold-back anything",
    "delkonge faces playable",
    "kongens-gull two-jokers one",
    "kongens-gull leftover carried",
    "kongens-gull after-guard kept",
    "kongens-gull leavers only-even",
    "kongens-gull remainder left-behind",
)
"""The game, the question and the reading. A standard reading needs no id."""
LANGUAGES = ("nb", "nn")
LETTERS = ("AJQK", "EKnDK")
LAYOUTS = ("roomy", "compact", "large")
METHODS = ("groups", "array", "number-line", "split", "chunks", "written")
REMAINDERS = ("never", "always", "mixed")

ROOM = 128
"""For words in one table."""
_OUTSIDE_IDS = 1 << 20


def id_of(word: str, table: Sequence[str]) -> int:
    return table.index(word) if word in table else ROOM + digest(word) % _OUTSIDE_IDS


def word_of(id: int, table: Sequence[str], known: Iterable[str]) -> str:
    """Finds the word among those that are `known` in this installation."""
    for word in known:
        if id_of(word, table) == id:
            return word
    raise from_later_release()


def from_later_release() -> BadInput:
    return BadInput.because(
        "code.later",
        "The code was made by a later release, or with a kind or a game that was added to it. "
        "Upgrade Regelvakt, or add the same here.",
    )
