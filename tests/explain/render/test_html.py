import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from itertools import pairwise
from typing import get_args

import pytest

from explain.document import blocks
from explain.document.blocks import Block, Span, walk
from explain.render.html import render_booklet
from tests.explain.booklet.editions import STANDARD
from tests.explain.render.sample_booklet import sample_booklet


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem is None:
            self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def test_the_sample_has_every_kind_of_block():
    assert set(get_args(Block)) <= {type(part) for part in walk(sample_booklet())}


@pytest.mark.parametrize("word", ["ord", '</style><b>3 < 4 & "Čáhci\'s" {{ 5 }} \\'])
def test_every_text_is_shown_as_it_was_written(word):
    booklet = sample_booklet(word)
    page = Parsed(render_booklet(booklet))
    shown = "\n".join([page.text, *page.values("aria-label")])
    texts = [part.text if isinstance(part, Span) else part for part in walk(booklet)]
    texts = [text for text in texts if isinstance(text, str) and word in text]
    assert len(texts) > 30
    assert [text for text in texts if text not in shown] == []
    plain = Parsed(render_booklet(sample_booklet()))
    assert [tag for tag, _ in page.elements] == [tag for tag, _ in plain.elements]


def test_spans_keep_their_style_and_gain_no_spaces():
    expected = 'Legg <strong>fet ord</strong>, for <span class="math">6 : 3 = 2</span>.</p>'
    assert expected in render_booklet(sample_booklet())


def test_examples_carry_what_replays_them():
    page = Parsed(render_booklet(sample_booklet('"?"')))
    replays = [found for _, found in page.elements if {"data-moves", "data-history"} & set(found)]
    assert replays == [
        {"class": "example", "data-position": 'A 2 / 3 K "?"', "data-moves": "A 3"},
        {"class": "walkthrough", "data-players": "3", "data-history": "7 J"},
    ]


def test_a_picture_is_an_image_with_its_text_and_an_icon_is_hidden():
    booklet = sample_booklet()
    page = Parsed(render_booklet(booklet))
    drawn = [found for _, found in page.elements if found.get("class") == "drawing"]
    alts = [part.alt for part in walk(booklet) if isinstance(part, blocks.Picture)]
    assert [found["aria-label"] for found in drawn if found.get("role") == "img"] == alts
    assert [found["aria-hidden"] for found in drawn if "role" not in found] == ["true"]


def test_headings_nest():
    tags = [tag for tag, _ in Parsed(render_booklet(sample_booklet())).elements]
    levels = "".join(tag[1] for tag in tags if re.fullmatch(r"h\d", tag))
    assert levels == "1" + "23" + "2" + "2345" + "23" + "222"


@pytest.mark.parametrize(("language", "contents"), [("nb", "Innhold"), ("nn", "Innhald")])
def test_the_page_speaks_the_booklets_language(language, contents):
    page = Parsed(render_booklet(sample_booklet(language=language)))
    assert page.values("lang") == [language]
    assert contents in page.text


@pytest.mark.parametrize("edition", STANDARD, ids=str)
def test_a_booklet_is_one_small_file_whose_references_all_lead_into_it(edition):
    html = render_booklet(edition.build())
    assert len(html.encode()) < 500_000
    page = Parsed(html)
    ids = page.values("id")
    assert [one for one, other in pairwise(sorted(ids)) if one == other] == []
    references = [*page.values("href"), *page.values("src"), *re.findall(r"url\((.*?)\)", html)]
    assert {r for r in references if not r.startswith("data:")} <= {f"#{id}" for id in ids}


def test_the_bytes_are_the_same_in_every_process():
    program = (
        "import sys; from explain import games; from tests.explain.booklet import editions\n"
        "for e in editions.STANDARD: sys.stdout.buffer.write(games.booklet_file(*e, 'html'))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first.count(b"<!doctype html>") == len(STANDARD)
    assert first == second
