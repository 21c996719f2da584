"""Merging one registry into another, from a backup or a portable file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from microstroke import load_knowledge
from microstroke.consultation.actions import SetFinding
from microstroke.inference.assessment import assess
from microstroke.workspace.patients import start_consultation
from microstroke.workspace.setup import add_site
from tests.registry.processes import VERSION_1


@pytest.fixture
def at(monkeypatch, tmp_path):
    """Moves to a device's data folder."""
    return lambda name: monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / name))


def keep(age):
    knowledge = add_site(load_knowledge())
    consultation = start_consultation(assess(knowledge, knowledge.prior(), {}, False))
    consultation.apply(SetFinding("age", str(age)))
    return consultation.keep().id


@pytest.fixture
def carry(run, at):
    """Takes one device's cases to another, and returns the counts that are not zero."""

    def carry(source, target, *options, how="export"):
        at(source)
        assert run(f"registry {how} carried.sqlite --force").code == 0
        at(target)
        done = run("registry import carried.sqlite --json", *options).json
        fates = ("added", "confirmed", "updated", "unchanged", "in_conflict")
        return {fate: done[fate] for fate in fates if done[fate]}

    return carry


def read_tables(folder):
    with closing(sqlite3.connect(Path(folder, "registry.sqlite"))) as db:
        return [db.execute(f"SELECT * FROM {t}").fetchall() for t in ("cases", "entries")]


@pytest.mark.parametrize("how", ["export", "backup"])
def test_a_case_arrives_with_its_site_prediction_history_and_consultation(
    run, at, carry, write, how
):
    at("phone")
    run("knowledge site", write("site.yaml", "name: North\n"))
    case = keep(70)
    run("registry confirm", case, "ich", "--by", "ct"), run("registry amend", case, "age=71")
    there = run("registry show --json", case).json
    assert (there["site"], there["admitted"]) == ("North", there["recorded_at"][:10])
    assert carry("phone", "desk", how=how) == {"added": 1}
    assert run("registry show --json", case).json == there
    assert there["prediction"] and len(there["history"]) == 2
    assert carry("phone", "desk", how=how) == carry("desk", "phone", how=how) == {"unchanged": 1}


def test_a_case_confirmed_on_either_side_in_between_stays_one_case(run, at, carry, stored):
    at("phone")
    here, there, both = keep(70), keep(71), keep(72)
    carry("phone", "desk")
    run("registry confirm", here, "ich", "--by", "ct"), run("registry amend", there, "sex=male")
    run("registry confirm", both, "sah", "--by", "clinical")
    at("phone")
    run("registry confirm", there, "lacune", "--by", "mri")
    run("registry confirm", both, "sah", "--by", "ct")
    assert carry("phone", "desk") == {"unchanged": 1, "confirmed": 1, "updated": 1}
    merged = stored()
    assert [(c["diagnosis"], c["confirmed_by"], c["answers"]) for c in merged] == [
        ("sah", "ct", {"age": "72"}),
        ("lacune", "mri", {"age": "71", "sex": "male"}),
        ("ich", "ct", {"age": "70"}),
    ]
    assert carry("phone", "desk") == {"unchanged": 3}
    carry("desk", "phone")
    assert stored() == merged
    assert carry("phone", "desk") == carry("desk", "phone") == {"unchanged": 3}


def test_an_old_file_does_not_take_back_a_later_correction(run, at, carry, stored):
    at("phone")
    case = keep(70)
    run("registry confirm", case, "ich", "--by", "ct"), run("registry export old.sqlite")
    run("registry confirm", case, "sah", "--by", "ct")
    carry("phone", "desk")
    assert run("registry import old.sqlite --json").json["unchanged"] == 1
    assert stored()[0]["diagnosis"] == "sah"


