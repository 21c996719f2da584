"""Glucose and its unit, readings that are repeated, and the NIHSS."""

import re

import pytest

from microstroke import InputError
from microstroke.consultation import actions
from tests.consultation.physician import PATIENTS, Desk, work_up

AT_THE_GLUCOSE = "imaging=pending hours_since_last_well=2"
# Alert, with a forced gaze, a right hemiplegia and a severe aphasia: 17 points.
LEFT_MCA = "0 2 0 2 0 2 0 4 0 3 0 1 2 1 0"


def score_nihss(desk, items=LEFT_MCA):
    return desk.do(actions.ScoreNihss()).answer(*items.split())


def test_the_first_glucose_is_asked_its_unit_which_then_stands_in_the_question():
    desk = Desk.start(AT_THE_GLUCOSE).answer("5.5")
    assert "in which unit?" in desk.ask.text and "glucose_mmol_l" not in desk.findings
    assert desk.answer("mmol/L").state.glucose_unit == "mmol/L"
    known = Desk.start(AT_THE_GLUCOSE, glucose_unit="mmol/L")
    assert (
        "in mmol/L?" in known.ask.text and known.answer("5.5").findings["glucose_mmol_l"] == "5.5"
    )


@pytest.mark.parametrize(
    ("unit", "typed"), [("mmol/L", "28"), ("mmol/L", "45"), ("mmol/L", "110"), ("mg/dL", "6"), ("mg/dL", "25")]
)  # fmt: skip
def test_a_glucose_that_is_likelier_in_the_other_unit_is_queried(unit, typed):
    desk = Desk.start(AT_THE_GLUCOSE, glucose_unit=unit).answer(typed)
    assert desk.ask.kind == "query" and f"unusual in {unit}" in desk.notices
    assert "check_treat_hypoglycemia" in desk.pinned


def test_a_meter_that_reads_lo_raises_the_alert_until_a_new_reading_replaces_it():
    desk = Desk.start(AT_THE_GLUCOSE).answer("LO")
    assert next(iter(desk.pinned.values())).startswith("LOW GLUCOSE")
    desk.wait(minutes=10).set("glucose_mg_dl=110")
    assert "LOW GLUCOSE" not in desk.note and re.search(
        "(?s)meter reads LO.*03:10: Glucose 110", desk.note
    )


def test_a_treated_low_glucose_stays_in_the_note_and_calls_for_a_new_examination():
    desk = Desk.start("imaging=pending glucose=38mg").set("glucose=120mg")
    assert "Has the deficit cleared" in desk.answer("").ask.text
    assert re.search("(?s)Glucose 38 mg/dL.*03:00: Glucose 120 mg/dL", desk.note)


def test_a_second_glucose_that_is_low_raises_its_alert_at_once():
    desk = Desk.start("glucose=6mmol").do(actions.Revisit("glucose")).answer("LO")
    assert "treat_hypoglycemia" in desk.pinned


def test_a_meter_that_reads_hi_is_a_very_high_glucose():
    note = Desk.start(AT_THE_GLUCOSE).answer("HI").note
    assert "Very high glucose" in note and "Glucose unknown" not in note


def test_the_odds_use_the_first_pressure_and_the_advice_the_latest():
    desk = Desk.start("imaging=no_bleed hours_since_last_well=1 disabling_deficit=yes bp=200/115")
    odds, before = desk.view.patient.odds.chances, desk.note
    desk.wait(minutes=12).set("bp=170/95")
    assert desk.view.patient.odds.chances == odds and desk.findings["systolic_bp"] == "200"
    assert "185/110" in before and "185/110" not in " ".join(desk.pinned.values())
    assert re.search("(?s)Examination, 03:00: .*BP 200/115.*- 03:12: BP 170/95", desk.note)
    assert "03:12: BP 170/95" in desk.handover


