"""Every kind of exercise."""

from collections.abc import Mapping

from explain.exercises.chain import Chain
from explain.exercises.factors import Factors
from explain.exercises.find_the_error import FindTheError
from explain.exercises.fitting import WhichCards, WhichTop
from explain.exercises.ledger import Ledger
from explain.exercises.model import Kind
from explain.exercises.read_code import ReadCode
from explain.exercises.risk import BustChance, StayOrGo
from explain.exercises.sharing import HowMany, Share
from explain.exercises.winning_move import WinningMove
from explain.norsk import Language
from explain.texts import Texts

# Codes number the kinds in this order, so new ones go last.
KINDS: Mapping[str, Kind] = {
    kind.id: kind()
    for kind in (
        Share, HowMany, WhichCards, WhichTop, Chain, Ledger,
        FindTheError, WinningMove, Factors, BustChance, StayOrGo, ReadCode,
    )
}  # fmt: skip


def kind_title(kind: str, language: Language) -> str:
    return Texts(language, KINDS[kind].texts).plain(f"{kind}.title")
