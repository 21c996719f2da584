import random
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

from microstroke import diagnose
from microstroke.inference.accounts import compute_probabilities
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.findings import Choice
from tests.helpers import assessed, random_findings

VIGNETTES = yaml.safe_load(Path(__file__).with_name("vignettes.yaml").read_text("utf-8"))
PURE_MOTOR = "age=68 bp=165/90 face_weakness=yes arm_weakness=yes leg_weakness=yes"


def chances(result):
    return result.probabilities | {"hemorrhage": result.hemorrhage}


@pytest.mark.parametrize("sentence", VIGNETTES)
def test_vignette(sentence):
    expected = dict(VIGNETTES[sentence])
    result = assessed(expected.pop("findings"))
    ours, other = chances(result), chances(assessed(expected.pop("than", "")))
    checks = {
        "leads": lambda name: result.leading == name,
        "bleed": lambda bounds: bounds[0] <= result.hemorrhage <= bounds[1],
        "above": lambda pair: ours[pair[0]] > ours[pair[1]],
        "under": lambda ceilings: all(ours[name] < most for name, most in ceilings.items()),
        "more": lambda name: ours[name] > other[name],
        "warns": lambda wanted: bool(result.warnings) == wanted,
        "syndrome": lambda names: [syndrome.name for syndrome in result.syndromes] == names,
    }
    assert expected
    assert [key for key, value in expected.items() if not checks[key](value)] == [], ours


LADDERS = [
    ("vomiting", ["no", "unknown", "yes"]),
    ("neck_stiffness", ["no", "unknown", "yes"]),
    ("consciousness", ["alert", "drowsy", "coma"]),
    ("consciousness", ["unknown", "coma"]),
    ("falling_consciousness", ["no", "unknown", "yes"]),
    ("pupils_abnormal", ["no", "unknown", "yes"]),
    ("systolic_bp", range(135, 321, 5)),
    ("diastolic_bp", range(40, 135, 3)),
]


@pytest.mark.parametrize(("name", "rising"), LADDERS)
def test_a_sign_of_bleeding_never_lowers_its_chance(knowledge, name, rising):
    chance, patients = random.Random(3), []
    for _ in range(1500 // len(rising)):
        findings = random_findings(knowledge, chance, known=chance.random() ** 2)
        findings |= {
            "systolic_bp": chance.choice([None, 135, 170, 240]),
            "diastolic_bp": chance.choice([None, 70, 130]),
        }
        patients += [diagnose(findings | {name: value}).answers for value in rising]
    cases = knowledge.questionnaire.add_implied(Cases.of(patients))
    odds = compute_probabilities(knowledge, knowledge.prior(), cases).reshape(5, -1, len(rising))
    gains = odds[..., 1:] / odds[..., :-1]
    # Each bleed gains at least as much as each infarct, so it holds under every prior.
    assert (gains[3:].min(axis=0) >= gains[:3].max(axis=0) * (1 - 1e-9)).all()


@pytest.mark.parametrize(
    ("name", "most"),
    [("age", 0.02), ("systolic_bp", 0.02), ("diastolic_bp", 0.03), ("nihss", 0.25)],
)
def test_one_unit_never_flips_the_picture(knowledge, name, most):
    finding = knowledge.tables[name].finding
    for others in ({}, {"af": "yes"}, {"headache": "yes", "arm_weakness": "yes"}):
        steps = [diagnose(others | {name: value}).probabilities for value in finding.values()]
        assert max(abs(a[t] - b[t]) for a, b in pairwise(steps) for t in a) < most


def test_correlated_findings_do_not_count_twice():
    def log_factor(text, group, name):
        return assessed(text).contributions[group][name]

    alone = sum(
        log_factor(f"{s}=yes", "examination", "lacune")
        for s in ("aphasia", "neglect", "hemianopia")
    )
    assert (
        log_factor("aphasia=yes neglect=yes hemianopia=yes", "examination", "lacune") > 0.6 * alone
    )
    pressures = [
        log_factor(text, "blood_pressure", "ich") for text in ("sbp=210", "dbp=120", "bp=210/120")
    ]
    assert pressures[2] <= max(pressures[:2])


def test_the_gcs_counts_only_through_the_level_of_consciousness():
    for score, level in ((15, "alert"), (12, "drowsy"), (6, "coma")):
        stated = assessed(f"consciousness={level}").probabilities
        assert assessed(f"gcs={score}").probabilities == stated
        assert assessed(f"gcs={score} consciousness={level}").probabilities == stated


def test_each_grade_of_weakness_raises_the_chance_of_an_ich():
    rising = [
        assessed(f"{PURE_MOTOR} limb_power={n}").probabilities["ich"] for n in range(4, -1, -1)
    ]
    assert rising == sorted(rising) and rising[-1] > 2 * rising[0]


def test_a_smaller_study_moves_the_odds_less_and_widens_their_range(edited_knowledge):
    small = edited_knowledge(
        "frequencies.yaml", "ich: {yes: 568, size: 3091}", "ich: {yes: 3, size: 16}"
    )
    large, weak = assessed("alcohol=yes"), assessed("alcohol=yes", knowledge=small)
    assert weak.ranges["ich"][1] - weak.ranges["ich"][0] > 2 * (
        large.ranges["ich"][1] - large.ranges["ich"][0]
    )
    same_share = edited_knowledge(
        "frequencies.yaml", "sah: {yes: 159, size: 415}", "sah: {yes: 1.9, size: 5}"
    )
    assert (
        assessed("smoking=yes", knowledge=same_share).probabilities["sah"]
        < assessed("smoking=yes").probabilities["sah"]
    )


@pytest.mark.parametrize("nihss", [4, 13, 14, 20, 42])
def test_a_severe_stroke_never_leads_with_a_lacune(knowledge, nihss):
    """Not even with every other answer chosen to favor one. A mild stroke then does."""
    findings = dict(pair.split("=") for pair in PURE_MOTOR.split()) | {"nihss": nihss}
    for name, table in knowledge.tables.items():
        if (
            name not in findings
            and isinstance(table.finding, Choice)
            and name not in ("thunderclap_headache", "repeated_same_tia")
        ):
            findings[name] = max(
                table.finding.options,
                key=lambda o: diagnose(findings | {name: o}).probabilities["lacune"],
            )
    findings["limb_power"] = 4
    for prior in knowledge.priors:
        for imaging in ("pending", "no_bleed"):
            leading = diagnose(findings | {"imaging": imaging}, prior=prior).leading
            assert (leading == "lacune") == (nihss == 4)
