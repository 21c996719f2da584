"""Counts the tables' `counted` rows in the IST hospitals numbered 1, 5, 9 and so on."""

import csv
from pathlib import Path

from microstroke.knowledge.document import parse_document
from validation.estimates import rewrite_entries
from validation.evidence import find_fold

WEAKNESS = {"face_weakness": "RDEF1", "arm_weakness": "RDEF2", "leg_weakness": "RDEF3"}
CORTICAL = {"aphasia": "RDEF4", "hemianopia": "RDEF5", "neglect": "RDEF6"}
SIGNS = WEAKNESS | CORTICAL | {"brainstem_signs": "RDEF7"}

Patient = dict[str, str]


def is_counted(hospital: str) -> bool:
    return int(hospital) % 4 == 1


def classify_picture(patient: Patient) -> str | None:
    """Return the clinical picture that a patient's signs make, or None if they make none."""
    weakness = {patient[column] for column in WEAKNESS.values()}
    cortical = {patient[column] for column in CORTICAL.values()}
    limbs = (patient["RDEF2"], patient["RDEF3"])
    limb_weak = "Y" in limbs
    if patient["RDEF7"] == "Y" and not limb_weak:
        return "posterior_only"
    if patient["RDEF7"] == "Y":
        return "posterior_weakness" if cortical == {"N"} else "posterior_extensive"
    if patient["STYPE"] == "TACS":
        return "total_anterior"
    spread = "patchy" if "N" in limbs else "dense"
    if "Y" in cortical:
        return f"{spread}_cortical" if limb_weak else "cortical_only"
    if cortical != {"N"} or "Y" not in weakness:
        return None
    return "face_spared" if spread == "dense" and "N" in weakness else f"{spread}_weakness"


def count_answers(patients: list[Patient], column: str) -> str:
    answers = [patient[column] for patient in patients]
    return f"{{yes: {answers.count('Y')}, size: {answers.count('Y') + answers.count('N')}}}"


def count_row(finding: str, row: str, patients: list[Patient]) -> str:
    if finding in SIGNS:
        infarcts = [p for p in patients if p["DDIAGISC"] == "Y" and classify_picture(p) == row]
        return count_answers(infarcts, SIGNS[finding])
    assert finding == "antiplatelet", f"no way to count {finding}"
    # With a CT before entry, bleeds were kept out of the trial.
    own, other = ("DDIAGHA", "DDIAGISC") if row == "ich" else ("DDIAGISC", "DDIAGHA")
    unscanned = [p for p in patients if p["RCT"] == "N" and p[own] == "Y" and p[other] != "Y"]
    return count_answers(unscanned, "RASP3")


def recount_tables(text: str, data: Path, held_out: int | None = None) -> str:
    """Return frequencies.yaml with its `counted` rows counted again, without a held-out fold."""
    with (data / "ist.csv").open(encoding="latin-1", newline="") as file:
        patients = [
            patient
            for patient in csv.DictReader(file)
            if is_counted(patient["HOSPNUM"]) and find_fold(patient["HOSPNUM"]) != held_out
        ]
    tables = parse_document(text, "frequencies.yaml").mapping()["tables"]
    counted = [
        (node, count_row(finding, row, patients))
        for finding, table in tables.mapping().items()
        for block in table.mapping()["figures"].sequence()
        if block.mapping()["basis"].text() == "counted"
        for row, node in block.mapping()["counts"].mapping().items()
    ]
    return rewrite_entries(text, counted)
