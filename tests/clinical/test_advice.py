"""What is advised for particular patients. test_advice_invariants.py holds what is true of all."""

import pytest

from microstroke import load_knowledge
from tests.helpers import assessed

TREATABLE = "imaging=no_bleed hours_since_last_well=2 disabling_deficit=yes glucose_mg_dl=100"
MINOR = "imaging=no_bleed disabling_deficit=no nihss=2 glucose=6mmol anticoagulant=no headache=no"
TIA = "imaging=no_bleed deficit_resolved=yes anticoagulant=no"
QUIET = "consciousness=alert headache=no vomiting=no anticoagulant=no neck_stiffness=no seizure=no prior_hemorrhage=no glucose=6mmol bp=150/90 hours_since_last_well=30"
ASPIRIN = "clinicians_decision_without_scan"


def advice(text, **options):
    return {item.id: item.message for item in assessed(text, **options).advice}


@pytest.mark.parametrize(
    ("findings", "present", "absent"),
    [
        ("", "call_stroke_center urgent_imaging no_antithrombotic_yet swallow_screen measure_glucose ask_vertigo_and_gait", "time_left"),
        ("onset_activity=on_waking hours_since_last_well=9", "call_stroke_center time_left", ""),
        ("hours_since_last_well=30", "late_presentation urgent_imaging", "call_stroke_center time_left"),
        ("anticoagulant=yes", "hold_anticoagulant prepare_reversal", "reverse_anticoagulant"),
        ("glucose=LO nihss=20", "treat_hypoglycemia call_stroke_center", "measure_glucose large_vessel_suspected"),
        ("bp=70/40 glucose=700mg", "treat_hypotension treat_hyperglycemia consider_dissection", ""),
        ("glucose=250mg fever=yes brainstem_signs=yes", "control_glucose consider_infection watch_airway", ""),
        ("glucose=6mmol glucose_was_low=yes deficit_resolved=yes", "reexamine_after_hypoglycemia", "consider_tia"),
        ("head_injury=yes fever=yes neck_or_chest_pain=yes pregnancy=yes", "consider_subdural consider_infection consider_dissection consider_venous_thrombosis", ""),
        ("pregnancy=yes seizure=yes bp=150/110", "treat_eclampsia treat_pressure_in_pregnancy", "pressure_before_scan consider_seizure"),
        ("fever=yes neck_stiffness=yes", "treat_meningitis scan_before_puncture", "lumbar_puncture"),
        # Without a scan
        (f"imaging=out_of_reach {QUIET}", f"{ASPIRIN} support_without_scan", "transfer urgent_imaging"),
        (f"imaging=unavailable {QUIET}", "transfer no_aspirin_before_transfer", ASPIRIN),
        ("imaging=out_of_reach", "no_aspirin_yet", ASPIRIN),
        ("imaging=unavailable seizure=yes", "transfer avoid_aspirin", ASPIRIN),
        ("imaging=pending bp=200/110", "prepare_to_lower_pressure", "pressure_before_scan"),
        ("imaging=pending bp=200/110 hours_since_last_well=30", "pressure_before_scan", ""),
        ("imaging=unavailable bp=250/140 consciousness=drowsy", "extreme_pressure_before_scan protect_airway", ""),
        ("imaging=unavailable consciousness=coma brainstem_signs=yes hours_since_last_well=2", "basilar_occlusion_before_scan transfer_for_thrombectomy", "transfer"),
        ("imaging=unavailable aphasia=yes gaze_deviation=yes nihss=21", "large_vessel_suspected large_vessel_or_bleed transfer_for_thrombectomy", "transfer"),
        ("imaging=unavailable vertigo=yes gait_ataxia=yes", "consider_posterior_stroke", "mri_for_posterior_stroke"),
        ("imaging=unavailable thunderclap=yes consciousness=coma anticoagulant=yes", "exclude_sah scan_before_puncture", "lumbar_puncture"),
        ("imaging=pending deficit_resolved=yes", "consider_tia no_antithrombotic_yet nice_differs_for_tia", "time_left"),
        # Reperfusion
        (TREATABLE, "consider_thrombolysis contraindications_not_checked thrombectomy_referral antiplatelet_timing find_the_cause", "urgent_imaging caution_pressure late_window_imaging"),
        (f"{TREATABLE} sbp=185 prior_hemorrhage=yes fever=yes head_injury=yes", "caution_pressure caution_history caution_endocarditis caution_head_injury", "antiplatelet_timing pressure_in_infarct"),
        (f"{TREATABLE} anticoagulant=yes", "caution_anticoagulant thrombectomy_referral", "consider_thrombolysis"),
        (f"{TREATABLE} anticoagulant=yes anticoagulant_worn_off=yes", "consider_thrombolysis caution_anticoagulant_worn_off", "caution_anticoagulant"),
        (f"{TREATABLE} neck_or_chest_pain=yes bp=85/50", "consider_dissection thrombolysis_waits_for_aorta", "consider_thrombolysis"),
        (f"{TREATABLE} neck_or_chest_pain=yes aortic_dissection_excluded=yes", "consider_thrombolysis consider_neck_dissection", "consider_dissection"),
        (f"{TREATABLE} glucose_mg_dl=600", "consider_thrombolysis caution_glucose", ""),
        (f"{TREATABLE} hours_since_last_well=0.5 onset_activity=on_waking", "confirm_last_well late_window_imaging", "consider_thrombolysis time_left"),
        (f"{TREATABLE} deficit_resolved=yes", "check_severity", "consider_thrombolysis consider_tia"),
        ("imaging=no_bleed onset_activity=on_waking", "late_window_imaging thrombectomy_referral", ""),
        ("imaging=no_bleed hours_since_last_well=9", "late_window_imaging thrombectomy_referral", "time_and_disability_unknown"),
        ("imaging=no_bleed consciousness=coma", "protect_airway basilar_occlusion", ""),
        ("imaging=no_bleed nihss=22", "large_vessel_suspected watch_for_swelling", ""),
        ("imaging=no_bleed hours_since_last_well=30 bp=240/130", "extreme_pressure_in_infarct", "thrombectomy_referral"),
        ("imaging=no_bleed hours_since_last_well=30 bp=190/100", "pressure_in_infarct", ""),
        # SAH after a clear scan
        (f"{TREATABLE} thunderclap=yes", "exclude_sah angiography_for_sah no_lumbar_puncture", "consider_thrombolysis antiplatelet_timing lumbar_puncture"),
        ("imaging=no_bleed thunderclap=yes nihss=0", "exclude_sah lumbar_puncture call_for_sah", "thrombectomy_referral find_the_cause"),
        ("imaging=no_bleed thunderclap=yes arm_weakness=no leg_weakness=no aphasia=no gait_ataxia=yes hours_since_last_well=2", "time_left thrombectomy_referral", ""),
        (f"{TREATABLE} headache=yes syncope=yes", "reconsider_sah caution_sah ask_how_fast_the_headache_peaked", "antiplatelet_timing"),
        (f"{TREATABLE} headache=yes thunderclap=no course=maximal hemianopia=yes arm_weakness=no leg_weakness=no aphasia=no", "consider_thrombolysis", "reconsider_sah"),
        ("imaging=no_bleed headache=yes thunderclap=no vomiting=yes arm_weakness=no leg_weakness=no aphasia=no hours_since_last_well=10 anticoagulant=no", "reconsider_sah antithrombotic_waits", "antiplatelet_timing start_antiplatelet"),
        # Minor stroke and TIA
        (f"{MINOR} af=no hours_since_last_well=2", "dual_antiplatelet no_thrombolysis_if_mild", "time_left antiplatelet_timing"),
        (f"{MINOR} af=no hours_since_last_well=40", "start_antiplatelet dual_antiplatelet_if_atherosclerotic", "dual_antiplatelet"),
        (f"{MINOR} af=no hours_since_last_well=80", "start_antiplatelet", "dual_antiplatelet dual_antiplatelet_if_atherosclerotic check_for_dual_antiplatelet"),
        (f"{MINOR} af=no nihss=5 hours_since_last_well=2", "dual_antiplatelet_if_atherosclerotic", "dual_antiplatelet"),
        (f"{MINOR} af=yes hours_since_last_well=2", "start_antiplatelet plan_anticoagulation", "dual_antiplatelet"),
        (f"{MINOR} hours_since_last_well=2", "start_antiplatelet check_for_dual_antiplatelet", "dual_antiplatelet"),
        (f"{MINOR} af=no nihss=0 vertigo=yes", "examine_vertigo antithrombotic_waits", "dual_antiplatelet"),
        (f"{TIA} af=no hours_since_last_well=3", "consider_tia dual_antiplatelet find_the_cause", "time_left call_stroke_center"),
        (f"{TIA} af=yes hours_since_last_well=3", "consider_tia anticoagulate_after_tia", "time_left dual_antiplatelet start_antiplatelet"),
        (f"{TIA} anticoagulant=yes", "review_anticoagulant no_added_antiplatelet", "hold_anticoagulant"),
        (f"{TIA} anticoagulant=", "antiplatelet_not_assessed", "start_antiplatelet"),
        (f"{MINOR} af=no hours_since_last_well=1 gait_ataxia=yes", "check_severity time_left thrombectomy_referral", "dual_antiplatelet no_thrombolysis_if_mild"),
        (f"{MINOR} nihss= hours_since_last_well=1 arm_weakness=yes aphasia=yes", "check_severity large_vessel_suspected", "start_antiplatelet"),
        (f"{MINOR} af=no disabling_deficit=yes hours_since_last_well=20", "late_window_imaging dual_antiplatelet_after_decision", "dual_antiplatelet"),
        (f"{TIA} af=yes nihss=5", "check_severity", "anticoagulate_after_tia"),
        (f"{TIA} af=yes bp=225/110", "antithrombotic_waits report_atrial_fibrillation", "anticoagulate_after_tia"),
        (f"{TIA} af=no valve_disease=yes", "examine_the_valve", "dual_antiplatelet"),
        # Swelling, the posterior circulation, and rarer causes
        ("imaging=no_bleed anticoagulant=no hours_since_last_well=40 nihss=24 consciousness=drowsy", "swelling_suspected antithrombotic_waits", "start_antiplatelet"),
        ("imaging=unavailable consciousness=drowsy vertigo=yes arm_weakness=yes", "basilar_occlusion_before_scan transfer_for_thrombectomy", "transfer"),
        (f"imaging=out_of_reach {QUIET} brainstem_signs=yes", "avoid_aspirin", ASPIRIN),
        ("imaging=out_of_reach hours_since_last_well=2 nihss=20", "call_for_advice occlusion_out_of_reach", "time_left large_vessel_suspected"),
        (f"{TREATABLE} neck_or_chest_pain=yes aortic_dissection_excluded=neck_only", "consider_thrombolysis", ""),
        (f"{TREATABLE} neck_or_chest_pain=yes aortic_dissection_excluded=neck_only bp=75/40", "consider_dissection", "consider_thrombolysis"),
        ("imaging=no_bleed fever=yes seizure=yes", "treat_meningitis treat_encephalitis", ""),
        # A bleed on the scan
        ("imaging=sah pregnancy=yes seizure=yes bp=170/112", "treat_eclampsia treat_pressure_in_pregnancy", "treat_seizure_in_bleed"),
        ("imaging=sah head_injury=yes", "sah_after_injury", "secure_aneurysm"),
        ("imaging=ich anticoagulant=yes seizure=yes antiplatelet=yes", "control_pressure_ich reverse_anticoagulant neurosurgical_referral treat_seizure_in_bleed no_platelets", "venous_bleed_exception call_stroke_center find_the_cause"),
        ("imaging=ich bp=228/122", "control_extreme_pressure_ich ask_anticoagulant_in_bleed", "control_pressure_ich"),
        ("imaging=ich bp=135/80 thunderclap=yes", "hold_pressure_ich angiography_in_bleed", "control_pressure_ich exclude_sah"),
        ("imaging=sah anticoagulant=no deficit_resolved=yes", "control_pressure secure_aneurysm neurosurgical_referral", "reverse_anticoagulant consider_tia"),
        ("imaging=other_bleed anticoagulant=yes", "agree_reversal refer_other_bleed", "reverse_anticoagulant neurosurgical_referral"),
    ],
)  # fmt: skip
def test_what_is_advised(findings, present, absent):
    given = advice(findings)
    assert set(present.split()) <= given.keys() and not given.keys() & absent.split()


