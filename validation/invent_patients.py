"""Invents ward-like patients from presentations.yaml, and writes them out for a model to judge.

    python -m validation.invent_patients {ward,examined,fresh} FOLDER [--collect]

The judges see only the findings: neither the presentation that was drawn, nor the program's odds.
`--collect` joins their answers in FOLDER to the patients, as judged-SET-patients.csv.
"""

import argparse
import csv
from pathlib import Path
from random import Random
from typing import Any

import yaml

from microstroke.knowledge.stroke_types import TYPES

Patient = dict[str, Any]

HERE = Path(__file__).parent
RECIPES = yaml.safe_load((HERE / "presentations.yaml").read_text())
PER_PART = 200
EXAMINED = {"examined": (3, 600), "fresh": (4, 400)}  # each set's seed and size
STRAY_CHANCE = 0.25  # of one finding more, which the presentation does not explain
BASICS = ["age", "sex", "systolic_bp", "consciousness", "gcs", "limb_power"]
BASICS += ["side", "onset_activity", "early_course"]
UNTESTABLE_IN_COMA = ["sensory_loss", "aphasia", "dysarthria", "neglect", "hemianopia"]
UNTESTABLE_IN_COMA += ["gait_ataxia", "confusion", "vertigo"]
NIHSS_POINTS = {"face_weakness": 1.5, "sensory_loss": 1.3, "aphasia": 3.6, "dysarthria": 1.2}
NIHSS_POINTS |= {"neglect": 1.5, "hemianopia": 1.8, "gaze_deviation": 1.6, "brainstem_signs": 1}


def invent_patients(name: str) -> dict[str, Patient]:
    """Return a set's patients by id, shuffled. The same ones come every time."""
    if name in EXAMINED:
        seed, count = EXAMINED[name]
        random = Random(seed)
        return {f"{name[0]}{n + 1}": draw_examined_patient(random) for n in range(count)}
    random = Random(2)
    patients = [
        thin_record(draw_patient(presentation, random, {}), random, None)
        for presentation in RECIPES["presentations"].values()
        for _ in range(presentation["patients"])
    ]
    random.shuffle(patients)
    return {f"w{number}": patient for number, patient in enumerate(patients, 1)}


def draw_examined_patient(random: Random) -> Patient:
    """Draw a patient as the bedside records one: with every tick list answered, and the side."""
    presentations, lists = list(RECIPES["presentations"].values()), RECIPES["tick_lists"]
    presentation = random.choices(presentations, [each["patients"] for each in presentations])[0]
    limbs = ("arm_weakness", "leg_weakness")
    strays = [name for name in lists["signs"] + lists["symptoms"] if name not in limbs]
    stray = {random.choice(strays): 100} if random.random() < STRAY_CHANCE else {}
    patient = draw_patient(presentation, random, stray)
    if any(patient.get(name) for name in (*limbs, "face_weakness", "sensory_loss")):
        sign = next((name for name in RECIPES["sides"] if patient.get(name)), "otherwise")
        patient["side"] = draw_option(RECIPES["sides"][sign], random)
    return thin_record(patient, random, {"ticks": 100, "basics": 100, "others": 22})


def draw_patient(presentation: dict[str, Any], random: Random, stray: Patient) -> Patient:
    """Draw every finding of one patient. `stray` overrides the percent of some."""
    recipe = RECIPES["everyone"] | presentation
    patient: Patient = {
        name: draw_option(recipe[name], random)
        for name in ("sex", "onset_activity", "early_course", "consciousness")
    }
    patient["age"] = min(max(round(random.gauss(*recipe["age"])), 18), 98)
    systolic = patient["systolic_bp"] = min(
        max(round(random.gauss(*recipe["systolic_bp"])), 95), 270
    )
    diastolic = random.gauss(18 + 0.45 * systolic - 0.25 * (patient["age"] - 68), 9)
    patient["diastolic_bp"] = min(round(diastolic), systolic - 25)

    signs = dict(RECIPES["syndromes"][draw_option(recipe["syndrome"], random)])
    power_weights = signs.pop("power", None)
    percents = dict.fromkeys([*RECIPES["tick_lists"]["signs"], "vertigo", "bilateral_babinski"], 1)
    percents |= {"arm_weakness": 0, "leg_weakness": 0} | signs
    for group in ("history", "symptoms"):
        percents |= RECIPES["everyone"][group] | recipe[group]
    percents |= stray
    if patient["consciousness"] == "alert":
        percents["falling_consciousness"] = 0
    else:
        more = 42 if patient["consciousness"] == "coma" else 7
        percents["pupils_abnormal"] += more
        percents["bilateral_babinski"] += more
    patient |= {name: random.random() * 100 < percent for name, percent in percents.items()}
    if patient["arm_weakness"] or patient["leg_weakness"]:
        patient["limb_power"] = random.choices(range(5), power_weights)[0]
    return make_coherent(patient, random)


