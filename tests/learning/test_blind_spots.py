"""What a source cannot record is never learned from it. Every patient here is invented."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import softmax

from microstroke.knowledge.stroke_types import INFARCTS, TYPES
from tests.helpers import as_csv, invented_rows
from tests.registry.processes import VERSION_1, finish, limit_files, needs_posix, start

HARVARD = dict(zip(TYPES, (0.34, 0.31, 0.19, 0.10, 0.06), strict=True))


@pytest.fixture
def patients(knowledge):
    """Return patients drawn from the tables, with only these findings besides age and sex."""

    def patients(count, *findings, seed=0, types=TYPES):
        names = ("diagnosis", "age", "sex", *findings)
        rows = invented_rows(knowledge, count, seed, known=1)
        return [
            {"id": f"{seed}-{row['id']}"} | {name: row[name] for name in names}
            for row in rows
            if row["diagnosis"] in types
        ]

    return patients


@pytest.fixture
def add(run, write):
    """Import rows as a file of their own."""
    numbers = iter(range(1000))

    def add(rows, *options):
        result = run("registry import", write("in.csv", as_csv(rows)), "--id-prefix", f"{next(numbers)}-", *options)  # fmt: skip
        assert result.code == 0, result.err

    return add


@pytest.fixture
def ssnap(patients, write):
    """Write a file in SSNAP's layout, with more bleeds than the prior expects."""
    rows = patients(300, "diabetes", "atrial_fibrillation", "anticoagulant", types=TYPES[:4])
    rows += patients(600, "diabetes", "atrial_fibrillation", "anticoagulant", seed=1, types=["ich"])
    letters = {"yes": "Y", "no": "N"}
    layout = [
        {
            "S2StrokeType": "PIH" if row["diagnosis"] == "ich" else "I",
            "S1AgeOnArrival": row["age"],
            "S1Gender": row["sex"],
            "S2CoMDiabetes": letters[row["diabetes"]],
            "S2CoMAtrialFibrillation": letters[row["atrial_fibrillation"]],
            "S2CoMAFAnticoagulent": letters[row["anticoagulant"]] if row["atrial_fibrillation"] == "yes" else "",
        }
        for row in rows
    ]  # fmt: skip
    return write("ssnap.csv", as_csv(layout))


def keep_only(rows, finding, *answers):
    return [row | {finding: row[finding] if row[finding] in answers else ""} for row in rows]


def find_changed(proposal):
    return {change["finding"] for change in proposal["changes"]}


def forget_batches(home):
    """Leave the cases as version 0.1.0 imported them, one file a day by its id prefix."""
    with closing(sqlite3.connect(home / "registry.sqlite")) as db:
        db.executescript(
            """
            UPDATE cases SET recorded_at = printf('2026-01-%02dT10:00:00+00:00', id + 1);
            UPDATE cases SET batch = NULL, cannot_record = NULL;
            """
        )


def test_ssnap_teaches_neither_its_yeses_nor_that_sah_is_rare(run, ssnap, home):
    run("registry import --profile ssnap", ssnap)
    shown = run("learn --yes").out
    assert (
        "diabetes (n = " in shown and "The share of SAH is not" in shown and "are in use" in shown
    )
    shares = run("diagnose --json").json["probabilities"]
    assert shares["sah"] == pytest.approx(0.06) and shares["ich"] > 0.2
    assert shares["lacune"] / shares["embolus"] == pytest.approx(19 / 31)
    tables = json.loads((home / "learned" / "1.json").read_text())["tables"]
    assert tables.keys() == {"age", "sex", "anticoagulant"}
    # The drug is asked only with AF, so it says nothing of those without.
    assert not any(n for cell, n in tables["anticoagulant"].items() if "fibrillation=no" in cell)


@pytest.mark.parametrize("way", ["csv", "xlsx", "jsonl", "backup"])
def test_the_marks_travel_with_the_cases(run, ssnap, add, patients, kept, monkeypatch, way):
    run("registry import --profile ssnap", ssnap)
    (
        add(patients(80, "diabetes")),
        add(keep_only(patients(80, "diabetes", seed=2), "diabetes", "yes")),
    )
    kept("age=70 diabetes=yes", "sah\nct\n\n\n")
    before, figures = run("learn --json").json, run("audit --json").json["figures"]
    if way == "backup":
        run("registry backup out.sqlite")
    else:
        run(f"registry export out.{way}")
        # A workbook has no empty columns, so its sums are rounded in another order.
        exported = run(f"audit out.{way} --json").json["figures"]
        assert exported == {name: pytest.approx(own) for name, own in figures.items()}
    monkeypatch.setenv("MICROSTROKE_HOME", "second")
    run("registry restore out.sqlite" if way == "backup" else f"registry import out.{way}")
    assert run("learn --json").json == before and run("audit --json").json["figures"] == figures


