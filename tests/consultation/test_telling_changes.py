"""What the note, the handover and the chart say of a patient who has changed."""

import re

import pytest

from microstroke.consultation.actions import SetFinding
from microstroke.workspace.patients import start_consultation
from tests.consultation.physician import NOW, PATIENTS, Desk, read_patient, work_up
from tests.helpers import assessed


def find_line(text, start):
    return next(line for line in text.splitlines() if line.startswith(start))


def test_a_scan_after_a_worsening_does_not_deny_it(run):
    patient = assessed("imaging=no_bleed age=70 arm_weakness=yes thrombolysis_given=yes")
    consultation = start_consultation(patient, clock=lambda: NOW, label="A")
    desk = Desk(consultation.state).wait(minutes=30).find("bedside_check=drowsier gcs=9")
    consultation.state = desk.wait(minutes=15).find("imaging=ich").state
    consultation.keep()
    for text in (desk.note, desk.handover, " ".join(run("registry show A").out.split())):
        assert "Has worsened" in text and "no worse" not in text.lower()


@pytest.mark.parametrize("minutes", [0, 30])
def test_what_was_found_before_a_worsening_is_not_told_as_now(minutes):
    desk = work_up(PATIENTS["M1 embolus"]).set("needle_time=now thrombolytic=alteplase")
    desk.wait(minutes=minutes).find("bp=190/100 bedside_check=deficit")
    for text in (desk.note, desk.handover):
        now, older = (
            find_line(text, "Now:"),
            find_line(text, "Earlier findings, last checked 03:00:"),
        )
        assert "Has worsened" in now and "BP 190/100" in now
        assert "NIHSS" in older and "weakness" in older
        assert "NIHSS" not in now and "weakness" not in now


def test_denials_from_before_a_coma_have_their_time():
    desk = work_up(PATIENTS["SAH on the scan"]).wait(minutes=30).find("gcs=6")
    assert "GCS 6" in find_line(desk.handover, "Now:")
    assert "aphasia" not in find_line(desk.handover, "Now:")
    assert "No arm weakness" in find_line(desk.handover, "Earlier findings, last checked 03:00:")


def test_a_repeated_measurement_has_its_time():
    patient = read_patient("ich 82f 4h 7.0 182/98 12 arm anticoagulant=warfarin inr=3.4")
    desk = work_up(patient).wait(minutes=30).find("inr=1.2")
    assert "INR 3.4 at 03:00" in desk.note and "03:30: INR 1.2" in desk.note
    assert "INR 3.4 at 03:00" in desk.handover and "INR 1.2 at 03:30" in desk.handover


def test_after_death_there_is_no_present_plan_departure_or_request():
    desk = work_up(PATIENTS["SAH on the scan"]).set("arrival_time=20m")
    desk.wait(minutes=5).find("gcs=3 destination=died departure_time=now")
    for text in (desk.note, desk.handover):
        assert "Destination: Died." in text and "Last examined, 03:05" in text
        assert not [words for words in ("Now:", "Plan:", "epart", "Request:") if words in text]


def test_nobody_is_asked_to_accept_a_patient_who_has_left():
    desk = work_up(PATIENTS["SAH on the scan"]).set("destination=neurosurgery")
    assert "Please accept" in desk.handover
    assert "Please accept" not in desk.set("departure_time=now").handover
    assert "Departed 03:00." in desk.handover


def test_the_handover_names_atrial_fibrillation():
    assert "atrial fibrillation" in work_up(PATIENTS["M1 embolus"]).handover.lower()


def test_an_attack_that_had_cleared_is_told_as_an_earlier_one():
    desk = work_up(PATIENTS["TIA with AF"]).wait(minutes=50).find("arm_weakness=yes")
    for text in (desk.note, desk.handover):
        assert "Earlier attack, which cleared: Aphasia, lasted an hour or more." in text
        assert "now cleared" not in text


def test_a_second_seizure_is_handed_over_and_the_impression_agrees_with_itself():
    desk = work_up(PATIENTS["eclampsia"]).find("imaging=no_bleed").wait(minutes=10)
    desk.find("seizure=yes no_thrombolysis_reason=not_stroke")
    assert "03:10: Seizure" in desk.handover
    impression = find_line(desk.note, "Impression:")
    assert "Eclampsia" in impression and "Not thought to be a stroke" in impression
    assert "treat as a stroke" not in impression


def test_a_bleed_is_told_in_one_line_with_its_ventricles():
    desk = work_up(PATIENTS["cerebellar bleed"]).wait(minutes=10)
    desk.find("imaging=ich ich_site=cerebellum intraventricular_blood=no")
    for text in (desk.note, desk.handover):
        assert "Cerebellar bleed. No intraventricular blood." in text
        assert "nfratentorial" not in text


def test_a_sign_that_has_gone_cannot_be_read_as_present():
    desk = work_up(PATIENTS["M1 embolus"]).wait(minutes=30).find("leg_weakness=no")
    assert "No longer present: leg weakness" in desk.handover


def test_a_proven_occlusion_is_a_stroke_without_an_if():
    note = work_up(PATIENTS["M1 embolus"]).find("imaging=no_bleed occlusion_site=m1").note
    assert "Likeliest type: embolus" in note and "If a stroke" not in note


