"""The class on one page: pupils against misconceptions, groups to teach, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explain.division import misconceptions
from explain.document.blocks import Rich, as_plain
from explain.draw import theme
from explain.kinds import KINDS
from explain.language.errors import in_norwegian
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.render.html import render_page
from explain.worksheet.class_set import ClassSet
from explain.worksheet.diagnosis.pool import pool_for
from explain.worksheet.marking.handed_in import HandedIn
from explain.worksheet.marking.signs import Cause, Diagnosis
from explain.worksheet.order import Note
from explain.worksheet.seal import GENERATOR


class Cell(NamedTuple):
    matches: int
    chances: int
    is_sign: bool


class Line(NamedTuple):
    name: str
    sheet: int
    right: int
    hints: int
    cells: tuple[Cell | None, ...]
    answers: tuple[tuple[str, str | None], ...]
    """Each as it was read, with the right one beside it unless it is right."""


class Group(NamedTuple):
    title: str
    names: tuple[str, ...]
    seen: Rich
    """An answer from the group, and what it suggests."""
    advice: Rich


class Overview(NamedTuple):
    title: str
    code: str
    exercises: int
    is_test: bool
    columns: tuple[str, ...]
    lines: tuple[Line, ...]
    groups: tuple[Group, ...]
    notes: tuple[str, ...]


def overview(
    marked: ClassSet, diagnoses: Sequence[Diagnosis], notes: Sequence[Note], language: Language
) -> Overview:
    signs = Counter(sign for one in diagnoses for sign in one.signs)
    tested = pool_for(marked.order.year).misconceptions if marked.order.diagnostic else ()
    met = (cause for one in diagnoses for cause in one.evidence if not cause.kind)
    causes = list(dict.fromkeys((*map(Cause, tested), *sorted(met), *signs)))
    titles = dict(zip(causes, _titles(causes, language), strict=True))
    groups = [_group(sign, titles[sign], diagnoses, language) for sign, _ in signs.most_common()]
    return Overview(
        marked.title,
        marked.code,
        len(marked.sheets[0].exercises),
        bool(marked.order.diagnostic),
        tuple(titles.values()),
        tuple(_line(one, causes) for one in diagnoses),
        (*groups, *_groups_without_signs(diagnoses, language)),
        tuple(in_norwegian(note, language) for note in notes),
    )


def render(shown: Overview, language: Language) -> str:
    texts = Texts(language, "marking.overview")
    page = "worksheet/marking/overview.html"
    return render_page(
        page, (), language, theme.DEFAULT, shown=shown, words=texts, generator=GENERATOR
    )


def _titles(causes: Sequence[Cause], language: Language) -> Iterator[str]:
    """A kind's own misconceptions have no short names, so they are lettered."""
    lettered: Counter[str] = Counter()
    for id, kind in causes:
        if kind:
            letter = chr(ord("A") + lettered[kind])
            lettered[kind] += 1
            texts = Texts(language, "marking.overview")
            yield texts.plain("own-cause", kind=KINDS[kind].title(language), letter=letter)
        else:
            yield misconceptions.title(id, language)


def _line(diagnosis: Diagnosis, causes: Sequence[Cause]) -> Line:
    pupil = diagnosis.pupil
    answered = zip(pupil.replies, pupil.sheet.exercises, strict=True)
    return Line(
        pupil.name,
        pupil.sheet.number,
        pupil.right,
        sum(reply.had_hint for reply in pupil.replies),
        tuple(_cell(diagnosis, cause) for cause in causes),
        tuple((a.text, None if a.is_right else one.wording.short_answer) for a, one in answered),
    )


def _cell(diagnosis: Diagnosis, cause: Cause) -> Cell | None:
    """An answer that a sign explains is not held against the pupil a second time."""
    found, is_sign = diagnosis.evidence.get(cause), cause in diagnosis.signs
    matches = found and (found.matches if is_sign else found.matches - diagnosis.explained)
    return Cell(len(matches), len(found.chances), is_sign) if found and matches else None


def _group(sign: Cause, title: str, diagnoses: Sequence[Diagnosis], language: Language) -> Group:
    members = [one for one in diagnoses if sign in one.signs]
    # The example is worded in its sheet's language, so a sheet in the teacher's is best.
    first = min(members, key=lambda one: one.pupil.sheet.language != language)
    texts = Texts(language, "marking.overview")
    seen = _seen(first.pupil, min(first.evidence[sign].matches), sign, texts)
    advice = texts.rich(f"advice.{'own' if sign.kind else sign.id}")
    return Group(title, tuple(one.pupil.name for one in members), seen, advice)


def _seen(pupil: HandedIn, place: int, sign: Cause, texts: Texts) -> Rich:
    reply, exercise = pupil.replies[place], pupil.sheet.exercises[place]
    return texts.rich(
        "seen",
        name=pupil.name,
        number=place + 1,
        problem=as_plain(exercise.wording.prompt).rstrip("= ") if exercise.wording.one_line else "",
        answer=reply.text,
        right=exercise.wording.short_answer,
        shows=next(mistake.shows for mistake in reply.mistakes if mistake.id == sign.id),
    )


def _groups_without_signs(diagnoses: Sequence[Diagnosis], language: Language) -> Iterator[Group]:
    rest = [one for one in diagnoses if not one.signs]
    for key, has_mastered in (("unclear", False), ("ready", True)):
        if names := tuple(one.pupil.name for one in rest if one.has_mastered == has_mastered):
            texts = Texts(language, f"marking.overview.{key}")
            yield Group(texts.plain("title"), names, (), texts.rich("advice"))
