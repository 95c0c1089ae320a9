from pathlib import Path

import networkx as nx
import pytest

from tests import ROOT
from verify.kongens_gull.rules import STANDARD

SMALL = ["--gold", "1 2 3 3", "--guards", "2 2 2"]


@pytest.fixture
def gull(verify):
    return lambda *arguments: verify("kongens-gull", *arguments)


def test_whole_check_of_the_real_game(gull):
    outcome = gull("--players", 3, "--json")
    report = outcome.json
    assert (outcome.status, report["rules"]) == (0, STANDARD.to_json())
    assert [(c["verdict"], c["method"]) for c in report["claims"]] == [("holds", "proved")] * 5
    assert [q["verdict"] for q in report["questions"]] == ["settled"] + ["open"] * 4
    assert report["odds"]["mean"] == "8798/715"
    assert report["solve"]["value"] == pytest.approx(9.6599487793, abs=1e-9)
    assert report["solve"]["stored"] and report["states"]["states"] == 8_928_577_016
    stored = ROOT / "reports" / "kongens-gull.json"
    assert outcome.out == stored.read_text(), "run `make reports`"


@pytest.mark.slow
def test_deck_that_runs_out_is_refuted_with_a_history(gull):
    outcome = gull("--gold", "1 2", "--guards", "1 1 1")
    assert outcome.status == 1
    assert "refuted proved deck-never-runs-out" in outcome.text
    assert "0 cards left to draw" in outcome.text
    assert "stored" not in outcome.text


def test_replay(gull):
    history = "7 J 5 out:1,3 9 J / 10 out:2"
    report = gull("replay", history, "--json").json
    assert (
        report
        | {
            "round": 2,
            "banked": [4, 4, 4],
            "inside": [1, 3],
            "held": 3,
            "remainder": 0,
            "bust_chance": "0",
            "winners": None,
        }
        == report
    )
    assert "5 + 1 = 6, and 6 : 3 = 2." in gull("replay", history).text


def test_replay_to_the_end(gull):
    report = gull("replay", "8 J out:2 J", "--rounds", 1, "--json").json
    assert (report["winners"], report["inside"], report["bust_chance"]) == ([2], [], None)
    assert gull("replay", "J 7 Q", "--json").json["bust_chance"] == "6/49"


@pytest.mark.parametrize("rule", ["remainder=pooled", "after-guard=kept"])
def test_exported_graph_has_the_counted_states(gull, rule):
    report = gull("states", *SMALL, "--rule", rule, "--export", "g.graphml", "--json").json
    assert report["listed"]
    assert len(nx.read_graphml("g.graphml")) == report["states"] >= 772


def test_other_exports(gull):
    gull("states", *SMALL, "--export", "g.svg").assert_refused("--depth")
    assert gull("states", *SMALL, "--export", "g.svg", "--depth", 2).status == 0
    assert gull("states", *SMALL, "--export", "g.prism").status == 0
    assert "mdp" in Path("g.prism").read_text()


def test_odds(gull):
    assert gull("odds", "--json").json["bust_card"]["2"] == "3/221"
    assert "█" in gull("odds").out
    assert "nobody can be caught" in gull("odds", "--guards", "1 1 1").text


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        (SMALL, 0.9413192435),
        (["--players", 1], 28.0309079321),
        (["--players", 1, "--rounds", 4], 118.0624694075),
    ],
)
def test_exact_values(gull, arguments, value):
    report = gull("solve", *arguments, "--json").json
    assert report["value"] == pytest.approx(value, abs=1e-9)
    assert (report["method"], report["stored"]) == ("enumerated", False)
    assert report["exploitability"] < 1e-8


@pytest.mark.slow
def test_abstraction_and_stored_results_say_so(gull):
    text = gull("solve", "--players", 8).text
    assert "an abstraction" in text and "stored result" in text and "95 % interval" in text
    report = gull("solve", "--rule", "leavers=only-even", "--json").json
    assert (report["method"], report["stored"]) == ("abstracted", False)


@pytest.mark.parametrize(("history", "chance"), [("10 10 2 J Q K", 0), ("10 10 3 J Q K", 1)])
def test_advice_alone_follows_the_threshold(gull, history, chance):
    report = gull("advise", history, "--players", 1, "--json").json
    assert (report["leave_chance"], report["forced_winner"]) == (chance, None)


def test_advice_names_a_forced_win_in_the_last_round(gull):
    arguments = ["advise", "3 out:1,2 3", *SMALL, "--rounds", 1]
    assert gull(*arguments, "--json").json["forced_winner"] == 3
    text = gull(*arguments).text
    assert "Seat 3 has a forced win" in text and "leave out the banks" in text


def test_simulate_repeats_with_its_seed(gull):
    command = [
        "simulate",
        "--games",
        2000,
        "--json",
        "--strategy",
        "threshold:9",
        "random",
        "random",
    ]
    first, again, other = (gull(*command, "--seed", seed) for seed in (5, 5, 6))
    assert first.out == again.out
    assert first.json["seats"] != other.json["seats"]
    assert first.json["seats"][0]["low"] > first.json["seats"][1]["high"]


def test_settle_follows_dropped_clauses(gull):
    assert "By G4 and G8 together" in gull("settle", "remainder").text
    report = gull("settle", "remainder", "--without", "G8", "--json").json
    assert report["questions"][0]["verdict"] == "open"


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (["replay", "7 7 7 7 7"], "fifth seven"),
        (["advise", "7 out:1"], "End the history on a card"),
        (["odds", "--gold", "1 J"], "A to 10"),
        (["odds", "--guards", "2 2"], "three numbers"),
        (["odds", "--guards", "J Q K"], '"2 2 2"'),
        (["odds", "--players", 9], "from 1 to 8"),
        (["solve", "--rounds", 0], "from 1 to 4"),
        (["odds", "--rule", "equal=allowed"], "a question of delkonge"),
        (["simulate", "--strategy", "bset"], "Did you mean 'best'"),
        (["simulate", "--strategy", "best"], "Each seat needs one"),
        (["settle", "--without", "G1"], "definition"),
    ],
)
def test_bad_input_names_cause_and_fix(gull, arguments, fragment):
    gull(*arguments).assert_refused(fragment)


@pytest.mark.parametrize("limit", [("--timeout", 0.01), ("--max-memory", 5)])
@pytest.mark.parametrize("command", [[], ["states"], ["solve", "--exact"], ["advise", "7"]])
def test_limits_give_undecided(gull, command, limit):
    outcome = gull(*command, *limit, "--json")
    assert (outcome.status, outcome.json["verdict"]) == (3, "undecided")
    assert "undecided" in gull(*command, *limit).text
