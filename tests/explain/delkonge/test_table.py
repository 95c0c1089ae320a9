"""What Delkonge's practice page is given. The _engine and _browser tests play it."""

import os
import re
import subprocess
import sys
from functools import cache

import pytest

from explain.delkonge.endgames.history import history
from explain.delkonge.table import puzzles as delkonge_puzzles
from explain.delkonge.table import strength
from explain.delkonge.table.lookups import MOVES
from explain.delkonge.table.phrases import hidden_throw
from explain.delkonge.table.puzzles import OPPONENT, PUPIL, ladder
from explain.language import norsk
from tests.explain.table.pages import data_of
from tests.explain.table.pages import delkonge_page as page_of
from verify.cards import FACES, JACK, JOKER, KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.rules import STANDARD, VALUES, Game, Move, Readings
from verify.engines.search.results import Solution
from verify.engines.search.solve import solve
from verify.errors import Disagreement, LimitReached

OPPOSITE = Readings("forbidden", "playable", "anything", "free-lead", "any")
# A puzzle has two players and no jokers, so the other two questions never come up in it.
FOR_TWO = [r for r in Readings.every() if (r.after_king, r.joker) == ("thirteen", "fitting")]


def reason(said, move, top):
    return said[f"why.{MOVES.index(move)}.{top}"].replace("`", "")


@pytest.mark.parametrize(("seed", "readings"), list(enumerate(FOR_TWO)), ids=str)
def test_every_verdict_of_every_puzzle_agrees_with_the_graph_solver(seed, readings):
    solved = cache(lambda position: solve(Game(position, readings)))
    puzzles = ladder(readings, seed)
    assert [puzzle.length for puzzle in puzzles] == [1, 1, 2, 2, 3, 3, 4, 5]
    for start, length, turns in puzzles:
        assert solved(start).winning_moves == (turns[start].best,)
        assert len(solved(start).line[::2]) == length
        assert len({move.rank for move in turns[start].outcomes} - {KING}) > 1
        assert history(start, readings)
        for position, (outcomes, best) in turns.items():
            assert tuple(outcomes) == rules.legal_moves(position, readings)
            winning = tuple(move for move, outcome in outcomes.items() if outcome.wins)
            assert winning == solved(position).winning_moves
            assert best in (winning or outcomes)
            for move, (wins, reply, then) in outcomes.items():
                end = rules.replay(position, [move, reply] if reply else [move], readings)[-1]
                assert solved(end).forced_winner == (PUPIL if wins else OPPONENT)
                assert then in turns if rules.winner(end) is None else then is None
                assert then in (end, None)


def test_a_puzzle_that_the_second_solver_doubts_is_not_given(monkeypatch):
    monkeypatch.setattr(delkonge_puzzles.plain, "solve", lambda game: Solution(OPPONENT, ()))
    with pytest.raises(Disagreement):
        ladder(STANDARD, 1)


def test_a_search_that_finds_no_puzzle_says_so(monkeypatch):
    monkeypatch.setattr(delkonge_puzzles, "_MOST_DRAWS", 1)
    with pytest.raises(LimitReached, match="another seed"):
        ladder(STANDARD, 1)


@pytest.mark.parametrize(
    ("readings", "language", "move", "top", "expected"),
    [
        (STANDARD, "nb", Move(9, 9), 4, "Nieren passer ikke, for 9 : 4 = 2 rest 1."),
        (STANDARD, "nn", Move(4, 4), 9, "Firaren passar ikkje, for 9 : 4 = 2 rest 1."),
        (STANDARD, "nb", Move(2, 2), 8, "Det passer, for 8 : 2 = 4."),
        (STANDARD, "nb", Move(JOKER, 5), 13, "Verdien 5 passer ikke, for 13 : 5 = 2 rest 3."),
        (STANDARD, "nb", Move(JACK, 10), 5, "Knekten kan bare kastes, ikke legges."),
        (OPPOSITE, "nb", Move(JACK, 10), 5, "Det passer, for 10 : 5 = 2."),
        (OPPOSITE, "nb", Move(JOKER, 5), 13, "Husregelen sier at jokeren ikke trenger å passe."),
        (OPPOSITE, "nb", Move(1, 1), 1, "Verdien 1 passer på alt."),
        (OPPOSITE, "nb", Move(6, 6), 6, "Sekseren passer ikke, for husregelen sier at lik verdi"),
    ],
)
def test_a_card_is_explained(readings, language, move, top, expected):
    said = data_of(page_of(readings, language, 1))["phrases"]
    assert reason(said, move, top).startswith(expected)


