"""What the browser tests do in the editor."""

import json
import zipfile

from pypdf import PdfReader

EDITOR = "/ark?year=4&kinds=share&kinds=which-cards&count=4"


def unfold(page):
    for summary in page.locator(".fold:not([open]) > summary:visible").element_handles():
        summary.evaluate("(summary) => summary.click()")


def open_unfolded(page, address=EDITOR):
    """The editor with every choice in view, and the fields for a share of the teacher's own."""
    page.goto(address)
    unfold(page)
    page.select_option("#own-kind", "share")


def settled(page):
    """The words of the preview, once it shows what the form says."""
    page.wait_for_selector("#paper[aria-busy=false]")
    return page.frame_locator("#preview").locator("body").inner_text()


def exercises(page):
    settled(page)
    return page.frame_locator("#preview").locator(".task > .stack").all_inner_texts()


def code_of(page):
    settled(page)
    return page.inner_text("#status").rpartition(" ")[2]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, act):
    with page.expect_download() as started:
        act()
    return started.value


def json_key(page):
    page.evaluate("document.getElementById('formats').open = true")
    saved = downloaded(page, page.locator("[data-download=json]").click)
    return json.loads(saved.path().read_bytes())


def pdf_texts(download):
    """The text of each PDF in an archive, by its name."""
    with zipfile.ZipFile(download.path()) as archive:
        return {
            name: " ".join(page.extract_text() for page in PdfReader(archive.open(name)).pages)
            for name in archive.namelist()
        }


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}
