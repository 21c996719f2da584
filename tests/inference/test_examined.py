"""What every neurologist knows, over invented patients in whom every tick list is answered."""

from random import Random

import numpy as np
import pytest

from microstroke import diagnose
from microstroke.inference.accounts import compute_probabilities
from microstroke.knowledge.cases import Cases
from microstroke.knowledge.stroke_types import SITES, TYPES

WEAKNESS = ["face_weakness", "arm_weakness", "leg_weakness"]
CORTICAL = ["aphasia", "neglect", "hemianopia", "gaze_deviation"]
FOCAL = [*WEAKNESS, *CORTICAL, "sensory_loss", "dysarthria", "brainstem_signs", "gait_ataxia"]
UNTESTABLE_IN_COMA = ["sensory_loss", "aphasia", "dysarthria", "neglect", "hemianopia"]
SIGNS_OF_SAH = ["neck_stiffness", "sentinel_headache", "loss_of_consciousness", "pupils_abnormal"]
SYMPTOMS = [
    "headache",
    "thunderclap_headache",
    "sentinel_headache",
    "vomiting",
    "seizure",
    "loss_of_consciousness",
    "falling_consciousness",
    "confusion",
    "neck_stiffness",
    "vertigo",
    "pupils_abnormal",
]
HISTORY = [
    "hypertension",
    "atrial_fibrillation",
    "diabetes",
    "prior_infarct",
    "prior_tia",
    "prior_hemorrhage",
    "valve_disease",
    "coronary_disease",
    "heart_failure",
    "antiplatelet",
    "anticoagulant",
]
USUAL = dict.fromkeys([*FOCAL, *SYMPTOMS, *HISTORY], "no") | {
    "age": 69,
    "sex": "male",
    "hypertension": "yes",
    "consciousness": "alert",
    "bp": "165/90",
    "early_course": "maximal_at_onset",
}
HEMIPARESIS = " ".join(WEAKNESS)


def draw_patient(random):
    """Any mix of ticks, however unlikely, but mostly few of them."""
    rates = {"signs": random.choice([0.1, 0.2, 0.5]), "symptoms": random.choice([0.02, 0.15])}
    ticks = {name: random.random() < rates["signs"] for name in FOCAL}
    ticks |= dict.fromkeys(WEAKNESS, True) if random.random() < 0.3 else {}
    ticks |= {name: random.random() < rates["symptoms"] for name in SYMPTOMS}
    ticks |= {name: random.random() < (0.6 if name == "hypertension" else 0.15) for name in HISTORY}
    ticks["headache"] |= ticks["thunderclap_headache"]
    patient = {name: "yes" if ticked else "no" for name, ticked in ticks.items()}
    systolic = random.randrange(110, 240)
    patient |= {
        "age": random.randrange(30, 95),
        "sex": random.choice(["female", "male"]),
        "systolic_bp": systolic,
        "diastolic_bp": systolic // 2 + random.randrange(20),
        "consciousness": random.choices(["alert", "drowsy", "coma"], [7, 2, 1])[0],
        "early_course": random.choice(["maximal_at_onset", "stepwise", "gradual", "fluctuating"]),
        "onset_activity": random.choice(["on_waking", "physical_stress", "ordinary_activity"]),
    }
    if ticks["thunderclap_headache"]:
        patient["early_course"] = "maximal_at_onset"
    if patient["consciousness"] == "coma":
        patient |= dict.fromkeys(UNTESTABLE_IN_COMA, "unknown")
    if any(patient[name] == "yes" for name in (*WEAKNESS, "sensory_loss")):
        patient["side"] = random.choice(["left", "right"])
    if ticks["arm_weakness"] or ticks["leg_weakness"]:
        patient["limb_power"] = random.randrange(5)
    return patient


class Ward:
    """Many patients, with their odds under the default prior."""

    def __init__(self, knowledge, count):
        random, findings = Random(28), knowledge.questionnaire.findings
        self.patients = [draw_patient(random) for _ in range(count)]
        read = {
            (n, v): findings[n].read(str(v))
            for n, v in {i for p in self.patients for i in p.items()}
        }
        cases = Cases.of([{n: read[n, v] for n, v in p.items()} for p in self.patients])
        chances = compute_probabilities(knowledge, knowledge.prior(), cases)
        self.chance = dict(zip(TYPES, chances, strict=True))
        self.leading = np.array(TYPES)[chances.argmax(axis=0)]

    def count(self, *names, answer="yes"):
        return np.array([sum(p[name] == answer for name in names) for p in self.patients])

    def has(self, *names, answer="yes"):
        return self.count(*names, answer=answer) > 0

    def find_exceptions(self, among, is_wrong):
        assert among.sum() >= 20
        rows = np.flatnonzero(among & is_wrong)
        return [{n: v for n, v in self.patients[row].items() if v != "no"} for row in rows]


@pytest.fixture(scope="module")
def ward(knowledge):
    return Ward(knowledge, 12_000)


