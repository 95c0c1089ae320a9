import json
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

from tests import ROOT
from verify.cli.delkonge.whole_check import DelkongeCheck
from verify.delkonge import rules
from verify.delkonge.notation import parse_move, parse_position

SMALL = "A 2 J Q K / A 3 4 J K / 5 6 K"
MEDIUM = "A 2 5 7 9 J Q K / A 2 7 9 10 J Q K / A 5 6 7 8 J Q K"


def replay(case, readings=rules.STANDARD, key="moves"):
    return rules.replay(
        parse_position(case["position"]), list(map(parse_move, case[key])), readings
    )


def test_whole_check_of_the_real_game(verify):
    outcome = verify("delkonge", "--players", 3, "--json")
    report = outcome.json
    assert (outcome.status, report["schema"], report["verdict"]) == (0, 1, "holds")
    assert report["rules"] == rules.STANDARD.to_json()
    assert [(c["verdict"], c["method"]) for c in report["claims"]] == [("holds", "proved")] * 6
    assert [e["id"] for e in report["errata"]] == ["deck-count", "one-way-summary"]
    assert [q["verdict"] for q in report["questions"]].count("settled") == 4
    assert [len(hand) for hand in parse_position(report["deal"]).hands] == [13] * 3
    assert report["graph"]["moves"] > report["graph"]["positions"] > 100_000
    assert report["lengths"]["shortest"]["moves"] <= report["graph"]["shortest"]
    assert rules.winner(replay(report["endgame"], key="line")[-1]) == 1
    stored = ROOT / "reports" / "delkonge.json"
    assert outcome.out == stored.read_text(), "run `make reports`"


def test_no_longest_game_is_shown_until_termination_is_proved():
    check = DelkongeCheck(rules.Setup(2, 0, 1), rules.STANDARD, seed=1)
    check.lengths.result = check.lengths.work()
    assert check.to_json()["lengths"]["verdict"] == "undecided"
    terminates = check.claim_jobs["terminates"]
    terminates.result = terminates.work()
    assert check.to_json()["lengths"] == check.lengths.result.to_json()


def test_refuted_claim_gives_status_1_and_shows_its_game(verify):
    outcome = verify("delkonge", "--players", 2, "--hand-size", 2, "--rule", "faces=playable")
    assert outcome.status == 1
    assert "refuted proved faces-in-order" in outcome.text
    assert "1. Seat 1 Q everything fits on an empty table" in outcome.text
    assert "--rule faces=playable" in outcome.text


def test_moves_come_with_reasons(verify):
    report = verify("delkonge", "moves", "ess, 4, 6, dame, konge / 3 9 k @ 8", "--json").json
    assert report["moves"] == ["A", "4"] == list(report["reasons"])
    assert "8 : 4 = 2" in report["reasons"]["4"]
    assert "remainder 2" in report["refused"]["6"]


def test_flag_wins_over_file(verify):
    Path("house.toml").write_text('[delkonge]\nequal = "forbidden"\njoker = "any"\n')
    command = ["delkonge", "moves", "8 J K / K @ 8", "--json", "--rules", "house.toml"]
    assert verify(*command).json["moves"] == ["J=10", "J=11"]
    report = verify(*command, "--rule", "equal=allowed").json
    assert (report["moves"], report["rules"]["joker"]) == (["8"], "any")


@pytest.mark.parametrize("command", ["moves", "graph", "solve"])
def test_finished_game_is_a_position(verify, command):
    assert verify("delkonge", command, "A K / - @ 13").status == 0


def test_exports_hold_the_counted_graph(verify):
    size = verify("delkonge", "graph", SMALL, "--json", "--export", "g.GraphML").json
    graph = nx.read_graphml("g.GraphML")
    assert (len(graph), graph.size()) == (size["positions"], size["moves"])
    assert nx.dag_longest_path_length(graph) == size["longest"]
    verify("delkonge", "graph", SMALL, "--export", "g.dot")
    assert Path("g.dot").read_text().count(" -> ") == size["moves"]
    verify("delkonge", "graph", SMALL, "--export", "g.svg")
    assert len(ElementTree.parse("g.svg").findall("{*}g")) == size["positions"]
    verify("delkonge", "graph", SMALL, "--export", "g.pml")
    assert "proctype" in Path("g.pml").read_text()


def test_graph_too_big_to_draw_is_refused_with_a_depth_that_works(verify):
    Path("g.svg").write_text("mine")
    refusal = verify("delkonge", "graph", MEDIUM, "--export", "g.svg")
    refusal.assert_refused("limit is 300", "--depth")
    assert Path("g.svg").read_text() == "mine"
    depth = int(refusal.err.split("--depth ")[1].split()[0])
    assert verify("delkonge", "graph", MEDIUM, "--export", "g.svg", "--depth", depth).status == 0
    assert (
        verify("delkonge", "graph", MEDIUM, "--export", "g.svg", "--depth", depth + 1).status == 2
    )


