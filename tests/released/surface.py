"""Describes what a program can see of Regelvakt. The same code describes the release and today."""

import inspect
from dataclasses import is_dataclass
from importlib import import_module
from io import BytesIO

import typer

import verify
from tests.released import INPUTS

# The values of these fields are the answer itself, and not only its form.
ANSWERS = {"schema", "verdict", "forced_winner", "winning_moves", "code"}
TYPES = {dict: "object", list: "list", str: "text", bool: "bool", int: "number", float: "number"}


def facts(value, path=""):
    """Each field of a JSON document with its type, and each answer with its value."""
    found = {path if value is None else f"{path}:{TYPES[type(value)]}", path}
    if isinstance(value, dict):
        for key, item in value.items():
            found |= facts(item, f"{path}.{key}")
            if key in ANSWERS and not isinstance(item, dict):
                found.add(f"{path}.{key}={item}")
    elif isinstance(value, list):
        found = found.union(*(facts(item, f"{path}[]") for item in value))
    return found


def shortest(found):
    """The facts without the bare paths that a typed one implies."""
    return sorted(found - {fact.rpartition(":")[0] for fact in found})


def _commands(command, words):
    options, arguments = {}, []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            arguments.append(parameter.required)
            continue
        takes = "flag" if parameter.is_flag else "values" if parameter.multiple else "value"
        for name in (*parameter.opts, *parameter.secondary_opts):
            options[name] = f"{takes}!" if parameter.required else takes
    yield {"command": words, "arguments": arguments, "options": options}
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{words} {name}")


def commands():
    """Every command, with whether each argument is required, and what each option takes.

    An option that is required ends in `!`.
    """
    for name in ("verify", "explain"):
        yield from _commands(typer.main.get_command(import_module(f"{name}.cli.app").app), name)


def _parameters(function):
    return [
        [p.name, p.kind.name, "" if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("verify")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def names():
    """Each name in `verify`, with its parameters. A class's methods follow it."""
    for name in verify.__all__:
        thing = getattr(verify, name)
        if not inspect.isclass(thing):
            yield {"name": name, "parameters": _parameters(thing)}
            continue
        record = {"name": name, "members": _members(thing)}
        record["members"] += [b.__name__ for b in thing.__mro__ if b.__module__ == "builtins"]
        made_by_us = is_dataclass(thing) or issubclass(thing, tuple) or name == "LimitReached"
        yield record | {"parameters": _parameters(thing) if made_by_us else []}
        for member in record["members"]:
            if inspect.isfunction(method := getattr(thing, member, None)):
                yield {"name": f"{name}.{member}", "parameters": _parameters(method)}


def answer_to(client, request):
    """Sends a request as a browser does, and describes where it ends."""
    method, address = request["send"].split()
    data = dict(request.get("form", {}))
    for field, name in request.get("files", {}).items():
        # A browser sends a file field that was left empty as a file with no name.
        data[field] = (BytesIO((INPUTS / name).read_bytes() if name else b""), name)
    sent = {"data": data, "content_type": "multipart/form-data"} if method == "POST" else {}
    response = client.open(address, method=method, follow_redirects=True, **sent)
    found = {f"status={response.status_code}", f"type={response.mimetype}"}
    if "attachment" in response.headers.get("Content-Disposition", ""):
        found.add("attachment")
    return found | (facts(response.json) if response.is_json else set())
