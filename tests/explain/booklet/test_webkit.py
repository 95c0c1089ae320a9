import pytest

from explain import games
from tests.explain.booklet.editions import STANDARD

pytestmark = pytest.mark.slow

STEP = ".walkthrough .panel .number"


def test_a_booklet_is_read_and_stepped_through_in_webkit(webkit):
    for edition in STANDARD:
        webkit.open(games.booklet_file(*edition, "html").decode())
        webkit.resize(768)
        assert webkit.text("h1") == games.GAMES[edition.game].title("nb")
        assert webkit.overflowing() == []
        assert webkit.text(STEP) == "1"
        webkit.click(".walkthrough .next")
        assert webkit.text(STEP) == "2"
        webkit.click(".contents a[href='#huskeark']")
        webkit.wait_for("() => Math.abs(huskeark.getBoundingClientRect().top) < 50")
        webkit.wait_for("() => document.querySelector('[aria-current]')?.hash === '#huskeark'")
        webkit.resize(450)
        assert webkit.overflowing() == []
        assert webkit.errors == []
