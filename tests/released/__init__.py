"""Holds today's code to what release 0.1.0 (commit 94c8b7e) promised its users.

`inputs/` has files as its users wrote them, and `made/` has what the release made of them. Never
edit `made/`: if a test here fails, a promise is broken. `record.py` says how the files were made.
"""

import json
from pathlib import Path

INPUTS = Path(__file__).with_name("inputs")
MADE = Path(__file__).with_name("made")


def recorded(name):
    """The records of a file in `made/`, which has one to a line."""
    return [json.loads(line) for line in (MADE / name).read_text(encoding="utf-8").splitlines()]


def with_paths(words):
    """A recorded command, with each `@name` replaced by the path of that file in this folder."""
    return [str(INPUTS.parent / word[1:]) if word[:1] == "@" else word for word in words]


def exercises_in(key):
    """What a code promises about each sheet of a JSON key. The wording may improve."""
    return [
        [
            [task[part] for part in ("kind", "level", "given", "answer")]
            for task in sheet["exercises"]
        ]
        for sheet in key["sheets"]
    ]
