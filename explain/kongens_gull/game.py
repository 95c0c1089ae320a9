"""Kongens gull, as it is entered in the list of games."""

from explain.document.blocks import Booklet
from explain.exercises.kind import Kind
from explain.game import Game, Lesson
from explain.kongens_gull import artwork
from explain.language.norsk import Language
from explain.report.chapter import Chapter
from explain.screens import RuleQuestion
from verify.kongens_gull import game
from verify.kongens_gull.rules import Readings


def _kinds() -> tuple[Kind, ...]:
    from explain.kongens_gull.exercises import accounts, how_many, risk, sharing, two_cards

    return (
        sharing.Share(),
        how_many.HowMany(),
        accounts.Accounts(),
        risk.BustChance(),
        risk.StayOrGo(),
        two_cards.TwoCards(),
    )


def _booklet(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    from explain.kongens_gull.booklet import contents

    return contents.build(players, jokers, readings, language)


def _short_booklet(players: int, jokers: bool, readings: Readings, language: Language) -> Booklet:
    from explain.kongens_gull.booklet import contents

    return contents.build_short(players, jokers, readings, language)


def _lesson(readings: Readings, language: Language) -> Lesson:
    from explain.kongens_gull.site import lesson

    return lesson.plan(readings, language)


def _report(readings: Readings, seed: int) -> Chapter[Readings]:
    from explain.kongens_gull.site import report

    return report.KongensGullChapter(readings, seed)


def _table(readings: Readings, language: Language, seed: int) -> str:
    from explain.kongens_gull.table import page

    return page.render(readings, language, seed)


def _questions(language: Language) -> tuple[RuleQuestion, ...]:
    from explain.kongens_gull.studio import questions

    return questions.questions(language)


KONGENS_GULL = Game(
    rules=game.KONGENS_GULL,
    palette=artwork.PALETTE,
    banner=artwork.banner,
    kinds=_kinds,
    booklet=_booklet,
    short_booklet=_short_booklet,
    table=_table,
    lesson=_lesson,
    report=_report,
    questions=_questions,
)
