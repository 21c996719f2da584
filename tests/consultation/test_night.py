"""Invented patients who change during a night, as the screen and the note tell of them."""

from dataclasses import replace

import pytest

from microstroke.consultation import actions
from microstroke.record.entries import OUTDATED
from tests.consultation.physician import Desk

CLEAR = "imaging=no_bleed hours_since_last_well=1 glucose=6mmol bp=160/90 anticoagulant=no"
NO_SIGNS = (
    "face_weakness=no arm_weakness=no leg_weakness=no sensory_loss=no aphasia=no dysarthria=no "
    "neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no"
)
LACUNAR = (
    "consciousness=alert face_weakness=yes arm_weakness=yes leg_weakness=yes side=left aphasia=no "
    "neglect=no hemianopia=no gaze_deviation=no brainstem_signs=no"
)
ALARM = "bleed_after_thrombolysis"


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


@pytest.mark.parametrize("scan", ["pending", "no_bleed"])
def test_the_first_odds_and_syndrome_go_once_the_patient_is_worse(scan):
    desk = Desk.start(f"{LACUNAR} imaging={scan}")
    assert desk.view.patient.odds.chances and "lacunar" in desk.note
    odds = desk.wait(minutes=30).find("consciousness=coma").view.patient.odds
    assert not odds.chances and "%" not in odds.headline and "not excluded" in odds.headline
    assert not any(words in desk.note for words in ("lacun", "Likely site"))
    assert "lacun" not in desk.wait(minutes=20).find("imaging=no_bleed").note


def test_no_infarct_is_ranked_beside_a_suspected_bleed():
    desk = Desk.start(f"{LACUNAR} {CLEAR}").find("needle_time=now").wait(minutes=15)
    assert desk.view.patient.odds.chances
    assert not desk.find("bp=200/110").view.patient.odds.chances


def test_the_note_says_what_was_believed_when_the_drug_was_given():
    desk = Desk.start(CLEAR).set("bp=150/80").find("needle_time=now").wait(minutes=12)
    assert "corrected since" not in desk.note
    desk.find("anticoagulant_drug=apixaban hours_since_last_well=7h")
    line = next(line for line in desk.note.splitlines() if "corrected since" in line)
    assert "No anticoagulant" in line and "Last known well 02:00" in line and "BP" not in line


def test_an_angiogram_after_a_change_is_not_dated_by_the_earlier_scan():
    desk = Desk.start("consciousness=alert").find("imaging=no_bleed").wait(minutes=30)
    desk.find("consciousness=coma").wait(minutes=20).find("occlusion_site=m1 occlusion_side=left")
    assert "Scan, by 03:00: Imaging shows no bleed.\n" in desk.handover
    assert "Scan, by 03:50: Left M1 occlusion." in desk.handover


def test_a_second_treatment_does_not_excuse_an_overdue_check():
    desk = Desk.start(CLEAR).find("needle_time=now").wait(minutes=40).find("puncture_time=now")
    assert desk.view.patient.timers[-1].text.endswith("DUE since 03:15")


@pytest.mark.parametrize("order", ["headache=yes needle_time=40m", "needle_time=40m headache=yes"])
def test_a_sign_entered_after_the_needles_time_can_be_said_to_precede_it(order):
    def begin():
        return Desk.start("imaging=no_bleed").set(order)

    assert ALARM in begin().pinned and "headache" in begin().ask.text
    assert ALARM in (desk := begin().answer("repeat")).pinned and desk.ask.kind != "query"
    assert ALARM not in (desk := begin().answer("arrival")).pinned
    assert "Presentation: Headache" in desk.note
    assert ALARM in desk.wait(minutes=15).find("bedside_check=headache").pinned


def test_a_sign_that_was_denied_before_the_drug_is_new_without_a_query():
    desk = Desk.start(f"{CLEAR} headache=no").find("needle_time=now").wait(minutes=15)
    assert ALARM in desk.set("headache=yes").pinned and desk.ask.kind != "query"


