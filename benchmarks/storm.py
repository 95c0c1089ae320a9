"""Storm as a peer: builds a PRISM model and checks one property, through stormpy."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.harness import Measured, PeerMissing, measure


class Report(NamedTuple):
    value: float
    states: int


def run(model: str, formula: str) -> Measured[Report]:
    """In a process of its own. Loading Storm is off the clock."""
    if find_spec("stormpy") is None:
        raise PeerMissing("it needs Storm. Try: pip install stormpy")
    return measure(check, model, formula, warm_up=_load)


def check(model: str, formula: str) -> Report:
    stormpy = import_module("stormpy")
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.prism")
        path.write_text(model)
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(formula, program)
    built = stormpy.build_model(program, properties)
    result = stormpy.model_checking(built, properties[0], only_initial_states=True)
    return Report(result.get_value(built.initial_states[0]), built.nr_states)


def _load() -> None:
    import_module("stormpy")
