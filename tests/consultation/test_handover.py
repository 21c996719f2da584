"""Properties of the note and the handover, over invented flat cases and whole consultations."""

import re
from dataclasses import replace
from random import Random

import pytest

from microstroke import diagnose
from microstroke.consultation.state import begin
from microstroke.errors import InputError
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.conditions import list_findings
from tests.consultation.physician import NOW, PATIENTS, Desk, draw_course, work_up
from tests.helpers import random_findings

JARGON = re.compile(r"[a-z]_[a-z]|\band \d+ more|Find out first|TACS\) or|[{}|`]|not listed")

DESKS = {}


def draw_flat(knowledge, seed):
    random = Random(seed)
    context = [f for n, f in knowledge.questionnaire.findings.items() if n not in knowledge.tables]
    while True:
        findings = random_findings(knowledge, random, known=random.choice([0.1, 0.25, 0.5]))
        for finding in random.sample(context, random.randint(2, 12)):
            findings[finding.name] = finding.write(random.randrange(1, finding.code_count - 1))
        if "bedside_check" in findings:  # nobody answers "no worse, or worse"
            findings["bedside_check"] = findings["bedside_check"].partition("|")[0]
        findings["hours_since_last_well"] = random.choice(["1", "3", "9", "30", "unknown"])
        findings["imaging"] = random.choice(["pending", "no_bleed", "no_bleed", "ich", "sah"])
        try:
            return Desk(replace(begin(diagnose(findings), NOW), label=""))
        except InputError:
            continue


def draw_desk(knowledge, seed):
    """Return a desk that several tests read, and none changes."""
    if seed not in DESKS:
        DESKS[seed] = draw_course(seed) if seed % 3 == 0 else draw_flat(knowledge, seed)
    return DESKS[seed]


def list_pinned(assessment):
    steps = {step.id for step in assessment.advice if step.pinned}
    return steps | {rule.id for rule in assessment.alerts}


def list_pinning(assessment):
    """List the answers without which some pinned step would go."""
    pinned, names = list_pinned(assessment), []
    for name in filter(assessment.present.get, assessment.present):
        first, later = ({**given, name: 0} for given in (assessment.answers, assessment.later))
        without = Assessment(
            assessment.knowledge, assessment.prior, first, assessment.later and later,
            assessment.baseline,
        )  # fmt: skip
        names += [name] if pinned - list_pinned(without) else []
    return names


def list_ways_to_say(desk, name):
    """List the words by which a listener would know an answer."""
    knowledge, known = desk.state.knowledge, desk.state.case.answers()
    questionnaire, note = knowledge.questionnaire, knowledge.routine.note
    question = questionnaire.find_question(questionnaire.items.get(name, name))
    if question.name in questionnaire.times:
        return [
            note.time_labels.get(name, question.label),
            *["scan,", "treatment,"] * (name in questionnaire.events),
        ]
    if name in ("age", "sex"):
        return ["year-old", "man"]
    ways = [question.describe(known) or question.label]
    ways += [question.label] if question.is_denied(known) else []
    if question.may_name and question.may_name.name in known:
        ways += list_ways_to_say(desk, question.may_name.name)
    for when, phrase in note.phrases:
        if when.holds(desk.state.case)[0] and (name in list_findings(when) or name in phrase):
            ways.append(max(re.split(r"\{\w+\}", phrase), key=len).strip())
    return ways


@pytest.mark.parametrize("seed", range(45))
def test_every_finding_that_pins_a_step_is_in_the_handover(knowledge, seed):
    desk = draw_desk(knowledge, seed)
    whole = desk.handover.lower()
    handover = whole.partition("\nimpression:")[0] + whole.partition("destination:")[2]
    questionnaire, lists = knowledge.questionnaire, knowledge.routine.note.lists
    known = desk.state.case.answers()
    for name in list_pinning(desk.state.assessment):
        is_understood = name in lists["understood"] and questionnaire.findings[name].denies(
            known[name]
        )
        if not is_understood:
            assert any(way.lower() in handover for way in list_ways_to_say(desk, name)), name


