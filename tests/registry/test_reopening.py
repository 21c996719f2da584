"""Reopening, amending and handing over add to a case, as its users see it."""

import json
import os
import sqlite3
import time
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from microstroke.consultation import actions
from microstroke.patient import clock as clock_module
from microstroke.web import audit
from microstroke.web.app import create_app
from microstroke.workspace.patients import reopen_case
from microstroke.workspace.ward import Ward
from tests.helpers import list_open
from tests.web.visitor import Tab

PATIENT = (
    "imaging=pending hours_since_last_well=1 glucose=6mmol bp=150/85 consciousness=alert age=72 "
    "arm_weakness=yes aphasia=yes disabling_deficit=yes anticoagulant=no headache=no"
)
OFFER = "Consider thrombolysis"


@pytest.fixture
def case(kept):
    return kept(PATIENT, "n\nR1\nfirst remark\n")


@pytest.fixture
def show(run):
    return lambda name="R1": run("registry show --json", name).json


@pytest.fixture
def update(run):
    def update(answers, options=""):
        typed = "\n".join([*answers.split(), "finish", "y", "n", ""])
        outcome = run(f"consult --plain {options} --case R1", stdin=typed)
        assert outcome.code == 0 and not list(Path(os.environ["MICROSTROKE_HOME"]).glob("unf*/*"))
        return outcome.out

    return update


@pytest.fixture
def leave_open(knowledge):
    def leave_open(name="R1"):
        consultation = reopen_case(name, knowledge, knowledge.prior())
        consultation.apply(actions.SetFinding("bp", "160/90"))
        consultation.close()

    return leave_open


@pytest.fixture
def at(home, monkeypatch):
    """Moves to the desk or to the phone."""
    folders = {"desk": home, "phone": home.with_name("phone")}
    return lambda place: monkeypatch.setenv("MICROSTROKE_HOME", str(folders[place]))


@pytest.fixture
def send(run, at):
    """Hands one side's cases to the other, and stays there."""

    def send(source, *options):
        at(source)
        assert run("registry export cases.sqlite --force").code == 0
        at("desk" if source == "phone" else "phone")
        return run("registry import cases.sqlite --json", *options).json

    return send


@pytest.fixture
def shared(case, send):
    assert send("desk")["added"] == 1


@pytest.fixture
def computer(monkeypatch):
    """A computer whose clock can be set, apart from the counters that measure time passing."""
    offsets = SimpleNamespace(clock=0, counters=0)

    class Moved(datetime):
        @classmethod
        def now(cls):
            return datetime.now() + timedelta(hours=offsets.clock)

    moved = SimpleNamespace(
        time=lambda: time.time() + offsets.clock * 3600,
        monotonic=lambda: time.monotonic() + offsets.counters * 3600,
        tzset=getattr(time, "tzset", lambda: None),
    )
    monkeypatch.setattr(clock_module, "datetime", Moved)
    monkeypatch.setattr(clock_module, "time", moved)
    return offsets


def open_ward():
    app = create_app(Ward())
    app.register_blueprint(audit.pages)
    return Tab(app.test_client()).open()


def test_an_amendment_stands_over_a_reopening_that_was_left_open(
    case, run, leave_open, update, show
):
    leave_open()
    assert run("registry amend R1 anticoagulant=yes age=82").code == 0
    assert len(open_ward().select("a[href^='/patients/'], a[href='/cases/1']")) == 1
    assert OFFER not in update("imaging=no_bleed")
    assert {"anticoagulant": "yes", "age": "82"}.items() <= show()["answers"].items()


def test_the_same_patient_without_the_amendment_is_offered_thrombolysis(case, update):
    assert OFFER in update("imaging=no_bleed")


