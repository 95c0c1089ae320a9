from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from explain.booklet import effects
from explain.delkonge.booklet import contents as delkonge
from explain.delkonge.booklet import evidence
from explain.delkonge.booklet.edition import Edition
from explain.kongens_gull.booklet import contents as kongens_gull
from explain.language import norsk
from reports import make
from tests.explain.language.test_spelling import read_aloud
from verify.delkonge import stored
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.compare import Choice
from verify.engines.sampling.estimates import Estimate
from verify.kongens_gull import rules as gull
from verify.kongens_gull import stored as gull_stored

EDITION = Edition(Setup(3), STANDARD, "nb")
EQUAL = Choice("equal", "forbidden")


def section(booklet, id):
    return " ".join(read_aloud(next(part for part in booklet.sections if part.id == id)))


@pytest.mark.parametrize(
    ("game", "figure", "choice"),
    [
        (delkonge, stored.comparison(Setup(3), STANDARD), EQUAL),
        (
            kongens_gull,
            gull_stored.comparison(gull.Setup(3), gull.STANDARD),
            ("leftover", "carried"),
        ),
    ],
)
def test_a_booklet_quotes_the_sample_of_its_own_rules_and_no_other(game, figure, choice):
    found = figure.load()
    size = f"stikkprøve på {norsk.number(found.games)} spill med tre spillere uten jokere"
    booklet = game.build(3, False, figure.readings, "nb")
    answers = section(booklet, "sporsmal-og-svar")
    assert answers.count(size) == len({choice.question for choice in found.effects})
    assert f"vinner i {norsk.percent(found.effects[choice].changes_winner.value)}" in answers
    assert size in section(booklet, "slik-vet-vi-det")
    assert replace(figure, readings=figure.readings.choosing(dict([choice]))).load() is None
    assert not [
        *effects.lines(EDITION, None, choice[0], str),
        *effects.evidence(EDITION, None),
    ]


@pytest.mark.parametrize(
    ("share", "length", "words"),
    [
        (0, Estimate(0.4, 0.3, 0.5), "«nei» endret aldri hvem som vant"),
        (0.004, Estimate(2, -1, 5), "vinner i under 1 % av spillene."),
        (
            0.996,
            Estimate(2.2, 2, 3),
            "nesten alle spillene, og spillet varte i snitt 2 trekk lenger",
        ),
        (0.25, Estimate(-3, -4, -2), "25 % av spillene, og spillet varte i snitt 3 trekk kortere"),
    ],
)
def test_the_words_follow_the_figures(share, length, words):
    found = stored.comparison(Setup(3), STANDARD).load()
    effect = replace(found.effects[EQUAL], changes_winner=Estimate(share, 0, 1), length=length)
    [line] = effects.lines(
        EDITION, replace(found, effects={EQUAL: effect}), "equal", lambda _: "Nei."
    )
    assert words in " ".join(" ".join(read_aloud(line)).split())


def test_did_you_know_quotes_only_the_censuses_that_are_stored(monkeypatch):
    stored = {STANDARD: SimpleNamespace(share=0.25, distinct_deals=77)}
    monkeypatch.setattr(
        "verify.delkonge.stored.census", lambda r: SimpleNamespace(load=lambda: stored.get(r))
    )

    def said(readings):
        blocks = evidence.did_you_know(Edition(Setup(3), readings, "nb"))
        return " ".join(" ".join(read_aloud(blocks)).split())

    assert "to spillere" in said(STANDARD) and "25 %" in said(STANDARD)
    assert "Forbyr" not in said(STANDARD) and not said(Readings(equal="forbidden"))
    stored[Readings(equal="forbidden")] = SimpleNamespace(share=0.75)
    assert said(STANDARD).endswith(
        "Forbyr dere lik verdi, kan den som begynner, tvinge fram seier i 75 %."
    )
    assert "77" in section(delkonge.build(3, False, STANDARD, "nb"), "slik-vet-vi-det")


def test_the_chart_has_bars_as_long_as_the_figures(tmp_path):
    make.draw_charts(tmp_path)
    picture = ElementTree.parse(tmp_path / "delkonge-compare.svg")
    widths = [float(bar.get("width")) for bar in picture.iterfind(".//{*}rect[@height='16']")]
    found = stored.comparison(Setup(3, 2), STANDARD).load().effects.values()
    shares = [
        share.value
        for effect in found
        for share in (effect.comes_up, *([] if effect.unused else [effect.changes_winner]))
    ]
    scale = max(widths) / max(shares)
    assert widths == pytest.approx([share * scale for share in shares], abs=0.1)


def test_a_freedom_that_the_sampled_players_never_use_is_not_said_to_change_nothing():
    found, choice = stored.comparison(Setup(3), STANDARD).load(), Choice("faces", "playable")
    assert not any(effect.unused for effect in found.effects.values())
    never = Estimate(0, 0, 0.004)
    unused = replace(found.effects[choice], changes_play=never, changes_winner=never)
    [line] = effects.lines(EDITION, replace(found, effects={choice: unused}), "faces", str)
    assert "brukte aldri friheten" in str(line) and "endret aldri" not in str(line)


def test_the_rule_of_thumb_comes_with_how_often_it_wins():
    risk = " ".join(section(kongens_gull.build(3, False, gull.STANDARD, "nb"), "risiko").split())
    assert "vant tyven 40 % av spillene, og med datamaskinens spillemåte 39 %" in risk
    assert "vant de 33 % hver, og datamaskinen 43 %" in risk
    assert "har hver 33 % sjanse til å vinne" in risk
