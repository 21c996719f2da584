"""What holds of the advice for every living patient, checked on 300,000 random, often absurd ones.

The expectations are written from the raw answers, and share no condition with the advice.
"""

import re

import numpy as np
import pytest

from microstroke.inference.advice import find_applying_advice
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.findings import Choice

COUNT = 300_000
BATCH = 10_000  # in one of this size, each named condition is worked out once
OFFERS = [
    "consider_thrombolysis",
    "dual_antiplatelet",
    "start_antiplatelet",
    "anticoagulate_after_tia",
]
START_NOW = OFFERS[1:]
GUARDED = [*OFFERS, "antiplatelet_timing", "antiplatelet_not_assessed", "plan_anticoagulation"]
NUMBERS = {
    "hours_since_last_well": [0.5, 3, 4.5, 4.6, 12, 24, 25, 80],
    "systolic_bp": [80, 120, 140, 150, 165, 180, 185, 221],
    "diastolic_bp": [50, 70, 80, 90, 100, 110, 125],
    "nihss": [0, 1, 3, 4, 6, 15],
    "glucose_mg_dl": [40, 90, 100, 110, 120, 130, 250, 500],
    "age": [30, 60, 80],
    "limb_power": [0, 2, 3, 4, 5, 5, 5, 5],
    "gcs": [3, 8, 13, 15, 15, 15, 15, 15],
    "inr": [1, 1.1, 1.2, 1.7, 2.5],
    "hours_since_found": [1, 6, 6, 30],
    "spells": [1, 1, 1, 3],
    "prior_mrs": [0, 0, 1, 4],
    "aspects": [2, 5, 8, 10],
    "ich_volume_ml": [5, 20, 60],
    "hours_since_last_dose": [2, 12, 30, 60],
}
# Few patients have got this far, and each of these settles much of the advice.
RARE = ("thrombolytic", "no_thrombolysis_reason", "destination", "occlusion_site", "bedside_check")
COMMON = (
    "deficit_resolved",
    "disabling_deficit",
    "arm_weakness",
    "prior_infarct",
    "atrial_fibrillation",
)


class Patients:
    def __init__(self, knowledge):
        self.findings, random = knowledge.questionnaire.findings, np.random.default_rng(0)
        known, ill = random.choice([0.3, 0.9, 1], COUNT), random.choice([0.03, 0.1, 0.4], COUNT)
        columns = {}
        for name, finding in self.findings.items():
            if name in knowledge.questionnaire.yes_no:
                codes = np.where(random.random(COUNT) < (0.5 if name in COMMON else ill), 1, 2)
            elif name in knowledge.questionnaire.events:
                times = np.resize([finding.read(ago) for ago in ("20m", "3h", "30h")], COUNT)
                codes = (random.random(COUNT) < 0.02) * times
            elif name == "consciousness":
                codes = random.choice([1, 1, 1, 1, 2, 3, 4, 6], COUNT)
            elif name in NUMBERS or isinstance(finding, Choice):
                values = NUMBERS.get(name) or [
                    *(option for option in finding.options if option != "died"),
                    *["no_bleed"] * 4 * (name == "imaging"),
                ]
                codes = random.choice([finding.read(str(value)) for value in values], COUNT)
                codes = codes * (random.random(COUNT) < (0.04 if name in RARE else 1))
            else:
                continue
            columns[name] = (codes * (random.random(COUNT) < known)).astype(finding.dtype)
        self.cases = knowledge.questionnaire.add_implied(Cases(COUNT, columns))
        parts = [self.cases.take(slice(start, start + BATCH)) for start in range(0, COUNT, BATCH)]
        found = [find_applying_advice(knowledge, part) for part in parts]
        self._applies = {name: np.concatenate([each[name] for each in found]) for name in found[0]}

    def told(self, *items):
        return np.any([self._applies[item] for item in items], axis=0)

    def has(self, name, *values):
        return np.isin(self.cases[name], [self.findings[name].read(v) for v in values or ["yes"]])

    def number(self, name):
        """NaN where unknown, which fails every comparison."""
        return self.findings[name].decode(self.cases[name]).round(6)