@pytest.mark.parametrize(
    ("finding", "answers", "is_old"),
    [
        ("diabetes", ["yes"], False),
        ("diabetes", ["yes"], True),
        ("smoking", ["no"], True),
        ("onset_activity", ["on_waking"], False),
        ("consciousness", ["drowsy", "coma"], False),
        ("aphasia", ["yes"], False),
    ],
)
def test_a_one_sided_column_is_not_counted_beside_a_whole_one(
    run, add, patients, home, finding, answers, is_old
):
    one_sided = keep_only(patients(400, finding), finding, *answers)
    add(patients(100, finding, seed=1)), add(one_sided)
    if is_old:
        forget_batches(home)
    result = run("learn --json").json
    assert result["not_counted"].keys() == {finding}
    assert result["not_counted"][finding]["cases"] == sum(bool(row[finding]) for row in one_sided)
    moves = [c["after"] - c["before"] for c in result["changes"] if c["finding"] == finding]
    assert all(abs(move) < 0.1 for move in moves)


def test_one_amended_answer_does_not_make_a_column_whole(run, add, patients):
    add(keep_only(patients(400, "diabetes"), "diabetes", "yes"))
    assert run("registry amend 0-0-0001 diabetes=no").code == 0
    assert "diabetes" not in find_changed(run("learn --json").json)


def test_a_hospital_that_ticks_only_yes_is_told_from_the_others_in_its_file(run, add, patients):
    rows = patients(400, "diabetes")
    ticking = keep_only(rows[200:], "diabetes", "yes")
    add(
        [row | {"site": "North"} for row in rows[:200]]
        + [row | {"site": "South"} for row in ticking]
    )
    counted = run("learn --json").json["not_counted"]["diabetes"]["cases"]
    assert counted == sum(row["diabetes"] == "yes" for row in ticking)


def test_a_redcap_field_that_is_only_ticked_or_empty_is_not_counted(run, write, patients):
    rows = [
        {"record_id": r["id"], "diagnosis": r["diagnosis"], "age": r["age"], "diabetes": "1" if r["diabetes"] == "yes" else "", "history___smoking": int(r["smoking"] == "yes"), "baseline_complete": 2}
        for r in patients(300, "diabetes", "smoking")
    ]  # fmt: skip
    run("registry import", write("redcap.csv", as_csv(rows)))
    result = run("learn --json").json
    assert result["not_counted"].keys() == {"diabetes"} and "smoking" in find_changed(result)


def test_small_files_that_lack_a_rare_answer_by_chance_count_as_one_file_would(
    run, add, patients, monkeypatch
):
    rows = patients(300, "seizure", "systolic_bp", seed=1)
    for first in range(0, 300, 15):
        add(rows[first : first + 15])
    monthly = run("learn --json").json
    monkeypatch.setenv("MICROSTROKE_HOME", "second")
    add(rows)
    whole = run("learn --json").json
    assert (monthly["not_counted"], monthly["unrecordable_types"]) == ({}, {})
    assert (monthly["changes"], monthly["shares"]) == (whole["changes"], whole["shares"])


def test_small_one_sided_files_do_not_add_up(run, add, patients):
    rows = keep_only(patients(100, "hypertension"), "hypertension", "yes")
    for first in range(0, 100, 5):
        add(rows[first : first + 5])
    assert "hypertension" not in find_changed(run("learn --json").json)


def test_an_implied_answer_neither_hides_nor_makes_a_one_sided_count(run, add, patients):
    add(keep_only(patients(400, "headache", "thunderclap_headache"), "thunderclap_headache", "yes"))
    result = run("learn --json").json
    assert result["not_counted"].keys() == {"thunderclap_headache"}
    add(patients(400, "thunderclap_headache", seed=1))
    assert run("learn --json").json["not_counted"].keys() == {"headache", "thunderclap_headache"}


def test_a_finding_is_counted_by_a_one_sided_parent_only_where_that_is_known(run, add, patients):
    rows = keep_only(patients(400, "headache", "neck_stiffness"), "headache", "yes")
    add(rows)
    entry = run("learn --json").json["not_counted"]["neck_stiffness"]
    assert (
        entry["cases"] == sum(not row["headache"] for row in rows) and "headache" in entry["reason"]
    )


