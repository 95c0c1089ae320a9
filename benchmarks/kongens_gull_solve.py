"""Best play in Kongens gull, against the time that Storm takes on our one-player model."""

from benchmarks import storm
from benchmarks.harness import Row, measure
from verify.cards import SUITS
from verify.errors import Disagreement
from verify.kongens_gull.best_play import exact, solo
from verify.kongens_gull.rules import STANDARD, Setup
from verify.kongens_gull.states import prism

ALONE = Setup(players=1, rounds=1, gold=tuple(range(1, 9)) * SUITS)
SOLO_FLOOR = 300
EXACT_FLOOR, EXACT_MOST_MIB = 0.5, 2048
STORM_PRECISION = 1e-6  # Its default, and relative.


def run() -> list[Row]:
    peer = storm.run(prism.export(ALONE, STANDARD), prism.PROPERTY)
    alone = measure(solo.solve, ALONE, STANDARD, warm_up=load_solo)
    if abs(peer.result.value - alone.result.value) > STORM_PRECISION * alone.result.value:
        raise Disagreement(f"Storm gives {peer.result.value}, and we give {alone.result.value}.")
    three = measure(exact.solve, Setup(players=3), STANDARD, warm_up=load_exact)
    return [
        Row(
            "Storm, one player",
            f"gold 1–8, {peer.result.states:,} states",
            peer.seconds,
            peer.peak_mib,
        ),
        Row(
            "solve, one player",
            f"the same deck, value {alone.result.value:.6f}",
            alone.seconds,
            alone.peak_mib,
            peer.seconds / alone.seconds,
            SOLO_FLOOR,
        ),
        Row(
            "solve --exact, three players",
            f"the full deck, value {three.result.value:.6f}",
            three.seconds,
            three.peak_mib,
            peer.seconds / three.seconds,
            EXACT_FLOOR,
            EXACT_MOST_MIB,
        ),
    ]


def load_solo() -> None:
    solo.solve(Setup(players=1, rounds=1, gold=(1, 2, 3)), STANDARD)


def load_exact() -> None:
    exact.solve(Setup(players=3, gold=tuple(range(1, 5)) * SUITS), STANDARD)
