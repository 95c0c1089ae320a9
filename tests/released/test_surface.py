"""A program written against the release keeps working. More may be added, but nothing taken."""

import json
import re
import shlex

import pytest

from explain.studio.app import create_app
from tests.released import recorded, surface, with_paths
from verify.engines.workers.jobs import run_in_process


def each(file, key):
    return pytest.mark.parametrize("released", recorded(file), ids=lambda record: record[key])


@pytest.fixture(scope="module")
def today():
    commands = {record["command"]: record for record in surface.commands()}
    return commands | {record["name"]: record for record in surface.names()}


@each("commands.jsonl", "command")
def test_a_command_takes_what_it_took(released, today):
    now = today[released["command"]]
    for option, takes in released["options"].items():
        assert now["options"].get(option) in {takes, takes.rstrip("!")}, option
    new = [takes for option, takes in now["options"].items() if option not in released["options"]]
    assert not any(takes.endswith("!") for takes in new)
    assert len(now["arguments"]) >= len(released["arguments"])
    assert sum(now["arguments"]) <= sum(released["arguments"])


@each("names.jsonl", "name")
def test_a_name_in_verify_is_called_as_it_was(released, today):
    now = today[released["name"]]
    assert set(released.get("members", ())) <= set(now.get("members", ()))
    by_place = [p for p in released["parameters"] if p[1] != "KEYWORD_ONLY"]
    assert now["parameters"][: len(by_place)] == by_place
    assert all(parameter in now["parameters"] for parameter in released["parameters"])
    assert all(p[2] for p in now["parameters"] if p not in released["parameters"])


@pytest.mark.slow
@each("reports.jsonl", "command")
def test_a_report_has_the_fields_and_verdicts_that_it_had(released, run_command, tmp_path):
    """The commands also read the release's certificates and rule files."""

    def lost(command):
        outcome = run_command(*with_paths(shlex.split(command)), "--json")
        assert outcome.out, outcome.err
        text = (tmp_path / released["file"]).read_bytes() if "file" in released else outcome.out
        return set(released["facts"]) - surface.facts(json.loads(text))

    command = released["command"]
    if command.startswith("explain worksheet --year 5"):
        # Options alone may give other exercises, with another code. The release's code may not.
        assert all(re.search(r"^\.code=|\.(given|answer)\.", fact) for fact in lost(command))
        code = next(fact for fact in released["facts"] if fact.startswith(".code="))
        command = command.replace("--year 5", f"--{code[1:]}")
    assert lost(command) == set()


@pytest.mark.slow
@each("studio.jsonl", "send")
def test_the_studio_answers_the_released_pages(released):
    client = create_app(runner=run_in_process).test_client()
    assert set(released["facts"]) - surface.answer_to(client, released) == set()


@pytest.mark.parametrize(
    "changed",
    [
        {"verdict": "holds"},
        {"verdict": "holds", "rows": [{"wins": "3"}]},
        {"verdict": "refuted", "rows": [{"wins": 3}]},
    ],
)
def test_a_lost_field_another_type_and_another_verdict_are_noticed(changed):
    report = {"verdict": "holds", "rows": [{"wins": 3}]}
    promised = set(surface.shortest(surface.facts(report)))
    assert promised <= surface.facts(report | {"new": 1})
    assert not promised <= surface.facts(changed)