@pytest.fixture(scope="module")
def p(knowledge):
    return Patients(knowledge)


def never(first, second):
    assert first.any() and second.any()
    assert not (rows := np.flatnonzero(first & second)).size, f"patients {rows[:5]} of {rows.size}"


def always(first, second):
    never(first, ~second)


def suspected_sah(p):
    signs = p.has("thunderclap_headache") | p.has("neck_stiffness")
    signs |= p.has("sentinel_headache") & p.has("headache")
    return signs & ~(p.has("sah_excluded") & p.has("imaging", "no_bleed"))


def too_late(p):
    return (p.number("hours_since_last_well") > 24) & ~(p.number("hours_since_found") <= 4.5)


def vessels_seen(p):
    return (p.cases["occlusion_site"] != 0) | (p.number("puncture_time") >= 0)


def bleed_shown(p):
    return p.has("imaging", "ich", "sah", "other_bleed")


def not_alert(p):
    return p.has("consciousness", "drowsy", "coma", "drowsy|coma")


def low_glucose(p):
    return (p.number("glucose_mg_dl") < 60) | p.has("glucose_reads_lo")


def test_every_step_can_be_reached(p, knowledge):
    unreached = [item.id for item in knowledge.advice.items if not p.told(item.id).any()]
    # These take two readings, and these patients have one.
    assert unreached == ["grave_sign_has_passed", "pressure_was_over"]


def test_no_answers_whatever_unlock_a_treatment_without_a_clear_scan_or_past_an_sah_warning(p):
    always(p.told(*GUARDED), p.has("imaging", "no_bleed") & ~suspected_sah(p))


def test_an_earlier_clear_scan_unlocks_nothing_after_the_drug_or_a_worsening(p):
    is_since_scan = p.has("thrombolysis_given") & ~p.has("scanned_since_thrombolysis")
    never(p.told(*GUARDED), p.has("worsened") | is_since_scan)


def test_only_guarded_items_recommend_such_a_drug_and_none_gives_a_dose(knowledge):
    drug = "(thrombolysis|antiplatelet|aspirin|anticoagula|antithromb)"
    recommends = re.compile(
        rf"(?<!not )\b(consider|start|give) (an? |one |two |dual )?{drug}", re.I
    )
    texts = {
        item.id: " ".join(f"{each.message} {each.pinned}" for each in (item, *item.wordings))
        for item in knowledge.advice.items
    }
    assert {name for name, text in texts.items() if recommends.search(text)} == set(OFFERS)
    assert {item.id for item in knowledge.advice.items if item.needs_bleed_excluded} == set(GUARDED)
    assert not re.search(r"eligible|\d ?(mg|g|units|mL)\b(?!/dL)", " ".join(texts.values()))


def test_thrombolysis_is_never_offered_past_anything_known_to_forbid_it(p):
    offered = p.told("consider_thrombolysis")
    always(offered, p.number("hours_since_last_well") <= 4.5)
    severe = (p.number("nihss") > 5) | (p.number("limb_power") <= 3) | not_alert(p)
    always(offered, p.has("disabling_deficit") | p.has("disabling_on_review") | severe)
    never(offered, p.has("disabling_deficit", "no") & ~p.has("disabling_on_review"))
    never(offered, (p.number("inr") > 1.7) | p.has("impaired_clotting") | p.has("endocarditis"))
    aorta = p.has("neck_or_chest_pain") & ~p.has(
        "aortic_dissection_excluded", "neck_only", "yes|neck_only"
    )
    aorta = (aorta | (p.number("systolic_bp") < 90)) & ~p.has("aortic_dissection_excluded")
    is_warfarin, last_dose = (
        p.has("anticoagulant_drug", "warfarin"),
        p.number("hours_since_last_dose"),
    )
    worn_off = (p.has("anticoagulant_worn_off") & ~is_warfarin) | p.has("anticoagulant_level_safe")
    worn_off |= np.where(is_warfarin, p.number("inr") <= 1.7, last_dose > 48)
    worn_off |= p.has("anticoagulant_drug", "heparin") & (last_dose > 24)
    drug = p.has("anticoagulant") & ~worn_off
    woke = p.has("onset_activity", "on_waking") & ~p.has("seen_well_before_sleep")
    never(offered, aorta | drug | woke | low_glucose(p) | p.has("deficit_resolved"))
    never(p.told("late_window_imaging"), aorta | drug | suspected_sah(p))


