"""Importing as a routine: late diagnoses, dry runs, conflicts, sites and undoing."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from microstroke.registry import database
from tests.registry.processes import VERSION_1

HEADER = "MRN,hospital,admission date,diagnosis,age\n"
JANUARY = "1,North,14/01/2026,ich,70\n2,North,20/01/2026,,60\n"
FEBRUARY = JANUARY.replace(",,", ",embolus,") + "3,North,02/02/2026,sah,44\n"


@pytest.fixture
def bring(run, write):
    def bring(rows, options="", header=HEADER, name="in.csv"):
        return run(f"registry import {options}", write(name, header + rows))

    return bring


@pytest.fixture
def everything(run, stored):
    return lambda: [run("registry show --json", case["id"]).json for case in stored()]


def test_a_pending_case_takes_its_diagnosis_from_a_later_file_as_history(run, bring):
    bring(JANUARY)
    done = bring(FEBRUARY, "--confirmed-by ct", name="february.csv")
    assert "3 rows read = 1 added + 1 confirmed + 1 already there and unchanged" in done.out
    assert "Sites: North (3)\nAdmitted: 2026-01-14 to 2026-02-02" in done.out
    case = run("registry show 2 --json").json
    assert (case["site"], case["admitted"], case["diagnosis"]) == ("North", "2026-01-20", "embolus")
    (entry,) = case["history"]
    assert (entry["kind"], entry["reason"]) == ("confirmed", "imported from february.csv")
    assert entry["changes"] == {"diagnosis": [None, "embolus"], "confirmed_by": [None, "ct"]}
    assert bring(JANUARY, "--json").json["unchanged"] == 2  # an older file takes nothing away


@pytest.mark.parametrize("rows", ["", "1,short row\n"])
def test_a_month_without_strokes_adds_nothing(run, bring, rows):
    header = HEADER.replace("\n", ",arrival_time,scan_time,door_to_needle\n")
    assert bring(rows, "--queries q.csv --json", header).json["added"] == 0
    assert run("audit in.csv").code == run("audit in.csv --care").code == 2


def test_a_dry_run_counts_as_the_import_would_and_changes_nothing(bring, home):
    assert "2 added" in bring(JANUARY, "--dry-run").out and not (home / "registry.sqlite").exists()
    bring(JANUARY + "4,North,21/01/2026,tia,80\n")
    before, rows = (home / "registry.sqlite").read_bytes(), FEBRUARY + "4,North,21/01/2026,tia,81\n"
    dry = bring(rows, "--dry-run").out
    assert "1 added + 1 confirmed + 1 already there and unchanged + 1 in conflict" in dry
    assert "id '4' differs in age ('80' here, '81' in the file)" in dry
    foreseen = bring(rows, "--dry-run --conflicts skip --json").json
    assert (home / "registry.sqlite").read_bytes() == before
    assert bring(rows, "--conflicts skip --json").json == foreseen | {"dry_run": False}


@pytest.mark.parametrize("options", ["", "--json", "--conflicts skip", "--queries q.csv"])
@pytest.mark.parametrize("age", ["70", "71", "old"])
def test_a_dry_run_exits_as_the_import_would(bring, options, age):
    bring(JANUARY)
    rows = FEBRUARY.replace(",70", f",{age}")
    assert bring(rows, f"{options} --dry-run").code == bring(rows, options).code


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [("ich", "sah", "diagnosis"), (",70", ",71", "age"), (",70", ",", "age"),
     ("14/01", "15/01", "admitted"), ("embolus,60", "embolus,61", "age")],
)  # fmt: skip
def test_any_other_difference_is_a_conflict(bring, everything, old, new, field):
    bring(JANUARY)
    before = everything()
    refused = bring(FEBRUARY.replace(old, new))
    assert refused.code == 2 and f"differs in {field} (" in refused.err and everything() == before


def test_a_corrected_row_is_taken_on_request_and_can_be_undone(run, bring, everything):
    bring(JANUARY)
    before = everything()
    assert (
        "amended: id '1' differs in"
        in bring(FEBRUARY.replace("ich,70", "sah,71"), "--conflicts amend").out
    )
    changes = [entry["changes"] for entry in run("registry show 1 --json").json["history"]]
    assert changes == [{"diagnosis": ["ich", "sah"]}, {"age": ["70", "71"]}]
    assert "1 case erased, 2 put back" in run("registry undo").out and everything() == before


def test_undo_goes_back_one_import_at_a_time_and_leaves_no_trace(run, bring, everything, home):
    bring(JANUARY)
    first = everything()
    wrong = FEBRUARY + "1,South,15/01/2026,tia,50\nWRONG-ID,South,15/01/2026,tia,50\n"
    bring(wrong), bring(wrong)  # to repeat an import makes no second one
    assert run("registry undo").code == 0 and everything() == first
    assert b"WRONG-ID" not in (home / "registry.sqlite").read_bytes()
    assert run("registry undo").code == 0 and everything() == []
    assert "no import to undo" in run("registry undo").err


def test_undoing_a_file_that_changed_nothing_spares_the_one_before(run, bring, stored):
    bring(FEBRUARY), bring(JANUARY)
    assert "0 cases erased" in run("registry undo").out and len(stored()) == 3


def test_undo_asks_before_it_erases_work_done_by_hand(run, bring, stored):
    bring(JANUARY), bring(FEBRUARY)
    run("registry amend 3 age=45"), run("registry confirm 2 lacune --by mri")
    refused = run("registry undo")
    assert refused.code == 2 and "amended since in 3" in refused.err and len(stored()) == 3
    assert run("registry undo --yes").code == 0
    assert [(c["id"], c["diagnosis"]) for c in stored()] == [("2", "lacune"), ("1", "ich")]
    (entry,) = run("registry show 2 --json").json["history"]
    assert entry["changes"]["diagnosis"] == [None, "lacune"]


def test_an_id_at_two_sites_needs_its_site(run, bring):
    bring(JANUARY), bring("1,South,15/01/2026,,50\n")
    refused = run("registry confirm 1 sah --by ct")
    assert refused.code == 2 and "North/1" in refused.err and "South/1" in refused.err
    assert run("registry confirm south/1 sah --by ct").code == 0
    diagnoses = [run("registry show --json", n).json["diagnosis"] for n in ("North/1", "South/1")]
    assert diagnoses == ["ich", "sah"] and run("registry show North/2").code == 0
    assert bring("1, SOUTH ,15/01/2026,,50\n", "--json").json["unchanged"] == 1
    assert "two hospitals' patients" in bring("1,50\n", header="id,age\n").err


@pytest.mark.parametrize("spelling", ["SÃO JOSE'S", "Sa\u0303o  Jose\u2019s", "São Joses."])
def test_another_spelling_is_no_other_site(bring, stored, spelling):
    bring("1,São Jose's,15/01/2026,,50\n")
    bring(f"1,{spelling},15/01/2026,ich,50\n2,{spelling},,,60\n3,São Jose's,,,61\n")
    assert [case["site"] for case in stored()] == ["São Jose's"] * 3


def test_shared_ids_come_back_from_an_export(run, bring, stored, monkeypatch):
    bring(JANUARY + "1,South,15/01/2026,,50\n"), run("registry export out.xlsx")
    before = stored()
    assert run("registry import out.xlsx --json").json["unchanged"] == 3
    monkeypatch.setenv("MICROSTROKE_HOME", "second")
    assert run("registry import out.xlsx").code == 0 and stored() == before


def test_a_site_comes_from_a_column_an_option_a_profile_or_the_site_file(run, bring, write, stored):
    run("knowledge site", write("site.yaml", "name: Home\n"))
    write("west.yaml", "site_name: West\nfindings: {age: age}\n")
    bring("a,North,61\ne,East,65\nb,,62\n", "--site East", "id,site,age\n")
    bring("c,63\n", "--profile west.yaml", "id,age\n")
    assert "Sites: Home (1)" in bring("d,64\n", "--afresh", header="id,age\n").out
    assert {c["id"]: c["site"] for c in stored()} == {
        "a": "North",
        "b": "East",
        "c": "West",
        "d": "Home",
        "e": "East",
    }


def test_earlier_cases_gain_their_site_and_date_and_are_not_taken_for_another_sites(bring, stored):
    bring("1,ich,70\n2,,60\n", header="id,diagnosis,age\n")
    south = "1,South,15/01/2026,tia,50\n"
    for options in ("", "--conflicts amend"):
        assert "two hospitals' patients" in bring(south, options).err
    assert bring(south + JANUARY, "--json").json["updated"] == 2
    assert {c["id"]: (c["admitted"], c["diagnosis"]) for c in stored()} == {
        "North/1": ("2026-01-14", "ich"), "2": ("2026-01-20", None), "South/1": ("2026-01-15", "tia"),
    }  # fmt: skip


def test_identical_cases_under_new_ids_are_noticed(run, bring, table):
    bring(JANUARY)
    assert "count twice (2): feb-1 and 1" in bring(FEBRUARY, "--id-prefix feb-").err
    assert "twice" not in bring("8,North,25/01/2026,ich,70\n9,North,26/01/2026,,60\n").err
    run("registry import", table(40))
    assert run("registry import --dry-run --json --id-prefix x", table(40)).json["identical"] == 40
    assert run("registry import --json", table(40, seed=1)).json["identical"] == 0


def test_a_list_goes_by_the_day_of_admission(run, bring):
    bring(FEBRUARY + "0,North,31/12/2025,tia,80\n")

    def listed(options):
        return [case["id"] for case in run(f"registry list --json {options}").json["cases"]]

    assert listed("--site south") == [] and listed("--site north --diagnosis sah") == ["3"]
    assert run("registry list").out.splitlines()[2].split()[:3] == ["3", "2026-02-02", "North"]
    assert "Site: North\nAdmitted: 02 Feb 2026" in run("registry show 3").out
    assert (
        "before this patient was admitted"
        in run("registry confirm 3 sah --by ct --on 2026-02-01").err
    )
    assert listed("") == ["3", "2", "1", "0"]
    assert listed("--since 2026-01-14 --before 2026-02-02") == ["2", "1"]
    assert (
        listed("--since 2026-Q1 --before 2026-02") == listed("--since 14/01/2026")[1:] == ["2", "1"]
    )
    assert "2025-12-31 -> 2026-03-01" in run("registry amend 0 --admitted 2026-03-01").out
    assert listed("") == ["0", "3", "2", "1"]


def test_version_1_opens_with_nothing_lost(run, home):
    shutil.copytree(VERSION_1, home)
    columns = (
        "id",
        "recorded_at",
        "reference",
        "note",
        "diagnosis",
        "confirmed_by",
        "confirmed_at",
    )
    with closing(sqlite3.connect(home / "registry.sqlite")) as db:
        rows = db.execute(
            f"SELECT number, answers, prediction, {', '.join(columns)} FROM cases"
        ).fetchall()
        history = db.execute("SELECT case_number, at, reason, changes FROM history").fetchall()
    for number, answers, prediction, *fields in rows:
        case = run("registry show --json", fields[0]).json
        assert [case[name] for name in columns] == fields
        assert (case["answers"], case["prediction"]) == (
            json.loads(answers),
            json.loads(prediction or "null"),
        )
        assert case["admitted"] == (prediction and case["recorded_at"][:10])
        told = {
            (e["at"], e["reason"], name, *pair)
            for e in case["history"]
            for name, pair in e["changes"].items()
        }
        assert told == {
            (at, why, name, *pair)
            for own, at, why, changes in history
            if own == number
            for name, pair in json.loads(changes).items()
        }
    with database.open_registry() as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        for change in ("cases SET prediction = '{}'", "entries SET content = '{}'"):
            with pytest.raises(sqlite3.IntegrityError, match="never rewritten"):
                db.execute(f"UPDATE {change}")
    assert "no import to undo" in run("registry undo").err
    assert run("registry restore", VERSION_1 / "registry.sqlite").code == 0  # it loses nothing
