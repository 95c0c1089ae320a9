"""What the contracts in `pyproject.toml` cannot see: imports by name, and words in the source."""

import ast
import re

import pytest

from tests import ROOT
from verify.games import GAMES

SOURCES = sorted(
    path.relative_to(ROOT) for top in ("verify", "explain") for path in (ROOT / top).rglob("*.py")
)
FOLDERS = sorted({path.parent for path in SOURCES})
GAME_FOLDERS = {game.replace("-", "_") for game in GAMES}
MOST_MODULES = 14
# The modules at the top of `verify` are public, so they cannot move into folders.
MOST_PUBLIC_MODULES = 17

MAY_NAME_A_GAME = {
    "verify/games.py",
    "verify/cli/games.py",
    "explain/games.py",
    # The tables of a printed code are frozen, so they spell out each game's readings.
    "explain/worksheet/code/v1.py",
    "explain/worksheet/code/ids.py",
    # These two kinds take turns between the games.
    "explain/mixed_kinds/find_the_error.py",
    "explain/mixed_kinds/read_code.py",
}


def source(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_only_the_registries_name_a_game_outside_its_own_folders():
    a_game = re.compile("|".join(game.replace("-", ".?") for game in GAMES), re.IGNORECASE)
    naming = {
        path.as_posix()
        for path in SOURCES
        if not GAME_FOLDERS & set(path.parts) and a_game.search(source(path))
    }
    assert "verify/games.py" in naming
    assert naming - MAY_NAME_A_GAME == set()


def test_no_module_is_imported_by_its_name_in_a_string():
    by_name = re.compile(r"\bimport_module\b|\b__import__\(")
    assert [path for path in SOURCES if by_name.search(source(path))] == []


@pytest.mark.parametrize("folder", FOLDERS, ids=str)
def test_a_folder_says_what_it_is_for_and_can_be_taken_in_at_a_glance(folder):
    assert ast.get_docstring(ast.parse(source(folder / "__init__.py")))
    modules = [p for p in SOURCES if p.parent == folder and not p.name.startswith("__")]
    assert len(modules) <= (MOST_PUBLIC_MODULES if str(folder) == "verify" else MOST_MODULES)


@pytest.mark.parametrize("top", ["verify", "explain"])
def test_the_games_have_the_same_shape(top):
    shared = {
        "verify": {"rules.py", "notation.py", "ledger.py", "results.py", "game.py"}
        | {"text", "proofs", "states", "wins", "play", "kernels"},
        "explain": {"game.py", "booklet", "exercises", "table", "site", "studio"},
    }[top]
    for game in GAME_FOLDERS:
        assert shared <= {path.name for path in (ROOT / top / game).iterdir()}
