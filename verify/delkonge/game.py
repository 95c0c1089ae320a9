"""Delkonge, as it is entered in the list of games."""

from collections.abc import Iterator
from typing import Any

from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings
from verify.game import Game
from verify.stored import StoredResult


def _stored() -> Iterator[StoredResult[Any]]:
    """Loads the results' types only when they are asked for, since every command starts here."""
    from verify.delkonge import stored

    return stored.catalogue()


DELKONGE: Game = Game(Readings, LEDGER, range(FEWEST_PLAYERS, MOST_PLAYERS + 1), _stored)
