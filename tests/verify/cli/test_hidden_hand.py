import pytest


def test_solve_finds_the_move_that_beats_every_holding(verify):
    command = ("delkonge", "solve", "4 6 K / ? K @ 2", "--unseen", "9 3")
    report = verify(*command, "--json").json
    assert (report["position"], report["unseen"]) == ("4 6 K / ? K @ 2", ["3", "9"])
    assert report["winning_moves"] == ["4"]
    assert report["failures"] == [{"move": "6", "reply": "3", "beaten_by": ["3"]}]
    text = verify(*command).text
    assert "whatever is hidden, by playing 4" in text
    assert "If seat 2 hides 3, it answers 3 and wins" in text


def test_solve_says_when_only_open_hands_would_win(verify):
    outcome = verify("delkonge", "solve", "4 9 K / ? K @ 1", "--unseen", "3 8")
    assert outcome.status == 0
    assert "no single strategy" in outcome.text


def test_unseen_cards_without_a_hidden_one_change_nothing(verify):
    command = ("delkonge", "solve", "4 6 K / 3 K @ 2", "--json")
    assert verify(*command, "--unseen", "8 9").json == verify(*command).json


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["solve", "4 K / ? K"], "--unseen"),
        (["graph", "4 K / ? K"], "only solve"),
        (["moves", "? K / 4 K"], "another player's hand"),
        (["moves", "4 K / ? x"], "'x'"),
        (["solve", "? K / 4 K", "--unseen", "3"], "Only seat 2"),
        (["solve", "4 K / ? ? K", "--unseen", "3"], "at least 2"),
        (["solve", "4 K / ? 4 K", "--unseen", "4 4 4"], "5 fours"),
        (["solve", "4 K / ? K / 3 K", "--unseen", "3"], "two players"),
        (["solve", "4 K / ? ?", "--unseen", "3 K"], "no king"),
        (["solve", "4 K / ? Q K", "--unseen", "3 Q"], "more than one queen"),
        (["solve", "4 K / ? ? K", "--unseen", "A A 3"], "more than one ace"),
        (["solve", "4 K / ? K", "--unseen", "3 x"], "In --unseen"),
        (["solve", "4 K / ? K", "--unseen", "3", "--engine", "z3"], "open hands only"),
        (["solve", "4 K / ? K", "--unseen", "3", "--certificate", "c.json"], "open hands only"),
    ],
)
def test_bad_input_is_named(verify, words, reason):
    outcome = verify("delkonge", *words)
    assert outcome.status == 2
    assert reason in " ".join(outcome.err.split())