def examine(text):
    """The usual patient, with `name` or `name=value` for each finding that differs."""
    return diagnose(
        USUAL | {w.partition("=")[0]: w.partition("=")[2] or "yes" for w in text.split()}
    )


def test_a_lacune_never_leads_with_a_cortical_sign(ward):
    assert ward.find_exceptions(ward.has(*CORTICAL), ward.leading == "lacune") == []


def test_a_lacune_is_under_five_percent_with_two_cortical_signs(ward):
    assert ward.find_exceptions(ward.count(*CORTICAL) >= 2, ward.chance["lacune"] >= 0.05) == []


def test_a_lacune_never_leads_in_coma_or_with_a_seizure_or_a_thunderclap_headache(ward):
    among = ward.has("consciousness", answer="coma") | ward.has("seizure", "thunderclap_headache")
    assert ward.find_exceptions(among, ward.leading == "lacune") == []


def test_sah_never_leads_in_an_awake_patient_with_a_focal_deficit_and_no_headache(ward):
    among = ward.has(*FOCAL) & ~ward.has("headache") & ward.has("consciousness", answer="alert")
    among &= ward.count(*SIGNS_OF_SAH) < 2  # a blackout with a stiff neck may well be SAH
    assert ward.find_exceptions(among, ward.leading == "sah") == []


def test_sah_never_leads_in_a_cerebellar_syndrome_without_a_sign_of_its_own(ward):
    own = ward.has(
        "thunderclap_headache", "neck_stiffness", "sentinel_headache", "loss_of_consciousness"
    )
    among = (ward.count("vertigo", "gait_ataxia", "brainstem_signs") >= 2) & ~own
    assert ward.find_exceptions(among, ward.leading == "sah") == []


def test_a_thunderclap_headache_without_a_deficit_or_a_source_of_emboli_is_a_bleed(ward):
    among = ward.has("thunderclap_headache") & ~ward.has(*FOCAL)
    among &= ~ward.has("atrial_fibrillation", "valve_disease", "heart_failure")
    assert ward.find_exceptions(among, ~np.isin(ward.leading, ["ich", "sah"])) == []


@pytest.mark.parametrize(
    ("findings", "leads", "under"),
    [
        (f"{HEMIPARESIS} limb_power=1 neglect gaze_deviation", "thrombosis embolus", {"lacune": 2}),
        (f"{HEMIPARESIS} limb_power=3 gaze_deviation", "thrombosis embolus", {"lacune": 10}),
        ("vertigo vomiting gait_ataxia", "thrombosis embolus", {"sah": 2}),
        ("vertigo vomiting gait_ataxia headache bp=200/110", "ich", {"sah": 5}),
        ("consciousness=coma brainstem_signs pupils_abnormal", "thrombosis ich", {"sah": 10}),
        (f"{HEMIPARESIS} limb_power=0 bp=210/120", "ich lacune thrombosis", {"lacune": 40}),
        (f"{HEMIPARESIS} limb_power=3 seizure", "thrombosis embolus ich", {"lacune": 20}),
        ("leg_weakness limb_power=3", "thrombosis", {"lacune": 40}),
        (f"{HEMIPARESIS} limb_power=4 dysarthria", "lacune", {"ich": 10}),
    ],
)
def test_textbook_odds(findings, leads, under):
    result = examine(findings)
    assert result.leading in leads.split()
    assert all(result.probabilities[name] < percent / 100 for name, percent in under.items())


@pytest.mark.parametrize(
    ("findings", "site"),
    [
        ("aphasia", "anterior_cortical"),
        (
            f"{HEMIPARESIS} side=left limb_power=0 neglect hemianopia gaze_deviation",
            "anterior_cortical",
        ),
        (f"{HEMIPARESIS} side=right limb_power=4", "deep"),
        ("sensory_loss side=left", "deep"),
        (f"{HEMIPARESIS} side=left limb_power=1 sensory_loss headache bp=200/115", "deep"),
        ("hemianopia", "posterior_cerebral"),
        (f"{HEMIPARESIS} side=left limb_power=3 brainstem_signs dysarthria vertigo", "brainstem"),
        ("consciousness=coma arm_weakness leg_weakness side=both brainstem_signs", "brainstem"),
        ("vertigo vomiting gait_ataxia", "cerebellum"),
        ("headache thunderclap_headache", "subarachnoid"),
    ],
)
def test_textbook_sites(findings, site):
    location = examine(findings).to_dict()["location"]
    assert list(location) == list(SITES) and sum(location.values()) == pytest.approx(1)
    assert location[site] > 0.7


def test_the_site_follows_what_the_scan_leaves_possible():
    assert examine("headache thunderclap_headache imaging=no_bleed").location["subarachnoid"] == 0
    assert examine("aphasia imaging=sah").location["subarachnoid"] == pytest.approx(1)


def test_a_weak_right_side_without_aphasia_points_away_from_the_cortex():
    left, right = (examine(f"{HEMIPARESIS} limb_power=1 side={s}") for s in ("left", "right"))
    assert right.location["anterior_cortical"] < left.location["anterior_cortical"]
