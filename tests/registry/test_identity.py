"""A hospital's files as they really change over a year, and what the auditor does about each."""

import csv
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from xlsxwriter import Workbook

from microstroke.consultation.actions import SetFinding
from microstroke.workspace.patients import start_consultation
from tests.helpers import assessed

HEADER = "MRN,admitted,diagnosis,age,sex,headache\n"
MARCH = "1,2026-03-14,ich,81,f,yes\n2,2026-03-20,ischemic,55,m,no\n"
FULL = "id,admitted,diagnosis,age,sex,headache,vomiting,af,sbp,dbp,nihss\n"
TWICE = "T1,2026-03-14,,78,f,yes,yes,no,193,104,17\n4407,2026-03-14,ich,78,f,yes,,no,193,104,17\n"


@pytest.fixture
def bring(run, write):
    def bring(rows, options="", header=HEADER, name="in.csv"):
        return run(f"registry import {options}", write(name, header + rows))

    return bring


@pytest.fixture
def diagnoses(stored):
    return lambda: {case["id"]: case["diagnosis"] for case in stored()}


@pytest.fixture
def seen(run, write, kept, stored):
    """Keeps a bedside case at North, and returns its id and the hospital's row for it."""

    def seen(reference="49620"):
        run("knowledge site", write("site.yaml", "name: North\n"))
        case = kept("age=72 sex=male vomiting=yes", f"\n{reference}\n\n")
        return case, f"49620,{run('registry show --json', case).json['admitted']},ich,73,m,yes\n"

    return seen


def read_queries(path="q.csv"):
    with Path(path).open(encoding="utf-8-sig") as file:
        return [(q["id"], q["column"], q["value"], q["kind"]) for q in csv.DictReader(file)]


@pytest.mark.parametrize(("day", "cases"), [("2026-04-11", 2), ("2026-04-12", 3)])
def test_an_audit_and_an_import_agree_on_a_further_stroke(run, bring, stored, day, cases):
    bring(f"1,{day},sah,81,f,yes\n" + MARCH, "--queries q.csv")
    assert run("audit in.csv --json").json["scored"] == len(stored()) == cases


@pytest.mark.parametrize(("day", "cases"), [("2026-03-14", 1), ("2026-06-14", 2), ("", 2)])
def test_a_row_that_is_repeated_without_its_zeros_counts_once(run, bring, stored, day, cases):
    bring(f"0017,2026-03-14,ich,81,f,yes\n17,{day},ich,81,f,yes\n", "--queries q.csv")
    assert run("audit in.csv --json").json["scored"] == len(stored()) == cases


def test_a_row_without_a_day_is_given_to_neither_of_two_strokes(run, bring, diagnoses):
    bring("1,2026-04-02,,70,f,no\n1,2026-06-20,,70,f,yes\n")
    header = "MRN,age,diagnosis\n"
    assert "has no day" in bring("1,70,ich\n", "--conflicts amend", header).err
    bring("1,70,ich\n", "--queries q.csv", header), bring("1,70,ich\n", "--keep 1", header)
    assert read_queries()[0][:2] == ("1", "admitted") and not any(diagnoses().values())
    run("registry confirm 1#2 ich --by ct")
    assert bring("1,70,ich\n", "--json", header).json["unchanged"] == 1
    assert diagnoses() == {"1": None, "1#2": "ich"}


def test_a_list_of_diagnoses_alone_confirms_its_cases(run, bring, write, diagnoses):
    bring("0275,2026-04-02,,70,f,no\n")
    write("p.yaml", "id: MRN\ndiagnosis: Dx\n")
    assert bring("275,ich\n", "--profile p.yaml", "MRN,Dx\n").code == 0
    assert diagnoses() == {"0275": "ich"} and "did you mean 0275?" in run("registry show 275").err


def test_a_list_of_diagnoses_takes_the_prefix_of_its_site(bring, diagnoses):
    bring("0275,2026-04-02,,70,f,no\n", "--site North --id-prefix N")
    bring("0275,2026-04-03,,60,m,no\n", "--site South --id-prefix S")
    bring("275,ich\n", "--site North", "MRN,diagnosis\n")
    assert diagnoses() == {"N0275": "ich", "S0275": None}