def test_thrombolysis_always_comes_with_thrombectomy_and_below_it(p, knowledge):
    always(
        p.told("consider_thrombolysis") & ~p.has("monocular_visual_loss") & ~vessels_seen(p),
        p.told("thrombectomy_referral") & p.told("contraindications_not_checked"),
    )
    order = [item.id for item in knowledge.advice.items]
    for item in ("thrombectomy_referral", "large_vessel_suspected", "basilar_occlusion"):
        assert order.index(item) < order.index("consider_thrombolysis")


def test_no_step_offers_a_drug_that_another_forbids(p):
    no_thrombolysis = p.told(
        "exclude_sah",
        "consider_dissection",
        "no_thrombolysis_if_mild",
        "caution_anticoagulant",
        "no_antithrombotic_yet",
        "no_thrombolysis_in_endocarditis",
        "neurosurgical_referral",
        "consider_cord_lesion",
    )
    never(p.told("consider_thrombolysis", "late_window_imaging"), no_thrombolysis)
    no_antithrombotic = p.told(
        "exclude_sah",
        "consider_dissection",
        "reconsider_sah",
        "ask_how_fast_the_headache_peaked",
        "treat_hypoglycemia",
        "check_severity",
        "hold_anticoagulant",
        "consider_cord_lesion",
        "consider_amyloid_spells",
        "consider_venous_thrombosis",
        "scan_again",
    )
    never(p.told(*START_NOW, "clinicians_decision_without_scan"), no_antithrombotic)
    reperfusion = "consider_thrombolysis time_and_disability_unknown late_window_imaging time_left"
    never(p.told(*START_NOW), p.told(*reperfusion.split()))
    unagreed = p.told(*START_NOW) & ~p.has("antithrombotic_agreed")
    never(unagreed, p.told("treat_meningitis", "basilar_occlusion"))


def test_no_antithrombotic_is_started_on_an_unknown_that_could_forbid_it(p):
    always(p.told(*START_NOW, "clinicians_decision_without_scan"), p.has("anticoagulant", "no"))
    always(
        p.told("dual_antiplatelet", "dual_antiplatelet_if_atherosclerotic"),
        p.has("atrial_fibrillation", "no"),
    )
    never(
        p.told(*START_NOW) & ~p.has("antithrombotic_agreed"),
        p.has("prior_hemorrhage") | p.has("head_injury") | (p.number("systolic_bp") >= 220),
    )


def test_nothing_more_is_offered_after_thrombolysis(p):
    never(
        p.has("thrombolysis_given"), p.told(*OFFERS, "late_window_imaging", "pressure_in_infarct")
    )


def test_two_antiplatelets_are_for_a_recent_minor_stroke_or_tia(p):
    dual = p.told("dual_antiplatelet")
    always(dual, p.has("deficit_resolved") | (p.number("nihss") <= 3))
    never(dual, (p.number("hours_since_last_well") > 24) | not_alert(p) | p.has("recent_mi"))
    is_open = ~(p.number("hours_since_last_well") > 4.5) & ~p.has("reperfusion_declined")
    never(dual & is_open, p.has("disabling_deficit"))


