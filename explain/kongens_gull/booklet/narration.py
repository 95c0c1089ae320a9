"""Replayed steps as words, arithmetic and pictures. Every number comes from the step."""

from explain.document.blocks import (
    Block,
    Columns,
    Example,
    Figure,
    Panel,
    Panels,
    Paragraph,
    Rich,
    rich,
)
from explain.kongens_gull import scenes
from explain.kongens_gull.booklet import cases
from explain.kongens_gull.booklet.edition import Edition
from explain.language import norsk
from verify.cards import JOKER
from verify.kongens_gull.replay import Departure, Draw
from verify.kongens_gull.rules import Phase, Shares, joker_worth

_MOST_NAMES = 4


def case(edition: Edition, name: str) -> cases.Case:
    return cases.find(name, edition.setup, edition.readings)


def example(edition: Edition, name: str, rule: Rich = ()) -> Example:
    """The rule that it shows goes inside, so that no page break comes between them."""
    found = case(edition, name)
    columns, width = (3, scenes.NARROW) if len(found.steps) == 3 else (2, scenes.WIDE)
    panels = tuple(panel(edition, step, width) for step in found.steps)
    strip = Panels(panels, columns, numbered=True)
    blocks: tuple[Block, ...] = (Paragraph(rule), strip) if rule else (strip,)
    return Example(edition.plain(f"examples.{name}"), blocks, found.attributes)


def sharing_example(edition: Edition, name: str) -> Example:
    """The first card of a game, with its division checked by multiplying."""
    found = case(edition, name)
    (step,) = found.steps
    assert isinstance(step, Draw)
    told, inside = panel(edition, step), len(step.before.inside)
    picture = scenes.sharing(edition.language, step.rank, inside, step.shares)
    words: tuple[Block, ...] = (
        Paragraph(told.text),
        *(Paragraph(rich(line, "math"), "lead") for line in told.arithmetic),
        edition.paragraph("steps.check", "small", gold=step.rank, inside=inside),
    )
    blocks = (Columns((Figure(picture),), words),)
    return Example(edition.plain(f"examples.{name}"), blocks, found.attributes)


def panel(edition: Edition, step: Draw | Departure, width: float = scenes.NARROW) -> Panel:
    arithmetic: tuple[str, ...] = ()
    if isinstance(step, Departure):
        text, arithmetic = _departure(edition, step)
    elif step.shares is not None:
        text, arithmetic = _gold(edition, step, step.shares)
    elif step.caught:
        who, many = _who(edition, step.before.inside), len(step.before.inside) > 1
        text = edition.rich(
            "steps.caught", rank=step.rank, who=who, many=many, lost=step.before.held
        )
    elif step.rank == JOKER:
        worth = joker_worth(step.after.round)
        text = edition.rich("steps.joker", worth=worth, second=step.after.jokers > 1)
    else:
        text = edition.rich("steps.guard", rank=step.rank, others=step.before.guards)
    picture = scenes.after(edition.language, step, width=width)
    return Panel(picture, _in_round(edition, step, text), arithmetic=arithmetic)


def _in_round(edition: Edition, step: Draw | Departure, text: Rich) -> Rich:
    """Says so where the step opens a later round, or ends one."""
    before, after = step.before, step.after
    if after.phase is Phase.ENDED:
        left = step.shares.remainder if isinstance(step, Departure) else before.remainder
        return edition.rich("steps.ends", text=text, left=left, kept=after.remainder)
    if before.round > 1 and not before.drawn:
        return edition.rich("steps.opens", text=text, round=before.round, lying=before.remainder)
    return text


def _gold(edition: Edition, step: Draw, shares: Shares) -> tuple[Rich, tuple[str, ...]]:
    inside, lying = len(step.before.inside), step.before.remainder
    added = lying if edition.readings.remainder == "pooled" else 0
    total = step.rank + added
    undivided = total - shares.each * inside
    arithmetic = [norsk.addition(step.rank, added)] if added else []
    if inside > 1:
        arithmetic.append(norsk.division(total, inside))
    if lying and undivided and not added:
        arithmetic.append(norsk.addition(lying, undivided))
    text = edition.rich(
        "steps.gold",
        rank=step.rank,
        lying=lying,
        total=total,
        inside=inside,
        who=_who(edition, step.before.inside),
        each=shares.each,
        undivided=undivided,
        left=shares.remainder,
        held=step.after.held if step.before.held and shares.each else 0,
    )
    return text, tuple(arithmetic)


def _departure(edition: Edition, step: Departure) -> tuple[Rich, tuple[str, ...]]:
    before, leavers = step.before, len(step.seats)
    withheld = edition.readings.after_guard == "kept" and not before.after_gold
    treasure = [joker_worth(before.round)] * step.jokers
    parts = [part for part in (before.held, step.shares.each, *treasure) if part]
    arithmetic = []
    if before.remainder and leavers > 1 and not withheld:
        arithmetic.append(norsk.division(before.remainder, leavers))
    if len(parts) > 1:
        arithmetic.append(norsk.addition(*parts))
    text = edition.rich(
        "steps.departure",
        who=_who(edition, step.seats),
        leavers=leavers,
        held=before.held,
        lying=before.remainder,
        withheld=withheld,
        each=step.shares.each,
        left=step.shares.remainder,
        on_table=before.jokers,
        taken=step.jokers,
        haul=step.haul,
    )
    return text, tuple(arithmetic)


def _who(edition: Edition, seats: tuple[int, ...]) -> str:
    everyone = range(1, edition.setup.players + 1)
    names = [scenes.name(edition.language, seat) for seat in seats]
    others = [scenes.name(edition.language, seat) for seat in everyone if seat not in seats]
    if not others:
        return edition.plain("steps.everyone")
    if len(names) > _MOST_NAMES:
        return edition.plain("steps.all-but", names=others)
    return edition.plain("steps.named", names=names)
