import random

import pytest

from microstroke import InputError, audit, diagnose
from microstroke.document import parse_document
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.scope import Scope
from tests.helpers import as_csv, assessed, invented_rows, random_findings

FIRES = {
    "thunderclap_headache": "thunderclap=yes",
    "neck_stiffness": "neck_stiffness=yes",
    "sentinel_headache": "sentinel=yes headache=yes",
    "falling_consciousness": "falling_consciousness=yes",
    "coma": "consciousness=coma",
    "anticoagulant": "anticoagulant=yes",
    "pressure_with_gradual_course": "sbp=180 course=gradual",
    "pressure_with_dense_deficit": "sbp=180 nihss=10",
    "cerebellar_bleed": "gait_ataxia=yes vomiting=yes",
    "young_with_headache": "age=54 headache=yes",
    "headache_without_hemiparesis": "headache=yes nihss=0",
    "vomiting_with_headache": "vomiting=yes headache=yes",
    "vomiting_with_pressure": "vomiting=yes dbp=110",
    "headache_with_pressure": "headache=yes sbp=180",
    "drowsy_with_bleed_sign": "consciousness=drowsy vomiting=yes",
    "worsening_with_bleed_sign": "course=gradual vomiting=yes",
    "earlier_bleed_with_bleed_sign": "prior_hemorrhage=yes headache=yes",
    "blackout_with_bleed_sign": "syncope=yes headache=yes",
    "headache_on_exertion": "headache=yes onset_activity=exertion",
    "seizure": "seizure=yes",
    "extreme_pressure": "dbp=111",
}
JOINT = "findings_together"
# No rule fires on these.
TOGETHER = "age=58 bp=178/105 consciousness=drowsy confusion=yes arm_weakness=yes limb_power=0 diabetes=yes"


def fired(text):
    return [rule.id for rule in assessed(text).warnings]


def test_each_rule_fires_on_its_own_findings_and_not_with_one_unknown(knowledge):
    assert list(FIRES) == [rule.id for rule in knowledge.rules.warnings]
    for rule, text in FIRES.items():
        assert fired(text) == [rule]
        for answer in text.split():
            assert rule not in fired(text.replace(answer, ""))


@pytest.mark.parametrize(
    "text", ["bp=179/109 course=gradual", "age=55 headache=yes", "consciousness=drowsy|coma"]
)
def test_near_misses_do_not_fire(text):
    assert set(fired(text)) <= {JOINT}


def test_an_implied_headache_counts():
    assert "young_with_headache" in fired("age=30 thunderclap=yes")


def test_a_warning_fires_although_an_infarct_leads():
    result = assessed("af=yes anticoagulant=yes course=maximal aphasia=yes")
    assert (result.leading, [rule.id for rule in result.warnings]) == ("embolus", ["anticoagulant"])


def test_more_answers_never_silence_a_warning(knowledge):
    chance = random.Random(2)
    for _ in range(100):
        findings = random_findings(knowledge, chance)
        fewer = {name: value for name, value in findings.items() if chance.random() < 0.6}
        ruled = {rule.id for rule in diagnose(fewer).warnings} - {JOINT}
        assert ruled <= {rule.id for rule in diagnose(findings).warnings}


def test_findings_that_together_point_to_a_bleed_raise_a_pinned_warning(run):
    result = run(f"diagnose --json {TOGETHER}").json
    [warning] = result["warnings"]
    assert (warning["id"], result["pinned"][0]["id"]) == (JOINT, JOINT)
    for text in (
        warning["message"],
        result["pinned"][0]["message"],
        run(f"diagnose {TOGETHER}").out,
    ):
        assert "178/105" in text and "drowsy" in text and "confusion" in text
    assert "diabetes" not in warning["message"]


@pytest.mark.parametrize("more", ["imaging=no_bleed", "imaging=ich", "seizure=yes"])
def test_the_joint_warning_gives_way_to_a_scan_and_to_any_rule(more):
    assert JOINT not in fired(f"{TOGETHER} {more}")


def test_no_prior_hides_the_joint_warning_or_raises_it_alone(knowledge):
    for prior in knowledge.priors:
        assert [rule.id for rule in assessed(TOGETHER, prior=prior).warnings] == [JOINT]
        assert assessed("age=70", prior=prior).warnings == []


def test_the_joint_warning_withholds_aspirin_where_there_is_no_scan():
    text = "imaging=out_of_reach arm_weakness=yes limb_power=0 age=50 alcohol=yes af=no"
    for pressure, is_warned in (("178/108", True), ("130/80", False)):
        result = assessed(f"{text} bp={pressure}")
        assert [rule.id for rule in result.warnings] == ([JOINT] if is_warned else [])
        assert ("avoid_aspirin" in [step.id for step in result.advice]) == is_warned


