"""A step says the result for this patient, and each kind of patient gets the plan of that kind."""

import re
from random import Random

import pytest

from microstroke import InputError, load_knowledge
from tests.clinical.patients import draw, pinned, read, result, steps
from tests.consultation.physician import PATIENTS, work_up

TIA = "CLEAR PLAIN H=2 deficit_resolved=yes"
LOW_RISK = f"{TIA} NO_CORTEX age=50 bp=120/70 diabetes=no sensory_loss=yes deficit_duration=under_10_minutes dysarthria=no face_weakness=no arm_weakness=no leg_weakness=no"


@pytest.mark.parametrize(
    ("patient", "said", "unsaid"),
    [
        # Values in place of rules
        ("CLEAR WEAK H=2 thrombolysis_given=yes bp=182/100", "BP 182/100 is over the limit after", "STOP"),
        ("CLEAR WEAK H=2 thrombolysis_given=yes bp=150/80", "keep the pressure under 180/105", "over the limit"),
        ("CLEAR WEAK H=2 thrombolysis_given=yes bp=78/40", "BP 78/40: STOP any infusion", "No thrombolysis"),
        ("imaging=pending WEAK H=1 bp=192/104", "192/104 is over the limit.*have the drug ready", ""),
        ("CLEAR WEAK H=1 anticoagulant=apixaban hours_since_last_dose=72", "(?s)Consider thrombolysis.*apixaban 72 h ago, over 48 h", "No thrombolysis"),
        ("CLEAR WEAK H=1 anticoagulant=edoxaban hours_since_last_dose=4", "edoxaban 4 h ago, within 48 h: no thrombolysis", "Consider thrombolysis"),
        ("CLEAR WEAK H=1 anticoagulant=apixaban hours_since_last_dose=2 anticoagulant_worn_off=yes", "Recorded as worn off, but", "Consider thrombolysis"),
        ("CLEAR WEAK H=1 anticoagulant=warfarin inr=2.6", "No thrombolysis: INR 2.6", "platelets"),
        ("CLEAR WEAK H=9 onset_activity=on_waking hours_since_found=1", "Found 1 h ago", "closed"),
        ("CLEAR H=2 nihss=25", "Consider thrombolysis", "not assessed"),
        ("CLEAR PLAIN MINOR H=2", "NIHSS 2: start two antiplatelets", "TIA|unless"),
        (LOW_RISK, "start one antiplatelet", "two|Admit"),
        (f"{TIA} age=70 arm_weakness=yes", "start two antiplatelets", "or more"),
        ("CLEAR PLAIN MINOR H=200 atrial_fibrillation=yes", "8 days ago: anticoagulation is due", ""),
        ("CLEAR PLAIN NO_CORTEX WEAK nihss=4 H=20", "Start an antiplatelet now", "thrombectomy|reperfusion"),
        ("CLEAR PLAIN NO_CORTEX WEAK nihss=4 H=10 onset_activity=on_waking hours_since_found=6", "may still be possible", "Start"),
        ("CLEAR PLAIN MINOR nihss=4 H=2 known_stenosis=yes", "make it two antiplatelets", "if atherosclerosis"),
        ("imaging=pending WEAK worsened=yes", "has worsened: call again", "repeat"),
        # Bleeds
        ("imaging=ich anticoagulant=dabigatran hours_since_last_dose=60", "60 h ago: idarucizumab", ""),
        ("imaging=ich anticoagulant=warfarin inr=1.1", "INR 1.1: .* needs no reversal", "PCC|worn off"),
        ("imaging=ich anticoagulant=warfarin inr=1.5", "INR 1.5: IV vitamin K, and PCC is reasonable", "worn off"),
        ("imaging=ich anticoagulant=warfarin inr=3.8", "INR 3.8: four-factor PCC", "platelets|venous"),
        ("imaging=ich anticoagulant=warfarin", "reverse the anticoagulant now", "INR"),
        ("imaging=ich anticoagulant=apixaban hours_since_last_dose=100", "100 h ago: stop it", "PCC"),
        ("imaging=ich anticoagulant_drug=heparin pregnancy=yes", "may be venous thrombosis", ""),
        ("imaging=ich anticoagulant=no impaired_clotting=yes antiplatelet=yes", "Impaired clotting: correct it now", "not transfused"),
        ("imaging=ich anticoagulant=no inr=3", "INR 3: correct it now", ""),
        ("imaging=ich bp=218/110 H=2", "no more than 60", "140 within the hour"),
        ("imaging=ich bp=218/110 H=120", "gradually", "within the hour"),
        ("imaging=ich pregnancy=yes bp=145/115", "(?s)145/115 is severe.*130-150", ""),
        ("imaging=ich gait_ataxia=yes gcs=9 falling_consciousness=yes", "cerebellar, this patient needs surgery", ""),
        ("imaging=sah bp=230/130 gcs=15", "(?s)WFNS grade 1.*lower it gradually.*nimodipine.*Analgesia", "steady"),
        # Kinds of patient
        (f"{TIA} age=78 sensory_loss=yes spreading_symptoms=yes repeated_same_tia=yes atrial_fibrillation=yes", "amyloid angiopathy.*MRI before", "[Ss]tart|migraine"),
        (f"{TIA} age=30 sensory_loss=yes spreading_symptoms=yes", "migraine", "amyloid"),
        (f"{LOW_RISK} spells=3", "(?s)Crescendo TIA, 3 spells in a week: admit.*CT angiography now.*vascular surgery.*two antiplatelets", ""),
        (f"{LOW_RISK} spells=1 repeated_same_tia=yes", "Possible TIA", "rescendo"),
        (f"{TIA} aphasia=yes", "CT angiography now", ""),
        ("CLEAR PLAIN MINOR H=20 age=28 headache=yes thunderclap_headache=no seizure=yes", "Venous thrombosis.*venogram", "[Ss]tart"),
        ("CLEAR H=30 pregnancy=yes headache=yes seizure=yes bp=172/112", "(?s)Plan:\n- Treat the seizure as eclampsia: magnesium.*PRES or RCVS.*venogram", "carotid"),
        ("CLEAR WEAK H=1 pregnancy=yes bp=195/115", "(?s)30-60 minutes.*under 185/110", ""),
        ("CLEAR H=2 side=both leg_weakness=yes arm_weakness=no limb_power=1 disabling_deficit=yes", "Plan:\n- Both legs are weak: spinal cord or aorta", "Consider thrombolysis|territory: brainstem"),
        ("CLEAR PLAIN H=3 vertigo=yes brainstem_signs=yes nihss=1 disabling_deficit=no", "CT angiography now", "Basilar"),
        ("CLEAR H=500 brainstem_signs=yes nihss=12", "", "Basilar"),
        ("CLEAR H=2 NO_CORTEX nihss_ataxia=1 arm_weakness=yes leg_weakness=yes", "LACS", "Basilar|POCS"),
        ("CLEAR H=2 aphasia=yes gaze_deviation=yes arm_weakness=yes side=right gait_ataxia=yes", "left middle cerebral", "POCS|Basilar"),
        ("CLEAR H=2 consciousness=drowsy falling_consciousness=yes side=both arm_weakness=yes leg_weakness=yes", "Basilar occlusion", "neurosurgery"),
        ("CLEAR H=6 brainstem_signs=yes nihss=14", "basilar occlusion thrombolysis may still be possible", ""),
        ("imaging=unavailable consciousness=alert headache=yes vomiting=yes gait_ataxia=yes bp=204/108", "Cerebellar bleed.*neurosurgery", "thrombectomy"),
        ("CLEAR H=2 fever=yes confusion=yes seizure=yes aphasia=yes disabling_deficit=yes", "Plan:\n- Encephalitis", "Consider thrombolysis|endocarditis|not listed"),
        ("CLEAR H=3 bp=240/140 seizure=yes confusion=yes hemianopia=yes", "Possible PRES", "likeliest"),
        ("CLEAR PLAIN H=10 age=35 face_weakness=yes arm_weakness=no nihss=2 disabling_deficit=no", "test the forehead.*Bell's", "[Ss]tart|likeliest"),
        ("CLEAR PLAIN WEAK H=2 age=29 face_weakness=no", "(?s)functional weakness.*Consider thrombolysis.*Hoover", ""),
        ("CLEAR PLAIN MINOR H=2 recent_mi=yes", "ventricular thrombus", "two antiplatelets"),
        ("CLEAR WEAK H=1 recent_mi=yes", "weigh against thrombolysis: recent myocardial", ""),
        ("CLEAR H=1 monocular_visual_loss=yes nihss=0 disabling_deficit=yes", "retinal artery occlusion its benefit is uncertain", "thrombectomy"),
        ("CLEAR WEAK H=1 head_injury=yes recent_brain_surgery=no", "Consider thrombolysis", "forbids"),
        ("imaging=no_bleed thunderclap_headache=yes nihss=0 impaired_clotting=yes", "No lumbar puncture", "if safe"),
        ("CLEAR PLAIN fever=yes headache=yes neck_stiffness=yes nihss=0", "Lumbar puncture now for meningitis", ""),
        (f"{TIA} imaging=unavailable arm_weakness=yes vomiting=no", "NICE differs", ""),
        (f"{TIA} imaging=out_of_reach H=30 vomiting=no seizure=no brainstem_signs=yes", "aspirin is the clinician's decision", ""),
        ("CLEAR PLAIN WEAK H=30 leg_weakness=yes", "leg clots.*statin.*Admit to a stroke unit", ""),
    ],
)  # fmt: skip
def test_what_the_note_says(patient, said, unsaid):
    note = result(patient).note
    assert re.search(said, note, re.DOTALL)
    assert not (unsaid and re.search(unsaid, note))


