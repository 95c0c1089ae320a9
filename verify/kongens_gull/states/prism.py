"""Round 1 for one player as a Markov decision process, in the language of PRISM and Storm."""

from collections import Counter

from verify.cards import format_card
from verify.errors import BadInput
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GUARDS, STANDARD, Readings, Setup

PROPERTY = 'R{"gold"}max=? [ F over ]'


def export(setup: Setup, readings: Readings = STANDARD) -> str:
    """The model has a state for each choice, one before the first card and one for the end."""
    if setup.players != 1:
        raise BadInput(f"The PRISM model is for one player, not {setup.players}. Use --players 1.")
    copies = Counter(setup.deck)
    names = {
        rank: f"guard_{format_card(rank)}" if rank in GUARDS else f"gold_{rank}" for rank in copies
    }
    most = {rank: 1 if rank in GUARDS else copies[rank] for rank in copies}
    held = [
        f"{rules.share_gold(rank, 0, 1, readings).each}*{name}"
        for rank, name in names.items()
        if rank not in GUARDS
    ]
    catching = [f"{copies[rank] - 1}*{name}" for rank, name in names.items() if rank in GUARDS]
    end = " & ".join(["(over'=true)", *(f"({name}'=0)" for name in names.values())])
    draws = [
        f"{copies[rank]}*(1-{name})/left : ({name}'=1)"
        if rank in GUARDS
        else f"({copies[rank]}-{name})/left : ({name}'=min({name}+1, {most[rank]}))"
        for rank, name in names.items()
    ]
    if catching:
        draws.append(f"catching/left : {end}")
    lines = [
        "// Kongens gull: round 1 for one player. Written by Regelvakt.",
        f"// Deck: {' '.join(map(format_card, setup.deck))}",
        f"// The gold that best play can expect: {PROPERTY}",
        "",
        "mdp",
        "",
        f"formula drawn = {' + '.join(names.values())};",
        f"formula left = {len(setup.deck)} - drawn;",
        f"formula held = {' + '.join(held) or 0};",
        f"formula catching = {' + '.join(catching) or 0}; // Second guards in the deck.",
        "",
        "module round",
        "  // How many of each card are showing. All are cleared at the end, so it is one state.",
        *(f"  {name} : [0..{most[rank]}] init 0;" for rank, name in names.items()),
        "  over : bool init false;",
        "",
        "  [stay] !over & left > 0 ->",
        "      " + "\n    + ".join(draws) + ";",
        f"  [leave] drawn > 0 -> {end};",
        "  [done] over -> true;",
        "endmodule",
        "",
        'rewards "gold"',
        "  [leave] true : held;",
        "endrewards",
    ]
    return "\n".join(lines) + "\n"
