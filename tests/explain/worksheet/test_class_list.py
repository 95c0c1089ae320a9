import io
import unicodedata

import pytest
from openpyxl import Workbook

from explain.worksheet.class_list import MOST_MIB, parse_class_list
from explain.worksheet.order import MOST_SHEETS, Pupil
from verify.errors import BadInput

CLASS = (Pupil("Bjørn Ås", 2, "nn"), Pupil("Kari Li"), Pupil("Kari Li", 3, "nb"))
ROWS = [
    ["Klasseliste 5B"],
    [],
    ["Nr", "Etternamn", "Førenamn", "NIVÅ", "Målform", "Merknad"],
    [1, "Ås", "Bjørn", 2, "Nynorsk", "ny"],
    [],
    [2, "Li", "Kari"],
    [3, "Li", " Kari ", 3.0, "bokmål"],
]
ODD_NAMES = ["=1+1", "<b>", "{{ 1 }}", "#emph[x]", "Čáhci", "Hansen, Ola", '"Ola" Li', "O'Neil"]


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def names(data):
    return [p.name for p in parse_class_list(data.encode() if isinstance(data, str) else data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("declared", [False, True])
def test_a_table_is_read_however_it_was_saved(encoding, separator, ending, declared):
    lines = [f"sep={separator}"] * declared + [separator.join(map(str, row)) for row in ROWS]
    assert parse_class_list(ending.join(lines).encode(encoding)) == CLASS


def test_a_workbook_is_read_from_the_sheet_with_the_class():
    assert parse_class_list(workbook([["Husk blyant"]], ROWS)) == CLASS


@pytest.mark.parametrize("header", [[], ["Navn"]])
def test_names_stay_as_typed(header):
    lines = header + ODD_NAMES
    assert names("\n".join(lines)) == names(workbook([[line] for line in lines])) == ODD_NAMES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Klasse 5B\n\nOla\nKari", ["Ola", "Kari"]),
        ("5B\nOla\n\n\nKari\nAntall elever: 2", ["Ola", "Kari"]),
        ("Ola Klassen\n-----\nKari\n```", ["Ola Klassen", "Kari"]),
        ("Elever\nNamn\nOla", ["Ola"]),
        ("Elev 1\nElev 2", ["Elev 1", "Elev 2"]),
        ("Hansen, Ola\nLi, Kari", ["Hansen, Ola", "Li, Kari"]),
        ('Navn,Nivå\n"Hansen, Ola",2', ["Hansen, Ola"]),
        ("Navn;Nivå\nHansen, Ola;2", ["Hansen, Ola"]),
        ("1;Ola;Hansen\n2;Kari;Li", ["Ola Hansen", "Kari Li"]),
        (unicodedata.normalize("NFD", "Å\x07se\u200b"), ["Åse"]),
    ],
)
def test_only_pupils_become_pupils(text, expected):
    assert names(text) == expected


def test_level_and_language_need_no_header():
    assert parse_class_list(b"Ola,2,nn\nKari,,") == (Pupil("Ola", 2, "nn"), Pupil("Kari"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no pupils"),
        ("Navn;Nivå\n;\n", "no pupils"),
        ("Navn;Nivå\n\nOla;4", "Line 3: '4' is not a level. Write 1, 2 or 3"),
        ("Navn;Målform\nOla;svensk", "Line 2: 'svensk'.*bokmål or nynorsk"),
        ("Navn;Nivå\n;2", "Line 2 has '2' but no name"),
        ("Navn,Nivå\nHansen, Ola,2", "Line 2 has '2'.*quotes"),
        ("Navn;Navn\nOla;Kari", "two columns for the same thing: A Navn and B Navn"),
        ("Ola;5B\nKari;5B", "Line 1 has '5B'.*header"),
        ("Ola, Kari, Per", "Line 1.*several pupils"),
        ("Ugler\n\nOla\nKari\nPer", "Line 1, 'Ugler'.*title"),
        ('Navn\n"Ola\nKari', "stray"),
        ("Ola\n" * (MOST_SHEETS + 1), f"the most is {MOST_SHEETS}"),
        (b"a" * ((MOST_MIB << 20) + 1), "larger than"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\0", "not a text file"),
        ("<html><table>", "not plain text"),
        (workbook(ROWS, ROWS), "could each be the class"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_doubtful_list_is_refused_with_the_cause(data, message):
    with pytest.raises(BadInput, match=message):
        names(data)
