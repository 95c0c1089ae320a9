"""A reader that shares nothing with segno decodes the code on the printed sheet."""

import subprocess
from dataclasses import replace

import pytest

from explain.worksheet import delivery, links
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Situation
from tests.explain.browser import tool
from tests.explain.worksheet.practice.sets import diagnostic

PUBLISHED = "https://skole.example.org/regelvakt/studio/"
OWN = tuple(Situation("divide", {"dividend": 40 + n, "divisor": 7}) for n in range(4))


def scanned(pdf, page):
    import numpy
    import zxingcpp

    command = [tool("pdftoppm"), "-gray", "-r", "150", "-f", str(page), "-l", str(page), "-"]
    picture = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    _, size, _, pixels = picture.split(b"\n", 3)
    grey = numpy.frombuffer(pixels, numpy.uint8).reshape(*map(int, reversed(size.split())))
    return [one.text for one in zxingcpp.read_barcodes(grey)]


@pytest.mark.slow
@pytest.mark.parametrize("case", ["diagnostic", "low ink", "long link"])
def test_the_printed_code_holds_the_link_to_that_sheet(case):
    order = {
        "diagnostic": diagnostic(variants=3).order,
        "low ink": Order(4, count=2, low_ink=True),
        "long link": Order(4, count=0, situations=OWN, layout="compact"),
    }[case]
    order = replace(order, published=PUBLISHED, qr=True)
    link = links.practice_link(order, generate(order).sheets[0])
    assert link.startswith(f"{PUBLISHED}#/oving?code=")
    assert scanned(delivery.make(order, ["pdf"]).files["oppgaver.pdf"], 1) == [link]


def test_the_link_is_printed_only_on_request():
    order = Order(4, count=1, published=PUBLISHED)
    pages = [delivery.make(one, ["html"]).files for one in (order, replace(order, qr=True))]
    assert [PUBLISHED.encode() in files["oppgaver.html"] for files in pages] == [False, True]
