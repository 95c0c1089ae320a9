"""Asks Z3 which readings Kongens gull's text allows."""

from verify.engines.smt.settle import RuleText
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.rules import Readings
from verify.kongens_gull.text.clauses import theory
from verify.kongens_gull.text.witness import smallest_difference

settle = RuleText(LEDGER, Readings, theory, smallest_difference).settle
