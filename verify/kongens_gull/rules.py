"""The rules of Kongens gull. Every other view of the game is checked against this file.

Comments name the clauses of the ledger (G1 to G13) that each piece follows.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple

from verify.cards import ACE, FACES, JOKER, NUMBERS, SUITS, Rank, card_name, format_card
from verify.errors import BadInput, require_range
from verify.readings import BaseReadings

GOLD = (ACE, *NUMBERS)  # G2
GUARDS = FACES  # G2
FEWEST_PLAYERS, MOST_PLAYERS = 3, 8  # G1
ROUNDS = 4  # G3
JOKER_ROUNDS = (2, 3)  # G12

Cards = tuple[Rank, ...]


@dataclass(frozen=True)
class Readings(BaseReadings):
    game: ClassVar[str] = "kongens-gull"

    remainder: Literal["pooled", "left-behind"] = "pooled"
    leavers: Literal["floor", "only-even"] = "floor"
    after_guard: Literal["shared", "kept"] = "shared"
    leftover: Literal["discarded", "carried"] = "discarded"
    two_jokers: Literal["both", "one"] = "both"


STANDARD = Readings()


@dataclass(frozen=True)
class Setup:
    players: int = FEWEST_PLAYERS
    """One and two are allowed, for analysis."""
    jokers: bool = False
    rounds: int = ROUNDS
    gold: Cards = tuple(sorted(GOLD * SUITS))
    """One entry for each gold card, kept in rising order."""
    guards: tuple[int, ...] = (SUITS,) * len(GUARDS)
    """Copies of the jack, the queen and the king."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "gold", tuple(sorted(self.gold)))
        require_range("--players", self.players, 1, MOST_PLAYERS)
        require_range("--rounds", self.rounds, 1, ROUNDS)
        for rank, copies in Counter(self.gold).items():
            if rank not in GOLD:
                raise BadInput(f"--gold takes the cards A to 10, not {format_card(rank)}.")
            if copies > SUITS:
                raise BadInput(
                    f"--gold has {copies} {card_name(rank, plural=True)}, but a deck has only "
                    f"{SUITS}. Remove {copies - SUITS} of them."
                )
        if len(self.guards) != len(GUARDS):
            raise BadInput('--guards takes three numbers, the copies of J, Q and K: "2 2 2".')
        for copies in self.guards:
            require_range("Each number in --guards", copies, 0, SUITS)
        if not self.deck:
            raise BadInput('The deck has no cards. Give it some, as with --gold "1 2 3".')

    @property
    def deck(self) -> Cards:
        """The cards of round 1, in rising order."""
        pairs = zip(GUARDS, self.guards, strict=True)
        return self.gold + tuple(guard for guard, copies in pairs for _ in range(copies))


class Shares(NamedTuple):
    each: int
    remainder: int
    """What lies on the table afterwards."""


