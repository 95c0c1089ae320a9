import json
from pathlib import Path

import pytest

from explain.division.misconceptions import IDS
from explain.kinds import KINDS
from explain.worksheet.marking import overview
from explain.worksheet.marking.follow_up import COUNT, REMEDIES, follow_up
from explain.worksheet.marking.marked import mark
from tests.explain.worksheet.practice.sets import diagnostic, of_kind


def table(made, pupils):
    """Each pupil is named after their misconception, and has the next sheet in turn."""
    rows = [["Navn", "Ark", *range(1, len(made.sheets[0].exercises) + 1)]]
    for place, pupil in enumerate(pupils):
        sheet = made.sheets[place % len(made.sheets)]
        wordings = (exercise.wording for exercise in sheet.exercises)
        given = ({m.id: m.answer for m in w.mistakes}.get(pupil, w.short_answer) for w in wordings)
        rows.append([pupil, sheet.number, *given])
    return "\n".join("\t".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("year", [3, 5])
def test_each_follow_up_sheet_works_on_its_pupils_misconception(year):
    made = diagnostic(year)
    marked = mark(table(made, IDS), made)
    sheets = follow_up(made, marked.diagnoses).sheets
    assert [sheet.pupil for sheet in sheets] == list(IDS)
    for sheet, diagnosis in zip(sheets, marked.diagnoses, strict=True):
        assert len(sheet.exercises) == COUNT
        assert len({str(one.given) for one in (*sheet.examples, *sheet.exercises)}) > COUNT
        if not diagnosis.signs:
            assert {one.level for one in sheet.exercises} == {3}
            continue
        shows = [sheet.pupil in {m.id for m in one.wording.mistakes} for one in sheet.exercises]
        assert sum(shows) >= COUNT - 2
        assert sheet.example.wording.worked.method == REMEDIES[sheet.pupil].method


def test_a_kinds_own_misconception_is_found_and_followed_up():
    made = of_kind(KINDS["bust-chance"])
    marked = mark(table(made, ["whole-deck"]), made)
    assert marked.pupils_json()[0]["misconceptions"] == ["whole-deck"]
    assert "52" in str(marked.overview("nn").groups[0].seen)
    (sheet,) = follow_up(made, marked.diagnoses).sheets
    assert {one.kind.id for one in sheet.exercises} == {"bust-chance"}


def test_from_the_test_to_the_overview_at_the_command_line(explain):
    choices = ("--year", "5", "--diagnostic", "--variants", "3", "--format", "html,json,practice")
    made = explain("worksheet", *choices, "-o", "out", "--json").json
    key = Path("out/fasit.html").read_text(encoding="utf-8")
    assert made["exercises"] == 9 and "ingen kortere prøve" in key and "160 tekstoppgaver" in key
    explain("worksheet", "--code", made["code"], "--format", "json", "-o", "again")
    sheets = [json.loads(Path(one, "fasit.json").read_bytes()) for one in ("out", "again")]
    assert sheets[0]["sheets"] == sheets[1]["sheets"]

    answers = table(diagnostic(variants=3), ["digitwise", "<b>Ida", "digitwise"])
    Path("svar.csv").write_text(answers, encoding="utf-8")
    # The code at the foot of any one sheet does as well as the set's.
    for code in (made["code"], sheets[0]["sheets"][1]["code"]):
        report = explain("mark", "svar.csv", "--code", code, "-o", "out", "--json").json
        assert [(one["right"], one["misconceptions"]) for one in report["pupils"]] == [
            (6, ["digitwise"]),
            (9, []),
            (6, ["digitwise"]),
        ]
    names = [Path(file).name for file in report["files"]]
    assert names == ["oversikt.html", "oppfolging.html", "oppfolging-fasit.html"]
    overview = Path("out/oversikt.html").read_text(encoding="utf-8")
    assert "tegn, ikke en dom" in overview and "Ingen virkelig klasse" in overview
    assert "&lt;b&gt;Ida" in overview and "<b>Ida" not in overview


def test_a_diagnostic_refuses_choices_that_it_makes_itself(explain):
    done = explain("worksheet", "--diagnostic", "--count", "5", "--up-to", "50", "-o", "out")
    assert done.status == 2 and "Leave out count, up-to" in done.err


@pytest.mark.full
@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kind_is_followed_up_for_the_strongest_and_the_weakest(kind):
    made = of_kind(kind)
    marked = mark("Ida;riktig;riktig;riktig\nPer;feil;feil;feil", made)
    sheets = follow_up(made, marked.diagnoses).sheets
    assert [{one.level for one in sheet.exercises} for sheet in sheets] == [{3}, {1}]


@pytest.mark.slow
def test_the_overview_of_thirty_pupils_prints_on_one_page_and_fits_a_phone(visit):
    made = diagnostic(variants=3)
    text = table(made, [*IDS, "Kari Nordmann", "Ola Nordmann"] * 3)
    text += "".join(f"\nElev {number}\t1" + "\tfeil" * 9 for number in range(3))
    shown = mark(text, made).overview("nn")._replace(notes=())
    assert (len(shown.lines), len(shown.groups)) == (30, 9)
    opened = visit(overview.render(shown, "nn"), width=360)
    assert (opened.violations(), opened.overflowing()) == ([], [])
    assert len(opened.printed("h1")[0]) == 1
