"""A patient stays one case, however a later file writes the id, the site or the findings."""

import sqlite3
from contextlib import closing

import pytest
from xlsxwriter import Workbook

from microstroke.consultation.actions import Answer
from microstroke.workspace.patients import reopen_case
from tests.helpers import as_csv, invented_rows

HEADER = "MRN,hospital,admission date,diagnosis,age\n"
JANUARY = "0071,North,14/01/2026,ischemic,70\nab72,North,20/01/2026,,60\n"


@pytest.fixture
def bring(run, write):
    return lambda rows, options="", header=HEADER: run(
        f"registry import {options}", write("in.csv", header + rows)
    )


@pytest.fixture
def bring_as_version_1(bring, home):
    """Leave cases as version 0.1.0 did, which numbered the rows of a file with an MRN."""

    def bring_as_version_1(rows, header="diagnosis,age\n"):
        assert bring(rows, header=header).code == 0
        with closing(sqlite3.connect(home / "registry.sqlite")) as db:
            db.executescript("UPDATE cases SET batch = NULL; DELETE FROM imports")

    return bring_as_version_1


def test_an_id_without_its_zeros_or_in_capitals_is_the_same_case(bring, stored):
    bring(JANUARY)
    later = JANUARY.replace("0071", "71").replace("ab72", "AB72").replace(",,", ",ich,")
    counts = bring(later, "--json").json
    assert (counts["added"], counts["confirmed"], counts["unchanged"]) == (0, 1, 1)
    assert {c["id"]: c["diagnosis"] for c in stored()} == {"0071": "ischemic", "ab72": "ich"}
    assert "id '0071' differs in age" in bring(later.replace(",70", ",75")).err


@pytest.mark.parametrize("ids", [("0071", "71"), ("71", "0071"), ("071", "0071")])
def test_an_id_without_its_zeros_is_the_same_case_behind_a_prefix(run, bring, stored, ids):
    for own, diagnosis in zip(ids, ("", "ich"), strict=True):
        bring(f"{own},{diagnosis},70\n", "--id-prefix N-", "MRN,diagnosis,age\n")
    assert [(case["id"], case["diagnosis"]) for case in stored()] == [(f"N-{ids[0]}", "ich")]
    run(f"registry delete N-{ids[0]} --yes"), run("registry import --id-prefix N- in.csv")
    assert not stored()


@pytest.mark.parametrize("ids", [("71", "71.0"), ("71.0", "0071")])
def test_an_id_written_as_a_decimal_is_the_same_case(bring, ids):
    counts = [bring(f"{own},North,14/01/2026,ich,70\n", "--json").json for own in ids]
    assert [count["added"] for count in counts] == [1, 0]


def test_an_id_that_a_spreadsheet_rounded_is_a_fault(bring, stored):
    assert "has rounded this id" in bring("1.23457E+12,North,14/01/2026,ich,70\n").err
    assert not stored()


def test_a_new_years_sheet_that_numbers_from_1_again_doubles_no_case(run, stored):
    def bring_sheets(rows):
        with Workbook("years.xlsx") as book:
            for day, age in rows:
                sheet = book.add_worksheet(day[:4])
                sheet.write_row(0, 0, ["id", "admitted", "diagnosis", "age"])
                sheet.write_row(1, 0, [1, day, "ich", age])
        return run("registry import years.xlsx --sheet *")

    bring_sheets([("2025-03-04", 70)])
    assert "1 added + 1 updated" in bring_sheets([("2026-01-04", 70), ("2025-03-04", 70)]).out
    assert "differs in age" in bring_sheets([("2025-03-04", 71), ("2026-01-04", 70)]).err
    assert [case["admitted"] for case in stored()] == ["2026-01-04", "2025-03-04"]


def test_a_row_without_an_id_that_has_moved_is_the_same_case(bring):
    unnamed = ",North,15/01/2026,ich,50\n"
    bring(JANUARY + unnamed)
    assert "1 added + 3 already" in bring(JANUARY + "9,North,,sah,40\n" + unnamed).out


def test_such_ids_are_two_patients_in_one_file_or_at_two_sites(bring, stored):
    bring(JANUARY)
    others = "71,North,15/01/2026,sah,40\nAB72,South,15/01/2026,sah,41\n"
    assert bring(others + JANUARY, "--json").json["added"] == 2 and len(stored()) == 4
    assert bring(JANUARY, "--json --id-prefix ward/").json["added"] == 2


def test_rows_that_version_1_numbered_gain_their_record_numbers(
    run, bring, bring_as_version_1, stored
):
    bring_as_version_1("ischemic,70\n,60\n")
    run("registry confirm 2 ich --by ct"), run("registry export old.sqlite")
    before = stored()
    assert "0 added + 2 updated" in bring(JANUARY).out
    assert run("registry show North/ab72 --json").json["diagnosis"] == "ich"
    assert "0 added + 2 already there" in run("registry import old.sqlite").out
    # A new patient's record number may be an old row's number.
    assert "1 added + 2 already there" in bring(JANUARY + "1,North,21/01/2026,sah,30\n").out
    assert "0 added + 3 already there" in bring("1,North,21/01/2026,sah,30\n" + JANUARY).out
    run("registry undo"), run("registry undo"), run("registry undo")
    assert [case["id"] for case in stored()] == ["2", "1"]
    assert run("registry undo").code == 0 and stored() == before
    assert run("registry show ab72").code == 2