def test_the_chart_tells_a_warning_once_although_its_readings_change(run):
    patient = assessed("imaging=no_bleed age=70 arm_weakness=yes thrombolysis_given=yes")
    consultation = start_consultation(patient, clock=lambda: NOW, label="A")
    for finding in (("headache", "yes"), ("vomiting", "yes"), ("bp", "198/108")):
        consultation.apply(SetFinding(*finding))
    consultation.keep()
    assert " ".join(run("registry show A").out.split()).count("STOP any infusion") == 1


def test_a_second_attack_has_its_own_duration_and_makes_a_crescendo():
    tia = "no_bleed 70m 1h 6 150/80 0 arm side=left cleared deficit_duration=10_to_59_minutes spells=1"
    desk = work_up(read_patient(tia)).wait(minutes=30).find("arm_weakness=yes").answer("no", "5m")
    desk.wait(minutes=70).find("deficit_resolved=yes")
    assert "Lasted" not in find_line(desk.note, "Deficit, now cleared")
    desk.work_up({"deficit_duration": "an_hour_or_more", "spells": "2"})
    assert "Lasted 10 to 59 minutes" in find_line(desk.note, "Earlier attack")
    assert "Lasted an hour or more" in find_line(desk.note, "Deficit, now cleared")
    assert "Crescendo TIA" in desk.pinned["consider_tia"]


def test_confusion_is_asked_again_once_the_deficit_has_cleared():
    desk = work_up(read_patient("pending 70m 1h 2.1 150/80 4 arm side=left confusion"))
    desk.wait(minutes=15).find("glucose=6.5").answer("yes", "yes")
    assert desk.ask.name == "confusion"
    assert "confusion" not in find_line(desk.answer("no").note, "Now")


def test_an_infarct_that_shows_on_the_next_days_scan_raises_no_alarm():
    desk = work_up(PATIENTS["M1 embolus"]).find("imaging=no_bleed needle_time=now")
    assert "stop_thrombolysis" in Desk(desk.state).find("extensive_hypodensity=yes").pinned
    desk.wait(hours=24).find("imaging=no_bleed extensive_hypodensity=yes")
    assert "stop_thrombolysis" not in desk.pinned


def test_a_refusal_stays_in_the_course_unless_the_needle_came_before_it():
    desk = work_up(PATIENTS["M1 embolus"]).find("imaging=no_bleed no_thrombolysis_reason=refused")
    desk.wait(minutes=20).find("needle_time=now thrombolytic=alteplase")
    assert "refused" in find_line(desk.note, "- By 03:00: Thrombolysis")
    assert "no_thrombolysis_reason" not in desk.state.record.findings | desk.findings
    assert "refused" not in desk.find("needle_time=25m").note


def test_the_handover_has_the_highest_pressure_after_the_drug():
    desk = work_up(PATIENTS["M1 embolus"]).find("imaging=no_bleed needle_time=now")
    for reading in ("175/95", "215/118", "178/96", "170/90"):
        desk.wait(minutes=15).find(f"bp={reading}")
    assert re.findall(r"BP (\d+)/", desk.handover) == ["152", "215", "170", "170"]
    assert "has been 185/110 or more" in desk.pinned["pressure_was_over"]


def test_an_alarm_does_not_cancel_the_request_for_thrombectomy():
    desk = work_up(PATIENTS["M1 embolus"]).find(
        "imaging=no_bleed occlusion_site=m1 needle_time=now"
    )
    desk.wait(minutes=15).find("bp=186/95")
    assert "bleed_after_thrombolysis" in desk.pinned
    assert "accept for thrombectomy" in find_line(desk.handover, "Request")


@pytest.mark.parametrize("reading", ["175/95", "135/80"])
def test_the_fall_of_the_pressure_in_a_bleed_counts_from_where_it_began(reading):
    desk = work_up(read_patient("ich 74m 2h 7.7 230/120 14 arm side=left"))
    plan = find_line(desk.wait(minutes=10).find(f"bp={reading}").handover, "Plan")
    assert "from a systolic over 200" in plan and "140 within the hour" not in plan


@pytest.mark.parametrize(
    ("before", "after", "step"),
    [
        ("occlusion_site=m1 puncture_time=now", "bp=183/100", "pressure_after_thrombectomy"),
        ("occlusion_site=m1 puncture_time=now", "bedside_check=swelling", "treat_angioedema"),
        ("bp=200/115 no_thrombolysis_reason=pressure", "bp=165/90", "thrombolysis_stays_declined"),
    ],
)
def test_a_change_after_a_decision_pins_its_step(before, after, step):
    desk = work_up(PATIENTS["M1 embolus"]).find(f"imaging=no_bleed {before}")
    assert step not in desk.pinned and step in desk.wait(minutes=15).find(after).pinned


def test_the_handover_says_that_no_thrombolysis_is_recorded_and_gives_its_cautions():
    desk = work_up(read_patient("no_bleed 31f 1h 5 130/80 9 arm leg side=left pregnancy"))
    assert "Treatment: No thrombolysis is recorded." in desk.handover
    assert "only with obstetric advice" in find_line(desk.handover, "Plan")
