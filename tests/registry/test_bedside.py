import signal
import sqlite3
import sys
import time
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from microstroke.registry import database
from tests.helpers import assessed
from tests.registry.processes import finish, holding, needs_posix, read_until, start

REPLIES = {
    "How was it established?": ("diagnosis", "ich"),
    "Local reference": ("confirmed_by", "ct"),
    "Note?": ("reference", "R-17"),
}
ALL_TYPED = dict(REPLIES.values()) | {"note": "invented note"}


def start_keeping(typed):
    process = start("--prior", "harvard")
    process.stdin.write("\n".join(["age=70", "finish", "y", *typed.values(), ""]))
    process.stdin.flush()
    return process


class AtATerminal:
    """Stands in for `sys`, with input that claims to come from a person."""

    stdin = SimpleNamespace(isatty=lambda: True)


def read_details(case):
    return {field: case[field] for field in ALL_TYPED if case[field]}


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
    assert "Remark: AF [paroxysmal]" in run("registry show W3-17").out


def test_a_practice_case_leaves_nothing(run, home):
    run("--prior harvard", stdin="age=40\nfinish\nn\n")
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_case_is_kept_even_if_input_ends_at_the_last_questions(kept, stored):
    assert kept("age=40", afterwards="") == stored()[0]["id"]


def test_no_question_on_the_region_follows_a_patient(run):
    assert "`microstroke knowledge prior` sets" in run("", stdin="finish\nn\n").out
    run("knowledge prior east-asia")
    second = run("", stdin="finish\nn\n").out
    assert "knowledge prior" not in second and "east-asia case mix" in second


def test_unfinished_answers_are_offered_but_never_given_to_a_new_patient(run, stored):
    run("knowledge prior harvard")
    assert "press r to resume" in run("", stdin="age=81\nsex=f\nanticoagulant=yes\n").out
    assert "81-year-old woman" in run("", stdin="diabetes=yes\nfinish\ny\n").out
    for refusal in ("", "n"):
        declined = run("", stdin=f"r\n{refusal}\ndiabetes=yes\nfinish\ny\n").out
        assert "Answers: age 81 years; female; symptoms: on an anticoagulant." in declined
    assert [case["answers"] for case in stored()] == [{"diabetes": "yes"}] * 3
    resumed = run("", stdin="r\ny\nback\nyes\nfinish\ny\n").out
    assert "Took back: on an anticoagulant" in resumed
    earlier = {"age": "81", "sex": "female", "anticoagulant": "yes"}
    assert earlier in [case["answers"] for case in stored()]
    assert "Unfinished" not in run("").out


@needs_posix
def test_a_consultation_that_is_running_elsewhere_is_not_offered(run):
    process = start_keeping({})
    read_until(process.stdout, "diagnosis already known")
    assert "Unfinished" not in run("").out
    process.kill(), finish(process)
    assert "70-year-old" in run("").out


def test_one_of_several_unfinished_consultations_is_chosen_and_discarded(run):
    for age in (50, 60):
        run("", stdin=f"age={age}\n")
    assert "Answers: age 50 years" in run("", stdin="r\n2\nd\n").out
    text = run("", stdin="r\n\n").out
    assert "age 60" in text and "age 50" not in text


def test_the_consultation_works_when_nothing_can_be_written(run, home):
    home.write_text("a file where the folder should be")
    result = run("", stdin="thunderclap=yes\nfinish\ny\nsah\nct\nR-17\n\n\n")
    assert result.code == 0 and "Note for the chart" in result.out
    assert (
        "answers are not being saved" in result.out
        and "Nothing of this case was saved" in result.out
        and "diagnosis sah; confirmed by ct; reference R-17" in result.out
    )


def test_answers_stay_resumable_when_only_the_registry_fails(run, home):
    home.mkdir()
    (home / "registry.sqlite").write_text("not a database, but long enough to be taken for one")
    assert "NOT KEPT" in run("", stdin="age=77\nfinish\ny\n").out
    assert "77-year-old" in run("").out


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
    assert (
        "age 70 -> 71; atrial fibrillation unknown -> yes; headache no -> unknown"
        in run("registry show", case).out
    )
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
        ("confirm {} ich --by ct --on 1900-01-01", "before the patient was born"),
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
        ["findings_together"],
    )
    assert "then and today" in run("registry replay", case).out
    text = run("registry replay --knowledge", changed, case).out
    assert text.count("!! young_with_headache") == 1 and "then and today" not in text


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
    assert "Predicted at the time, before imaging: bleeds found 1/1" in run("audit").out


