"""`ask` against a list of every moment of a small game, made by the plain rules."""

from functools import cache
from itertools import combinations

import pytest

from tests.sweeps import pairwise
from tests.verify.delkonge.small_deals import every_deal
from verify.delkonge import rules as delkonge
from verify.delkonge.proofs import ask as delkonge_ask
from verify.engines.ask import search
from verify.engines.ask.expression import evaluator
from verify.engines.ask.parse import parse
from verify.engines.smt.booleans import negate
from verify.kongens_gull import rules as gull
from verify.kongens_gull.notation import NextRound, Out
from verify.kongens_gull.proofs import ask as gull_ask

DELKONGE = delkonge_ask.Games(delkonge.Setup(2, 1, 1), delkonge.STANDARD)
LENIENT = delkonge_ask.Games(
    delkonge.Setup(2, 0, 1), delkonge.Readings("forbidden", "playable", "anything", "free-lead")
)
GULL = gull_ask.Games(gull.Setup(2, True, 2, (3,), (2, 0, 0)), gull.STANDARD)
CARRIED = gull_ask.Games(
    gull.Setup(3, False, 2, (2, 5), (0, 0, 0)), gull.Readings("left-behind", leftover="carried")
)
OF_DELKONGE = [
    "any(out(s) and played(s) == 0 for s in seats)",
    "over and cards(winner) == 1",
    "over and winner == 1 and thrown(1) == 1",
    'holds(turn, "J") and not holds(turn, "Q")',
    "moves_made == 9",
    "moves_made > 9",
    "top == 7 and copies(2, 7) == 1 and played(1) == 2",
    "played(1) - played(2) > 2",
]
OF_GULL = [
    "any(wins(s) and bank(s) == 0 for s in seats)",
    "bank(1) >= 7",
    "bank(2) > 14",
    "caught and round == 2 and drawn == 3",
    "remainder > inside * held and guards == 0 and out(1)",
    'deck == 0 and showing("*") + in_deck(3) == 1',
    "over and sum(wins(s) for s in seats) == 1 and bank(1) == 1",
]


@cache
def every_delkonge_moment(games):
    moments = list(map(delkonge_ask.Moment.at_start, every_deal(games.setup)))
    seen = set()
    for now in moments:
        if (key := (now.position, tuple(sorted(now.movers)))) not in seen:
            seen.add(key)
            moves = delkonge.legal_moves(now.position, games.readings)
            moments += [now.after(move, games.readings) for move in moves]
    return moments


@cache
def every_gull_moment(games):
    moments = [gull_ask.Moment.at_start(games.setup, games.readings)]
    for now in moments:
        table = now.table
        groups = (each for n in range(9) for each in combinations(table.inside, n))
        words = {
            gull.Phase.DRAW: set(table.deck),
            gull.Phase.CHOICE: map(Out, groups),
            gull.Phase.ENDED: [] if now.over() else [NextRound()],
        }
        moments += map(now.after, words[table.phase])
    return moments


def assert_agrees(games, moments, text):
    goal = parse(text, games.vocabulary)
    meeting = [moment for moment in moments if evaluator(moment)(goal)]
    answer = search.ask(games, "can", goal)
    assert answer.answer == ("yes" if meeting else "no")
    if meeting:
        fewest = min(moment.length for moment in meeting)
        shortest = [moment for moment in meeting if moment.length == fewest]
        assert answer.shortest
        return answer.witness, shortest
    return None, []


@pytest.fixture(params=["search-first", pytest.param("induction-first", marks=pytest.mark.slow)])
def _either_order(request, monkeypatch):
    if request.param == "induction-first":
        monkeypatch.setattr(search, "HEAD_START_UNITS", -1)


@pytest.mark.usefixtures("_either_order")
@pytest.mark.parametrize("text", OF_DELKONGE)
@pytest.mark.parametrize("games", [DELKONGE, pytest.param(LENIENT, marks=pytest.mark.full)])
def test_delkonge_agrees_with_enumeration(games, text):
    witness, shortest = assert_agrees(games, every_delkonge_moment(games), text)
    if witness:
        assert len(witness.moves) == shortest[0].length
        assert witness.moves <= min(moment.line.moves for moment in shortest)


def gull_order(moment):
    def key(word):
        if isinstance(word, Out):
            return sum(2**seat for seat in word.seats)
        return 0 if isinstance(word, NextRound) else word

    last = moment.words[-1]
    return not isinstance(last, int), isinstance(last, NextRound), list(map(key, moment.words))


@pytest.mark.usefixtures("_either_order")
@pytest.mark.parametrize("text", OF_GULL)
@pytest.mark.parametrize("games", [GULL, pytest.param(CARRIED, marks=pytest.mark.slow)])
def test_kongens_gull_agrees_with_enumeration(games, text):
    witness, shortest = assert_agrees(games, every_gull_moment(games), text)
    if witness:
        assert witness == min(shortest, key=gull_order).witness()


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(delkonge.Readings.every(), rest="full"))
def test_delkonges_invariants_are_proved(readings):
    assert search.invariants_hold(delkonge_ask.Games(delkonge.Setup(3, 1, 1), readings), set())


@pytest.mark.slow
@pytest.mark.parametrize("readings", pairwise(gull.Readings.every(), rest="full"))
@pytest.mark.parametrize("name", ["held", "bank"])
def test_kongens_gulls_invariants_are_proved(readings, name):
    assert search.invariants_hold(gull_ask.Games(gull.Setup(3, True), readings), {name})


def test_a_false_invariant_proves_nothing():
    class Mistaken(gull_ask.Games):
        def invariants(self, state, names):
            return [*super().invariants(state, names), negate(state.caught())]

    games = Mistaken(GULL.setup, GULL.readings)
    answer = search.ask(games, "can", parse("caught", games.vocabulary))
    assert (answer.answer, answer.witness.history) == ("yes", (11, 11))


def test_without_effort_there_is_an_example_or_no_answer(monkeypatch):
    monkeypatch.setattr(search, "SEARCH_UNITS", 1000)
    monkeypatch.setattr(search, "INDUCTION_UNITS", 0)
    possible = search.ask(GULL, "can", parse("bank(1) >= 7", GULL.vocabulary))
    assert (possible.answer, possible.shortest) == ("yes", False)
    assert possible.values["bank"][0] >= 7
    assert search.ask(GULL, "can", parse("bank(2) > 14", GULL.vocabulary)).answer == "undecided"
