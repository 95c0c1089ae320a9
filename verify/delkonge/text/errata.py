"""Places where Delkonge's text contradicts itself."""

from verify.delkonge.ledger import STATED_DECK_SIZE
from verify.delkonge.rules import Setup
from verify.delkonge.text.theory import theory
from verify.engines.text.conformance import erratum
from verify.results import Erratum


def errata() -> list[Erratum]:
    found = (
        erratum(
            theory(),
            "deck-count",
            "D3",
            f"The text counts {STATED_DECK_SIZE} cards to shuffle, but only {len(Setup().deck)} "
            "are left once the aces and face cards are taken out.",
        ),
        erratum(
            theory(),
            "one-way-summary",
            "D15",
            "The summary allows only multiples of the card on the table. "
            "The full rules allow divisors too, and they win.",
        ),
    )
    return [each for each in found if each]
