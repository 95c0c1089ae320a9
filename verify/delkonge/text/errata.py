"""Places where Delkonge's text contradicts itself."""

from verify.cards import JOKER, RANKS, SUITS, format_card
from verify.delkonge.ledger import LEDGER, STATED_DECK_SIZE
from verify.delkonge.rules import OWN_CARDS, Setup
from verify.delkonge.text import clauses
from verify.engines.smt.settle import ConsistencyCheck
from verify.errors import Disagreement
from verify.results import Erratum


def errata(setup: Setup) -> list[Erratum]:
    return [erratum for erratum in (_deck_count(setup), _one_way_summary()) if erratum]


def _deck_count(setup: Setup) -> Erratum | None:
    pack = [rank for rank in RANKS if rank != JOKER] * SUITS
    # By D2 every ace and face card is either taken or put away, however many play.
    left = [rank for rank in pack if rank not in OWN_CARDS]
    if len(left) + setup.jokers != len(setup.deck):
        raise Disagreement(f"D2 leaves {len(left)} cards, which is not the deck that is dealt.")
    if len(left) == STATED_DECK_SIZE:
        return None
    taken = len(OWN_CARDS) * setup.players
    jokers = ("", ", plus one joker", ", plus two jokers")[setup.jokers]
    return Erratum(
        "deck-count",
        ("D2", "D3"),
        f"D3 counts {STATED_DECK_SIZE} cards, but D2 leaves {len(left)} "
        f"({format_card(min(left))}–{format_card(max(left))} in {SUITS} suits): of {len(pack)}, "
        f"the {setup.players} players take {taken} and put {len(pack) - len(left) - taken} away. "
        f"The game uses {len(left)}{jokers}.",
    )


def _one_way_summary() -> Erratum | None:
    """Checks the summary, D15, against the other clauses, with no reading assumed."""
    theory = clauses.theory()
    check = ConsistencyCheck(
        "erratum-summary", theory.background, theory.clauses, tuple(clauses.d15())
    )
    conflicts = check.conflicts()
    if not conflicts:
        return None
    involved = {"D15"}.union(*conflicts)
    # Conflicts that share a case share its opening sentence.
    cases: dict[str, list[str]] = {}
    for conflict in conflicts:
        by_summary, *by_clauses = check.argument(conflict, "D15")
        cases.setdefault(by_summary, []).extend(by_clauses)
    examples = " ".join(" ".join((opening, *rest)) for opening, rest in cases.items())
    *others, last = (" with ".join(conflict) for conflict in conflicts)
    contradicted = f"{', '.join(others)} and {last}" if others else last
    return Erratum(
        "one-way-summary",
        tuple(clause.id for clause in LEDGER.clauses if clause.id in involved),
        f"The summary, D15, contradicts {contradicted}. {examples} "
        "A card that fits may be played, so these cannot all hold. The full rules win.",
    )
