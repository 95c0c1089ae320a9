"""Exercises, booklets, tables and previews need nothing but plain Python."""

import subprocess
import sys

import pytest

from explain.games import GAMES
from explain.kinds import KINDS
from tests import ROOT


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_everything_is_made_without_native_libraries_threads_or_processes():
    done = python("-m", "tests.pure_core")
    assert done.returncode == 0, done.stderr
    pages = [f"{game}-{page}" for game in GAMES for page in ("booklet-nb", "booklet-nn", "table")]
    assert done.stdout.split() == [*KINDS, *pages, "preview"]


@pytest.mark.parametrize(
    ("use", "error"),
    [
        ("import numpy.linalg", "ModuleNotFoundError"),
        ("threading.Thread().start()", "no threads"),
        ("subprocess.run([sys.executable, '-V'])", "no processes"),
    ],
)
def test_what_was_taken_away_is_gone(use, error):
    assert error in python("-c", f"from tests.pure_core import *; take_away(); {use}").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "house_rule"),
    [("delkonge", "equal='forbidden'"), ("kongens_gull", "leavers='only-even'")],
)
def test_a_booklet_under_a_house_rule_needs_no_kernel_since_a_browser_has_none(game, house_rule):
    done = python(
        "-c",
        "import sys; sys.modules['numpy'] = None; from explain import games;"
        f"from verify.{game}.rules import Readings;"
        f"print(games.booklet(Readings({house_rule}), 4, True, 'nb').title)",
    )
    assert done.stdout.strip().lower() == game.replace("_", " "), done.stderr
