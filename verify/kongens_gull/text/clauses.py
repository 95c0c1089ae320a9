"""Kongens gull's clauses and readings as Z3 constraints. No clause mentions a reading.

Each is spelt out for every case, so queries have no quantifiers and any solver decides them.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

from verify.cards import JOKER, RANKS, card_name
from verify.engines.smt.booleans import both, choose, constant, either, negate
from verify.engines.smt.queries import Term
from verify.engines.smt.settle import Fact, Theory
from verify.kongens_gull.rules import GOLD, GUARDS, ROUNDS
from verify.kongens_gull.text import vocabulary as words
from verify.kongens_gull.text.vocabulary import GROUPS, JOKER_COUNTS, REMAINDERS, ROUND_NUMBERS

_SHARINGS = tuple(product(GOLD, REMAINDERS))
_DEPARTURES = tuple(product(REMAINDERS, GROUPS))
_EITHER_WAY = (False, True)


@cache
def theory() -> Theory:
    clauses = {
        "G3": g3(), "G4": g4(), "G5": g5(), "G6": g6(), "G7": g7(), "G8": g8(),
        "G9": g9(), "G10": g10(), "G11": g11(), "G12": g12(), "G13": g13(),
    }  # fmt: skip
    questions = {
        "remainder": {"pooled": _pooled(), "left-behind": _left_behind()},
        "leavers": {"floor": _leavers(uneven=True), "only-even": _leavers(uneven=False)},
        "after-guard": {"shared": _shared_after_guard(), "kept": _kept_after_guard()},
        "leftover": {"discarded": _leftover(carried=False), "carried": _leftover(carried=True)},
        "two-jokers": {"both": _takes(lambda shown: shown), "one": _takes(lambda n: min(n, 1))},
    }
    return Theory.of(_background(), clauses, questions)


def _background() -> Iterator[Term]:
    """The definitions, the assumptions and the filled gaps."""
    for gold, remainder in _SHARINGS:
        yield _within(gold, words.to_share(gold, remainder), gold + remainder)
    for (remainder, leavers), after_gold in product(_DEPARTURES, _EITHER_WAY):
        yield _within(0, words.leaver_gets(remainder, leavers, after_gold), remainder // leavers)
    for remainder, caught in product(REMAINDERS, _EITHER_WAY):
        yield _within(0, words.next_opens_with(remainder, caught), remainder)
    for shown in JOKER_COUNTS:
        yield _within(0, words.lone_leaver_takes(shown), shown)


def _within(low: int, term: Term, high: int) -> Term:
    return both(term >= low, term <= high)


# The clauses


def g3() -> Iterator[Fact]:
    for round in ROUND_NUMBERS:
        yield Fact(f"everyone goes in for round {round}", words.is_played(round))
    yield Fact(f"there is no round {ROUNDS + 1}", negate(words.is_played(ROUNDS + 1)))


def g4() -> Iterator[Fact]:
    for gold, remainder in _SHARINGS:
        shared = words.to_share(gold, remainder)
        for inside in GROUPS:
            each = words.each_gets(gold, remainder, inside)
            left = words.stays_on_table(gold, remainder, inside)
            yield Fact(
                f"{_meeting(gold, remainder)}, the gold to be shared is divided by {inside} "
                f"if {inside} are inside, and the rest stays on the table",
                both(each == shared / inside, left == gold + remainder - inside * each),
            )


def g5() -> Iterator[Fact]:
    for guard in GUARDS:
        harmless = negate(either(words.catches(guard, False), words.leaves_game(guard, False)))
        yield Fact(f"a first {card_name(guard)} does nothing", harmless)


def g6() -> Iterator[Fact]:
    for rank in RANKS:
        yield Fact(f"all inside choose after the {card_name(rank)}", words.choice_follows(rank))


def g7(uneven: Term = words.UNEVEN_CAN_BE_SHARED) -> Iterator[Fact]:
    banks = both(words.keeps_held(False), words.keeps_bank(False), words.keeps_bank(True))
    yield Fact("leavers bank their gold for good", banks)
    for after_gold, (remainder, leavers) in product((True, False), _DEPARTURES):
        on_the_card = either(constant(after_gold), negate(words.CARD_IS_THE_NEWEST))
        can_be_done = either(constant(remainder % leavers == 0), uneven)
        gets = words.leaver_gets(remainder, leavers, after_gold)
        yield Fact(
            f"{_leaving(remainder, leavers, after_gold)}, each gets {remainder // leavers} if "
            "it is on the card and can be shared, and otherwise nothing",
            choose(both(on_the_card, can_be_done), gets == remainder // leavers, gets == 0),
        )


def g8() -> Iterator[Fact]:
    for gold, remainder in _SHARINGS:
        yield Fact(
            f"{_meeting(gold, remainder)}, that remainder is shared along with the card's {gold}",
            words.to_share(gold, remainder) - gold >= remainder,
        )


def g9() -> Iterator[Fact]:
    for guard in GUARDS:
        yield Fact(f"a second {card_name(guard)} catches all inside", words.catches(guard, True))
    loss = both(negate(words.keeps_held(True)), words.keeps_bank(True))
    yield Fact("those caught lose this round's gold, and no more", loss)


def g10() -> Iterator[Fact]:
    for guard in GUARDS:
        yield Fact(f"a second {card_name(guard)} leaves the game", words.leaves_game(guard, True))


def g11() -> Iterator[Fact]:
    yield Fact("a round ends when nobody is inside", words.round_ends(0))
    for inside in GROUPS:
        yield Fact(f"a round goes on with {inside} inside", negate(words.round_ends(inside)))
    yield Fact("the most gold wins", words.RICHEST_WINS)


def g12() -> Iterator[Fact]:
    for round in ROUND_NUMBERS:
        joining = int(round in (2, 3))
        text = f"{'one' if joining else 'no'} joker joins before round {round}"
        yield Fact(text, words.jokers_joining(round) == joining)
    for shown in JOKER_COUNTS[1:]:
        yield Fact(f"{_alone(shown)} at least one", words.lone_leaver_takes(shown) >= 1)


def g13() -> Iterator[Fact]:
    for round, worth in ((2, 5), (3, 10), (4, 15)):
        yield Fact(f"a joker is worth {worth} in round {round}", words.joker_worth(round) == worth)
    fate = both(words.leaves_game(JOKER, True), negate(words.leaves_game(JOKER, False)))
    yield Fact("a joker leaves the deck exactly when it is taken", fate)


# The readings


def _pooled() -> Iterator[Fact]:
    for gold, remainder in _SHARINGS:
        text = f"{_meeting(gold, remainder)}, all {gold + remainder} is shared"
        yield Fact(text, words.to_share(gold, remainder) == gold + remainder)


def _left_behind() -> Iterator[Fact]:
    for gold, remainder in _SHARINGS:
        text = f"{_meeting(gold, remainder)}, only the card's {gold} is shared"
        yield Fact(text, words.to_share(gold, remainder) == gold)


def _leavers(*, uneven: bool) -> Iterator[Fact]:
    for remainder, leavers in _DEPARTURES:
        each = remainder // leavers if uneven or remainder % leavers == 0 else 0
        text = f"{_leaving(remainder, leavers, True)}, each gets {each}"
        yield Fact(text, words.leaver_gets(remainder, leavers, True) == each)


def _shared_after_guard() -> Iterator[Fact]:
    for case in _DEPARTURES:
        text = f"{_leaving(*case, False)}, each gets as much as after a gold card"
        yield Fact(text, words.leaver_gets(*case, False) == words.leaver_gets(*case, True))


def _kept_after_guard() -> Iterator[Fact]:
    for case in _DEPARTURES:
        text = f"{_leaving(*case, False)}, nobody gets any of it"
        yield Fact(text, words.leaver_gets(*case, False) == 0)


def _leftover(*, carried: bool) -> Iterator[Fact]:
    for remainder, caught in product(REMAINDERS, _EITHER_WAY):
        opening = remainder if carried else 0
        ending = "someone is caught" if caught else "the last player leaves"
        text = f"if {remainder} is left when {ending}, the next round starts with {opening}"
        yield Fact(text, words.next_opens_with(remainder, caught) == opening)


def _takes(taken: Callable[[int], int]) -> Iterator[Fact]:
    for shown in JOKER_COUNTS:
        yield Fact(
            f"{_alone(shown)} exactly {taken(shown)}",
            words.lone_leaver_takes(shown) == taken(shown),
        )


def _meeting(gold: int, remainder: int) -> str:
    return f"when the {card_name(gold)} meets a remainder of {remainder}"


def _leaving(remainder: int, leavers: int, after_gold: bool) -> str:
    who = "one player leaves" if leavers == 1 else f"{leavers} players leave"
    card = "a gold card" if after_gold else "a guard or joker"
    return f"when {who} after {card} with a remainder of {remainder}"


def _alone(shown: int) -> str:
    jokers = f"{shown} {card_name(JOKER, plural=shown != 1)}"
    return f"with {jokers} on the table, someone who leaves alone takes"
