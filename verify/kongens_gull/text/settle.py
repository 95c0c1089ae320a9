"""Kongens gull's rule text, ready to be questioned."""

from verify.engines.text.conformance import erratum
from verify.engines.text.rule_text import RuleText
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.rules import Readings
from verify.kongens_gull.text.theory import theory
from verify.kongens_gull.text.witness import smallest_difference
from verify.results import Erratum


def errata() -> list[Erratum]:
    meaning = (
        "The introduction lets a caught thief lose all gold taken so far. "
        "By the full rules only this round's is lost, and they win."
    )
    found = erratum(theory(), "all-gold-lost", "G15", meaning)
    return [found] if found else []


TEXT = RuleText(LEDGER, Readings, theory, smallest_difference, errata)
