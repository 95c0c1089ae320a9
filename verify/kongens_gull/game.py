"""Kongens gull, as it is entered in the list of games."""

from verify.game import Game
from verify.kongens_gull import stored
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings

KONGENS_GULL = Game(Readings, LEDGER, range(FEWEST_PLAYERS, MOST_PLAYERS + 1), stored.catalogue)
