"""Writes the registry out as a case table."""

from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.csv_writer import write_csv_parts
from microstroke.knowledge.findings import select_measures
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.frames import CHANCES, read_case_frames


def export_cases(
    db: Connection, path: Path, questionnaire: Questionnaire, progress: Progress
) -> int:
    """Write every case in the format that the file's extension names, and return how many."""
    stored, is_workbook = store.list_stored_findings(db), path.suffix.lower() == ".xlsx"
    findings = list(dict.fromkeys([*questionnaire.findings, *stored]))
    if is_workbook:  # a script wants the same columns each time, but a person no empty ones
        findings = [name for name in findings if name in ("age", "sex", *stored)]
    count = 0

    def frames() -> Iterator[pl.DataFrame]:
        nonlocal count
        for frame in read_case_frames(db, findings, progress):
            count += frame.height
            yield frame.with_columns(pl.col("warnings").replace("", None), id="own_id").drop(
                "own_id"
            )

    if is_workbook:
        from microstroke.file_formats.workbook_writer import write_workbook

        numbers = (select_measures(questionnaire.findings).keys() - questionnaire.events) & {
            *stored
        }
        write_workbook(frames(), path, [*numbers, *CHANCES])
    else:
        with path.open("wb") as file:
            if path.suffix.lower() == ".csv":
                write_csv_parts(frames(), file)
            else:
                file.writelines(frame.write_ndjson().encode() for frame in frames())
    return count


def check_format(path: Path) -> None:
    """Refuse a name whose ending is not that of a format for exports."""
    if path.suffix.lower() not in (".csv", ".xlsx", ".jsonl", ".ndjson"):
        raise InputError(
            f"{path}: end the name in .csv, .xlsx, .jsonl or .sqlite to choose the format"
        )
