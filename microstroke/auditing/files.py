"""Audits a file, and writes an audit's tables out."""

from pathlib import Path

import polars as pl

from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.columns import Progress
from microstroke.cohorts.spreadsheet_text import guarded
from microstroke.cohorts.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import findings_in


def read_for_audit(
    file: TableFile,
    knowledge: Knowledge,
    profile: str | None,
    by: str | None,
    progress: Progress = lambda done, total: None,
) -> CaseTable:
    """Only the findings that can move the odds or raise a warning are read."""
    ruled = (name for rule in knowledge.rules.warnings for name in findings_in(rule.when))
    return read_case_table(
        file,
        knowledge.questionnaire,
        wanted={*knowledge.tables, *ruled},
        profile=profile,
        extras=[by] if by else [],
        progress=progress,
    )


def write_csv(table: pl.DataFrame, path: Path) -> None:
    texts = [name for name in ("id", "column", "value", "warnings") if name in table.columns]
    table.with_columns(guarded(table[name]).replace("", None) for name in texts).write_csv(path)