def test_a_list_of_diagnoses_is_not_said_to_lack_the_other_cases(bring):
    bring(MARCH + "3,2026-03-25,,70,f,no\n")
    done = bring("1,2026-03-14,ich\n3,2026-03-25,sah\n", "--json", "MRN,admitted,diagnosis\n").json
    assert (done["confirmed"], done["missing"]) == (1, 0)


def test_a_late_diagnosis_whose_id_finds_no_case_is_named(bring):
    bring("275,2026-04-02,,70,f,no\n276,2026-04-03,,60,m,no\n")
    done = bring("275,ich\n2766,sah\n", "--json", "MRN,diagnosis\n").json
    assert (done["confirmed"], done["without_findings_ids"]) == (1, ["2766"])
    assert "(1): 2777." in bring("2777,sah\n", "--dry-run", "MRN,diagnosis\n").err


def test_a_better_id_finds_its_cases_by_record_number_and_day(run, bring, diagnoses):
    bring(MARCH + "1,2026-08-03,sah,81,f,\n")
    rows = "E1,1,2026-03-14,ich,81\nE2,2,2026-03-20,lacune,55\nE3,1,2026-08-03,sah,81\n"
    assert bring(rows, "--json", "admission id,MRN,admitted,diagnosis,age\n").json["new_id"] == 3
    assert diagnoses() == {"1": "ich", "2": "lacune", "1#2": "sah"}
    assert bring(MARCH, "--json").json["unchanged"] == 2 and run("registry show E3").code == 0


def test_the_hospitals_row_confirms_the_bedside_case_and_leaves_its_findings(
    run, bring, seen, stored
):
    case, row = seen()
    (before,) = stored()
    assert bring(row, "--json").json["linked"] == 1
    assert stored() == [before | {"diagnosis": "ich"}]
    assert bring(row, "--json --conflicts amend").json["unchanged"] == 1
    assert "differs in diagnosis" in bring(row.replace("ich", "tia")).err
    assert run("registry undo").code == 0 and stored() == [before]
    bring(row), run("registry delete --yes", case)
    assert bring(row, "--json").json["deleted"] == 1


def test_a_linked_patients_next_stroke_is_not_taken_for_the_first(run, bring, seen, diagnoses):
    case, _ = seen()
    run("registry amend --admitted 2026-03-14", case)
    first = "49620,2026-03-14,ich,73,m,yes,no,no,190,100,9\n"
    assert bring(first, "--json", FULL).json["linked"] == 1
    assert "may be another case" in bring(first.replace("03-14", "03-29"), "", FULL).err
    assert bring(first.replace("03-14", "09-02"), "--json", FULL).json["added"] == 1
    assert diagnoses() == {case: "ich", "49620#2": "ich"}


def test_the_hospitals_diagnosis_outranks_a_clinical_one_that_agrees(run, bring, seen):
    case, row = seen()
    run(f"registry confirm {case} ich --by clinical"), bring(row)
    assert run("audit --json").json["scored"] == 1


def test_a_file_that_holds_a_sites_cases_is_not_doubted_for_one_stranger(bring):
    bring(MARCH, "--site N")
    assert bring(MARCH + "1,2026-08-01,tia,40,f,no\n", "--json").json["added"] == 1


@pytest.mark.parametrize("how", ["keep", "amend", "link", "merge"])
def test_they_become_one_case_if_the_row_came_first(
    run, bring, seen, diagnoses, monkeypatch, home, how
):
    monkeypatch.setenv("MICROSTROKE_HOME", "phone")
    case, row = seen()
    run("registry export phone.sqlite")
    monkeypatch.setenv("MICROSTROKE_HOME", str(home))
    bring(row, "--site North")
    if how == "merge":
        run("registry import phone.sqlite")
    else:
        case, _ = seen("49620" if how == "keep" else "")
        steps = {"amend": f"amend {case} --reference 49620", "link": f"link 49620 {case}"}
        assert run(f"registry {steps.get(how, 'list')}").code == 0
    assert diagnoses() == {case: "ich"}
    assert run("registry show 49620 --json").json["answers"] == {
        "age": "72", "sex": "male", "vomiting": "yes",
    }  # fmt: skip
    assert bring(row, "--dry-run --json").json["unchanged"] == 1
    assert run("registry undo").code == 0
    assert diagnoses() == {"49620": "ich"} | ({} if how == "merge" else {case: None})