@pytest.mark.parametrize("seed", range(90))
def test_nothing_found_reads_as_denied_and_nothing_signed_is_jargon(knowledge, seed):
    desk = draw_desk(knowledge, seed)
    questionnaire, record = knowledge.questionnaire, desk.state.record
    ever_denied = {
        n for entry in record.entries for n, value in entry.values.items() if value == "no"
    }
    texts = questionnaire.write(desk.state.known)
    found = [
        finding.label
        for name, finding in questionnaire.yes_no.items()
        if texts.get(name) == "yes" and name not in ever_denied and not finding.noted
    ]
    labels = sorted((question.label for question in questionnaire.questions.values()), key=len)
    note, handover = desk.note, desk.handover
    for text in (note, handover):
        assert not JARGON.search(text), text
        told = re.split(r"\n(?:Not known|Impression|Plan):", text)[0]
        for denial in re.findall(r"(?i)\b(?:no|not|none) [^.\n]*", told):
            for label in reversed(labels):  # the longest first, as one may hold another
                if re.search(rf"\b{re.escape(label)}\b", denial):
                    assert label not in found, (label, denial)
                    denial = denial.replace(label, "")
    assert note.splitlines()[-3].startswith("Destination: ")
    assert "%" not in handover.partition("Plan:")[0]


@pytest.mark.parametrize("seed", range(0, 30, 3))
def test_the_course_is_in_order_of_time(knowledge, seed):
    times = re.findall(r"(?m)^- (?:By )?(\d\d:\d\d): ", draw_desk(knowledge, seed).note)
    assert times and times == sorted(times)


def test_a_bleed_after_thrombolysis_is_told_in_the_order_in_which_it_happened():
    desk = work_up(PATIENTS["M1 embolus"]).set("arrival_time=20m scan_time=5m prior_mrs=0")
    desk.set("occlusion_site=m1 occlusion_side=right aspects=9").wait(minutes=10)
    desk.set("needle_time=now thrombolytic=tnk").wait(minutes=30)
    desk.find("bp=204/112 headache=yes consciousness=drowsy").wait(minutes=12)
    desk.find("imaging=ich ich_site=lobar destination=neurosurgery")
    course = [
        "02:40: Arrived",
        "02:55: Imaging shows no bleed. Right M1 occlusion. ASPECTS 9",
        "03:10: Thrombolysis given with tenecteplase",
        "03:40: Headache, drowsy. BP 204/112",
        "03:52: Imaging shows ICH. Lobar bleed",
        "ICH score",
        "Destination: To neurosurgery",
    ]
    assert sorted(course, key=desk.note.index) == course
    asked = [
        "81-year-old woman, thrombolysis given. Independent before (mRS 0)",
        "Last known well 02:05",
        "Door to needle 30 min",
        "Earlier findings, last checked 03:00",
        "NIHSS 18",  # it was not scored again, and must not pass for the present one
        "Scan, 02:55",
        "Imaging shows ICH",
        "Treatment, 03:10: Thrombolysis given with tenecteplase",
        "No anticoagulant",
        "STOP any infusion",
        "Request: ",
    ]
    assert sorted(asked, key=desk.handover.index) == asked


@pytest.mark.parametrize(
    ("findings", "words"),
    [
        ("imaging=ich age=33 sex=f pregnancy=yes seizure=yes", ["Pregnant or postpartum", "Seizure"]),
        ("imaging=no_bleed vertigo=yes disabling_deficit=no", ["Vertigo"]),
        ("imaging=no_bleed arm_weakness=yes deficit_resolved=yes af=yes", ["trial fibrillation"]),
        ("imaging=pending neck_or_chest_pain=yes bp=84/50", ["chest pain", "BP 84/50", "dissection"]),
        ("imaging=ich anticoagulant=warfarin inr=3.8", ["On warfarin", "INR 3.8", "reverse"]),
        ("imaging=other_bleed head_injury=yes", ["Head injury"]),
        ("imaging=no_bleed prior_hemorrhage=yes arm_weakness=yes", ["Earlier brain bleed"]),
        ("onset_activity=on_waking age=93 prior_disability=yes", ["Woke with it", "Needed help"]),
        ("imaging=no_bleed no_thrombolysis_reason=refused", ["Thrombolysis refused"]),
    ],
)  # fmt: skip
def test_what_a_handover_says(findings, words):
    handover = Desk.start(findings).handover
    assert all(each in handover for each in words), handover