@pytest.mark.parametrize(
    "change",
    ["imaging=pending", "imaging=out_of_reach", "hours_since_last_well=4.6", "hours_since_last_well=", "disabling_deficit=no",
     "disabling_deficit=", "glucose_mg_dl=59", "glucose_mg_dl=", "deficit_resolved=yes", "neck_stiffness=yes",
     "sentinel=yes headache=yes", "anticoagulant=yes", "neck_or_chest_pain=yes", "sbp=80", "onset_activity=on_waking",
     "fever=yes valve_disease=yes"],
)  # fmt: skip
def test_thrombolysis_needs_every_one_of_its_conditions(run, change):
    def printed(text):
        return run("diagnose", *map("=".join, dict(p.split("=") for p in text.split()).items())).out

    assert "Consider thrombolysis" in printed(TREATABLE)
    assert "Consider thrombolysis" not in printed(f"{TREATABLE} {change}")


@pytest.mark.parametrize(
    "change",
    ["imaging=unavailable", "imaging=pending", "hours_since_last_well=1.5", "bp=180/90", "bp=170/110", "prior_hemorrhage=yes",
     "anticoagulant=yes", "vomiting=yes", "head_injury=yes", "bp=150", *(f"{pair.partition('=')[0]}=" for pair in QUIET.split())],
)  # fmt: skip
def test_aspirin_without_a_scan_needs_every_one_of_its_conditions(run, change):
    def printed(text):
        return run("diagnose", *map("=".join, dict(p.split("=") for p in text.split()).items())).out

    assert "aspirin is the clinician's decision" in printed(f"imaging=out_of_reach {QUIET}")
    assert "clinician's decision" not in printed(f"imaging=out_of_reach {QUIET} {change}")


