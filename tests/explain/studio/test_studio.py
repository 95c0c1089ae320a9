"""The start screen and the editor, through Flask's test client."""

import json
import re
import zipfile
from io import BytesIO
from urllib.parse import unquote

import pytest
from openpyxl import Workbook, load_workbook

from explain.cli.app import app
from explain.kinds import KINDS
from explain.studio import form, jobs
from explain.studio.app import create_app
from explain.worksheet import code, delivery
from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import Recipe
from tests.explain.studio.running import CLASS, FORM, Page
from verify.cli.entry import run_app
from verify.engines.workers.jobs import run_in_process
from verify.readings import STANDARD_RULES

OWN = [{"kind": "share", "gold": "97", "players": "4"}]
EVERY_CHOICE = FORM | {
    "kinds": ["share", "which-cards"],
    "level": "2",
    "seed": "77",
    "swaps": "2",
    "letters": "EKnDK",
    "title": "Øving – Čáhci’s ark",
    "pupils": CLASS,
    "situations": json.dumps(OWN),
}
QUERY = "?language=nn&rule=equal%3Dforbidden"


@pytest.fixture(scope="module")
def client():
    return create_app(runner=run_in_process).test_client()


def preview(client, fields, query=""):
    response = client.post(f"/ark/vis{query}", data=fields)
    assert response.status_code == 200, response.text
    return response.json


def download(client, fields, what, query=""):
    response = client.post(f"/ark/last-ned{query}", data=fields | {"download": what})
    assert response.status_code == 200, response.text
    return response


def key(client, fields, query=""):
    return json.loads(download(client, fields, "json", query).data)


def upload(data):
    return BytesIO(data), "fil"


def reopen(client, **fields):
    """The editor's fields and address. Bytes are files, which go along in a redirect."""

    def post(address):
        sent = {name: upload(v) if isinstance(v, bytes) else v for name, v in fields.items()}
        return client.post(address, data=sent)

    if (response := post("/")).status_code == 307:
        response = post(response.location)
    assert response.status_code == 200, Page(response.text).texts
    return Page(response.text).fields, f"?{response.request.query_string.decode()}"


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}"])
def test_a_number_may_have_a_space_between_its_thousands(client, space):
    typed = FORM | {"adding": "share", "own-share-players": "4"}
    made = preview(client, typed | {"own-share-gold": f"1{space}000"})
    assert json.loads(made["situations"])[0]["gold"] == "1000"
    unclear = client.post("/ark/vis", data=typed | {"own-share-gold": f"1{space}7"})
    assert unclear.status_code == 422


