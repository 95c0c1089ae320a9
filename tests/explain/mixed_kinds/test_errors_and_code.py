import json
from itertools import pairwise, product

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from explain.chance import Chance
from explain.exercises.kind import LEVELS, Context, Difficulty
from explain.language.norsk import LANGUAGES
from explain.mixed_kinds.find_the_error import FindTheError
from explain.mixed_kinds.read_code import ReadCode
from verify.delkonge import rules as delkonge
from verify.delkonge.notation import parse_move, parse_position
from verify.errors import BadInput, Disagreement
from verify.kongens_gull import rules as gull
from verify.readings import HouseRules

ERROR, CODE = FindTheError(), ReadCode()
seeded = settings(max_examples=120, derandomize=True, deadline=None)
cases = st.tuples(
    st.builds(
        Context,
        st.just(8),
        st.sampled_from(LEVELS),
        st.builds(
            HouseRules.of,
            st.sampled_from(list(delkonge.Readings.every())),
            st.sampled_from(list(gull.Readings.every())),
        ),
    ),
    st.sampled_from(Difficulty),
    st.integers(0, 10**6),
    st.sampled_from(LANGUAGES),
)


def drawn(kind, context, difficulty, chance):
    return next(filter(None, (kind.draw(context, difficulty, chance) for _ in range(1000))))


def exercise(kind, case):
    context, difficulty, seed, language = case
    given = drawn(kind, context, difficulty, Chance(seed))
    answer = kind.solve(given, context)
    kind.confirm(given, answer, context)
    wording = kind.word(given, answer, context, language, Chance(seed))
    answers = [wording.short_answer, *(mistake.answer for mistake in wording.mistakes)]
    assert len(set(answers)) == len(answers) > 1
    if quick := wording.quick:
        assert len(quick.question) <= 120
        assert 2 <= len({option.text for option in quick.options}) == len(quick.options) <= 4
        assert sum(option.correct for option in quick.options) == 1
    return given, answer, wording


def soundness(given, context):
    if given["record"] == "row":
        for top, card in pairwise(map(int, given["cards"])):
            barred = top == card and context.rules[delkonge.Readings].equal == "forbidden"
            yield max(top, card) % min(top, card) == 0 and not barred
    elif given["record"] == "game":
        position = parse_position(given["position"])
        for move in map(parse_move, given["moves"]):
            yield move in delkonge.legal_moves(position, context.rules[delkonge.Readings])
            position = delkonge.play(position, move, context.rules[delkonge.Readings])
    else:
        before = 0
        for step in given["steps"]:
            shared = step["gold"] + before * (context.rules[gull.Readings].remainder == "pooled")
            each = shared // step["players"]
            left = step["gold"] + before - each * step["players"]
            yield (step["each"], step["left"]) == (str(each), left)
            before = step["left"] * given["carried"]


@seeded
@for_all(cases)
def test_exactly_the_keys_step_is_faulty(case):
    given, answer, _ = exercise(ERROR, case)
    faults = [step for step, sound in enumerate(soundness(given, case[0]), 1) if not sound]
    assert faults == [answer["step"]]
    with pytest.raises(Disagreement):
        ERROR.confirm(given, {"step": answer["step"] + 1}, case[0])


def test_a_second_fault_is_caught():
    given = {"record": "row", "cards": ["4", "6", "3", "5"]}
    with pytest.raises(Disagreement):
        ERROR.confirm(given, {"step": 1}, Context(5, 1))


@seeded
@for_all(cases)
def test_the_listing_on_the_sheet_prints_the_keys_answer(case):
    given, answer, wording = exercise(CODE, case)
    printed = []
    exec(wording.blocks[0].code, {"print": lambda *values: printed.extend(values)})
    assert printed == answer["prints"]
    assert wording.short_answer == " ".join(map(str, printed))
    with pytest.raises(Disagreement):
        CODE.confirm(given, {"prints": [*printed[:-1], printed[-1] + 1]}, case[0])


@pytest.mark.parametrize(("kind", "level"), list(product((ERROR, CODE), LEVELS)))
@pytest.mark.parametrize("difficulty", list(Difficulty)[:3])
def test_every_stage_has_many_exercises_under_the_strictest_rules(kind, level, difficulty):
    strict = delkonge.Readings(equal="forbidden", hold_back="anything")
    context, chance = (
        Context(8, level, HouseRules.of(strict, gull.Readings("left-behind"))),
        Chance(1),
    )
    pool = {json.dumps(drawn(kind, context, difficulty, chance)) for _ in range(30)}
    assert len(pool) > 13
    assert len({json.dumps(kind.solve(json.loads(one), context)) for one in pool}) > 1


@pytest.mark.parametrize("kind", [ERROR, CODE])
def test_a_teachers_own_is_refused(kind):
    with pytest.raises(BadInput, match="no situations of your own"):
        kind.read_situation({"code": "print(1)"}, Context(8, 3))
