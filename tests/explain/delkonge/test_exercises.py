import json
from functools import cache
from itertools import pairwise, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explain.chance import Chance
from explain.delkonge.endgames.history import history
from explain.delkonge.exercises.chain import Chain
from explain.delkonge.exercises.factors import Factors
from explain.delkonge.exercises.fitting import WhichCards, WhichTop
from explain.delkonge.exercises.winning_move import WinningMove
from explain.document.blocks import as_plain
from explain.exercises.kind import LEVELS, Context, Difficulty
from tests.verify.delkonge.wins.test_hidden import brute_force
from verify.cards import parse_card
from verify.delkonge import rules
from verify.delkonge.notation import format_move, parse_hidden_position, parse_position
from verify.delkonge.rules import Readings
from verify.errors import BadInput, Disagreement
from verify.readings import HouseRules

KINDS = [WhichCards(), WhichTop(), Chain(), Factors(), WinningMove()]
READINGS = [
    Readings(equal=equal, faces=faces, hold_back=hold_back)
    for equal, faces, hold_back in product(
        ("allowed", "forbidden"), ("thrown", "playable"), ("nothing", "ace-and-joker", "anything")
    )
]
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)


def drawn(kind, context, difficulty, chance):
    difficulties = [difficulty] * 300 + [Difficulty.ANY] * 3000
    return next(filter(None, (kind.draw(context, now, chance) for now in difficulties)))


def value(card):
    return 1 if card == "A" else int(card)


def oracle(kind, situation, readings):
    def fit(a, b):
        return max(a, b) % min(a, b) == 0 and (a != b or a == 1 or readings.equal == "allowed")

    @cache
    def wins(position):
        moves = rules.legal_moves(position, readings)
        later = [wins(rules.play(position, move, readings)) for move in moves]
        return (any if position.turn == 1 else all)(later) if moves else position.turn == 1

    match situation:
        case {"top": top, "cards": cards}:
            return {"cards": [card for card in cards if fit(value(card), top)]}
        case {"fit": good, "misfit": bad, "highest": highest}:
            tops = range(2, highest + 1)
            return {
                "tops": [t for t in tops if [c for c in good + bad if fit(value(c), t)] == good]
            }
        case {"first": first, "cards": cards}:
            rows = {(first, *order) for order in permutations(cards)}
            (row,) = (r for r in rows if all(fit(value(a), value(b)) for a, b in pairwise(r)))
            return {"row": list(row)}
        case {"tops": tops, "cards": cards}:
            asked = list(map(value, cards)) or range(1, 101 if max(tops) > 13 else 14)
            return {"values": [v for v in asked if all(fit(v, top) for top in tops)]}
        case {"position": text, "unseen": unseen}:
            (move,) = brute_force(parse_hidden_position(text, map(parse_card, unseen)), readings)
            return {"move": format_move(move)}
    start = parse_position(situation["position"])
    moves = rules.legal_moves(start, readings)
    (move,) = (move for move in moves if wins(rules.play(start, move, readings)))
    return {"move": format_move(move)}


@every_kind
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_drawn_exercise_is_right_and_well_formed(kind, data):
    def pick(items):
        return data.draw(st.sampled_from(items))

    context = Context(pick(kind.years), pick(LEVELS), HouseRules.of(pick(READINGS)))
    chance = Chance(data.draw(st.integers(0, 10**6)))
    situation = drawn(kind, context, pick(Difficulty), chance)
    answer = kind.solve(situation, context)
    assert answer == oracle(kind, situation, context.rules[Readings])
    kind.confirm(situation, answer, context)
    assert kind.read_situation(situation, context) == situation

    wording = kind.word(situation, answer, context, pick(("nb", "nn")), chance)
    wrong = [mistake.answer for mistake in wording.mistakes]
    right = [span.text for span in wording.answer if span.style == "strong"]
    assert len({*wrong, *right}) == len(wrong) + 1
    options = wording.quiz.response.options
    assert len({option.text for option in options}) == len(options) > 1
    correct = sum(option.correct for option in options)
    assert correct == 1 or (correct > 1 and wording.quiz.response.several)
    assert wording.picture is None or wording.picture.drawing.width <= 600


@every_kind
def test_confirm_refuses_another_exercises_answer(kind):
    context, chance = Context(kind.years[0], 2), Chance(1)
    situation = drawn(kind, context, Difficulty.ANY, chance)
    answers = (kind.solve(drawn(kind, context, Difficulty.ANY, chance), context) for _ in range(50))
    wrong = next(answer for answer in answers if answer != kind.solve(situation, context))
    with pytest.raises(Disagreement):
        kind.confirm(situation, wrong, context)


