"""How the results about Kongens gull look in the terminal."""

from collections.abc import Sequence
from fractions import Fraction

from rich.bar import Bar
from rich.console import RenderableType
from rich.text import Text

from verify.cards import format_cards
from verify.cli import screen
from verify.cli.kongens_gull import history
from verify.cli.screen import View
from verify.kongens_gull.notation import Case, format_history
from verify.kongens_gull.replay import replay, table_after
from verify.kongens_gull.results import Advice, BestPlay, Odds, RuleOfThumb, Simulation, StateCount
from verify.kongens_gull.rules import ROUNDS, Phase, Readings, Setup, Table
from verify.results import Claim, Question
from verify.stored_result import Obtained

ADVICE_LIMITS = (
    "This maximises your expected gold from this round, and assumes that the others do the same. "
    "It leaves out the banks, so it takes no account of who leads, and the later rounds, where a "
    "bust now means one guard fewer."
)
_CHART_WIDTH = 40
_LONGEST_TABLE = 12


def title(setup: Setup, readings: Readings) -> Text:
    parts = ["Kongens gull", screen.count(setup.players, "player")]
    parts += ["jokers"] * setup.jokers + [screen.count(setup.rounds, "round")] * (
        setup.rounds != ROUNDS
    )
    if setup.deck != Setup().deck:
        parts.append(f"deck {format_cards(setup.deck)}")
    return screen.title(" · ".join(parts), readings)


def origin(stored: bool) -> str:
    return " (stored result)" if stored else ""


def counterexample(setup: Setup, readings: Readings, claim: Claim) -> View:
    assert isinstance(claim.witness, Case)
    played = replay(claim.witness.history, setup, readings)
    yield screen.indented(screen.strong(format_history(claim.witness.history)))
    if len(played.steps) <= _LONGEST_TABLE:
        yield from history.steps(played, readings)
    yield screen.indented(
        f"{history.where(played.table, setup)}: {len(played.table.inside)} inside, and "
        f"{screen.count(len(played.table.deck), 'card')} left to draw."
    )


def differing_case(question: Question) -> View:
    case = question.witness
    assert isinstance(case, Case)
    jokers = ", with jokers" if case.jokers else ""
    yield f"{format_history(case.history)}   ({screen.count(case.players, 'player')}{jokers})"
    yield contrast(question.id, case)


def state_count(found: Obtained[StateCount]) -> RenderableType:
    how = (
        "and again one by one on the plain rules" if found.result.listed else "without listing them"
    )
    return screen.indented(
        Text.assemble(
            (screen.count(found.result.states, "state"), "bold"),
            f" in round 1, counted exactly, {how}{origin(found.stored)}.",
        )
    )


def odds_summary(found: Odds) -> RenderableType:
    if found.mean is None:
        return screen.indented("No guard has a second copy, so nobody can be caught.")
    return screen.indented(
        f"The guards strike on card {min(found.bust_card)} to {max(found.bust_card)}: on average "
        f"on {found.mean} ≈ {float(found.mean):.1f}, and in half the rounds by card {found.median}."
    )


