import runpy
import sys

import pytest

from tests import ROOT
from verify.errors import BadInput


def test_without_typst_the_error_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(BadInput, match="Choose HTML"):
        runpy.run_path(str(ROOT / "explain/render/typst_library.py"))
