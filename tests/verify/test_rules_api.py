"""The page on the Python API runs as written, and every name that it promises exists."""

import doctest
import re
from importlib import import_module

from tests import ROOT

PAGE = (ROOT / "docs/reference/python-api.md").read_text()


def test_the_examples_give_what_they_show():
    sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, "python-api.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0 and tried > 15


def test_every_listed_name_exists():
    rows = re.findall(r"^\| `(verify\.\S+)` \| (.*?) \|", PAGE, re.MULTILINE)
    assert len(rows) > 10
    for module, names in rows:
        for name in re.findall(r"`(\w+)", names):
            assert hasattr(import_module(module), name), f"{module}.{name}"
