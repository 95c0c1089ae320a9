import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from io import BytesIO
from multiprocessing import get_context

import pytest
from pypdf import PdfReader

from explain.document import blocks as d
from explain.render.pdf import render_booklet
from tests.explain.booklet.editions import PRINTED, STANDARD
from tests.explain.render.sample_booklet import picture, sample_booklet


def squeezed(text):
    """Without what a line break adds or takes."""
    return re.sub(r"[\s\xad-]", "", text)


class Printed:
    def __init__(self, booklet):
        self.booklet = booklet
        self.data = render_booklet(booklet)
        self.reader = PdfReader(BytesIO(self.data))
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]

    def tags(self, node=None):
        node = (self.reader.root_object["/StructTreeRoot"] if node is None else node).get_object()
        if isinstance(node, list):
            for child in node:
                yield from self.tags(child)
        elif isinstance(node, dict):
            if "/S" in node:
                yield node
            if node.get("/K"):
                yield from self.tags(node["/K"])

    def pages_with_all_of(self, part):
        words = [squeezed(span.text) for span in d.walk(part) if isinstance(span, d.Span)]
        return [n for n, page in enumerate(self.pages) if all(word in page for word in words)]

    def first_pages(self):
        """Of the sections, by the outline."""
        entries = [entry for entry in self.reader.outline if not isinstance(entry, list)]
        entries = entries[-len(self.booklet.sections) :]
        assert [entry.title for entry in entries] == [s.title for s in self.booklet.sections]
        return [self.reader.get_destination_page_number(entry) for entry in entries]

    def parts(self, kind):
        return [part for part in d.walk(self.booklet) if isinstance(part, kind)]


def crowded_booklet():
    """More than fits at natural size, with headings and examples at many heights."""

    def example(n):
        top, bottom = (d.Paragraph(d.rich(f"{place} {n}.")) for place in ("topp", "bunn"))
        figure = d.Figure(picture(f"bilde {n}", 300, 120 + 47 * n))
        return d.Heading(f"Del {n}"), d.Example(f"Eksempel {n}", (top, figure, bottom), {})

    def examples(numbers):
        return tuple(block for n in numbers for block in example(n))

    sections = (
        d.Section("mange", "Mange", examples(range(9))),
        d.Section("ark", "Ark", examples((9, 10)), "own"),
        d.Section("slutt", "Slutt", examples((11,))),
    )
    sample = sample_booklet()
    return replace(sample, front=(*sample.front, *example(12)), sections=sections)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(sample_booklet, id="sample"),
        pytest.param(lambda: sample_booklet(language="nn"), id="sample-nn"),
        pytest.param(crowded_booklet, id="crowded"),
        *(pytest.param(e.values[0].build, id=e.id, marks=e.marks) for e in PRINTED),
    ],
)
def printed(request):
    return Printed(request.param())


def test_it_is_tagged_and_has_a_title_and_a_language(printed):
    root = printed.reader.root_object
    assert root["/MarkInfo"]["/Marked"].value
    assert root["/Lang"] == printed.booklet.language
    assert printed.booklet.title in printed.reader.metadata.title
    assert b"<pdfuaid:part>1<" in root["/Metadata"].get_data()


def test_every_picture_has_its_description_and_decoration_is_left_out(printed):
    figures = [tag["/Alt"] for tag in printed.tags() if tag["/S"] == "/Figure"]
    assert figures == [picture.alt for picture in printed.parts(d.Picture) if picture.alt]


def test_headings_and_table_headers_are_tagged(printed):
    tags = Counter(tag["/S"] for tag in printed.tags())
    titled = printed.parts(d.Section | d.Heading | d.Example | d.Callout | d.Answer)
    assert sum(tags[f"/H{level}"] for level in range(1, 7)) == len(titled)
    assert tags["/TH"] == sum(len(table.header) for table in printed.parts(d.Table))


def test_all_the_text_is_there_as_text(printed):
    whole = "".join(printed.pages)
    assert not [span.text for span in printed.parts(d.Span) if squeezed(span.text) not in whole]


def test_pages_are_numbered_a4_and_never_blank(printed):
    footer = squeezed(f"{printed.booklet.title}·{printed.booklet.edition}")
    for number, (page, text) in enumerate(zip(printed.reader.pages, printed.pages, strict=True), 1):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert f"{footer}{number}" in text
        assert text.replace(f"{footer}{number}", "")


def test_the_front_is_all_of_the_first_page(printed):
    assert 0 in printed.pages_with_all_of(printed.booklet.front)
    assert printed.first_pages()[0] == 1


def test_sections_get_the_pages_that_they_ask_for(printed):
    starts = [*printed.first_pages(), len(printed.pages)]
    for index, section in enumerate(printed.booklet.sections):
        if section.page != "flow":
            assert printed.pages[starts[index]].startswith(squeezed(f"{index + 1}{section.title}"))
        if section.page == "own":
            assert starts[index] in printed.pages_with_all_of(section)
            assert starts[index + 1] == starts[index] + 1


def test_no_example_is_split(printed):
    examples = printed.parts(d.Example)
    assert examples
    assert not [example.title for example in examples if not printed.pages_with_all_of(example)]


def test_no_page_ends_with_a_heading(printed):
    headings = [part.text for part in printed.parts(d.Heading)]
    headings += [section.title for section in printed.booklet.sections]
    for page in printed.pages:
        body, _, _ = page.rpartition(squeezed(f"{printed.booklet.title}·"))
        assert not body.endswith(tuple(map(squeezed, headings)))


def test_only_the_bundled_font_is_used(printed):
    fonts = [font for page in printed.reader.pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all("Nunito" in font.get_object()["/BaseFont"] for font in fonts)


def test_it_tells_no_date(printed):
    assert not re.search(rb"CreationDate|ModDate|CreateDate|ModifyDate", printed.data)


@pytest.mark.parametrize(
    "build",
    [sample_booklet, *(pytest.param(e.build, id=str(e), marks=pytest.mark.slow) for e in STANDARD)],
)
def test_another_process_makes_the_same_bytes(build):
    # Within one process, Typst would only repeat what it has cached.
    booklet = build()
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        assert other.submit(render_booklet, booklet).result() == render_booklet(booklet)


@pytest.mark.parametrize("word", ["#emph[x]", "*a*_b_", "$x$<y>@z", 'a\\"b//c', "«Bjørn’s»"])
def test_text_is_never_markup(word):
    printed = Printed(sample_booklet(word))
    whole = "".join(printed.pages)
    places = "navn slagord utgave fakta ingress forside tittel trekk1 regel eksempel status matrix"
    assert not [place for place in places.split() if squeezed(place + word) not in whole]


def test_a_list_longer_than_a_page_runs_on():
    items = d.Items(tuple(d.rich(f"punkt {n}.") for n in range(90)))
    section = d.Section("liste", "Liste", (items,))
    pages = Printed(replace(sample_booklet(), sections=(section,))).pages
    assert "punkt0." in pages[1]
    assert "punkt89." in pages[2]
