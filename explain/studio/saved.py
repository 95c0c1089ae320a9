"""Recipes and class lists as the files that a teacher keeps. All of it happens in memory."""

import csv
import io
import re
import tomllib

import tomli_w

from explain.studio.faults import Fault, Faulty, blaming
from explain.worksheet.class_list import parse_class_list
from explain.worksheet.recipe import Recipe, recipe_in
from verify.files import decode
from verify.rulefile import VERSION

_LANGUAGE_NAMES = {"nb": "bokmål", "nn": "nynorsk", None: ""}


def recipe_text(recipe: Recipe) -> str:
    chosen = recipe.chosen()
    if "title" in chosen:
        chosen["title"] = recipe.plain_title()
    tables = dict(chosen.pop("rules", {}))
    if situations := chosen.pop("situations", ()):
        tables["situation"] = situations
    return tomli_w.dumps({"version": VERSION} | chosen | tables)


def parse_recipe(data: bytes) -> Recipe:
    try:
        text = re.sub("\r\n?", "\n", decode(data).text).replace("\N{NO-BREAK SPACE}", " ")
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        raise Faulty(Fault("recipe", "recipe.line", {"line": line})) from None
    except (ValueError, RecursionError):
        raise Faulty(Fault("recipe", "recipe.other")) from None
    with blaming("recipe"):
        return recipe_in(document)


def class_list_text(data: bytes) -> str:
    """An uploaded list as text that the teacher can see and edit, and that reads back the same."""
    with blaming("pupils"):
        pupils = parse_class_list(data)
    rows = [("Navn", "Nivå", "Målform")]
    rows += [(one.name, str(one.level or ""), _LANGUAGE_NAMES[one.language]) for one in pupils]
    names_alone = not any(one.level or one.language for one in pupils)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    writer.writerows(row[:1] if names_alone else row for row in rows)
    return text.getvalue()
