"""The studio knows the library's errors by their wording, so each comes from the library."""

import json
from io import BytesIO

import pytest
from openpyxl import Workbook

from explain.language.norsk import LANGUAGES
from explain.studio import faults, form, jobs, saved
from explain.studio.faults import Faulty, blaming
from explain.worksheet import code
from explain.worksheet.order import Order, Pupil
from explain.worksheet.recipe import Recipe
from tests.explain.studio.running import FORM
from verify.games import house_rules


def two_classes():
    book, content = Workbook(), BytesIO()
    for sheet in (book.active, book.create_sheet()):
        sheet.append(["Kari"])
    book.save(content)
    return content.getvalue()


def pupils(data):
    return lambda: saved.class_list_text(data.encode() if isinstance(data, str) else data)


def wish(rules=None, **fields):
    return form.read(form.Fields(FORM | fields), "nb", house_rules(rules or {}))


def own(kind, rules=None, times=1, **given):
    situations = json.dumps([{"kind": kind} | given] * times)
    return lambda: jobs.checked(wish(rules, situations=situations))


def recipe(text):
    def read():
        with blaming("recipe"):
            saved.parse_recipe(text.encode()).order()

    return read


def decoding(text, class_list=(), situations=()):
    return lambda: jobs.decoded(text, class_list, Recipe(situations=situations))


def later_code():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code, "VERSION", code.VERSION + 1)
        return code.encode(Order(4))


def export(file_format, rules=None, **fields):
    return lambda: jobs.export(wish(rules, **fields), file_format)


CODE = code.encode(Order(4, variants=2))
# The cause, what brings it about, and what the message must repeat of it.
CASES = [
    ("pupils.large", pupils(b"x" * (2**21 + 1)), ""),
    ("pupils.large", pupils("Kari\n" * 1001), ""),
    ("pupils.large", pupils("Kari\n" * 5001), ""),
    ("pupils.empty", pupils("Navn\n"), ""),
    ("pupils.format", pupils("%PDF-1.7"), ""),
    ("pupils.garbled", pupils("BjÃ¸rn"), ""),
    ("pupils.sheets", pupils(two_classes()), ""),
    ("pupils.level", pupils("Navn;Nivå\nKari;høy"), "Linje 2: «høy»"),
    ("pupils.language", pupils("Navn;Målform\nKari;svensk"), "Linje 2: «svensk»"),
    ("pupils.nameless", pupils("Navn;Nivå\nKari;1\n;2"), "Linje 3"),
    ("pupils.several", pupils("Kari, Ola, Per"), "Linje 1"),
    ("pupils.several", pupils("Navn\n" + "Kari " * 30), "Linje 2"),
    ("pupils.title", pupils("Tigrene\n\nKari\nOla\nPer"), "Linje 1"),
    ("pupils.quote", pupils('Navn\n"Kari'), "Linje 2"),
    ("pupils.columns", pupils("Kari;7"), "Linje 1"),
    ("own.repeated", own("share", times=2, gold="9", players="4"), "2: Den er lik nummer 1"),
    ("own.range", own("share", gold="mye", players="4"), "«Gull»"),
    ("own.range", own("share", gold="9", players="0"), "«Tyver»"),
    ("own.missing", own("share", gold="9"), "«Tyver»"),
    ("own.missing", own("bust-chance", cards=""), "«Kort»"),
    ("own.card", own("which-cards", top="6", cards="2 X"), "«X»"),
    ("own.face", own("which-cards", top="6", cards="2 K"), "«Kort»"),
    ("own.amount", own("which-cards", top="6", cards="2 3 4 5 6 7 8 9 10 " * 2), "«Kort»"),
    ("own.deck", own("which-cards", top="6", cards="2 2 2 2 2"), ""),
    ("own.deck", own("bust-chance", cards="2 2 2 2 2"), ""),
    ("own.aces", own("which-cards", top="6", cards="A A 3"), ""),
    ("own.remainder", own("share", gold="9", players="4", remainder="5"), ""),
    ("own.thieves", own("how-many", gold="14", each="5", remainder="1"), ""),
    (
        "own.king",
        own("which-cards", {"delkonge": {"after-king": "free-lead"}}, top="13", cards="2 3"),
        "",
    ),
    ("own.top", own("which-top", fit="7 9", misfit="2"), ""),
    ("own.alike", own("chain", first="4", cards="2 2"), ""),
    ("own.no-row", own("chain", first="9", cards="5 7"), ""),
    ("own.rows", own("chain", first="8", cards="2 4"), ""),
    ("own.joker", own("bust-chance", cards="7 joker"), ""),
    ("own.caught", own("bust-chance", cards="J J"), ""),
    ("own.other", own("read-code"), "Egen oppgave 1"),
    ("recipe.empty", recipe(""), ""),
    ("recipe.line", recipe("year = 4\ntitle = Deling"), "Linje 2"),
    ("recipe.version", recipe("version = 2"), ""),
    ("recipe.unknown", recipe("trinn = 4"), "«trinn»"),
    ("recipe.unknown", recipe('kinds = ["deling"]'), "«deling»"),
    ("recipe.number", recipe('year = "fire"'), "«year»"),
    ("recipe.text", recipe("title = 4"), "«title»"),
    ("recipe.range", recipe("year = 2"), "«year» må være fra 3 til 10"),
    ("recipe.other", recipe("situation = 4"), ""),
    ("code.later", decoding(later_code()), ""),
    ("code.extras", decoding(CODE, (Pupil("Kari", 1), Pupil("Ola"))), ""),
    ("code.pupils", decoding(CODE, (Pupil("Kari"),)), "2 ark"),
    ("code.situation", decoding(CODE, situations=({"gold": 9},)), "oppgave 1"),
    ("code.other", decoding(CODE[:-1]), ""),
    (
        "set.level",
        export("json", {"kongens-gull": {"remainder": "left-behind"}}, kinds="share", level="3"),
        "«Del gullet» finnes ikke på nivå 3",
    ),
    ("set.few", export("json", year="3", kinds="share", level="1", count="200"), "«Del gullet»"),
    ("set.nothing", export("kahoot", kinds="ledger"), ""),
    # No font can have a letter at this code point.
    ("set.font", export("pdf", count="1", pupils="Navn\nKari\U0010fffd"), "«\U0010fffd»"),
]


@pytest.mark.parametrize(("cause", "act", "repeated"), CASES, ids=[case[0] for case in CASES])
def test_a_cause_is_recognised_and_worded(cause, act, repeated):
    with pytest.raises(Faulty) as raised:
        act()
    [fault] = raised.value.faults
    assert fault.key == cause
    bokmal, nynorsk = (fault.worded(language) for language in LANGUAGES)
    assert repeated in bokmal
    assert nynorsk.endswith(".")


def test_no_cause_is_left_untried():
    known = {f"{table}.{cause}" for table, causes in faults.CAUSES.items() for cause in causes}
    assert known <= {cause for cause, _, _ in CASES}
