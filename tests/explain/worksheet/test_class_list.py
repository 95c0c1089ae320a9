import io
import unicodedata

import pytest
from openpyxl import Workbook

from explain.worksheet.class_list import MOST_MIB, Choice, as_text, parse_class_list, read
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


IDA, NILS = Pupil("Ida Moe"), Pupil("Nils Ås")


@pytest.mark.parametrize(
    "text",
    [
        "Elev;Klasse;Navn (foresatt)\nIda Moe;5B;Gro Moe\nNils Ås;5B;Tor Ås",
        "Mors navn;Navn på elev;Kontaktlærer\nGro Moe;Ida Moe;Eva\nLiv Ås;Nils Ås;Eva",
        "Fornavn foresatt;Fornavn;Etternavn\nGro;Ida;Moe\nTor;Nils;Ås",
        "Etternavn;Fornavn og mellomnavn\nMoe;Ida\nÅs;Nils",
        "Elevens fornavn;Elevens etternavn\nIda;Moe\nNils;Ås",
        "Elev;Navn\n7001;Ida Moe\n7002;Nils Ås",
        "Navn;Fornavn;Etternavn\nIda Moe;Ida;Moe\nNils Ås;Nils;Ås",
        "Navn;Klasse\nIda Moe;5B\nSide 1 av 2\nNavn;Klasse\nNils Ås;5B\n\nSkrevet ut 1.9.2026;",
        "Navn;Rolle\nEva Li;Lærer\nIda Moe;Elev\nNils Ås;Elev",
        "Ida Moe;Elev\nEva Li;Kontaktlærer\nNils Ås;Elev",
        "Navn\nGruppe 1\nIda Moe\nRød gruppe\nNils Ås",
        "Jenter:\n1. Ida Moe\nGutter:\n- Nils Ås\n2 elever",
        'Student,ID\n  Points Possible,\nIda Moe,11\nNils Ås,12\n"Student, Test",99',
        "Navn;Språk\nIda Moe;polsk\nNils Ås;norsk",
        "| Navn | Klasse |\n|:--|---|\n| Ida Moe | 5B |\n| Nils Ås | 5B |",
    ],
)
def test_a_plain_export_gives_the_pupils_and_nobody_else(text):
    assert parse_class_list(text) == (IDA, NILS)


@pytest.mark.parametrize(
    "text",
    [
        "Navn;Nivågruppe;Språk\nIda;3;nynorsk\nNils;1;Bokmål",
        "Navn;Mattenivå;Lesenivå;Hovedmål;Sidemål\nIda;3;1;nn;nb\nNils;1;2;nb;nn",
        "Ida;vanskelig;nynorsk\nNils;lett;bokmål",
        "Ida 3 nynorsk\nNils (nivå 1, bokmål)",
        "Navn;Nivå\nIda (nynorsk);3\nNils - bokmål;1",
    ],
)
def test_levels_and_languages_as_teachers_write_them(text):
    assert parse_class_list(text) == (Pupil("Ida", 3, "nn"), Pupil("Nils", 1, "nb"))


BOTH = ["Ida Moe", "Nils Ås"]


@pytest.mark.parametrize(
    ("source", "doubt", "choice", "expected"),
    [
        ("Ida;Moe\nNils;Ås", "two-names", Choice(columns={"A": "first", "B": "last"}), BOTH),
        (
            "Jenter;Gutter\nIda;Nils\nLiv",
            "no-name-column",
            Choice(columns={"jenter": "name", "B": "name"}),
            ["Ida", "Nils", "Liv"],
        ),
        ("Elev;Navn\nIda;Gro", "two-columns", Choice(columns={"Elev": "name"}), ["Ida"]),
        (
            "Etternavn;Kalt\nÅs;Nils",
            "half-name",
            Choice(columns={"A": "last", "B": "first"}),
            BOTH[1:],
        ),
        ("Navn;Lesenivå\nIda;2", "unclear-column", Choice(columns={"B": "ignored"}), ["Ida"]),
        ("Ida;2;nynorks", "language", Choice(columns={"C": "ignored"}), ["Ida"]),
        ("Ida;5B", "no-heading", Choice(columns={"B": "ignored"}), ["Ida"]),
        ("Hvem;Hvor\nIda;5B", "no-heading", Choice(header=1, columns={"A": "name"}), ["Ida"]),
        ("Ida\nIda 2\nNils", "after-name", Choice(keep=(2,)), ["Ida", "Ida 2", "Nils"]),
        ("Ida (dysleksi)\nNils", "after-name", Choice(skip=(1,)), ["Nils"]),
        ("Navn\nIda\nKontaktlærer: Eva Li", "doubtful", Choice(skip=(3,)), ["Ida"]),
        ("Navn\nNivå 1\nIda", "doubtful", Choice(skip=(2,)), ["Ida"]),
        ("Kallenavn\nIda", "doubtful", Choice(skip=(1,)), ["Ida"]),
        ("Navn;Rom\nIda Moe;4\nNils Ås;4\n\nFortrolig", "doubtful", Choice(skip=(5,)), BOTH),
        ("Ida Moe\nNils Ås\nNavn\nEva", "doubtful", Choice(keep=(1, 2), skip=(4,)), BOTH),
        ("Navn;Tid\nIda Moe;9\nIda Moe;10\nNils Ås;9", "repeated", Choice(repeats="merge"), BOTH),
        ("Ida Moe\nIda Moe", "repeated", Choice(repeats="keep"), ["Ida Moe"] * 2),
    ],
)
def test_a_doubt_is_named_and_a_choice_settles_it(source, doubt, choice, expected):
    doubtful = read(source)
    assert (doubtful.doubt.key, doubtful.pupils) == (f"pupils.{doubt}", ()) and doubtful.ask
    assert [pupil.name for pupil in read(source, choice).sure()] == expected


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_rows_that_a_filter_hides_are_skipped_and_shown():
    book = Workbook()
    for name in ("Navn", "Liv Li", "Ida Moe"):
        book.active.append([name])
    book.active.row_dimensions[2].hidden = True
    result = read(saved(book))
    assert result.pupils == (IDA,)
    assert {"line": 2, "reason": "hidden", "cells": ["Liv Li"]} in result.to_json()["skipped"]


