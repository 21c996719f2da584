"""Assesses every row of a frame as `diagnose` would. Unlike an audit, it sets no row aside."""

import warnings
from dataclasses import replace

import numpy as np
import polars as pl

from microstroke.auditing.audit import Audit
from microstroke.auditing.periods import ALL_TIME
from microstroke.auditing.replay import Setting
from microstroke.case_file import IGNORED_KEYS
from microstroke.cohorts.case_table import CaseTable, read_cases
from microstroke.cohorts.flow import MOST_FAULTS_IN_AN_ERROR, Faults, Stops, write_fault_lines
from microstroke.cohorts.grouping import name_cases
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.intake import Intake
from microstroke.cohorts.layout import Request
from microstroke.cohorts.opening import settle_layout
from microstroke.cohorts.profile import Profile
from microstroke.errors import InputError, quote
from microstroke.file_formats.data_frames import read_frame
from microstroke.file_formats.table_file import FRAME, TableFile
from microstroke.inference.imaging import find_stage
from microstroke.inference.warnings import is_ranking_withheld
from microstroke.knowledge.questionnaire import Questionnaire


def diagnose_rows(frame: object, setting: Setting, profile: str | None) -> pl.DataFrame:
    """Return every row as a scored case, or raise one error that lists the faults."""
    knowledge = setting.knowledge
    table = _read_rows(frame, knowledge.questionnaire, profile)
    imaging, scans = knowledge.questionnaire.findings["imaging"], table.cases["imaging"]
    results = np.array([imaging.write(code) for code in range(imaging.code_count)])
    faults = Faults(table.faults)
    if setting.bleed_excluded:
        rows = ~np.isin(results, ["unknown", "no_bleed"])[scans]
        given = pl.Series(results[scans[rows]], dtype=pl.String)
        faults.add(table.row_numbers[rows], "imaging", given, "contradicts bleed_excluded")
    _refuse_faults(table, faults.table())

    audit = Audit(table, table, None, ALL_TIME, None, setting)
    replay = audit.replay
    is_withheld = is_ranking_withheld(knowledge, setting.prepare_cases(table.cases), replay.warned)
    shows_bleed = np.array([find_stage(result) == "bleed_shown" for result in results])[scans]
    return audit.scored_cases().with_columns(
        predicted=pl.when(pl.Series(~is_withheld & (replay.top_chance > 0))).then("predicted"),
        hemorrhage=pl.Series(np.where(shows_bleed, 1.0, replay.bleed_chance)),
    )


def _read_rows(frame: object, questionnaire: Questionnaire, profile: str | None) -> CaseTable:
    if getattr(frame, "shape", None) == (0, 0):  # it has no rows, so it lacks nothing
        frame, profile = pl.DataFrame(schema=["age"]), None
    sheet = read_frame(frame, keeps_empty_rows=True)
    document = Profile.open(profile) if profile else None
    request = Request(questionnaire.findings, diagnosis="optional", repeats_are_cases=True)
    layout = settle_layout(sheet, FRAME, ColumnNames(questionnaire), document, request, Stops())
    # Without its id, no rows are joined and no duplicates are found.
    by_row = replace(layout, id=None, method=None, keep=[])
    request = replace(request, extras=[] if layout.id is None else [sheet.header[layout.id]])
    table = read_cases(Intake(sheet, by_row, questionnaire, request, Stops()), TableFile(frame))
    unread = [quote(name) for name in table.unused_columns if name.lower() not in IGNORED_KEYS]
    if unread and not profile:
        # A misspelled `anticoagulant` would otherwise lose its warning unseen.
        warnings.warn(f"not read as bedside findings: {', '.join(unread)}", stacklevel=4)
    given = next(iter(table.extras.values()), None)
    return replace(table, ids=name_cases(given, sheet, questionnaire.words["unknown"]), extras={})


def _refuse_faults(table: CaseTable, faults: pl.DataFrame) -> None:
    lines = write_fault_lines(faults, MOST_FAULTS_IN_AN_ERROR)
    if not table.flow.kept.all():
        first = table.row_numbers[~table.flow.kept][0]
        lines.append(
            f"cannot be assessed, first in row {first}: {', '.join(table.flow.reason_words())}"
        )
    if lines:
        heading = f"{FRAME} has faults, so no row was assessed (rows are counted from 1):"
        raise InputError("\n".join([heading, *lines]))
