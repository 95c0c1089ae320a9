import html
import re
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from io import BytesIO
from itertools import combinations
from urllib.parse import urlsplit

import pytest
from pypdf import PdfReader

from explain.delkonge.site import move_graph
from explain.exercises.kind import YEARS
from explain.games import GAMES
from explain.kinds import mix
from explain.language.norsk import LANGUAGES
from explain.report import chapter
from explain.site import assembly, front, report, save
from explain.site.frame import Frame
from explain.unit.delivery import PARTS
from explain.worksheet import code, seal
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from tests.explain.site.built_site import all_house_rules, lesson_page, report_page
from verify.delkonge import notation
from verify.delkonge import rules as delkonge
from verify.errors import BadInput
from verify.kongens_gull import rules as gull
from verify.readings import STANDARD_RULES, HouseRules
from verify.stored import Obtained
from verify.summaries import Proofs

STANDARD = Frame("nb", STANDARD_RULES)
STORED, FRESH = "Lagret resultat, regnet ut på forhånd.", "Regnet ut da denne siden ble laget."


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(source)
        unscripted = re.sub("(?s)<script.*?</script>", "", source)
        self.links += re.findall(r"url\((?!data:)([^)]*)\)", unscripted)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "xlink:href", "src", "action") and not value.startswith("data:"):
                self.links.append(value)


@cache
def parsed(path):
    return Page(path.read_text(encoding="utf-8"))


def crawl(top):
    """Every file that links lead to from the front page, and every link that fails."""
    reached, faults = [top / "index.html"], []
    for path in reached:
        for link in parsed(path).links if path.suffix == ".html" else ():
            parts = urlsplit(link)
            target = (path.parent / parts.path).resolve() if parts.path else path
            relative = not (parts.scheme or parts.netloc or parts.query or link.startswith("/"))
            # A link to a folder would need a server.
            arrives = relative and target.is_relative_to(top) and target.is_file()
            if not arrives or (parts.fragment and parsed(target).ids.count(parts.fragment) != 1):
                faults.append(link)
            elif target not in reached:
                reached.append(target)
    return set(reached), faults


def words(page):
    source = page.decode() if isinstance(page, bytes) else page
    shown = re.sub(r"(?s)<(style|script|svg)\b.*?</\1>|</?(strong|span|a)\b[^>]*>", "", source)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", shown)).split())


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def parts_of(page, game):
    """The words under each heading of a game's chapter in the report."""
    chapter = re.search(rf'(?s)<section[^>]* id="{game}".*?</section>', page.decode())[0]
    parts = (part.split("</h3>", 1) for part in chapter.split('<h3 class="heading">')[1:])
    return {heading: words(body) for heading, body in parts}


@pytest.fixture(scope="module")
def found():
    return report.chapters_for(STANDARD_RULES, 1)


@pytest.mark.slow
def test_every_link_is_relative_and_arrives_and_no_file_is_an_orphan(site):
    reached, faults = crawl(site.resolve())
    assert faults == []
    assert reached == {path for path in site.resolve().rglob("*") if path.is_file()}


def test_the_crawl_finds_faulty_links(tmp_path):
    faulty = ["gone.html", "#gone", "a.html#gone", "/a.html", "https://example.org/", ".", "../b"]
    links = "".join(f'<a href="{link}"></a>' for link in [*faulty, "a.html#here"])
    top = tmp_path.resolve() / "top"
    top.mkdir()
    (top / "index.html").write_text(links)
    (top / "a.html").write_text('<p id="here">')
    (top.parent / "b").touch()
    assert crawl(top) == ({top / "index.html", top / "a.html"}, faulty)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_each_language_has_every_part_under_a_name_that_any_disk_can_hold(site, language):
    of_game = ("regler.html", "regler.pdf", "kort.html", "kort.pdf", "spill.html", "time.html")
    of_year = ("oppgaver.html", "oppgaver.pdf", "fasit.html", "fasit.pdf")
    files = files_in(site / language)
    assert files.keys() == {
        "index.html",
        "rapport.html",
        *(f"{game}-{part}" for game in GAMES for part in of_game),
        *(f"trinn-{year}-{part}" for year in YEARS for part in of_year),
        *(f"opplegg-{year}-{part}.html" for year in (4, 6, 8) for part in PARTS),
    }
    for name, content in files.items():
        if name.endswith(".pdf"):
            assert PdfReader(BytesIO(content), strict=True).root_object["/Lang"][:2] == language
        else:
            assert f'<html lang="{language}"'.encode() in content


@pytest.mark.parametrize("year", YEARS)
@pytest.mark.slow
def test_a_sheet_and_its_key_carry_the_code_of_their_year(site, year):
    for language in LANGUAGES:
        for part in ("oppgaver", "fasit"):
            page = (site / language / f"trinn-{year}-{part}.html").read_text(encoding="utf-8")
            assert code.encode(Order(year, language=language)) in page


@pytest.mark.parametrize("year", [4, 6, 9])
def test_the_front_page_names_the_kinds_that_a_sheet_holds(year):
    (sheet,) = generate(Order(year)).sheets
    assert set(mix(year, 2)) == {exercise.kind.id for exercise in sheet.exercises}


