"""Asks Z3 which readings Delkonge's text allows."""

from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import Readings
from verify.delkonge.text.clauses import theory
from verify.delkonge.text.witness import smallest_difference
from verify.engines.smt.settle import RuleText

settle = RuleText(LEDGER, Readings, theory, smallest_difference).settle
