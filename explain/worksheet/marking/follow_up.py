"""A sheet for each pupil, which works on the clearest sign in that pupil's answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from explain.chance import Chance
from explain.division.misconceptions import IGNORES_REMAINDER
from explain.exercises.kind import LEVELS, ChosenNumbers, Exercise, Support
from explain.kinds import KINDS
from explain.language.texts import Texts
from explain.worksheet import code
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.diagnosis.pool import RIGHT, Item, pool_for
from explain.worksheet.diagnosis.sheets import exercise_for
from explain.worksheet.generate import context_for, generate
from explain.worksheet.marking.signs import Diagnosis
from explain.worksheet.order import PLAIN_SUMS, Order
from verify import budget

COUNT = 8

_SUPPORTS = (Support.BEGUN, Support.FRAME, Support.FRAME)
_CONTRASTS = (4, 6)
"""These places keep an ordinary exercise, so that the pupil does not learn a new blind rule."""
_YEAR_WITH_ALL = 5
"""Its pool has sums for every misconception."""


class _Remedy(NamedTuple):
    method: str
    """The one whose picture shows why the misconception is wrong."""
    suits: Callable[[Item], bool]


def _in_table(item: Item) -> bool:
    return not item.is_story and 1 < item.division.quotient < 10 and item.dividend < 50


REMEDIES: Mapping[str, _Remedy] = {
    "reversed": _Remedy("groups", lambda item: item.dividend < item.divisor),
    "stops-early": _Remedy("groups", _in_table),
    "overshoots": _Remedy("number-line", _in_table),
    "dropped-zero": _Remedy("written", lambda item: item.division.quotient % 10 > 0),
    "digitwise": _Remedy("split", lambda item: item.dividend < 100),
    "remainder-as-decimal": _Remedy("groups", _in_table),
    IGNORES_REMAINDER: _Remedy("groups", lambda item: item.is_story and item.dividend < 50),
}


def follow_up(marked: ClassSet, diagnoses: Sequence[Diagnosis]) -> ClassSet:
    """No code can hold these sheets. The same answers give the same sheets again."""
    numbers = [one.pupil.sheet.number for one in diagnoses]
    keeps_numbers = len(set(numbers)) == len(numbers)
    sheets = []
    for place, diagnosis in enumerate(diagnoses):
        with budget.summarised(f"{place} of {len(diagnoses)} follow-up sheets"):
            sheet = _sheet(marked.order, diagnosis, place)
        number, name = numbers[place] if keeps_numbers else place + 1, diagnosis.pupil.name
        title = Texts(sheet.language, "marking").plain("follow-up-title")
        pupil = None if name == f"Ark {number}" else name
        sheets.append(replace(sheet, number=number, pupil=pupil, title=title, code=""))
    language = marked.order.language
    order = Order(marked.order.year, language=language, rules=marked.order.rules)
    return ClassSet(order, "", Texts(language, "marking").plain("follow-up-title"), tuple(sheets))


def _sheet(marked: Order, diagnosis: Diagnosis, place: int) -> Sheet:
    had = diagnosis.pupil.sheet
    chance = Chance(code.short_seed(marked.seed), "follow-up", place)
    order = Order(
        had.year,
        count=COUNT,
        seed=chance.below(code.SEEDS),
        language=had.language,
        letters=marked.letters,
        rules=marked.rules,
        layout="large" if had.layout == "large" else "roomy",
    )
    sign = diagnosis.signs[0] if diagnosis.signs else None
    if sign and sign.id in REMEDIES:
        return _remedial(order, sign.id, had, chance)
    missed = [
        one
        for one, reply in zip(had.exercises, diagnosis.pupil.replies, strict=True)
        if not reply.is_right
    ]
    kinds = {
        one.kind.id
        for one in (had.exercises if diagnosis.has_mastered else missed or had.exercises)
    }
    order = replace(order, kinds=(sign.kind,) if sign else tuple(k for k in KINDS if k in kinds))
    return generate(replace(order, level=_level(order, diagnosis))).sheets[0]


def _level(order: Order, diagnosis: Diagnosis) -> int | None:
    """None lets the sheet climb through the levels that the house rules leave."""
    if diagnosis.has_mastered:
        level = LEVELS[-1]
    elif 2 * diagnosis.pupil.right < len(diagnosis.pupil.replies):
        level = LEVELS[0]
    else:
        return None
    kinds = (KINDS[kind] for kind in order.kinds)
    return None if any(kind.refusal(context_for(kind, order, level)) for kind in kinds) else level


def _remedial(order: Order, misconception: str, had: Sheet, chance: Chance) -> Sheet:
    """An example and most exercises are sums on which the misconception goes wrong."""
    method, suits = REMEDIES[misconception]
    kind = KINDS["story" if misconception == IGNORES_REMAINDER else PLAIN_SUMS]
    numbers = ChosenNumbers(remainder=None if kind.id == "story" else "mixed")
    order = replace(order, kinds=(kind.id,), level=1, method=method, numbers=numbers)
    ordinary = generate(order).sheets[0]
    contrasts = {place: ordinary.exercises[place] for place in _CONTRASTS}
    seen = {one.kind.sum_in(one.given) for one in (*had.exercises, *contrasts.values())}
    items = chance.shuffled(
        item
        for item in pool_for(_YEAR_WITH_ALL).items
        if suits(item)
        and item.reply(misconception) != item.reply(RIGHT)
        and (item.dividend, item.divisor) not in seen
    )
    context = replace(context_for(kind, order, 2), layout=order.layout)
    made: list[Exercise] = []
    for place, item in zip(range(-1, COUNT), items, strict=False):
        support = _SUPPORTS[place] if 0 <= place < len(_SUPPORTS) else Support.BARE
        shown = replace(context, support=support)
        others = [*made, *contrasts.values()]
        made.append(
            contrasts.get(place) or exercise_for(item, shown, order.language, chance, others)
        )
    exercises = tuple(
        replace(one, level=None) for one in (*made[1:], *ordinary.exercises[len(made) - 1 :])
    )
    return replace(
        ordinary, examples=tuple(made[:1]) or ordinary.examples, exercises=exercises[:COUNT]
    )
