"""Every kind of exercise."""

from collections.abc import Mapping

from explain.delkonge.exercises.chain import Chain
from explain.delkonge.exercises.factors import Factors
from explain.delkonge.exercises.fitting import WhichCards, WhichTop
from explain.delkonge.exercises.winning_move import WinningMove
from explain.exercises.model import Kind
from explain.kongens_gull.exercises.accounts import Ledger
from explain.kongens_gull.exercises.risk import BustChance, StayOrGo
from explain.kongens_gull.exercises.sharing import HowMany, Share
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.mixed_kinds.find_the_error import FindTheError
from explain.mixed_kinds.read_code import ReadCode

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