def test_aspirin_without_a_scan_is_open_only_where_none_can_be_had_and_nothing_warns(p):
    allowed = p.has("imaging", "out_of_reach") & (p.number("hours_since_last_well") > 4.5)
    allowed &= (
        (p.number("systolic_bp") < 180)
        & (p.number("diastolic_bp") < 110)
        & p.has("consciousness", "alert")
    )
    for name in (
        "headache",
        "vomiting",
        "anticoagulant",
        "neck_stiffness",
        "seizure",
        "prior_hemorrhage",
    ):
        allowed &= p.has(name, "no")
    always(p.told("clinicians_decision_without_scan"), allowed)


def test_a_lumbar_puncture_follows_a_clear_scan_in_a_patient_fit_for_it(p):
    always(p.told("lumbar_puncture"), p.has("imaging", "no_bleed"))
    never(p.told("lumbar_puncture"), p.has("anticoagulant") | not_alert(p) | p.has("arm_weakness"))


def test_no_step_contradicts_the_scan(p):
    before_a_scan = p.told(
        "urgent_imaging",
        "transfer",
        "transfer_for_thrombectomy",
        "consider_subdural",
        "prepare_reversal",
        "large_vessel_or_bleed",
        "basilar_occlusion_before_scan",
        "pressure_before_scan",
        "extreme_pressure_before_scan",
        "scan_before_puncture",
    )
    never(before_a_scan, bleed_shown(p) | p.has("imaging", "no_bleed"))
    for_an_infarct = p.told(
        "thrombectomy_referral",
        "late_window_imaging",
        "pressure_for_reperfusion",
        "pressure_in_infarct",
        "extreme_pressure_in_infarct",
        "pressure_after_tia",
        "mri_for_posterior_stroke",
        "find_the_cause",
        "watch_for_swelling",
    )
    always(for_an_infarct, p.has("imaging", "no_bleed"))
    never(
        p.told(
            "time_left",
            "large_vessel_suspected",
            "consider_tia",
            "exclude_sah",
            "call_stroke_center",
        ),
        bleed_shown(p),
    )


def test_no_step_contradicts_the_clock(p):
    hours = p.number("hours_since_last_well")
    never(p.told("time_left"), too_late(p))
    never(
        p.told("time_left"), p.told("consider_tia", "no_thrombolysis_if_mild", "confirm_last_well")
    )
    never(
        p.told("call_stroke_center", "large_vessel_suspected", "thrombectomy_referral"), too_late(p)
    )
    never(
        p.told(
            "time_and_disability_unknown", "caution_anticoagulant", "thrombolysis_waits_for_aorta"
        ),
        hours > 4.5,
    )
    never(p.told("late_window_imaging"), p.told("consider_thrombolysis"))


def test_an_unknown_never_closes_reperfusion(p):
    nothing_against = (
        p.has("imaging", "no_bleed") & ~(p.number("hours_since_last_well") > 24) & ~low_glucose(p)
    )
    nothing_against &= (
        ~p.has("deficit_resolved") & ~p.has("disabling_deficit", "no") & ~suspected_sah(p)
    )
    for name in (
        "reperfusion_declined",
        "monocular_visual_loss",
        "forehead_weak",
        "thrombolysis_given",
    ):
        nothing_against &= ~p.has(name)
    nothing_against &= ~((p.number("hours_since_last_well") > 9) & (p.number("nihss") <= 5))
    nothing_against &= ~(p.has("thunderclap_headache") & (p.number("nihss") == 0))
    always(nothing_against & ~vessels_seen(p), p.told("thrombectomy_referral"))


def test_a_low_pressure_is_never_lowered_and_a_high_one_always_has_a_step(p, knowledge):
    steps = {item.id for item in knowledge.advice.items if item.topic == "pressure"}
    steps.add("treat_pressure_in_pregnancy")
    never(p.number("systolic_bp") < 90, p.told(*steps - {"treat_hypotension"}))
    always(p.number("systolic_bp") >= 180, p.told(*steps))


