"""What imaging has shown, and which types it leaves possible."""

from typing import Literal

import numpy as np

from microstroke.errors import InputError
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases, Floats, Mask
from microstroke.knowledge.stroke_types import INFARCTS, TYPES

Stage = Literal["no_scan", "clear_scan", "bleed_shown"]
SCAN_FINDINGS = ("imaging", "occlusion_site")  # they have no tables, but rule types out
TYPES_LEFT = {"no_bleed": INFARCTS, "ich": ("ich",), "sah": ("sah",), "other_bleed": ()}


def encode_imaging(knowledge: Knowledge, result: str) -> int:
    return knowledge.questionnaire.findings["imaging"].read(result)


def read_imaging(knowledge: Knowledge, case: Cases) -> str:
    return knowledge.questionnaire.findings["imaging"].write(int(case["imaging"][0]))


def find_stage(result: str) -> Stage:
    if result not in TYPES_LEFT:
        return "no_scan"
    return "clear_scan" if result == "no_bleed" else "bleed_shown"


def exclude_bleed(knowledge: Knowledge, answers: Answers) -> Answers:
    given = read_imaging(knowledge, Cases.repeating(answers))
    if given not in ("unknown", "no_bleed"):
        raise InputError(f"imaging={given} contradicts that a bleed is excluded", "bleed_excluded")
    return answers | {"imaging": encode_imaging(knowledge, "no_bleed")}


def is_scan_clear(knowledge: Knowledge, cases: Cases) -> Mask:
    clear: Mask = cases["imaging"] == encode_imaging(knowledge, "no_bleed")
    return clear


def is_scan_outdated(knowledge: Knowledge, cases: Cases) -> Mask:
    """Say where a clear scan came before a drug or a worsening, and so excludes nothing now."""
    return is_scan_clear(knowledge, cases) & knowledge.advice.holds("changed_since_scan", cases)


def find_types_left(knowledge: Knowledge, cases: Cases) -> Floats:
    """Return 1 for each type and case that the scan leaves possible, and 0 for the rest.

    An infarct with an occluded artery on angiography is no lacune.
    """
    left = np.ones((len(TYPES), knowledge.questionnaire.findings["imaging"].code_count))
    for result, types in TYPES_LEFT.items():
        left[:, encode_imaging(knowledge, result)] = [name in types for name in TYPES]
    left = left.take(cases.columns.get("imaging", [UNKNOWN]), axis=1)
    if cases.columns.keys() >= set(SCAN_FINDINGS):
        is_occluded = knowledge.advice.holds("occlusion_shown", cases)
        left[TYPES.index("lacune"), is_scan_clear(knowledge, cases) & is_occluded] = 0
    return left
