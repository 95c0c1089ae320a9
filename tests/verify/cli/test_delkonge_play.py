import pytest

HAND = "A 2 3 4 5 6 7 8 9 10 J Q K"


def test_advice_gives_each_legal_move_a_chance_and_an_interval(verify):
    found = verify("delkonge", "advise", HAND, "--played", "4 8", "--json").json
    assert (found["method"], found["seat"], found["top"]) == ("sampled", 3, 8)
    assert set(found["moves"]) == {"A", "2", "4", "8"} and "sensibly" in found["assumption"]
    assert all(0 < m["low"] < m["chance"] < m["high"] < 1 for m in found["moves"].values())
    assert found["best"] == max(found["moves"], key=lambda move: found["moves"][move]["chance"])


def test_the_screen_says_what_a_throw_showed_and_when_a_win_is_certain(verify):
    table = ("--players", 2, "--hand-size", 3)
    shown = verify("delkonge", "advise", "A J Q K", "--played", "7 7 A 9 J=10 5 Q", *table)
    assert shown.status == 0 and "has no 3, 5, 9 or 10" in shown.text
    assert "wins for certain" in shown.text and "exact, over" in shown.text


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ((HAND, "--played", "4 7"), "Move 2"),
        ((HAND, "--played", "4 J"), "Move 2 of --played"),
        ((f"{HAND} @ 4",), "--played"),
        ((HAND, "--players", 5), "--players"),
    ],
)
def test_bad_input_to_advise_is_refused(verify, words, named):
    verify("delkonge", "advise", *words).assert_refused(named)


@pytest.mark.slow
def test_balance_keeps_the_given_rules_and_draws_the_rest(verify, tmp_path):
    words = ("delkonge", "balance", "--games", 40, "--jokers", 0, "--rule", "faces=thrown")
    variants = verify(*words, "--players", 2, "--json").json["variants"]
    assert len(variants) == 9 * 6 and {v["rules"]["faces"] for v in variants} == {"thrown"}
    for variant in variants:
        assert variant["gap"] == pytest.approx(max(variant["seats"]) - min(variant["seats"]))
    shown = verify(*words, "--hand-size", 4, "--export", tmp_path / "fair.svg")
    assert "4 cards (in force)" in shown.text and "<svg" in (tmp_path / "fair.svg").read_text()


@pytest.mark.parametrize(
    ("option", "value"),
    [("--games", 0), ("--advised-games", 0), ("--hand-size", 0), ("--export", "fair.png")],
)
def test_bad_input_to_balance_is_refused(verify, option, value):
    verify("delkonge", "balance", option, value).assert_refused(option)
