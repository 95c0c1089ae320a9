import pytest

GAMES = ("delkonge", "kongens-gull")


def test_the_table_has_a_row_for_each_reading_and_says_what_cannot_come_up(verify):
    shown = verify("delkonge", "compare", "--games", 20, "--rule", "equal=forbidden")
    assert shown.status == 0
    for words in ("a sample of 20 games", "equal=allowed", "hold-back=anything", "seat 3"):
        assert words in shown.text
    assert "joker=any cannot come up: there are no jokers" in shown.text


def test_the_seed_fixes_the_sample(verify):
    first, again, other = (
        verify("kongens-gull", "compare", "--games", 20, "--json", "--seed", seed).json
        for seed in (5, 5, 6)
    )
    assert first == again and first["effects"] != other["effects"]
    assert (first["method"], first["games"], first["players"]) == ("sampled", 20, 3)


@pytest.mark.parametrize("game", GAMES)
def test_bad_input_is_refused(verify, game):
    verify(game, "compare", "--games", 0).assert_refused("--games")
    verify(game, "compare", "--players", 9).assert_refused("--players")


def test_a_timeout_is_undecided(verify):
    stopped = verify("kongens-gull", "compare", "--games", 1_000_000, "--timeout", 0.3, "--json")
    assert stopped.json["verdict"] == "undecided" and "effects" not in stopped.json