@pytest.mark.parametrize(
    ("old", "new", "options"), [("73,m", "40,f", ""), ("", "", "--site South")]
)
def test_another_patient_or_site_is_not_linked(bring, seen, diagnoses, old, new, options):
    case, row = seen()
    bring(row.replace(old, new), options)
    assert diagnoses() == {case: None, "49620": "ich"}


def test_the_row_gives_a_bedside_case_the_times_that_it_lacks(run, bring, seen):
    case, row = seen()
    bring(row.replace("\n", ",45\n"), header=HEADER.replace("\n", ",door_to_needle\n"))
    assert run("registry show --json", case).json["answers"]["door_to_needle"] == "45"


@pytest.mark.parametrize("is_row_first", [False, True])
def test_no_interval_runs_from_the_bedsides_door_to_the_hospitals_needle(
    run, bring, zone, is_row_first
):
    def send():
        header = "MRN,Arrival time,Needle time,age,diagnosis\n"
        return bring("1,2026-06-30 23:50,00:40,70,embolus\n", "--site North", header).out

    told = send() if is_row_first else ""
    then = datetime.fromisoformat("2026-07-01T00:20+00:00")
    consultation = start_consultation(assessed("age=70"), clock=lambda: then)
    consultation.apply(SetFinding("arrival_time", "00:10"))
    run("registry amend --reference 1", consultation.keep().id)
    told += send()
    care = run("audit --care --json --before 2026-Q3").json["care"]["door_to_needle"]
    assert (care["n"], care["median"]) == (1, 50) and ("gave way" in told) != is_row_first
    assert "1 already there and unchanged" in send()
    assert "hours ago" not in run("registry show 1").out


def test_a_bedside_case_is_admitted_on_the_day_of_its_door(zone):
    then = datetime.fromisoformat("2026-07-01T00:10+00:00")
    consultation = start_consultation(assessed("age=70"), clock=lambda: then)
    consultation.apply(SetFinding("arrival_time", "23:58"))
    assert consultation.keep().admitted == "2026-06-30"


def test_a_time_that_cannot_be_true_is_asked_about_and_another_zone_is_named(bring, zone):
    header, row = "MRN,Arrival time,CT time,age\n", "7,2026-04-02 10:00,2026-04-02 09:20,70\n"
    assert "1 added" in bring(row, "--queries q.csv", header).out
    assert read_queries()[0] == ("7", "CT time", "'-40 min", "care")
    zone("CET-1")
    assert "another zone" in bring(row, header=header).err


@pytest.mark.parametrize("is_first_stored", [False, True])
def test_a_second_stroke_within_four_weeks_is_added_once_and_then_known(
    bring, diagnoses, is_first_stored
):
    both = MARCH + "1,2026-04-01,sah,81,f,no\n"
    if is_first_stored:
        bring(MARCH)
    assert "--add ID" in bring(both).err
    assert "No conflict" not in bring(both, "--add 1").err
    assert diagnoses() == {"1": "ich", "2": "ischemic", "1#2": "sah"}
    assert bring(both, "--json").json["unchanged"] == 3


def test_two_consultations_link_under_the_first_prediction(run, kept, stored):
    first, second = kept("age=70 headache=yes"), kept("age=71 vomiting=yes")
    before = stored()
    assert run("registry link", first, second).code == 0
    (case,) = stored()
    assert (case["id"], case["prediction"]) == (first, before[1]["prediction"])
    assert case["answers"] == {"age": "70", "headache": "yes", "vomiting": "yes"}
    assert run("registry undo").code == 0 and stored() == before


