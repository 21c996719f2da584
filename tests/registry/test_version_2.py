"""What version 0.2.0 stored opens whole. version-2/README.md tells each patient's story."""

import csv
import gzip
import io
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from operator import itemgetter
from pathlib import Path

import pytest

from microstroke.consultation import actions
from microstroke.notes.note import write_note
from microstroke.pocket.handing_over import count_cases
from microstroke.workspace.patients import list_open_patients, resume_consultation

STORED = Path(__file__).with_name("version-2")
THEN = json.loads(gzip.decompress((STORED / "expected.json.gz").read_bytes()))
EVENING = datetime.fromisoformat("2026-12-18T21:35:00+01:00")
WELL = "hours_since_last_well"
# Every way in which a case's answers are meant to differ from what 0.2.0 printed.
MENDED = {
    # The total of a first NIHSS was lost when the scale was repeated, and the rise came later.
    "261204-mnrfwz": {"nihss": "4", "worsened": None},
    # A later examination or scan had overwritten the first.
    "261205-fabfyc": {"consciousness": "alert", "gcs": "15", "worsened": None},
    "261206-ezfaad": {"consciousness": "alert", "gcs": None, WELL: "1.01"},
    "261207-uavpwm": {"imaging": "no_bleed", "headache": "no", "vomiting": "no", "gcs": None}
    | {"worsened": None, WELL: "1.22"},
    # Keeping a reopened case had undone its amendments.
    "261210-vnhdvb": {"age": "82", "anticoagulant": "yes", WELL: "1.01"},
    # The hours had run on until the case was reopened.
    "261208-cyxdkv": {WELL: "1.51"},
    "261213-mrrgxu": {WELL: "1.01"},
    "261213-nnnrmb": {WELL: "1.01"},
}
# In their histories, what was found later is now an observation, and time passing is nothing.
REOPENED = {*MENDED, "31"} - {"261204-mnrfwz", "261205-fabfyc"}


@pytest.fixture(autouse=True)
def in_berlin(zone):
    zone("CET-1CEST,M3.5.0,M10.5.0/3")


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copy(STORED / name, tmp_path)


@pytest.fixture
def desk(home):
    shutil.copytree(STORED / "desk", home)


@pytest.fixture(params=["desk", "backup"])
def desk_or_backup(request, run, copy):
    if request.param == "desk":
        request.getfixturevalue("desk")
    else:
        assert run("registry restore", copy("backup.sqlite")).code == 0


@pytest.fixture
def show(run):
    return lambda name: run("registry show --json", name).json


@pytest.fixture
def merge(run):
    return lambda file, *more: run("registry import --json", file, *more).json


@pytest.fixture
def resume(knowledge):
    return lambda name: resume_consultation(name, knowledge, knowledge.prior(), lambda: EVENING)


def mend(name, answers):
    return {key: value for key, value in (answers | MENDED.get(name, {})).items() if value}


