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
from verify.kongens_gull.results import (
    BestPlay,
    Odds,
    RuleOfThumb,
    Simulation,
    StateCount,
    ThumbLimits,
    ThumbMatch,
)
from verify.kongens_gull.rules import ROUNDS, Phase, Readings, Setup, Table
from verify.results import Claim, Question
from verify.stored import Obtained

BEST_PLAY_AIM = "for the most gold on average, which is not the same as winning most often"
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
    yield from game(setup, readings, claim.witness)


def game(setup: Setup, readings: Readings, case: Case) -> View:
    played = replay(case.history, setup, readings)
    yield screen.indented(screen.strong(format_history(case.history) or "No card has been drawn."))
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
        f"The guards strike on card {min(found.bust_card)} at the earliest and card "
        f"{max(found.bust_card)} at the latest. The mean is {found.mean} ≈ "
        f"{float(found.mean):.1f}, and at least half of all rounds end by card {found.median}."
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
        yield screen.table(
            rows, ["Card", "On it", "By then", "", "On it, exactly"], numeric=[0, 1, 2]
        )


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
            f", on average, from {span}: {solved.scope}{origin(found.stored)}.",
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


def thumb_limits(rule: ThumbLimits) -> str:
    if rule.chance == 1 or all(gold is None for gold in rule.thresholds):
        return thresholds(rule.alone)
    return (
        f"with others inside, roll a die at each choice, and on a six "
        f"{thresholds(rule.thresholds)} Alone inside, {thresholds(rule.alone)}"
    )


def rule_of_thumb(found: Obtained[RuleOfThumb]) -> View:
    rule = found.result
    yield screen.indented(Text.assemble(("Rule of thumb: ", "bold"), thumb_limits(rule.limits)))
    yield screen.note(
        f"If you alone follow it and all the others play best, it costs you {rule.cost.value:.2f} "
        f"gold in round 1 (a sample of {rule.rounds:,} rounds, 95 % interval {rule.cost.low:.2f} "
        f"to {rule.cost.high:.2f}). If all follow it, each gets {rule.all_follow_gold.value:.2f} "
        f"gold, against {rule.best_gold.value:.2f} if all play best{origin(found.stored)}."
    )


def thumb_match(found: Obtained[ThumbMatch]) -> View:
    match = found.result
    yield screen.table(
        (
            (
                screen.percent(rate.value),
                f"{screen.percent(rate.low)} to {screen.percent(rate.high)}",
                who,
            )
            for rate, who in (
                (match.all_best, "each player, when all play best"),
                (match.one_follower, "one follower among best players"),
                (match.one_best, "one best player among followers"),
                (match.followers, "each follower at that table"),
            )
        ),
        ["Wins", "95 % interval", "Whole games won by"],
        numeric=[0],
    )
    yield screen.note(
        f"A sample of {match.games:,} games at each table{origin(found.stored)}. A tie counts as a "
        "win for everyone who shares it."
    )


def simulation(found: Simulation) -> View:
    yield screen.table(
        (
            (
                str(number),
                screen.strong(seat.strategy),
                screen.percent(seat.share.value),
                f"{screen.percent(seat.share.low)} to {screen.percent(seat.share.high)}",
                screen.percent(seat.rate.value),
                f"{seat.gold.value:.2f}",
                f"{seat.gold.low:.2f} to {seat.gold.high:.2f}",
            )
            for number, seat in enumerate(found.seats, 1)
        ),
        ["Seat", "Strategy", "Share", "95 % interval", "Wins", "Gold", "95 % interval"],
        numeric=[0, 2, 4, 5],
    )
    yield screen.note(
        f"Share counts a tie among k as 1/k of a win, so an even share is "
        f"{screen.percent(1 / len(found.seats))}. Wins counts it as a whole win for each."
    )
    if found.thumb:
        yield screen.note(f"thumb: {thumb_limits(found.thumb)}")
    yield from map(screen.note, filter(None, (found.best_play, found.to_win)))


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