def test_numbering_that_starts_again_amends_no_one(bring, diagnoses):
    bring(MARCH + "3,2026-03-25,sah,60,f,yes\n", "--site N")
    april = "1,2026-04-02,lacune,49,m,no\n2,2026-04-03,tia,90,m,no\n3,2026-04-09,tia,61,f,no\n"
    for options in ("--conflicts amend", "--queries q.csv", "--dry-run"):
        refused = bring(april, options)  # it may be another hospital's
        assert refused.code == 2 and "--site NAME" in refused.err and len(diagnoses()) == 3
    assert bring(april, "--site N --conflicts amend --json").json["reused"] == 3
    assert [diagnoses()[own] for own in ("1", "3", "3#2")] == ["ich", "sah", "tia"]
    assert bring(april, "--json").json["unchanged"] == 3
    assert bring("1,2026-05-01,ich,33,f,no\n", "--json").json["added"] == 1


def test_numbering_that_starts_again_within_a_file_loses_no_one(run, bring, stored):
    april = "1,2026-04-02,lacune,49,f,no\n2,2026-04-03,sah,55,f,no\n"
    bring(MARCH, "--site N")
    assert bring(april + MARCH, "--json").json["added"] == 2
    assert run("audit in.csv --strict --json").json["scored"] == len(stored()) == 4
    assert bring(MARCH + april, "--json").json["unchanged"] == 4
    alike = "3,2026-03-25,ich,88,m,no\n3,2026-04-05,tia,90,m,no\n"
    assert bring(MARCH + april + alike, "--json").json["added"] == 2


def test_one_reused_id_is_a_question_about_its_row_and_not_about_the_file(bring):
    bring(MARCH, "--site N")
    row = "1,2026-06-02,lacune,49,f,no\n"
    told = bring(row, "--conflicts amend").err
    assert "hospital's file" not in told
    assert all(f"--{how} ID" in told for how in ("amend", "keep", "add"))
    assert bring(row, "--add 1 --json").json["added"] == 1


@pytest.mark.parametrize("header", [HEADER, HEADER.replace("MRN", "Line")])
@pytest.mark.parametrize("day", ["2026-03-15", "2026-05-02"])
def test_a_corrected_day_is_asked_about_and_not_doubled(bring, stored, header, day):
    bring(MARCH, header=header)
    rows = "".join(reversed(MARCH.replace("2026-03-14", day).splitlines(keepends=True)))
    assert "differs in admitted" in bring(rows, header=header).err
    assert bring(rows, "--amend 1", header).code == 0 and len(stored()) == 2


def test_a_deleted_case_does_not_keep_out_the_next_patient_with_its_id(run, bring):
    bring(MARCH), run("registry delete 1 --yes")
    assert bring("1,2026-04-02,lacune,49,m,no\n", "--json").json["added"] == 1
    assert bring(MARCH, "--json").json["deleted"] == 1


@pytest.mark.parametrize("header", [HEADER, HEADER.replace("MRN", "Line")])
def test_rows_that_are_sorted_and_numbered_anew_stay_their_cases(bring, diagnoses, header):
    bring(MARCH, header=header)
    rows = "1,2026-04-02,tia,90,m,no\n2,2026-03-20,lacune,55,m,no\n3,2026-03-14,ich,81,f,yes\n"
    for added in (1, 0):
        assert bring(rows, "--conflicts amend --json", header).json["added"] == added
    assert diagnoses() == {"1": "ich", "2": "lacune", "1#2": "tia"}


def test_a_corrected_row_in_a_renumbered_file_is_asked_about_and_not_doubled(bring, stored):
    bring(MARCH)
    rows = "1,2026-03-20,ischemic,55,m,no\n2,2026-03-14,ich,81,f,no\n"
    assert "id '1' differs in headache" in bring(rows, "--conflicts amend").err
    assert bring(rows, "--amend 1").code == 0 and len(stored()) == 2


def test_nothing_is_amended_by_row_number_unless_that_case_is_named(bring, stored):
    header = HEADER.replace("MRN", "Line")
    assert "No id column" in bring(MARCH, header=header).err
    corrected = MARCH.replace(",81,", ",18,")
    assert "has no id" in bring(corrected, "--conflicts amend", header).err
    assert bring(corrected, "--amend 1 --json", header).json["updated"] == 1 and len(stored()) == 2


