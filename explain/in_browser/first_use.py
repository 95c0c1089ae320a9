"""Runs in Pyodide during the build: uses the studio once, and compiles the modules that it took."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from zipfile import ZipFile

from explain.in_browser.worker import Studio
from explain.worksheet import code, links
from explain.worksheet.order import Order

# The header of a .pyc that is valid whatever the source's time stamp is (PEP 552).
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little")


def compile_into(path: str) -> None:
    studio = Studio("nb", 1, "", (), lambda covered: None, lambda: 0)
    form = "application/x-www-form-urlencoded"
    for answer in (
        studio.answer("POST", "/ark/vis", form, b"version=2&year=5&count=3&variants=1&seed=1"),
        studio.answer("GET", f"{links.PRACTICE}?code={code.encode(Order(5, count=1))}", "", b""),
    ):
        assert answer["status"] == 200
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaders = {spec.origin: spec.loader for spec in specs if spec and spec.origin}
    with ZipFile(path, "w") as compiled:
        for file in filter(lambda file: file.endswith(".py"), loaders):
            source = loaders[file].get_data(file)
            bytecode = marshal.dumps(compile(source, file, "exec", dont_inherit=True))
            compiled.writestr(_name_for(file), _UNCHECKED + source_hash(source) + bytecode)


def _name_for(file: str) -> str:
    """A zip file on the path has its bytecode beside the source, and a folder has a cache."""
    _, in_zip, inner = file.partition(".zip/")
    return f"{inner}c" if in_zip else cache_from_source(file).partition("site-packages/")[2]
