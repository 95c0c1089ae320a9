"""The key as JSON."""

import json

from explain.document.blocks import as_plain
from explain.exercises.kind import Exercise
from explain.worksheet.class_set import ClassSet, Export, Sheet
from explain.worksheet.pages import KEY
from explain.worksheet.seal import GENERATOR
from verify.games import answers_in
from verify.results import SCHEMA, Json


def export(class_set: ClassSet) -> Export:
    order = class_set.order
    document = {
        "schema": SCHEMA,
        "generator": GENERATOR,
        "code": class_set.code or None,
        "title": class_set.title,
        "year": order.year,
        "rules": answers_in(order.rules),
        "sheets": [sheet_json(sheet) for sheet in class_set.sheets],
    }
    text = json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    return Export({f"{KEY}.json": text.encode()})


def sheet_json(sheet: Sheet) -> Json:
    return {
        "pupil": sheet.pupil,
        "code": sheet.code or None,
        "year": sheet.year,
        "layout": sheet.layout,
        "language": sheet.language,
        "exercises": [_exercise(exercise) for exercise in sheet.exercises],
    }


def _exercise(exercise: Exercise) -> Json:
    wording = exercise.wording
    return {
        "kind": exercise.kind.id,
        "level": exercise.level,
        "prompt": as_plain(wording.prompt),
        "given": exercise.given,
        "answer": exercise.answer,
        "answer_text": as_plain(wording.answer),
        "steps": [as_plain(step) for step in wording.steps],
        "mistakes": [
            {"id": mistake.id, "answer": mistake.answer, "shows": as_plain(mistake.shows)}
            for mistake in wording.mistakes
        ],
        "aims": list(exercise.kind.aims),
    }