def test_rows_that_were_numbered_gain_their_ids(bring, run):
    bring(MARCH, header=HEADER.replace("MRN", "Line"))
    rows = "B7,2026-03-20,ischemic,55,m,no\nA3,2026-03-14,ich,81,f,yes\n"
    assert bring(rows, "--json").json["new_id_ids"] == [["2", "B7"], ["1", "A3"]]


@pytest.mark.parametrize(("columns", "added"), [("age,sbp", 1), ("Bed,Room", 6)])
def test_numbered_rows_without_a_day_gain_their_ids_unless_they_say_little(bring, columns, added):
    rows = [f"0{40 + n},ich,no,{60 + n},{150 + n}\n" for n in range(6)]
    header = f"Line,diagnosis,headache,{columns}\n"
    bring("".join(rows[:5]), header=header)
    later = bring("".join(reversed(rows)), "--json", header.replace("Line", "Hosp No")).json
    assert (later["added"], later["new_id"]) == (added, 6 - added)


def test_a_finer_diagnosis_or_a_filled_blank_is_an_update_which_an_older_file_leaves(bring, stored):
    early = MARCH.replace("f,yes", "f,")
    bring(early)
    assert bring(MARCH.replace("ischemic", "embolus"), "--json").json["updated"] == 2
    after = stored()
    assert bring(early, "--json --conflicts amend").json["unchanged"] == 2 and stored() == after


def test_a_column_that_is_gone_is_named_and_takes_nothing_away(bring, stored):
    bring(MARCH)
    before, renamed = stored(), HEADER.replace("headache", "Hedake?")
    told = bring(MARCH, "--conflicts amend", renamed).out
    assert "Column 'headache' is missing. Is it 'Hedake?'" in told and stored() == before
    assert bring(MARCH.replace("ischemic", "lacune"), "--conflicts amend", renamed).code == 0
    assert [case["answers"] for case in stored()] == [case["answers"] for case in before]
    assert "No diagnosis column" in bring(MARCH, header=HEADER.replace("diagnosis", "X")).err


def test_conflicts_are_settled_case_by_case_and_once(bring, stored):
    bring(MARCH + "3,2025-03-21,tia,87,f,no\n")
    later = MARCH.replace(",81,", ",82,").replace(",55,", ",56,") + "3,2026-03-21,ich,78,f,no\n"
    assert "id '3'" in bring(later, "--conflicts amend").err
    assert bring(later, "--amend 1 --keep 2").code == 2
    assert bring(later, "--amend 1 --keep 2 --add 3").code == 0
    assert [case["answers"]["age"] for case in stored()] == ["78", "55", "82", "87"]
    assert bring(later, "--json --conflicts amend").json["unchanged"] == 3


def test_a_row_corrected_in_its_year_and_a_finding_can_be_taken(bring, stored):
    bring("1,2025-01-14,lacune,87,f,no\n")
    assert bring("1,2026-01-14,lacune,78,f,no\n").code == 2
    assert bring("1,2026-01-14,lacune,78,f,no\n", "--amend 1").code == 0
    assert [case["admitted"] for case in stored()] == ["2026-01-14"]


def test_a_likely_duplicate_is_named_until_it_is_linked(run, bring, diagnoses, monkeypatch, home):
    assert "likely duplicates, which count twice (1): 4407 and T1" in bring(TWICE, "", FULL).err
    assert run("registry status --json").json["duplicates"] == [["4407", "T1"]]
    run("registry export before.sqlite"), run("registry link 4407 T1")
    assert bring(TWICE, "--json", FULL).json["unchanged"] == 2
    assert run("registry show T1 --json").json["answers"]["vomiting"] == "yes"
    run("registry import before.sqlite"), run("registry export after.sqlite")
    assert diagnoses() == {"4407": "ich"} and not run("registry status --json").json["duplicates"]
    monkeypatch.setenv("MICROSTROKE_HOME", "other")
    run("registry import before.sqlite"), run("registry import after.sqlite")
    assert list(diagnoses().values()) == ["ich"]
    assert run("registry undo").code == 0 and diagnoses() == {"T1": None, "4407": "ich"}


