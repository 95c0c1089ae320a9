"""Ranks the variants of the game by the gap between their best and their worst seat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product

from verify import budget
from verify.cards import MOST_JOKERS
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.games import play_games
from verify.delkonge.kernels.play.tables import Words
from verify.delkonge.play import styles, tallies
from verify.delkonge.play.advice import strength
from verify.delkonge.play.compare import why_not
from verify.delkonge.play.results import Advised, Balance, Measured, Variant
from verify.delkonge.results import WinCount
from verify.delkonge.rules import FULL_HAND_SIZE, Readings, Setup
from verify.engines.sampling.estimates import Batch, seed_for
from verify.engines.sampling.sweep import HERE, Execution

FINALISTS, ADVISED_FINALISTS = 10, 2
WORTH_A_RULE = 0.005
"""A change of reading must narrow the gap by this much to reach the final."""
FRESH_FACTOR = 20
"""A finalist gets this many times the games that the ranking gave it."""
_BATCH = 480


def variants(
    players: int, fixed: Mapping[str, str], jokers: int | None, hand_size: int | None
) -> list[Variant]:
    """Every variant with the `fixed` readings. None tries every choice.

    A question that cannot come up at a table keeps one reading there.
    """
    base, found = Readings().choosing(fixed), []
    sizes = range(FULL_HAND_SIZE, 0, -1) if hand_size is None else [hand_size]
    for size, count in product(sizes, (0, MOST_JOKERS) if jokers is None else [jokers]):
        setup = Setup(players, count, size)
        free = {q: r for q, r in base.questions().items() if not (q in fixed or why_not(q, setup))}
        for chosen in product(*free.values()):
            found.append(Variant(setup, base.choosing(dict(zip(free, chosen, strict=True)))))
    return found


def balance(
    in_force: Variant,
    candidates: Sequence[Variant],
    games: int,
    advised_games: int,
    seed: int,
    execution: Execution = HERE,
) -> Balance:
    """The best of many samples is partly lucky, so the best are measured again on fresh games."""

    def order(measured: Measured) -> tuple[float, int]:
        changes = measured.variant.readings.to_json().items() - in_force.readings.to_json().items()
        return measured.seats.gap.value, len(changes)

    ranked = sorted(_measure(candidates, games, seed, execution), key=order)
    finalists = dict.fromkeys([*worthwhile(ranked, in_force.readings)[:FINALISTS], in_force])
    with budget.summarised("the ranking; the best are being measured again"):
        again = _measure(list(finalists), games * FRESH_FACTOR, seed_for("fresh", seed), execution)
    again.sort(key=order)
    advised: dict[Variant, Advised] = {}
    for variant in dict.fromkeys([*(m.variant for m in again[:ADVISED_FINALISTS]), in_force]):
        with budget.summarised(f"the ranking, and advised games for {len(advised)} of the best"):
            sample = (*variant, advised_games, seed_for("advised", seed))
            advised[variant] = Advised(
                strength.all_advised(*sample, execution),
                strength.against_sensible(*sample, strength.QUICK, execution),
            )
    return Balance(seed, in_force, tuple(ranked), tuple(again), advised, strength.QUICK.samples)


def worthwhile(ranked: Sequence[Measured], base: Readings) -> list[Variant]:
    """Leaves out each variant that is about as fair with one of its changes to `base` undone."""
    gaps = {measured.variant: measured.seats.gap.value for measured in ranked}

    def simpler(setup: Setup, readings: Readings) -> Iterator[Variant]:
        for question, reading in base.to_json().items() - readings.to_json().items():
            yield Variant(setup, readings.choosing({question: reading}))

    return [
        variant
        for variant, gap in gaps.items()
        if all(gaps[other] > gap + WORTH_A_RULE for other in simpler(*variant))
    ]


def _measure(
    chosen: Sequence[Variant], games: int, seed: int, execution: Execution
) -> list[Measured]:
    totals = tallies.run(partial(_play, chosen), games, _BATCH, seed, execution)
    return [
        Measured(
            variant,
            tallies.seat_chances(totals, variant.setup, seed, f"{number} "),
            WinCount(totals[f"{number} skilled"], games),
        )
        for number, variant in enumerate(chosen)
    ]


def _play(chosen: Sequence[Variant], batch: Batch) -> Counter[str]:
    """All variants get the same shuffles and luck."""
    counts: Counter[str] = Counter()
    for number, (setup, readings) in enumerate(chosen):
        table = _table(readings)
        counts.update(
            tallies.by_seat(play_games(table, tallies.start(setup), *batch), setup, f"{number} ")
        )
        careless = tables.new_game(setup, [1] * setup.players)
        results = play_games(table, careless, *batch, visitor=tables.FIRST_STYLE)
        counts[f"{number} skilled"] = tallies.visitor_wins(results, setup)
    return counts


@cache
def _table(readings: Readings) -> Words:
    return tables.rule_table(readings, [styles.sensible(readings), styles.careless(readings)])
