"""The kinds about Kongens gull, against arithmetic that is written out here."""

import json
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explain.chance import Chance
from explain.document.blocks import as_plain
from explain.exercises.kind import LEVELS, Context, Difficulty
from explain.exercises.wording import Numbers
from explain.kongens_gull.exercises.accounts import Accounts
from explain.kongens_gull.exercises.how_many import HowMany
from explain.kongens_gull.exercises.risk import BustChance, StayOrGo
from explain.kongens_gull.exercises.sharing import Share
from explain.language.norsk import LANGUAGES
from verify.errors import BadInput, Disagreement
from verify.kongens_gull.rules import Readings
from verify.readings import HouseRules

KINDS = SHARE, HOW_MANY, LEDGER, BUST, STAY = (
    Share(),
    HowMany(),
    Accounts(),
    BustChance(),
    StayOrGo(),
)
READINGS = [
    Readings(*choice)
    for choice in product(("pooled", "left-behind"), ("floor", "only-even"), ("shared", "kept"))
]
WORTH = {"A": 1} | {str(n): n for n in range(2, 11)}
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)


def deck_after(cards):
    deck = [*WORTH, "J", "Q", "K"] * 4
    for card in cards:
        deck.remove(card)
    return deck


def expected_answer(kind, situation, readings):
    """Or the part of it that the pupil is marked on."""
    pooled = readings.remainder == "pooled"
    if kind is SHARE:
        gold, lying, players = (situation[key] for key in ("gold", "remainder", "players"))
        each = (gold + lying * pooled) // players
        return {"each": each, "remainder": gold + lying - each * players}
    if kind is HOW_MANY:
        gold = situation["gold"]
        fits = [n for n in range(2, 9) if gold % n == situation["remainder"]]
        return {"players": [n for n in fits if situation.get("each") in (None, gold // n)]}
    if kind is LEDGER:
        inside, held, lying, newest = situation["players"], 0, 0, ""
        banked = [0] * inside
        for word in situation["history"].split():
            if word in WORTH:
                each = (WORTH[word] + lying * pooled) // inside
                held, lying = held + each, lying + WORTH[word] - each * inside
            elif word.startswith("out:"):
                seats = word[4:].split(",")
                even = readings.leavers == "floor" or lying % len(seats) == 0
                offered = readings.after_guard == "shared" or newest in WORTH
                each = lying // len(seats) * (even and offered)
                inside, lying = inside - len(seats), lying - each * len(seats)
                for seat in seats:
                    banked[int(seat) - 1] = held + each
            newest = word
        return {"banked": banked}
    deck = deck_after(situation["cards"])
    safe = [card for card in deck if card in WORTH or card not in situation["cards"]]
    if kind is BUST:
        return {"probability": str(1 - Fraction(len(safe), len(deck)))}
    held = situation["held"]
    mean = Fraction(sum(held + WORTH.get(card, 0) for card in safe), len(deck))
    return {"expected": str(mean), "best": "stay" if mean > held else "leave"}


def drawn(kind, context, difficulty, seed):
    chance = Chance(seed)
    return next(filter(None, (kind.draw(context, difficulty, chance) for _ in range(3000))))


@each_kind
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_an_exercise_is_right_and_fit_to_print(kind, data):
    year, level, readings, difficulty, language = (
        data.draw(st.sampled_from(choices))
        for choices in (kind.years, LEVELS, READINGS, Difficulty, LANGUAGES)
    )
    context, seed = Context(year, level, HouseRules.of(readings)), data.draw(st.integers(0, 9999))
    if kind.refusal(context):
        assert (kind, level, readings.remainder) == (SHARE, 3, "left-behind")
        return
    situation = drawn(kind, context, difficulty, seed)
    answer = kind.solve(situation, context)
    assert expected_answer(kind, situation, readings).items() <= answer.items()
    kind.confirm(situation, answer, context)
    assert kind.read_situation(json.loads(json.dumps(situation)), context) == situation

    wording = kind.word(situation, answer, context, language, Chance(seed))
    assert wording.picture.drawing.width <= 600 and wording.picture.drawing.height <= 150
    wrong = [mistake.answer for mistake in wording.mistakes]
    assert len({*wrong, wording.short_answer}) == len(wrong) + 1
    response = wording.quiz.response
    if isinstance(response, Numbers):
        assert all(field.value not in dict(field.wrong) for field in response.fields)
    else:
        right = sum(option.correct for option in response.options)
        assert right == (len(answer["players"]) if response.several else 1)
    if quick := wording.quick:
        assert len(quick.question) <= 120
        assert 2 <= len({option.text for option in quick.options}) == len(quick.options) <= 4


@each_kind
def test_every_part_of_an_answer_is_confirmed(kind):
    context = Context(kind.years[-1], 3)
    situation = drawn(kind, context, Difficulty.HARD, 1)
    answer = kind.solve(situation, context)
    for key, value in answer.items():
        wrong = value[:-1] if isinstance(value, list | str) else value + 1
        with pytest.raises(Disagreement):
            kind.confirm(situation, answer | {key: wrong}, context)


@pytest.mark.parametrize("year", SHARE.years)
def test_the_levels_of_sharing_differ(year):
    for difficulty, seed in product(Difficulty, range(10)):
        even, odd, carried = (drawn(SHARE, Context(year, n), difficulty, seed) for n in LEVELS)
        assert even["remainder"] == odd["remainder"] == 0
        assert even["gold"] % even["players"] == 0 < odd["gold"] % odd["players"]
        gold, players = carried["gold"], carried["players"]
        assert (gold + carried["remainder"]) // players > gold // players


@pytest.mark.slow
@each_kind
def test_every_level_fills_a_sheet_with_varied_answers(kind):
    for year, level, readings in product(kind.years, LEVELS, READINGS):
        context, found = Context(year, level, HouseRules.of(readings)), {}
        if kind.refusal(context):
            continue
        for seed in range(40):
            situation = drawn(kind, context, Difficulty.ANY, seed)
            found[str(situation)] = str(kind.solve(situation, context))
        assert len(found) > 20 and len(set(found.values())) > 2, context


@pytest.mark.parametrize(
    ("kind", "fields", "short"),
    [
        (SHARE, {"gold": 9, "thieves": 4}, "2 rest 1"),
        (SHARE, {"gold": 2, "players": 5}, "0 rest 2"),
        (SHARE, {"gold": 9, "players": 4, "remainder": 3}, "3"),
        (HOW_MANY, {"gold": 25, "remainder": 1}, "2, 3, 4, 6, 8"),
        (HOW_MANY, {"gold": 24, "each": 6}, "4"),
        (LEDGER, {"players": 3, "history": "8 J out:1,3 9 J"}, "3, 0"),
        (BUST, {"cards": "7 J 5 Q"}, "1/8"),
        (BUST, {"cards": "7 5"}, "0"),
        (STAY, {"cards": "7 J 5 Q", "held": 6}, "9,58 bli"),
        (STAY, {"cards": "J 7 5 Q"}, "14,83 bli"),
    ],
)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_teachers_own_situation_is_solved(kind, fields, short, language):
    context = Context(kind.years[-1], 3)
    situation = kind.read_situation(fields, context)
    answer = kind.solve(situation, context)
    kind.confirm(situation, answer, context)
    assert kind.word(situation, answer, context, language, Chance(0)).short_answer == short


def test_a_tie_is_called_a_tie():
    context = Context(9, 3)
    situation = STAY.read_situation({"cards": "J Q K 10 9 3", "held": 22}, context)
    answer = STAY.solve(situation, context)
    assert answer == {"expected": "22", "best": "either", "leave_from": 23}
    assert "like godt" in as_plain(STAY.word(situation, answer, context, "nb", Chance(0)).answer)


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        (SHARE, {"gold": 9}, "'players' is missing"),
        (SHARE, {"gold": 9, "players": 9}, "from 2 to 8"),
        (SHARE, {"gold": 9, "players": 4, "thieves": 4}, "mean the same"),
        (SHARE, {"gold": 9, "players": 8, "remainder": 8}, "would have been shared"),
        (HOW_MANY, {"gold": 23, "remainder": 0}, "No number of thieves"),
        (LEDGER, {"players": 3, "history": "7 4"}, "Nobody leaves"),
        (LEDGER, {"players": 3, "history": "7 out:4"}, "no seat 4"),
        (BUST, {"cards": "J 7 J"}, "already caught"),
        (BUST, {"cards": "7 7 7 7 7"}, "5 sevens, but a deck has only 4"),
        (BUST, {"cards": "7 *"}, "no joker"),
        (STAY, {"cards": "J 7 5", "held": 13}, "Try 12"),
    ],
)
def test_what_cannot_arise_is_rejected_with_the_reason(kind, fields, reason):
    with pytest.raises(BadInput, match=reason):
        kind.read_situation(fields, Context(kind.years[-1], 3))
