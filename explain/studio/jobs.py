"""The work behind the worksheet screens.

All of it goes through `run`, so that the time and memory limits hold for it. That includes reading
what the teacher typed or uploaded.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from explain.studio import form, state
from explain.studio.errors import FieldErrors, errors_at
from explain.studio.form import SheetRequest, Submission
from explain.worksheet import code, delivery
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats import html_sheets
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from explain.worksheet.pages import handouts
from explain.worksheet.recipe import to_toml
from verify.errors import BadInput, LimitReached
from verify.readings import STANDARD_RULES

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Preview(NamedTuple):
    asked: SheetRequest
    order: Order
    code: str
    pages: dict[str, str]
    """One sheet and its key, by the name of their files."""


class Download(NamedTuple):
    order: Order
    shown: int
    """The number of the sheet that a format with room for only one was given."""
    made: Export


def run(
    field: str, job: Callable[Arguments, Result], /, *args: Arguments.args, **kw: Arguments.kwargs
) -> Result:
    """Raises `FieldErrors`. If a limit stops the job, that is shown as an error of `field`."""
    try:
        outcome = state.compute(partial(_result_or_errors, partial(job, *args, **kw)))
    except LimitReached:
        stopped = BadInput.because("studio.limit", "It took too long, or too much memory.")
        raise FieldErrors({field: stopped}) from None
    if isinstance(outcome, FieldErrors):
        raise outcome
    return outcome


def _result_or_errors(job: Callable[[], Result]) -> Result | FieldErrors:
    """Returns the errors instead of raising them, since a job that raises loses its worker."""
    try:
        return job()
    except FieldErrors as errors:
        return errors


def preview(submission: Submission) -> Preview:
    asked = form.read(submission)
    shown = _shown_sheet(asked)
    pages = {name: html_sheets.render(part).decode() for name, part in handouts(shown).items()}
    return Preview(asked, shown.order, shown.code, pages)


def shown_sheet(submission: Submission) -> ClassSet:
    return _shown_sheet(form.read(submission))


def export(submission: Submission, file_format: str) -> Download:
    """Makes all the files of a format from one set. The format `recipe` gives the recipe."""
    asked = form.read(submission)
    order = _order(asked)
    if file_format == "recipe":
        saved = to_toml(asked.recipe.saved(asked.pupils))
        return Download(order, asked.shown, Export({"recipe.toml": saved.encode()}))
    with errors_at("download", _chosen(asked)):
        return Download(order, asked.shown, delivery.make(order, [file_format], asked.shown))


def warm_up() -> None:
    """Loads the modules, texts and templates that a preview needs."""
    preview(Submission(form.with_defaults(form.Fields(), 1), "nb", STANDARD_RULES))


def _order(asked: SheetRequest) -> Order:
    """The form has checked all but the teacher's own situations, so an error is theirs."""
    with errors_at("own", _chosen(asked)):
        try:
            order = asked.recipe.order(asked.pupils)
        except BadInput as error:
            raise _by_its_line(error, asked) from None
    order = code.as_sheet(order, asked.sheet_code)
    return replace(order, key_by_number=asked.key_by_number, published=asked.published, qr=asked.qr)


def _by_its_line(error: BadInput, asked: SheetRequest) -> BadInput:
    """A typed sum has no number in the list until it has been added."""
    lines = dict(enumerate(asked.lines, len(asked.recipe.situations) - asked.added + 1))
    if error.key != "recipe.situation" or (number := error.values["number"]) not in lines:
        return error
    line, cause = lines[int(str(number))], error.values["cause"]
    if isinstance(cause, BadInput) and cause.key == "recipe.repeated":
        return BadInput.because(
            "studio.twice", "Line {line}: That sum is there already.", line=line
        )
    return BadInput.because("studio.line", "Line {line}: {cause}", line=line, cause=cause)


def _chosen(asked: SheetRequest) -> set[str]:
    """The names of the fields that are filled in."""
    return {name.replace("_", "-") for name in asked.recipe.chosen()}


def _shown_sheet(asked: SheetRequest) -> ClassSet:
    """The set with only the sheet that is shown."""
    order = _order(asked)
    with errors_at("preview", _chosen(asked)):
        return generate(order, only=asked.shown)
