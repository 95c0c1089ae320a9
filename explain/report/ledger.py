"""A game's clauses and assumptions, each beside the formulas that Z3 is given for it."""

from dataclasses import dataclass

from explain.language.norsk import Language
from explain.language.texts import game_texts
from explain.report.chapter import Appendix, report_texts
from verify.game import Game
from verify.ledger import Clause
from verify.summaries import Logic, TextFindings


@dataclass(frozen=True)
class Row:
    id: str
    words: str
    logic: Logic
    clause: Clause | None = None
    """Gives the place in the original and the cue. An assumption has neither."""


@dataclass(frozen=True)
class LedgerPage:
    clauses: tuple[Row, ...]
    assumptions: tuple[Row, ...]
    gaps: int
    uncovered: int


def appendix(language: Language, game: Game, title: str, found: TextFindings) -> Appendix:
    texts = game_texts(language, game.id, "ledger")
    page = LedgerPage(
        tuple(
            Row(clause.id, texts.plain(f"clauses.{clause.id}"), found.logic[clause.id], clause)
            for clause in game.ledger.clauses
        ),
        tuple(
            Row(added.id, texts.plain(f"assumptions.{added.id}"), found.logic[added.id])
            for added in game.ledger.assumptions
        ),
        len(found.gaps),
        sum(not cover for cover in found.gaps.values()),
    )
    own = report_texts(language).under("ledger")
    return Appendix(
        f"logikk-{game.id}", own, "site/ledger.html", "site/ledger.css", page, {"game": title}
    )
