"""A question's witness in words, from the plain rules alone."""

from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.notation import Case
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import STANDARD, Phase, Readings, Setup, Table


def first_two(question_id: str) -> dict[str, Readings]:
    """The question's first two readings, each with the other questions at their standard."""
    question = LEDGER.question(question_id)
    return {name: STANDARD.choosing({question.id: name}) for name in list(question.readings)[:2]}


def table_after(case: Case, readings: Readings) -> Table:
    return replay(case.history, Setup(case.players, case.jokers), readings).table


def contrast(question_id: str, witness: Case) -> str:
    """The amounts that differ at the end of the witness, under each of the two readings."""
    tables = {name: table_after(witness, r) for name, r in first_two(question_id).items()}
    (first, old), (second, new) = ((name, _amounts(table)) for name, table in tables.items())
    differing = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    one, other = (_listed(list(amounts)) for amounts in zip(*differing, strict=True))
    return f"Under '{first}', {one}. Under '{second}', {other}."


def _amounts(table: Table) -> list[str]:
    place = "is left for the next round" if table.phase is Phase.ENDED else "lies on the table"
    return [
        *(f"seat {seat} has banked {gold}" for seat, gold in enumerate(table.banked, 1)),
        f"each player inside holds {table.held}",
        f"{table.remainder or 'nothing'} {place}",
    ]


def _listed(parts: list[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