def share_gold(gold: int, remainder: int, inside: int, readings: Readings = STANDARD) -> Shares:
    """What a gold card gives each player inside (G4, G8)."""
    if readings.remainder == "pooled":
        return Shares(*divmod(gold + remainder, inside))
    return Shares(gold // inside, remainder + gold % inside)


def share_remainder(
    remainder: int, leavers: int, after_gold: bool, readings: Readings = STANDARD
) -> Shares:
    """What each of those who leave together picks up (G7)."""
    withheld = readings.after_guard == "kept" and not after_gold
    if not leavers or withheld or (readings.leavers == "only-even" and remainder % leavers):
        return Shares(0, remainder)
    return Shares(*divmod(remainder, leavers))


def jokers_taken(on_table: int, leavers: int, readings: Readings = STANDARD) -> int:
    """How many of the jokers on the table the leavers take (G12)."""
    if leavers != 1:
        return 0
    return on_table if readings.two_jokers == "both" else min(on_table, 1)


def joker_worth(round: int) -> int:
    """The gold that a joker is worth when it is taken in this round (G13)."""
    return 5 * (round - 1)


class Phase(Enum):
    DRAW = auto()
    CHOICE = auto()
    ENDED = auto()
    """The round is over."""


class Table(NamedTuple):
    """Everything that the players can see. Seats count from 1."""

    round: int
    phase: Phase
    deck: Cards
    """The cards still to be drawn, in rising order."""
    drawn: Cards
    """This round's cards as they came, less those that have left the game."""
    inside: tuple[int, ...]
    held: int
    """The gold that each player inside holds."""
    remainder: int
    banked: tuple[int, ...]
    after_gold: bool = False
    """Whether the newest card is gold."""

    @property
    def guards(self) -> Cards:
        """The guards that are showing, in rising order."""
        return tuple(sorted(rank for rank in self.drawn if rank in GUARDS))

    @property
    def jokers(self) -> int:
        """How many jokers lie on the table."""
        return self.drawn.count(JOKER)


def start(setup: Setup) -> Table:
    return _enter(1, setup.deck, 0, (0,) * setup.players)


def next_round(table: Table, setup: Setup) -> Table:
    """Shuffles the cards together, with any new joker, and lets everyone in (G3, G12)."""
    joining = (JOKER,) if setup.jokers and table.round + 1 in JOKER_ROUNDS else ()
    deck = tuple(sorted(table.deck + table.drawn + joining))
    return _enter(table.round + 1, deck, table.remainder, table.banked)


def _enter(round: int, deck: Cards, remainder: int, banked: tuple[int, ...]) -> Table:
    everyone = tuple(range(1, len(banked) + 1))
    return Table(round, Phase.DRAW, deck, (), everyone, 0, remainder, banked)


def catches(table: Table, rank: Rank) -> bool:
    """Whether this card would be a second guard of its rank (G5, G9)."""
    return rank in GUARDS and rank in table.drawn


def bust_chance(table: Table) -> Fraction:
    """The chance that the next card catches those inside."""
    return Fraction(sum(catches(table, rank) for rank in table.deck), len(table.deck) or 1)


def draw(table: Table, rank: Rank, readings: Readings = STANDARD) -> Table:
    """The table after a card that is known to be in the deck."""
    deck = _without(table.deck, rank)
    if catches(table, rank):  # G9, G10
        return _end_round(table._replace(deck=deck), readings)
    shares = Shares(0, table.remainder)
    if rank in GOLD:
        shares = share_gold(rank, table.remainder, len(table.inside), readings)
    return table._replace(
        phase=Phase.CHOICE,  # G6
        deck=deck,
        drawn=(*table.drawn, rank),
        held=table.held + shares.each,
        remainder=shares.remainder,
        after_gold=rank in GOLD,
    )


def choose(table: Table, leavers: Collection[int], readings: Readings = STANDARD) -> Table:
    """The table after the choice in which these seats, all inside, leave and the others stay."""
    table = depart(table, leavers, readings)
    if not table.deck:
        table = depart(table, table.inside, readings)
    return table._replace(phase=Phase.DRAW) if table.inside else _end_round(table, readings)  # G11


def depart(table: Table, leavers: Collection[int], readings: Readings = STANDARD) -> Table:
    """One group goes out and banks what it has (G7, G12, G13). A part of `choose`."""
    shares = share_remainder(table.remainder, len(leavers), table.after_gold, readings)
    jokers = jokers_taken(table.jokers, len(leavers), readings)
    haul = table.held + shares.each + jokers * joker_worth(table.round)
    return table._replace(
        drawn=_without(table.drawn, JOKER, jokers),
        inside=tuple(seat for seat in table.inside if seat not in leavers),
        remainder=shares.remainder,
        banked=tuple(
            gold + haul if seat in leavers else gold for seat, gold in enumerate(table.banked, 1)
        ),
    )


def _end_round(table: Table, readings: Readings) -> Table:
    remainder = table.remainder if readings.leftover == "carried" else 0
    return table._replace(phase=Phase.ENDED, inside=(), held=0, remainder=remainder)


def is_over(table: Table, setup: Setup) -> bool:
    return table.phase is Phase.ENDED and table.round == setup.rounds


def winners(table: Table, setup: Setup) -> tuple[int, ...] | None:
    """The seats with the most gold (G11), or None while the game goes on."""
    if not is_over(table, setup):
        return None
    return tuple(seat for seat, gold in enumerate(table.banked, 1) if gold == max(table.banked))


def _without(cards: Cards, rank: Rank, copies: int = 1) -> Cards:
    for _ in range(copies):
        index = cards.index(rank)
        cards = cards[:index] + cards[index + 1 :]
    return cards
