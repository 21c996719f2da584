"""The note, the handover and the result of `diagnose`."""

import re
from pathlib import Path

import pytest

from tests.consultation.physician import PATIENTS, Desk, count_lines, work_up


@pytest.mark.parametrize("name", PATIENTS)
def test_every_note_is_plain_and_holds_every_pinned_step(run, knowledge, name):
    desk = work_up(PATIENTS[name], knowledge)
    note, handover = desk.note, desk.handover
    headings = [
        "Times:",
        "Examination",
        "Impression:",
        "Plan:",
        "Destination:",
        "Author:",
        "microstroke 0",
    ]
    assert sorted(headings, key=note.index) == headings
    assert not re.search(r"[a-z]_[a-z]|\d\.\d+ h|\[|estimated|no no |\b1 hours", note + handover)
    assert all(p.in_note in note for p in desk.view.patient.pinned if p.urgency == "step")
    assert all(step.in_note in note for step in desk.state.assessment.advice if not step.pinned)
    if desk.findings["imaging"] in ("pending", "unavailable", "out_of_reach"):
        assert "A bleed is not excluded" in note and "A bleed is not excluded" in handover
    result = run("diagnose", *(f"{finding}={value}" for finding, value in desk.findings.items()))
    assert result.code == 0 and count_lines(result.out) <= 36 and count_lines(handover) <= 22


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("M1 embolus on apixaban", "Right weakness of face, arm and leg"),
        ("M1 embolus on apixaban", "Syndrome: total anterior circulation (TACS). Likely site: left middle cerebral artery"),
        ("M1 embolus on apixaban", "On apixaban. Last dose 01 Jan 22:00 (5 h ago)"),
        ("pure motor lacune, scanned", "Likely site: right internal capsule"),
        ("basilar occlusion", "Likely site: brainstem"),
        ("TIA", "now cleared: Right arm weakness. Aphasia, lasted 10 to 59 minutes"),
        ("TIA", "Possible TIA."),
        ("Todd's paresis", "Could be a post-ictal deficit (Todd's paresis), but treat as a stroke"),
        ("migraine", "Could be migraine with aura"),
        ("thunderclap", "Thunderclap headache. Vomiting. No seizure."),
    ],
)  # fmt: skip
def test_what_a_note_says(name, words):
    assert words in work_up(PATIENTS[name]).note


def test_the_note_says_what_was_checked():
    note = work_up(PATIENTS["carotid stenosis"]).note
    assert "None of the listed contraindications to thrombolysis" in note


def test_a_tias_note_has_its_abcd2_which_never_reassures():
    assert "ABCD2 6: urgent" in work_up(PATIENTS["TIA"]).note
    assert "ABCD2 2: still urgent" in work_up(PATIENTS["amaurosis"]).note


def test_a_drug_that_rests_on_unknowns_names_them_first():
    desk = Desk.start("imaging=no_bleed hours_since_last_well=30 anticoagulant=no arm_weakness=yes")
    assert re.match(r"Find out first: .*Only then: Start", desk.pinned["start_antiplatelet"])


def test_no_mimic_is_named_beside_a_suspected_sah_or_a_shown_bleed():
    assert "Could be" not in work_up(PATIENTS["SAH in coma"]).note
    assert "Could be" not in Desk.start("imaging=ich seizure=yes arm_weakness=yes").note


def test_an_unknown_is_never_charted_as_a_negative():
    note = Desk.start("imaging=pending arm_weakness=yes").note
    assert (
        not re.search(r"No [a-z]", note.partition("Impression")[0])
        and "Last known well unknown" in note
    )
    assert "anticoagulant unknown" in Desk.start("arm_weakness=yes").handover.lower()


def test_a_handover_says_who_when_what_and_whom_to_call():
    handover = work_up(PATIENTS["M1 embolus on apixaban"]).handover
    for words in (
        "78-year-old woman",
        "01:50 (1 h 10 min ago)",
        "aphasia",
        "apixaban",
        "accept for angiography and thrombectomy",
    ):
        assert words in handover


def test_a_warning_names_this_patients_own_findings():
    pinned = Desk.start("imaging=pending consciousness=drowsy vomiting=yes headache=no").pinned
    warnings = " ".join(text for text in pinned.values() if text.startswith("WARNING"))
    assert "drowsy" in warnings and "vomiting" in warnings and "headache" not in warnings


def test_likely_odds_of_a_bleed_are_not_shown_under_no_warning(run):
    patient = "age=58 headache=yes course=maximal arm_weakness=no leg_weakness=no"
    without_joint_warning = Path(__file__).parents[1] / "knowledge" / "version-1"
    for options in ([], ["--knowledge", without_joint_warning]):
        out = run(f"diagnose {patient}", *options).out
        assert out.startswith("!!") and "No warning" not in out


def test_ranges_are_only_under_why_and_in_json(run):
    patient = "diagnose af=yes aphasia=yes"
    assert not re.search(r"\d+-\d+%", run(patient).out + run(f"{patient} --json").json["note"])
    assert "Sampling error only" in run(f"{patient} --why").out


def test_the_first_screens_show_no_odds_and_an_infarct_no_needless_caution():
    desk = Desk.start("imaging=no_bleed")
    assert not desk.view.patient.odds.chances and "can miss SAH" in desk.view.patient.odds.caution
    odds = desk.set("arm_weakness=yes").view.patient.odds
    assert len(odds.chances) == 5 and not odds.caution


def test_a_refusal_at_the_bedside_names_a_finding_in_words(run):
    out = run("", stdin="bp=999/80\nbp=80/120\nfinish\nn\n")
    said = out.out + out.err
    assert (
        "systolic pressure: '999'" in said and "cannot both be true" in said and "_bp" not in said
    )


def test_a_zone_without_a_name_is_given_by_its_offset(zone):
    zone("Asia/Kathmandu")
    assert "08:45 UTC+05:45" in Desk.start("age=70").note