def test_a_coma_after_the_scan_does_not_turn_a_missed_bleed_into_a_found_one(
    case, run, update, show
):
    run("registry confirm R1 ich --by ct")
    before, prediction = run("audit --json").json, show()["prediction"]
    update("imaging=ich gcs=7 headache=yes vomiting=yes hypertension=yes bp=230/130")
    after = run("audit --json --report report.html --tripod").json
    assert after["figures"]["bleeds_warned"]["count"] == 0 and after == before
    assert (show()["prediction"], show()["answers"]["consciousness"]) == (prediction, "alert")
    page = open_ward().tap("Audit").tap("Audit the registry")
    for text in (run("audit").out, Path("report.html").read_text("utf-8"), page.text):
        assert "Predicted at the time" in text


@pytest.mark.parametrize("hours", [0.02, 26, 33 * 24])
def test_time_passing_amends_nothing(case, computer, update, show, hours):
    before = show()
    computer.clock = computer.counters = hours
    update("")
    assert (show()["history"], show()["answers"]) == ([], before["answers"])


def test_a_later_remark_stands_beside_the_first(case, show):
    tab = open_ward().open("/cases/1").tap("Reopen").tap("Note")
    tab.tap("The scan is back", note="second remark").tap("No bleed").tap("Note")
    tab.tap("Update the case")
    assert show()["note"] == "first remark\nsecond remark"


def test_a_reopened_case_without_a_bed_says_whose_it_is(case, run, write):
    run("registry import", write("table.csv", "id,diagnosis,age\nN-17,ich,70\n"))
    for number, name in ((1, "R1"), (2, "N-17")):
        assert open_ward().open(f"/cases/{number}").tap("Reopen").select(".bed") == [name]


def test_a_prior_that_is_asked_for_is_used_in_a_reopened_case(case, update, show):
    assert "east-asia case mix" in update("", options="--prior east-asia")
    assert show()["prediction"]["prior"] == "harvard"


@pytest.mark.parametrize(
    ("answers", "warned"),
    [
        ("bp=150/85 bp=240/130 imaging=no_bleed", "240/130"),
        ("anticoagulant=yes imaging=no_bleed anticoagulant=apixaban", "anticoagulant"),
        ("bp=240/130 b bp=140/80", "240/130"),
    ],
)
def test_the_chart_has_a_warning_that_was_shown_before_the_scan(kept, run, answers, warned):
    chart = run("registry show", kept(f"imaging=pending age=70 arm_weakness=yes {answers}")).out
    assert warned in " ".join(chart.split()).split("Warnings before the scan:")[1][:150]


def test_a_warning_that_an_amendment_put_on_an_open_screen_is_in_the_chart(case, run):
    tab = open_ward().open("/cases/1").tap("Reopen")
    run("registry amend R1 bp=240/130")
    assert "ICH: BP 240/130" in tab.reload().text
    run("registry amend R1 bp=140/80")
    tab.tap("Note").tap("Update the case")
    assert (
        "240/130" in " ".join(run("registry show R1").out.split()).split("Warnings before")[1][:99]
    )


def test_a_corrected_date_of_diagnosis_reaches_the_desk(shared, run, send, show):
    for day in ("2026-01-02", "2026-01-01"):
        assert run(f"registry confirm R1 embolus --by mri --on {day}").code == 0
        send("phone")
        assert show()["confirmed_at"].startswith(day)
        send("desk")


def test_both_sides_update_a_case_and_every_note_is_kept(shared, run, at, update, send, computer):
    notes = set()
    for place, hours in (("desk", 1), ("phone", 2)):
        at(place)
        computer.clock = computer.counters = hours
        update("imaging=no_bleed")
        notes.add(run("registry note R1 --json").json["note"])
    for source in ("phone", "desk"):
        assert send(source)["updated"] == 1
        note = run("registry note R1 --json").json
        assert notes < {note["note"], *note["earlier"]}


def test_the_finer_diagnosis_stands_on_both_sides(shared, run, at, send, show):
    at("desk"), run("registry confirm R1 embolus --by mri")
    at("phone"), run("registry confirm R1 ischemic --by ct")
    for source in ("phone", "desk", "phone"):
        assert (send(source)["in_conflict"], show()["diagnosis"]) == (0, "embolus")


