from collections import Counter, defaultdict
from itertools import product
from math import sqrt
from random import Random

import pytest

from tests.sweeps import covering
from tests.verify.delkonge.play.hidden_deals import agreeing, game, late_turns, weighed
from verify import budget
from verify.cards import JACK, QUEEN, parse_cards
from verify.delkonge import rules
from verify.delkonge.holdings import HiddenPosition, Holdings
from verify.delkonge.kernels.play import tables
from verify.delkonge.kernels.play.deals import count_deals, deal_numbered
from verify.delkonge.kernels.play.tables import MOVES
from verify.delkonge.notation import parse_moves
from verify.delkonge.play import knowledge, players
from verify.delkonge.play.advice import certain, strength
from verify.delkonge.play.advice.advise import FULL, Effort, advise, as_state
from verify.delkonge.play.advice.history import follow
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.delkonge.wins import hidden
from verify.errors import BadInput

SOME_READINGS = covering(Readings.every())
SMALL = [(Setup(2, 2, 5), 3), (Setup(3, 1, 4), 2), (Setup(4), 3)]
SAMPLED = Effort(samples=6000, listed=1, steps=1)


def small_cases():
    for seed, ((setup, most), readings) in enumerate(product(SMALL, SOME_READINGS)):
        turns = list(late_turns(setup, readings, range(8 * seed, 8 * seed + 8), most))
        if turns:
            # The turn at which throws rule out the most ranks is the hardest to deal for.
            yield setup, readings, *max(turns, key=lambda turn: ruled_out(*turn, setup, readings))


def ruled_out(positions, moves, setup, readings):
    known = follow(positions[-1].hand, moves, setup, readings)
    return sum(len(known.ruled_out(seat)) for seat in known.seats)


@pytest.fixture(scope="module")
def cases():
    """Late turns, each with every deal on which the plain rules replay its moves."""
    return [
        (setup, readings, positions[-1].hand, moves, agreeing(positions, moves, setup, readings))
        for setup, readings, positions, moves in small_cases()
    ]


def test_every_deal_that_agrees_has_exactly_one_number_and_no_other_has_any(cases):
    narrowed = 0
    for setup, readings, hand, moves, deals in cases:
        known = follow(hand, moves, setup, readings)
        state = as_state(known, moves, setup)
        ways, dealt, drawn = count_deals(state), state.copy(), set()
        for number in range(ways[0, -1]):
            deal_numbered(state, ways, number, dealt)
            drawn.add(tuple((dealt & ~state)[: setup.players].tolist()))
        by_ranks = Counter(tuple(map(tables.ranks_in, hands)) for hands in drawn)
        assert len(drawn) == ways[0, -1]
        assert advise(hand, moves, setup, readings, effort=Effort(1, 1, 1)).deals == len(drawn)
        assert by_ranks == {cards: weight for cards, (_, weight) in deals.items()}
        narrowed += any(map(known.ruled_out, known.seats))
    assert narrowed >= 5


def test_a_move_is_possible_exactly_if_some_deal_allows_it(cases):
    for setup, readings, hand, moves, deals in cases:
        for own, after in knowledge.successors(
            follow(hand, moves, setup, readings), readings
        ).items():
            later = [rules.play(at, own, readings) for at, _ in deals.values()]
            allowed = {move for at in later for move in rules.legal_moves(at, readings)}
            assert after.is_over or set(knowledge.successors(after, readings)) == allowed


def best_chance(worlds, played, seat, readings):
    """The weight that `seat` wins, choosing alike in all worlds, against sensible play."""
    first = worlds[0][0]
    if rules.winner(first) or not first.hands[seat - 1]:
        return sum(weight for _, weight in worlds) * (rules.winner(first) == seat)
    groups = defaultdict(list)
    for at, weight in worlds:
        moves = rules.legal_moves(at, readings)
        if at.turn != seat and len(moves) > 1:
            moves = players.sensible_move(
                players.View(at.hand, at.top, played, 0, ()), readings, None
            )
            weight /= len(moves)
        for move in moves:
            groups[move].append((rules.play(at, move, readings), weight))
    values = (best_chance(group, (*played, move), seat, readings) for move, group in groups.items())
    return max(values) if first.turn == seat else sum(values)