def test_two_different_diagnoses_are_a_conflict_until_one_is_chosen(run, at, carry, stored):
    at("phone")
    case = keep(70)
    carry("phone", "desk")
    run("registry confirm", case, "ich", "--by", "ct")
    at("phone")
    run("registry confirm", case, "embolus", "--by", "mri"), keep(50)
    assert carry("phone", "desk", "--dry-run") == {"added": 1, "in_conflict": 1}
    refused = run("registry import carried.sqlite --conflicts stop")
    assert refused.code == 2 and "'ich' here, 'embolus' in the file" in refused.err
    assert [case["diagnosis"] for case in stored()] == ["ich"]
    assert carry("phone", "desk", "--conflicts", "amend") == {"added": 1, "updated": 1}
    assert [case["diagnosis"] for case in stored()] == [None, "embolus"]
    assert carry("phone", "desk") == {"unchanged": 2}


def test_one_automatic_id_for_two_patients_stays_two_cases(at, carry, stored, monkeypatch):
    monkeypatch.setattr("microstroke.registry.unfinished.make_id", lambda: "270104-aaaaaa")
    for device, age in (("a", 70), ("b", 50)):
        at(device)
        assert keep(age) == "270104-aaaaaa"
    assert carry("a", "b") == {"added": 1}
    assert carry("b", "a") == {"added": 1, "unchanged": 1}
    assert carry("a", "c") == {"added": 2}
    for source, target in ("ab", "ba", "bc", "ca", "cb"):
        assert carry(source, target) == {"unchanged": 2}
        assert sorted(case["answers"]["age"] for case in stored()) == ["50", "70"]


def test_a_case_that_came_in_a_table_gains_its_prediction_until_that_is_undone(
    run, at, carry, stored
):
    at("phone")
    keep(70), run("registry export table.csv")
    whole = stored()
    at("desk")
    run("registry import table.csv")
    before = read_tables("desk")
    assert carry("phone", "desk") == {"updated": 1} and stored() == whole
    assert run("registry undo").code == 0 and read_tables("desk") == before


def test_two_hospitals_imports_share_their_ids(run, at, carry, write, stored):
    for site, age in (("North", 70), ("South", 50)):
        at(site)
        run("registry import --site", site, write("in.csv", f"id,age\n1,{age}\n"))
    assert carry("South", "North") == {"added": 1}
    assert carry("North", "South") == {"added": 1, "unchanged": 1}
    assert {c["id"]: c["answers"]["age"] for c in stored()} == {"North/1": "70", "South/1": "50"}


def test_a_registry_of_version_1_merges_whole_and_is_left_untouched(run, at, stored, tmp_path):
    old = Path(shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite"))
    assert run("registry import old.sqlite --json").json["added"] == 14
    assert run("registry import old.sqlite --json").json["unchanged"] == 14
    assert old.read_bytes() == (VERSION_1 / "registry.sqlite").read_bytes()
    merged = [run("registry show --json", case["id"]).json for case in stored()]
    shutil.copytree(VERSION_1, tmp_path / "migrated")
    at("migrated")
    assert [run("registry show --json", case["id"]).json for case in stored()] == merged
    assert run("registry import old.sqlite --site North --json").json["updated"] == 14
    assert {case["site"] for case in stored()} == {"North"}


def test_a_changed_file_a_damaged_case_and_the_registry_itself_are_refused(run, home, stored):
    keep(70), run("registry export carried.sqlite")
    shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite")
    for name in ("carried.sqlite", "old.sqlite"):
        with closing(sqlite3.connect(name)) as db, db:
            db.execute("UPDATE cases SET diagnosis = 'flu'")
        assert "damaged" in run("registry import", name).err
    assert "registry itself" in run("registry import", home / "registry.sqlite").err
    assert len(stored()) == 1


def test_restoring_a_portable_file_leaves_the_settings(run, home, stored):
    keep(70), run("registry export carried.sqlite"), run("knowledge prior harvard"), keep(71)
    assert "only the cases" in run("registry restore carried.sqlite --yes").out
    assert len(stored()) == 1 and (home / "settings.yaml").exists()
