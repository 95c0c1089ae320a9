"""Wordings that have misled readers, and the aims that each kind cites."""

import re

import pytest

from explain.chance import Chance
from explain.document.blocks import as_plain
from explain.exercises.kind import Context
from explain.kinds import KINDS
from explain.language.norsk import LANGUAGES
from explain.language.texts import Texts, catalogue
from tests.explain.language import text_files
from tests.explain.worksheet.formats.sets import every_kind

MISLEADING = {
    "a card that is hidden is «skjult»": r"hemmel[ie]g|gøym[td]",
    "thieves are caught, and no card takes them": r"kort (tar|tek) |(tatt|teken) av neste",
    "it is the gold that is shared": r"\b[Kk]ist[ea]",
    "the imperative is «la»": r"\b[Ll]at\b",
}


def sources(language):
    names = [name for name in text_files(language) if re.search("exercises/|kinds/|/rules$", name)]
    assert names
    return {key: text for name in names for key, text in catalogue(language, name).items()}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("pattern", MISLEADING.values(), ids=MISLEADING)
def test_no_exercise_uses_a_misleading_phrase(language, pattern):
    texts = sources(language)
    assert [key for key, text in texts.items() if re.search(pattern, text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_wrong_answer_none_cannot_be_read_as_no_mistake(language):
    said = Texts(language, "worksheet").plain("key.mistake", answer="ingen", shows="")
    assert said.endswith("å svare «ingen».")


def test_steps_are_numbered_only_by_the_list_that_shows_them():
    for exercise in every_kind().sheets[0].exercises:
        steps = [as_plain(step) for step in exercise.wording.steps]
        assert not any(re.match(r"Steg \d", step) for step in steps)
        if exercise.kind.id == "find-the-error":
            wrong = [number for number, step in enumerate(steps, 1) if "Feil" in step]
            assert wrong == [exercise.answer["step"]]


@pytest.mark.parametrize(
    ("top", "card", "reason"),
    [
        (9, "7", "faktoren 7 er med i 7, men ikke i 9."),
        (6, "4", "faktoren 2 er med to ganger i 4, men bare én gang i 6."),
        (12, "8", "faktoren 2 er med tre ganger i 8, men bare to ganger i 12."),
    ],
)
def test_a_card_that_does_not_fit_is_explained_by_the_factor_that_is_short(top, card, reason):
    kind, given = KINDS["factors"], {"tops": [top], "cards": [card]}
    context = Context(8, 1)
    wording = kind.word(given, kind.solve(given, context), context, "nb", Chance())
    assert as_plain(wording.steps[-1]).endswith(reason)


@pytest.mark.parametrize(
    ("aims", "practised_by"),
    [
        pytest.param({"KM13266", "KM13268", "KM13276"}, set(), id="fractions and decimals"),
        pytest.param({"KM13327"}, {"read-code"}, id="programming"),
        pytest.param({"KM13270", "KM13315"}, {"bust-chance", "stay-or-go"}, id="probability"),
    ],
)
def test_the_released_kinds_cite_an_aim_only_where_it_is_practised(aims, practised_by):
    released = ("share", "how-many", "which-cards", "which-top", "chain", "ledger", "factors")
    released += ("find-the-error", "winning-move", "bust-chance", "stay-or-go", "read-code")
    assert {kind for kind in released if aims & set(KINDS[kind].aims)} == practised_by
