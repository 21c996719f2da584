"""A pinned line fits this patient's own answers, and not only the usual patient's."""

import pytest

from tests.clinical.patients import pinned, result
from tests.consultation.physician import Desk

FOUR_LIMBS = "CLEAR PLAIN WEAK H=1 leg_weakness=yes side=both face_weakness=no limb_power=1"
FACE = "CLEAR PLAIN H=1 face_weakness=yes arm_weakness=no forehead_weak=yes disabling_deficit=no"
LAPSED = "CLEAR PLAIN MINOR H=2 anticoagulant=apixaban hours_since_last_dose=300"
THUNDERCLAP = "CLEAR H=14 thunderclap_headache=yes nihss=0 sah_excluded=yes"


@pytest.mark.parametrize(
    ("patient", "said", "unsaid"),
    [
        (FOUR_LIMBS, "cervical cord?", "Consider thrombolysis"),
        (FOUR_LIMBS, "Basilar occlusion?", "Consider thrombolysis"),
        (f"{FOUR_LIMBS} brainstem_signs=yes", "Consider thrombolysis", "cord"),
        (f"{FOUR_LIMBS} brainstem_signs=no", "cervical cord?", "Basilar"),
        ("imaging=ich bp=95/50", "95/50 is under the floor", "Lower"),
        ("imaging=ich bp=145/125", "diastolic is very high", "Lower"),
        ("imaging=ich anticoagulant=no antiplatelet=yes inr=1.6", "clotting factors", "platelets"),
        ("imaging=ich anticoagulant=no inr=1.1 impaired_clotting=yes", "Impaired clotting", "1.1"),
        ("CLEAR WEAK H=1 neck_or_chest_pain=yes bp=230/130", "very high", "gently"),
        ("CLEAR PLAIN WEAK H=1 bp=165/110", "lower the diastolic", "185"),
        ("CLEAR PLAIN H=2 deficit_resolved=yes spreading_symptoms=yes spells=5", "first: age", "start two"),
        (FACE, "Only then: Probably Bell's", "Start"),
        ("CLEAR PLAIN WEAK H=1 reperfusion_declined=yes", "if the patient worsens", "treatable"),
        (THUNDERCLAP, "RCVS, venous thrombosis", "treatable"),
        (f"{THUNDERCLAP} gait_ataxia=yes", "may still be", "cause of the headache"),
        (LAPSED, "its next dose, or an antiplatelet", "check clotting"),
    ],
)  # fmt: skip
def test_what_is_pinned_fits_the_patient(patient, said, unsaid):
    lines = " ".join(pinned(result(patient)).values())
    assert said in lines and unsaid not in lines


def test_every_listed_anticoagulant_answers_whether_one_is_taken(knowledge):
    for drug in set(knowledge.questionnaire.findings["anticoagulant_drug"].options) - {"other"}:
        assert result(f"anticoagulant={drug}").findings["anticoagulant_drug"] == drug


@pytest.mark.parametrize("sign", ["confusion", "loss_of_consciousness"])
def test_new_confusion_or_a_blackout_after_the_drug_raises_the_alarm(sign):
    desk = Desk.start(f"imaging=no_bleed arm_weakness=yes {sign}=no").wait(minutes=5)
    desk.set("thrombolysis_given=yes").wait(minutes=20).set(f"{sign}=yes")
    if desk.ask.kind == "query":
        desk.answer("repeat")
    assert desk.state.assessment.advice[0].id == "bleed_after_thrombolysis"