def test_the_top_page_is_in_the_language_asked_for():
    page = front.render(replace(STANDARD, language="nn"), {}, at_top=True).decode()
    assert "Rekn med kortspel" in page
    assert "nn/delkonge-spill.html" in Page(page).links


def test_house_rules_and_the_seed_reach_every_part(monkeypatch, found):
    edition, calls = all_house_rules("nn"), []

    def record(*arguments, short=False):
        calls.append(arguments)
        return b'<svg class="sprite"></svg>'

    def deliver(order, formats):
        calls.append((*order.rules.changed, order.language, order.seed))
        return assembly.delivery.Export({}, ())

    monkeypatch.setattr(assembly.games, "table_file", record)
    monkeypatch.setattr(assembly.games, "booklet_file", record)
    monkeypatch.setattr(assembly.delivery, "make", deliver)
    files = dict(assembly._files(edition, found, 7))
    games = edition.rules.changed
    parts = (("nn", 7), *[(3, False, "nn", "html")] * 2, *[(3, False, "nn", "pdf")] * 2)
    assert len(games) == len(GAMES)
    assert calls == [
        *((readings, *part) for readings in games for part in parts),
        *[(*games, "nn", 7)] * len(YEARS),
    ]
    for name in ("index.html", "rapport.html", "delkonge-time.html", "kongens-gull-time.html"):
        assert '<div class="callout house-rules">' in files[name].decode()


@pytest.mark.slow
def test_a_second_run_replaces_its_own_files_and_keeps_the_rest(site, tmp_path):
    files = files_in(site)
    save(files, tmp_path)
    (tmp_path / "nb/notater.txt").write_text("mine")
    newer = {name: seal.sealed(name, b"%PDF newer startxref") for name in files}
    save(newer, tmp_path)
    assert files_in(tmp_path) == newer | {"nb/notater.txt": b"mine"}


@pytest.mark.parametrize("name", ["nn/delkonge-time.html", "nn/trinn-4-fasit.pdf"])
@pytest.mark.slow
def test_a_file_that_was_edited_stops_the_run_before_anything_is_written(site, tmp_path, name):
    files = files_in(site)
    (tmp_path / "nn").mkdir()
    (tmp_path / name).write_bytes(files[name] + b"my note")
    with pytest.raises(BadInput, match=name):
        save(files, tmp_path)
    assert files_in(tmp_path) == {name: files[name] + b"my note"}


def test_the_report_has_the_known_figures_and_says_where_each_is_from(found):
    page = report.render(STANDARD, found)
    parts = {game: parts_of(page, game) for game in GAMES}
    assert "162 895 945" in parts["delkonge"]["Alle utdelinger for to"]
    assert "39,57 %" in parts["delkonge"]["Alle utdelinger for to"]
    assert "3 25 % 28 % 48 %" in parts["delkonge"]["Er spillet rettferdig?"]
    compared = parts["delkonge"]["Hva betyr et annet svar?"]
    assert "gi fra seg et bildekort frivillig, gjorde de det" in compared
    assert "brukte aldri friheten" not in compared and "vinner i 0,0 %" not in compared
    assert "3 33,4 % (32,7–34,0 %) 42,6 % (41,9–43,3 %)" in parts["kongens-gull"]["Beste spill"]
    assert "3 9,66 opptelling 4 7,47 forenkling" in parts["kongens-gull"]["Beste spill"]
    assert parts["kongens-gull"].pop("Når kommer vaktene?").endswith(FRESH)
    seats = parts["kongens-gull"].pop("Er spillet rettferdig?")
    assert "33 % sjanse" in seats and "stikkprøve på 100 spill" in seats and seats.endswith(FRESH)
    del parts["delkonge"]["Feil i regelteksten"]
    assert "mister alt" in parts["kongens-gull"].pop("Feil i regelteksten")
    assert [[text.endswith(STORED) for text in part.values()] for part in parts.values()] == [
        [True] * 6,
        [True] * 4,
    ]


def test_the_report_shows_each_clause_and_assumption_beside_its_logic(found):
    page = words(report.render(STANDARD, found))
    assert "«alltid» may_play(A, A J Q K on 2)" in page
    assert "DA9 En joker teller fra 1 til 13. ¬may_count_as(*, 14)" in page
    assert "joker_worth(2) = 5" in page
    assert "(bygger på DA1 og DA6)" in page


