"""Counts signs and the tables' `counted` rows in the IST hospitals numbered 1, 5, 9 and so on."""

import csv
from collections import Counter
from pathlib import Path

from microstroke.document import parse_document
from validation.estimates import rewrite_entries

FOLDS = 5
SIGNS = {"face_weakness": "RDEF1", "arm_weakness": "RDEF2", "leg_weakness": "RDEF3"}
SIGNS |= {"aphasia": "RDEF4", "hemianopia": "RDEF5", "neglect": "RDEF6", "brainstem_signs": "RDEF7"}

Patient = dict[str, str]


def is_counted(hospital: str) -> bool:
    return int(hospital) % 4 == 1


def find_fold(site: str) -> int:
    """Return the fold of a hospital, by its number."""
    return int(site) // 2 % FOLDS


def read_counted_patients(data: Path, held_out: int | None) -> list[Patient]:
    with (data / "ist.csv").open(encoding="latin-1", newline="") as file:
        return [
            patient
            for patient in csv.DictReader(file)
            if is_counted(patient["HOSPNUM"]) and find_fold(patient["HOSPNUM"]) != held_out
        ]


def count_patterns(patients: list[Patient]) -> Counter[tuple[bool, ...]]:
    """Count the infarcts by their SIGNS and by being alert, where every sign could be tested."""
    return Counter(
        (*(patient[column] == "Y" for column in SIGNS.values()), patient["RCONSC"] == "F")
        for patient in patients
        if patient["DDIAGISC"] == "Y" and all(patient[column] != "C" for column in SIGNS.values())
    )


def count_answers(patients: list[Patient], column: str) -> str:
    answers = [patient[column] for patient in patients]
    return f"{{yes: {answers.count('Y')}, size: {answers.count('Y') + answers.count('N')}}}"


def count_row(finding: str, row: str, patients: list[Patient]) -> str:
    assert finding == "antiplatelet", f"no way to count {finding}"
    # With a CT before entry, bleeds were kept out of the trial.
    own, other = ("DDIAGHA", "DDIAGISC") if row == "ich" else ("DDIAGISC", "DDIAGHA")
    unscanned = [p for p in patients if p["RCT"] == "N" and p[own] == "Y" and p[other] != "Y"]
    return count_answers(unscanned, "RASP3")


def recount_tables(text: str, patients: list[Patient]) -> str:
    """Return frequencies.yaml with its `counted` rows counted again."""
    tables = parse_document(text, "frequencies.yaml").mapping()["tables"]
    counted = [
        (node, count_row(finding, row, patients))
        for finding, table in tables.mapping().items()
        if "figures" in table.mapping()
        for block in table.mapping()["figures"].sequence()
        if block.mapping()["basis"].text() == "counted"
        for row, node in block.mapping()["counts"].mapping().items()
    ]
    return rewrite_entries(text, counted)
