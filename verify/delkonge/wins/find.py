"""Z3 searches all positions for a forced win of a given length, with one winning move.

The answer is the least in this order: cards in all, jokers in all, each hand's size and jokers
from seat 1 on, the top value (an empty table first), and the ranks from seat 1 on.
"""

from collections.abc import Callable, Iterator

from verify import budget
from verify.cards import JACK, NUMBERS, QUEEN, SUITS
from verify.delkonge import rules
from verify.delkonge.notation import format_position, parse_position
from verify.delkonge.results import Endgame
from verify.delkonge.rules import OWN_CARDS, STANDARD, Position, Readings, Setup
from verify.delkonge.wins import search
from verify.delkonge.wins.unknown_cards import HandShape, UnknownCards, holds
from verify.engines.smt import queries
from verify.engines.smt.booleans import (
    all_of,
    any_of,
    at_least,
    both,
    exactly_one,
    implies,
    negate,
    total,
)
from verify.engines.smt.queries import Term
from verify.errors import Disagreement, require_range

MOST_MOVES = rules.FULL_HAND_SIZE + len(OWN_CARDS) - 1
"""A winner of a full deal can play every card but the king."""

Shape = tuple[HandShape, ...]
Requirement = Callable[[UnknownCards], Term]


def find(moves: int, setup: Setup, readings: Readings = STANDARD) -> Endgame | None:
    """Finds the least position in which seat 1 has one winning move, and wins in `moves` moves.

    A position where seat 1 could also make a wrong move is preferred to any where it could not.
    None means that Z3 ruled out every position.
    """
    require_range("--moves", moves, 1, MOST_MOVES)
    return _least("find", moves, setup, readings, _has_choice) or _least(
        "find-only-move", moves, setup, readings, lambda cards: negate(_has_choice(cards))
    )


def endgame(setup: Setup, readings: Readings = STANDARD) -> Endgame:
    """Finds a short forced win to learn from, in which everybody holds more than the king."""
    moves = 3 if setup.players == rules.FEWEST_PLAYERS else 2
    without_jokers = Setup(setup.players)
    found = _least("endgame", moves, without_jokers, readings, _instructive, fewest_cards=2)
    if found is None:
        raise budget.give_up(f"no endgame to learn from is won in {moves} moves")
    return found


def _has_choice(cards: UnknownCards) -> Term:
    return at_least(total([(legal,) for legal in cards.first_moves().values()], up_to=2), 2)


def _instructive(cards: UnknownCards) -> Term:
    """Seat 1 has two ways to answer a card 2–10 with another, and no jack outlasts a queen."""
    legal = [(term,) for move, term in cards.first_moves().items() if move.rank in NUMBERS]
    return both(
        any_of(cards.top[number] for number in NUMBERS),
        at_least(total(legal, up_to=2), 2),
        all_of(implies(holds(hand, JACK), holds(hand, QUEEN)) for hand in cards.hands),
    )


def _least(
    name: str,
    moves: int,
    setup: Setup,
    readings: Readings,
    requirement: Requirement,
    *,
    fewest_cards: int = 1,
) -> Endgame | None:
    for shape in _shapes(moves, setup, fewest_cards):
        sizes = [hand.cards for hand in shape]
        budget.checkpoint(f"no such position has fewer than {sum(sizes)} cards")
        cards = UnknownCards(shape, readings)
        hands = "-".join(f"{hand.cards}{'j' * hand.jokers}" for hand in shape)
        session = queries.Session(
            f"{name}-hands-{hands}",
            cards.valid(),
            requirement(cards),
            exactly_one(cards.winning_moves().values()),
            cards.wins_within(moves),
            negate(cards.wins_within(moves - 1)),
        )
        if (solution := session.least(cards.digits())) is not None:
            return _confirmed(cards.decode(solution), moves, readings)
    return None


def _shapes(moves: int, setup: Setup, fewest_cards: int) -> Iterator[Shape]:
    """Yields the hand sizes that are large enough for a game this long, in the module's order."""
    most_cards = len(NUMBERS) * SUITS + len(OWN_CARDS) * setup.players + setup.jokers
    for cards in range(setup.players, most_cards + 1):
        for jokers in range(setup.jokers + 1):
            for shape in _shares(cards, jokers, setup.players, fewest_cards):
                # Seat 1 keeps its king, and the last rival moves after each of its moves.
                if shape[0].cards > moves and max(hand.cards for hand in shape[1:]) >= moves:
                    yield shape


def _shares(cards: int, jokers: int, players: int, fewest_cards: int) -> Iterator[Shape]:
    if players == 0:
        if cards == jokers == 0:
            yield ()
        return
    for size in range(fewest_cards, cards + 1):
        for held in range(min(jokers, size - 1) + 1):
            for rest in _shares(cards - size, jokers - held, players - 1, fewest_cards):
                yield (HandShape(size, held), *rest)


def _confirmed(position: Position, moves: int, readings: Readings) -> Endgame:
    solved = search.solve(position, readings)
    own_moves = sum(p.turn == 1 for p in rules.replay(position, solved.line, readings)[:-1])
    text = format_position(position)
    if len(solved.winning_moves) != 1 or own_moves != moves or parse_position(text) != position:
        raise Disagreement(f"Z3 found {text}, but the search does not confirm it: {solved}.")
    return Endgame(position, solved.winning_moves[0], moves, solved.line)