def test_the_report_under_house_rules_shows_no_figure_made_for_other_rules(monkeypatch):
    monkeypatch.setattr(chapter, "FRESH_GAMES", 20)
    rules = HouseRules.of(delkonge.Readings(faces="playable"), gull.Readings(leftover="carried"))
    page = report_page(Frame("nb", rules))
    ours, theirs = parts_of(page, "delkonge"), parts_of(page, "kongens-gull")
    assert "dame, konge. Stemmer ikke (bevis)" in ours["Påstander om spillet"]
    assert "Delkonge: 5 av 6 påstander om spillet stemmer. 1 stemmer ikke." in words(page)
    for parts in (ours, theirs):
        assert parts["Påstander om spillet"].endswith(FRESH)
        assert parts["Spørsmål til regelteksten"].count("(husregel)") == 1
        assert "stikkprøve på 20 spill" in parts["Hva betyr et annet svar?"]
        assert parts["Hva betyr et annet svar?"].endswith(FRESH)
    missing = {
        ours["Alle utdelinger for to"]: "verify delkonge census --rule faces=playable",
        ours["Kan noen tvinge fram seier med flere spillere?"]: "--deals 100 --rule faces=playable",
        theirs["Beste spill"]: "verify kongens-gull solve --rule leftover=carried",
    }
    for text, way in missing.items():
        assert text.startswith("Ikke regnet ut for disse reglene.")
        assert text.endswith(way)


def test_a_census_stored_for_a_house_rule_is_used(monkeypatch):
    monkeypatch.setattr(chapter, "FRESH_GAMES", 20)
    page = report_page(Frame("nb", HouseRules.of(delkonge.Readings(equal="forbidden"))))
    assert "66,72 %" in parts_of(page, "delkonge")["Alle utdelinger for to"]


def test_an_undecided_claim_is_never_shown_as_a_pass():
    found = report.chapters_for(STANDARD_RULES, 1)
    first, *others = found["kongens-gull"].proofs.result.claims
    found["kongens-gull"].proofs = Obtained(
        Proofs((replace(first, verdict="undecided"), *others)), stored=False
    )
    page = report.render(STANDARD, found)
    claims = parts_of(page, "kongens-gull")["Påstander om spillet"]
    assert "Spillet tar alltid slutt. Ikke avgjort" in claims
    assert claims.count("Stemmer") == len(others)
    assert "Kongens gull: 5 av 6 påstander om spillet stemmer. 1 er ikke avgjort." in words(page)


def winner_by_plain_search(position, readings):
    moves = delkonge.legal_moves(position, readings)
    winners = {
        winner_by_plain_search(delkonge.play(position, m, readings), readings) for m in moves
    }
    return position.turn if position.turn in winners or not moves else winners.pop()


@pytest.mark.parametrize(
    "readings", [r for r in delkonge.Readings.every() if r.joker == "fitting"], ids=str
)
def test_the_move_graph_has_every_legal_move_and_the_right_winners(readings):
    graph = move_graph.draw(readings, "nb")
    positions = {1: notation.parse_position(graph.nodes[0].notation)}
    for node in graph.nodes:
        position = positions[node.number]
        assert node.seat == winner_by_plain_search(position, readings)
        for move, step in zip(delkonge.legal_moves(position, readings), node.steps, strict=True):
            after = delkonge.play(position, move, readings)
            assert positions.setdefault(step.target, after) == after
            assert step.winner == graph.names[winner_by_plain_search(after, readings) - 1]
    assert len(set(positions.values())) == len(graph.nodes)
    assert all(a.y != b.y or abs(a.x - b.x) > 20 for a, b in combinations(graph.arrows, 2))
    assert len(graph.arrows) == sum(len(node.steps) for node in graph.nodes)
    assert [step.winner for step in graph.nodes[0].steps].count(graph.names[0]) == 1


@pytest.mark.parametrize(
    ("game", "examples"),
    [
        ("delkonge", ["passer på 4, 6, 8 og 10.", "passer på 7.", "6 : 3 = 2", "6 : 4 = 1 rest 2"]),
        ("kongens-gull", ["9 : 4 = 2 rest 1", "4 · 2 + 1 = 9", "3 av 51 kort", "3 : 4 = 0 rest 3"]),
    ],
)
def test_a_lesson_plan_has_right_examples_and_points_to_sheets_on_its_game(game, examples):
    page = lesson_page(STANDARD, game)
    assert [example for example in examples if example not in words(page)] == []
    years = re.findall(r'href="trinn-(\d+)-oppgaver', page.decode())
    assert years
    for year in map(int, years):
        assert game in generate(Order(year)).sheets[0].rules


@pytest.mark.slow
def test_every_page_leads_back_and_every_page_with_a_pdf_prints(site):
    for path in site.glob("n?/*.html"):
        links = {urlsplit(link).path for link in parsed(path).links}
        assert "index.html" in links, path
        other = "nn" if path.parent.name == "nb" else "nb"
        assert f"../{other}/{path.name}" in links, path
        prints = path.name != "index.html" and not path.name.endswith("-spill.html")
        assert ('class="print"' in path.read_text(encoding="utf-8")) == prints, path


def test_a_figure_in_the_report_names_its_table_and_the_booklets(found):
    page = report.render(STANDARD, found)
    for game, table in (("delkonge", "tre"), ("kongens-gull", "fire")):
        compared = parts_of(page, game)["Hva betyr et annet svar?"]
        effects = len(found[game].comparison.result.effects)
        assert compared.count(f"av spillene med {table} spillere og jokere") == effects
        assert "Regelheftet på disse sidene gjelder tre spillere uten jokere" in compared
    assert "som programmet ikke kan kontrollere" in words(page)
