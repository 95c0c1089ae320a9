"""Tells which stored results may be out of date, so that only those are recomputed.

`stored_digests.json` has a digest of each result's file and of the code that last computed it.
`python -m tests.stored_digests` (`make stored`) recomputes the results whose digest has changed.
"""

import ast
import hashlib
import inspect
import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tests import ROOT
from verify import store
from verify.delkonge.play.census_sample import sample
from verify.delkonge.results import Sample
from verify.delkonge.rules import Setup

RECORD = Path(__file__).with_suffix(".json")
CATALOGUE = {result.name: result for result in store.catalogue()}
LIBRARIES = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "z3-solver"))


def _file(module, root):
    path = root.joinpath(*module.split("."))
    return next((f for f in (path / "__init__.py", path.with_suffix(".py")) if f.is_file()), None)


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@cache
def _parsed(file):
    """A module without its comments and docstrings, which change no result."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        if isinstance(getattr(node, "body", None), list):
            node.body = [part for part in node.body if not _is_docstring(part)]
    return tree


@cache
def _code(file):
    return ast.unparse(_parsed(file))


@cache
def _imported(statement, package):
    """The names that a statement imports, some of which are modules."""
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [module, *(f"{module}.{alias.name}" for alias in node.names)]
    return names


def _reached(tree, function):
    """A module's statements, less the functions that neither they nor `function` mention."""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    reached = [node for node in tree.body if node not in functions.values()]
    reached.append(functions.pop(function))
    for statement in reached:
        names = [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
        reached += [functions.pop(name) for name in names if name in functions]
    return reached


def sources(module, function, root=ROOT):
    """By module, the code that a function can run: its own, and all that it imports in any way.

    A game's `stored.py` imports every solver, each inside one function. So of the function's own
    module, only what the function mentions counts.
    """
    own = _reached(_parsed(_file(module, root)), function)
    found = {function: "\n".join(map(ast.unparse, own))}
    waiting = [name for part in own for name in _imported(part, module.rpartition(".")[0])]
    while waiting:
        name = waiting.pop()
        # The top package only gathers the public names, which no module inside it uses.
        if name in found or "." not in name or (file := _file(name, root)) is None:
            continue
        found[name] = _code(file)
        package = ".".join(file.parent.relative_to(root).parts)
        waiting += [name.rpartition(".")[0], *_imported(_parsed(file), package)]
    return found


def digest(result):
    function, arguments = result.compute, ()
    if isinstance(function, partial):
        function, arguments = function.func, (function.args, function.keywords)
    code = sources(inspect.getmodule(function).__name__, function.__name__)
    parts = [code, repr(arguments), result.path.read_text(encoding="utf-8")]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def recorded():
    """By name, a result's digest and the libraries' versions when it was last recomputed."""
    return json.loads(RECORD.read_text(encoding="utf-8"))


def _approximately(value):
    if isinstance(value, dict):
        return {key: _approximately(item) for key, item in value.items()}
    return pytest.approx(value, abs=1e-8) if isinstance(value, float) else value


def recomputed(result):
    """What the code computes today, and what it must equal."""
    kept = result.load()
    if isinstance(kept, Sample):
        # A whole sample of deals takes many minutes, so its first batches stand for it.
        table = Setup(result.inputs["players"], result.inputs["jokers"])
        return sample(table, kept.spot_check.deals, result.readings), kept.spot_check
    return result.compute().to_json(), _approximately(kept.to_json())


def _refresh(name):
    result = CATALOGUE[name]
    today, kept = recomputed(result) if result.load() else (True, False)
    if today != kept:
        store.main([name])
    print(f"{name}: {'unchanged' if today == kept else 'rewritten'}", flush=True)
    return [digest(result), LIBRARIES]


def main():
    record = {name: entry for name, entry in recorded().items() if name in CATALOGUE}
    stale = [
        name
        for name, result in CATALOGUE.items()
        if not result.path.exists() or record.get(name) != [digest(result), LIBRARIES]
    ]
    with ProcessPoolExecutor(2) as pool:
        for name, entry in zip(stale, pool.map(_refresh, stale), strict=True):
            record[name] = entry
            # It is saved after each result, so that an interrupted run loses little.
            lines = (f"{json.dumps(key)}: {json.dumps(record[key])}" for key in sorted(record))
            RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