def test_signs_that_are_ticked_one_by_one_are_told_as_one_deficit():
    desk = Desk.start(CLEAR).find("needle_time=now").wait(minutes=5)
    desk.set("face_weakness=yes arm_weakness=yes leg_weakness=yes side=left")
    assert "03:05: Left weakness of face, arm and leg." in desk.note


def test_the_nihss_says_what_is_carried_and_presumes_no_zero_after_a_worsening():
    desk = Desk.start(LACUNAR).do(actions.ScoreNihss())
    assert f"{desk.ask.sheet.carried} carried over" in desk.ask.text
    desk = Desk.start(LACUNAR).wait(minutes=30).find("worsened=yes").do(actions.ScoreNihss())
    assert desk.ask.sheet.total == "NIHSS 0 to 42"


def test_the_handover_tells_the_whole_of_a_first_weakness_that_has_changed():
    desk = Desk.start(LACUNAR).wait(minutes=30).set("leg_weakness=no")
    assert "At first: Left weakness of face, arm and leg." in desk.handover


def find_line(text, start):
    return next(line for line in text.splitlines() if line.startswith(start))


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("consciousness=drowsy", "consciousness=alert"),
        ("nihss=14", "nihss=10"),
        ("gcs=9", "gcs=15"),
    ],
)
@pytest.mark.parametrize("ending", ["imaging=no_bleed", "worsened=no"])
def test_a_worsening_that_passes_counts_until_a_scan_or_a_denial(worse, better, ending):
    def dip(desk):
        return desk.wait(minutes=20).find(worse).wait(minutes=10).find(better)

    start = f"{LACUNAR} {CLEAR} nihss=7 disabling_deficit=yes"
    untreated = dip(Desk.start(start))
    assert "consider_thrombolysis" not in untreated.pinned
    assert not untreated.view.patient.odds.chances
    treated = dip(Desk.start(start).find("needle_time=now"))
    assert ALARM in treated.pinned
    assert (
        ALARM not in treated.wait(minutes=20).find(ending).wait(minutes=5).find("bp=150/80").pinned
    )


def test_each_old_finding_is_told_with_the_time_of_its_own_examination():
    desk = Desk.start(f"{LACUNAR} {CLEAR}").wait(days=1).find("leg_weakness=no")
    desk.wait(days=1).find("bp=150/80")
    for text in (desk.note, desk.handover):
        now = find_line(text, "Now:")
        assert "BP 150/80" in now and "Alert" not in now and "weakness" not in now
        assert "Alert" in find_line(text, "Earlier findings, last checked 02 Jan 03:00:")


@pytest.mark.parametrize("between", ["needle_time=now", "needle_time=now imaging=no_bleed"])
def test_an_artery_that_has_opened_was_still_occluded(between):
    desk = Desk.start(LACUNAR).find("imaging=no_bleed occlusion_site=m1")
    desk.wait(minutes=10).find(between).wait(minutes=60).find("occlusion_site=none")
    assert desk.state.assessment.probabilities["lacune"] == 0
    assert "M1" in desk.note and "No occlusion" in desk.note


def test_a_correction_counts_from_the_needles_own_time_and_is_handed_over():
    desk = Desk.start(CLEAR).wait(minutes=30).set("hours_since_last_well=3h")
    desk.wait(minutes=5).set("needle_time=20m")
    for text in (desk.note, desk.handover):
        assert "Last known well 02:00" in find_line(text, "As recorded at thrombolysis")


@pytest.mark.parametrize(("hours", "is_late"), [("7h", True), ("5.4h", True), ("5h", False)])
def test_an_onset_that_turns_out_earlier_questions_a_running_infusion(hours, is_late):
    desk = Desk.start(CLEAR).find("needle_time=now").wait(minutes=40)
    desk.set(f"hours_since_last_well={hours}")
    assert ("thrombolysis_was_late" in desk.pinned) == is_late


