"""Delkonge, as it is entered in the list of games."""

from collections.abc import Iterator
from typing import Any

from verify.cards import MOST_JOKERS
from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Readings, Setup
from verify.game import Game
from verify.stored import Figure


def _stored_results() -> Iterator[Figure[Any]]:
    from verify.delkonge import figures
    from verify.delkonge.play import census, census_sample, compare

    yield figures.text_findings()
    yield census.figure(STANDARD)
    yield census.figure(Readings(equal="forbidden"))
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        for jokers in (0, MOST_JOKERS):
            yield figures.proofs(Setup(players, jokers), STANDARD)
            yield compare.figure(Setup(players, jokers), STANDARD)
            if players > FEWEST_PLAYERS:
                yield census_sample.figure(Setup(players, jokers), STANDARD)


DELKONGE = Game(Readings, LEDGER, range(FEWEST_PLAYERS, MOST_PLAYERS + 1), _stored_results)
