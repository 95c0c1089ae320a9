"""Kongens gull, as it is entered in the list of games."""

from collections.abc import Iterator
from typing import Any

from verify.game import Game
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Readings, Setup
from verify.stored import SEED, Figure


def _stored_results() -> Iterator[Figure[Any]]:
    from verify.kongens_gull import figures
    from verify.kongens_gull.play import compare

    yield figures.text_findings()
    for players in range(2, MOST_PLAYERS + 1):
        yield figures.best_play(Setup(players), STANDARD, SEED)
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        yield figures.state_count(Setup(players), STANDARD)
        yield figures.rule_of_thumb(Setup(players), STANDARD, SEED)
        for jokers in (False, True):
            yield figures.tokens(Setup(players, jokers), STANDARD, SEED)
            yield figures.proofs(Setup(players, jokers), STANDARD)
            yield compare.figure(Setup(players, jokers), STANDARD)


KONGENS_GULL = Game(Readings, LEDGER, range(FEWEST_PLAYERS, MOST_PLAYERS + 1), _stored_results)