def test_the_day_after_thrombolysis_asks_for_the_scan_and_then_for_an_antithrombotic():
    step = "no_antithrombotic_after_thrombolysis"
    desk = Desk.start(CLEAR).find("needle_time=now").wait(hours=25)
    assert "repeat the scan now" in desk.pinned[step]
    assert "may be due" in desk.find("imaging=no_bleed").pinned[step]


def test_a_repeated_nihss_carries_no_zero_past_a_worsening():
    desk = Desk.start(CLEAR).do(actions.ScoreNihss()).answer("0 0 0 0 0 1 3 0 2 0 0 0 0 0 0")
    desk.wait(minutes=30).find("consciousness=drowsy").do(actions.ScoreNihss())
    assert [row.score for row in desk.ask.sheet.rows.values() if row.score] == ["1", "3", "2"]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("consciousness=alert", "gcs=9"),
        ("gcs=15", "consciousness=drowsy"),
        ("nihss_language=0", "aphasia=yes"),
    ],
)
def test_a_change_that_is_told_in_other_terms_is_no_correction(first, later):
    desk = Desk.start(f"{CLEAR} {first}").wait(minutes=30).set(later)
    assert "scan_again" in desk.pinned and later.partition("=")[0] not in desk.findings


def test_items_that_a_total_has_replaced_are_not_listed():
    desk = Desk.start(f"{CLEAR} nihss=4").wait(minutes=30)
    items = dict.fromkeys(desk.state.knowledge.routine.nihss_items, OUTDATED)  # as an upgrade does
    desk.state = replace(desk.state, now=desk.now).add("new", items | {"nihss": "6"})
    assert "03:30: NIHSS 6.\n" in desk.note


@pytest.mark.parametrize(("meaning", "is_worse"), [("repeat", True), ("arrival", False)])
def test_a_first_gcs_that_does_not_fit_an_old_alert_is_queried(meaning, is_worse):
    desk = Desk.start("consciousness=alert").find("imaging=ich").set("gcs=14")
    assert ("scan_again" in desk.answer(meaning).pinned) == is_worse


@pytest.mark.parametrize(
    ("sign", "passed"),
    [
        ("pupils_abnormal=yes", "pupils_abnormal=no"),
        ("falling_consciousness=yes", "falling_consciousness=no"),
        ("consciousness=coma", "consciousness=alert"),
        ("bp=80/50", "bp=130/80"),
    ],
)
def test_an_alarm_for_a_grave_sign_does_not_end_in_silence(sign, passed):
    desk = Desk.start(CLEAR).find("needle_time=now").wait(minutes=15).find(sign)
    assert "grave_sign_has_passed" not in desk.pinned
    assert "grave_sign_has_passed" in desk.wait(minutes=10).find(passed).pinned
    assert "grave_sign_has_passed" not in desk.wait(minutes=20).find("imaging=no_bleed").pinned


def test_a_sign_first_found_after_the_drug_asks_whether_the_patient_is_worse():
    desk = Desk.start(f"{CLEAR} arm_weakness=yes").find("needle_time=now").wait(minutes=20)
    assert desk.find("aphasia=yes").ask.name == "worsened"
    assert ALARM in desk.answer("yes").pinned


def test_a_stamped_needle_answers_whether_thrombolysis_was_given():
    desk = Desk.start(f"{CLEAR} consciousness=alert").wait(minutes=20).find("consciousness=drowsy")
    assert desk.ask.name == "thrombolysis_given"
    assert desk.find("needle_time=10m").ask.name != "thrombolysis_given"


def test_a_denial_of_a_worsening_does_not_hide_a_later_rise_of_the_scale():
    desk = Desk.start(f"{CLEAR} nihss=4").find("needle_time=now").wait(minutes=20)
    desk.find("worsened=no").wait(minutes=15).do(actions.ScoreNihss())
    assert ALARM in desk.answer("0 0 0 1 1 2 4 0 4 0 0 0 0 0 0").pinned
    desk.wait(minutes=15).find("nihss=4").wait(minutes=15)
    assert ALARM in desk.find("bedside_check=no_worse").pinned


