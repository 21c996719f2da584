import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from microstroke.files import find_shipped


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
def test_an_export_imports_again_unchanged(run, kept, stored, write, monkeypatch, tmp_path, kind):
    kept(
        "age=70 consciousness=alert|drowsy glucose=3.25mmol imaging=no_bleed",
        "lacune\nclinical\n007\n=SUM(A1) <S\xf8ren> & _x0041_ \x07\n",
    )
    kept("age=71", "\n'@x\n\n")
    run(
        "registry import",
        write("in.csv", "id,diagnosis,age\n007,ich,60\n7,unknown,61\n-1+2,tia,62\n"),
    )
    run("registry confirm 7 unknown --by mri")
    first = stored()
    assert run(f"registry export out.{kind}").code == 0
    assert run(f"registry import out.{kind} --json").json["already_present"] == 5
    assert run(f"audit out.{kind} --json").json["flow"] == run("audit --json").json["flow"]
    monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / "second"))
    assert run(f"registry import out.{kind} --json").json["added"] == 5
    assert stored() == [case | {"prediction": None} for case in first]


def test_a_note_that_starts_with_an_equals_sign_stays_text(run, kept):
    kept("age=70", "\n\n=1+1\n")
    run("registry export out.csv"), run("registry export out.xlsx")
    assert ",'=1+1," in Path("out.csv").read_text("utf-8-sig")
    cells = {name.value: cell for name, cell in openpyxl.load_workbook("out.xlsx").active.columns}
    assert (cells["note"].value, cells["note"].data_type) == ("=1+1", "s")
    assert (cells["age"].value, cells["age"].data_type) == (70, "n")


def test_no_text_becomes_a_formula_or_a_link_in_a_workbook(run, write):
    ids = ["=1+1", "{=1+1}", "https://example.invalid", "mailto:a@example.invalid", "<r><b/></r>"]
    run("registry import", write("in.csv", "id,age\n" + "".join(f"{i},70\n" for i in ids)))
    run("registry export out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").active["A"][1:]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [(i, "s", None) for i in ids]


def test_an_import_is_all_or_nothing_and_lists_every_fault(run, write, stored):
    result = run(
        "registry import",
        write("in.csv", "id,diagnosis,age\na,ich,70\nb,ich,999\nc,flu,70\na,sah,50\nd,ich\n"),
    )
    assert (result.code, stored()) == (2, [])
    assert all(f"row {row}" in result.err for row in (3, 4, 5, 6))


def test_a_repeated_import_adds_nothing_and_other_content_is_a_named_conflict(run, write, stored):
    write("in.csv", "id,diagnosis,age\na,ich,70\nb,,71\n")
    run("registry import in.csv"), run("registry confirm b sah --by ct")
    before = stored()
    assert "0 added + 2 already there" in run("registry import in.csv").out
    result = run("registry import", write("other.csv", "id,diagnosis,age\nnew,ich,50\na,sah,72\n"))
    assert "conflict: id 'a' differs in diagnosis, age" in result.err and stored() == before
    assert run("registry import other.csv --id-prefix ward2- --json").json["added"] == 2


def test_columns_that_are_no_finding_are_never_copied(run, write, home):
    result = run(
        "registry import",
        write(
            "in.csv", "id,name,note,reference,age\na,Invented Name,Invented Name,Invented Name,70\n"
        ),
    )
    assert result.code == 0 and "name, reference, note" in result.err
    assert b"Invented Name" not in (home / "registry.sqlite").read_bytes()


def test_list_filters_and_pages(run, table):
    run("registry import", table(45))
    pages = [run("registry list --json --page", n).json for n in (1, 2, 3)]
    assert [(len(page["cases"]), page["more"]) for page in pages] == [
        (20, True),
        (20, True),
        (5, False),
    ]
    assert {
        case["diagnosis"]
        for case in run("registry list --json --diagnosis cardioembolic").json["cases"]
    } == {"embolus"}
    assert run("registry list --before 2020-01-01").out == "No cases.\n"
    assert "0-0044" in run("registry list --since 2020-01-01").out


def test_delete_really_erases(run, kept, table, home, stored):
    case = kept("age=70", "\nREFERENCE-X\nFIRST-NOTE\n")
    run("registry import", table(300)), run("registry amend", case, "--note", "SECOND-NOTE")
    assert run("registry delete", case, stdin="y\n").code == 0
    left = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not any(
        text.encode() in left for text in (case, "REFERENCE-X", "FIRST-NOTE", "SECOND-NOTE")
    )
    assert len(stored()) == 300


def test_a_backup_restores_everything_and_nothing_is_overwritten(run, kept, stored, home):
    kept("age=70")
    before = stored()
    assert run("registry backup copy.sqlite").code == run("registry export out.csv").code == 0
    assert run("registry backup copy.sqlite").code == run("registry export out.csv").code == 2
    assert run("registry backup --force", home / "registry.sqlite").code == 2
    run("registry delete --yes", before[0]["id"])
    shutil.copy("copy.sqlite", home / "registry.sqlite")
    assert stored() == before


