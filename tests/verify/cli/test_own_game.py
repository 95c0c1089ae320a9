import doctest
import re
from pathlib import Path

import pytest

from tests import ROOT

TUTORIAL = (ROOT / "docs/guides/your-own-game.md").read_text()
GAME = re.search(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)[1]


def test_the_tutorial_works_as_written(verify, monkeypatch):
    Path("del_ned.py").write_text("".join(re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)))
    command = re.search(r"```sh\nverify (.*)\n", TUTORIAL)[1].split()
    assert "Seat 1 can force a win, by playing 1 or 3" in verify(*command).text
    report = verify(*command, "--json").json
    assert report["claims"][0]["verdict"] == "holds"
    assert report["solve"]["winning_moves"] == ["1", "3"]

    monkeypatch.syspath_prepend(Path.cwd())
    session = doctest.DocTestParser().get_doctest(TUTORIAL, {}, "tutorial", None, 0)
    assert doctest.DocTestRunner().run(session) == (0, len(session.examples))


def changed(old, new):
    assert old in GAME
    Path("game.py").write_text(GAME.replace(old, new))
    return ["model", "game.py:DelNed"]


@pytest.mark.workers
def test_endless_play_is_refuted_with_a_cycle(verify):
    command = changed("state[0] - move,", "print('noise') or max(state[0] - move, 2),")
    outcome = verify(*command, "--json")
    witness = outcome.json["claims"][0]["witness"]
    assert (outcome.status, outcome.json["solve"]["forced_winner"]) == (1, None)
    assert witness["states"][-1] == witness["states"][witness["cycle_start"]]
    assert "for ever" in verify(*command).text


@pytest.mark.parametrize(
    ("old", "new", "fragments"),
    [
        (
            "state[0] - move,",
            "1 // 0,",
            ["play((12, 1), 1)", "ZeroDivisionError", "game.py, line 12"],
        ),
        ("return (12, 1)", "return [12, 1]", ["not hashable"]),
        ("return (12, 1)", "raise SystemExit(0)", ["SystemExit"]),
        ("state[0] - move,", "state[0] - __import__('random').randint(1, move),", ["random"]),
        ("def winner", "def loser", ["no method winner"]),
        ("class DelNed:", "class Delned:", ["Did you mean 'Delned'"]),
        ("class DelNed:", "class DelNed", ["SyntaxError", "line 1"]),
        ("return 3 - state[1]", "return 'X'", ["no seat"]),
        ("    def initial", "    def __init__(self, n): pass\n    def initial", ["DelNed()"]),
    ],
)
def test_faulty_game_gets_a_clear_message(verify, old, new, fragments):
    verify(*changed(old, new)).assert_refused(*fragments)


@pytest.mark.parametrize(
    ("old", "new", "limit"),
    [
        ("state[0] - move,", "state[0] + 1,", ["--max-states", 500]),
        ("return (12, 1)", "while True: pass", ["--timeout", 1]),
        (
            "return [d for d in range(1, state[0])",
            "return [d for d in iter(lambda: 1, 0)",
            ["--timeout", 1],
        ),
    ],
)
def test_game_that_never_ends_is_undecided(verify, old, new, limit):
    outcome = verify(*changed(old, new), *limit, "--json")
    assert (outcome.status, outcome.json["claims"][0]["verdict"]) == (3, "undecided")


@pytest.mark.parametrize("target", ["game.py", "missing.py:Game"])
def test_bad_target(verify, target):
    verify("model", target).assert_refused(".py")


def test_forced_win_names_its_assumption_and_a_clean_game_has_no_notes(verify):
    command = changed("DelNed", "DelNed")
    assert "This assumes open information" in verify(*command).text
    assert verify(*command, "--json").json["notes"] == []


def test_ending_without_a_winner_gets_a_note_and_changes_no_verdict(verify):
    command = changed("return 3 - state[1]", "return None if state[1] == 1 else 1")
    outcome = verify(*command)
    assert outcome.status == 0
    assert "no winner, in 1 of its 2 final states. The nearest is (1, 1)" in outcome.text


def test_random_set_up_is_seeded_and_noted(verify):
    drawn = "    start = __import__('random').randint(10, 60)\n    def initial(self):\n"
    old = "    def initial(self):\n        return (12, 1)"
    command = changed(old, drawn + "        return (self.start, 1)")
    first, again = (verify(*command, "--seed", 4, "--json").json for _ in range(2))
    assert first == again and "that draw alone (--seed 4)" in first["notes"][0]
