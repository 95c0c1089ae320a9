"""Delkonge, as it is entered in the list of games."""

from explain.delkonge import artwork
from explain.document.blocks import Booklet
from explain.exercises.kind import Kind
from explain.game import Game, Lesson
from explain.language.norsk import Language
from explain.report.chapter import Chapter
from explain.screens import Query, RuleQuestion, Screen
from verify.delkonge import game
from verify.delkonge.rules import Readings


def _kinds() -> tuple[Kind, ...]:
    from explain.delkonge.exercises import chain, factors, fitting, winning_move

    return (
        fitting.WhichCards(),
        fitting.WhichTop(),
        chain.Chain(),
        winning_move.WinningMove(),
        factors.Factors(),
    )


def _booklet(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    from explain.delkonge.booklet import contents

    return contents.build(players, jokers, readings, language)


def _short_booklet(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    from explain.delkonge.booklet import contents

    return contents.build_short(players, jokers, readings, language)


def _lesson(readings: Readings, language: Language) -> Lesson:
    from explain.delkonge.site import lesson

    return lesson.plan(readings, language)


def _report(readings: Readings, seed: int) -> Chapter[Readings]:
    from explain.delkonge.site import report

    return report.DelkongeChapter(readings, seed)


def _table(readings: Readings, language: Language, seed: int) -> str:
    from explain.delkonge.table import page

    return page.render(readings, language, seed)


def _questions(language: Language) -> tuple[RuleQuestion, ...]:
    from explain.delkonge.studio import questions

    return questions.questions(language)


def _legal(query: Query, readings: Readings, language: Language) -> dict[str, object]:
    from explain.delkonge.studio import legal

    return legal.values(query, readings, language)


DELKONGE = Game(
    rules=game.DELKONGE,
    palette=artwork.PALETTE,
    banner=artwork.banner,
    kinds=_kinds,
    booklet=_booklet,
    short_booklet=_short_booklet,
    table=_table,
    lesson=_lesson,
    report=_report,
    questions=_questions,
    screens=(Screen("/lov", "delkonge/studio/legal.html", "delkonge/studio.legal", _legal),),
)