@pytest.mark.parametrize(("choice", "age"), [("keep", "73"), ("amend", "74")])
def test_a_conflict_holds_back_only_its_case_until_it_is_settled(
    shared, run, at, kept, send, show, choice, age
):
    at("desk"), run("registry amend R1 age=73")
    at("phone"), run("registry amend R1 age=74"), kept("imaging=pending age=50")
    outcome = send("phone")
    assert (outcome["in_conflict"], outcome["added"], show()["answers"]["age"]) == (1, 1, "73")
    send("phone", "--conflicts", choice)
    for source in ("phone", "desk"):
        assert (send(source)["in_conflict"], show()["answers"]["age"]) == (0, age)


def test_opposite_histories_that_both_sides_learned_later_are_a_conflict(shared, at, update, send):
    at("desk"), update("prior_hemorrhage=yes")
    at("phone"), update("prior_hemorrhage=no")
    assert "prior_hemorrhage" in send("phone")["conflicts"][0]


@pytest.mark.parametrize("name", ["prior_hemorrhage", "neglect"])
def test_a_question_that_one_side_skipped_hides_nothing_that_the_other_found(
    shared, at, update, send, show, name
):
    at("desk"), update(f"{name}=yes")
    at("phone"), update(f"{name}=unknown")
    assert (send("phone")["in_conflict"], show()["present"].get(name)) == (0, "yes")


def test_a_deleted_case_stays_deleted_until_it_is_asked_back(shared, run, at, send, stored):
    at("desk"), run("registry delete R1 --yes")
    assert (send("phone")["deleted"], stored()) == (1, [])
    told = run("registry import cases.sqlite")
    assert "deleted" in told.out + told.err and "--bring-back" in told.out + told.err
    assert (send("phone", "--bring-back")["added"], len(stored())) == (1, 1)
    assert send("phone")["unchanged"] == 1


def test_nothing_of_a_deleted_case_but_hashes_stays(
    case, run, write, home, update, leave_open, show
):
    table = write(
        "table.csv", "id,site,admitted,diagnosis,age\nMRN55821,Northgate,2026-03-04,sah,70\n"
    )
    run("registry import", table)
    update("imaging=no_bleed label=Cubicle9")
    run("registry amend R1 age=73 --reason misheard"), leave_open()
    traces = [case, show()["key"], "remark", "misheard", "Cubicle9", "STROKE ASSESSMENT"]
    traces += ["MRN55821", "Northgate", "2026-03-04", '"age":']
    for name in ("R1", "MRN55821"):
        assert run("registry delete --yes", name).code == 0
    left = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert [trace for trace in traces if trace.encode() in left] == []
    assert run("registry import --json", table).json["deleted"] == 1


@pytest.mark.parametrize("reason", ["misheard", "imported from the wrong column"])
def test_a_correction_outlasts_the_same_table_whatever_its_reason(run, write, show, reason):
    table = write("table.csv", "id,diagnosis,age\n1,ich,70\n")
    run("registry import --site North", table)
    run("registry amend 1 age=71 --reason", reason)
    assert run("registry import --site North --json", table).json["unchanged"] == 1
    assert show("1")["answers"]["age"] == "71"


@pytest.mark.parametrize("answers", ["bp=230/130", ""])
def test_a_restore_names_a_case_that_has_gained_a_reading_or_a_note(
    case, run, update, show, answers
):
    run("registry backup backup.sqlite")
    update(answers)
    before, refused = show(), run("registry restore backup.sqlite")
    assert refused.code == 2 and case in refused.out + refused.err and show() == before


def test_an_undo_names_the_open_consultation_that_it_would_erase(run, write, leave_open, knowledge):
    run("registry import", write("table.csv", "id,diagnosis,age\nN-17,ich,70\n"))
    leave_open("N-17")
    refused = run("registry undo")
    assert refused.code == 2 and "N-17" in refused.out + refused.err and list_open(knowledge)
    assert run("registry undo --yes").code == 0 and not list_open(knowledge)


