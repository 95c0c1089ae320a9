"""House rules, «Er dette lov?» and the projector, through Flask's test client."""

import re
from html import unescape
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from explain.delkonge.studio.questions import CASES
from explain.document.blocks import as_plain
from explain.games import table_file
from explain.language.norsk import LANGUAGES
from explain.studio import state
from explain.studio.app import create_app
from explain.worksheet import code
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from verify.cards import JACK, KING
from verify.delkonge import rules
from verify.delkonge import stored as delkonge_stored
from verify.delkonge.rules import STANDARD, Move, Readings, Setup
from verify.engines.workers.jobs import run_in_process
from verify.errors import LimitReached
from verify.kongens_gull import rules as gull_rules
from verify.kongens_gull import stored as gull_stored

RULING = re.compile(r'data-rank="(\d+)" data-values="([\d ]*)">(.*?)</li>', re.DOTALL)
DIVISION = re.compile(r"(\d+) : (\d+) = (\d+)(?: rest (\d+))?")


@pytest.fixture
def get():
    """The work is done in this process. The browser tests use the studio's own workers."""
    client = create_app(runner=run_in_process).test_client()
    return lambda path, query=None: client.get(path, query_string=query)


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def main(response):
    return response.text.partition("<main")[2].partition("</main>")[0]


def checked(response):
    return set(re.findall(r'name="([^"]+)" value="([^"]+)"[^>]* checked>', main(response)))


def errors(response):
    found = re.findall(r'id="error-([^"]+)"[^>]*>([^<]*)', main(response))
    assert all(f'aria-describedby="error-{field}"' in response.text for field, _ in found)
    return dict(found)


