from pathlib import Path

import pytest


def test_booklet_follows_its_options(explain):
    options = ["--players", 4, "--jokers", "--language", "nn", "--rule", "equal=forbidden"]
    outcome = explain("booklet", "Delkonge", *options, "-o", "b.html", "--json")
    assert (outcome.status, outcome.json["rules"]["equal"]) == (0, "forbidden")
    page = Path("b.html").read_text()
    assert 'lang="nn"' in page and "med jokerar" in page and "Husreglar i dette heftet" in page


def test_format_goes_by_the_ending(explain):
    explain("booklet", "delkonge", "-o", "b.docx").assert_refused("b.html")
    assert explain("booklet", "kongens-gull", "-o", "b.PDF").status == 0
    assert Path("b.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "fragment"),
    [
        (["delkong"], "Did you mean 'delkonge'"),
        (["delkonge", "--players", 5], "from 2 to 4"),
        (["kongens-gull", "--players", 2], "3 to 8"),
        (["delkonge", "--language", "en"], "nynorsk"),
        (["delkonge", "--format", "pdf"], "b.pdf"),
        (["delkonge", "--rule", "leavers=floor"], "a question of kongens-gull"),
    ],
)
def test_bad_input_leaves_the_old_file(explain, arguments, fragment):
    Path("b.html").write_text("old")
    explain("booklet", *arguments, "-o", "b.html").assert_refused(fragment)
    assert Path("b.html").read_text() == "old"


def test_short_gives_the_front_page_and_one_more(explain):
    outcome = explain(
        "booklet", "kongens-gull", "--short", "--rule", "leftover=carried", "-o", "b.html"
    )
    page = Path("b.html").read_text()
    assert outcome.status == 0 and page.count('<section class="chapter') == 1
    assert "Husregler i dette heftet" in page and "kortversjon" in page