@pytest.mark.parametrize(
    ("kind", "situation", "answer"),
    [
        (Chain(), {"first": "2", "cards": ["4", "8"]}, {"row": ["2", "4", "8"]}),
        (WinningMove(), {"position": "4 8 K / 7 K @ 2"}, {"move": "4"}),
    ],
)
def test_confirm_refuses_an_answer_that_is_one_of_several(kind, situation, answer):
    with pytest.raises(Disagreement):
        kind.confirm(situation, answer, Context(8, 1))


@pytest.mark.parametrize("level", LEVELS)
def test_a_drawn_position_comes_from_a_full_deal(level):
    for readings in READINGS:
        situation = drawn(
            WinningMove(), Context(8, level, HouseRules.of(readings)), Difficulty.ANY, Chance(level)
        )
        unseen = map(parse_card, situation.get("unseen", ()))
        seen = parse_hidden_position(situation["position"], unseen)
        position = seen.opened(min(seen.other.draws()))
        deal, moves = history(position, readings)
        shares = [[rank for rank in hand if 2 <= rank <= 10] for hand in deal.hands]
        assert deal == rules.dealt(shares)
        assert list(map(len, shares)) == [9, 9]
        assert max(map((shares[0] + shares[1]).count, range(2, 11))) <= 4
        end = rules.replay(deal, moves, readings)[-1]
        assert (end.hand, end.top) == (position.hand, position.top)
        assert sorted(end.hands) == sorted(position.hands)


def test_nobody_has_thrown_while_holding_the_ace():
    assert history(parse_position("A 2 K / 3 K @ 4"), Readings()) is None


def test_a_teachers_position_is_explained_against_every_reply():
    kind, context = WinningMove(), Context(8, 3)
    situation = kind.read_situation({"position": "A 2 K / J K"}, context)
    answer = kind.solve(situation, context)
    assert answer == {"move": "2"}
    _, wins, loses = map(as_plain, kind.word(situation, answer, context, "nb", Chance()).steps)
    assert "knekten som 10" in wins
    assert "knekten som 11" in wins
    assert loses.endswith("knekten som 11, og du må kaste kongen.")


def test_a_teachers_cards_may_be_one_text():
    kind, context = WhichCards(), Context(4, 3)
    situation = kind.read_situation({"top": 6, "cards": "2 4 9"}, context)
    assert kind.solve(situation, context) == {"cards": ["2"]}


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        (WhichCards(), {"top": 6, "cards": "2 Q"}, "queen"),
        (WhichCards(), {"top": 6, "cards": "6 6 6 6"}, "5 sixes"),
        (WhichTop(), {"fit": "7 9"}, "No top card"),
        (Chain(), {"first": 2, "cards": "4 8"}, "More than one"),
        (Chain(), {"first": 2, "cards": "4 7"}, "cannot all be laid"),
        (Factors(), {"tops": "5 7"}, "Only the ace"),
        (WinningMove(), {"position": "4 8 K / 7 K @ 2"}, "More than one"),
        (WinningMove(), {"position": "4 8 K / 2 J Q K @ 2"}, "No move"),
        (WinningMove(), {"position": "4 K / K @ 2"}, "only one move"),
        (WinningMove(), {"position": "A 2 3 4 5 6 7 8 9 10 J Q K / A 2 J Q K"}, "too big"),
    ],
)
def test_a_situation_without_a_proper_answer_is_refused(kind, fields, reason):
    with pytest.raises(BadInput, match=reason):
        kind.read_situation(fields, Context(kind.years[0], 3))


@pytest.mark.slow
@every_kind
def test_every_level_fills_a_sheet_under_every_reading(kind):
    for level, readings in product(LEVELS, READINGS):
        context, chance, pool = (
            Context(kind.years[0], level, HouseRules.of(readings)),
            Chance(level),
            {},
        )
        for _ in range(3000):
            if len(pool) < 18 and (situation := kind.draw(context, Difficulty.ANY, chance)):
                pool[json.dumps(situation)] = json.dumps(kind.solve(situation, context))
        assert len(pool) == 18, (level, HouseRules.of(readings))
        assert len(set(pool.values())) > 2, (level, HouseRules.of(readings))
