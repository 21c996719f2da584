import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from tests.helpers import assessed


def test_a_kept_case_holds_its_answers_and_the_prediction_as_shown(run, kept):
    case = run(
        "registry show --json",
        kept("age=40 headache=yes seizure=", "sah\nct\nW3-17\nAF [paroxysmal]\n"),
    ).json
    shown = assessed("age=40 headache=yes")
    assert (case["answers"], case["reference"], case["note"]) == (
        shown.findings,
        "W3-17",
        "AF [paroxysmal]",
    )
    assert (case["diagnosis"], case["confirmed_by"]) == ("sah", "ct")
    assert datetime.fromisoformat(case["recorded_at"]).tzinfo
    expected = {
        "probabilities": shown.probabilities,
        "warnings": ["young_with_headache"],
        "prior": "harvard",
    }
    assert (
        expected | {"bleed_excluded": False, "knowledge": shown.knowledge.identity}
    ).items() <= case["prediction"].items()
    assert "Note: AF [paroxysmal]" in run("registry show W3-17").out


def test_a_practice_case_leaves_nothing(run, home):
    run("--prior harvard", stdin="age=40\nfinish\nn\n")
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_case_is_kept_even_if_input_ends_at_the_last_questions(kept, stored):
    assert kept("age=40", afterwards="") == stored()[0]["id"]


def test_the_region_is_asked_once_and_remembered(run):
    assert "Which region" in run("", stdin="finish\nn\neast-asia\n").out
    second = run("", stdin="finish\nn\n").out
    assert "Which region" not in second and "prior: east-asia" in second


def test_unfinished_answers_are_offered_but_never_given_to_a_new_patient(run):
    assert "press r to resume" in run("", stdin="age=81\nsex=f\nanticoagulant=yes\n").out
    new = run("", stdin="1\nfinish\nn\n").out
    assert "age 81, female, 3 answered" in new and "WARNING" not in new
    declined = run("", stdin="r\n\nfinish\nn\n").out
    assert (
        "Answers: age 81 years; sex female; anticoagulant." in declined
        and "WARNING" not in declined
    )
    resumed = run("", stdin="r\ny\nback\nyes\nfinish\ny\n").out
    assert "Took back: anticoagulant" in resumed and "Kept as case" in resumed
    assert "Unfinished" not in run("").out


def test_one_of_several_unfinished_consultations_is_chosen_and_discarded(run):
    for age in (50, 60):
        run("", stdin=f"age={age}\n")
    assert "Answers: age 50 years" in run("", stdin="r\n2\nd\n").out
    text = run("", stdin="r\n\n").out
    assert "age 60" in text and "age 50" not in text


def test_the_consultation_works_when_nothing_can_be_written(run, home):
    home.write_text("a file where the folder should be")
    result = run("", stdin="thunderclap=yes\nfinish\ny\n\n\n\n\n")
    assert result.code == 0 and "Note for the chart" in result.out
    assert (
        "answers are not being saved" in result.out
        and "Nothing of this case was saved" in result.out
    )


def test_answers_stay_resumable_when_only_the_registry_fails(run, home):
    home.mkdir()
    (home / "registry.sqlite").write_text("not a database, but long enough to be taken for one")
    assert "NOT KEPT" in run("", stdin="age=77\nfinish\ny\n").out
    assert "age 77" in run("").out


def test_confirmations_and_amendments_are_history_and_the_prediction_stands(run, kept, home):
    case = kept("age=70 headache=no")
    before = run("registry show --json", case).json["prediction"]
    assert [c["id"] for c in run("registry list --pending --json").json["cases"]] == [case]
    run("registry confirm", case, "ischaemic", "--by", "CT", "--on", "2026-01-05")
    run("registry confirm", case, "lacune", "--by", "mri")
    run("registry amend", case, "age=71", "headache=unknown", "af=y", "--reason", "typo")
    after = run("registry show --json", case).json
    assert (after["answers"], after["prediction"]) == (
        {"age": "71", "atrial_fibrillation": "yes"},
        before,
    )
    assert [entry["changes"].get("diagnosis") for entry in after["history"]] == [
        [None, "ischemic"],
        ["ischemic", "lacune"],
        None,
    ]
    assert "age 70 -> 71; headache no -> unknown" in run("registry show", case).out
    assert run("registry list --pending").out == "No cases.\n"
    with (
        closing(sqlite3.connect(home / "registry.sqlite")) as db,
        pytest.raises(sqlite3.IntegrityError),
    ):
        db.execute("UPDATE cases SET prediction = NULL")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("confirm {} ich", "--by one of"),
        ("confirm {} flu --by ct", "'flu' is not accepted"),
        ("confirm {} ich --by xray", "unknown method"),
        ("confirm {} ich --by ct --on 01/02/2026", "is not a time"),
        ("confirm {} ich --by ct --on 2999-01-01", "in the future"),
        ("amend {} thunderclap=yes", "cannot both be true"),
        ("show nobody", "no case has"),
        ("delete {}", "nothing was erased"),
    ],
)
def test_a_bad_command_changes_nothing(run, kept, stored, command, message):
    case = kept("headache=no")
    before, result = stored(), run("registry " + command.format(case))
    assert (result.code, stored()) == (2, before) and message in result.err


def test_replay_sets_then_beside_today(run, kept, edited_knowledge):
    case = kept("headache=yes age=52")
    changed = edited_knowledge("rules.yaml", "below: 55", "below: 50")
    replay = run("registry replay --json --knowledge", changed, case).json
    assert [step["finding"] for step in replay["today"]] == ["headache", "age"]
    assert replay["then"][0]["probabilities"] == assessed("headache=yes").probabilities
    assert (replay["then"][1]["warnings"], replay["today"][1]["warnings"]) == (
        ["young_with_headache"],
        [],
    )
    assert run("registry replay", case).out.count("!! young_with_headache") == 2


def test_the_registry_audit_keeps_then_and_today_apart_and_never_uses_the_scan(run, kept):
    kept("thunderclap=yes", "sah\nct\n")
    kept("af=yes imaging=ich", "ich\nct\n")
    kept("af=yes imaging=no_bleed", "embolus\nmri\n")
    kept("af=yes", "embolus\nclinical\n")
    kept("af=yes")
    result = run("audit --json --report out.html").json
    assert result["set_aside"] == {
        "filtered": {"diagnosis only clinical": 1},
        "no_diagnosis": {"no diagnosis": 1},
    }
    assert result["confusion"]["ich"]["embolus"] == 1
    then = result["at_the_time"]
    assert then["cases"] == {"no_scan": 1, "clear_scan": 1, "bleed_shown": 1}
    assert (then["no_scan"]["bleeds_warned"]["count"], then["clear_scan"]["accuracy"]["count"]) == (
        1,
        1,
    )
    assert "Predicted at the time, before imaging" in run("audit").out


def test_the_choice_of_next_steps_is_saved_at_once(run, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("microstroke.bedside.consultation.next_step_questions", killed)
        run("imaging=pending age=70", stdin="finish\ns\n")
    assert "last known well" in run("", stdin="r\ny\n").out


def test_a_diagnosis_against_the_scan_is_queried(run, kept):
    case = kept("imaging=ich age=70")
    assert "imaging at the bedside showed ICH" in run(f"registry confirm {case} lacune --by ct").err
    assert run(f"registry confirm {case} hemorrhagic --by ct").err == ""