def test_the_number_of_antiplatelets_follows_the_abcd2_in_the_note():
    random = Random(4)
    for _ in range(80):
        values = {
            "age": [59, 60], "bp": ["139/89", "140/80", "130/90"], "diabetes": ["yes", "no"],
            "arm_weakness": ["yes", "no"], "dysarthria": ["yes", "no"], "side": ["left", "left", "both"],
            "deficit_duration": ["under_10_minutes", "10_to_59_minutes", "an_hour_or_more"],
        }  # fmt: skip
        chosen = " ".join(f"{name}={random.choice(each)}" for name, each in values.items())
        note = result(f"{LOW_RISK} {chosen}").note
        if "items unknown" in note:  # weakness of both sides leaves that item open
            continue
        score = int(re.search(r"ABCD2 (\d)", note)[1])
        assert ("start two antiplatelets" if score >= 4 else "start one antiplatelet") in note, (
            chosen
        )


def test_no_step_shows_a_placeholder_or_a_value_that_is_unknown():
    random = Random(5)
    choices = [
        "imaging=no_bleed | imaging=no_bleed | imaging=ich | imaging=sah | imaging=unavailable",
        "H=1 | H=4 | H=8 | H=23 | H=130",
        "hours_since_found=1 | onset_activity=on_waking",
        "bp=230/125 | bp=190/100 | sbp=205 | dbp=115 | bp=80/40",
        "WEAK | MINOR | deficit_resolved=yes | nihss=20 | disabling_deficit=no aphasia=yes",
        "anticoagulant=no af=no | anticoagulant=yes | anticoagulant=warfarin | anticoagulant=apixaban",
        "hours_since_last_dose=3 | hours_since_last_dose=70 | inr=1.2 | inr=3 | anticoagulant_worn_off=yes",
        "thrombolysis_given=yes | pregnancy=yes | seizure=yes confusion=yes | spreading_symptoms=yes age=80",
        "glucose=6mmol | glucose=6mmol",
    ]
    for _ in range(300):
        shown = result(text := draw(random, choices))
        words = " ".join([*pinned(shown).values(), *steps(shown).values()])
        assert not re.search(r"[][{}]|(?<!an )(?<!is )(?<!Glucose )\bunknown\b", words), text


def test_a_placeholder_that_names_no_finding_is_refused(edited_knowledge):
    folder = edited_knowledge("advice/10-keep-alive.yaml", "{blood_pressure}", "{blood_presure}")
    with pytest.raises(InputError, match="the only placeholders"):
        _ = load_knowledge(folder).advice


@pytest.mark.parametrize(
    ("name", "change", "screen"),
    [
        ("wake-up stroke", "", "hours_since_found"),
        ("M1 embolus", "H=unknown", "hours_since_found"),
        ("TIA", "", "spells"),
        ("Bell's palsy", "", "forehead_weak"),
        ("minor stroke", "aphasia=yes", "disabling_on_review"),
        ("minor stroke", "age=29", "inconsistent_signs"),
        ("M1 embolus", "neck_stiffness=yes", "sah_excluded"),
        ("M1 embolus", "coronary_disease=yes", "recent_mi"),
        ("pure motor lacune, scanned", "H=7h disabling_deficit=yes", "reperfusion_declined"),
    ],
)
def test_a_consultation_asks_what_a_step_needs_only_where_it_matters(name, change, screen):
    assert screen in dict(work_up(PATIENTS[name] | read(change)).screens)
    assert screen not in dict(work_up(PATIENTS["M1 embolus"]).screens)
