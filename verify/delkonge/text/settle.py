"""Delkonge's rule text, ready to be questioned."""

from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import Readings
from verify.delkonge.text.errata import errata
from verify.delkonge.text.theory import theory
from verify.delkonge.text.witness import difference
from verify.engines.text.rule_text import RuleText

TEXT = RuleText(LEDGER, Readings, theory, difference, errata)
