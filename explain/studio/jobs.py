"""The work behind the worksheet screens. Each job runs in a worker process."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from explain.studio import state
from explain.studio.faults import Fault, Faulty, blaming
from explain.studio.form import Wish
from explain.worksheet import code, delivery
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats import html_sheets
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.pages import handouts
from explain.worksheet.recipe import Recipe
from verify.errors import LimitReached

Result = TypeVar("Result")


class Preview(NamedTuple):
    order: Order
    pages: dict[str, str]
    """One sheet and its key, by the name of their files."""


def run(field: str, job: Callable[..., Result], *arguments: object) -> Result:
    """Raises `Faulty`. A limit that is reached is laid at `field`."""
    try:
        outcome: Result | Faulty = state.compute(partial(_caught, partial(job, *arguments)))
    except LimitReached:
        raise Faulty(Fault(field, "limit")) from None
    if isinstance(outcome, Faulty):
        raise outcome
    return outcome


def _caught(job: Callable[[], Result]) -> Result | Faulty:
    try:
        return job()
    except Faulty as error:
        return error


def checked(wish: Wish) -> Order:
    with blaming("own"):
        return wish.recipe.order(wish.pupils)


def shown_set(wish: Wish) -> ClassSet:
    """The set with only the sheet that is shown."""
    order = checked(wish)
    with blaming("preview", "set"):
        made = generate(_as_far_as(order, wish.shown))
    return ClassSet(order, code.encode(order), made.title, (made.sheets[wish.shown - 1],))


def preview(wish: Wish) -> Preview:
    one = shown_set(wish)
    pages = {name: html_sheets.render(part).decode() for name, part in handouts(one).items()}
    return Preview(one.order, pages)


def warm_up() -> None:
    """Loads the modules, texts and templates that a preview needs."""
    preview(Wish(Recipe(), (), 1))


def _as_far_as(order: Order, sheet: int) -> Order:
    """A sheet depends on those before it, and on which levels the whole class has."""
    each_level = {pupil.level: pupil for pupil in order.pupils[sheet:]}
    pupils = (*order.pupils[:sheet], *each_level.values())
    return replace(order, pupils=pupils, variants=len(pupils) or sheet)


def export(wish: Wish, file_format: str) -> Export:
    order = checked(wish)
    with blaming("download", "set"):
        return delivery.make(order, [file_format])


def decoded(text: str, pupils: tuple[Pupil, ...], recipe: Recipe) -> Order:
    with blaming("code"):
        return code.decode(text, pupils, recipe.adopt)