def test_an_audit_raises_the_joint_warning_where_the_bedside_does(knowledge, write):
    rows = invented_rows(knowledge, 200)
    scored = audit(write("cases.csv", as_csv(rows))).scored_cases()
    assert JOINT in scored["warnings"]
    for row, warnings in zip(rows, scored["warnings"], strict=True):
        findings = {name: row[name] for name in knowledge.tables}
        assert (JOINT in (warnings or "")) == (JOINT in [r.id for r in diagnose(findings).warnings])


@pytest.mark.parametrize(
    ("condition", "answers", "holds"),
    [
        ("not: {headache: yes}", {}, False),
        ("not: {headache: yes}", {"headache": "no"}, True),
        ("not: {age: {below: 50}}", {}, False),
        ("age: {below: 50}", {}, False),
        ("not: {age: {below: 50}}", {"age": "50"}, True),
        ("not: {any: [{headache: yes}, {seizure: yes}]}", {"headache": "no"}, False),
        ("not: {all: [{headache: yes}, {seizure: yes}]}", {"headache": "no"}, True),
        ("not: {consciousness: coma}", {"consciousness": "drowsy|coma"}, False),
        ("age: {at_least: 40, at_most: 50}", {"age": "51"}, False),
    ],
)
def test_conditions_have_three_values(knowledge, condition, answers, holds):
    questionnaire = knowledge.questionnaire
    parsed = Scope(questionnaire.findings).read(parse_document(condition, "rule"))
    assert parsed.holds(Cases.repeating(questionnaire.read(answers.items())))[0] == holds


def test_a_clear_scan_leaves_the_odds_among_infarcts():
    before, after = (
        assessed("af=yes vomiting=yes"),
        assessed("af=yes vomiting=yes imaging=no_bleed"),
    )
    assert after.hemorrhage == 0
    assert after.probabilities["embolus"] == pytest.approx(
        before.probabilities["embolus"] / (1 - before.hemorrhage)
    )


def test_a_clear_scan_does_not_silence_the_signs_of_sah():
    text = "thunderclap=yes neck_stiffness=yes anticoagulant=yes imaging=no_bleed"
    assert fired(text) == ["thunderclap_headache", "neck_stiffness"]
    assert (assessed(text).leading, assessed(text).ranking) == (None, [])
    assert assessed(f"{text} aphasia=yes").leading in ("thrombosis", "embolus")


@pytest.mark.parametrize(
    ("result", "leading"), [("ich", "ich"), ("sah", "sah"), ("other_bleed", None)]
)
def test_a_bleed_on_imaging_replaces_the_odds(result, leading):
    shown = assessed(f"imaging={result} af=yes course=maximal")
    assert (shown.hemorrhage, shown.leading, shown.probabilities["embolus"]) == (1, leading, 0)
    with pytest.raises(InputError, match="contradicts"):
        assessed(f"imaging={result}", bleed_excluded=True)


@pytest.mark.parametrize(
    ("glucose", "low"), [("59.9mg", True), ("60mg", False), ("3.29mmol", True), ("3.3mmol", False)]
)
def test_low_glucose_raises_an_alert(glucose, low):
    result = assessed(f"glucose={glucose}")
    assert ([rule.id for rule in result.alerts], result.reminders) == (
        ["treat_hypoglycemia"] * low,
        [],
    )
    assert "Glucose unknown" in assessed("glucose=unknown").reminders[0]


@pytest.mark.parametrize(
    ("findings", "rule"),
    [
        (
            "bp=195/105 arm_weakness=yes leg_weakness=yes gaze_deviation=yes",
            "pressure_with_dense_deficit",
        ),
        ("bp=219/110 nihss=13", "pressure_with_dense_deficit"),
        (
            "bp=185/95 face_weakness=yes arm_weakness=yes leg_weakness=yes",
            "pressure_with_dense_deficit",
        ),
        (
            "bp=176/98 vomiting=yes vertigo=yes gait_ataxia=yes brainstem_signs=yes",
            "cerebellar_bleed",
        ),
        ("bp=200/100 vomiting=no gait_ataxia=yes", "cerebellar_bleed"),
    ],
)
def test_a_bleed_without_headache_or_drowsiness_is_warned_of(findings, rule):
    assert rule in fired(f"consciousness=alert headache=no {findings}")


def test_a_headache_with_vomiting_and_no_deficit_ranks_no_infarct_after_a_clear_scan():
    text = "imaging=no_bleed headache=yes thunderclap=no vomiting=yes neck_stiffness=no"
    assert assessed(text).leading is None and assessed(f"{text} gait_ataxia=yes").leading


def test_a_narrow_sensory_loss_is_no_lacunar_syndrome():
    signs = "face_weakness arm_weakness leg_weakness aphasia dysarthria neglect hemianopia gaze_deviation brainstem_signs"
    text = (
        " ".join(f"{sign}=no" for sign in signs.split()) + " consciousness=alert sensory_loss=yes"
    )
    for extent, expected in {"yes": ["LACS"], "no": ["PACS"], "": ["LACS", "PACS"]}.items():
        assert [
            s.name for s in assessed(f"{text} sensory_loss_in_two_parts={extent}").syndromes
        ] == expected