def test_two_patients_who_were_told_apart_are_named_no_more(run, bring, stored, monkeypatch):
    bring(rows := TWICE.replace(",,78", ",ich,78"), "", FULL)
    before = stored()
    assert run("audit --json").json["likely_duplicates"]
    assert run("registry separate T1 4407").code == 0 and stored() == before
    assert bring(rows, "--json", FULL).json["identical"] == 0
    assert not run("audit --json").json["likely_duplicates"]
    run("registry export out.sqlite"), run("registry undo"), run("registry undo")
    assert run("registry status --json").json["duplicates"] == [["4407", "T1"]]
    monkeypatch.setenv("MICROSTROKE_HOME", "other")
    assert run("registry import out.sqlite --json").json["identical"] == 0
    assert "both names" in run("registry separate T1 T1").err


def test_link_asks_before_it_joins_unlike_patients_and_refuses_two_diagnoses(run, bring, stored):
    bring(MARCH)
    assert "differ in age and day and sex" in run("registry link 1 2").err
    assert "registry confirm" in run("registry link 1 2 --yes").err
    assert "nothing to link" in run("registry link 1 1").err and len(stored()) == 2


def test_a_deleted_case_takes_the_one_that_was_linked_to_it_along(run, bring, home):
    bring(TWICE.replace("T1", "TEMPORARY"), "", FULL), run("registry link 4407 TEMPORARY")
    run("registry delete 4407 --yes"), run("registry undo")
    assert bring(TWICE.replace("T1", "TEMPORARY"), "--dry-run --json", FULL).json["deleted"] == 2


@pytest.mark.parametrize("is_late", [False, True])
def test_a_renamed_site_keeps_its_cases_under_either_name(run, bring, stored, is_late):
    bring(MARCH, "--site Old"), run("registry amend 2 vomiting=no")
    before, july = stored(), MARCH.replace("ischemic", "lacune") + "3,2026-07-01,tia,60,f,no\n"
    if is_late:
        assert "registry site rename Old New" in bring(july, "--site New").err
        assert stored() == before and bring(july, "--site New --separate-sites").code == 0
    assert run("registry site rename old New").code == 0
    for options in ("--site New", "--site OLD", ""):
        assert bring(july, options).code == 0
    run("registry backup copy.sqlite"), run("registry restore copy.sqlite")
    assert [(c["site"], c["diagnosis"]) for c in stored()] == [
        ("New", "tia"), ("New", "lacune"), ("New", "ich"),
    ]  # fmt: skip
    assert run("registry show Old/2").code == 0
    while len(run("registry status --json").json["imports"]) > 1:
        run("registry undo")
    assert stored() == before


@pytest.mark.parametrize("header", [HEADER, HEADER.replace("MRN", "Line")])
@pytest.mark.parametrize("options", ["", "--queries q.csv", "--conflicts skip", "--dry-run"])
def test_a_site_under_a_new_name_stops_the_import(bring, stored, header, options):
    bring(MARCH.replace("yes", "").replace("no", ""), "--site Old", header)
    later = "3,2026-07-01,tia,60,f,no\n" + MARCH.replace("ischemic", "lacune")
    refused = bring(later, f"--site New {options}", header)
    assert refused.code == 2 and "site rename Old New" in refused.err and len(stored()) == 2


def test_one_patient_whom_two_known_hospitals_share_stops_nothing(bring):
    bring(MARCH, "--site North"), bring("1,2026-03-14,sah,40,m,yes\n", "--site South")
    assert bring("2,2026-03-20,ischemic,55,m,no\n", "--site South --json").json["added"] == 1


@pytest.mark.parametrize(("reference", "site"), [("", "North"), ("49620", "Nord")])
def test_a_bedside_case_that_cannot_be_linked_is_named_beside_its_row(
    run, bring, seen, reference, site
):
    case, row = seen(reference)
    told = bring(row.replace("73", "72"), f"--site {site} --queries q.csv").err
    assert f"registry link 49620 {case}" in told and case not in Path("q.csv").read_text("utf-8")
    assert run("registry status --json").json["duplicates"] == [["49620", case]]