@pytest.mark.parametrize("in_front", [0, 1])
def test_a_sheet_of_teachers_does_not_win_by_its_header(in_front):
    book = Workbook()
    book.active.title, teachers = "5B", book.create_sheet("Lærere")
    for pupil, teacher in zip(BOTH, ("Navn", "Eva Li"), strict=True):
        book["5B"].append([pupil])
        teachers.append([teacher])
    book.active = in_front
    assert (read(saved(book)).ask, read(saved(book)).sheets) == ("sheet", ("5B", "Lærere"))
    assert read(saved(book), Choice(sheet="5b")).pupils == (IDA, NILS)


def test_mac_roman_is_read_and_named():
    result = read("Navn\rØrjan Sæbø\rAndré Moe\rÅse Vik\r".encode("mac-roman"))
    assert (result.encoding, result.pupils[0].name) == ("Mac Roman", "Ørjan Sæbø")


def test_two_pupils_may_share_a_first_name_and_groups_may_have_sheets():
    assert names("Ida\nIda") == ["Ida", "Ida"]
    assert names("Gruppe 1\nGruppe 2") == ["Gruppe 1", "Gruppe 2"]


@pytest.mark.parametrize(
    "name", [*ODD_NAMES, "Ida 2", "Ida Moe", "Gruppe 1", "Side 1 av 1", "Navn", "Elev", "a;b", "7"]
)
def test_any_class_reads_back_from_its_text(name):
    pupils = (Pupil("Ida Moe"), Pupil(name), Pupil("Nils", 2, "nn"))
    assert parse_class_list(as_text(pupils)) == pupils


@pytest.mark.parametrize("piece", ["(", '" ', ", ", "a", "1 ", ";", "\u0301\u0316", "(\n"])
def test_a_huge_line_is_refused_and_no_pattern_sees_all_of_it(piece):
    try:
        result = read(piece * (120_000 // len(piece)))
    except BadInput as error:
        assert error.key in ("table.rows", "table.quote")
    else:
        assert result.doubt
        assert all(len(cell) <= 200 for entry in result.entries for cell in entry.cells)


@pytest.mark.parametrize("heading", ["Trinn", "Årstrinn", "Årssteg", "År", "year"])
def test_a_year_is_read_as_schools_and_spreadsheets_write_it(heading):
    cells = ["3", "4. trinn", "5B", "6,0", "trinn 7", "1.0E+01", ""]
    text = f"Navn;{heading}\n" + "".join(f"Kari;{cell}\n" for cell in cells)
    assert [pupil.year for pupil in parse_class_list(text)] == [3, 4, 5, 6, 7, 10, None]


def test_years_of_birth_and_class_names_give_no_school_year():
    assert parse_class_list("Navn;År;Klasse\nKari;2016;5B\n")[0].year is None


def test_years_and_layouts_are_written_as_they_are_read():
    pupils = parse_class_list("name,layout,year\nKari,Stor skrift,3\nOla,compact,\n")
    assert [(pupil.year, pupil.layout) for pupil in pupils] == [(3, "large"), (None, "compact")]
    assert parse_class_list(as_text(pupils)) == pupils
