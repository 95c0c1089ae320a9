"""Everything that the table may say, worded in advance. The script only fills in `{name}`s."""

from explain.delkonge.table.lookups import MOVES
from explain.delkonge.turns import is_named
from explain.language.norsk import Language
from explain.language.texts import Texts, catalogue
from verify.cards import FACES, NUMBERS, RANKS
from verify.delkonge import reasons, rules
from verify.delkonge.card_effects import TOPS
from verify.delkonge.reasons import Ground, Misfit
from verify.delkonge.rules import Move, Readings
from verify.results import Json

FILE = "delkonge/table"

Sentence = list[tuple[str, str]]
"""Pieces of text, each with its style."""

_GAPS = {gap: f"{{{gap}}}" for gap in ("name", "number", "count", "value", "cards", "card")}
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


def words(readings: Readings, language: Language) -> Json:
    texts = Texts(language, FILE)

    def say(key: str, **values: object) -> Sentence:
        return [(span.text, span.style) for span in texts.rich(key, **(_GAPS | values))]

    def about(key: str, move: Move, **values: object) -> Sentence:
        named = is_named(move.rank)
        own = move.rank in rules.OWN_CARDS
        return say(key, rank=move.rank, value=move.value, named=named, own=own, **values)

    def why(move: Move, top: int | None) -> Sentence:
        cause = reasons.card_fit(move, top, readings)
        if cause is Ground.LEAD:
            return []
        key = "on-one" if top == 1 and cause is Ground.MULTIPLE else _WHY[cause]
        low, high = sorted((move.value, top or 1))
        return about(f"why.{key}", move, low=low, high=high)

    prefix = f"{FILE}.say."
    keys = [key.removeprefix(prefix) for key in catalogue(language, FILE) if key.startswith(prefix)]
    return {
        "say": {key: say(f"say.{key}") for key in keys},
        "cards": {rank: texts.plain("card.name", rank=rank) for rank in RANKS},
        "choose": {rank: say("card.choose", rank=rank) for rank in RANKS},
        "mustThrow": {rank: say("card.must-throw", rank=rank) for rank in FACES},
        "mayThrow": {rank: say("card.may-throw", rank=rank) for rank in FACES},
        "waits": {
            rank: {first: say("card.waits", rank=rank, first=first) for first in FACES[:place]}
            for place, rank in enumerate(FACES)
        },
        "moves": [
            {key: about(f"move.{key}", move) for key in ("lays", "throws", "hint", "solution")}
            | {"why": {str(top or "null"): why(move, top) for top in TOPS}}
            for move in MOVES
        ],
        "spare": {rank: say("card.spare", rank=rank) for rank in NUMBERS},
    }
