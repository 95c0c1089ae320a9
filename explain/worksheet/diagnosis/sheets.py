"""Fills a blueprint with sums. Each sheet gets its own, and is checked before it is used."""

from dataclasses import replace

from explain.chance import Chance
from explain.division import misconceptions
from explain.exercises.kind import ChosenNumbers, Context, Exercise, Layout, settings_in
from explain.exercises.wording import Mistake
from explain.kinds import KINDS
from explain.language.norsk import Language
from explain.worksheet.diagnosis.choice import Blueprint
from explain.worksheet.diagnosis.pool import DISTANCE, RIGHT, Item, pool_for
from verify.errors import BadInput


def items(year: int, blueprint: Blueprint, seed: int, sheet: int) -> list[Item]:
    """Raises `BadInput` unless running the misconceptions on them tells every two apart."""
    pool, chance = pool_for(year), Chance(seed, "diagnostic", sheet)
    drawn: list[Item] = []
    for place in blueprint:
        of_type = pool.types[place].items if place < len(pool.types) else ()
        # A sum that stood both bare and in a story would give the one away in the other.
        taken = {item.division for item in drawn}
        if unused := [item for item in of_type if item.division not in taken]:
            drawn.append(chance.pick(unused))
    if len(drawn) < len(blueprint) or pool.distance(drawn) < DISTANCE:
        raise BadInput.because(
            "marking.no-test",
            "This code holds no diagnostic test for year {year}. Copy it again from the sheet.",
            year=year,
        )
    return drawn


def exercises(
    year: int,
    blueprint: Blueprint,
    seed: int,
    sheet: int,
    language: Language,
    layout: Layout = "roomy",
) -> tuple[Exercise, ...]:
    """They have no picture and no level, since support would hide what the pupil does alone."""
    # Every sum gets a blank for the remainder.
    context = Context(year, 2, version=2, numbers=ChosenNumbers(remainder="mixed"), layout=layout)
    chance = Chance(seed, "diagnostic words", sheet)
    made: list[Exercise] = []
    for item in items(year, blueprint, seed, sheet):
        made.append(exercise_for(item, context, language, chance, made))
    return tuple(replace(one, wording=replace(one.wording, picture=None)) for one in made)


def exercise_for(
    item: Item, context: Context, language: Language, chance: Chance, others: list[Exercise]
) -> Exercise:
    """Solves, confirms and words the item, in a story that `others` do not tell."""
    kind, given = KINDS["story" if item.is_story else "divide"], item.given
    answer = kind.solve(given, context)
    kind.confirm(given, answer, context)
    wording = kind.word(given, answer, replace(context, told=settings_in(others)), language, chance)
    # The key lists what every misconception gives, also where two give the same.
    mistakes = tuple(
        Mistake(str(reply), misconceptions.for_teacher(id, item.division, language), id)
        for id in pool_for(context.year).misconceptions
        if (reply := item.reply(id)) != item.reply(RIGHT)
    )
    return Exercise(kind, None, given, answer, replace(wording, mistakes=mistakes))