def test_a_step_names_the_answers_that_it_rests_on_until_they_are_known():
    assert (
        "Find out first: anticoagulant, BP, headache"
        in advice("imaging=no_bleed")["antiplatelet_timing"]
    )
    known = "imaging=no_bleed anticoagulant=no bp=150/90 headache=no neck_stiffness=no prior_hemorrhage=no"
    assert "Find out" not in advice(known)["antiplatelet_timing"]


def test_the_order_is_that_of_urgency_and_the_time_left_is_shown():
    given = advice("consciousness=coma glucose=2mmol hours_since_last_well=3.25")
    assert list(given)[:4] == [
        "protect_airway",
        "treat_hypoglycemia",
        "call_stroke_center",
        "time_left",
    ]
    assert given["time_left"].startswith("3 h 15 min since last known well. Treat as fast as")
    assert "only 45 min is left" in advice("hours_since_last_well=3.75")["time_left"]


def test_a_thunderclap_is_asked_as_a_peak_within_five_minutes(run):
    assert "thunderclap (peak in 5 min)" in run("", stdin="\n" * 8).out
    assert "within 5 minutes?" in run("--all", stdin="\n" * 40).out


@pytest.mark.parametrize("findings", ["imaging=pending", "imaging=no_bleed thunderclap=yes"])
def test_an_edited_condition_cannot_unlock_a_treatment(edited_knowledge, findings):
    old = "    when: {all: [{meets: thrombolysis_open}, {meets: treatable}]}\n"
    loose = load_knowledge(edited_knowledge("advice/60-reperfusion.yaml", old, ""))
    assert "consider_thrombolysis" in advice("imaging=no_bleed", knowledge=loose)
    assert "consider_thrombolysis" not in advice(findings, knowledge=loose)


def test_advice_does_not_depend_on_the_odds(knowledge):
    for scan in ("pending", "unavailable", "out_of_reach", "no_bleed"):
        for prior in knowledge.priors:
            assert advice(
                f"imaging={scan} dm=yes smoking=yes bruit=yes prior_tia=yes", prior=prior
            ) == advice(f"imaging={scan}")


def test_advice_and_rosier_reach_the_screen_the_note_and_json(run):
    assert run("diagnose --json").json["advice"][0].keys() == {
        "id",
        "message",
        "source",
        "protocol",
    }
    result = run("diagnose --json thunderclap=yes syncope=yes seizure=yes glucose=LO").json
    assert [line["id"] for line in result["pinned"]][:2] == [
        "treat_hypoglycemia",
        "thunderclap_headache",
    ]
    assert run("diagnose --json syncope=yes seizure=yes").json["rosier"]["max"] == 3
    text = run("", stdin="\n").out
    assert text.index("Call the stroke center now") < text.index("What has brain imaging shown?")
    assert "CT or MRI now" in text.partition("Note for the chart")[2]
    why = run("diagnose --why").out
    assert "ROSIER -2 to 5" in why and "only imaging excludes a bleed. [1]" in why
    assert "[1] AHA/ASA 2026" in why