def test_whatever_cannot_wait_is_pinned(p, knowledge):
    def pinned(words):
        return p.told(
            *(
                item.id
                for item in knowledge.advice.items
                if all(re.search(words, each.pinned, re.I) for each in (item, *item.wordings))
            )
        )

    assert pinned(r"\bcall (the|a|neuro)|(receiving|its) team").all()
    always(not_alert(p), pinned("airway"))
    always(bleed_shown(p), pinned("neurosurgery"))
    always(bleed_shown(p) & ~p.has("anticoagulant", "no"), pinned("revers"))
    always(p.has("imaging", "ich") & ~(p.number("systolic_bp") < 150), pinned("lower"))
    always(p.has("imaging", "unavailable"), pinned("transfer"))
    severe = (p.number("nihss") >= 10) | p.has("consciousness", "coma")
    open_to_it = ~bleed_shown(p) & ~low_glucose(p) & ~(p.number("hours_since_last_well") > 24)
    open_to_it &= ~p.has("occlusion_site", "none") & ~(p.number("puncture_time") >= 0)
    open_to_it &= ~p.has("reperfusion_declined") & ~p.told(
        "bleed_after_thrombolysis", "consider_cord_lesion"
    )
    always(
        severe & open_to_it & ~p.has("imaging", "out_of_reach"),
        pinned("thrombectomy center|offer.* thrombectomy"),
    )


def test_everyone_is_told_something_about_antithrombotics(p, knowledge):
    steps = [item.id for item in knowledge.advice.items if item.topic == "antithrombotic"]
    assert p.told(*steps, "exclude_sah", "neurosurgical_referral", "refer_other_bleed").all()


BARS = ("recent_brain_surgery", "brain_tumor", "amyloid_therapy", "impaired_clotting", "active_bleeding")  # fmt: skip


def test_whatever_bars_thrombolysis_raises_an_alarm_once_it_is_begun(p):
    barred = np.any([p.has(name) for name in (*BARS, "endocarditis")], 0)
    barred |= p.has("extensive_hypodensity") & ~p.has("scanned_since_thrombolysis")
    fresh = p.has("anticoagulant_drug", "apixaban") & (p.number("hours_since_last_dose") <= 12)
    barred |= fresh & p.has("anticoagulant") & ~p.has("anticoagulant_level_safe")
    barred |= suspected_sah(p) | (p.number("inr") > 1.7)
    alarm = p.told("bleed_after_thrombolysis", "stop_thrombolysis")
    always(p.has("thrombolysis_given") & barred, alarm)


def test_endocarditis_and_bleeding_are_treated_and_not_only_bars(p):
    always(p.has("endocarditis"), p.told("treat_endocarditis"))
    bleeding = p.told("treat_bleeding", "stop_thrombolysis", "bleed_after_thrombolysis")
    always(p.has("active_bleeding"), bleeding)


def test_no_agreement_orders_two_antiplatelets_for_a_patient_who_may_bleed(p):
    risks = (*BARS, "recent_bleed", "prior_hemorrhage", "head_injury")
    two = "dual_antiplatelet dual_antiplatelet_if_atherosclerotic dual_antiplatelet_after_decision"
    never(p.told(*two.split()), np.any([p.has(name) for name in risks], 0))
    never(p.told(*START_NOW) & ~p.has("antithrombotic_agreed"), p.has("brain_tumor"))


def test_spreading_spells_get_no_drug_unwarned_unless_the_patient_is_known_to_be_young(p):
    spells = p.has("spreading_symptoms") & (p.number("spells") > 1) & ~p.has("amyloid_excluded")
    spells &= ~(p.number("age") < 55)
    never(spells, p.told(*START_NOW))
    always(spells & p.told("consider_thrombolysis"), p.told("caution_amyloid"))
