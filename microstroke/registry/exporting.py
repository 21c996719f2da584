"""Writes the registry out as a case table."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.csv_writer import write_csv_parts
from microstroke.files import replace_output
from microstroke.knowledge.findings import select_measures
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.frames import CHANCES, read_case_frames


def export_cases(output: Path, questionnaire: Questionnaire, progress: Progress) -> int:
    """Write every case in the format that the file's ending names, and return how many."""
    check_format(output)
    ending, count = output.suffix.lower(), 0

    def read_frames(findings: list[str]) -> Iterator[pl.DataFrame]:
        nonlocal count
        for frame in read_case_frames(db, findings, progress):
            count += frame.height
            frame = frame.with_columns(pl.col("warnings").replace("", None), id="own_id")
            yield frame.drop("own_id")

    with open_registry() as db, replace_output(output) as scratch:
        stored = store.list_stored_findings(db)
        findings = list(dict.fromkeys([*questionnaire.findings, *stored]))
        if ending == ".xlsx":
            from microstroke.file_formats.workbook_writer import write_workbook

            # A script wants the same columns each time, but a person no empty ones.
            findings = [name for name in findings if name in ("age", "sex", *stored)]
            measures = select_measures(questionnaire.findings).keys() - questionnaire.events
            write_workbook(read_frames(findings), scratch, [*measures & {*stored}, *CHANCES])
        else:
            with scratch.open("wb") as file:
                if ending == ".csv":
                    write_csv_parts(read_frames(findings), file)
                else:
                    file.writelines(part.write_ndjson().encode() for part in read_frames(findings))
    return count


def check_format(path: Path) -> None:
    """Refuse a name whose ending is not that of a format for exports."""
    if path.suffix.lower() not in (".csv", ".xlsx", ".jsonl", ".ndjson"):
        raise InputError(
            f"{path}: end the name in .csv, .xlsx, .jsonl or .sqlite to choose the format"
        )
