"""Counts the screens and keys that invented patients take, against answering everything.

    uv run --extra dev python -m benchmarks.consultation

One set is written out in tests/consultation/patients.yaml. The other is drawn from the tables.
"""

import json
import statistics
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random

from microstroke import load_knowledge
from microstroke.consultation import actions
from microstroke.inference.simulation import draw_answers
from microstroke.knowledge.stroke_types import INFARCTS
from tests.consultation.physician import NORMAL, PATIENTS, Desk, count_lines, work_up
from tests.helpers import draw_types

DRAWN = 400
SEED = 16
WITHIN_SCREENS = 8
KNOWLEDGE = load_knowledge()
LINES = Path(__file__).parents[1] / "validation/lines/tuning.jsonl"
# What a patient answers where the line and its labels are silent.
USUAL = {"imaging": "pending", "glucose": "6.5", "blood_pressure": "160/90", "age": "70"}
USUAL |= {"sex": "female", "side": "left", "limb_power": "3", "seen_well_before_sleep": "yes"}
URGENT = {
    "large vessel": {
        "large_vessel_suspected",
        "basilar_occlusion",
        "basilar_occlusion_before_scan",
    },
    "bleed warning": {rule.id for rule in KNOWLEDGE.rules.all_warnings},
    "hypoglycemia": {rule.id for rule in KNOWLEDGE.rules.alerts},
}


def draw_patients() -> list[dict[str, str]]:
    random, patients = Random(SEED), []
    types = draw_types(KNOWLEDGE.prior().shares, DRAWN, random)
    cases = draw_answers(KNOWLEDGE, {}, KNOWLEDGE.tables, types, random)
    for row in range(DRAWN):
        found = NORMAL | KNOWLEDGE.questionnaire.write(cases.answers(row))
        is_scanned = types[row] < len(INFARCTS) and random.random() < 0.4
        found["imaging"] = "no_bleed" if is_scanned else "pending"
        found["hours_since_last_well"] = random.choice(["50m", "90m", "3h", "7h", "12h", "30h"])
        found["blood_pressure"] = f"{found['systolic_bp']}/{found['diastolic_bp']}"
        found["disabling_deficit"] = "yes" if int(found["nihss"]) > 3 else "no"
        extra = {"glucose": "6.5", "side": random.choice(["left", "right"]), "limb_power": "3"}
        patients.append(extra | {"seen_well_before_sleep": "yes"} | found)
    return patients


def report(title: str, patients: list[dict[str, str]]) -> None:
    short = [work_up(patient, KNOWLEDGE) for patient in patients]
    start = partial(Desk.start, "", KNOWLEDGE, label=None, glucose_unit="mmol/L", asks_all=True)
    full = [start().work_up(patient) for patient in patients]
    pairs = [(a.state.assessment, b.state.assessment) for a, b in zip(short, full, strict=True)]
    print(f"{title}: {len(patients)} patients")
    for name, counts in {
        "screens": [len(desk.screens) for desk in short],
        "keys": [desk.keys for desk in short],
        "questions when all are asked": [len(desk.screens) for desk in full],
        "lines of the note": [count_lines(desk.note) for desk in short],
        "lines of the handover": [count_lines(desk.handover) for desk in short],
    }.items():
        print(
            f"  {name}: median {statistics.median(counts):g}, from {min(counts)} to {max(counts)}"
        )
    same_type = sum(a.leading == b.leading for a, b in pairs)
    same_warnings = sum({w.id for w in a.warnings} == {w.id for w in b.warnings} for a, b in pairs)
    print(f"  the same leading type in {same_type}, and the same warnings in {same_warnings}")
    for name, ids in URGENT.items():
        shown = [[bool(ids.intersection(pinned)) for _, pinned in desk.screens] for desk in short]
        early, ever = sum(any(s[:WITHIN_SCREENS]) for s in shown), sum(s[-1] for s in shown)
        late = sum(s[-1] and not any(s[:WITHIN_SCREENS]) for s in shown)
        print(f"  {name}: {ever} at the end, {early} within {WITHIN_SCREENS} screens, {late} later")


def report_lines() -> None:
    """Count the screens that follow each labelled line, from its confirmation to the note."""
    times, counts = KNOWLEDGE.questionnaire.times.keys(), defaultdict(list)
    for line in map(json.loads, LINES.read_text(encoding="utf-8").splitlines()):
        replies = NORMAL | USUAL | line["findings"]
        replies |= {name: f"{float(replies[name]) * 60:.0f}m" for name in times & replies.keys()}
        desk = Desk.start("", KNOWLEDGE, label=None, glucose_unit="mmol/L")
        desk.do(actions.TypeLine(line["text"]))
        told = {statement.question for statement in desk.state.proposal.statements}
        screens = 1 + len(desk.do(actions.Accept()).work_up(replies).screens)
        counts["after a line"].append(screens)
        if told >= {"hours_since_last_well", "blood_pressure", "glucose"}:
            counts["after one with the time, pressure and glucose"].append(screens)
        counts["without a line"].append(len(work_up(replies, KNOWLEDGE).screens))
    for name, each in counts.items():
        print(f"Screens {name}: median {statistics.median(each):g} in {len(each)} patients")


if __name__ == "__main__":
    report("Written out", list(PATIENTS.values()))
    report("Drawn from the tables", draw_patients())
    report_lines()
