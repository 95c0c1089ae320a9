"""The cases that the rules of Kongens gull must decide, each with the way to ask `rules.py`.

The list follows the course of a game, and takes no account of what the text says or omits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

import z3

from verify.cards import ACE, FACES, JACK, JOKER, NUMBERS, RANKS, Rank, card_name, format_card
from verify.engines.smt.queries import Term
from verify.engines.text.theory import DOES, IS, MAY, Case, Topic, numbers
from verify.kongens_gull import rules
from verify.kongens_gull.rules import Phase, Readings, Setup, Table
from verify.kongens_gull.text import reach
from verify.kongens_gull.text.reach import first_seats

GOLD = (ACE, *NUMBERS)
GROUPS = range(1, 9)
REMAINDERS = range(8)
"""All that a division among the players can leave."""
ROUNDS = range(1, 5)
NEWEST = {"a gold card": ACE, "a guard": JACK, "a joker": JOKER}
SHARINGS = tuple(
    (remainder, gold, inside)
    for inside in (*GROUPS[2:], *GROUPS[:2])
    for remainder, gold in product(REMAINDERS, GOLD)
)
DEPARTURES = tuple(product(NEWEST, REMAINDERS[1:], GROUPS))
ENDINGS = tuple(product(REMAINDERS[1:], (False, True)))
JOKER_DEPARTURES = tuple(product((1, 2), GROUPS))
GUARD_DRAWS = tuple(product(FACES, FACES))
FATES = ("a gold card", "a first guard", "a second guard", "a joker taken", "a joker not taken")


def cases() -> Iterator[Case]:
    yield from map(can_be_played_by, range(2, 10))
    yield DECK_SIZE
    yield from map(is_played, (*ROUNDS, 5))
    yield from map(jokers_joining, ROUNDS)
    yield from (ALL_GO_IN, CARD_COMES_FIRST)
    yield from (case(rank) for rank in RANKS for case in (gold_on, choice_follows))
    yield from (sharing(*each) for each in SHARINGS)
    yield from map(starts_sharing, list(NEWEST)[1:])
    yield from (catches(*each) for each in GUARD_DRAWS)
    yield from (leaver_gets(*each) for each in DEPARTURES)
    yield from (REST_STAYS, LEAVING_STARTS_SHARING, LEAVER_BANKS, LEAVER_GETS_MORE)
    yield from (jokers_taken(*each) for each in JOKER_DEPARTURES)
    yield from map(joker_worth, ROUNDS[1:])
    yield from (CAUGHT_KEEP_HELD, CAUGHT_KEEP_BANK)
    yield from map(round_goes_on, (0, *GROUPS))
    yield from (next_opens_with(*each) for each in ENDINGS)
    yield from map(shuffled_back, FATES)
    yield from (RICHEST_WINS, TIE_IS_SHARED, BANKS_ARE_OPEN, TOKENS_LIMIT, EMPTY_DECK_BANKS)


# Words of the text that play does not show

UNEVEN_IS_POSSIBLE = z3.Bool("uneven_is_possible")
CARD_IS_THE_NEWEST = z3.Bool("card_is_the_newest")
LEAVERS_SHARE_EQUALLY = z3.Bool("leavers_share_equally")


@cache
def included(remainder: int, gold: int) -> Term:
    return z3.Bool(f"included(remainder {remainder}, card {gold})")


@cache
def remainder_lies_on(newest: str) -> Term:
    return z3.Bool(f"remainder_lies_on(newest, {newest})")


# Asking the rules

_SETUP = Setup(jokers=True)


def _table(inside: int = 3, **changes: object) -> Table:
    """A table in round 2 of a game with jokers, with this many inside, before a card."""
    setup = Setup(len(GROUPS), jokers=True)
    table = rules.next_round(rules.start(setup), setup)
    return table._replace(inside=table.inside[:inside], **changes)  # type: ignore[arg-type]


def _after_guards(readings: Readings, **changes: object) -> Table:
    return rules.draw(rules.draw(_table(3, **changes), JACK, readings), JACK, readings)


# Setting up

_SETTING_UP = Topic("how the game is set up")


@cache
def can_be_played_by(players: int) -> Case:
    return Case(
        f"players({players})", f"{players} {{}} play", MAY, _SETTING_UP,
        lambda _: rules.FEWEST_PLAYERS <= players <= rules.MOST_PLAYERS,
    )  # fmt: skip


DECK_SIZE = Case(
    "cards(deck)", "the deck has {} cards, jokers aside", numbers((40, 52)), _SETTING_UP,
    lambda _: len(Setup().deck),
)  # fmt: skip


@cache
def is_played(round: int) -> Case:
    ended = _table(0, round=round - 1, phase=Phase.ENDED)
    return Case(
        f"is_played({round})", f"round {round} {{}} played", IS,
        Topic("how many rounds are played"), lambda _: not rules.is_over(ended, _SETUP),
    )  # fmt: skip


@cache
def jokers_joining(round: int) -> Case:
    def played(_: Readings) -> int:
        first = rules.start(_SETUP)
        table = rules.next_round(first._replace(round=round - 1), _SETUP) if round > 1 else first
        return table.deck.count(JOKER)

    sentence, topic = f"before round {round} the jokers grow by {{}}", Topic("when jokers join")
    return Case(f"jokers_joining({round})", sentence, numbers(range(2)), topic, played)


ALL_GO_IN = Case(
    "all_go_in()", "every player {} go in when a round starts", DOES, Topic("who goes in"),
    lambda _: len(rules.next_round(_table(0), _SETUP).inside) == len(GROUPS),
)  # fmt: skip
CARD_COMES_FIRST = Case(
    "card_comes_first()", "a card {} drawn before the first choice", IS,
    Topic("how a round starts"), lambda _: _table().phase is Phase.DRAW,
)  # fmt: skip


# A card


@cache
def gold_on(rank: Rank) -> Case:
    return Case(
        f"gold_on({format_card(rank)})", f"the {card_name(rank)} holds {{}} gold",
        numbers((0, rank)), Topic("how much gold a card holds"),
        lambda readings: rules.draw(_table(1), rank, readings).held,
    )  # fmt: skip


@cache
def choice_follows(rank: Rank) -> Case:
    return Case(
        f"choice_follows({format_card(rank)})", f"a choice {{}} follow the {card_name(rank)}",
        DOES, Topic("when the players choose"),
        lambda readings: rules.draw(_table(), rank, readings).phase is Phase.CHOICE,
    )  # fmt: skip


def divided(gold: int, among: int, beside: int = 0) -> tuple[int, int]:
    """What each gets, and what then lies on the table, with `beside` lying there untouched."""
    return gold // among, gold % among + beside


@cache
def sharing(remainder: int, gold: int, inside: int) -> Case:
    def played(readings: Readings) -> tuple[int, int]:
        after = rules.draw(_table(inside, remainder=remainder), gold, readings)
        return after.held, after.remainder

    ways = (divided(gold + remainder, inside), divided(gold, inside, remainder))
    return Case(
        f"each_and_rest(card {gold}, remainder {remainder}, {inside} inside)",
        f"when the {card_name(gold)} meets a remainder of {remainder} with {inside} inside, {{}}",
        {way: f"each gets {way[0]} and {way[1]} is left" for way in (*ways, (0, gold + remainder))},
        Topic("how a gold card is shared {}", "beside a remainder" if remainder else "by itself"),
        played,
        lambda: reach.with_remainder(remainder, gold, inside=inside),
    )


@cache
def starts_sharing(newest: str) -> Case:
    return Case(
        f"starts_sharing({newest})", f"{newest} {{}} let those inside share the remainder", DOES,
        Topic("whether those inside share the remainder after {}", newest),
        lambda readings: rules.draw(_table(2, remainder=2), NEWEST[newest], readings).held > 0,
    )  # fmt: skip


@cache
def catches(showing: Rank, drawn: Rank) -> Case:
    def played(readings: Readings) -> bool:
        return not rules.draw(rules.draw(_table(), showing, readings), drawn, readings).inside

    return Case(
        f"catches({format_card(showing)}, {format_card(drawn)})",
        f"a {card_name(drawn)} after a {card_name(showing)} {{}} catch those inside",
        DOES,
        Topic("whether two {} guards catch", "like" if showing == drawn else "different"),
        played,
        lambda: reach.with_remainder(0, showing, drawn),
    )


# Leaving


@cache
def leaver_gets(newest: str, remainder: int, leavers: int) -> Case:
    def played(readings: Readings) -> int:
        table = rules.draw(_table(len(GROUPS)), NEWEST[newest], readings)
        table = table._replace(drawn=(), held=0, remainder=remainder)
        return rules.choose(table, table.inside[:leavers], readings).banked[0]

    if newest != "a gold card":
        topic = Topic("what leavers get of the remainder after {}", newest)
    elif leavers == 1:
        topic = Topic("what someone who leaves alone gets of the remainder")
    else:
        even = "does not divide" if remainder % leavers else "divides exactly"
        size = "is smaller than their number" if remainder < leavers else even
        topic = Topic("what leavers get of a remainder that {}", size)
    who = "one player leaves" if leavers == 1 else f"{leavers} players leave"
    cards = () if newest == "a gold card" else (NEWEST[newest],)
    return Case(
        f"leaver_gets(remainder {remainder}, {leavers} leaving, after {newest})",
        f"when {who} after {newest} with a remainder of {remainder}, a leaver gets {{}}",
        numbers((remainder // leavers, 0, remainder)),
        topic,
        played,
        lambda: reach.with_remainder(remainder, *cards, first_seats(leavers)),
    )


def _two_leave(readings: Readings) -> Table:
    """Two of three leave a remainder of 1, which the one who stays could have to itself."""
    return rules.choose(rules.draw(_table(), 4, readings), (1, 2), readings)


REST_STAYS = Case(
    "rest_stays()", "what the leavers cannot share {} stay on the table", DOES,
    Topic("what becomes of a remainder that the leavers do not take"),
    lambda readings: _two_leave(readings).remainder == 1,
    lambda: reach.with_remainder(1, first_seats(2)),
)  # fmt: skip
LEAVING_STARTS_SHARING = Case(
    "starts_sharing(a departure)", "a departure {} let those inside share the remainder", DOES,
    Topic("whether those inside share the remainder after {}", "a departure"),
    lambda readings: _two_leave(readings).held > 1,
    lambda: reach.with_remainder(1, first_seats(2)),
)  # fmt: skip
LEAVER_BANKS = Case(
    "leaver_banks()", "a leaver {} bank this round's gold", DOES,
    Topic("what becomes of a leaver's gold"), lambda readings: _two_leave(readings).banked[0] == 1,
)  # fmt: skip
LEAVER_GETS_MORE = Case(
    "leaver_gets_more()", "a leaver {} get gold from a later card of the round", DOES,
    Topic("what becomes of a leaver's gold"),
    lambda readings: 1 in rules.draw(_two_leave(readings), 9, readings).inside,
)  # fmt: skip


@cache
def jokers_taken(shown: int, leavers: int) -> Case:
    def played(readings: Readings) -> int:
        table = _table(len(GROUPS), drawn=(JOKER,) * shown)
        return shown - rules.choose(table, table.inside[:leavers], readings).jokers

    jokers = "one joker" if shown == 1 else "two jokers"
    who = "someone who leaves alone takes" if leavers == 1 else f"{leavers} who leave together take"
    sort = "someone who leaves alone takes" if leavers == 1 else "several leavers take"
    return Case(
        f"jokers_taken({shown} shown, {leavers} leaving)",
        f"with {jokers} on the table, {who} {{}}",
        numbers(range(shown + 1)),
        Topic(f"what {sort} of {{}}", jokers),
        played,
        lambda: reach.with_jokers(shown, shown + 1, first_seats(leavers)),
    )


@cache
def joker_worth(round: int) -> Case:
    return Case(
        f"joker_worth({round})", f"a joker is worth {{}} in round {round}",
        numbers((5, 10, 15)), Topic("what a joker is worth"),
        lambda r: rules.choose(_table(round=round, drawn=(JOKER,)), (1,), r).banked[0],
        lambda: reach.with_jokers(1, round, first_seats(1)),
    )  # fmt: skip


# The end of a round, and of the game

CAUGHT_KEEP_HELD = Case(
    "caught_keeps(this round)", "a thief who is caught {} keep this round's gold", DOES,
    Topic("whether a caught thief keeps {}", "this round's gold"),
    lambda r: (end := _after_guards(r, held=5)).held + end.banked[0] > 0,
    lambda: reach.with_remainder(0, 3, JACK, JACK),
)  # fmt: skip
CAUGHT_KEEP_BANK = Case(
    "caught_keeps(earlier rounds)", "a thief who is caught {} keep gold from earlier rounds", DOES,
    Topic("whether a caught thief keeps {}", "earlier gold"),
    lambda r: _after_guards(r, banked=(5,) * len(GROUPS)).banked[0] == 5,
)  # fmt: skip


@cache
def round_goes_on(inside: int) -> Case:
    return Case(
        f"round_goes_on({inside})", f"a round {{}} go on with {inside} inside", DOES,
        Topic("when a round ends"),
        lambda readings: rules.choose(_table(inside), (), readings).phase is Phase.DRAW,
    )  # fmt: skip


@cache
def next_opens_with(remainder: int, caught: bool) -> Case:
    def played(readings: Readings) -> int:
        if caught:
            end = _after_guards(readings, remainder=remainder)
        else:
            end = rules.choose(_table(0, remainder=remainder), (), readings)
        return rules.next_round(end, _SETUP).remainder

    ending = "the guards strike" if caught else "the last players leave"
    last = (JACK, JACK) if caught else (first_seats(max(remainder + 1, rules.FEWEST_PLAYERS)),)
    return Case(
        f"next_opens_with(remainder {remainder}, {'caught' if caught else 'all left'})",
        f"if {remainder} is left when {ending}, the next round starts with {{}}",
        numbers((0, remainder)),
        Topic("what becomes of a remainder when {}", ending),
        played,
        lambda: reach.with_remainder(remainder, *last),
    )


@cache
def shuffled_back(card: str) -> Case:
    drawn, leavers = {
        "a gold card": ((ACE,), (1, 2, 3)),
        "a first guard": ((JACK,), (1, 2, 3)),
        "a second guard": ((JACK, JACK), ()),
        "a joker taken": ((JOKER,), (1,)),
        "a joker not taken": ((JOKER,), (1, 2, 3)),
    }[card]

    def played(readings: Readings) -> bool:
        table = start = _table(round=3)
        for rank in drawn:
            table = rules.draw(table, rank, readings)
        table = rules.choose(table, leavers, readings)
        deck = rules.next_round(table, _SETUP).deck
        return deck.count(drawn[0]) == start.deck.count(drawn[0])

    topic = Topic("whether {} is shuffled back", card)
    return Case(f"shuffled_back({card})", f"{card} {{}} shuffled back", IS, topic, played)


def _winners(*banked: int) -> tuple[int, ...] | None:
    return rules.winners(_table(0, round=ROUNDS[-1], phase=Phase.ENDED, banked=banked), _SETUP)


def _last_card_is_banked(readings: Readings) -> bool:
    table = rules.draw(_table(deck=(3,)), 3, readings)
    return rules.choose(table, (), readings).banked[0] == 1


RICHEST_WINS = Case(
    "richest_wins()", "the one with the most gold {} win", DOES, Topic("who wins"),
    lambda _: _winners(1, 3, 2) == (2,),
)  # fmt: skip
TIE_IS_SHARED = Case(
    "tie_is_shared()", "the win {} shared in a tie", IS, Topic("who wins a tie"),
    lambda _: _winners(3, 1, 3) == (1, 3),
)  # fmt: skip
BANKS_ARE_OPEN = Case(
    "banks_are_open()", "a player {} know the others' banks", MAY,
    Topic("whether banked gold is secret"), None,
)  # fmt: skip
TOKENS_LIMIT = Case(
    "tokens_limit()", "the number of tokens {} limit the gold", DOES,
    Topic("what happens if the tokens run out"), None,
)  # fmt: skip
EMPTY_DECK_BANKS = Case(
    "empty_deck_banks()", "a player who stays after the last card {} bank the gold", DOES,
    Topic("what happens if the deck runs out"), _last_card_is_banked,
)  # fmt: skip