@pytest.mark.parametrize(
    ("entry", "is_counted"),
    [
        ("{combine: first, from: [{column: diabetes, no_may_be_missing: yes}, asked]}", False),
        ("{combine: first, from: [{column: diabetes, values: {yes: yes, '*': unknown}}, asked]}", False),
        ("{column: diabetes, values: {yes: yes, no: no, '*': unknown}}", True),
        ("{column: diabetes, values: {'not *': unknown}}", True),
    ],
)  # fmt: skip
def test_a_profile_marks_what_the_cases_alone_would_not_show(
    run, add, patients, write, entry, is_counted
):
    rows = patients(300, "diabetes")
    write("p.yaml", f"diagnosis: diagnosis\nfindings:\n  age: age\n  diabetes: {entry}\n")
    add([r | {"asked": "" if n % 4 else r["diabetes"]} for n, r in enumerate(rows)], "--profile", "p.yaml")  # fmt: skip
    assert ("diabetes" in find_changed(run("learn --json").json)) == is_counted


@pytest.mark.parametrize("is_old", [False, True])
def test_a_cohort_of_infarcts_leaves_the_share_of_bleeds_alone(
    run, add, patients, home, monkeypatch, is_old
):
    everyone = patients(100) + patients(200, seed=1, types=["ich"])
    add(everyone)
    alone = run("learn --json").json["shares"]["after"]
    add(patients(900, seed=2, types=INFARCTS))
    if is_old:
        forget_batches(home)
    result = run("learn --json").json
    assert result["unrecordable_types"].keys() == {"ich", "sah"}
    assert [result["shares"]["after"][t] for t in ("ich", "sah")] == pytest.approx([alone["ich"], alone["sah"]])  # fmt: skip


def test_a_type_that_is_only_ever_called_ischemic_is_not_lowered(run, add, patients):
    names = {"lacune": "ischemic"}
    add(
        [
            row | {"diagnosis": names.get(row["diagnosis"], row["diagnosis"])}
            for row in patients(500)
        ]
    )
    shares = run("learn --json").json["shares"]["after"]
    assert shares["lacune"] / shares["embolus"] == pytest.approx(19 / 31)


def test_the_shares_of_mixed_sources_are_the_likeliest_among_what_each_could_record(
    run, add, patients, ssnap
):
    whole, infarcts = patients(90, seed=3) + patients(200, seed=4, types=["sah"]), patients(200, seed=5, types=INFARCTS)  # fmt: skip
    add(whole), add(infarcts), run("registry import --profile ssnap", ssnap)
    bleeds, total = ssnap.read_text().count("PIH"), ssnap.read_text().count("\n") - 1

    def find_loss(logs):
        p = softmax(logs)
        likelihood = 100 * np.array(list(HARVARD.values())) @ np.log(p)
        likelihood += sum(np.log(p[TYPES.index(r["diagnosis"])]) for r in whole + infarcts)
        likelihood += (total - bleeds - len(infarcts)) * np.log(p[:3].sum()) + bleeds * np.log(p[3])
        return total * np.log(p[:4].sum()) - likelihood

    shares = run("learn --json").json["shares"]["after"]
    assert list(shares.values()) == pytest.approx(softmax(minimize(find_loss, np.zeros(5)).x), abs=1e-4)  # fmt: skip


def test_the_registry_judges_a_case_as_the_audit_of_its_file_does(run, ssnap, add, patients):
    of_file = run("audit --json --profile ssnap --cases file.csv", ssnap).json
    explained = run("audit --json --profile ssnap --explain 7", ssnap).json
    run("registry import --profile ssnap", ssnap)
    figures = run("audit --json").json["figures"]
    assert figures == {name: pytest.approx(own) for name, own in of_file["figures"].items()}
    missed = run("learn --json").json["missed_bleeds"]["by_odds_and_warnings"][0]
    assert missed == of_file["missed_bleeds"]["count"]

    add(patients(200, "headache"))
    mixed = run("audit --json --cases registry.csv").json
    read = [np.genfromtxt(name, delimiter=",", skip_header=1, usecols=range(3, 8)) for name in ("file.csv", "registry.csv")]  # fmt: skip
    assert read[1][: len(read[0])] == pytest.approx(read[0]) and read[1][-1, -1] > 0
    assert run("audit --json --explain 7").json["probabilities"] == explained["probabilities"]
    assert mixed["figures"]["sah_specificity"]["n"] < 200
    run("registry confirm 7 sah --by ct")
    assert run("audit --json").json["set_aside"] == {"filtered": {"a type that the profile rules out": 1}}  # fmt: skip


