"""Recipes and class lists as the files that a teacher keeps. All of it happens in memory."""

import csv
import io

import tomli_w

from explain.studio.errors import errors_at
from explain.worksheet.class_list import parse_class_list
from explain.worksheet.recipe import Recipe, recipe_in
from verify.rulefile import VERSION
from verify.tomlfile import read_toml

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
    with errors_at("recipe"):
        return read_toml(data, recipe_in).content


def class_list_text(data: bytes) -> str:
    """An uploaded list as text that the teacher can see and edit, and that reads back the same."""
    with errors_at("pupils"):
        pupils = parse_class_list(data)
    rows = [("Navn", "Nivå", "Målform")]
    rows += [(one.name, str(one.level or ""), _LANGUAGE_NAMES[one.language]) for one in pupils]
    names_alone = not any(one.level or one.language for one in pupils)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    writer.writerows(row[:1] if names_alone else row for row in rows)
    return text.getvalue()
