"""Which rows cannot be scored, or would flatter the system if they were."""

import numpy as np

from microstroke.auditing.replay import Setting
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.methods import get_clinical_code
from microstroke.cohorts.recordable import find_recordable_types
from microstroke.knowledge.cases import UNKNOWN, Mask
from microstroke.knowledge.stroke_types import ANY_TYPE, LABEL_NAMES, encode_types

ONLY_CLINICAL = "diagnosis only clinical"
LEARNED_FROM = "the tables learned from it"


def set_aside_unscorable(table: CaseTable, setting: Setting, learned_from: Mask | None) -> None:
    flow, labels = table.flow, table.labels
    is_stroke = labels & ANY_TYPE != 0
    reason = (
        "a bleed, with bleeds excluded"
        if setting.bleed_excluded
        else "a type that the profile rules out"
    )
    possible = find_recordable_types(table) & encode_types(setting.types)
    flow.drop(is_stroke & (labels & possible == 0), "filtered", reason)
    flow.drop(is_stroke & (table.methods == get_clinical_code()), "filtered", ONLY_CLINICAL)
    if learned_from is not None:
        flow.drop(learned_from, "filtered", LEARNED_FROM)
    for code, name in LABEL_NAMES.items():
        if code > ANY_TYPE:
            flow.drop(labels == code, "outside_types", name)
    flow.drop(labels == UNKNOWN, "no_diagnosis", "no diagnosis")
    recorded = np.zeros(len(labels), np.bool_)
    for name in setting.knowledge.tables.keys() & table.cases.columns.keys():
        recorded |= table.cases[name] != UNKNOWN
    flow.drop(~recorded, "no_findings", "no findings")
