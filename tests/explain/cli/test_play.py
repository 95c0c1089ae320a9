from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("game", "question", "reading"),
    [("delkonge", "equal", "forbidden"), ("kongens-gull", "leftover", "carried")],
)
def test_a_table_follows_its_options(explain, game, question, reading):
    options = ["--language", "nn", "--rule", f"{question}={reading}"]
    outcome = explain("play", game, *options, "-o", "t.html", "--json")
    assert (outcome.status, outcome.json["rules"][question]) == (0, reading)
    page = Path("t.html").read_text()
    assert '<html lang="nn">' in page
    assert "med husreglar" in page.lower()


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (["kongens-gul"], "Did you mean 'kongens-gull'"),
        (["delkonge", "--language", "en"], "nynorsk"),
        (["delkonge", "--rule", "leavers=floor"], "a question of kongens-gull"),
    ],
)
def test_bad_input_leaves_the_old_file(explain, arguments, fragment):
    Path("t.html").write_text("old")
    explain("play", *arguments, "-o", "t.html").assert_refused(fragment)
    assert Path("t.html").read_text() == "old"


def test_a_table_is_a_web_page(explain):
    explain("play", "delkonge", "-o", "t.pdf").assert_refused("t.html")
    assert not list(Path().iterdir())