@pytest.mark.parametrize("language", norsk.LANGUAGES)
@pytest.mark.parametrize("readings", [STANDARD, OPPOSITE], ids=str)
def test_every_division_is_true_and_gives_the_verdict_of_the_rules(readings, language):
    said, divisions = data_of(page_of(readings, language, 1))["phrases"], 0
    for move in MOVES:
        for top in VALUES:
            text = reason(said, move, top)
            may_be_laid = move in rules.answers((move.rank,), top, readings)
            assert bool(re.search("pass[ea]r ikk|kast[ea]s", text)) != may_be_laid, text
            if found := re.search(r"(\d+) : (\d+) = (\d+)(?: rest (\d+))?", text):
                high, low, times, rest = map(int, found.groups("0"))
                assert sorted((move.value, top)) == [low, high]
                assert divmod(high, low) == (times, rest)
                assert may_be_laid == (rest == 0)
                divisions += 1
    assert divisions > 150


@pytest.mark.parametrize("readings", [STANDARD, OPPOSITE], ids=str)
def test_the_page_shows_that_the_strong_player_beats_the_weak(readings):
    share = strength.sensible_against_random(readings, 1)
    assert 0.5 < share.low < share.value < share.high
    shown = re.search('id="strengths">(.*?)</p>', page_of(readings, "nb", 1))[1]
    assert f"utvalg på {norsk.number(strength.GAMES)} spill" in shown
    assert f"mellom {norsk.percent(share.low)} og {norsk.percent(share.high)}" in shown


@pytest.mark.parametrize("readings", FOR_TWO, ids=str)
def test_the_reason_for_a_hidden_hands_throw_is_true_of_every_hand_and_the_strongest(readings):
    could_lay = {
        laid.rank
        for rank in (1, *NUMBERS, JOKER)
        for hand in [tuple(sorted((rank, *FACES)))]
        for top in VALUES
        for answers in [rules.answers(hand, top, readings)]
        if set(rules.hand_moves(hand, top, readings)) - set(answers)
        for laid in answers
    }
    expected = "always-allowed" if could_lay & set(NUMBERS) else "no-number"
    assert hidden_throw(readings) == (expected if could_lay else "forced")


def test_two_equal_players_come_out_even(monkeypatch):
    monkeypatch.setattr(players, "sensible_move", players.random_move)
    share = strength.sensible_against_random(STANDARD, 1)
    assert share.low < 0.5 < share.high


def test_the_page_is_small_and_states_its_house_rules():
    page = page_of(OPPOSITE, "nb", 1)
    assert len(page.encode()) < 300_000
    assert "Med husregler" in page
    assert page.count("Husregel:") == 4
    assert "du kan alltid velge å" in page
    assert not re.search("Med husregler|Husregel:", page_of(STANDARD, "nb", 1))


def test_every_shape_that_is_used_is_in_the_page():
    page = page_of(STANDARD, "nb", 1)
    used = set(re.findall(r'href=\\?"#([^"\\]+)', page))
    assert len(used) > 52
    assert used <= set(re.findall('id="([^"]+)"', page))


def test_the_command_writes_the_same_bytes_in_another_process(tmp_path):
    file = tmp_path / "delkonge.html"
    command = ["play", "delkonge", "--language", "nn", "--seed", "1", "-o", str(file)]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    subprocess.run([sys.executable, "-m", "explain", *command], env=environment, check=True)
    assert file.read_text(encoding="utf-8") == page_of(STANDARD, "nn", 1)


def test_another_seed_gives_other_puzzles_and_deals():
    first, second = (data_of(page_of(STANDARD, "nb", seed)) for seed in (1, 2))
    assert first["puzzles"] != second["puzzles"]
    assert first["seed"] != second["seed"]