def always_wins(worlds, seat, readings):
    if rules.winner(worlds[0]) or not worlds[0].hands[seat - 1]:
        return rules.winner(worlds[0]) == seat
    groups = defaultdict(list)
    for at in worlds:
        for move in rules.legal_moves(at, readings):
            groups[move].append(rules.play(at, move, readings))
    outcomes = (always_wins(group, seat, readings) for group in groups.values())
    return any(outcomes) if worlds[0].turn == seat else all(outcomes)


@pytest.mark.slow
def test_exact_chances_and_certain_wins_are_those_of_the_plain_rules(monkeypatch):
    turns = list(small_cases())
    monkeypatch.setattr(players, "_any_of", lambda ties, _: ties)
    kinds = Counter()
    for setup, readings, positions, moves in turns:
        hand, deals = positions[-1].hand, weighed(positions, moves, setup, readings)
        if len(deals) * len(hand) ** 2 > 3000 or (readings.house_rules() and len(hand) > 6):
            continue  # The plain searches take too long there.
        advice = advise(hand, moves, setup, readings)
        total, seat = sum(weight for _, weight in deals.values()), advice.knowledge.turn
        assert advice.samples is None
        for move, found in advice.moves.items():
            worlds = [(rules.play(at, move, readings), weight) for at, weight in deals.values()]
            expected = best_chance(worlds, (*moves, move), seat, readings) / total
            assert found.chance.low == found.chance.high == pytest.approx(expected, abs=1e-9)
            sure = expected > 1 - 1e-9 and always_wins([at for at, _ in worlds], seat, readings)
            assert found.certain == sure
            kinds[sure, 0.01 < expected < 0.99] += 1
    assert kinds[True, False] and kinds[False, True]


def test_certain_wins_for_two_are_those_of_the_hidden_hand_solver():
    setup, verdicts = Setup(2, 1, 6), Counter()
    for seed, readings in enumerate(Readings.every()):
        for positions, moves in late_turns(setup, readings, [seed], 3):
            known = follow(positions[-1].hand, moves, setup, readings)
            own, count, lacks = known.seats[2 - known.turn]
            other = Holdings(own, count, tuple(r for r in known.unseen if r not in lacks))
            expected = hidden.Search(readings).wins(
                HiddenPosition(known.mover.known, other, known.top)
            )
            assert certain.Search(known.turn, readings, 10**6).wins(known) == expected
            verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) >= 3


def test_a_search_that_runs_out_of_steps_claims_nothing():
    known = follow(parse_cards("A 2 3 4 5 6 7 8 9 10 J Q K"), (), Setup(2), STANDARD)
    assert certain.Search(1, STANDARD, 3).wins(known) is None


def test_sampled_chances_agree_with_exact_ones_where_no_later_choice_is_left():
    compared = 0
    for seed in range(40):
        positions, moves = game(setup := Setup(3), STANDARD, seed, players.sensible_move)
        hand, played = positions[-6].hand, moves[:-5]
        if JACK in hand or len(hand) > 3 + (QUEEN in hand):
            continue
        exact, sampled = (advise(hand, played, setup, effort=e) for e in (FULL, SAMPLED))
        for move, (chance, _) in exact.moves.items():
            slack = 4 * sqrt(chance.value * (1 - chance.value) / (sampled.effective_samples or 1))
            assert abs(sampled.moves[move].chance.value - chance.value) <= slack
            compared += 0 < chance.value < 1 and not exact.samples and bool(sampled.samples)
    assert compared >= 2