def test_engines_agree_and_the_certificate_checks(verify):
    position = "A 2 7 J K / 3 4 J K"
    by_search = verify("delkonge", "solve", position, "--json", "--certificate", "c.json").json
    by_z3 = verify("delkonge", "solve", position, "--json", "--engine", "z3").json
    for field in ("forced_winner", "winning_moves"):
        assert by_search[field] == by_z3[field]
    assert verify("check", "c.json").status == 0
    verify("check", "c.json", "--rule", "equal=forbidden").assert_refused("other house rules")

    forged = json.loads(Path("c.json").read_text())
    forged["forced_winner"] = 3 - forged["forced_winner"]
    Path("c.json").write_text(json.dumps(forged))
    assert verify("check", "c.json").status == 1


def test_find_gives_a_position_with_one_winning_move(verify):
    found = verify("delkonge", "find", "--moves", 2, "--players", 2, "--json").json
    solved = verify("delkonge", "solve", found["position"], "--json").json
    assert solved["winning_moves"] == [found["move"]]


def test_settle_reads_as_an_argument_and_saves_its_queries(verify):
    outcome = verify("delkonge", "settle", "equal", "--smtlib", "queries")
    for words in ("settled: allowed", "By D7 alone", "one is divisible by the other", "is ours"):
        assert words in outcome.text
    saved = list(Path("queries").iterdir())
    assert saved and all(":status " in file.read_text() for file in saved)


def test_settle_says_what_it_assumes_and_drops_an_assumption(verify):
    assert "what we assume: DA1" in verify("delkonge", "settle", "after-king").text
    report = verify("delkonge", "settle", "after-king", "--without", "da6", "--json").json
    assert (report["without"], report["questions"][0]["verdict"]) == (["DA6"], "open")


def test_gaps_flags_what_nothing_covers(verify):
    outcome = verify("delkonge", "gaps", "--without", "DA9")
    assert outcome.status == 0
    assert "Covered by nothing Which values above 13 a joker can have" in outcome.text


def test_settle_follows_dropped_clauses(verify):
    report = verify("delkonge", "settle", "equal", "--without", "d7", "--without", "D9", "--json")
    assert [q["verdict"] for q in report.json["questions"]] == ["open"]


@pytest.mark.parametrize(
    ("arguments", "fragments"),
    [
        (["moves", "A 14 K / K"], ["no card '14'"]),
        (["moves", "7 7 7 K / 7 7 K"], ["5 sevens", "only 4"]),
        (["solve", "A 4 / K"], ["Seat 1 has no king", "'A 4 K'"]),
        (["moves", "- / K / K"], ["Seat 1 is out"]),
        (["moves", "K / K", "--rule", "equl=allowed"], ["Did you mean 'equal'"]),
        (["moves", "K / K", "--rule", "equal=forbiden"], ["Did you mean 'forbidden'"]),
        (["moves", "K / K", "--rules", "missing.toml"], ["Cannot read missing.toml"]),
        (["--players", "5"], ["from 2 to 4"]),
        (["--timeout", "nan"], ["--timeout must be"]),
        (["--json", "moves", "K / K"], ["Options follow the last command word"]),
        (["settle", "equals"], ["Did you mean 'equal'"]),
        (["settle", "--without", "D2"], ["definition"]),
        (["graph", "K / K", "--export", "g.png"], [".graphml"]),
        (["graph", "K / K", "--export", "nowhere/g.dot"], ["no folder nowhere"]),
        (["graph", "K / K", "--depth", "2"], ["--export"]),
        (["find", "--moves", "0"], ["--moves must be"]),
    ],
)
def test_bad_input_names_cause_and_fix(verify, arguments, fragments):
    verify("delkonge", *arguments).assert_refused(*fragments)


@pytest.mark.parametrize("limit", [("--timeout", 0.01), ("--max-memory", 5)])
@pytest.mark.parametrize(
    "command",
    [
        [],
        ["graph", MEDIUM],
        ["solve", MEDIUM, "--engine", "z3"],
        ["find", "--moves", 3],
        ["settle"],
    ],
)
def test_limits_give_undecided(verify, command, limit):
    outcome = verify("delkonge", *command, *limit, "--json")
    assert (outcome.status, outcome.json["verdict"]) == (3, "undecided")
    assert outcome.json["covered"]
    assert all(claim["verdict"] == "undecided" for claim in outcome.json.get("claims", []))
    assert "undecided" in verify("delkonge", *command, *limit).text
