"""Kongens gull's clauses in logic. Each says what its sentence says, and names no reading."""

from collections.abc import Iterator

from verify.cards import RANKS, card_name
from verify.engines.smt.booleans import both, choose, constant, either, implies, negate, same
from verify.engines.smt.queries import Term
from verify.engines.text.theory import Fact
from verify.kongens_gull.text import vocabulary as words
from verify.kongens_gull.text.vocabulary import GOLD, GROUPS, ROUNDS, divided


def g1() -> Iterator[Fact]:
    for players in range(2, 10):
        yield words.can_be_played_by(players).fact(3 <= players <= 8)
    yield words.DECK_SIZE.fact(52)


def g2() -> Iterator[Fact]:
    for rank in RANKS:
        yield words.gold_on(rank).fact(rank if rank in GOLD else 0)


def g3() -> Iterator[Fact]:
    for round in (*ROUNDS, 5):
        yield words.is_played(round).fact(round <= 4)
    yield words.ALL_GO_IN.fact()
    yield words.jokers_joining(1).fact(0)
    for card in ("a gold card", "a first guard"):
        yield words.shuffled_back(card).fact()


def g4() -> Iterator[Fact]:
    for remainder, gold, inside in words.SHARINGS:
        case = words.sharing(remainder, gold, inside)
        alone, pooled = divided(gold, inside, remainder), divided(gold + remainder, inside)
        if alone == pooled:
            yield case.fact(alone)
        else:
            yield Fact(
                f"{case.words(pooled)} if the remainder is included, and otherwise "
                f"{case.answers[alone]}",
                choose(words.included(remainder, gold), case.equals(pooled), case.equals(alone)),
            )
    for newest in words.NEWEST:
        is_gold = newest == "a gold card"
        yield Fact(
            f"a remainder {'is' if is_gold else 'is not'} put on {newest}",
            same(words.remainder_lies_on(newest), constant(is_gold)),
        )


def g5() -> Iterator[Fact]:
    for showing, drawn in words.GUARD_DRAWS:
        if showing != drawn:
            yield words.catches(showing, drawn).fact(False)
    yield words.starts_sharing("a guard").fact(False)


def g6() -> Iterator[Fact]:
    for rank in RANKS:
        yield words.choice_follows(rank).fact()


def g7(uneven: Term = words.UNEVEN_IS_POSSIBLE) -> Iterator[Fact]:
    yield words.LEAVER_BANKS.fact()
    yield words.CAUGHT_KEEP_BANK.fact()
    yield words.LEAVER_GETS_MORE.fact(False)
    for newest, remainder, leavers in words.DEPARTURES:
        case, share = words.leaver_gets(newest, remainder, leavers), remainder // leavers
        on_the_card = either(negate(words.CARD_IS_THE_NEWEST), words.remainder_lies_on(newest))
        possible = either(constant(remainder % leavers == 0), uneven)
        equally = either(constant(leavers == 1), words.LEAVERS_SHARE_EQUALLY)
        shared = both(on_the_card, possible)
        yield Fact(
            f"{case.words(share)} if it is on the card, and can be and is shared equally",
            implies(both(shared, equally), case.equals(share)),
        )
        yield Fact(
            f"{case.words(0)} unless it is on the card and can be shared",
            implies(negate(shared), case.equals(0)),
        )


def g8() -> Iterator[Fact]:
    for remainder in words.REMAINDERS[1:]:
        for gold in GOLD:
            sentence = f"a remainder of {remainder} is shared along with the {card_name(gold)}"
            yield Fact(sentence, words.included(remainder, gold))


def g8_to_the_letter() -> Iterator[Fact]:
    """What G8 also says without GA1."""
    for remainder, caught in words.ENDINGS:
        yield words.next_opens_with(remainder, caught).fact(remainder)


def g9() -> Iterator[Fact]:
    for showing, drawn in words.GUARD_DRAWS:
        if showing == drawn:
            yield words.catches(showing, drawn).fact()
    yield words.CAUGHT_KEEP_HELD.fact(False)
    yield words.CAUGHT_KEEP_BANK.fact()


def g10() -> Iterator[Fact]:
    yield words.shuffled_back("a second guard").fact(False)


def g11() -> Iterator[Fact]:
    for inside in (0, *GROUPS):
        yield words.round_goes_on(inside).fact(inside > 0)
    yield words.RICHEST_WINS.fact()


def g12() -> Iterator[Fact]:
    for round in ROUNDS[1:]:
        yield words.jokers_joining(round).fact(int(round in (2, 3)))
    for shown, leavers in words.JOKER_DEPARTURES:
        case = words.jokers_taken(shown, leavers)
        if leavers == 1:
            yield Fact(case.sentence.format("a joker"), negate(case.equals(0)))
            yield Fact(
                case.sentence.format("no more than lie there"),
                either(*map(case.equals, case.answers)),
            )
        else:
            yield case.fact(0)


def g13() -> Iterator[Fact]:
    for round, worth in ((2, 5), (3, 10), (4, 15)):
        yield words.joker_worth(round).fact(worth)
    yield words.shuffled_back("a joker taken").fact(False)
    yield words.shuffled_back("a joker not taken").fact()


def g14() -> Iterator[Fact]:
    yield words.CARD_COMES_FIRST.fact()
    for inside in GROUPS:
        yield words.round_goes_on(inside).fact()


def g15() -> Iterator[Fact]:
    yield words.CAUGHT_KEEP_BANK.fact(False)
