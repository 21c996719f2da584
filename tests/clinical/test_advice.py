import re
from random import Random

import numpy as np
import pytest

from microstroke import load_knowledge
from microstroke.inference.advice import applying_advice
from microstroke.knowledge.cases import Cases
from tests.helpers import assessed

TREATABLE = "imaging=no_bleed hours_since_last_well=2 disabling_deficit=yes glucose_mg_dl=100"
TREATMENTS = {"consider_thrombolysis", "antiplatelet_timing"}


def advice(text):
    return {item.id: item.message for item in assessed(text).advice}


@pytest.mark.parametrize(
    ("findings", "present", "absent"),
    [
        ("", "call_stroke_center urgent_imaging no_antithrombotic_yet swallow_screen measure_glucose ask_vertigo_and_gait", "time_left"),
        ("onset_activity=on_waking hours_since_last_well=9", "call_stroke_center time_left", ""),
        ("hours_since_last_well=30", "late_presentation urgent_imaging", "call_stroke_center time_left"),
        ("anticoagulant=yes", "hold_anticoagulant", "reverse_anticoagulant"),
        ("glucose=LO", "treat_hypoglycemia", "measure_glucose"),
        ("seizure=yes deficit_resolved=yes", "consider_seizure consider_tia", "antiplatelet_timing"),
        ("head_injury=yes fever=yes neck_or_chest_pain=yes pregnancy=yes", "consider_subdural consider_infection consider_dissection consider_venous_thrombosis", ""),
        ("vertigo=yes imaging=no_bleed", "consider_posterior_stroke", "ask_vertigo_and_gait"),
        ("imaging=unavailable af=yes", "transfer clinicians_decision_without_scan", "avoid_aspirin urgent_imaging"),
        ("imaging=unavailable seizure=yes", "transfer avoid_aspirin", "clinicians_decision_without_scan"),
        (TREATABLE, "consider_thrombolysis caution_history_unknown contraindications_not_checked thrombectomy_referral antiplatelet_timing find_the_cause", "urgent_imaging caution_pressure"),
        (f"{TREATABLE} sbp=185 anticoagulant=yes prior_hemorrhage=yes fever=yes", "caution_pressure caution_anticoagulant caution_history caution_endocarditis", "antiplatelet_timing"),
        (f"{TREATABLE} thunderclap=yes", "exclude_sah", "consider_thrombolysis antiplatelet_timing caution_anticoagulant"),
        (f"{TREATABLE} headache=yes syncope=yes", "reconsider_sah", "antiplatelet_timing"),
        (f"{TREATABLE} sentinel=yes headache=no", "reconsider_sah", "antiplatelet_timing"),
        ("imaging=sah deficit_resolved=yes", "secure_aneurysm", "consider_tia"),
        ("imaging=unavailable pregnancy=yes", "avoid_aspirin", "clinicians_decision_without_scan"),
        ("imaging=no_bleed hours_since_last_well=30 bp=240/130", "pressure_in_infarct", "thrombectomy_referral"),
        ("imaging=no_bleed headache=yes thunderclap=no nihss=0 course=maximal", "reconsider_sah", "antiplatelet_timing"),
        ("imaging=no_bleed headache=yes", "ask_how_fast_the_headache_peaked time_and_disability_unknown", ""),
        ("imaging=unavailable headache=yes", "avoid_aspirin", "clinicians_decision_without_scan"),
        ("bp=70/40 glucose=700mg", "treat_hypotension treat_hyperglycemia", ""),
        ("imaging=no_bleed anticoagulant=yes hours_since_last_well=9", "hold_anticoagulant late_window_imaging", "prepare_reversal time_and_disability_unknown"),
        ("glucose=6mmol glucose_was_low=yes deficit_resolved=yes", "reexamine_after_hypoglycemia", "consider_tia"),
        ("imaging=no_bleed consciousness=coma", "protect_airway basilar_occlusion", ""),
        ("imaging=ich anticoagulant=yes", "control_pressure_ich reverse_anticoagulant neurosurgical_referral", "call_stroke_center find_the_cause"),
        ("imaging=sah anticoagulant=no", "control_pressure secure_aneurysm neurosurgical_referral", "reverse_anticoagulant"),
    ],
)  # fmt: skip
def test_what_is_advised(findings, present, absent):
    given = advice(findings)
    assert set(present.split()) <= given.keys() and not given.keys() & absent.split()


