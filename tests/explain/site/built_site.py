"""The site as the command writes it, built once for all workers of a test run."""

import fcntl
import json
import os
import subprocess
import sys

from explain import games
from explain.site import lesson, report
from explain.site.frame import Frame
from verify.games import GAMES
from verify.readings import HouseRules


def build_once(base):
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder, answer = shared / "nettsted på pinne", shared / "site.json"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not answer.exists():
            command = [sys.executable, "-m", "explain", "site", "-o", folder, "--json"]
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            answer.write_text(done.stdout)
    listed = json.loads(answer.read_text())["files"]
    assert {str(path) for path in folder.rglob("*") if path.is_file()} == set(listed)
    return folder


def all_house_rules(language):
    """No question has its standard reading."""
    readings = (list(game.readings.every())[-1] for game in GAMES.values())
    return Frame(language, HouseRules.of(*readings))


def lesson_page(frame, game_id):
    game = games.GAMES[game_id]
    return lesson.render(frame, game, game.lesson(frame.readings(game), frame.language))


def report_page(frame):
    return report.render(frame, report.chapters_for(frame.rules, 1))
