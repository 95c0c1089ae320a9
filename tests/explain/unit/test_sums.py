"""What stands in braces is worked out, and nothing false or unchecked gets into a plan."""

import pytest

from explain.document.blocks import as_plain
from explain.unit import sums
from verify.errors import BadInput, Disagreement


def filled(text, facts=None):
    return as_plain(sums.Filler("nb", facts or {}).fill(text)).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("{47:6}", "47 : 6"),
        ("{47 : 6 = ?}", "47 : 6 = 7 rest 5"),
        ("{47 : 6 = 7 rest 5}", "47 : 6 = 7 rest 5"),
        ("{3 : 4 = ?}", "3 : 4 = 0 rest 3"),
        ("{3 : 4 = ?,?}", "3 : 4 = 0,75"),
        ("{12 000 : 4 = ?}", "12 000 : 4 = 3 000"),
        ("{24/36 = ?/?}", "24/36 = 2/3"),
        ("{1/6 + 3/8 = ?}", "1/6 + 3/8 = 13/24"),
        ("{80 : 4 - 2*3 = ?}", "80 : 4 − 2 · 3 = 14"),
        ("{6 : 0,5 = 60 : 5 = ?}", "6 : 0,5 = 60 : 5 = 12"),
        ("{4 · __ = 24}", "4 · __ = 24"),
        ("{quotient 17 : 5} {remainder 17 : 5} {up 17 : 5} {up 15 : 5}", "3 2 4 3"),
        ("{check 47 : 6}", "6 · 7 + 5 = 47"),
        ("{factors 12}", "1, 2, 3, 4, 6 og 12"),
        ("{primes 60}", "60 = 2 · 2 · 3 · 5"),
        ("{gcf 24 36} {lcm 12 18}", "12 36"),
    ],
)
def test_braces_are_worked_out(text, printed):
    assert filled(text) == printed


def test_a_mistake_is_what_the_misconception_gives():
    assert "«12»" in (said := filled("{mistake dropped-zero 612 : 6}"))
    assert "612 : 6 = 102" in said


def test_bold_runs_across_braces():
    spans = sums.Filler("nb", {"deck": 52}).fill("**På {fact deck}.** Nei.")
    assert [span.style for span in spans] == ["strong", "strong", "strong", "plain"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Skriv 12 : 3 = 4.", "unit.typed"),
        ("Skriv 12 : 3 = **4**.", "unit.typed"),
        ("Skriv {12 : 3} = 5.", "unit.typed"),
        ("{12 : 3 = 5}", "unit.false"),
        ("{17 : 5 = 2 rest 7}", "unit.false"),
        ("{2 + 2 = 5 = ?}", "unit.false"),
        ("{1 : 3 = ?,?}", "unit.endless"),
        ("{1 : 0 = ?}", "unit.unreadable"),
        ("{1/0}", "unit.unreadable"),
        ("{1 : 1/2 = ?}", "unit.unreadable"),
        ("{1 - 2 = ?}", "unit.unreadable"),
        ("{12 : 3", "unit.unreadable"),
        ("{}", "unit.unreadable"),
        ("{fact deck}", "unit.unreadable"),
        ("{gcf 24}", "unit.unreadable"),
        ("{factors 99999}", "unit.factored"),
        ("{mistake dropped-zero 12 : 3}", "unit.no-mistake"),
        ("{kvotient 12 : 3}", "word.unknown"),
    ],
)
def test_what_is_false_or_unchecked_is_refused(text, key):
    with pytest.raises(BadInput) as refusal:
        filled(text)
    assert refusal.value.key == key


@pytest.mark.parametrize("text", ["{factors 12}", "{primes 12}"])
def test_a_planted_fault_in_one_route_is_caught(monkeypatch, text):
    monkeypatch.setattr(sums, "prime_factors", lambda whole: [4, 3])
    with pytest.raises(Disagreement):
        filled(text)
