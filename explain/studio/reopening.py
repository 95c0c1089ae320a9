"""The jobs that fill in the editor's form from a sheet's code or a saved recipe."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from explain.language.norsk import LANGUAGES, Language
from explain.studio import form
from explain.studio.errors import FieldErrors, errors_at, worded
from explain.worksheet import class_list, code
from explain.worksheet.order import Order
from explain.worksheet.recipe import Recipe, read_recipe
from verify.errors import BadInput


class Reopened(NamedTuple):
    order: Order
    fields: form.Fields


def from_code(typed: str, pupils: str, original: bytes | None, upload: bytes | None) -> Reopened:
    """`pupils` came from the file `original`, which an older release may have read otherwise."""
    with errors_at("code-recipe"):
        recipe, notes = (Recipe(), ()) if upload is None else read_recipe(upload)
    with errors_at("pupils"):
        source = pupils if pupils.strip() else original
        found = replace(class_list.read(source), source=original or source) if source else None
    with errors_at("code"):
        rebuilt = code.rebuild(typed, found, recipe.adopt, recipe.sheets, whole=True)
    order = replace(rebuilt.order, key=recipe.key or Order.key, low_ink=bool(recipe.low_ink))
    recipe = recipe if order.situations else replace(recipe, situations=())
    fields = _fields(order, recipe, (*notes, *rebuilt.notes))
    fields.update({"view": "fasit", "sheet": str(rebuilt.sheet or 1)})
    if any(pupil.name for pupil in order.pupils):
        fields["pupils"] = class_list.as_text(order.pupils)
    return Reopened(order, fields)


def from_recipe(upload: bytes | None, language: Language) -> Reopened:
    if upload is None:
        raise FieldErrors({"recipe": BadInput.because("studio.no-file", "Choose a file first.")})
    with errors_at("recipe"):
        recipe, notes = read_recipe(upload)
        # The editor checks the situations and the title, since the teacher can mend them there.
        count = 1 if recipe.situations and recipe.count == 0 else recipe.count
        plain = replace(
            recipe, situations=(), count=count, title=None, version=recipe.version_in_force()
        )
        order = replace(plain, language=recipe.language or language).order()
    # The editor has a notice of its own for sheets that only lack their names.
    fields = _fields(order, recipe, notes if order.pupils else (*notes, *recipe.notes()))
    if recipe.count is not None:
        fields["count"] = str(recipe.count)
    return Reopened(order, fields)


def _fields(order: Order, recipe: Recipe, notes: Iterable[BadInput]) -> form.Fields:
    """The notes are worded in every language, so that they outlast a change of language."""
    fields = form.fields_of(order, recipe.situations)
    fields["title"] = recipe.plain_title()
    for note in notes:
        for language in LANGUAGES:
            fields.add(f"note-{language}", worded(note, language))
    return fields
