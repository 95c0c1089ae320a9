import io

import openpyxl
import pytest

from explain.kinds import KINDS
from explain.worksheet.marking.marked import mark
from explain.worksheet.marking.reading import as_text
from explain.worksheet.marking.replies import from_paper
from explain.worksheet.practice import receipt
from explain.worksheet.practice.questions import questions_of
from tests.explain.worksheet.practice.sets import diagnostic, known_sums, of_kind
from verify.errors import BadInput

HEAD = "Navn;1;2;3;4;5;6\n"
ROW = "Bjørn Ås;2 rest 7;3;4;2,5;0;\n"
READ = ("Bjørn Ås", ["2 rest 7", "3", "4", "2,5", "0", None])


def read(source, made=None):
    text = source if isinstance(source, str) else as_text(source)
    return [(one["name"], one["answers"]) for one in mark(text, made or known_sums()).pupils_json()]


def right_receipt(sheet):
    questions = questions_of(sheet)
    return receipt.written(sheet.number, [receipt.First(one.right) for one in questions], questions)


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        HEAD + ROW,
        (HEAD + ROW).encode("cp1252"),
        (HEAD + ROW).replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
        f"Prøve 5B\n\n{HEAD}Fasit;3 rest 2;3;4;2,5;0;102\n{ROW}\nSum;0;1;1;1;1;0\n",
        'Elev,Oppg. 1,Oppgåve 2,Oppgave 3,Oppgave 4,Oppgave 5,Oppgave 6\nBjørn Ås,2r7,3,4,"2,5",0',
        "Etternavn;Fornavn;Nivå;6;5;4;3;2;1;Poeng\nÅs;Bjørn;2;-;0;2.5;4 båter;3 rest 0;2 R. 7;4",
        "Navn;17 : 5;12 : 4;Båter;5 : 2;0 : 3;612 : 6\n" + ROW,
        ";1;2;3;4;5;6\n" + ROW,
        "Bjørn Ås;17 : 5 = 2 rest 7;riktig;4,0;2,50;0;?",
        workbook([["Navn", 1, 2, 3, 4, 5, 6], [], ["Bjørn Ås", "2 rest 7", 3, 4.0, 2.5, 0]]),
    ],
    ids=range(10),
)
def test_a_table_reads_the_same_however_it_is_saved(source):
    assert read(source) == [READ]


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("", "empty"),
        (HEAD, "empty"),
        ("Navn;1;2;3\nIda;1;2;3", "columns"),
        ("Navn;1;2;3;4;5;5\n" + ROW, "columns"),
        ("Ida;3;4", "columns"),
        ("Navn,1,2,3,4,5,6\nIda,3 rest 2,3,4,2,5,0,102", "long-row"),
        (HEAD + "Ida;03.feb;3;4;2,5;0;102", "answer"),
        (HEAD + "Ida;3 feb;3;4;2,5;0;102", "answer"),
        (HEAD + "Ida;2026-02-03 00:00:00;3;4;2,5;0;102", "answer"),
        (HEAD + "Ida;3 2;3;4;2,5;0;102", "answer"),
        ("Navn;Ark;1;2;3;4;5;6\nIda;2;1;1;1;1;1;1", "no-sheet"),
        ("Navn;Ark;1;2;3;4;5;6\nIda;B;1;1;1;1;1;1", "sheet-number"),
        ("Ark 1: 3r2 3 4 2,5 0 102", "receipt"),
        (workbook([["Navn", 1, 2, 3]], [["Navn", 1, 2, 3]]), "workbook"),
    ],
    ids=range(14),
)
def test_what_cannot_be_read_is_refused_with_its_cause(source, key):
    with pytest.raises(BadInput) as raised:
        read(source)
    assert raised.value.key == f"marking.{key}"


def test_a_row_without_answers_is_left_out_with_a_note():
    marked = mark(HEAD + "Ida\n" + ROW, known_sums())
    assert len(marked.diagnoses) == 1 and "Line 2, 'Ida'" in str(marked.notes[0])


def test_different_sheets_are_matched_by_number_and_never_by_row():
    made = diagnostic(variants=3)
    rows = [";".join(one.wording.short_answer for one in sheet.exercises) for sheet in made.sheets]
    numbers = ";".join(map(str, range(1, 10)))
    marked = mark(f"Navn;Ark nr.;{numbers}\nIda;3;{rows[2]}\n;Ark 1;{rows[0]}", made).pupils_json()
    assert [(one["name"], one["right"]) for one in marked] == [("Ida", 9), ("Ark 1", 9)]
    for table in (f"Navn;{numbers}\nIda;{rows[0]}", f"Ida;{rows[0]}"):
        with pytest.raises(BadInput, match="«Ark»"):
            mark(table, made)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("{}", "Ark 2"),
        ("Hansen, Ida: {}", "Hansen, Ida"),
        ("{} – Ida", "Ida"),
        ('"Ida","{}"', "Ida"),
        ("3\t26.12.2026 10:15\tida@example.org\tIda Hansen\t{}", "Ida Hansen"),
    ],
)
def test_a_receipt_takes_the_name_beside_it(line, name):
    made = diagnostic(variants=3)
    (pupil,) = mark(line.format(right_receipt(made.sheets[1])), made).pupils_json()
    assert (pupil["name"], pupil["sheet"], pupil["right"]) == (name, 2, 9)


def test_every_miscopied_receipt_is_named():
    made = diagnostic(variants=3)
    first, second, third = map(right_receipt, made.sheets)
    with pytest.raises(BadInput, match="line 1, 3 "):
        mark(
            "\n".join([first.replace("r", "r1", 2).replace("Ar1k", "Ark"), second, third[:-4]]),
            made,
        )


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_keys_own_answers_read_as_right_and_its_mistakes_as_those(kind):
    for question in questions_of(of_kind(kind).sheets[0]):
        wording = question.exercise.wording
        assert from_paper(wording.short_answer, question).is_right, wording.short_answer
        for mistake in wording.mistakes:
            reply = from_paper(mistake.answer, question)
            assert not reply.is_right and mistake in reply.mistakes, mistake.answer
