"""A sample of deals: who can force a win, and who wins when hands are hidden."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from random import Random

from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.play.players import Strategy, random_move, sensible_move
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.wins import search
from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Batch, Estimate
from verify.engines.sampling.sweep import HERE, Sweep, Venue
from verify.errors import BadInput
from verify.results import Json
from verify.stored import SEED, Figure

# By players. Each is a whole number of rounds of the seats, and takes a fraction of a second.
BATCH_SIZES = {2: 240, 3: 48, 4: 12}
# By players: enough for any rate to be within 1, 1 and 2 points.
STORED_DEALS = {2: 10_000, 3: 10_000, 4: 2_500}
_SPOT_CHECK_BATCHES = 10


@dataclass(frozen=True)
class Share:
    wins: int
    deals: int

    @property
    def rate(self) -> Estimate:
        return estimates.rate(self.wins, self.deals)

    def to_json(self) -> Json:
        rate = self.rate
        return {"wins": self.wins, "rate": rate.value, "low": rate.low, "high": rate.high}


@dataclass(frozen=True)
class Sample:
    setup: Setup
    seed: int
    deals: int
    forced: tuple[Share, ...]
    """By seat: it wins with open hands, whatever all the others do together."""
    sensible: tuple[Share, ...]
    """By seat: it wins when all play `sensible_move`."""
    against_random: Share
    """One sensible player, in each seat in turn, wins against random ones."""
    spot_check: "Sample | None" = None
    """In a stored sample: its first deals alone, which are quick to compute again."""

    @property
    def unforced(self) -> Share:
        return Share(self.deals - sum(share.wins for share in self.forced), self.deals)

    def to_json(self) -> Json:
        return {
            **asdict(self.setup),
            "method": "sampled",
            "seed": self.seed,
            "deals": self.deals,
            "seats": [share.to_json() for share in self.forced],
            "no_forced_win": self.unforced.wins,
            "sensible_play": [share.to_json() for share in self.sensible],
            "sensible_against_random": self.against_random.to_json(),
        } | ({"spot_check": self.spot_check.to_json()} if self.spot_check else {})

    @classmethod
    def from_json(cls, fields: Json) -> "Sample":
        deals = fields["deals"]
        return cls(
            Setup(fields["players"], fields["jokers"], fields["hand_size"]),
            fields["seed"],
            deals,
            tuple(Share(seat["wins"], deals) for seat in fields["seats"]),
            tuple(Share(seat["wins"], deals) for seat in fields["sensible_play"]),
            Share(fields["sensible_against_random"]["wins"], deals),
            cls.from_json(fields["spot_check"]) if "spot_check" in fields else None,
        )


def sample(
    setup: Setup, deals: int, readings: Readings = STANDARD, seed: int = SEED, venue: Venue = HERE
) -> Sample:
    """Solves and plays `deals` random deals. A larger sample begins with the same deals."""
    totals = sweep(setup, deals, readings, seed).run(venue)
    seats = range(1, setup.players + 1)
    return Sample(
        setup,
        seed,
        deals,
        tuple(Share(totals[f"forced {seat}"], deals) for seat in seats),
        tuple(Share(totals[f"sensible {seat}"], deals) for seat in seats),
        Share(totals["against random"], deals),
    )


def sweep(setup: Setup, deals: int, readings: Readings, seed: int) -> Sweep:
    if deals < 1:
        raise BadInput(f"--deals must be 1 or more, not {deals}. Try --deals 1000.")
    inputs = {"setup": asdict(setup), "rules": readings.to_json(), "code": _code_digest()}
    work = partial(_count, setup, readings, _code_digest())
    return Sweep(work, inputs, deals, BATCH_SIZES[setup.players], seed, "deals")


def figure(setup: Setup, readings: Readings) -> Figure[Sample]:
    name = f"delkonge-sample-{setup.players}{'-jokers' if setup.jokers else ''}"
    inputs = asdict(setup) | {"deals": STORED_DEALS[setup.players], "seed": SEED}
    return Figure(name, readings, inputs, partial(_to_store, setup, readings), Sample.from_json)


def _to_store(setup: Setup, readings: Readings) -> Sample:
    first = sample(setup, _SPOT_CHECK_BATCHES * BATCH_SIZES[setup.players], readings)
    return replace(sample(setup, STORED_DEALS[setup.players], readings), spot_check=first)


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
