import runpy

import pytest

from explain.resources import TEMPLATES


@pytest.mark.slow
def test_the_stored_widths_are_those_of_the_fonts():
    script = runpy.run_path(str(TEMPLATES / "fonts" / "make_widths.py"))
    assert script["widths_file"]() == (TEMPLATES / "fonts" / "widths.json").read_bytes()
