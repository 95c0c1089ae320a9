"""Compares the rules that play, `rules.py`, with the formulas that the claims are proved on."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import chain, product

from verify import budget
from verify.cards import JOKER, card_name, format_cards
from verify.engines.smt.booleans import FALSE, TRUE
from verify.errors import RulesDiffer
from verify.kongens_gull import rules
from verify.kongens_gull.fingerprint import Step, after, random_game
from verify.kongens_gull.proofs import symbolic
from verify.kongens_gull.proofs.symbolic import SymbolicTable
from verify.kongens_gull.rules import GUARDS, Phase, Readings, Setup, Table
from verify.results import Agreement

GAMES = 10


def compare(setup: Setup, readings: Readings) -> Agreement:
    """Raises `RulesDiffer` at the first step where the two part."""
    _compare("At the start", rules.start(setup), symbolic.start(setup), setup)
    games = (random_game(setup, readings, seed) for seed in range(GAMES))
    steps = 0
    for table, step in chain(_every_sort_of_step(setup), *games):
        budget.checkpoint()
        played = after(table, step, setup, readings)
        _compare(_scene(table, step), played, _proved(table, step, setup, readings), setup)
        steps += 1
    return Agreement(
        steps,
        "every card and every number of leavers, for each number inside and each remainder up to "
        f"the number of players; and {GAMES} random games",
    )


def _every_sort_of_step(setup: Setup) -> Iterator[tuple[Table, Step]]:
    start = rules.start(setup)
    showing = (tuple(guard for guard in GUARDS if guard in start.deck), ())
    rounds = range(2, setup.rounds + 1) if setup.jokers else ()
    jokers = [(1, 0), *product(rounds, (1, 2))]
    for inside, remainder in product(range(1, setup.players + 1), range(setup.players + 1)):
        table = start._replace(inside=start.inside[:inside], held=3, remainder=remainder)
        for rank in dict.fromkeys(start.deck):
            for guards in showing[: 1 + (rank in GUARDS)]:
                yield table._replace(drawn=guards), rank
        for leavers, after_gold in product(range(inside + 1), (True, False)):
            # Jokers bear on one leaver and on two, whatever the remainder.
            for round, shown in jokers if remainder == 1 and leavers <= 2 else jokers[:1]:
                choosing = table._replace(
                    round=round, phase=Phase.CHOICE, drawn=(JOKER,) * shown, after_gold=after_gold
                )
                yield choosing, table.inside[:leavers]


def _proved(table: Table, step: Step, setup: Setup, readings: Readings) -> SymbolicTable:
    terms = symbolic.known(table)
    if step is None:
        return symbolic.next_round(terms, setup)
    if isinstance(step, tuple):
        return symbolic.after_choice(terms, symbolic.known_seats(step, setup.players), readings)
    return symbolic.after_draw(terms, symbolic.known_card(step), readings)


def _compare(scene: str, played: Table, proved: SymbolicTable, setup: Setup) -> None:
    terms = symbolic.known(played)
    pairs = {f.name: (getattr(terms, f.name), getattr(proved, f.name)) for f in fields(terms)}
    pairs["over"] = (rules.is_over(played, setup), symbolic.is_over(proved, setup))
    for name, (left, right) in pairs.items():
        if _plain(left) != _plain(right):
            raise RulesDiffer.about(scene, f"'{name}'", str(_plain(left)), str(_plain(right)))


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value is TRUE if value is TRUE or value is FALSE else value


def _scene(table: Table, step: Step) -> str:
    if step is None:
        event = "the next round starts"
    elif isinstance(step, tuple):
        event = f"{len(step)} of them leave"
    else:
        event = f"the {card_name(step)} comes"
    return (
        f"In round {table.round}, with {format_cards(table.drawn) or 'no card'} showing, a "
        f"remainder of {table.remainder} and {len(table.inside)} inside, when {event}"
    )