def test_the_answer_is_the_same_on_any_number_of_cores(monkeypatch):
    answers = []
    for cores, seed in ((1, 1), (3, 1), (3, 2)):
        monkeypatch.setattr(budget, "cores", lambda cores=cores: cores)
        hand = parse_cards("A 2 3 4 5 6 7 8 9 10 J Q K")
        answers.append(advise(hand, parse_moves("4 8"), Setup(3), seed=seed, effort=SAMPLED).moves)
    assert answers[0] == answers[1] != answers[2]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_no_real_history_is_refused(seats):
    for seed, readings in enumerate(Readings.every()):
        positions, moves = game(setup := Setup(seats, seed % 3), readings, seed)
        for made in {len(moves) // 2, len(moves) - 1}:
            known = follow(positions[made].hand, moves[:made], setup, readings)
            at = positions[made]
            assert (known.turn, known.top) == (at.turn, at.top)
            assert [s.cards * s.is_in for s in known.seats] == list(map(len, at.hands))
            assert tuple(knowledge.successors(known, readings)) == rules.legal_moves(at, readings)


def test_a_damaged_history_gives_a_message_or_advice_and_never_a_fault():
    chance, refused = Random(1), 0
    for seed, readings in enumerate([*Readings.every()] * 2):
        positions, moves = game(setup := Setup(2 + seed % 3, 2), readings, seed)
        damaged = list(moves[:-1])
        damaged.insert(chance.randrange(len(moves)), chance.choice(MOVES))
        try:
            follow(positions[-2].hand, damaged[: len(moves) - 1], setup, readings)
        except BadInput:
            refused += 1
    assert refused > 60


@pytest.mark.parametrize(
    ("hand", "played", "seats", "words"),
    [
        ("A 2 3 4 5 6 7 8 9 10 J Q K", "4 7", 3, r"Move 2 \(7, seat 2's\).*7 : 4 = 1 remainder 3"),
        ("A 2 3 4 5 6 7 8 9 10 J Q K", "4 J=11", 3, "Move 2 .* jack is not thrown.* had A J Q K"),
        ("A 2 3 4 4 4 4 8 9 10 J Q K", "4 7", 3, "Move 1 .* every four in the deck"),
        ("A 2 3 4 5 6 7 8 9 10 J Q K", "4 *=8", 3, "Move 2 .* Try --jokers 2"),
        ("A 3 4 5 6 8 J Q K", "2 A 7 J=10 10 2 2 A", 2, "Move 8 .* already played its ace"),
        ("A 3 4 5 7 8 J Q K", "2 A 9 J=10 10 2 6 3", 2, "Move 8 .* threw on 9 at move 4"),
        ("3 4 5 6 7 8 9 10 Q K", "A 2 2 4 J=10 5", 2, r"Move 5 \(J=10, yours\).* the hand was"),
        ("A 2 3 4 5 6 7 8 9 10 J Q K", "4 8 2", 3, "seat 1.* should hold 12 cards, not 13"),
        ("A 2 3 J Q K", "", 2, "add --hand-size 2"),
        ("2 3 4 5 6 7 8 9 10 J Q K", "", 2, "must still hold your ace"),
        ("A 2 3 4 5 6 7 8 9 J Q K *", "", 2, "1 joker, but the deck has 0"),
    ],
)
def test_an_impossible_history_is_refused_at_its_first_impossible_move(hand, played, seats, words):
    with pytest.raises(BadInput, match=words):
        follow(parse_cards(hand), parse_moves(played), Setup(seats), STANDARD)


def test_a_throw_is_refused_when_the_other_cards_cannot_fill_the_hand():
    # On a 1 every number fits, so nobody who still has a number card can throw.
    hand, readings = parse_cards("2 3 4 5 6 7 8 9 10 J Q K"), Readings(hold_back="ace-and-joker")
    with pytest.raises(BadInput, match=r"Move 2 .* too few unseen cards"):
        follow(hand, parse_moves("A J=11"), Setup(2), readings)


@pytest.mark.parametrize(
    ("played", "words"), [("2 J=11 J=11 Q Q K", "is over"), ("2 J=11 J=11 Q Q K A", "Move 7")]
)
def test_a_finished_game_gets_no_advice(played, words):
    with pytest.raises(BadInput, match=words):
        follow(
            parse_cards("A K"), parse_moves(played), Setup(2, 0, 1), Readings(hold_back="anything")
        )


@pytest.mark.slow
def test_the_advised_player_beats_sensible_ones():
    assert strength.against_sensible(Setup(3), STANDARD, 960, 1).rate.low > 1 / 3