def test_a_years_duplicate_is_named_and_a_search_that_cannot_tell_says_so(run, bring):
    header = "id,admitted,diagnosis,age,sex,headache,vomiting,sbp,dbp\n"
    rows = [f"{n},2026-03-{n % 28 + 1:02},ich,{20 + n % 71},f,no,no,150,80\n" for n in range(800)]
    year = "".join([*rows, "T" + rows[5]])
    assert bring(year, "--json", header).json["identical_ids"] == [["T5", "5"]]
    run("registry undo")
    more = year + "".join(f"x{n},2025-01-01,ich,70,,,,,\n" for n in range(1000))
    assert "not sought" in bring(more, header=header).err
    assert "not sought" in run("registry status").out and "not sought" in run("audit in.csv").out


def test_a_rename_travels_and_an_older_registry_does_not_take_it_back(
    run, bring, seen, stored, monkeypatch
):
    seen(), bring(MARCH), run("registry export old.sqlite"), run("registry delete 2 --yes")
    run("registry site rename North Nord"), run("registry export new.sqlite")
    assert "2 already there and unchanged + 1 deleted" in run("registry import old.sqlite").out
    monkeypatch.setenv("MICROSTROKE_HOME", "phone")
    run("registry import old.sqlite"), run("registry import new.sqlite")
    assert [case["site"] for case in stored()] == ["Nord"] * 3
    assert "renamed already" in run("registry site rename North X").err


def test_a_site_column_that_contradicts_the_site_stops_the_import(bring, stored):
    header = "id,admitted,diagnosis,Site,age\n"
    rows = "1,2026-03-14,ich,Basal ganglia,78\n2,2026-03-20,tia,,66\n"
    assert "--ignore-site-column" in bring(rows, "--site North", header).err and not stored()
    bring(rows, "--site North --ignore-site-column", header)
    later = rows.replace(",,", ",Pons,") + "1,2026-09-01,ich,Thalamus,78\n"
    assert "Sites: North (3)" in bring(later, header=header).out and len(stored()) == 3


def test_a_query_list_takes_the_good_rows_and_asks_about_the_rest(run, bring, diagnoses):
    bring(
        "8,2026-03-01,ich,50,m,no,no,no,150,80,3\n9,2026-03-02,,51,m,no,no,no,150,80,3\n", "", FULL
    )
    rows = TWICE + "8,2026-03-01,sah,50,m,no,no,no,150,80,3\n=7,2026-03-03,flu,52,,,,,,,\n"
    rows += "9,2026-03-02,,510,m,no,no,no,150,80,3\n"
    before = diagnoses()
    assert "--queries OUT.xlsx" in bring(rows, "", FULL).err
    foreseen = bring(rows, "--queries q.csv --dry-run --json", FULL).json
    assert diagnoses() == before and not Path("q.csv").exists()
    assert bring(rows, "--queries q.csv --json", FULL).json == foreseen | {"dry_run": False}
    assert bring(rows, "--queries q.csv", FULL).code == 2 and bring(rows, "--queries q.xlsx", FULL)
    assert diagnoses() == before | {"T1": None, "4407": "ich"} and not foreseen["missing"]
    assert read_queries() == [
        ("'=7", "diagnosis", "flu", "fault"), ("9", "age", "510", "fault"),
        ("8", "diagnosis", "sah", "conflict"), ("4407", "id", "4407", "duplicate"),
        ("9", "diagnosis", "", "pending"), ("T1", "diagnosis", "", "pending"),
    ]  # fmt: skip
    header, first, *_ = openpyxl.load_workbook("q.xlsx").active.rows
    assert [cell.value for cell in header[:4]] == ["id", "column", "value", "question"]
    assert (first[0].value, first[0].data_type) == ("=7", "s")


def test_a_fault_holds_back_its_own_row_on_any_sheet_and_all_of_a_patients_rows(
    run, bring, diagnoses
):
    with Workbook("years.xlsx") as book:
        for name, rows in {"2025": [["a", 70], ["b", 71]], "2026": [["c", 700], ["d", 73]]}.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate([["id", "age"], *rows]):
                sheet.write_row(place, 0, row)
    run("registry import years.xlsx --sheet * --queries q.csv")
    assert diagnoses().keys() == {"a", "b", "d"} and read_queries()[0][0] == "c"
    assert "sheet *" in run("registry import years.xlsx --queries r.csv").out
    rows = "x,admission_arm_1,70,\nx,discharge_arm_1,,flu\ny,admission_arm_1,70,ich\n"
    bring(rows, "--queries s.csv", "record_id,redcap_event_name,age,diagnosis\n")
    assert diagnoses().keys() == {"a", "b", "d", "y"}


