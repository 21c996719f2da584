"""Writes the registry out as a case table."""

from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

import polars as pl

from microstroke.cohorts.columns import Progress
from microstroke.cohorts.spreadsheet_text import guarded
from microstroke.errors import InputError
from microstroke.knowledge.findings import measures_among
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.frames import CHANCES, case_frames

FREE_TEXT = ("id", "reference", "note")


def export(db: Connection, path: Path, questionnaire: Questionnaire, progress: Progress) -> int:
    """In the format that the file's extension names. Returns the number of cases."""
    findings = list(dict.fromkeys([*questionnaire.findings, *store.stored_findings(db)]))
    count = 0

    def frames() -> Iterator[pl.DataFrame]:
        nonlocal count
        for frame in case_frames(db, findings, progress):
            count += frame.height
            yield frame.with_columns(pl.col("warnings").replace("", None))

    if path.suffix.lower() == ".xlsx":
        from microstroke.registry.workbook import write_workbook

        write_workbook(frames(), path, [*measures_among(questionnaire.findings), *CHANCES])
    else:
        as_bytes = _as_csv if path.suffix.lower() == ".csv" else _as_json_lines
        with path.open("wb") as file:
            for frame in frames():
                file.write(as_bytes(frame, not file.tell()))
    return count


def check_format(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx", ".jsonl", ".ndjson"):
        raise InputError(f"{path}: end the name in .csv, .xlsx or .jsonl to choose the format")


def _as_csv(frame: pl.DataFrame, is_first: bool) -> bytes:
    safe = frame.with_columns(guarded(frame[name]) for name in FREE_TEXT)
    # Without the byte-order mark Excel reads UTF-8 as the local code page.
    return safe.write_csv(include_header=is_first).encode("utf-8-sig" if is_first else "utf-8")


def _as_json_lines(frame: pl.DataFrame, is_first: bool) -> bytes:
    return frame.write_ndjson().encode()
