"""A scan speaks for its own moment: what is said after thrombolysis, and after a worsening."""

import re
from dataclasses import replace
from random import Random

import pytest

from microstroke import diagnose, load_knowledge
from microstroke.patient.pinned import build_pinned
from tests.clinical.patients import draw, pinned, read, result, steps

ALARM = "bleed_after_thrombolysis"
TREATED = "CLEAR thrombolysis_given=yes"
SIGNS = [
    "worsened=yes", "headache=yes", "vomiting=yes", "bp=204/112", "bp=170/115", "active_bleeding=yes",
    "consciousness=drowsy", "falling_consciousness=yes", "seizure=yes", "thunderclap_headache=yes",
    "confusion=yes", "loss_of_consciousness=yes",
]  # fmt: skip
ANYTHING = [
    "H=0.5 | H=2 | H=4 | H=7 | H=23 | H=27",
    "age=35 | age=82",
    "WEAK aphasia=yes nihss=18 | MINOR | deficit_resolved=yes nihss=0 aphasia=yes | brainstem_signs=yes nihss=12"
    " | vertigo=yes | monocular_visual_loss=yes | face_weakness=yes arm_weakness=no | side=both leg_weakness=yes",
    "glucose=2.5mmol | glucose=30mmol | glucose=7mmol",
    "atrial_fibrillation=yes | anticoagulant=apixaban | anticoagulant=no atrial_fibrillation=no",
    "fever=yes valve_disease=yes | neck_or_chest_pain=yes | pregnancy=yes | head_injury=yes | recent_mi=yes",
    "onset_activity=on_waking hours_since_found=0.5 | spreading_symptoms=yes spells=3 | bp=80/50",
]


def printed(run, text):
    return run("diagnose --why", *(f"{name}={value}" for name, value in read(text).items())).out


@pytest.mark.parametrize("sign", SIGNS)
def test_any_sign_of_a_bleed_after_thrombolysis_stands_above_everything(run, sign):
    random = Random(sign)
    for _ in range(4):
        text = f"{TREATED} {draw(random, ANYTHING)} {sign}"
        shown, screen = result(text), printed(run, text)
        assert next(iter(pinned(shown))) == ALARM == shown.advice[0].id, text
        assert re.match(r"!! Bleed after thrombolysis .* STOP any infusion. CT now", screen), text
        assert "No warning has fired" not in screen and "excluded by the scan" not in screen, text
        assert shown.not_excluded == ["ich", "sah"]
        assert "Plan:\n- Bleed after thrombolysis" in shown.note and "STOP" in shown.handover


@pytest.mark.parametrize("scan", ["ich", "sah", "other_bleed"])
def test_a_bleed_on_a_later_scan_is_reversed_first(scan):
    first = next(iter(pinned(result(f"{TREATED} glucose=2mmol imaging={scan}")).items()))
    assert first[0] == ALARM and "cryoprecipitate or tranexamic acid" in first[1]


def test_after_the_drug_there_is_no_countdown_no_offer_no_bar_and_no_tia():
    random = Random(1)
    unfit = (
        r"(?i)\bTIA\b|ABCD2|left (for|of)|window|(consider|no|any|or) thrombolysis|start \w+ antipl"
    )
    for _ in range(100):
        scan = random.choice(["no_bleed"] * 4 + ["ich", "sah", "other_bleed", "pending"])
        text = f"{TREATED} {draw(random, [*ANYTHING, '|'.join(SIGNS)])} imaging={scan}"
        shown = result(text)
        words = " ".join([shown.note, shown.handover, *steps(shown).values()])
        assert not re.findall(unfit, words), text
        assert "thrombolysis given" in shown.handover.partition(".")[0], text


def test_a_treated_patient_who_is_well_raises_no_alarm_but_the_scan_excludes_nothing(run):
    screen = printed(run, f"{TREATED} WEAK H=2")
    assert "!!" not in screen and "the clear scan came before the thrombolysis" in screen
    assert "No warning has fired" not in screen and "excluded by the scan" not in screen


def test_a_clear_scan_after_the_drug_ends_the_alarm_until_the_patient_worsens_again(run):
    again = f"{TREATED} WEAK H=3 headache=yes scanned_since_thrombolysis=yes"
    assert ALARM not in pinned(result(again)) and "excluded by the scan" in printed(run, again)
    assert ALARM in pinned(result(f"{again} worsened=yes"))


def test_a_worsening_without_the_drug_outdates_the_scan_too(run):
    screen = printed(run, "CLEAR PLAIN WEAK H=2 worsened=yes")
    assert "repeat the scan now" in screen and "came before the worsening" in screen
    assert not re.search("No warning has fired|excluded by the scan|Consider thrombolysis", screen)


def test_an_edited_step_cannot_unlock_a_treatment_on_an_outdated_scan(edited_knowledge):
    waits = "{all: [{meets: thrombolysis_open}, {meets: changed_since_scan}]}"
    loose = load_knowledge(edited_knowledge("advice/60-reperfusion.yaml", waits, "{imaging: ich}"))
    shown = diagnose(read("CLEAR PLAIN WEAK H=2 worsened=yes"), knowledge=loose)
    assert "Consider thrombolysis" not in shown.note


def pinned_since(before, change):
    """List what is pinned once the answers in `change` have followed those in `before`."""
    first = result(before)
    later = first.knowledge.questionnaire.read(read(change).items())
    assessment = replace(first, later=later, baseline=(first.answers,))
    return [line.id for line in build_pinned(assessment)]


@pytest.mark.parametrize(
    ("before", "change", "is_new"),
    [
        ("headache=yes thunderclap_headache=no", "", False),
        ("headache=yes thunderclap_headache=no", "vomiting=yes", True),
        ("headache=no", "headache=yes", True),
        ("", "headache=yes", True),
        ("consciousness=drowsy", "", False),
        ("consciousness=drowsy", "consciousness=coma", True),
        ("bp=190/100", "bp=188/100", False),
        ("bp=190/100", "bp=215/115", True),
        ("bp=170/90", "bp=182/100", False),
    ],
)
def test_only_a_sign_that_is_new_since_the_drug_raises_the_alarm(before, change, is_new):
    lines = pinned_since(f"CLEAR WEAK H=2 {before}", f"thrombolysis_given=yes {change}")
    assert (ALARM in lines) == is_new


def test_a_deficit_that_clears_after_the_scan_gets_no_drug_until_thrombolysis_is_denied():
    before, cleared = "CLEAR PLAIN H=2 arm_weakness=yes", "deficit_resolved=yes"
    assert "dual_antiplatelet" not in pinned_since(before, cleared)
    assert "dual_antiplatelet" in pinned_since(before, f"{cleared} thrombolysis_given=no")


def test_a_clear_head_scan_does_not_end_the_alarm_for_bleeding_elsewhere(run):
    screen = printed(run, f"{TREATED} H=3 scanned_since_thrombolysis=yes active_bleeding=yes")
    assert screen.startswith("!! Bleeding after thrombolysis: STOP") and "fibrinogen" in screen
    assert "No warning has fired" not in screen


@pytest.mark.parametrize(
    ("bar", "named"),
    [
        ("anticoagulant=apixaban hours_since_last_dose=3", "anticoagulant"),
        ("brain_tumor=yes", "brain tumor"),
        ("endocarditis=yes", "endocarditis"),
    ],
)
def test_a_bar_that_is_found_after_the_drug_is_named_in_the_alarm(bar, named):
    first = next(iter(pinned(result(f"{TREATED} WEAK H=1 {bar}")).values()))
    assert "STOP" in first and named in first
