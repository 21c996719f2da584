"""Reads what an audit needs of a table, and sets aside the rows that it must not score."""

from copy import deepcopy
from dataclasses import replace
from typing import cast, get_args

import numpy as np

from microstroke.auditing.periods import MONTHS_IN, Period
from microstroke.auditing.replay import Setting
from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.dates import ORDERS, DateOrder
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.layout import Request
from microstroke.cohorts.methods import get_clinical_code
from microstroke.cohorts.recordable import CANNOT_RECORD, find_recordable_types
from microstroke.errors import InputError, describe_unknown
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Mask
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import ANY_TYPE, LABEL_NAMES, encode_types

REGISTRY_FORMAT = "registry"
ONLY_CLINICAL = "diagnosis only clinical"
LEARNED_FROM = "the tables learned from it"


class PartlyReadError(InputError):
    """A table was refused, but enough of it was understood to show how it was read."""


def read_for_audit(
    file: TableFile,
    knowledge: Knowledge,
    profile: str | None,
    by: str | None,
    against: Knowledge | None,
    progress: Progress = lambda done, total: None,
    stops: Stops | None = None,
    dates: DateOrder | None = None,
) -> CaseTable:
    """Read the findings that an audit uses, and the column of its subgroups."""
    questionnaire, wanted = choose_findings(knowledge, against)
    request = Request(wanted, [CANNOT_RECORD, by] if by else [CANNOT_RECORD], dates=dates)
    stops = stops or Stops()
    try:
        return read_case_table(file, questionnaire, request, profile, progress, stops)
    except InputError as error:
        if stops.causes and not stops.goes_on and error.field != "date_order":
            raise PartlyReadError(str(error), error.field) from None
        raise


def choose_dates(order: str, period: Period, by: str | None, wanted: bool) -> DateOrder | None:
    """Return the order in which to read dates, or None if nothing needs them."""
    if order not in get_args(DateOrder):
        raise InputError(describe_unknown(order, "order of dates", ORDERS), "date_order")
    is_needed = wanted or period or order != "auto" or (by or "").lower() in MONTHS_IN
    return cast(DateOrder, order) if is_needed else None


def is_registry(table: CaseTable) -> bool:
    return table.reading.origin.format == REGISTRY_FORMAT


def list_audit_inputs(knowledge: Knowledge) -> list[str]:
    """List the findings that move the odds or raise a warning. Never imaging: it is the answer."""
    ruled = (name for rule in knowledge.rules.warnings for name in list_findings(rule.when))
    return [name for name in dict.fromkeys([*knowledge.tables, *ruled]) if name != "imaging"]


def choose_findings(
    knowledge: Knowledge, against: Knowledge | None
) -> tuple[Questionnaire, list[str]]:
    """Return the questionnaire and the findings to read, with any that only `against` uses."""
    other = against or knowledge
    wanted = dict.fromkeys([*list_audit_inputs(knowledge), *list_audit_inputs(other)])
    return knowledge.questionnaire.add_findings_of(other.questionnaire), list(wanted)


def set_aside_unscorable(
    table: CaseTable, setting: Setting, learned_from: Mask | None
) -> CaseTable:
    """Return the table without the rows that cannot be scored, or would flatter the system."""
    flow, labels = deepcopy(table.flow), table.labels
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
        flow.drop(is_stroke & learned_from, "filtered", LEARNED_FROM)
    for code, name in LABEL_NAMES.items():
        if code > ANY_TYPE:
            flow.drop(labels == code, "outside_types", name)
    flow.drop(labels == UNKNOWN, "no_diagnosis", "no diagnosis")
    recorded = np.zeros(len(labels), np.bool_)
    for name in setting.knowledge.tables.keys() & table.cases.columns.keys():
        recorded |= table.cases[name] != UNKNOWN
    flow.drop(~recorded, "no_findings", "no findings")
    return replace(table, flow=flow)