@pytest.mark.slow
def test_every_download_is_what_the_command_gives_for_the_code(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fields = EVERY_CHOICE | {"count": "2"}
    (tmp_path / "klasse.csv").write_text(CLASS, encoding="utf-8")
    (tmp_path / "min.toml").write_bytes(download(client, fields, "recipe", QUERY).data)
    printed = preview(client, fields, QUERY)["code"]
    formats = ",".join(delivery.FORMATS)
    given = ["min.toml", "--pupils", "klasse.csv", "--format", formats]
    for rest in (["--code", printed, "-o", "by-code"], ["-o", "by-recipe"]):
        assert run_app(app, "explain", ["worksheet", *given, *rest]) == 0

    files = {}
    for what in ("pdf/oppgaver", "pdf/fasit", *(f for f in delivery.FORMATS if f != "pdf")):
        response = download(client, fields, what, QUERY)
        name = unquote(response.headers["Content-Disposition"].rpartition("''")[2])
        name = name.removeprefix("Øving-Čáhci-s-ark-")
        if what in ("html", "docx"):
            with zipfile.ZipFile(BytesIO(response.data)) as archive:
                files |= {name: archive.read(name) for name in archive.namelist()}
        else:
            files[name] = response.data
    for folder in ("by-code", "by-recipe"):
        made = {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}
        differing = {name for name in {*files, *made} if files.get(name) != made.get(name)}
        # A key that is made from a code has sheet numbers in place of names.
        by_number = {"fasit.html", "fasit.pdf", "fasit.docx"} if folder == "by-code" else set()
        assert differing == by_number


@pytest.mark.parametrize("shown", [1, 2, 3])
@pytest.mark.parametrize("version", [1, 2])
def test_the_preview_is_that_sheet_of_the_whole_set(shown, version):
    recipe = Recipe(year=3, count=6, swaps=(1,), version=version)
    whole = generate(recipe.order(form.read_pupils(CLASS)))
    fields = FORM | {"year": "3", "count": "6", "swaps": "1", "pupils": CLASS, "sheet": str(shown)}
    fields["version"] = str(version)
    one = jobs.shown_sheet(form.Submission(form.Fields(fields), "nb", STANDARD_RULES))
    assert (one.code, one.sheets) == (whole.code, (whole.sheets[shown - 1],))


def test_the_projector_shows_the_previewed_sheet_with_own_situations_but_no_name(client):
    html = client.post("/prosjektor", data=EVERY_CHOICE | {"sheet": "2"}).text
    words = " ".join(re.sub("<[^>]*>", "", html).split())
    exercises = key(client, EVERY_CHOICE)["sheets"][1]["exercises"]
    assert len(exercises) == 5
    assert all(" ".join(one["prompt"].split()) in words for one in exercises)
    assert "Ødegård" not in html


def test_a_swap_changes_that_exercise_alone(client):
    made = preview(client, FORM | {"swapping": "3"})
    before, after = (
        key(client, FORM | {"swaps": swaps})["sheets"][0]["exercises"]
        for swaps in ("", made["swaps"])
    )
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True]


@pytest.mark.parametrize("kind", [kind.id for kind in KINDS.values() if kind.form_fields])
def test_the_example_beside_each_own_field_makes_an_exercise(client, kind):
    typed = {f"own-{kind}-{name}": value for name, value in KINDS[kind].form_fields.items()}
    situations = preview(client, FORM | typed | {"adding": kind})["situations"]
    [sheet] = key(client, FORM | {"count": "0", "situations": situations})["sheets"]
    assert [one["kind"] for one in sheet["exercises"]] == [kind]


def workbook(*rows):
    book, content = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ("Bjørn\r\nÅse\r\n".encode("cp1252"), ["Bjørn", "Åse"]),
        ("Fornavn\tEtternavn\nOla\tØy\n".encode("utf-16"), ["Ola Øy"]),
        (b'Navn\n"A; B"\nHansen, Ola\n"Ola" Li\n', ["A; B", "Hansen, Ola", '"Ola" Li']),
        (workbook(["5B"], ["Navn", "Nivå"], ["Čáhci", 2], ["Per"]), ["Čáhci", "Per"]),
    ],
    ids=["windows", "utf-16", "separators", "xlsx"],
)
def test_an_uploaded_class_list_gives_each_pupil_a_sheet(client, data, names):
    text = client.post("/ark/klasseliste", data={"file": upload(data)}).json["text"]
    assert [sheet["pupil"] for sheet in key(client, FORM | {"pupils": text})["sheets"]] == names


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
    ],
    ids=["as-is", "windows", "old-mac"],
)
def test_a_recipe_brings_back_every_choice_and_holds_no_names(client, saved_as):
    recipe = download(client, EVERY_CHOICE, "recipe", QUERY).text
    assert "Bjørn" not in recipe
    fields, query = reopen(client, recipe=saved_as(recipe))
    assert key(client, fields | {"pupils": CLASS}, query) == key(client, EVERY_CHOICE, QUERY)


def test_a_situation_that_cannot_be_used_reaches_the_editor_as_json(client):
    fields, _ = reopen(client, recipe=b"[[situation]]\ngold = nan\nplayers = 2020-01-01")
    assert json.loads(fields["situations"]) == [{"gold": "NaN", "players": "2020-01-01"}]


