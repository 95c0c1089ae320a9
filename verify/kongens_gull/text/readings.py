"""Kongens gull's readings in logic. Each says only what sets it apart, as it is played."""

from collections.abc import Iterable, Iterator

from verify.engines.smt.booleans import all_of, same
from verify.engines.text.theory import Fact
from verify.kongens_gull.text import vocabulary as words
from verify.kongens_gull.text.vocabulary import divided, leaver_gets


def questions() -> dict[str, dict[str, Iterable[Fact]]]:
    two_jokers = words.jokers_taken(2, 1)
    return {
        "remainder": {"pooled": _remainder(pooled=True), "left-behind": _remainder(pooled=False)},
        "leavers": {"floor": _leavers(uneven=True), "only-even": _leavers(uneven=False)},
        "after-guard": {"shared": _after_guard(shared=True), "kept": _after_guard(shared=False)},
        "leftover": {"discarded": _leftover(carried=False), "carried": _leftover(carried=True)},
        "two-jokers": {"both": [two_jokers.fact(2)], "one": [two_jokers.fact(1)]},
    }


def _remainder(*, pooled: bool) -> Iterator[Fact]:
    for remainder, gold, inside in words.SHARINGS:
        if remainder:
            way = divided(gold + remainder, inside) if pooled else divided(gold, inside, remainder)
            yield words.sharing(remainder, gold, inside).fact(way)


def _leavers(*, uneven: bool) -> Iterator[Fact]:
    for newest, remainder, leavers in words.DEPARTURES:
        if newest == "a gold card" and remainder % leavers:
            yield leaver_gets(newest, remainder, leavers).fact(remainder // leavers * uneven)


def _after_guard(*, shared: bool) -> Iterator[Fact]:
    for newest, remainder, leavers in words.DEPARTURES:
        if newest == "a gold card":
            continue
        case, usual = (leaver_gets(card, remainder, leavers) for card in (newest, "a gold card"))
        if shared:
            alike = all_of(same(case.equals(gets), usual.equals(gets)) for gets in case.answers)
            yield Fact(case.sentence.format("as much as after a gold card"), alike)
        else:
            yield case.fact(0)


def _leftover(*, carried: bool) -> Iterator[Fact]:
    for remainder, caught in words.ENDINGS:
        yield words.next_opens_with(remainder, caught).fact(remainder if carried else 0)
