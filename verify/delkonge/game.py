"""Delkonge, as it is entered in the list of games."""

from verify.delkonge import stored
from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings
from verify.game import Game

DELKONGE = Game(Readings, LEDGER, range(FEWEST_PLAYERS, MOST_PLAYERS + 1), stored.catalogue)