@pytest.mark.parametrize(
    "change",
    ["imaging=pending", "hours_since_last_well=4.6", "hours_since_last_well=", "disabling_deficit=no", "disabling_deficit=",
     "glucose_mg_dl=59", "glucose_mg_dl=", "deficit_resolved=yes", "neck_stiffness=yes", "sentinel=yes headache=yes"],
)  # fmt: skip
def test_thrombolysis_needs_every_one_of_its_conditions(change):
    assert "consider_thrombolysis" not in advice(f"{TREATABLE} {change}")


def test_the_order_is_that_of_urgency_and_the_time_left_is_shown():
    given = advice("consciousness=coma glucose=2mmol hours_since_last_well=3.25")
    assert list(given)[:4] == [
        "protect_airway",
        "treat_hypoglycemia",
        "call_stroke_center",
        "time_left",
    ]
    assert "window: 1 h 15 min; in the thrombectomy window: 20 h 45 min" in given["time_left"]
    assert "thrombolysis window: closed" in advice("hours_since_last_well=5")["time_left"]


def test_no_answers_whatever_unlock_a_treatment_without_a_clear_scan_or_past_an_sah_warning(
    knowledge,
):
    random, count, findings = np.random.default_rng(0), 200_000, knowledge.questionnaire.findings
    columns = {
        name: (random.integers(0, f.code_count, count) * (random.random(count) < 0.6)).astype(
            f.dtype
        )
        for name, f in findings.items()
    }
    columns["imaging"] = random.choice(
        [0, *map(findings["imaging"].read, findings["imaging"].options)], count
    ).astype(np.uint8)
    columns["hours_since_last_well"] //= 100
    cases = knowledge.questionnaire.with_implied(Cases(count, columns))
    applies = applying_advice(knowledge, cases, list(knowledge.advice.items))

    def answered(name, value):
        return cases[name] == findings[name].read(value)

    allowed = (
        answered("imaging", "no_bleed")
        & ~answered("thunderclap_headache", "yes")
        & ~answered("neck_stiffness", "yes")
    )
    for item in knowledge.advice.items:
        if TREATMENTS & {item.id, item.goes_with}:
            assert applies[item.id].any() and not (applies[item.id] & ~allowed).any(), item.id
    assert not (applies["avoid_aspirin"] & applies["clinicians_decision_without_scan"]).any()


def test_only_guarded_items_recommend_such_a_drug_and_none_gives_a_dose(knowledge):
    recommends = re.compile(
        r"(?<!not )\b(consider|start|give) (an? )?(thrombolysis|antiplatelet|aspirin|anticoagula|antithromb)",
        re.I,
    )
    assert {
        item.id for item in knowledge.advice.items if recommends.search(item.message)
    } == TREATMENTS
    for item in knowledge.advice.items:
        assert item.needs_bleed_excluded == (item.id in TREATMENTS)
        assert not re.search(r"eligible|\bmg\b", item.message)
        assert re.search(r"\b20\d\d\b", knowledge.sources[item.source].partition(",")[0])


def test_an_edited_condition_cannot_unlock_a_treatment(edited_knowledge):
    loose = load_knowledge(edited_knowledge("advice.yaml", "      - disabling_deficit: yes\n", ""))
    for imaging, expected in (("no_bleed", True), ("pending", False)):
        result = assessed(
            f"imaging={imaging} hours_since_last_well=1 glucose=6mmol", knowledge=loose
        )
        assert ("consider_thrombolysis" in [item.id for item in result.advice]) == expected


def test_advice_does_not_depend_on_the_odds(knowledge):
    findings = Random(0).sample(
        ["af=yes", "aphasia=yes", "diabetes=yes", "prior_tia=yes", "nihss=3"], 3
    )
    for scan in ("pending", "unavailable", "no_bleed"):
        assert advice(f"imaging={scan} {' '.join(findings)}") == advice(f"imaging={scan}")


def test_advice_and_rosier_reach_the_screen_the_note_and_json(run):
    assert run("diagnose --json").json["advice"][0].keys() == {"id", "message", "source"}
    result = run("diagnose --json thunderclap=yes syncope=yes seizure=yes").json
    assert (result["rosier"]["min"], result["rosier"]["max"]) == (-2, 3) and result["warnings"]
    text = run("").out
    assert text.index("Call the stroke center now") < text.index("What has brain imaging shown?")
    for part in text.split("Note for the chart"):
        assert "ROSIER -2 to 5" in part and "only imaging excludes a bleed. [AHA/ASA 2026]" in part
