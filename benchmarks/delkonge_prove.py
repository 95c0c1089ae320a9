"""`solve --prove` on full deals with both jokers, against `verify check` on the same strategy."""

import json
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness import Row
from benchmarks.release import TODAY, measure_python
from verify.cards import JOKER, MOST_JOKERS
from verify.delkonge import rules
from verify.delkonge.notation import format_position
from verify.errors import Disagreement

DEALS = ((2, 0), (3, 1), (4, 1), (3, 30))
"""The players, and the seed to start from. The last has a strategy of over 200,000 positions."""
MOST_TIMES_CHECK = 5
SECONDS_ALWAYS_ENOUGH = 10


def run() -> list[Row]:
    return [row for players, seed in DEALS for row in _rows(players, seed)]


def _rows(players: int, seed: int) -> list[Row]:
    deals = (rules.deal(rules.Setup(players, MOST_JOKERS), Random(n)) for n in count(seed))
    deal = next(d for d in deals if sum(hand.count(JOKER) for hand in d.hands) == MOST_JOKERS)
    solve = ("-m", "verify", "delkonge", "solve", format_position(deal), "--json")
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "certificate.json"))
        measure_python(TODAY, *solve, "--certificate", file)
        peer = measure_python(TODAY, "-m", "verify", "check", file, "--json")
    ours = measure_python(TODAY, *solve, "--prove")
    checked, proved = json.loads(peer.result), json.loads(ours.result)
    if proved["proof"]["verdict"] != "holds" or checked["forced_winner"] != proved["forced_winner"]:
        raise Disagreement("Z3 does not prove what the certificate claims.")
    work = f"{players} players, {checked['positions']:,} positions"
    floor = min(1 / MOST_TIMES_CHECK, peer.seconds / SECONDS_ALWAYS_ENOUGH)
    return [
        Row("verify check", work, peer.seconds, peer.peak_mib),
        Row("solve --prove", work, ours.seconds, ours.peak_mib, peer.seconds / ours.seconds, floor),
    ]