def assert_holds(now, then):
    """Today's JSON may have more keys, but has every one of then with its value."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def test_the_list_and_the_export_have_every_case_under_its_id(desk_or_backup, run, stored):
    for now, then in zip(stored(), THEN["list"]["cases"], strict=True):
        assert now["answers"] == mend(then["id"], then["answers"])
        assert_holds(now, then | {"answers": {}})
    run("registry export cases.csv")
    texts = Path("cases.csv").read_text("utf-8-sig"), THEN["export"].lstrip("\ufeff")
    for now, then in zip(*(csv.DictReader(io.StringIO(text)) for text in texts), strict=True):
        assert {key: text for key, text in now.items() if text} == mend(then["id"], then)
        assert now.keys() >= then.keys()


def test_each_case_has_its_prediction_history_and_every_note(desk_or_backup, run, show):
    for name, then in THEN["cases"].items():
        now, history = show(name), then["show"]["history"]
        assert_holds(now, then["show"] | {"answers": {}, "history": now["history"]})
        by_hand = [each for each in history if each["reason"] != "the case was reopened"]
        assert all(each in now["history"] for each in by_hand), name
        assert name in REOPENED or now["history"] == history
        note, kept = run("registry note --json", name).json, then["note_json"]
        assert note.keys() >= kept.keys() and note["rebuilt"] == kept["rebuilt"]
        if not note["rebuilt"]:
            assert_holds(note, {key: kept[key] for key in ("note", "earlier", "written_at")})
            assert bool(note["addendum"]) == bool(kept["addendum"]) or name == "261210-vnhdvb"


def test_the_replays_keep_what_was_predicted(desk, run):
    for name, then in THEN["cases"].items():
        now = run("registry replay --json", name).json
        assert now.keys() >= then["replay"].keys()
        assert_holds(
            now, {k: v for k, v in then["replay"].items() if k not in ("today", "knowledge")}
        )


def test_the_audit_uses_the_learned_tables_and_now_counts_the_missed_bleed(desk_or_backup, run):
    now, then = run("audit --json").json, THEN["audit"]
    assert now.keys() >= then.keys() and now["knowledge"]["version"].endswith("+local.1")
    same = ("rows", "scored", "flow", "prior", "cross_validated", "at_the_time")
    assert_holds(now, {key: then[key] for key in same})
    missed = [{case["id"] for case in each["missed_bleeds"]["cases"]} for each in (now, then)]
    assert missed[0] == missed[1] | {"261206-ezfaad"}
    assert run("learn").code == 0


@pytest.mark.parametrize(
    ("name", "present"),
    [
        ("REPEATS", {"systolic_bp": "178", "worsened": "yes", "imaging": "no_bleed"}),
        ("GCS-FELL", {"gcs": "6"}),
        ("MISSED-BLEED", {"gcs": "7", "imaging": "ich"}),
        ("LYSED", {"imaging": "ich", "headache": "yes", "gcs": "10", "thrombolysis_given": "yes"}),
        ("REVERTED", {"anticoagulant": "yes", "imaging": "no_bleed"}),
        ("WARFARIN", {"inr": "2.6", "anticoagulant_drug": "warfarin"}),
        ("South/31", {"systolic_bp": "136"}),
    ],
)
def test_what_was_found_later_is_the_present(desk, show, name, present):
    now = show(name)["present"]
    assert present.items() <= now.items()
    assert now.get("consciousness") != "alert" or int(now.get("gcs", 15)) == 15


def test_every_case_can_be_reopened_and_kept_without_a_change(desk, run, show):
    for name in THEN["cases"].keys() - {"261218-ttvbkq"}:
        before = show(name)
        assert run("consult --plain --case", name, stdin="q\ny\n\n\n\n").code == 0
        after = show(name)
        assert len(after["entries"]) > len(before["entries"]), name
        assert after | {"entries": []} == before | {"entries": []}


def test_the_four_open_patients_are_listed(desk_or_backup, knowledge):
    patients, faults = list_open_patients(knowledge, knowledge.prior(), EVENING)
    labels = sorted(patient.state.label for patient in patients)
    assert (labels, faults) == (["ED 12", "Open 1", "Open 2", "Open 3"], {})


def test_an_open_copy_follows_the_amendment_that_it_had_missed(desk, resume, show):
    consultation = resume("case-2f59ff2514cb8d94")
    consultation.apply(actions.SetFinding("imaging", "no_bleed"))
    assert "consider_thrombolysis" not in [line.id for line in consultation.view().patient.pinned]
    case = show(consultation.keep().id)
    assert_holds(case["answers"], {"age": "76", "anticoagulant": "yes", "systolic_bp": "154"})
    assert (case["id"], case["present"]["systolic_bp"]) == ("261218-ttvbkq", "168")


def test_an_open_list_keeps_its_ticks_and_both_readings(desk, resume, show):
    consultation = resume("261218-uvfwnd")
    ticked = [key for key, item in consultation.view().ask.items.items() if item.mark == "yes"]
    assert ticked == ["1", "2", "l"]
    case = show(consultation.keep().id)
    assert_holds(case["answers"], {"glucose_mmol_l": "2.8", "systolic_bp": "196", "side": "left"})
    assert_holds(case["present"], {"glucose_mmol_l": "6.4", "systolic_bp": "178"})
    assert consultation.state.times[WELL] == datetime.fromisoformat("2026-12-18T19:40+01:00")


@pytest.mark.parametrize(("meaning", "first"), [("repeat", "160"), ("correction", "224")])
def test_an_open_query_can_still_be_answered(desk, resume, show, meaning, first):
    consultation = resume("261218-yqesfx")
    consultation.apply(actions.Clarify(meaning))
    case = show(consultation.keep().id)
    assert (case["answers"]["systolic_bp"], case["present"]["systolic_bp"]) == (first, "224")


def test_a_finished_consultation_is_kept_with_what_was_typed_for_it(desk, resume):
    consultation = resume("261218-mzxfbu")
    assert "146/82" in write_note(consultation.view().patient)
    case = consultation.keep()
    assert (case.id, case.reference, case.diagnosis) == ("261218-mzxfbu", "NOT-KEPT", "lacune")
    assert case.note and case.answers["imaging"] == "no_bleed"


@pytest.mark.parametrize(
    "file", sorted((STORED / "desk/unfinished").iterdir()), ids=lambda f: f.stem
)
def test_an_open_patient_goes_back_to_the_start(desk, resume, file):
    consultation = resume(file.stem)
    for _ in range(len(consultation.state.marks) + 2):
        consultation.apply(actions.Back())
        assert consultation.view().ask
    assert {entry.kind for entry in consultation.state.added} <= {"warnings"}
    assert bool(consultation.state.answers) == file.stem.startswith("case-")


def test_the_imports_of_then_are_undone_one_by_one(desk_or_backup, run, show, stored):
    def read(name):
        case = show(name)
        return case["diagnosis"], case["confirmed_by"], case["answers"]["atrial_fibrillation"]

    assert read("20") == ("embolus", "mri", "yes")
    assert run("registry undo --yes").code == 0
    assert (read("20"), read("18")[0], len(stored())) == (("thrombosis", "ct", "no"), "ich", 85)
    assert run("registry undo --yes").code == 0
    assert (read("18")[0], len(stored()), show("19")["answers"]["age"]) == (None, 84, "95")


@pytest.mark.parametrize("name", ["south.csv", "no-site.csv", "east.csv", "north-3.csv"])
def test_a_table_that_was_imported_then_is_known_again(desk, merge, show, name):
    site = [] if name == "no-site.csv" else ["--site", name.split(".")[0].split("-")[0]]
    outcome = merge(STORED / "tables" / name, *site, "--dry-run")
    # Version 0.2.0 kept no trace of a deleted case, so North's 21 cannot be known again.
    assert outcome["added"] == (name == "north-3.csv")
    assert outcome["already_present"] == outcome["rows"] - outcome["added"]


def test_an_export_of_then_puts_no_later_reading_into_the_presentation(desk, merge, write, stored):
    before = stored()
    outcome = merge(write("old.csv", THEN["export"]), "--conflicts", "amend")
    assert outcome["unchanged"] == outcome["rows"] and stored() == before


def test_the_status_knows_each_sites_last_file_of_then(desk, run):
    status = run("registry status --json").json
    assert {site["site"]: site["last_file"] for site in status["sites"]}["South"] == "south.csv"
    assert sum(step["added"] for step in status["imports"]) > 60


def test_a_case_that_was_begun_and_kept_in_one_second_keeps_its_moment(desk, home, show):
    with closing(sqlite3.connect(home / "registry.sqlite")) as db, db:
        db.execute(
            "UPDATE consultations SET written_at = "
            "(SELECT recorded_at FROM cases WHERE number = case_number)"
        )
    for name in ("ORDINARY", "CONFIRMED", "AMENDED", "WARFARIN", "WAKE-UP", "PHONE-PLAIN"):
        assert "moment" in show(name)["present"][WELL], name


def test_a_phone_that_has_not_upgraded_hands_over_and_a_repeat_adds_nothing(
    desk, run, copy, merge, show
):
    before = run("registry note --json PHONE-BOTH").json["note"]
    count = itemgetter("added", "updated", "in_conflict")
    # The one that is added was deleted by 0.2.0, which kept no trace of it.
    assert count(merge(copy("phone-1.sqlite"))) == (1, 0, 0)
    assert run("registry delete PHONE-DELETED --yes").code == 0
    assert count(merge(copy("phone-2.sqlite"))) == (1, 2, 0)
    both = show("PHONE-BOTH")
    assert (both["answers"]["systolic_bp"], both["present"]["systolic_bp"]) == ("166", "190")
    assert before in run("registry note --json PHONE-BOTH").json["earlier"]
    assert show("PHONE-COARSE")["diagnosis"] == "lacune"
    for name in ("phone-2.sqlite", "phone-1.sqlite"):
        outcome = merge(copy(name))
        assert (outcome["deleted"], outcome["unchanged"]) == (1, outcome["rows"] - 1)
    assert show("PHONE-BOTH") == both


@pytest.mark.parametrize("has_merged", [True, False])
def test_a_phone_that_upgrades_after_handing_over_gives_no_twin_or_conflict(
    desk, home, run, copy, merge, stored, monkeypatch, has_merged
):
    if has_merged:
        merge(copy("phone-2.sqlite"))
    monkeypatch.setenv(
        "MICROSTROKE_HOME", str(shutil.copytree(STORED / "phone", home / "../phone"))
    )
    run("registry amend PHONE-PLAIN age=75")
    run("registry export upgraded.sqlite")
    monkeypatch.setenv("MICROSTROKE_HOME", str(home))
    outcome = merge("upgraded.sqlite")
    assert (outcome["in_conflict"], outcome["updated"]) == (0, 1 if has_merged else 3)
    assert len(stored()) == 87
    run("registry export desk.sqlite")
    monkeypatch.setenv("MICROSTROKE_HOME", str(home / "../phone"))
    assert merge("desk.sqlite")["in_conflict"] == 0 and len(stored()) == 87


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_the_phones_files_give_the_same_cases_in_either_order(copy, merge, show, stored, order):
    for number in order:
        assert merge(copy(f"phone-{number}.sqlite"))["in_conflict"] == 0
    assert len(stored()) == 6 and show("PHONE-UPDATED")["diagnosis"] == "embolus"
    assert show("PHONE-BOTH")["present"]["consciousness"] == "drowsy"
    assert show("PHONE-BOTH")["answers"]["consciousness"] == "alert"


def test_the_pocket_still_knows_what_it_has_handed_over(home, resume):
    shutil.copytree(STORED / "pocket-storage", home)
    assert count_cases() == (2, 1)
    answers = resume("261219-tjawgy").keep().answers
    assert (answers["leg_weakness"], answers["side"], count_cases()) == ("yes", "right", (3, 2))


def test_a_reading_that_a_reopening_overwrote_is_recovered_and_no_anticoagulant_is_lost(
    copy, merge, show, run
):
    assert merge(copy("overwritten.sqlite"))["added"] == 3
    for name, first in [("A", "drowsy"), ("C", "alert")]:
        case = show(name)
        assert (case["answers"]["consciousness"], case["present"]["consciousness"]) == (
            first,
            "coma",
        )
    assert show("D")["present"]["anticoagulant"] == "yes"
    assert "only later" not in run("registry show C").out
