"""An author edits a game's `rules.py`, and leaves the formulas as they were."""

import os
import shutil
import subprocess
import sys

import pytest

from tests import ROOT
from verify.cards import ACE
from verify.delkonge import agreement as delkonge_agreement
from verify.delkonge import rules as delkonge
from verify.delkonge import stored as delkonge_stored
from verify.delkonge.text.settle import TEXT as DELKONGE
from verify.errors import RulesDiffer
from verify.kongens_gull import agreement as gull_agreement
from verify.kongens_gull import rules as gull
from verify.kongens_gull import stored as gull_stored
from verify.kongens_gull.text.settle import TEXT as KONGENS_GULL


@pytest.fixture
def no_ace_on_13(monkeypatch):
    fits = delkonge.fits
    monkeypatch.setattr(
        delkonge,
        "fits",
        lambda value, top, *rest: (value, top) != (ACE, 13) and fits(value, top, *rest),
    )


def test_the_whole_check_stops_and_shows_no_proof(verify, no_ace_on_13):
    outcome = verify("delkonge")
    assert outcome.status == 1
    assert '"A J Q K / K @ 13", they differ on the legal moves' in outcome.text
    assert "rules.py gives J=10 J=11, and proofs/symbolic.py gives A." in outcome.text
    assert "ace-always-playable" not in outcome.text
    report = verify("delkonge", "--json").json
    assert report["verdict"] == report["agreement"]["verdict"] == "refuted"


def test_stored_results_do_not_hide_the_edit(no_ace_on_13):
    assert not any(result.load() for result in delkonge_stored.catalogue())
    with pytest.raises(RulesDiffer, match="@ 13"):
        delkonge_stored.proofs(delkonge.Setup(), delkonge.STANDARD).obtain()
    with pytest.raises(RulesDiffer, match="breaks D9"):
        delkonge_stored.text_findings().obtain()


def test_a_joker_worth_500_is_noticed(verify, monkeypatch):
    monkeypatch.setattr(gull, "joker_worth", lambda round: 500)
    assert "breaks G13. By rules.py, a joker is worth 500" in KONGENS_GULL.conformance().statement
    assert not any(result.load() for result in gull_stored.catalogue())
    outcome = verify("kongens-gull", "--jokers")
    assert outcome.status == 1 and "differ on 'banked'" in outcome.text


@pytest.mark.parametrize(
    ("name", "edit", "clause"),
    [
        ("top_after", lambda move, readings=None: move.rank, "D13"),
        ("lowest_face", lambda hand: 13, "D10"),
        ("binding_ranks", lambda readings=None: (), "D7"),
    ],
)
def test_other_edits_to_delkonge_fail_both_checks(monkeypatch, name, edit, clause):
    monkeypatch.setattr(delkonge, name, edit)
    assert clause in DELKONGE.conformance().statement
    with pytest.raises(RulesDiffer):
        delkonge_agreement.compare(delkonge.Setup(2, 1), delkonge.STANDARD)


@pytest.mark.parametrize(
    ("name", "edit", "clause"),
    [
        ("catches", lambda table, rank: False, "G9"),
        ("share_gold", lambda gold, rest, inside, _: gull.Shares(gold // inside, 0), "G4"),
        ("jokers_taken", lambda shown, leavers, _: shown * bool(leavers), "G12"),
        ("JOKER_ROUNDS", (2, 4), "G12"),
    ],
)
def test_other_edits_to_kongens_gull_fail_both_checks(monkeypatch, name, edit, clause):
    monkeypatch.setattr(gull, name, edit)
    assert f"breaks {clause}" in KONGENS_GULL.conformance().statement
    with pytest.raises(RulesDiffer):
        gull_agreement.compare(gull.Setup(jokers=True), gull.STANDARD)


@pytest.mark.slow
def test_an_edit_to_the_file_stops_real_workers_and_the_booklet(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__")
    for folder in ("verify", "explain", "templates", "reports/stored"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unwanted)
    file = tmp_path / "verify/delkonge/rules.py"
    text, line = file.read_text(encoding="utf-8"), "    if top is None or value == 1:\n"
    edit = "    if value == 1 and top == 13:\n        return False\n"
    assert line in text
    file.write_text(text.replace(line, edit + line), encoding="utf-8")

    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", *words]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )

    whole = run("verify", "delkonge")
    assert whole.returncode == 1 and "Stopped" in whole.stdout
    booklet = run("explain", "booklet", "delkonge", "-o", "hefte.html")
    assert booklet.returncode == 2 and "rules.py breaks D9" in booklet.stderr


@pytest.mark.slow
def test_no_house_rule_or_small_table_is_mistaken_for_an_edit():
    """Each reading occurs once, and the tables are the oddest that the options allow."""
    others = {question: names[1] for question, names in delkonge.Readings.questions().items()}
    for setup, chosen in (
        (delkonge.Setup(2, 2, 1), others),
        (delkonge.Setup(4, 1), {"hold-back": "anything", "after-king": "free-lead"}),
    ):
        assert delkonge_agreement.compare(setup, delkonge.STANDARD.choosing(chosen)).compared
    for readings in (gull.STANDARD, [*gull.Readings.every()][-1]):
        for setup in (
            gull.Setup(4, jokers=True),
            gull.Setup(2, jokers=True, gold=(1,), guards=(0, 0, 0)),
            gull.Setup(3, jokers=True, rounds=2, gold=(), guards=(2, 0, 1)),
            gull.Setup(1, gold=(), guards=(2, 0, 0)),
            gull.Setup(1, gold=(), guards=(4, 0, 0)),
        ):
            assert gull_agreement.compare(setup, readings).compared
