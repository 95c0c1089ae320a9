import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache, partial
from io import BytesIO

import pytest
import typst
from pypdf import PdfReader

from explain.document.blocks import as_plain, rich
from explain.kinds import KINDS
from explain.render.paginate import paginate
from explain.worksheet.formats import html_sheets, pdf_sheets
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.pages import KEY, SHEETS, handouts
from explain.worksheet.seal import GENERATOR
from tests.explain.render.sample_handout import sample_key, sample_sheets
from tests.explain.render.test_html import Parsed
from verify.errors import BadInput

AWKWARD = ["<b>", "=1+1", "#emph[x]", "{{ 1 }}", "«Øving – Čáhci’s ark»"]
long_sheets = partial(sample_sheets, ("W" * 80, "Anne Marie " * 9, ""), "M" * 120)


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def pdf_pages(data):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(data)).pages]


def small_set(*names, title=""):
    pupils = tuple(map(Pupil, names))
    return generate(Order(3, count=2, variants=len(names), title=title, pupils=pupils))


@cache
def every_kind(name):
    order = Order(7, tuple(KINDS), count=3 * len(KINDS), variants=2, language="nn")
    return handouts(generate(order))[name]


@cache
def every_layout(name):
    pupils = (
        Pupil("Ada", year=3),
        Pupil("Bo", year=4, layout="large"),
        Pupil("Cato", year=6, layout="compact"),
        Pupil("Dina", year=9, language="nn"),
    )
    return handouts(generate(Order(5, variants=4, pupils=pupils, low_ink=True)))[name]


SAMPLES = [
    pytest.param(sample_sheets, id="sheets"),
    pytest.param(long_sheets, id="long-names"),
    pytest.param(sample_key, id="key"),
    pytest.param(partial(every_kind, SHEETS), id="every-kind"),
    pytest.param(partial(every_kind, KEY), id="every-kind-key"),
    pytest.param(partial(every_layout, SHEETS), id="every-layout"),
    pytest.param(partial(every_layout, KEY), id="every-layout-key"),
]


def assert_printed_as_planned(handout, pages):
    """A page that ran over would shift every footer after it."""
    footers = []
    for part, paged in zip(handout.parts, paginate(handout).parts, strict=True):
        count = len(paged.pages)
        if part.spare_page_title:
            assert len(footers) % 2 == count % 2 == 0
        footers += [squeezed(f"{part.footer}{n}/{count}") for n in range(1, count + 1)]
    assert len(pages) == len(footers)
    assert [footer for footer, page in zip(footers, pages, strict=True) if footer not in page] == []
    for page in pages:
        assert re.findall(r"Start(\d+)\.", page) == re.findall(r"Slutt(\d+)\.", page)


@pytest.mark.slow
@pytest.mark.parametrize("build", SAMPLES)
def test_the_pdf_gives_each_pupil_whole_sheets_of_paper_and_splits_no_task(build):
    assert_printed_as_planned(build(), pdf_pages(pdf_sheets.render(build())))


def test_squared_paper_is_added_only_to_an_odd_number_of_pages():
    pages = pdf_pages(pdf_sheets.render(sample_sheets(("", ""), counts=(1, 5))))
    assert ["Plasstilkladd" in page for page in pages] == [False, True, False, False]
    assert ["Start" in page for page in pages] == [True, False, True, True]


@pytest.mark.parametrize("name", ["Åse", "Anne-Marie Kristiansen Østby", "Anne Marie " * 7])
def test_an_overview_of_32_sheets_is_one_page(name):
    first, second, *_ = pdf_pages(pdf_sheets.render(sample_key(name)))
    assert len(re.findall(r"Rad\d+\.", first)) == 32
    assert "Start1." in second


def test_the_pdf_is_tagged_with_each_parts_language_and_each_pictures_text():
    def tags(node):
        node = node.get_object()
        if isinstance(node, list):
            for child in node:
                yield from tags(child)
        elif isinstance(node, dict):
            yield node
            if node.get("/K"):
                yield from tags(node["/K"])

    root = PdfReader(BytesIO(pdf_sheets.render(sample_sheets()))).root_object
    found = list(tags(root["/StructTreeRoot"]))
    assert b"<pdfuaid:part>1<" in root["/Metadata"].get_data()
    assert root["/Lang"] == "nb"
    assert "nn" in {tag.get("/Lang") for tag in found}
    assert {"kiste", "kort 1", "tyver 5", "Nivå 2"} <= {tag.get("/Alt") for tag in found}


