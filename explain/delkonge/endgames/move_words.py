"""The moves and turns of an endgame in words, told to seat 1."""

from functools import lru_cache

from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.delkonge.rules import Move

FILE, SECTION = "delkonge/exercises/winning_move", "winning-move"


def texts(language: Language) -> Texts:
    return Texts(language, f"{FILE}.{SECTION}")


@lru_cache
def card(rank: int, language: Language) -> str:
    return texts(language).plain("card", rank=rank)


@lru_cache
def label(move: Move, language: Language) -> str:
    return texts(language).plain("move", rank=move.rank, value=move.value)


@lru_cache(1 << 12)
def turn(name: str | None, move: Move, laid: bool, forced: bool, language: Language) -> str:
    """Without a name it is the reader's own turn."""
    key = f"turn.{'lay' if laid else 'throw'}.{'forced' if forced else 'free'}"
    played = texts(language).plain("played", rank=move.rank, value=move.value)
    return texts(language).plain(key, who=name or "du", card=played)
