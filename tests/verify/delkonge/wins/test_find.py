from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings

from tests.sweeps import pairwise
from tests.verify.delkonge import strategies
from verify import budget
from verify.cards import JOKER, KING, RANKS
from verify.delkonge import rules
from verify.delkonge.notation import format_position, parse_move, parse_position
from verify.delkonge.rules import Game, Position, Readings, Setup
from verify.delkonge.wins import find, search
from verify.delkonge.wins.unknown_cards import HandShape, UnknownCards
from verify.engines.search.results import Solution
from verify.engines.search.solve import solve as solve_model
from verify.engines.smt import queries
from verify.engines.smt.booleans import FALSE, negate
from verify.errors import BadInput, Disagreement, LimitReached

EVERY_READING = list(Readings.every())
LENIENT = Readings("forbidden", "playable", "anything", "free-lead", "any")


def own_moves(position, line, readings):
    return sum(reached.turn == 1 for reached in rules.replay(position, line, readings)[:-1])


def assert_made_to_order(found, players, readings):
    position = found.position
    solved = solve_model(Game(position, readings))
    assert solved == Solution(1, (found.move,), found.line)
    assert own_moves(position, solved.line, readings) == found.moves
    assert len(rules.legal_moves(position, readings)) > 1
    assert sum(map(bool, position.hands)) == players
    assert parse_position(found.to_json()["position"]) == position
    assert parse_move(found.to_json()["move"]) == found.move


@pytest.mark.parametrize("readings", [rules.STANDARD, LENIENT])
@pytest.mark.parametrize(("players", "moves"), [*product((2, 3, 4), (1, 2, 3)), (2, 4)])
def test_the_plain_rules_confirm_what_is_found(players, moves, readings):
    found = find.find(moves, Setup(players, jokers=2), readings)
    assert found.moves == moves
    assert_made_to_order(found, players, readings)


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(EVERY_READING, rest="full"))
def test_every_reading_has_wins_of_each_length(readings):
    for players, moves in product((2, 3, 4), (1, 2, 3)):
        assert_made_to_order(find.find(moves, Setup(players, 1), readings), players, readings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "readings"), pairwise(product((2, 3, 4), Readings.every()), rest="full")
)
def test_every_reading_has_an_endgame_to_show(players, readings):
    found = find.endgame(Setup(players), readings)
    assert_made_to_order(found, players, readings)
    assert min(map(len, found.position.hands)) > 1


def hands_of(size):
    ranks = [rank for rank in RANKS if rank not in (KING, JOKER)]
    for cards in combinations_with_replacement(ranks, size - 1):
        if all(cards.count(rank) <= 1 for rank in rules.OWN_CARDS):
            yield (*cards, KING)


@pytest.mark.parametrize("moves", [1, 2])
def test_the_answer_is_the_first_that_enumeration_meets(moves):
    def qualifies(position):
        solved = search.solve(position, compiled=False)
        return (
            len(solved.winning_moves) == 1 < len(rules.legal_moves(position))
            and own_moves(position, solved.line, rules.STANDARD) == moves
        )

    in_order = (
        Position(hands, top)
        for cards in range(2, 7)
        for first in range(1, cards)
        for top in (None, *rules.VALUES)
        for hands in product(hands_of(first), hands_of(cards - first))
    )
    assert find.find(moves, Setup(2)).position == next(filter(qualifies, in_order))


@settings(max_examples=30)
@given(strategies.played(most_cards=8))
def test_the_formula_over_unknown_cards_agrees_with_search(played):
    readings, reached = played
    hands = tuple(filter(None, parse_position(format_position(reached)).hands))
    if len(hands) == 1:
        hands += ((KING,),)
    position = Position(hands, reached.top)
    cards = UnknownCards(tuple(HandShape(len(h), h.count(JOKER)) for h in hands), readings)
    model = queries.find(
        "pinned",
        cards.valid(),
        *(lies if top == position.top else negate(lies) for top, lies in cards.top.items()),
        *(
            card.ranks[rank]
            for unknown, hand in zip(cards.hands, hands, strict=True)
            for card, rank in zip(unknown, hand, strict=True)
        ),
    )
    solved = search.solve(position, readings)
    winning = [move for move, wins in cards.winning_moves().items() if queries.value(model, wins)]
    assert cards.decode(model) == position
    assert tuple(winning) == solved.winning_moves
    needed = own_moves(position, solved.line, readings)
    for moves in range(4):
        expected = solved.forced_winner == 1 and needed <= moves
        assert queries.value(model, cards.wins_within(moves)) == expected


@pytest.mark.slow
def test_cvc5_answers_the_endgame_queries_alike(tmp_path):
    from tests.verify.cvc5_check import cvc5_answer

    with queries.recording(tmp_path):
        find.endgame(Setup(3))
    answers = {path: cvc5_answer(path) for path in tmp_path.iterdir()}
    assert set(answers.values()) == {"sat", "unsat"}
    for path, answer in answers.items():
        assert f"(set-info :status {answer})" in path.read_text()


def test_none_means_that_every_shape_was_ruled_out(monkeypatch):
    too_small = [(HandShape(2, 0), HandShape(1, 0))]
    monkeypatch.setattr(find, "_shapes", lambda *_: too_small)
    assert find.find(2, Setup(2)) is None
    assert find.find(1, Setup(2)).position == parse_position("A K / K")


def test_a_planted_bug_in_the_formula_is_caught(monkeypatch):
    within = UnknownCards.wins_within
    monkeypatch.setattr(
        UnknownCards, "wins_within", lambda self, moves: within(self, 1) if moves == 2 else FALSE
    )
    with pytest.raises(Disagreement):
        find.find(2, Setup(2))


@pytest.mark.parametrize("moves", [0, -1, find.MOST_MOVES + 1])
def test_a_bad_number_of_moves_is_refused(moves):
    with pytest.raises(BadInput, match="--moves must be from 1 to"):
        find.find(moves, Setup(2))


def test_a_time_limit_gives_no_verdict():
    with budget.spending(budget.Budget(budget.Limits(timeout=0.2))), pytest.raises(LimitReached):
        find.find(find.MOST_MOVES, Setup(4))