def test_the_web_page_names_each_parts_language_and_refers_only_to_itself():
    html = html_sheets.render(sample_sheets()).decode()
    page = Parsed(html)
    assert page.values("lang") == ["nb", "nb", "nn", "nb"]
    references = [*page.values("href"), *page.values("src"), *re.findall(r"url\((.*?)\)", html)]
    own = {f"#{id}" for id in page.values("id")}
    assert {r for r in references if not r.startswith("data:")} <= own
    assert "<script" not in html


def test_names_and_titles_stay_text():
    title = " ".join(AWKWARD)
    class_set = small_set(*AWKWARD, title=title)
    texts = [Parsed(data.decode()).text for data in html_sheets.export(class_set).files.values()]
    texts += ["".join(pdf_pages(data)) for data in pdf_sheets.export(class_set).files.values()]
    for text in map(squeezed, texts):
        assert squeezed(title) in text
        assert all(squeezed(name) in text.replace(squeezed(title), "") for name in AWKWARD)


def test_a_name_in_another_script_needs_no_font_from_the_machine():
    data = pdf_sheets.export(small_set("Олександра", "Åse")).files["oppgaver.pdf"]
    assert "Олександра" in pdf_pages(data)[0]
    assert data == pdf_sheets.render(handouts(small_set("Олександра", "Åse"))[SHEETS], "embedded")


def test_the_machines_fonts_are_the_last_resort():
    if "DejaVu Sans" not in typst.Fonts(include_embedded_fonts=False).families():
        pytest.skip("This needs a font with Tifinagh letters, such as DejaVu Sans.")
    assert "ⴰⵎⵉⵏ" in pdf_pages(pdf_sheets.export(small_set("ⴰⵎⵉⵏ")).files["oppgaver.pdf"])[0]


def test_a_letter_that_no_font_has_is_named():
    class_set = small_set("Олександра", "Li \U0003134a")
    with pytest.raises(BadInput, match=r"U\+3134A.*Li .*html or --format docx"):
        pdf_sheets.export(class_set)
    assert "Li \U0003134a" in html_sheets.export(class_set).files["oppgaver.html"].decode()


@pytest.mark.parametrize("module", [html_sheets, pdf_sheets])
def test_the_pupils_file_does_not_depend_on_the_answers(module):
    def with_other_answers(exercise):
        wording = replace(
            exercise.wording, answer=rich("x"), short_answer="x", steps=(), mistakes=()
        )
        return replace(exercise, answer={}, wording=wording)

    class_set = small_set("Åse")
    (sheet,) = class_set.sheets
    other = replace(sheet, exercises=tuple(map(with_other_answers, sheet.exercises)))
    sheets, key = module.export(class_set).files.values()
    other_sheets, other_key = module.export(replace(class_set, sheets=(other,))).files.values()
    assert sheets == other_sheets
    assert key != other_key
    shown = Parsed(key.decode()).text if module is html_sheets else "".join(pdf_pages(key))
    assert all(squeezed(as_plain(e.wording.answer)) in squeezed(shown) for e in sheet.exercises)


def test_every_file_has_the_mark_even_where_no_text_does():
    assert f'<meta name="generator" content="{GENERATOR}">'.encode() in html_sheets.render(
        sample_key()
    )
    assert GENERATOR.encode() in pdf_sheets.render(sample_key())


def test_the_bytes_are_the_same_in_every_process():
    program = (
        "import sys; from explain.worksheet import delivery, order\n"
        "made = delivery.make(order.Order(8, count=4), ('html', 'pdf'))\n"
        "sys.stdout.buffer.write(b''.join(made.files.values()))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first.count(b"%PDF-") == 2
    assert first == second


@pytest.mark.slow
@pytest.mark.parametrize("build", SAMPLES)
def test_chromium_gives_each_pupil_whole_sheets_of_paper_and_splits_no_task(visit, build):
    opened = visit(html_sheets.render(build()).decode())
    pages, places = opened.printed(".task, .solution, .frame, .overview")
    assert_printed_as_planned(build(), list(map(squeezed, pages)))
    assert places
    assert [place.text for place in places if place.first != place.last] == []


@pytest.mark.slow
@pytest.mark.parametrize("build", [*SAMPLES[1:4], *SAMPLES[5:]])
def test_the_web_page_is_accessible_and_fits_a_phone(visit, build):
    handout = build()
    opened = visit(html_sheets.render(replace(handout, parts=handout.parts[:2])).decode())
    assert opened.violations() == []
    for width in (1280, 1000, 700, 320):
        opened.resize(width)
        assert opened.overflowing() == []
    assert (opened.requests, opened.errors) == ([], [])