def test_a_warning_outlasts_a_pressure_that_was_brought_down_and_a_later_one_raises_it():
    lowered = Desk.start("imaging=pending bp=235/130")
    warnings = [line.id for line in lowered.view.patient.pinned if line.urgency == "warning"]
    assert warnings and lowered.set("bp=150/80").pinned.keys() >= set(warnings)
    assert Desk.start("imaging=pending bp=150/80").set("bp=235/130").pinned.keys() >= set(warnings)


@pytest.mark.parametrize(("meaning", "first"), [("repeat", "190"), ("correction", "150")])
def test_an_edited_pressure_is_asked_whether_it_is_a_repeat(meaning, first):
    desk = Desk.start("imaging=pending bp=190/100").do(actions.Revisit("bp")).answer("150/90")
    assert "new, or a correction" in desk.ask.text
    assert desk.answer(meaning).findings["systolic_bp"] == first
    assert ("Course" in desk.note) == (meaning == "repeat")


def test_the_nihss_gives_its_total_the_side_and_the_signs_so_nothing_is_asked_twice():
    desk = score_nihss(
        Desk.start("imaging=pending hours_since_last_well=2 glucose=6mmol bp=150/80")
    )
    assert "Right weakness of face, arm and leg" in desk.note and "NIHSS 17" in desk.note
    assert "left middle cerebral artery" in desk.note and "large_vessel_suspected" in desk.pinned
    marks = {item.label: item.mark for item in desk.ask.items.values()}
    assert (marks["aphasia"], marks["neglect"], marks["RIGHT side"]) == ("yes", "no", "yes")
    asked = []
    while desk.ask.kind != "stop":
        asked.append(desk.ask.name)
        desk.answer("n" if desk.ask.kind == "list" else "")
    assert not {"consciousness", "side", "limb_power", "nihss"} & set(asked)


def test_an_nihss_with_an_item_left_out_has_a_range_and_can_be_completed():
    desk = Desk.start("imaging=pending").do(actions.ScoreNihss()).answer("", *LEFT_MCA.split()[1:])
    assert "NIHSS 17 to 20" in desk.note
    assert "NIHSS 17." in desk.do(actions.ScoreNihss()).answer("0 d").note


def test_a_second_nihss_is_kept_with_its_time_and_leaves_the_odds():
    desk = score_nihss(Desk.start("imaging=pending"))
    odds = desk.view.patient.odds.chances
    score_nihss(desk.wait(minutes=40), "0" * 15)
    assert re.search(r"(?s)Examination, 03:00: .*NIHSS 17.*- 03:40: [^\n]*NIHSS 0", desk.note)
    assert desk.view.patient.odds.chances == odds


def test_an_impossible_item_is_refused_with_its_field():
    with pytest.raises(InputError) as refusal:
        score_nihss(Desk.start(), "4")
    assert refusal.value.field == "nihss_alertness"


def test_a_slip_of_the_unit_is_not_remembered():
    assert Desk.start(AT_THE_GLUCOSE).answer("7.2", "mg/dL").state.glucose_unit == ""
    desk = Desk.start(AT_THE_GLUCOSE, glucose_unit="mg/dL").answer("7.2", "mmol/L")
    assert desk.state.glucose_unit == "mg/dL" and desk.findings["glucose_mmol_l"] == "7.2"


@pytest.mark.parametrize(
    ("inr", "is_offered"), [("", False), ("1.3", True), ("1.7", True), ("1.8", False)]
)
def test_warfarin_is_asked_its_inr(inr, is_offered):
    patient = PATIENTS["carotid stenosis"] | {
        "anticoagulant": "yes",
        "anticoagulant_drug": "warfarin",
    }
    desk = work_up(patient | {"inr": inr})
    assert ("consider_thrombolysis" in desk.pinned) == is_offered
    assert (f"INR {inr}" if inr else "Still to be checked: INR") in desk.note