@pytest.mark.parametrize("treatment", ["needle_time", "puncture_time"])
@pytest.mark.parametrize("grade", ["nihss=22", "limb_power=0", "gcs=9", "nihss_left_arm=4"])
def test_a_first_grade_after_a_treatment_asks_whether_the_patient_is_worse(treatment, grade):
    desk = Desk.start(f"{CLEAR} arm_weakness=yes consciousness=drowsy").find(f"{treatment}=now")
    assert "worsened" in desk.wait(minutes=20).find(grade).state.cursor.follow_ups
    assert {ALARM, "scan_again"} & desk.find("worsened=yes").pinned.keys()


@pytest.mark.parametrize(("first", "later"), [("nihss=12", "nihss=10"), ("", "limb_power=5")])
def test_a_grade_with_a_baseline_or_a_normal_one_asks_nothing(first, later):
    desk = Desk.start(f"{CLEAR} {first}").find("needle_time=now").wait(minutes=20)
    assert not desk.find(later).state.cursor.follow_ups


@pytest.mark.parametrize(("minutes", "is_late"), [(210, False), (211, True), (240, True)])
def test_a_late_needle_is_judged_by_its_own_time(minutes, is_late):
    desk = Desk.start(CLEAR).wait(minutes=minutes).find("needle_time=now")
    for _ in range(9):
        assert ("thrombolysis_was_late" in desk.pinned) == is_late
        desk.wait(minutes=7)
    assert "thrombolysis_was_late" not in desk.wait(hours=2).pinned
    assert ("over 4.5 hours after" in desk.note) == is_late


@pytest.mark.parametrize(("start", "step"), [("needle_time=now", ALARM), ("inr=1", "scan_again")])
@pytest.mark.parametrize("found", ["deficit", "drowsier", "headache", "vomiting", "seizure"])
def test_a_scan_answers_a_worsening_that_a_check_found(start, step, found):
    desk = Desk.start(CLEAR).find(start).wait(minutes=20).find(f"bedside_check={found}")
    assert step in desk.pinned and found not in find_line(desk.handover, "Drugs")
    assert step not in desk.wait(minutes=20).find("imaging=no_bleed").pinned
    assert step in desk.wait(minutes=20).find(f"bedside_check={found}").pinned


@pytest.mark.parametrize("scan", ["no_bleed", "ich"])
@pytest.mark.parametrize("sign", ["headache", "vomiting", "seizure"])
def test_a_new_symptom_after_any_scan_asks_whether_the_patient_is_worse(scan, sign):
    desk = Desk.start(f"{sign}=no").find(f"imaging={scan}").wait(minutes=30)
    assert "worsened" in desk.find(f"{sign}=yes").state.cursor.follow_ups


def test_a_patient_who_is_alert_again_is_asked_whether_consciousness_still_falls():
    desk = Desk.start("imaging=ich consciousness=drowsy falling_consciousness=yes")
    assert desk.wait(minutes=30).find("consciousness=alert").ask.name == "falling_consciousness"
    assert "deteriorating" not in desk.answer("no").pinned


@pytest.mark.parametrize(
    "change", ["limb_power=1", "consciousness=drowsy", "worsened=yes", "gcs=12"]
)
def test_a_low_nihss_is_asked_again_after_a_worsening(change):
    desk = Desk.start(f"{CLEAR} nihss=2 limb_power=4 gcs=15").wait(minutes=30)
    assert "nihss" in desk.find(change).state.cursor.follow_ups


@pytest.mark.parametrize("recovery", ["deficit_resolved=yes", "nihss=2", "nihss=12"])
@pytest.mark.parametrize("rhythm", ["yes", "no"])
def test_no_antithrombotic_is_started_after_thrombectomy_on_the_first_scan(recovery, rhythm):
    desk = Desk.start(f"{CLEAR} {LACUNAR} nihss=14 headache=no atrial_fibrillation={rhythm}")
    desk.find("thrombolysis_given=no puncture_time=now").wait(hours=25).find(recovery)
    assert "TIA" not in desk.note and "No antithrombotic" in desk.note


