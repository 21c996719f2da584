"""Reads what the care measures need of a table or the registry. They need no bedside finding."""

from dataclasses import replace

import polars as pl

from microstroke.auditing.inputs import REGISTRY_FORMAT
from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.dates import DateOrder
from microstroke.cohorts.layout import Request
from microstroke.cohorts.recordable import BATCH
from microstroke.cohorts.times import TIME_NAMES
from microstroke.errors import InputError
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.sheet import Origin
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.care import Scheme
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.timeline import REASON, THROMBOLYSED

CASE = "case"  # the registry's own name for each, which is no hospital's id and never repeats


def read_for_care(
    file: TableFile,
    knowledge: Knowledge,
    scheme: Scheme,
    profile: str | None = None,
    by: str | None = None,
    dates: DateOrder | None = None,
    progress: Progress = lambda done, total: None,
) -> CaseTable:
    """Read a table's times. The days of admission are read only if `dates` gives their order."""
    wanted, extras = _list_wanted(knowledge, scheme, by), [BATCH, by] if by else [BATCH]
    request = Request(wanted, extras, "if_readable", dates=dates, times=True)
    return read_case_table(file, knowledge.questionnaire, request, profile, progress)


def read_registry_for_care(
    knowledge: Knowledge, scheme: Scheme, by: str | None, progress: Progress
) -> CaseTable:
    """Read the registry as its export would be read, so that both give the same figures."""
    from microstroke.registry.database import open_registry
    from microstroke.registry.frames import read_case_frames

    answers = list(dict.fromkeys([*_list_wanted(knowledge, scheme, by), *TIME_NAMES]))
    fields = ["site", "admitted", "diagnosis", "confirmed_by", BATCH]
    with open_registry() as db:
        frames = read_case_frames(db, answers, progress)
        stored = pl.concat(f.select(pl.col("id").alias(CASE), *fields, *answers) for f in frames)
    if stored.is_empty():
        raise InputError(
            "the registry has no cases yet: keep some at the bedside, or import a table"
        )
    filled = stored.select(column.name for column in stored if column.count())
    table = read_for_care(TableFile(filled), knowledge, scheme, by=by, dates="auto")
    reading = replace(table.reading, origin=Origin(REGISTRY_FORMAT), columns=[])
    return replace(table, name="the local registry", sha256=None, ids=stored[CASE], reading=reading)


def _list_wanted(knowledge: Knowledge, scheme: Scheme, by: str | None) -> list[str]:
    groups = (group for own in scheme.definitions.values() for group in own.leaves_out)
    names = [THROMBOLYSED, REASON, *(n for group in groups for n in list_findings(group.when))]
    names.append((by or "").lower())
    return [name for name in dict.fromkeys(names) if name in knowledge.questionnaire.findings]
