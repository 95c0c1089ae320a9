"""The work of `explain mark`, which runs in a worker under the limits."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from explain.resources import Language
from verify.errors import BadInput, one_of
from verify.results import Json

File = tuple[Path, bytes]
Content = TypeVar("Content")


class Request(NamedTuple):
    answers: File
    code: str
    pupils: File | None
    recipe: File | None
    formats: Sequence[str]
    language: Language | None
    """Of the overview. None means the set's own."""


def read_and_mark(request: Request) -> tuple[dict[str, bytes], Json]:
    """Gives the files, and the fields of the command's JSON."""
    from explain.worksheet import class_list, code
    from explain.worksheet.generate import generate
    from explain.worksheet.marking.marked import FORMATS, mark
    from explain.worksheet.marking.reading import as_text
    from explain.worksheet.recipe import Recipe, read_recipe
    from verify.games import answers_in

    formats = list(dict.fromkeys(one_of("format", name, FORMATS) for name in request.formats))
    recipe = _read(request.recipe, read_recipe).recipe if request.recipe else Recipe()
    listed = _read(request.pupils, class_list.read) if request.pupils else None
    order, _, notes = code.rebuild(request.code, listed, recipe.adopt, recipe.sheets, whole=True)
    class_set = generate(order)
    marked = _read(request.answers, lambda data: mark(as_text(data), class_set, notes))
    fields = {
        "rules": answers_in(order.rules),
        "code": class_set.code or None,
        "exercises": len(class_set.sheets[0].exercises),
        "pupils": marked.pupils_json(),
        "notes": list(map(str, marked.notes)),
    }
    return marked.files(formats, request.language or order.language), fields


def _read(file: File, read: Callable[[bytes], Content]) -> Content:
    try:
        return read(file[1])
    except BadInput as error:
        raise error.in_file(file[0]) from None
