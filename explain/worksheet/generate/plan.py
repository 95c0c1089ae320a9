"""What each place on a sheet is to hold: its kind, level, difficulty and support."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from explain.exercises.kind import LEVELS, Context, Difficulty, Kind, Layout, Support
from explain.kinds import KINDS
from explain.worksheet.order import Order
from verify.errors import BadInput

_DIFFICULTIES = (Difficulty.EASY, Difficulty.MIDDLE, Difficulty.HARD)
_MANY_WITH_METHOD = 12


class Slot(NamedTuple):
    kind: Kind
    context: Context
    difficulty: Difficulty


def context_for(kind: Kind, order: Order, level: int, year: int | None = None) -> Context:
    """A kind that is not meant for the year gets the nearest year that it is meant for."""
    nearest = min(max(year or order.year, kind.years[0]), kind.years[-1])
    return Context(
        nearest, level, order.rules, order.letters, order.version, order.method, order.numbers
    )


def slots(order: Order, year: int, level: int | None) -> Iterator[Slot]:
    """The kinds take turns. Without a level, the sheet climbs through all three."""
    kinds = [KINDS[kind] for kind in order.kinds_in_turn(year)]
    for place in range(order.count):
        if level is None:
            height = place * len(LEVELS) * len(_DIFFICULTIES) // order.count
            step, difficulty = divmod(height, len(_DIFFICULTIES))
            wanted = LEVELS[step]
        else:
            wanted, difficulty = level, place * len(_DIFFICULTIES) // order.count
        kind = kinds[place % len(kinds)]
        context = allowed(kind, context_for(kind, order, wanted, year), insist=level is not None)
        yield Slot(kind, context, _DIFFICULTIES[difficulty])


def allowed(kind: Kind, context: Context, *, insist: bool) -> Context:
    """The context, or the one with the nearest level that the house rules have not removed."""
    if (reason := kind.refusal(context)) is None:
        return context
    nearest_first = sorted(LEVELS, key=lambda other: abs(other - context.level))
    others = [other for other in nearest_first if not kind.refusal(replace(context, level=other))]
    if insist or not others:
        raise BadInput.because(
            "set.level",
            "'{kind}' has no level {level} here: {reason}. {fix}.",
            kind=kind.id,
            level=context.level,
            reason=reason,
            fix=f"Try --level {others[0]}" if others else "Choose another --kind",
        )
    return replace(context, level=others[0])


def supports(kinds: Sequence[Kind], layout: Layout) -> list[Support]:
    """Support fades down the sheet: steps begun, then an empty frame, then the bare task."""
    fades = [kind.shows_method or kind.has_diagram for kind in kinds]
    each = 2 if sum(fades) >= _MANY_WITH_METHOD else 1
    fading = iter([] if layout == "compact" else [Support.BEGUN] * each + [Support.FRAME] * each)
    return [next(fading, Support.BARE) if one else Support.BARE for one in fades]