def test_a_code_brings_back_its_key_in_its_own_language_and_rules(client):
    made = preview(client, FORM | {"swaps": "1", "variants": "2"}, QUERY)
    fields, query = reopen(client, code=f" {made['code'].lower()}\N{NO-BREAK SPACE}")
    assert fields["view"] == "fasit"
    assert preview(client, fields, query) == made


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_code_with_its_class_list_and_recipe_brings_back_the_key(client, uploaded):
    made = preview(client, EVERY_CHOICE, QUERY)
    recipe = download(client, EVERY_CHOICE, "recipe", QUERY).data
    pupils = {"pupils-file": CLASS.encode("utf-16")} if uploaded else {"pupils": CLASS}
    fields, query = reopen(client, code=made["code"], recipe=recipe, **pupils)
    again = preview(client, fields, query)
    assert (again["code"], again["pages"]["oppgaver"]) == (made["code"], made["pages"]["oppgaver"])
    # The code does not say who got which sheet, so its key names nobody.
    assert "Bjørn" in made["pages"]["fasit"] and "Bjørn" not in again["pages"]["fasit"]
    assert "rekkjefølgje" in fields["note-nn"][0]


def test_a_wrong_code_is_explained_and_what_was_typed_stays(client):
    typed = {"code": '1280-"><b>', "pupils": CLASS}
    response = client.post("/", data=typed)
    page = Page(response.text)
    assert response.status_code == 422
    assert page.fields == typed
    assert page.texts["code-error"].startswith("Et tegn i koden er feil")


def test_every_wrong_field_gets_its_own_message(client):
    wrong = {"count": "tolv", "title": "x" * 121, "pupils": "Navn;Nivå\nKari;7"}
    assert client.post("/ark/vis?language=nn", data=FORM | wrong).json["errors"] == {
        "count": "Skriv eit heilt tal frå 1 til 200.",
        "title": "Tittelen har 121 teikn. Han kan ha høgst 120.",
        "pupils": "Linje 2: «7» er ikkje eit nivå. Skriv 1, 2 eller 3, eller la det stå tomt.",
    }


def test_a_swap_too_many_is_refused_beside_the_button(client):
    fields = FORM | {"year": "3", "kinds": "which-cards", "level": "1", "swaps": "1 " * 60}
    errors = client.post("/ark/vis", data=fields | {"swapping": "1"}).json["errors"]
    assert errors == {"swaps": "Du kan bytte høyst 60 ganger. Velg «Bytt alle»."}


def test_a_swap_with_nothing_left_to_swap_in_is_refused_beside_the_button(client):
    fields = FORM | {"year": "3", "kinds": "share", "level": "1", "count": "200"}
    errors = client.post("/ark/vis", data=fields | {"swapping": "1"}).json["errors"]
    assert errors["swaps"].startswith("Det finnes ikke flere ulike oppgaver")


def test_a_format_that_leaves_exercises_out_says_how_many(client):
    fields = FORM | {"kinds": ["share", "ledger"], "level": "1"}
    note = unquote(download(client, fields, "kahoot").headers["X-Note"])
    assert note == "2 av oppgavene passer ikke i dette formatet og er ikke med."
    assert "X-Note" not in download(client, fields, "json").headers


def test_kahoot_gets_the_shown_sheet_and_says_what_it_left_out_and_why(client):
    fields = FORM | {"kinds": ["share", "ledger"], "level": "1", "pupils": "Kari\nOla\nPer"}
    first, third = (download(client, fields | {"sheet": sheet}, "kahoot") for sheet in "13")
    questions = [load_workbook(BytesIO(made.data)).active["B9"].value for made in (first, third)]
    for question, sheet in zip(questions, key(client, fields)["sheets"][::2], strict=True):
        given = sheet["exercises"][0]["given"]
        assert {str(given["gold"]), str(given["players"])} <= set(re.findall(r"\d+", question))
    assert questions[0] != questions[1]
    why, which = unquote(third.headers["X-Details"]).split("\n")
    assert why.startswith(f"Oppgave 2 og 4 («{KINDS['ledger'].title('nb')}»): Oppgaven kan ikke")
    assert which.endswith("fra ark 3.")


def test_sheets_and_key_come_in_one_archive(client):
    with zipfile.ZipFile(BytesIO(download(client, FORM | {"count": "1"}, "pdf").data)) as archive:
        assert sorted(archive.namelist()) == ["fasit.pdf", "oppgaver.pdf"]