@pytest.mark.parametrize("command", ["undo", "delete N-17", "restore backup.sqlite"])
def test_an_open_consultation_outlasts_an_erasure_that_failed(
    case, run, write, home, leave_open, knowledge, monkeypatch, command
):
    def fill_the_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    run("registry backup backup.sqlite")
    run("registry import", write("table.csv", "id,diagnosis,age\nN-17,ich,70\n"))
    leave_open("N-17")
    db = sqlite3.connect(home / "registry.sqlite")
    db.execute("CREATE TRIGGER full AFTER DELETE ON cases BEGIN SELECT raise(FAIL, 'full'); END")
    db.close()
    monkeypatch.setattr("microstroke.workspace.backups._copy_pages", fill_the_disk)
    assert run(f"registry {command} --yes").code != 0
    assert [patient.state.case_id for patient in list_open(knowledge)] == ["N-17"]


def test_an_answer_that_a_full_disk_refused_is_marked_and_saved_later(knowledge, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    tab = open_ward().begin()
    with monkeypatch.context() as patch:
        patch.setattr("microstroke.registry.unfinished.compact", refuse)
        assert "not being saved" in tab.tap("Arm weak").text
        assert "not saved" in tab.open("/").text.lower()
    assert "not saved" not in tab.open("/").text.lower()
    assert "arm_weakness" in list_open(knowledge)[0].state.answers


def test_a_consultation_that_was_cut_short_is_named_as_damaged(home, run):
    open_ward().begin()
    (file,) = home.glob("unfinished/*.sqlite")
    file.write_bytes(file.read_bytes()[:5000])
    told = run("--plain")
    assert file.name in open_ward().text and file.name in "".join((told.out + told.err).split())


def test_a_saved_consultation_grows_in_step_with_its_readings(case, knowledge):
    consultation, sizes = reopen_case("R1", knowledge, knowledge.prior()), []
    for count in range(61):
        consultation.apply(actions.SetFinding("bp", f"{120 + count}/80"))
        sizes.append(len(json.dumps(consultation.state.to_dict())))
    assert sizes[60] - sizes[30] < 1.2 * (sizes[30] - sizes[0])


def test_a_running_server_follows_a_change_of_zone(zone, monkeypatch, knowledge):
    tab = open_ward().tap("New patient", label="ED 1").tap("Not yet done")
    monkeypatch.setenv("TZ", "MSK-3")
    tab.tap("Clock time", typed=time.strftime("%H:%M", time.gmtime(time.time() - 2 * 3600)))
    (patient,) = list_open(knowledge)
    ago = patient.state.now - patient.state.times["hours_since_last_well"]
    assert round(ago / timedelta(hours=1)) == 5


@pytest.mark.parametrize("jump", [-1, 5])
@pytest.mark.parametrize("is_at_ward", [True, False])
def test_a_clock_that_jumps_either_way_is_queried(computer, jump, is_at_ward):
    tab = open_ward().begin()
    address = tab.address
    computer.clock = computer.counters = 1.2
    assert "2 h 32 min" in tab.open("/" if is_at_ward else address).open(address).text
    computer.clock += jump
    tab.open("/" if is_at_ward else address).open(address)
    assert tab.select("button.clock") == ["Last well unknown"]
    assert "clock was set back or forward" in tab.text


@pytest.mark.parametrize("pressure", ["98/92", "190/180"])
def test_a_pressure_that_may_have_lost_a_digit_is_queried(pressure):
    tab = (
        open_ward().tap("New patient", label="ED 1").tap("Not yet done").tap("Min ago", typed="80")
    )
    tab.tap("Next", typed="6 mmol").tap("Next", typed=pressure)
    assert "is that right?" in tab.text and pressure not in tab.answers
    assert pressure in tab.tap("Yes").answers


def test_a_bleed_that_one_side_saw_outlasts_the_other_sides_clear_scan(shared, at, update, send):
    at("desk")
    update("imaging=ich")
    at("phone")
    update("imaging=no_bleed")
    send("phone")
    note = update("neck_stiffness=no")
    assert OFFER not in note and "neurosurg" in note
