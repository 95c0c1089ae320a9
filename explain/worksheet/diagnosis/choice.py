"""Z3 chooses the shortest test on which every two pupils differ in enough answers.

Items of one type can stand in for each other, so the unknowns are how many to take of each type.
"""

from functools import cache

from explain.worksheet.diagnosis.pool import DISTANCE, Pool, pool_for
from verify.errors import Disagreement

Blueprint = tuple[int, ...]
"""For each exercise of a test, the place of its type in the year's pool."""


def blueprint(year: int) -> Blueprint:
    return shortest(pool_for(year))


@cache
def shortest(pool: Pool, distance: int = DISTANCE) -> Blueprint:
    """Of the shortest tests, the one that takes least of the least telling types."""
    import z3  # A test that is rebuilt from its code needs no Z3.

    from verify.engines.smt.queries import Session, value

    counts = [z3.Int(f"type-{place}") for place in range(len(pool.types))]
    typed = list(zip(counts, pool.types, strict=True))
    session = Session(
        f"diagnostic-{len(pool.items)}",
        *(z3.And(count >= 0, count <= len(one.items)) for count, one in typed),
        *(
            z3.Sum([z3.IntVal(0), *(count for count, one in typed if pair in one.apart)])
            >= distance
            for pair in pool.pairs
        ),
    )
    length = z3.Sum(counts)
    if (solution := session.least([length, *reversed(counts)])) is None:
        raise Disagreement("No test from the pool tells the misconceptions apart.")
    taken = [value(solution, count) for count in counts]
    if session.find(length < sum(taken), label="none-shorter") is not None:
        raise Disagreement(f"Z3 found a diagnostic test shorter than its shortest, {sum(taken)}.")
    # The types take turns, so that no exercise follows one that is just like it.
    return tuple(
        place for turn in range(max(taken)) for place, count in enumerate(taken) if turn < count
    )