def test_a_bleed_days_after_thrombolysis_is_not_reversed_unasked_or_taken_for_an_old_one():
    desk = Desk.start(CLEAR).find("needle_time=now").wait(days=3).find("imaging=no_bleed")
    assert "15 minutes" not in desk.note and "for 24 hours" not in desk.note
    desk.wait(hours=1).find("imaging=ich")
    assert "reverse it now" not in desk.pinned[ALARM]
    assert "If it is new" in desk.pinned["control_pressure_ich"]


def test_an_inr_that_stays_high_after_reversal_is_told():
    desk = Desk.start("imaging=ich anticoagulant_drug=warfarin inr=3.1").find("reversal_time=now")
    step = desk.wait(minutes=40).find("inr=1.9").pinned["reversal_begun"]
    assert "1.9" in step and "hematology" in step


def test_a_low_pressure_after_thrombectomy_points_to_the_puncture():
    desk = Desk.start(CLEAR).find("puncture_time=now").wait(hours=2).find("bp=80/50")
    assert "retroperitoneal" in desk.pinned["treat_hypotension"]


@pytest.mark.parametrize(("age", "is_doubted"), [(74, False), (40, True)])
def test_a_seizure_does_not_hold_back_reversal_in_the_old(age, is_doubted):
    signs = "headache=yes seizure=yes early_course=gradual"
    desk = Desk.start(f"imaging=ich anticoagulant=yes age={age} {signs}")
    assert ("venous_bleed_exception" in desk.pinned) == is_doubted


@pytest.mark.parametrize("how", ["by name", "on its screen"])
def test_a_worsening_that_is_the_first_news_since_the_scan_is_not_put_before_it(how):
    desk = Desk.start(f"{LACUNAR} {CLEAR} imaging=pending nihss=8 disabling_deficit=yes")
    assert "consider_thrombolysis" in desk.find("imaging=no_bleed").wait(minutes=30).pinned
    if how == "by name":
        desk.set("worsened=yes")
    else:
        desk.do(actions.Revisit("worsened")).answer("yes")
    assert "scan_again" in desk.pinned and "consider_thrombolysis" not in desk.pinned
    assert "03:30: Has worsened" in desk.note
    assert "consider_thrombolysis" in desk.do(actions.Back()).pinned


@pytest.mark.parametrize("sign", ["headache", "vomiting", "seizure"])
def test_a_check_before_the_drug_does_not_hide_the_same_sign_after_it(sign):
    desk = Desk.start(CLEAR).wait(minutes=20).find(f"bedside_check={sign}")
    desk.wait(minutes=20).find("imaging=no_bleed").wait(minutes=10).find("needle_time=now")
    assert ALARM not in desk.pinned
    assert ALARM in desk.wait(minutes=20).find(f"{sign}=yes").pinned


def test_a_new_headache_does_not_inherit_the_denial_of_a_thunderclap():
    desk = Desk.start(f"{CLEAR} headache=no thunderclap_headache=no").wait(hours=1)
    assert "thunderclap_headache" in desk.find("headache=yes").state.cursor.follow_ups


@pytest.mark.parametrize("change", ["limb_power=0", "consciousness=drowsy"])
def test_a_low_nihss_that_was_not_repeated_does_not_make_a_grave_deficit_minor(change):
    history = "atrial_fibrillation=no headache=no neck_stiffness=no prior_hemorrhage=no"
    desk = Desk.start(f"{CLEAR} {LACUNAR} {history} nihss=2 limb_power=4").wait(hours=20)
    assert "two antiplatelets" in desk.note
    desk.find(change).answer("").wait(minutes=30).find("imaging=no_bleed")
    assert "two antiplatelets" not in desk.note and "inor stroke" not in desk.note