def flags(readings):
    return [f"{question}={reading}" for question, reading in readings.house_rules().items()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reading_is_offered_with_the_checkers_verdict(get, language):
    page = main(get("/husregler", {"language": language}))
    pattern = r'type="radio" name="([^"]+)" value="([^"]+)".*?<small class="(\w+)"'
    questions = [
        question
        for stored in (delkonge_stored, gull_stored)
        for question in stored.text_findings().obtain().result.questions
    ]
    assert re.findall(pattern, page, re.DOTALL) == [
        (question.id, reading, "stands" if reading in question.standing else "falls")
        for question in questions
        for reading in question.conflicts
    ]
    assert re.findall(r'class="question (\w+)"', page) == [q.verdict for q in questions]
    assert page.count('role="img"') == len(questions)


@pytest.mark.parametrize("question", Readings.questions())
def test_a_picture_shows_a_card_that_the_readings_disagree_about(question):
    top, hand, lifted = CASES[question]

    def moves(reading):
        readings = STANDARD.choosing({question: reading})
        value = rules.top_after(Move(top, top), readings)
        return [move for move in rules.hand_moves(hand, value, readings) if move.rank == lifted]

    first, second, *_ = Readings.questions()[question]
    assert moves(first) != moves(second)


def test_answers_become_the_address_and_reach_the_other_screens(get):
    answers = {"equal": "forbidden", "faces": "thrown", "leftover": "carried", "language": "nn"}
    address = get("/husregler/svar", answers).location
    carried = {"language": ["nn"], "rule": ["equal=forbidden", "leftover=carried"]}
    assert parse_qs(urlsplit(address).query) == carried | {"confirm": ["1"]}
    page = get(address)
    assert {("equal", "forbidden"), ("leftover", "carried")} < checked(page)
    assert parse_qs(unescape(re.search(r'href="/lov\?([^"]*)"', page.text)[1])) == carried


def test_using_the_answers_is_confirmed_with_a_link_onward(get):
    def confirmation(answers):
        page = main(get(get("/husregler/svar", answers).location))
        box = re.search(r'id="confirmed".*?>(.*?)</div>', page, re.DOTALL)[1]
        return words(box), unescape(re.search('href="(.*?)"', box)[1])

    assert 'id="confirmed"' not in main(get("/husregler"))
    said, onward = confirmation({})
    assert "uten husregler" in said and onward == "/?language=nb"
    said, onward = confirmation({"equal": "forbidden", "editing": "year=4&level="})
    assert said.startswith("Nå gjelder disse husreglene:") and "ik verdi" in said
    assert onward == "/ark?language=nb&rule=equal%3Dforbidden&year=4&level="


@pytest.mark.parametrize("path", ["/husregler", "/lov"])
def test_the_sheet_being_edited_follows_every_link_and_form(get, path):
    page = get(path, {"editing": "year=4"})
    assert '<input type="hidden" name="editing" value="year=4">' in page.text
    for address in re.findall(r'<a[^>]* href="([/?][^"]*)"', page.text):
        assert unescape(address).startswith("/ark?language=nb&year=4") or "editing=" in address


def test_an_unknown_answer_is_refused_and_the_others_are_kept(get):
    page = get("/husregler/svar", {"equal": "maybe", "joker": "any"})
    assert (page.status_code, list(errors(page))) == (400, ["equal"])
    assert ("joker", "any") in checked(page)


def test_the_booklet_is_the_librarys_for_what_was_chosen(get, monkeypatch):
    monkeypatch.setattr(
        "explain.studio.tools.house_rules.booklet_file", lambda *asked: repr(asked).encode()
    )
    form = {"joker": "any", "players-delkonge": 4, "jokers-delkonge": "on", "language": "nn"}
    made = get(get("/husregler/svar", form | {"booklet": "delkonge.pdf"}).location)
    assert made.text == repr((Readings(joker="any"), 4, True, "nn", "pdf"))
    assert made.mimetype == "application/pdf"
    assert made.headers["Content-Disposition"] == "attachment; filename=delkonge-nn.pdf"


def test_the_practice_table_is_the_librarys_for_what_was_chosen(get):
    form = {"leftover": "carried", "language": "nn", "table": "kongens-gull"}
    made = get(get("/husregler/svar", form).location)
    assert made.data == table_file(gull_rules.Readings(leftover="carried"), "nn", 1)
    assert made.headers["Content-Disposition"] == "attachment; filename=kongens-gull-bord-nn.html"
    assert get("/bord/sjakk.html").status_code == 404


@pytest.mark.parametrize(("game", "players"), [("delkonge", 5), ("kongens-gull", 2)])
def test_a_booklet_for_too_many_or_too_few_is_refused(get, game, players):
    page = get(f"/hefte/{game}.html", {f"players-{game}": players, "rule": "joker=any"})
    assert (page.status_code, list(errors(page))) == (400, [f"players-{game}"])
    assert ("joker", "any") in checked(page)


@pytest.mark.parametrize(
    "path", ["/hefte/sjakk.pdf", "/hefte/delkonge.doc", "/husregler/svar?booklet=x"]
)
def test_there_are_no_other_booklets(get, path):
    assert get(path).status_code == 404


@pytest.mark.parametrize("path", ["/hefte/delkonge.pdf", "/bord/delkonge.html", "/prosjektor"])
def test_work_that_runs_out_of_time_says_so(get, monkeypatch, path):
    def too_slow(work):
        raise LimitReached("time")

    monkeypatch.setattr(state, "compute", too_slow)
    page = get(path, {"code": code.encode(Order(4))})
    assert page.status_code == 503
    assert "for lang tid" in "".join(errors(page).values())


def clicked(move):
    if move is None:
        return {"top": "empty"}
    if len(values := rules.values_of(move.rank)) == 1:
        return {"top": move.rank}
    if len(values) == 2:
        return {"top": f"{JACK}-{move.value}"}
    return {"top": "joker", "joker-value": move.value}


@pytest.mark.parametrize("seed", range(8))
def test_the_rulings_are_the_rules_on_every_turn_of_a_game(get, seed):
    chance = Random(seed)
    readings = chance.choice(list(Readings.every())) if seed else STANDARD
    position, last = rules.deal(Setup(3, jokers=2), chance), None
    while moves := rules.legal_moves(position, readings):
        query = {"hand": position.hand, "rule": flags(readings), "language": LANGUAGES[seed % 2]}
        page = get("/lov", query | clicked(last))
        assert page.status_code == 200
        shown = [
            (int(rank), values.split(), text) for rank, values, text in RULING.findall(page.text)
        ]
        assert sorted(Move(r, int(v)) for r, values, _ in shown for v in values) == list(moves)
        refused = set(position.hand) - {move.rank for move in moves}
        assert {rank for rank, values, _ in shown if not values} == refused
        for _, values, text in shown:
            for high, low, each, rest in DIVISION.findall(text):
                assert divmod(int(high), int(low)) == (int(each), int(rest or 0))
                assert position.top in (int(high), int(low))
                assert bool(rest) != bool(values)
        last = chance.choice(moves)
        position = rules.play(position, last, readings)


@pytest.mark.parametrize(
    ("top", "hand", "rule", "rank", "said"),
    [
        (4, [8, 9, 13], [], 9, "Nier Delingen gir rest, så kortet passer ikke. 9 : 4 = 2 rest 1"),
        (4, [8, 9, 13], [], 8, "Legg åtteren 8 er delelig med 4. 8 : 4 = 2"),
        (4, [1, 8, 13], [], KING, "så lenge du kan legge esset eller åtteren."),
        (4, [1, 8, 13], ["hold-back=ace-and-joker"], KING, "så lenge du kan legge åtteren."),
        (4, [9, 11, 12, 13], [], JACK, "Kast knekten som 10 eller 11 Du har ingenting å legge"),
        (4, [9, 11, 12, 13], [], 12, "Du kan ikke kaste det før knekten."),
        (4, [4, 13], ["equal=forbidden"], 4, "Med husregelen passer ikke lik verdi."),
        (4, [9, 13], [], KING, "Da er du ute av spillet."),
        (13, [9, 13], ["after-king=free-lead"], 9, "På tomt bord passer alt."),
    ],
)
def test_a_ruling_says_why(get, top, hand, rule, rank, said):
    page = get("/lov", {"top": top, "hand": hand, "rule": rule})
    (text,) = (text for shown, _, text in RULING.findall(page.text) if int(shown) == rank)
    assert said in words(text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("top", "hand", "field"),
    [
        (None, [4, 13], "top"),
        ("joker", [4, 13], "joker-value"),
        ("8", [], "hand"),
        ("8", [4, 12], "hand"),
        ("8", [11, 13], "hand"),
        ("8", [13, 99], "hand"),
        ("8", [*range(1, 15)], "hand"),
    ],
)
def test_an_impossible_choice_is_explained_and_kept(get, language, top, hand, field):
    page = get("/lov", {"top": top, "hand": hand, "language": language})
    assert (page.status_code, list(errors(page))) == (400, [field])
    kept = {("hand", str(rank)) for rank in hand if rank != 99} | ({("top", top)} if top else set())
    assert checked(page) == kept
    assert not RULING.findall(page.text)


@pytest.mark.parametrize(("year", "sheet"), [(4, 1), (5, 2), (8, 3)])
def test_the_projector_shows_the_sheet_behind_the_code(get, year, sheet):
    made = generate(Order(year, count=4, variants=3, seed=5, language="nn", swaps=(2,)))
    page = main(get("/prosjektor", {"code": f" {made.code.lower()} ", "sheet": sheet}))
    slides = page.split('class="slide"')[1:]
    for slide, exercise in zip(slides, made.sheets[sheet - 1].exercises, strict=True):
        wording = exercise.wording
        for text in (wording.prompt, *wording.steps, wording.answer):
            assert " ".join(as_plain(text).split()) in words(slide)


@pytest.mark.parametrize(
    ("typed", "sheet", "field", "said"),
    [
        ("", "1", "code", "feil eller mangler"),
        ('1ABC-"<b>', "1", "code", "feil eller mangler"),
        (code.encode(Order(4, pupils=(Pupil("Ida", 2),))), "1", "code", "klasseliste"),
        (code.encode(Order(4, variants=3)), "4", "sheet", "fra 1 til 3"),
        (code.encode(Order(4)), "to", "sheet", "bare ark nummer 1"),
    ],
)
def test_a_bad_code_is_explained_and_kept(get, typed, sheet, field, said):
    page = get("/prosjektor", {"code": typed, "sheet": sheet})
    assert page.status_code == 400
    assert said in errors(page)[field]
    assert unescape(re.search('name="code" value="([^"]*)"', page.text)[1]) == typed


def sections(response):
    """The ranks under each heading of the answer."""
    found = re.findall(r'<section class="(\w+)">(.*?)</section>', main(response), re.DOTALL)
    return {name: [int(rank) for rank, *_ in RULING.findall(text)] for name, text in found}


@pytest.mark.parametrize(
    ("hand", "rule", "shown"),
    [
        ([1, 9, 13], [], {"allowed": [1], "refused": [9, 13]}),
        ([1, 9, 13], ["hold-back=ace-and-joker"], {"allowed": [1, 13], "refused": [9]}),
        ([1, 8, 13], [], {"allowed": [1, 8], "refused": [13]}),
        ([8, 13, 14], [], {"open": [14], "allowed": [8], "refused": [13]}),
        ([8, 13, 14], ["joker=any"], {"allowed": [8, 14], "refused": [13]}),
    ],
)
def test_what_the_text_leaves_open_is_not_called_illegal(get, hand, rule, shown):
    page = get("/lov", {"top": 4, "hand": hand, "rule": rule})
    assert sections(page) == shown
    assert ("Regelteksten avgjør ikke dette" in page.text) == ("open" in shown)