def test_the_query_list_shows_only_ids_that_the_hospital_sent(bring):
    rows = "1,2026-03-11,ich,81,f,yes\n1,2026-06-14,ich,81,f,maybe\n,2026-03-01,,50,m,no\n"
    bring(MARCH, "--site South")
    bring(rows, "--site North --id-prefix n- --queries q.csv")
    assert read_queries() == [("1", "headache", "maybe", "fault"), ("", "diagnosis", "", "pending")]
    assert '2026-03-01,"50, male"' in Path("q.csv").read_text("utf-8")
    bring(MARCH.replace("81", "82"), "--site South --queries s.csv")
    assert "South/" not in Path("s.csv").read_text("utf-8")
    bring(
        rows.replace("2026", "2025"), "--site West --queries w.csv", HEADER.replace("MRN", "Line")
    )
    assert {own_id for own_id, *_ in read_queries("w.csv")} == {""}


def test_a_file_whose_only_row_has_a_fault_still_gives_its_queries(bring):
    assert bring("1,2026-03-14,flu,81,f,yes\n", "--queries q.csv").code == 0 and read_queries()


def test_the_site_profile_and_order_of_dates_are_remembered(run, bring, write, stored):
    header = "Nr,Tag,Dx,Jahre\n"
    profile = write("p.yaml", "id: Nr\nadmitted: Tag\ndiagnosis: Dx\nfindings: {age: Jahre}\n")
    assert bring("1,14/03/2026,ich,70\n", "--site Süd --profile p.yaml", header).code == 0
    profile.unlink()
    told = bring("2,02/04/2026,sah,50\n", header=header).out
    assert "Remembered from in.csv, which it is like: profile p, site Süd." in told
    assert (stored()[0]["site"], stored()[0]["admitted"]) == ("Süd", "2026-04-02")
    refused = bring("3,02/05/2026,sah,50\n", header=header.replace("Jahre", "Lj")).err
    assert "It lacks 'Jahre'" in refused and "--afresh" in refused


def test_an_id_prefix_is_remembered_but_never_given_to_another_source(bring, diagnoses):
    bring(MARCH, "--id-prefix a-")
    assert "id prefix a-" in bring("3,2026-04-02,tia,60,f,no\n").out
    ward = "1,2026-03-02,sah,40,m,yes\n"
    bring(ward, "--afresh")
    for rows in (MARCH, ward, MARCH):
        assert bring(rows, "--json").json["added"] == 0
    assert diagnoses().keys() == {"a-1", "a-2", "a-3", "1"}


def test_two_hospitals_with_one_layout_are_told_apart_by_their_cases_or_asked_for(bring):
    south = "1,2026-03-02,sah,40,m,yes\n"
    bring(MARCH, "--site North"), bring(south, "--site South")
    assert "Sites: North (2)" in bring(MARCH).out and "Sites: South (1)" in bring(south).out
    assert "'North' and 'South'" in bring("7,2026-04-02,sah,41,m,yes\n").err


def test_status_gives_each_sites_last_file_months_and_pending_share(run, bring):
    assert "No cases" in run("registry status").out
    bring(MARCH, "--site North", name="march.csv")
    bring(MARCH + "3,2026-05-01,,60,f,no\n4,,,61,f,no\n", name="may.csv")
    status = run("registry status --json").json
    (site,) = status["sites"]
    assert (site["last_file"], site["pending_share"]) == ("may.csv", 0.5)
    assert site["months"] == {"": 1, "2026-03": 2, "2026-05": 1}
    assert [(step["file"], step["added"]) for step in status["imports"]] == [
        ("may.csv", 2), ("march.csv", 2),
    ]  # fmt: skip
    assert "2026-04  0" in run("registry status").out
