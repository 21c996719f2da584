"""Invented patients who change during a night, as the screen and the note tell of them."""

import pytest

from tests.consultation.physician import Desk

CLEAR = "imaging=no_bleed hours_since_last_well=1 glucose=6mmol bp=160/90 anticoagulant=no"
NO_SIGNS = " ".join(
    f"{sign}=no"
    for sign in [
        "face_weakness",
        "arm_weakness",
        "leg_weakness",
        "sensory_loss",
        "aphasia",
        "dysarthria",
        "neglect",
        "hemianopia",
        "gaze_deviation",
        "brainstem_signs",
    ]
)


@pytest.mark.parametrize("lower", ["182/100", "150/80"])
def test_an_alarm_for_the_pressure_does_not_end_in_silence(lower):
    desk = Desk.start(CLEAR).find("needle_time=now").wait(minutes=15).find("bp=196/108")
    assert "bleed_after_thrombolysis" in desk.pinned
    step = next(iter(desk.wait(minutes=5).find(f"bp={lower}").pinned.values()))
    assert "CT" in step and "infusion" in step
    assert step in desk.note and step in desk.handover


def test_a_mimic_gets_no_stroke_drugs_until_the_patient_worsens():
    desk = Desk.start(f"{CLEAR} seizure=yes arm_weakness=yes aphasia=no nihss=2")
    plan = desk.find("no_thrombolysis_reason=not_stroke").note
    assert not any(words in plan for words in ("still be treatable", "statin", "it is due"))
    assert "CT angiography" in plan
    assert "still be treatable" in desk.wait(minutes=20).find("worsened=yes").note


def test_no_clock_runs_for_a_thunderclap_without_any_sign():
    desk = Desk.start(f"{CLEAR} {NO_SIGNS} thunderclap_headache=yes sah_excluded=yes")
    assert "time_left" not in desk.pinned and "cause of the headache" in desk.note


def test_a_shown_occlusion_is_not_called_a_possible_stroke():
    desk = Desk.start(f"{CLEAR} vertigo=yes occlusion_site=basilar")
    assert "consider_posterior_stroke" not in desk.pinned