def test_cases_that_could_not_be_bleeds_do_not_flatter_the_bleed_figures(run, add, patients, write):
    add(patients(200, "headache"))
    before = run("audit --json --by sex").json
    write("p.yaml", "types: [ischemic]\ndiagnosis: diagnosis\nfindings: {age: age, sex: sex}\n")
    rows = patients(200, seed=1, types=INFARCTS)
    add([row | {"diagnosis": "ischemic"} for row in rows], "--profile", "p.yaml")
    after = run("audit --json --by sex").json
    for name in ("bleed_auc", "bleed_specificity", "bleed_brier", "ich_auc", "coarse_accuracy"):
        assert after["figures"][name] == pytest.approx(before["figures"][name]), name
    assert after["subgroups"]["male"]["bleed_auc"] == before["subgroups"]["male"]["bleed_auc"]


def test_importing_its_file_again_marks_a_case_from_the_released_version(run, ssnap, home):
    run("registry import --profile ssnap", ssnap)
    figures = run("audit --json").json["figures"]
    with closing(sqlite3.connect(home / "registry.sqlite")) as db, db:
        db.execute("UPDATE cases SET batch = NULL, cannot_record = NULL")
    assert run("audit --json").json["figures"] != figures
    assert run("learn --json").json["shares"]["after"]["sah"] == pytest.approx(0.06)
    assert run("registry import --json --profile ssnap", ssnap).json["added"] == 0
    assert run("audit --json").json["figures"] == figures


@pytest.mark.parametrize("is_old", [False, True])
def test_a_file_imported_twice_teaches_what_it_taught_once(run, add, patients, home, is_old):
    rows = patients(200, "smoking", "diabetes")
    add(rows)
    once = run("learn --json").json
    add(rows[::-1])
    if is_old:
        forget_batches(home)
    twice = run("learn --json").json
    assert all(
        twice[key] == once[key] for key in ("cases", "cross_validation", "shares", "changes")
    )
    assert "200 duplicate: identical to the cases of an earlier import" in run("learn").out


@pytest.mark.parametrize("way", ["overlapping files", "one file"])
@pytest.mark.parametrize("is_sparse", [False, True])
def test_identical_cases_show_no_gain_that_is_not_there(run, add, knowledge, way, is_sparse):
    rows = invented_rows(knowledge, 120)
    if is_sparse:
        rows = [{n: r[n] for n in ("id", "diagnosis", "age", "sex", "aphasia")} for r in rows]
    if way == "one file":
        add([row | {"id": f"{copy}-{row['id']}"} for copy in range(8) for row in rows])
    for copy in range(8) if way == "overlapping files" else ():
        add(rows[copy:])
    result = run("learn --json").json
    assert result["objection"] and result["identical_cases"] > 800
    loss = result["cross_validation"]["own_level_log_loss"]
    assert loss["n"] <= 120 and loss["high"] > 0
    if not is_sparse:
        assert "identical to another" in run("learn").out


def test_patients_who_merely_look_alike_still_teach(run, add):
    kinds = [("ich", "yes")] * 90 + [("ich", "no")] * 10 + [("ischemic", "no")] * 200
    add([{"diagnosis": diagnosis, "smoking": smoking} for diagnosis, smoking in kinds])
    result = run("learn --json").json
    assert (result["identical_cases"], result["objection"]) == (0, None)


def test_a_released_registry_is_migrated_and_its_backup_loses_nothing(run, home, stored):
    shutil.copytree(VERSION_1, home)
    before = stored()
    with closing(sqlite3.connect(home / "registry.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone()[0] > 1
    backup = Path(shutil.copy(VERSION_1 / "registry.sqlite", "old.sqlite"))
    assert run("registry restore", backup).code == 0  # it would ask if anything differed
    assert (
        stored() == before and backup.read_bytes() == (VERSION_1 / "registry.sqlite").read_bytes()
    )
    run("registry export out.jsonl")
    batches = {json.loads(line)["batch"] for line in Path("out.jsonl").read_text().splitlines()}
    assert {name.partition("/")[0] for name in batches} == {"bedside", "unnamed"} and len(
        batches
    ) == 2


@needs_posix
def test_a_released_registry_on_a_full_disk_is_read_and_never_half_written(home):
    shutil.copytree(VERSION_1, home)
    code, text = finish(start("registry", "show", "W3-17", before=limit_files(100)))
    assert code == 0 and "Invented case" in text
    code, text = finish(start("registry", "amend", "W3-17", "age=50", before=limit_files(100)))
    assert code == 2 and "full" in text
    assert (home / "registry.sqlite").read_bytes() == (VERSION_1 / "registry.sqlite").read_bytes()
