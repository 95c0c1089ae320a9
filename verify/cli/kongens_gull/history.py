"""A replayed history as a table of divisions, and as JSON."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from verify.cards import JOKER, card_name, format_card
from verify.cli import screen
from verify.cli.screen import View
from verify.kongens_gull import rules
from verify.kongens_gull.replay import Departure, Draw, NewRound, Replay, Step
from verify.kongens_gull.rules import Phase, Readings, Setup, Table
from verify.results import Json


def to_json(played: Replay, setup: Setup, readings: Readings) -> Json:
    table, winners = played.table, rules.winners(played.table, setup)
    return {
        "round": table.round,
        "banked": list(table.banked),
        "inside": list(table.inside),
        "held": table.held,
        "remainder": table.remainder,
        "jokers_on_table": table.jokers if table.inside else 0,
        "bust_chance": str(rules.bust_chance(table)) if table.inside else None,
        "winners": None if winners is None else list(winners),
        "steps": [_what_happens(step, readings) for step in played.steps],
    }


def steps(played: Replay, readings: Readings) -> View:
    rows: list[Sequence[RenderableType]] = []
    for step in played.steps:
        after = step.after
        if isinstance(step, NewRound):
            rows.append([""] * 5)
            word = Text("/", "bold cyan")
        else:
            word = screen.strong(format_card(step.rank) if isinstance(step, Draw) else "out")
        figures = (len(after.inside), after.held, after.remainder)
        rows.append([word, *map(str, figures), _what_happens(step, readings)])
    if rows:
        yield screen.table(
            rows, ["Card", "Inside", "Each holds", "Table", "What happens"], numeric=[1, 2, 3]
        )


def standing(table: Table, setup: Setup) -> View:
    winners = rules.winners(table, setup) or ()
    yield screen.table(
        (
            (f"Seat {seat}", str(gold), _status(table, seat, winners))
            for seat, gold in enumerate(table.banked, 1)
        ),
        ["", "Banked", ""],
        numeric=[1],
    )
    if table.inside and table.deck:
        catching = sum(rules.catches(table, rank) for rank in table.deck)
        yield screen.indented(
            f"{catching} of the {screen.count(len(table.deck), 'card')} left would catch those "
            f"inside: {screen.percent(rules.bust_chance(table))}."
        )


def where(table: Table, setup: Setup) -> str:
    if rules.is_over(table, setup):
        return "The game is over"
    return {
        Phase.DRAW: f"Round {table.round}, before the next card",
        Phase.CHOICE: f"Round {table.round}, at the choice",
        Phase.ENDED: f"Round {table.round} has ended",
    }[table.phase]


def seats(numbers: Sequence[int]) -> str:
    return f"Seat{'s' if len(numbers) > 1 else ''} {screen.listing(numbers)}"


def _status(table: Table, seat: int, winners: Sequence[int]) -> RenderableType:
    if seat in winners:
        return Text("wins" if len(winners) == 1 else "shares the win", "bold green")
    return f"inside, holding {table.held}" if seat in table.inside else ""


def _what_happens(step: Step, readings: Readings) -> str:
    if isinstance(step, NewRound):
        jokers = step.after.deck.count(JOKER)
        among = f", {screen.count(jokers, 'joker')} among them" if jokers else ""
        return f"Round {step.after.round}: {screen.count(len(step.after.deck), 'card')}{among}."
    if isinstance(step, Departure):
        return _departure(step, readings) + _leftover(step.shares.remainder, step.after)
    if step.caught:
        name = card_name(step.rank)
        return (
            f"A second {name}: caught! Each loses {step.before.held}, and this {name} leaves the "
            f"game.{_leftover(step.before.remainder, step.after)}"
        )
    if step.rank == JOKER:
        return f"Treasure, worth {rules.joker_worth(step.after.round)} to one who leaves alone."
    if step.shares is None:
        return f"A guard. The first {card_name(step.rank)} catches nobody."
    gold, lying, among_how_many = step.rank, step.before.remainder, len(step.before.inside)
    if not lying:
        return f"{_division(gold, among_how_many)}."
    if readings.remainder == "pooled":
        return f"{gold} + {lying} = {gold + lying}, and {_division(gold + lying, among_how_many)}."
    return f"{_division(gold, among_how_many)}. The {lying} from before stays on the table."


def _departure(step: Departure, readings: Readings) -> str:
    before, alone = step.before, len(step.seats) == 1
    words = ["The deck is empty."] if step.deck_ran_out else []
    words.append(f"{seats(step.seats)} {'leaves' if alone else 'leave'}.")
    if step.shares.each and not alone:
        words.append(f"{_division(before.remainder, len(step.seats))}.")
    elif before.remainder and not step.shares.each:
        withheld = readings.after_guard == "kept" and not before.after_gold
        why = (
            "the newest card is not gold"
            if withheld
            else f"it does not divide by {len(step.seats)}"
        )
        words.append(f"The remainder of {before.remainder} stays, since {why}.")
    parts = [str(before.held)] + [str(step.shares.each)] * bool(step.shares.each)
    parts += [f"{rules.joker_worth(before.round)} (joker)"] * step.jokers
    total = f"{' + '.join(parts)} = {step.haul}" if len(parts) > 1 else step.haul
    return " ".join([*words, f"{'Banks' if alone else 'Each banks'} {total}."])


def _leftover(lying: int, after: Table) -> str:
    if after.phase is not Phase.ENDED or not lying:
        return ""
    return f" The {lying} on the table is {'carried over' if after.remainder else 'discarded'}."


def _division(gold: int, among: int) -> str:
    each, rest = divmod(gold, among)
    return f"{gold} : {among} = {each}" + (f" remainder {rest}" if rest else "")