def make_coherent(patient: Patient, random: Random) -> Patient:
    """Add the findings that follow from others, and drop those that could not be tested."""
    patient["thunderclap_headache"] &= patient["headache"]
    patient["prior_tia"] |= patient["repeated_same_tia"]
    patient["coronary_disease"] |= patient["recent_mi"]
    patient["anticoagulant"] |= patient["atrial_fibrillation"] and random.random() < 0.38
    level = patient["consciousness"]
    grades = {"alert": [15], "drowsy": [9, 10, 11, 12, 12, 13, 13, 14, 14], "coma": range(3, 9)}
    patient["gcs"] = random.choice(list(grades[level]))
    weak_limbs = patient["arm_weakness"] + patient["leg_weakness"]
    points = sum(points for name, points in NIHSS_POINTS.items() if patient[name])
    points += weak_limbs * min(4, 4.8 - patient.get("limb_power", 4))
    points += {"alert": 0, "drowsy": 3, "coma": 16}[level]
    patient["nihss"] = min(round(points * random.uniform(0.85, 1.15)), 40)
    if patient["onset_activity"] == "on_waking" and random.random() < 0.6:
        del patient["early_course"]
    if level == "coma":
        return {name: value for name, value in patient.items() if name not in UNTESTABLE_IN_COMA}
    return patient


def thin_record(patient: Patient, random: Random, record: dict[str, int] | None) -> Patient:
    """Forget findings at random, whatever their answers, so that a blank says nothing."""
    records = list(RECIPES["records"].values())
    record = record or random.choices(records, [record["patients"] for record in records])[0]
    percents = {name: record["ticks"] for names in RECIPES["tick_lists"].values() for name in names}
    percents |= dict.fromkeys(BASICS, record["basics"])
    kept = {
        name: value
        for name, value in patient.items()
        if random.random() * 100 < percents.get(name, record["others"])
    }
    kept.pop("diastolic_bp", None)
    if "systolic_bp" in kept:
        kept["diastolic_bp"] = patient["diastolic_bp"]
    if kept.get("consciousness") == "alert":
        kept.pop("gcs", None)
    return kept


def draw_option(weights: dict[str, float], random: Random) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def describe_patient(patient: Patient) -> str:
    """Write the findings on one line: the basic ones, those present, and those absent."""
    labels = {"age": "age ", "gcs": "GCS ", "limb_power": "power ", "nihss": "NIHSS "}
    labels["side"] = "side "
    names = [*BASICS, "nihss"]
    values = dict(patient)
    if "systolic_bp" in patient:
        values["systolic_bp"] = f"BP {patient['systolic_bp']}/{patient['diastolic_bp']}"
    parts = [", ".join(f"{labels.get(n, '')}{values[n]}" for n in names if n in values)]
    absent = [name for name, value in patient.items() if value is False]
    if present := [name for name, value in patient.items() if value is True]:
        parts.append("HAS " + ", ".join(present))
    whole = [group for group, names in RECIPES["tick_lists"].items() if set(names) <= set(patient)]
    ticked = {name for group in whole for name in RECIPES["tick_lists"][group]}
    if noes := [f"other {group}" for group in whole] + [n for n in absent if n not in ticked]:
        parts.append("NO " + ", ".join(noes))
    return "; ".join(parts).replace("_weakness", "").replace("_", " ")


def write_parts(patients: dict[str, Patient], folder: Path) -> None:
    """Write the judges' instructions, and the patients in equal parts."""
    lines = [f"{id}: {describe_patient(patient)}\n" for id, patient in patients.items()]
    folder.mkdir(parents=True, exist_ok=True)
    for number, start in enumerate(range(0, len(lines), PER_PART), 1):
        (folder / f"part{number}.txt").write_text("".join(lines[start : start + PER_PART]))
    (folder / "INSTRUCTIONS.txt").write_text((HERE / "judge-instructions.txt").read_text())


def collect_judgments(patients: dict[str, Patient], folder: Path, output: Path) -> None:
    """Write every patient with its judge's percents. A missing or malformed judgment stops it."""
    lines = [line for path in folder.glob("part*.out") for line in path.read_text().splitlines()]
    judged = {id: percents for id, *percents in map(str.split, filter(None, lines))}
    names = sorted({name for patient in patients.values() for name in patient})
    rows = [["id", *names, *(f"percent_{name}" for name in TYPES), "site"]]
    for id, patient in patients.items():
        percents, site = judged.get(id, [])[: len(TYPES)], judged.get(id, [])[len(TYPES) :]
        if len(percents) != len(TYPES) or not 95 <= sum(map(int, percents)) <= 105:
            raise SystemExit(f"{id} has no five percents that sum to about 100")
        answers = (str(patient.get(name, "")) for name in names)
        rows.append(
            [id, *({"True": "y", "False": "n"}.get(a, a) for a in answers), *percents, *site]
        )
    with output.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["ward", *EXAMINED])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--collect", action="store_true")
    arguments = parser.parse_args()
    invented = invent_patients(arguments.set)
    if arguments.collect:
        collect_judgments(invented, arguments.folder, HERE / f"judged-{arguments.set}-patients.csv")
    else:
        write_parts(invented, arguments.folder)
