"""Every error with a key is worded in both languages, and every such wording is used."""

import ast
import pickle
from pathlib import Path

import pytest

import explain
import verify
from explain.language import texts
from explain.language.errors import in_norwegian
from explain.language.norsk import LANGUAGES
from explain.language.texts import catalogue
from tests.explain.language import text_files
from tests.explain.language.test_texts import variables
from verify.errors import BadInput


def raised():
    """The place, the key and the names of the values of each `because` in the source."""
    for package in (explain, verify):
        for path in sorted(Path(package.__file__).parent.rglob("*.py")):
            if ".because(" not in (source := path.read_text(encoding="utf-8")):
                continue
            for call in ast.walk(ast.parse(source)):
                if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "because":
                    key = getattr(call.args[0], "value", None)
                    yield f"{path.name}:{call.lineno}", key, {one.arg for one in call.keywords}


def wordings(language):
    files = [name for name in text_files(language) if name.startswith("errors/")]
    return {
        key.removeprefix("errors/"): source
        for name in files
        for key, source in catalogue(language, name).items()
    }


RAISED = list(raised())


def test_every_key_is_written_out_where_it_is_raised():
    assert [place for place, key, _ in RAISED if not isinstance(key, str)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_is_worded_with_no_other_values_than_it_carries(language):
    worded = wordings(language)
    assert [(place, key) for place, key, _ in RAISED if key not in worded] == []
    lacking = {place: variables(language, worded[key]) - given for place, key, given in RAISED}
    assert {place: names for place, names in lacking.items() if names} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_wording_is_unused(language):
    assert set(wordings(language)) - {key for _, key, _ in RAISED} == set()


def test_an_error_within_an_error_is_worded_with_its_labels(monkeypatch):
    trial = {
        "errors/trial.outer": "Oppgave {{ number }}: {{ cause }}",
        "errors/trial.inner": "«{{ field }}» kan ikke være {{ word }}.",
    }
    monkeypatch.setattr(texts, "_source", lambda language, key: trial[key])
    inner = BadInput.because("trial.inner", "{field} is {word}.", field="gold", word="**{{ 1 }}**")
    outer = BadInput.because("trial.outer", "{number}: {cause}", number=2, cause=inner)
    from_a_worker = pickle.loads(pickle.dumps(outer))
    said = in_norwegian(from_a_worker, "nb", field={"gold": "Gull"}.get)
    assert said == "Oppgave 2: «Gull» kan ikke være **{{ 1 }}**."


def test_an_error_without_a_key_shows_no_english():
    assert in_norwegian(BadInput("It is wrong."), "nn").startswith("Dette kan ikkje brukast")
