"""The phrases about each card and move, which need more grammar than the page's script has."""

from itertools import combinations

from explain.delkonge.table.lookups import MOVES
from explain.delkonge.turns import is_named
from explain.language.texts import Texts
from explain.table.phrases import phrase
from verify.cards import FACES, NUMBERS, RANKS
from verify.delkonge import reasons, rules
from verify.delkonge.card_effects import TOPS
from verify.delkonge.reasons import Ground, Misfit
from verify.delkonge.rules import Move, Readings

_ABOUT_CARDS = {
    "name": RANKS,
    "choose": RANKS,
    "must-throw": FACES,
    "may-throw": FACES,
    "spare": NUMBERS,
}
_ABOUT_MOVES = ("lays", "hint", "solution")
_THROWS = ("forced", "chosen", "no-number", "always-allowed")
_WHY: dict[Ground | Misfit, str] = {
    Ground.ONE: "one",
    Ground.SAME: "fit",
    Ground.MULTIPLE: "fit",
    Ground.DIVISOR: "fit",
    Ground.WILD_JOKER: "wild",
    Misfit.ONLY_THROWN: "only-thrown",
    Misfit.EQUAL: "equal",
    Misfit.REMAINDER: "misfit",
}


def phrases(readings: Readings, texts: Texts) -> dict[str, str]:
    """A key ends in the ranks, the place in `MOVES` or the top value that its phrase is about."""
    said: dict[str, str] = {}
    for key, ranks in _ABOUT_CARDS.items():
        said |= {
            f"card.{key}.{rank}": phrase(texts, f"card.{key}", "top", rank=rank) for rank in ranks
        }
    for first, rank in combinations(FACES, 2):
        said[f"card.waits.{rank}.{first}"] = phrase(texts, "card.waits", rank=rank, first=first)
    for place, move in enumerate(MOVES):
        said |= {f"move.{key}.{place}": _about(texts, f"move.{key}", move) for key in _ABOUT_MOVES}
        said |= {f"why.{place}.{top or 'null'}": _why(texts, move, top, readings) for top in TOPS}
        if move.rank in FACES:
            said |= {f"throw.{key}.{place}": _about(texts, f"throw.{key}", move) for key in _THROWS}
    return said


def hidden_throw(readings: Readings) -> str:
    """The reason that holds for every throw, and so tells nothing more of a hidden hand."""
    binding = set(rules.binding_ranks(readings))
    if binding.issuperset(move.rank for move in rules.answers(RANKS, None, readings)):
        return "forced"
    return "no-number" if binding else "always-allowed"


def _about(texts: Texts, key: str, move: Move, **values: object) -> str:
    named, own = is_named(move.rank), move.rank in rules.OWN_CARDS
    return phrase(texts, key, "name", "top", **move._asdict(), named=named, own=own, **values)


def _why(texts: Texts, move: Move, top: int | None, readings: Readings) -> str:
    """Why the card can or cannot be laid. On an empty table that needs no saying."""
    cause = reasons.card_fit(move, top, readings)
    if cause is Ground.LEAD:
        return ""
    key = "on-one" if top == 1 and cause is Ground.MULTIPLE else _WHY[cause]
    low, high = sorted((move.value, top or 1))
    return _about(texts, f"why.{key}", move, low=low, high=high)
