"""A sample of deals: who can force a win, and who wins when hands are hidden."""

from collections import Counter
from dataclasses import asdict
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from random import Random

from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.play.players import Strategy, random_move, sensible_move
from verify.delkonge.results import Sample, WinCount
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Batch
from verify.engines.sampling.sweep import HERE, Execution, Sweep
from verify.errors import BadInput
from verify.stored import SEED

# By players. Each is a whole number of rounds of the seats, and takes a fraction of a second.
BATCH_SIZES = {2: 240, 3: 48, 4: 12}


def sample(
    setup: Setup,
    deals: int,
    readings: Readings = STANDARD,
    seed: int = SEED,
    execution: Execution = HERE,
) -> Sample:
    """Solves and plays `deals` random deals. A larger sample begins with the same deals."""
    totals = sweep(setup, deals, readings, seed).run(execution)
    seats = range(1, setup.players + 1)
    return Sample(
        setup,
        seed,
        deals,
        tuple(WinCount(totals[f"forced {seat}"], deals) for seat in seats),
        tuple(WinCount(totals[f"sensible {seat}"], deals) for seat in seats),
        WinCount(totals["against random"], deals),
    )


def sweep(setup: Setup, deals: int, readings: Readings, seed: int) -> Sweep:
    if deals < 1:
        raise BadInput(f"--deals must be 1 or more, not {deals}. Try --deals 1000.")
    inputs = {"setup": asdict(setup), "rules": readings.to_json(), "code": _code_digest()}
    work = partial(_count, setup, readings, _code_digest())
    return Sweep(work, inputs, deals, BATCH_SIZES[setup.players], seed, "deals")


def _count(setup: Setup, readings: Readings, code: str, batch: Batch) -> Counter[str]:
    if code != _code_digest():
        raise BadInput("A worker has another version of Regelvakt. Install the same everywhere.")
    dealer, chance = Random(batch.seed), Random(estimates.seed_for("play", batch.seed))
    counts: Counter[str] = Counter()
    for number in range(batch.size):
        deal = rules.deal(setup, dealer)
        if seat := search.forced_winner(deal, readings):
            counts[f"forced {seat}"] += 1
        _, winner = players.finish(deal, [sensible_move] * setup.players, readings, chance)
        counts[f"sensible {winner}"] += 1
        table: list[Strategy] = [random_move] * setup.players
        table[number % setup.players] = sensible_move
        _, winner = players.finish(deal, table, readings, chance)
        counts["against random"] += table[winner - 1] is sensible_move
    return counts


@cache
def _code_digest() -> str:
    """Keeps counts from different rules or strategies from being added together."""
    files = (Path(name) for name in (rules.__file__, players.__file__, __file__))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    return blake2b(source.encode(), digest_size=8).hexdigest()