def test_another_file_is_not_taken_for_those_rows(bring, bring_as_version_1, stored):
    bring_as_version_1("ischemic,70\n,61\n")
    assert "2 added" in bring(JANUARY).out and len(stored()) == 4


@pytest.mark.parametrize("options", ["", "--conflicts amend"])
def test_a_correction_by_hand_outlasts_the_next_file(run, bring, stored, options):
    bring(JANUARY)
    run("registry confirm 0071 lacune --by mri"), run("registry amend ab72 age=66 vomiting=yes")
    assert bring(JANUARY.replace(",,", ",ich,"), f"--json {options}").json["confirmed"] == 1
    assert [case["diagnosis"] for case in stored()] == ["ich", "lacune"]
    assert run("registry show ab72 --json").json["answers"] == {"age": "66", "vomiting": "yes"}


def test_a_value_that_no_file_gave_before_is_still_a_conflict(run, bring):
    bring(JANUARY), run("registry amend ab72 age=61"), run("registry amend ab72 age=62")
    assert "'62' here, '61' in the file" in bring(JANUARY.replace(",60", ",61")).err
    bring(JANUARY.replace(",60", ",63"), "--conflicts amend")
    assert "'63' here, '60' in the file" in bring(JANUARY).err


def test_a_further_stroke_never_overwrites_the_first(bring, stored):
    bring(JANUARY)
    further = "0071,North,14/09/2026,ich,71\n"
    assert "Further strokes (1): 0071#2" in bring(further, "--conflicts amend").out
    assert [case["diagnosis"] for case in stored()] == ["ich", None, "ischemic"]
    assert "0 added + 3 already" in bring(further + JANUARY).out
    assert "0 added + 1 already" in bring(further).out


def test_a_dropped_row_and_a_withdrawn_diagnosis_are_named(bring, stored):
    bring(JANUARY + "73,North,15/01/2026,ich,50\n74,South,15/01/2026,ich,51\n")
    told = bring(JANUARY.replace("ischemic", "")).err
    assert "an earlier file had (1): 73." in told and "earlier file gave (1): 0071." in told
    assert len(stored()) == 4 and stored()[-1]["diagnosis"] == "ischemic"
    assert "Check this" not in bring(JANUARY + "73,North,15/01/2026,ich,50\n").err


@pytest.mark.parametrize("spelling", ["zurich-nord", "ZURICH_NORD", "Zürich Nord\0"])
def test_accents_and_hyphens_make_no_other_site(run, bring, spelling):
    bring("1,Zürich Nord,14/01/2026,ich,70\n")
    assert bring(f"1,{spelling},14/01/2026,ich,70\n", "--json").json["unchanged"] == 1
    assert len(run("registry list --json --site zurich_nord").json["cases"]) == 1


def test_unknown_is_no_site(bring):
    rows = "1,unknown,,ich,70\n2,N/A,,ich,71\n3,NI,,ich,72\n"
    assert "Sites: none (2), NI (1)" in bring(rows).out


def test_the_same_stay_under_another_site_name_is_noticed(bring):
    bring(JANUARY)
    told = bring("0071,North Hospital,14/01/2026,ischemic,70\n").err
    assert "site rename North 'North Hospital'" in told


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_reopened_case_is_kept_after_an_import_or_an_undo_renames_it(
    run, bring, knowledge, is_undone
):
    south = "0071,South,15/01/2026,sah,50\n"
    bring(JANUARY)
    if is_undone:
        bring(south)
    again = reopen_case("North/0071", knowledge, knowledge.prior())
    again.apply(Answer("vomiting", "yes"))
    again.close()
    assert (run("registry undo") if is_undone else bring(south)).code == 0
    reopen_case("North/0071", knowledge, knowledge.prior()).keep()
    case = run("registry show North/0071 --json").json
    assert (case["answers"], case["present"]) == ({"age": "70"}, {"age": "70", "vomiting": "yes"})


def test_deleting_a_renamed_case_erases_its_consultation_only(run, bring, knowledge, home):
    bring(JANUARY)
    reopen_case("0071", knowledge, knowledge.prior()).close()
    bring("0071,South,15/01/2026,sah,50\n")
    assert run("registry delete South/0071 --yes").code == 0
    assert len(list((home / "unfinished").glob("*.sqlite"))) == 1
    assert run("registry delete North/0071 --yes").code == 0
    assert not list((home / "unfinished").glob("*.sqlite"))


def test_a_new_sites_patients_are_not_taken_for_the_learned_ones(run, write, knowledge):
    rows = [row | {"age": "40"} for row in invented_rows(knowledge, 300, 0)]
    rows = [row | {"age": "90"} if row["diagnosis"] == "ich" else row for row in rows]
    run("registry import --site North", write("north.csv", as_csv(rows)))
    assert run("learn --yes --json").json["adopted"]
    before = run("audit --json").json
    south = [{"id": row["id"], "diagnosis": "ich", "age": "65"} for row in rows[:20]]
    run("registry import --site South", write("south.csv", as_csv(south)))
    after = run("audit --json").json
    assert after["cross_validated"] == before["cross_validated"]
    assert after["scored"] == before["scored"] + 20