def test_a_recipe_from_a_named_set_reopens_as_the_same_sheets_and_says_so(client):
    recipe = download(client, EVERY_CHOICE, "recipe").data
    page = client.post("/", data={"recipe": upload(recipe)}).text
    assert "de samme oppgavene uten navn" in page
    named, reopened = key(client, EVERY_CHOICE), key(client, Page(page).fields)
    assert reopened["code"] == named["code"]
    for old, new in zip(named["sheets"], reopened["sheets"], strict=True):
        assert old["exercises"] == new["exercises"] and not new["pupil"]


def test_a_recipe_that_is_not_utf8_shows_its_encoding_and_title(client):
    fields, _ = reopen(client, recipe='year = 4\ntitle = "Brøk på tur"'.encode("mac-roman"))
    [note] = fields["note-nb"]
    assert fields["title"] == "Brøk på tur"
    assert "Mac Roman" in note and "«Brøk på tur»" in note


def test_a_code_may_be_typed_as_it_is_printed(client):
    made = preview(client, FORM | {"variants": "3", "sheet": "2"})
    printed = f"kode {made['code']} · ark 2"
    fields, query = reopen(client, code=printed)
    assert preview(client, fields, query) == made
    slides = client.get("/prosjektor", query_string={"code": printed, "sheet": "1"}).text
    assert 'id="sheet" name="sheet" value="2"' in slides


def test_the_choices_of_version_2_come_back_from_a_code_and_a_recipe(client):
    chosen = {"version": "2", "method": "array", "divisors": "3-5,9", "up-to": "90"}
    chosen |= {"remainder": "always", "layout": "large"}
    made = preview(client, FORM | chosen)
    fields, query = reopen(client, code=made["code"])
    assert chosen.items() <= fields.items() and preview(client, fields, query) == made
    chosen |= {"key": "answers", "low-ink": ["1"]}
    fields, _ = reopen(client, recipe=download(client, FORM | chosen, "recipe").data)
    assert chosen.items() <= fields.items()


def test_a_sheets_code_opens_that_sheet_with_no_class_list(client):
    listed = "Navn;Nivå;Trinn;Oppsett\nÅse;1;3;\nPer;3;6;stor\n"
    _, sheet = key(client, FORM | {"version": "2", "pupils": listed})["sheets"]
    fields, query = reopen(client, code=sheet["code"])
    assert key(client, fields, query)["sheets"] == [sheet | {"pupil": None}]
    assert key(client, fields | {"seed": "8"}, query)["code"] != sheet["code"]


def test_an_old_code_gives_its_key_though_the_list_now_reads_otherwise(client):
    # The first release took the footer for a pupil.
    pupils = (Pupil("Kari", 1), Pupil("Ola", 3), Pupil("Side 1 av 1"))
    old = code.encode(Order(4, count=2, variants=3, pupils=pupils, version=1))
    original = "Navn;Nivå\nKari;1\nOla;3\nSide 1 av 1\n".encode()
    shown = client.post("/ark/klasseliste", data={"file": upload(original)}).json["text"]
    fields, query = reopen(client, code=old, pupils=shown, **{"pupils-file": original})
    assert preview(client, fields, query)["code"] == old
    assert fields["note-nb"]


@pytest.mark.parametrize(
    ("path", "field"), [("/ark/klasseliste", "file"), ("/", "recipe"), ("/ark/vis", "pupils")]
)
def test_what_is_uploaded_is_read_only_within_the_limits(monkeypatch, path, field):
    def out_of_time(waiting, limits, watcher):
        """Starts no job."""

    for reader in ("class_list.reading.read_spreadsheet", "recipe.file.read_toml"):
        monkeypatch.setattr(f"explain.worksheet.{reader}", lambda *_: pytest.fail("It was read."))
    sent = "Kari" if field == "pupils" else upload(b"Kari")
    response = create_app(runner=out_of_time).test_client().post(path, data=FORM | {field: sent})
    assert response.status_code == 422
    assert "for lang tid" in response.text