def test_a_patient_who_worsens_is_asked_again_and_not_told_that_the_answers_disagree():
    desk = work_up(PATIENTS["minor stroke"] | {"hours_since_last_well": "1h"})
    assert "dual_antiplatelet" in desk.pinned
    score_nihss(desk.wait(minutes=30))
    assert not {"dual_antiplatelet", "check_severity"} & desk.pinned.keys()
    assert "large_vessel_suspected" in desk.pinned and "disabling" in desk.answer("no").ask.text
    assert "scan_again" in desk.answer("yes").pinned and "consider_thrombolysis" not in desk.pinned
    assert "consider_thrombolysis" in desk.set("worsened=no").pinned
    assert "Now: Right weakness of face, arm and leg" in desk.handover
    assert "Left arm weakness" in desk.note
    assert "not disabling" not in desk.note.partition("Course")[2] + desk.handover


def test_a_patient_who_becomes_drowsy_gets_the_airway_and_keeps_the_first_examination():
    desk = work_up(PATIENTS["alert putaminal bleed"]).wait(minutes=20)
    desk.do(actions.Revisit("consciousness")).answer("coma", "repeat")
    assert "airway" in desk.note and "03:00: Alert" in desk.note
    assert "03:20: In coma" in desk.note


def test_worsening_after_a_scan_calls_for_another_even_while_the_reading_is_queried():
    desk = work_up(PATIENTS["minor stroke"]).wait(minutes=50)
    assert "dual_antiplatelet" in desk.pinned
    desk.do(actions.Revisit("consciousness")).answer("coma")
    assert desk.ask.kind == "query" and "scan_again" in desk.pinned
    assert not any("Start" in text for text in desk.pinned.values())
    assert "repeat the scan" in desk.answer("repeat").note
    assert (
        "scan_again" in desk.do(actions.Revisit("consciousness")).answer("alert", "repeat").pinned
    )


def test_a_deficit_that_returns_restarts_the_questions_and_keeps_the_episode():
    desk = (
        work_up(PATIENTS["TIA"])
        .wait(minutes=40)
        .do(actions.Revisit("signs"), actions.Tick("signs", "z"))
    )
    desk.answer("repeat", "")
    assert "last known well?" in desk.ask.text and "clock starts again" in desk.notices
    desk.answer("10m")
    assert (
        "10 min since last known well" in desk.pinned["time_left"]
        and "large_vessel_suspected" in desk.pinned
    )
    assert "which cleared: Right arm weakness" in desk.note and "Possible TIA" not in desk.note
    assert re.search("- 03:40: .*deficit is present", desk.note)
    assert "deficit is present" in desk.handover


def test_a_deficit_that_clears_under_observation_becomes_a_tia():
    desk = work_up(PATIENTS["carotid stenosis"]).wait(minutes=15)
    desk.do(actions.Revisit("signs"), actions.Tick("signs", "z")).answer("repeat")
    assert "consider_tia" in desk.pinned and "consider_thrombolysis" not in desk.pinned
    assert (
        "Examination, 03:00: Alert" in desk.note
        and "Right face and arm weakness. Limb power MRC 3" in desk.note
    )


def test_a_deficit_that_clears_after_thrombolysis_gets_no_antiplatelet():
    desk = work_up(PATIENTS["carotid stenosis"]).wait(minutes=50)
    desk.do(actions.Revisit("deficit_resolved")).answer("yes", "repeat")
    assert "thrombolysis been given" in desk.ask.text
    plan = desk.answer("yes").note.partition("Plan:")[2]
    assert "No antithrombotic for 24 hours" in plan and "Start" not in plan and "180/105" in plan


def test_a_treated_hypoglycemia_keeps_both_examinations():
    desk = work_up(PATIENTS["hypoglycemia"]).wait(minutes=15).set("glucose=6.5")
    desk.answer("yes", "yes", "alert")
    assert "check_severity" not in desk.pinned and "Likely site" not in desk.note
    assert "03:00: Drowsy. GCS 12, BP 148/76, glucose 2.1" in desk.note
    assert "03:15: Alert. Glucose 6.5 mmol/L. The deficit has cleared." in desk.note
    assert "The deficit cleared once the glucose was corrected" in desk.note
