"""Whatever a teacher can get wrong is explained in Norwegian, beside the right field."""

import json
from io import BytesIO

import pytest
from openpyxl import Workbook

from explain.language.errors import in_norwegian
from explain.language.norsk import LANGUAGES
from explain.studio.app import create_app
from explain.worksheet import code
from explain.worksheet.code.characters import checked
from explain.worksheet.order import Order, Pupil
from tests.explain.studio.running import FORM, Page
from verify.engines.workers.jobs import run_in_process
from verify.errors import BadInput
from verify.games import house_rules


def two_classes():
    book, content = Workbook(), BytesIO()
    for sheet in (book.active, book.create_sheet()):
        sheet.append(["Kari"])
    book.save(content)
    return content.getvalue()


def later_code():
    return checked("3ABCD")


def pupils(data):
    return "/ark/klasseliste", {"file": data.encode() if isinstance(data, str) else data}, None


def own(kind, rules=None, times=1, **given):
    return "/ark/vis", FORM | {"situations": json.dumps([{"kind": kind} | given] * times)}, rules


def recipe(text):
    return "/", {"recipe": text.encode()}, None


def decoding(text, class_list="", saved=None):
    upload = {"recipe": saved.encode()} if saved else {}
    return "/", {"code": text, "pupils": class_list} | upload, None


def export(file_format, rules=None, **fields):
    return "/ark/last-ned", FORM | fields | {"download": file_format}, rules


CODE = code.encode(Order(4, variants=2))
BY_LEVELS = code.encode(Order(4, variants=2, pupils=(Pupil("Kari", 1), Pupil("Ola"))))
# The field that gets the message, the request, and words that the message must hold.
CASES = [
    ("pupils", pupils(b"x" * (2**21 + 1)), ""),
    ("pupils", pupils("Kari\n" * 1001), ""),
    ("pupils", pupils("Kari\n" * 5001), ""),
    ("pupils", pupils("Navn\n"), ""),
    ("pupils", pupils("%PDF-1.7"), ""),
    ("pupils", pupils(two_classes()), ""),
    ("pupils", pupils("Navn;Nivå\nKari;høy"), "Linje 2: «høy»"),
    ("pupils", pupils("Navn;Målform\nKari;svensk"), "Linje 2: «svensk»"),
    ("pupils", pupils("Navn;Nivå\nKari;1\n;2"), "Linje 3"),
    ("pupils", pupils("Kari, Ola, Per"), "Linje 1"),
    ("pupils", pupils("Navn\n" + "Kari " * 30), "Linje 2"),
    ("pupils", pupils("Tigrene\n\nKari\nOla\nPer"), "Linje 1"),
    ("pupils", pupils('Navn\n"Kari'), "Linje 2"),
    ("pupils", pupils("Kari;7"), "Linje 1"),
    ("own", own("share", times=2, gold="9", players="4"), "2: Den er lik nummer 1"),
    ("own", own("share", gold="mye", players="4"), "«Gull»"),
    ("own", own("share", gold="9", players="0"), "«Tyver»"),
    ("own", own("share", gold="9"), "«Tyver»"),
    ("own", own("bust-chance", cards=""), "«Kort»"),
    ("own", own("which-cards", top="6", cards="2 X"), "«X»"),
    ("own", own("which-cards", top="6", cards="2 K"), "«Kort»"),
    ("own", own("which-cards", top="6", cards="2 3 4 5 6 7 8 9 10 " * 2), "«Kort»"),
    ("own", own("which-cards", top="6", cards="2 2 2 2 2"), ""),
    ("own", own("bust-chance", cards="2 2 2 2 2"), ""),
    ("own", own("which-cards", top="6", cards="A A 3"), ""),
    ("own", own("share", gold="9", players="4", remainder="5"), ""),
    ("own", own("how-many", gold="14", each="5", remainder="1"), ""),
    (
        "own",
        own("which-cards", {"delkonge": {"after-king": "free-lead"}}, top="13", cards="2 3"),
        "",
    ),
    ("own", own("which-top", fit="7 9", misfit="2"), ""),
    ("own", own("chain", first="4", cards="2 2"), ""),
    ("own", own("chain", first="9", cards="5 7"), ""),
    ("own", own("chain", first="8", cards="2 4"), ""),
    ("own", own("bust-chance", cards="7 joker"), ""),
    ("own", own("bust-chance", cards="J J"), ""),
    ("own", own("read-code"), "Egen oppgave 1"),
    ("recipe", recipe(""), ""),
    ("recipe", recipe("year = 4\ntitle = Deling"), "Linje 2"),
    ("recipe", recipe("version = 3"), ""),
    ("recipe", recipe("trinn = 4"), "«trinn»"),
    ("recipe", recipe('kinds = ["deling"]'), "«deling»"),
    ("recipe", recipe('year = "fire"'), "«year»"),
    ("recipe", recipe("title = 4"), "«title»"),
    ("recipe", recipe("year = 2"), "«year» må være et helt tall fra 3 til 10"),
    ("recipe", recipe("situation = 4"), ""),
    ("code", decoding(later_code()), ""),
    ("code", decoding(BY_LEVELS, "Kari;2\nOla"), "den samme klasselisten"),
    ("code", decoding(CODE, saved="[[situation]]\ngold = 9"), "oppgave 1"),
    ("code", decoding(CODE[:-1]), ""),
    (
        "level",
        export("json", {"kongens-gull": {"remainder": "left-behind"}}, kinds="share", level="3"),
        "«Del gullet» finnes ikke på nivå 3",
    ),
    ("count", export("json", year="3", kinds="share", level="1", count="200"), "«Del gullet»"),
    ("download", export("kahoot", kinds="ledger"), ""),
    # No font can have a letter at this code point.
    ("download", export("pdf", count="1", pupils="Navn\nKari\U0010fffd"), "«\U0010fffd»"),
]


@pytest.fixture(scope="module")
def client():
    return create_app(runner=run_in_process).test_client()


def messages(client, path, fields, rules, language):
    data = {name: (BytesIO(v), "fil") if isinstance(v, bytes) else v for name, v in fields.items()}
    query = {"language": language, "rule": house_rules(rules or {}).flags()}
    response = client.post(path, data=data, query_string=query)
    assert response.status_code == 422
    if response.is_json:
        return response.json["errors"]
    texts = Page(response.text).texts.items()
    return {id.removesuffix("-error"): text for id, text in texts if id.endswith("-error")}


@pytest.mark.parametrize(("field", "sent", "words"), CASES, ids=[case[0] for case in CASES])
def test_the_cause_is_named_beside_its_field(client, field, sent, words):
    for language in LANGUAGES:
        said = messages(client, *sent, language)
        assert list(said) == [field]
        assert in_norwegian(BadInput("No key."), language) not in said[field]
        assert language != "nb" or words in said[field]
