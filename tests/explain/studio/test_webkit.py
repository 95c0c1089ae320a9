"""The studio's main path in WebKit, the iPad's engine."""

import pytest

pytestmark = pytest.mark.slow

SETTLED = "() => document.getElementById('paper')?.getAttribute('aria-busy') === 'false'"
SHEET = "() => document.getElementById('preview').contentDocument.body.innerText"
# WebDriver cannot take a download, so the file is caught as the page hands it over.
CATCH_DOWNLOAD = """() => {
  URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), "#");
  HTMLAnchorElement.prototype.click = () => {};
}"""


def test_from_a_year_to_a_download_and_the_projector(webkit, address):
    def sheet():
        webkit.wait_for(SETTLED)
        return webkit.evaluate(SHEET)

    webkit.goto(address)
    webkit.resize(768, 1000)
    webkit.click(".years li:nth-child(2) a")
    webkit.click("#topic-mix")
    webkit.wait_for(SETTLED)
    webkit.reload()
    first = sheet()
    webkit.click("#swap-one")
    assert sheet() != first
    webkit.click("#class-box > summary")
    webkit.fill("#pupils", "Kari;2\nOla")
    webkit.wait_for("() => document.getElementById('pupils-read').textContent.includes('2 elever')")
    assert "Kari" in sheet()
    assert webkit.overflowing() == []

    webkit.evaluate(CATCH_DOWNLOAD)
    webkit.click("[data-download=pdf]")
    saved = webkit.wait_for("() => window.saved")
    assert "oppgaver.pdf" in saved and "fasit.pdf" in saved
    assert webkit.errors == []

    webkit.click(".screens [href*='/prosjektor']")
    webkit.click("#next")
    webkit.reload()
    assert webkit.text(".slide:not([hidden]) h2") == "Oppgave 2 av 12"
    assert webkit.errors == []
