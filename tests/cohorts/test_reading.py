import json
import random

import pytest
import xlsxwriter

from microstroke import InputError, audit
from microstroke.file_formats import columns, row_widths
from tests.helpers import read_back

CLEAN = "id,diagnosis,age,atrial_fibrillation,systolic_bp\n007,embolus,72,yes,150\n7,ich,89,no,\nS\xf8ren,sah,40,,200\n"
EXPECTED = {
    "007": ("embolus", {"age": "72", "atrial_fibrillation": "yes", "systolic_bp": "150"}),
    "7": ("ich", {"age": "89", "atrial_fibrillation": "no"}),
    "S\xf8ren": ("sah", {"age": "40", "systolic_bp": "200"}),
}
ROWS = [line.split(",") for line in CLEAN.splitlines()]
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("72", "72,0"),
    "tabs": CLEAN.replace(",", "\t"),
    "carets": CLEAN.replace(",", "^"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "titles": 'sep=,\n"Stroke audit, 2026\nward 3",,,,\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", '\n\n,,,,\n"",""\n'),
    "all quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "spaces": CLEAN.replace(",", " , "),
    "a separator ends each row": CLEAN.replace("\n", ",\n").replace("bp,", "bp"),
    "a separator ends the header": CLEAN.replace("bp", "bp,"),
    "a quotation mark in a cell": CLEAN.replace("\n", ",5'10\"\n"),
    "a note over two lines": CLEAN.replace("\n", ',"a, ""b""\nc"\n'),
    "clinical names": "Record ID,Final Diagnosis,Age (years),AF,SBP\n007,Cardioembolism,70-74,TRUE,150\n7,I619,89+,N,UNK\nS\xf8ren,i60.1,40,.,200\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, form, encoding):
    result = audit(write("cases.csv", SAVED[form], encoding), strict=True)
    assert (read_back(result), result.rows) == (EXPECTED, 3)


def test_json_lines(write):
    lines = [
        json.dumps({"id": i, "diagnosis": label} | found) for i, (label, found) in EXPECTED.items()
    ]
    text = "\n\n".join(lines).replace('"yes"', "true").replace('"72"', "72").replace('"7"', "7")
    result = audit(write("cases.jsonl", text + '\n{"id": 1, "id": 2}\n{broken\n'))
    assert read_back(result) == EXPECTED
    assert read_back(audit(write("cr.jsonl", text.replace("\n", "\r")))) == EXPECTED
    assert result.table.faults["problem"].to_list() == ["repeats the key 'id'", "is not valid JSON"]


def test_a_workbook_with_a_title_and_several_sheets(tmp_path):
    def workbook(*sheets):
        with xlsxwriter.Workbook(tmp_path / "cases.xlsx") as book:
            book.add_worksheet("Read me").write(0, 0, "Invented cases")
            for sheet in map(book.add_worksheet, sheets):
                sheet.write(1, 1, "A title")
                for number, row in enumerate(ROWS, 3):
                    sheet.write_row(
                        number, 1, [row[0], *(int(c) if c.isdigit() else c for c in row[1:])]
                    )
                sheet.write(4, 4, True)
                sheet.write(5, 5, "high")
        return tmp_path / "cases.xlsx"

    result = audit(workbook("Cases"))
    assert read_back(result) == EXPECTED
    assert result.table.faults.row(0)[:3] == (6, "systolic_bp", "high")
    with pytest.raises(InputError, match=r"several sheets \(A, B\)"):
        audit(workbook("A", "B"))
    assert audit(workbook("A", "B"), sheet="B").scored == 3


def test_every_row_is_accounted_for(write):
    rows = [
        "a,ich,70,y",
        "b,ich,70",
        "c,ich,70,y,extra",
        "a,sah,50,y",
        "d,TIA,70,y",
        "e,,70,y",
        "f,ich,,",
    ]
    rows += ["g,flu,70,y", "h,ich,999,maybe", "i,ich,9,y", "j,ich,70,y"]
    result = audit(write("cases.csv", "\n".join(["id,diagnosis,age,af", *rows])))
    assert result.table.flow.totals() == {
        "read": 11, "filtered": 1, "unreadable": 3, "duplicate": 1, "outside_types": 1,
        "no_diagnosis": 1, "no_findings": 2, "scored": 2,
    }  # fmt: skip
    assert [fault[:3] for fault in result.table.faults.rows()] == [
        (3, "", ""), (4, "", ""), (5, "id", "a"), (9, "diagnosis", "flu"), (10, "age", "999"), (10, "af", "maybe"),
    ]  # fmt: skip
    with pytest.raises(InputError, match="row 10, af 'maybe': accepted: yes, no"):
        audit(result.table.name, strict=True)


def test_contradictory_findings_both_become_unknown(write):
    result = audit(write("c.csv", "diagnosis,age,sbp,dbp\nich,70,80,150\nich,70,150,80\n"))
    assert read_back(result)["1"] == ("ich", {"age": "70"})
    assert result.table.faults["value"].to_list() == ["80, 150"]


def test_imaging_is_never_an_input(write):
    result = audit(write("c.csv", "diagnosis,age,imaging\nich,70,ich\n"))
    assert result.table.unused_columns == ["imaging"] and result.replay.bleed_chance[0] < 0.3


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Large-artery atherosclerosis", "thrombosis"), ("I63.411", "embolus"), ("I6381", "lacune"),
        ("I63.89", "ischemic"), ("I61.0 - Deep hemorrhage", "ich"), ("Ischaemic", "ischemic"),
        ("Stroke of undetermined etiology", "ischemic"), ("I63.6", None), ("I64", None), ("2", None), ("SAH?", None),
        ("I63.9 or I61.9", None), ("I61 ruled out", None), ("I63.5 Infarction due to occlusion or stenosis", "ischemic"),
    ],
)  # fmt: skip
def test_diagnoses(write, text, label):
    cases = read_back(audit(write("c.csv", f"diagnosis,age\n{text},70\nich,70\n")))
    assert cases.get("1", [None])[0] == label


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("diagnosis,sex\nich,1\nsah,2\n", "column 'sex' is mostly unreadable.*profile"),
        ("toast,age\n2,70\n3,70\n", "column 'toast' is mostly unreadable.*profile"),
        ("diagnosis,af\nich,1\nich,1\nsah,2\n", "coded 1 and 2"),
        ("diagnosis,age\nich,3\nich,4\nsah,5\n", "column 'age' is mostly unreadable"),
        ("diagnosis,age,age\nich,70,71\n", "columns 2 .* and 3 .* both give age"),
        ("diagnosis,diagnosis,age\nich,sah,71\n", "both give diagnosis"),
        ("diagnosis,af,atrial fibrillation\nich,y,n\n", "both give atrial_fibrillation"),
        (
            'diagnosis,age\nich,70\nich,"70\nsah,60\n',
            "row 3 has a cell that opens with a quotation",
        ),
        ("diagnosis,age,sex\nich,70\nich,70\nsah\n", "3 of 3 rows cannot be read"),
        ("typ,alder\n1,70\n", "a profile is needed"),
        ("", "is empty"),
        ('[{"age": 70}, {"age": }]', "item 2 of its list is not valid JSON"),
        ('[{"age": 70}', "not valid JSON after item 1"),
        (b"PK\x03\x04broken", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        ("a," * 5000 + "b\n", "limit of 5,000 columns"),
        ("diagnosis,age\nich," + "7" * 2**20, "row 2 is longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_ambiguous_or_broken_file_is_refused_with_its_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        audit(write("cases.csv", content))


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        audit(tmp_path / "huge.csv")


def test_rows_are_measured_across_block_edges(monkeypatch):
    monkeypatch.setattr(row_widths, "BYTES_PER_PASS", 64)
    chance = random.Random(0)
    cells = ["", "x", '"a,b"', '"two\nlines"', '"""q"""', "y" * 150]
    rows = [chance.choices(cells, k=chance.randint(1, 6)) for _ in range(300)]
    _, widths = row_widths.measure_rows("".join(",".join(row) + "\n" for row in rows).encode(), ",")
    assert widths.tolist() == [len(row) for row in rows]


def test_a_value_first_met_late_in_a_large_file_is_read(write, monkeypatch):
    monkeypatch.setattr(columns, "ROWS_PER_BATCH", 100)
    monkeypatch.setattr(columns, "SAMPLE_ROWS", 10)
    rows = [f"ich,y,{70 if n < 50 else 20 + n / 10}" for n in range(900)] + ["sah,No,20"]
    cases = read_back(audit(write("c.csv", "\n".join(["diagnosis,af,age", *rows]))))
    assert cases["900"] == ("ich", {"age": "109", "atrial_fibrillation": "yes"})
    assert cases["901"] == ("sah", {"age": "20", "atrial_fibrillation": "no"})


def test_rows_between_two_stray_quotation_marks_do_not_vanish(write):
    with pytest.raises(InputError, match="row 2 has a quoted cell that runs over 3 lines"):
        audit(
            write("c.csv", 'diagnosis,age,comment\nich,70,"worst ever\nsah,60,\nich,50,5ft 10"\n')
        )


def test_children_are_filtered_however_their_age_is_written(write):
    ages = ["5", "10-14", "<18", "6 months", *["70"] * 5]
    assert (
        audit(
            write("c.csv", "diagnosis,age,sex\n" + "".join(f"ich,{age},f\n" for age in ages))
        ).scored
        == 5
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_row_that_spills_into_the_spare_separators_place_is_not_read_shifted(write, newline):
    rows = [
        "diagnosis,note,age,sbp",
        *["ich,x,70,150,"] * 60,
        "ich,bed,40,70,150",
        'sah,x,50,90,""',
    ]
    result = audit(write("c.csv", newline.join(rows)))
    assert result.table.faults.rows() == [(62, "", "", "has a value beyond the header's 4 cells")]
    assert read_back(result)["62"] == ("sah", {"age": "50", "systolic_bp": "90"})


def test_stacked_exports_are_read_whole_unless_their_columns_moved(write):
    part = "diagnosis,headache,vomiting\nich,y,n\nsah,y,y\n"
    assert audit(write("c.csv", part * 2), strict=True).scored == 4
    with pytest.raises(InputError, match="row 4 is a second header"):
        audit(write("c.csv", part + part.replace("headache,vomiting", "vomiting,headache")))


def test_patients_without_an_id_are_no_duplicates_of_each_other(write):
    result = audit(write("c.csv", "id,diagnosis,age\nN/A,ich,70\nN/A,sah,60\n-,ich,50\n"))
    assert list(read_back(result)) == ["row 1", "row 2", "row 3"]


def test_json_lines_with_a_comment_and_half_a_character(write):
    text = (
        '# export\n{"diagnosis": "ich", "age": 70}\n{"id": "\\ud800", "age": 5}\n'
        + '{"diagnosis": "ich", "age": 70}\n'
    )
    assert audit(write("c.jsonl", text)).table.faults["row"].to_list() == [1, 3]


def test_a_formula_that_was_never_calculated_is_not_read_as_empty(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "c.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["diagnosis", "age", "sex"])
        sheet.write_row(1, 0, ["ich", "", "f"])
        sheet.write_formula(1, 1, "=60+10", value="")
    with pytest.raises(InputError, match="cell B2 holds a formula"):
        audit(tmp_path / "c.xlsx")


def test_a_workbooks_error_cell_is_a_fault_as_in_csv(tmp_path, write):
    with xlsxwriter.Workbook(tmp_path / "c.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["diagnosis", "age", "anticoagulant"])
        sheet.write_row(2, 1, ["ich", 70])
        sheet.write_formula(2, 3, "=A0", book.add_format({"bold": True}), "#REF!")
    twin = audit(write("c.csv", "\ndiagnosis,age,anticoagulant\nich,70,#REF!\n")).table.faults
    assert twin.height == 1 and audit(tmp_path / "c.xlsx").table.faults.equals(twin)


def test_a_line_of_totals_is_no_patient(write):
    result = audit(write("c.csv", "id,diagnosis,age\na,ich,70\nb,sah,50\nMean:,ich,60\n"))
    assert list(read_back(result)) == ["a", "b"]
    assert result.table.flow.reasons() == {"filtered": {"summary row": 1}}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"diagnosis":"ich","age":70,"age":30}', "repeats the key 'age'"),
        ('{"diagnosis":"ich","age":70', "is not valid JSON"),
        ('{"diagnosis":"\\ud800","age":70}', "is not valid JSON"),
        ('["ich",70]', "is not a JSON object"),
        ('{"diagnosis":"ich","age":70.0,"consciousness":["alert","drowsy"]}', None),
        ('{"diagnosis":"ich","age":70,"consciousness":"alert|drowsy"}', None),
    ],
)
def test_an_odd_line_far_down_in_json_lines_is_seen(write, line, problem):
    usual = '{"diagnosis": "sah", "age": 50, "sex": null}\n\n' * 1000
    result = audit(write("c.jsonl", usual + line + "\n" + usual))
    if problem:
        assert result.table.faults.rows() == [(2001, "", "", problem)]
    else:
        assert read_back(result)["1001"] == ("ich", {"age": "70", "consciousness": "alert|drowsy"})