def odds_chart(found: Odds) -> View:
    tallest = max(found.bust_card.values(), default=Fraction(1))
    rows = [
        (
            str(card),
            screen.percent(chance),
            screen.percent(found.caught_by(card)),
            Bar(float(tallest), 0, float(chance), width=_CHART_WIDTH // 2, color="yellow"),
            Text(str(chance), "dim"),
        )
        for card, chance in found.bust_card.items()
    ]
    if rows:
        yield screen.table(rows, ["Card", "Then", "By then", "", "Exactly"], numeric=[0, 1, 2])


def odds_sparkline(found: Odds) -> View:
    if found.bust_card:
        levels, tallest = " ▁▂▃▄▅▆▇█", max(found.bust_card.values())
        marks = "".join(levels[-(-8 * p // tallest)] for p in found.bust_card.values())
        first, last = min(found.bust_card), max(found.bust_card)
        yield screen.indented(Text.assemble(f"card {first} ", (marks, "yellow"), f" {last}"))


def best_play(found: Obtained[BestPlay]) -> View:
    solved = found.result
    exact = solved.method == "enumerated"
    span = "round 1" if solved.rounds == 1 else f"{solved.rounds} rounds"
    yield screen.indented(
        Text.assemble(
            (f"{solved.value:.{10 if exact else 4}f} gold each", "bold"),
            f" from {span}: {solved.scope}{origin(found.stored)}.",
        )
    )
    figure = f"{solved.exploitability:.10f}. " if exact else ""
    yield screen.note(f"Exploitability: {figure}{solved.exploitability_scope}")
    if any(gold is not None for gold in solved.thresholds):
        yield screen.indented(f"In round 1: {thresholds(solved.thresholds, first=1)}")


def thresholds(golds: Sequence[int | None], first: int = 0) -> str:
    steps = [
        f"{gold} gold with {screen.count(showing, 'guard') if showing else 'no guard'}"
        for showing, gold in enumerate(golds, first)
        if gold is not None
    ]
    return f"leave at {screen.listing(steps)} showing." if steps else "never leave."


def rule_of_thumb(found: Obtained[RuleOfThumb]) -> View:
    rule = found.result
    yield screen.indented(Text.assemble(("Rule of thumb: ", "bold"), thresholds(rule.thresholds)))
    yield screen.note(
        f"Against best players it costs {rule.cost.value:.2f} gold a round (a sample of "
        f"{rule.rounds:,} rounds, 95 % interval {rule.cost.low:.2f} to {rule.cost.high:.2f})"
        f"{origin(found.stored)}."
    )


def advice(found: Advice) -> View:
    chance, leaving, staying = map(float, found.choice)
    if 0 < chance < 1:
        best = f"Leave with a chance of {screen.percent(chance)}"
        why = ": the two are then worth the same, and any fixed choice could be exploited."
    else:
        best, why = ("Leave" if chance else "Stay"), "."
    yield screen.table(
        [("Leaving is worth", f"{leaving:.3f}"), ("Staying is worth", f"{staying:.3f}")]
    )
    yield screen.indented(Text.assemble((best, "bold green"), why))
    yield screen.note(ADVICE_LIMITS)


def simulation(found: Simulation) -> View:
    yield screen.table(
        (
            (
                str(number),
                screen.strong(seat.strategy),
                screen.percent(seat.rate.value),
                f"{screen.percent(seat.rate.low)} to {screen.percent(seat.rate.high)}",
                f"{seat.gold.value:.2f}",
                f"{seat.gold.low:.2f} to {seat.gold.high:.2f}",
            )
            for number, seat in enumerate(found.seats, 1)
        ),
        ["Seat", "Strategy", "Wins", "95 % interval", "Mean gold", "95 % interval"],
        numeric=[0, 2, 4],
    )
    yield screen.note("A tie counts as a win for everyone who shares it.")
    if found.thumb:
        yield screen.note(f"thumb: {thresholds(found.thumb)}")
    if found.best_play:
        yield screen.note(found.best_play)


def contrast(question_id: str, witness: Case) -> str:
    """The amounts that differ at the end of the witness, under each of the two readings."""
    tables = {name: table_after(witness, r) for name, r in Readings.first_two(question_id).items()}
    (first, old), (second, new) = ((name, _amounts(table)) for name, table in tables.items())
    differing = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    one, other = (screen.listing(amounts) for amounts in zip(*differing, strict=True))
    return f"Under '{first}', {one}. Under '{second}', {other}."


def _amounts(table: Table) -> list[str]:
    place = "is left for the next round" if table.phase is Phase.ENDED else "lies on the table"
    return [
        *(f"seat {seat} has banked {gold}" for seat, gold in enumerate(table.banked, 1)),
        f"each player inside holds {table.held}",
        f"{table.remainder or 'nothing'} {place}",
    ]
