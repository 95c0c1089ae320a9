"""What every booklet teaches, long or short, whichever set-up its examples show."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from explain import games
from explain.booklet import house_rules
from explain.document.blocks import Answer, Table, as_plain, walk
from explain.language.norsk import LANGUAGES
from explain.language.texts import catalogue
from explain.render.html import render_booklet
from tests.explain.booklet.editions import PAIRWISE, STANDARD
from tests.explain.booklet.test_pages import print_faults
from tests.explain.language import text_files
from tests.explain.language.test_spelling import misspelt, read_aloud

PLAYERS = {"delkonge": "2–4 ", "kongens-gull": "3–8 "}
JOKER_RULE = {"delkonge": "Jokeren får ei?n verdi", "kongens-gull": "5 i omgang 2, 10 i omgang 3"}
# The key under which the booklet words the reading of a question.
RULE_KEY = {"delkonge": "rule", "kongens-gull": "readings"}
RETIRED = {
    "nb": "regnskapet bak|utvalg på|kiste|hemmelig kort|barn på",
    "nn": "rekneskapen bak|utval på|kist[ae]|\\blat\\b|regelen dykkar|barn på",
}


def said(part):
    return " ".join(" ".join(read_aloud(part)).split())


def taught(booklet):
    """Everything but «Spørsmål og svar»."""
    chapters = (s for s in booklet.sections if not any(isinstance(p, Answer) for p in walk(s)))
    return said((booklet.front, *chapters))


def check_teaching(edition, booklet):
    text = taught(booklet)
    assert PLAYERS[edition.game] in said(booklet.front)
    assert re.search(JOKER_RULE[edition.game], text)
    rules = games.GAMES[edition.game].texts(edition.language, f"booklet.{RULE_KEY[edition.game]}")
    for question, reading in edition.readings.to_json().items():
        assert said(rules.rich(f"{question}.{reading}", jokers=True)) in text, question
    for sentence in house_rules.sentences(edition.language, edition.readings):
        assert as_plain(sentence) in said(booklet.front)
    forms = [part for part in walk(booklet) if isinstance(part, Table) and part.look == "form"]
    assert {len(form.rows) for form in forms} == ({8} if edition.game == "kongens-gull" else set())


@pytest.mark.parametrize("edition", PAIRWISE, ids=str)
def test_a_short_booklet_teaches_every_rule_in_force(edition):
    check_teaching(edition, edition.build(short=True))


@pytest.mark.parametrize("edition", STANDARD, ids=str)
@pytest.mark.parametrize("fewest", [False, True])
def test_a_booklet_teaches_every_rule_that_it_asks_about(edition, fewest):
    players = games.GAMES[edition.game].rules.players
    edition = edition._replace(players=players[0 if fewest else -1])
    check_teaching(edition, edition.build())


@pytest.mark.parametrize("edition", STANDARD, ids=str)
def test_the_evidence_names_its_table_and_does_not_vouch_for_the_prose(edition):
    evidence = said(edition._replace(players=4, jokers=True).build().sections[-1])
    assert "dette gjelder for fire spillere og jokere" in evidence
    assert "som programmet ikke kan kontrollere" in evidence
    samples = re.findall("stikkprøve på [^.]*", evidence)
    table = "fire spillere|hvert antall spillere, med jokere"
    assert samples and all(re.search(table, sample) for sample in samples)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_booklets_and_the_site_have_one_word_for_each_thing(language):
    for name in text_files(language):
        if re.search("(booklet|answers|scenes|site|compare)$", name):
            for key, text in catalogue(language, name).items():
                assert not re.search(RETIRED[language], text, re.IGNORECASE), key


# An edition with every house rule has the most to fit in, so CI prints those.
@pytest.mark.parametrize(
    "edition",
    [
        pytest.param(
            e,
            id=str(e),
            marks=pytest.mark.slow
            if len(e.readings.house_rules()) == len(e.readings.questions())
            else pytest.mark.full,
        )
        for e in PAIRWISE
    ],
)
def test_a_short_booklet_is_two_pages_as_pdf_and_from_the_browser(visit, edition):
    booklet = edition.build(short=True)
    assert len(PdfReader(BytesIO(games.booklet_file(*edition, "pdf", short=True))).pages) == 2
    shown = visit(render_booklet(booklet), width=320)
    assert (shown.overflowing(), shown.violations(), shown.errors) == ([], [], [])
    # The front must end on page 1, and the only chapter must have page 2 to itself.
    assert print_faults(booklet, shown) == []
    assert [section.page for section in booklet.sections] == ["own"]
    assert misspelt(read_aloud(booklet), edition.language) == []