def test_a_bleed_missed_at_the_bedside_is_on_the_worksheet_even_once_amended(run, kept):
    kept("af=yes", "ich\nct\n")
    case = run("audit --json").json["missed_bleeds"]["cases"][0]["id"]
    run(f"registry amend {case} neck_stiffness=yes")
    assert run("audit --json --missed m.csv").json["missed_bleeds"]["count"] == 0
    assert ",at the bedside," in Path("m.csv").read_text()


def test_a_diagnosis_against_the_scan_is_queried(run, kept):
    case = kept("imaging=ich age=70")
    assert "imaging at the bedside showed ICH" in run(f"registry confirm {case} lacune --by ct").err
    assert run(f"registry confirm {case} hemorrhagic --by ct").err == ""


@needs_posix
@pytest.mark.parametrize(
    ("name", "count"), [("SIGHUP", 1), ("SIGTERM", 2), ("SIGINT", 3), ("SIGKILL", 3)]
)
def test_nothing_typed_is_lost_to_a_signal_while_a_case_is_kept(run, stored, name, count):
    typed, number = dict(list(REPLIES.values())[:count]), getattr(signal, name)
    process = start_keeping(typed)
    read_until(process.stdout, list(REPLIES)[count - 1])
    process.send_signal(number)
    assert process.wait(50) in (128 + number, -signal.SIGKILL)
    finish(process)
    if name == "SIGKILL":
        assert "diagnosis ich" in run("--prior harvard", stdin="r\ny\nfinish\ny\n").out
    assert [read_details(case) for case in stored()] == [typed]


@needs_posix
def test_closing_the_window_at_the_note_keeps_the_case(stored):
    pexpect = pytest.importorskip("pexpect")
    window = pexpect.spawn(sys.executable, ["-m", "microstroke", "--plain", "--prior", "harvard"])
    window.send("age=70\nfinish\ny\nich\nct\nR-17\n")
    window.expect_exact("Note?")
    window.ptyproc.fileobj.close()
    deadline = time.monotonic() + 50
    while window.isalive():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert [read_details(case) for case in stored()] == [dict(REPLIES.values())]


@needs_posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "the lock is let go", "time runs out"])
def test_nothing_typed_is_lost_to_a_lock(run, stored, home, monkeypatch, ending):
    home.mkdir()
    with holding(home) as holder:
        if ending == "time runs out":
            monkeypatch.setattr(database, "WAIT_SECONDS", 0.1)
            typed = "\n".join(["age=70", "finish", "y", *ALL_TYPED.values(), ""])
            text = run("--prior harvard", stdin=typed).out
        else:
            process = start_keeping(ALL_TYPED)
            read_until(process.stderr, "Waiting")
            if ending.startswith("SIG"):
                process.send_signal(getattr(signal, ending))
            else:
                holder.rollback()
            text = finish(process)[1]
    if ending != "the lock is let go":
        assert "NOT KEPT" in text and "All that you typed is saved" in text
        run("--prior harvard", stdin="r\ny\nfinish\ny\n\n\n\n")
    assert [read_details(case) for case in stored()] == [ALL_TYPED]


def test_a_diagnosis_that_is_taken_back_is_not_kept(run, kept):
    assert run("registry show --json", kept("age=70", "ich\n\n")).json["diagnosis"] is None


def test_a_diagnosis_dated_before_its_case_is_queried(run, kept, stored, monkeypatch):
    command = f"registry confirm {kept('age=70')} ich --by ct --on"
    earlier = date.today() - timedelta(days=3)
    with monkeypatch.context() as patch:
        patch.setattr("microstroke.cli.registry.sys", AtATerminal())
        assert run(command, earlier, stdin="n\n").code == 2 and stored()[0]["diagnosis"] is None
        assert run(command, earlier, stdin="y\n").code == 0 and stored()[0]["diagnosis"] == "ich"
    assert f"Check this: {earlier} is before this case was recorded" in run(command, earlier).err
    assert run(command, date.today()).err == ""


def test_an_imported_case_may_be_confirmed_before_its_import(run, write):
    run("registry import", write("in.csv", "id,age\na,70\n"))
    command = "registry confirm a ich --by ct --on"
    assert run(command, date.today() - timedelta(days=700)).err == ""
    assert "Check this" in run(command, date.today() - timedelta(days=7000)).err
    assert run(command, "1900-01-01").code == 2