def test_the_example_cases_import_and_audit(run):
    assert (
        run("registry import --json", find_shipped("registry") / "invented-cases.csv").json["added"]
        == 12
    )
    assert run("audit --json").json["scored"] == 10


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
def test_any_note_comes_back_from_an_export(run, kept, stored, monkeypatch, tmp_path, kind):
    first = kept("age=70")
    run("registry export empty.csv")
    header = Path("empty.csv").read_text("utf-8-sig").splitlines()[0]
    like_a_row = "x," * header.count(",") + "x"
    notes = [
        "\n".join(["a," * 300 + "a"] * 2),
        "\n".join([like_a_row] * 5),
        'sent as\n{"age": 70}\n{"age": 71}',
        "<r><t>not markup</t></r>",
        'a;b\tc|d^e "quoted"\r\nsecond line',
    ]
    for number, note in enumerate(notes):
        assert run("registry amend", first, "--note", note).code == 0
        assert run(f"registry export {number}.{kind}").code == 0
    for number, note in enumerate(notes):
        monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / f"other-{number}"))
        assert run(f"registry import {number}.{kind} --json").json["added"] == 1
        assert stored()[0]["note"] == note


def test_a_record_number_is_the_id_so_next_months_file_adds_only_the_new(run, write, stored):
    run("registry import", write("1.csv", "MRN,diagnosis,age\n801,ich,70\n802,embolus,60\n"))
    later = write("2.csv", "MRN,diagnosis,age\n803,sah,44\n801,ich,70\n802,embolus,60\n")
    assert "1 added + 2 already there" in run("registry import", later).out
    assert sorted(case["id"] for case in stored()) == ["801", "802", "803"]


NORTH, SOUTH = "1,North,ich,70\n2,North,sah,50\n", "1,South,lacune,66\n2,South,sah,50\n"


@pytest.mark.parametrize(
    "files", [[NORTH + SOUTH], [NORTH, SOUTH + NORTH, SOUTH, NORTH], [NORTH + SOUTH, NORTH, SOUTH]]
)
def test_the_same_id_at_two_sites_is_neither_lost_nor_doubled(run, write, stored, files):
    for rows in files:
        result = run("registry import", write("in.csv", "id,hospital,diagnosis,age\n" + rows))
        assert result.code == 0, result.err
    assert sorted(case["diagnosis"] for case in stored()) == ["ich", "lacune", "sah", "sah"]


def test_a_case_that_changed_while_its_id_became_shared_is_a_conflict(run, write, stored):
    header = "id,hospital,diagnosis,age\n"
    run("registry import", write("in.csv", header + NORTH))
    result = run("registry import", write("in.csv", header + NORTH.replace("70", "71") + SOUTH))
    assert "conflict: id '1' differs in age" in result.err and len(stored()) == 2


def test_import_and_confirm_read_a_method_as_the_audit_does(run, write, stored):
    rows = "a,ich,CT head,70\nb,ich,no imaging,70\nc,I61.0 G,MRI at Mayo Clinic,70\nd,,,70\n"
    run("registry import", write("in.csv", "id,diagnosis,confirmed_by,age\n" + rows))
    assert run("audit --json").json["flow"] == run("audit in.csv --json").json["flow"]
    assert run("registry confirm d LACI --by", "CT + clinical").code == 0
    assert {case["id"]: (case["diagnosis"], case["confirmed_by"]) for case in stored()} == {
        "a": ("ich", "ct"), "b": ("ich", "clinical"), "c": ("ich", "mri"), "d": ("lacune", "ct"),
    }  # fmt: skip
    assert "unknown method" in run("registry confirm d ich --by imaging").err


def test_a_flood_of_faults_or_conflicts_is_counted_and_not_printed(run, write):
    def table(sex):
        return "id,age,sex\n" + "".join(f"{n},70,{sex(n)}\n" for n in range(3000))

    result = run(
        "registry import", write("a.csv", table(lambda n: "fm"[n % 3] if n % 3 < 2 else f"x{n}"))
    )
    assert result.code == 2 and "and 900 more" in result.err and result.err.count("\n") < 110
    run("registry import", write("b.csv", table(lambda n: "f")))
    result = run("registry import", write("c.csv", table(lambda n: "m")))
    assert result.code == 2 and "and 2,900 more" in result.err and result.err.count("\n") < 110


def test_a_csv_that_excel_would_misread_has_a_byte_order_mark(run, write):
    run("audit --cases a.csv", write("in.csv", "id,diagnosis,age\nS\xf8ren,ich,70\n"))
    run("audit --cases b.csv", write("in.csv", "id,diagnosis,age\nSoren,ich,70\n"))
    assert Path("a.csv").read_text("utf-8").startswith("\ufeffid,")
    assert Path("b.csv").read_text("ascii").startswith("id,")


def test_a_workbook_keeps_text_and_numbers_apart_in_every_batch(run, write, monkeypatch):
    monkeypatch.setattr("microstroke.registry.store.CASES_PER_BATCH", 1)
    run("registry export empty.xlsx")
    run("registry import", write("in.csv", "id,age,sex\n1e5,,f\n007,70,\n2026-01-02,71,m\n"))
    run("registry export out.xlsx")
    header, *rows = openpyxl.load_workbook("out.xlsx").active.values
    assert [(row[0], row[header.index("age")]) for row in rows] == [
        ("1e5", None), ("007", 70), ("2026-01-02", 71),
    ]  # fmt: skip
    assert list(openpyxl.load_workbook("empty.xlsx").active.values) == [header]
    monkeypatch.setattr("microstroke.file_formats.workbook_writer.MOST_SHEET_ROWS", 3)
    assert "export to .csv" in run("registry export long.xlsx").err


def test_a_damaged_case_points_to_restore(run, table, home):
    run("registry import", table(3))
    with closing(sqlite3.connect(home / "registry.sqlite")) as db, db:
        db.execute("UPDATE cases SET answers = '{'")
    assert "registry restore`" in run("registry export out.xlsx").err
