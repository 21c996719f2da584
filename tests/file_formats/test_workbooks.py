import re

import pytest

from microstroke import InputError
from tests.file_formats.workbooks import make_workbook, rewrite, rows_of

CASES = rows_of("id,diagnosis,age,sex\na,ich,70,f\nb,embolus,60,m\nc,sah,50,f")
PICK_LIST = rows_of("sex,diagnosis\nfemale,ich\nmale,sah")


def test_a_header_of_two_rows_is_joined(run, write):
    def merge(book):
        sheet = book.worksheets()[0]
        for cells, text in {
            "B2:B3": "ID",
            "C2:C3": "Diagnosis",
            "D2:E2": "Risk factors",
            "F2:F3": "Age",
        }.items():
            sheet.merge_range(cells, text)
        sheet.merge_range("B1:G1", "Invented strokes, with follow-up")

    rows = rows_of("\n,,,,,,SBP\n,,,HTN,AF\n,p1,ich,yes,no,74,200")
    assert run("registry import", write("t.xlsx", make_workbook(merge, Cases=rows))).code == 0
    (case,) = run("registry list --json").json["cases"]
    assert (case["id"], case["diagnosis"]) == ("p1", "ich")
    assert case["answers"] == {
        "age": "74",
        "hypertension": "yes",
        "atrial_fibrillation": "no",
        "systolic_bp": "200",
    }


def test_a_merged_heading_ends_where_its_cells_end(cases):
    def merge(book):
        book.worksheets()[0].merge_range("C1:D1", "Family history")

    rows = rows_of("\nid,diagnosis,HTN,DM,SBP\n1,ich,y,y,200")
    assert cases(make_workbook(merge, Cases=rows)) == {"1": "ich systolic_bp=200"}


def test_a_merged_value_reaches_all_its_cells_and_a_banner_none(audited, cases):
    def merge(book):
        sheet = book.worksheets()[0]
        sheet.merge_range("B2:B3", "North")
        sheet.merge_range("D3:E3", "no")
        sheet.merge_range("A4:E4", "Second half of the year")

    book = make_workbook(
        merge, Cases=rows_of("id,site,diagnosis,headache,vomiting\na,,ich,y,y\nb,,sah")
    )
    assert cases(book, strict=True)["b"] == "sah headache=no vomiting=no"
    assert list(audited(book, by="site").subgroups) == ["North"]


def test_a_hidden_sheet_is_read_only_when_it_is_named(audited):
    foreign = rows_of("Nr,Jahrgang,Typ\na,70,ICB")
    book = make_workbook(
        lambda book: book.worksheets()[1].hide(), Faelle=foreign, Auswahl=PICK_LIST
    )
    with pytest.raises(InputError, match="on sheet 'Faelle', has no column named after a finding"):
        audited(book)
    assert audited(book, sheet="Auswahl").scored == 2


def test_the_sheet_and_what_is_hidden_in_it_are_said(run, write):
    def hide(book):
        book.worksheets()[1].set_row(2, options={"hidden": True})
        book.worksheets()[1].set_row(40, options={"hidden": True})
        book.worksheets()[1].set_column("D:D", options={"hidden": True})

    write("t.xlsx", make_workbook(hide, Codes=PICK_LIST, Ward=CASES))
    said = run("audit t.xlsx").out
    assert "Sheets read: 'Ward'. Not read: 'Codes'." in said
    assert "Hidden rows were read like the others: 1." in said
    facts = run("audit t.xlsx --json").json["file"]
    assert (facts["sheets"], facts["hidden_rows"], facts["hidden_columns"]) == (
        ["Ward"],
        1,
        ["sex"],
    )


@pytest.mark.parametrize("name", ["Codes", "Data dictionary", "Sheet2"])
def test_a_small_sheet_of_codes_is_passed_over(audited, name):
    assert audited(make_workbook(**{name: PICK_LIST, "Cases": CASES})).scored == 3


@pytest.mark.parametrize(
    "names",
    [("2025", "2026"), ("Strokes Jan", "Strokes Feb"), ("Q1", "Q2"), ("2026-01", "2026-02")],
)
def test_a_sheet_for_each_period_is_one_table(audited, cases, names):
    later = rows_of("A title\n\nSex,Age,ID,Diagnosis,AF\nm,81,d,lacune,y\nf,old,a,ich,n")
    book = make_workbook(**dict(zip(names, [CASES, later], strict=True)))
    found = cases(book)
    assert list(found) == [f"{names[0]}/a", "b", "c", "d", f"{names[1]}/a"]
    assert found["d"] == "lacune age=81 atrial_fibrillation=yes sex=male"
    ((row, column, _, problem),) = audited(book).table.faults.rows()
    assert (row, column) == (5, "age") and problem.endswith(f"(sheet '{names[1]}')")


@pytest.mark.parametrize(
    "names",
    [
        ("Cases", "Excluded"),
        ("2026", "2026 (2)"),
        ("2026", "2026 old"),
        ("Sheet1", "Sheet2"),
        ("Month 0", "Month 3"),
        ("Year 1", "Year 2"),
        ("2026 visit 1", "2026 visit 2"),
    ],
)
def test_other_sheets_of_cases_are_joined_only_on_request(audited, names):
    book = make_workbook(**dict.fromkeys(names, CASES))
    with pytest.raises(InputError, match="has several sheets"):
        audited(book)
    assert audited(book, sheet=",".join(names)).scored == audited(book, sheet="*").scored == 6


def test_a_sheet_named_for_a_later_time_is_read_only_on_request(run, write):
    write("t.xlsx", make_workbook(**{"People": rows_of("id,name\na,x"), "Follow-up": CASES}))
    refusal = run("audit t.xlsx")
    assert refusal.code == 2 and "not from the bedside" in refusal.err and "--sheet" in refusal.err
    assert run("audit t.xlsx --sheet Follow-up").code == 0


def test_a_pick_list_is_not_preferred_to_cases_in_another_language(audited):
    with pytest.raises(InputError, match="several sheets"):
        audited(make_workbook(Faelle=rows_of("Nr,Alter,Typ\na,70,ICB"), Auswahl=PICK_LIST))
    assert audited(make_workbook(List=CASES, Sheet2=[])).scored == 3


def with_prefix(markup):
    return re.sub("<(/?)(?=[a-z])", r"<\1x:", markup).replace("xmlns=", "xmlns:x=")


@pytest.mark.parametrize("form", [str, with_prefix, lambda markup: markup.replace('"', "'")])
def test_formulas_and_errors_are_seen_however_the_xml_is_written(audited, form):
    def with_formula(value):
        book = make_workbook(
            lambda book: book.worksheets()[0].write_formula("C2", "=X1", None, value), Cases=CASES
        )
        return rewrite(book, form)

    with pytest.raises(InputError, match="cell C2 holds a formula that was never calculated"):
        audited(with_formula(0))
    assert audited(with_formula("#REF!")).table.faults.row(0)[:3] == (2, "age", "#REF!")
    assert audited(with_formula(70), strict=True).scored == 3


def test_a_zero_that_a_spreadsheet_calculated_is_read(cases):
    book = make_workbook(
        lambda book: book.worksheets()[0].write_formula("B2", "=1-1"),
        Cases=rows_of("diagnosis,nihss\nich"),
    )
    saved = rewrite(
        book, lambda markup: markup.replace(' fullCalcOnLoad="1"', ""), "xl/workbook.xml"
    )
    assert cases(saved) == {"1": "ich nihss=0"}
