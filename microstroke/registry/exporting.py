"""Writes the registry out as a case table."""

from collections.abc import Callable, Iterator
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

import polars as pl

from microstroke.cohorts.columns import Progress
from microstroke.cohorts.spreadsheet_text import guarded
from microstroke.errors import InputError
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry import store
from microstroke.registry.frames import case_frames

FREE_TEXT = ("id", "reference", "note")
MOST_SHEET_ROWS = 1_048_575


def export(db: Connection, path: Path, questionnaire: Questionnaire, progress: Progress) -> int:
    """In the format that the file's extension names. Returns the number of cases."""
    findings = list(dict.fromkeys([*questionnaire.findings, *store.stored_findings(db)]))
    numbers = [name for name, f in questionnaire.findings.items() if isinstance(f, Measure)]
    count = 0

    def frames() -> Iterator[pl.DataFrame]:
        nonlocal count
        for frame in case_frames(db, findings, progress):
            count += frame.height
            yield frame.with_columns(pl.col("warnings").replace("", None))

    writer_for(path)(frames(), path, numbers)
    return count


def writer_for(path: Path) -> Callable[[Iterator[pl.DataFrame], Path, list[str]], None]:
    writers = {
        ".csv": _write_csv,
        ".jsonl": _write_json_lines,
        ".ndjson": _write_json_lines,
        ".xlsx": _write_workbook,
    }
    if path.suffix.lower() not in writers:
        raise InputError(f"{path}: end the name in .csv, .xlsx or .jsonl to choose the format")
    return writers[path.suffix.lower()]


def _write_csv(frames: Iterator[pl.DataFrame], path: Path, numbers: list[str]) -> None:
    with path.open("wb") as file:
        for number, frame in enumerate(frames):
            safe = frame.with_columns(guarded(frame[name]) for name in FREE_TEXT)
            # Without the byte-order mark Excel reads UTF-8 as the local code page.
            file.write(
                safe.write_csv(include_header=not number).encode("utf-8" if number else "utf-8-sig")
            )


def _write_json_lines(frames: Iterator[pl.DataFrame], path: Path, numbers: list[str]) -> None:
    with path.open("wb") as file:
        for frame in frames:
            file.write(frame.write_ndjson().encode())


def _write_workbook(frames: Iterator[pl.DataFrame], path: Path, numbers: list[str]) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    # Its scratch files hold the cases too, so they stay beside the export and are always removed.
    with TemporaryDirectory(dir=path.parent) as scratch:
        book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch})
        sheet, row = book.add_worksheet("Cases"), 0
        sheet.freeze_panes(1, 1)
        for frame in frames:
            if row + frame.height > MOST_SHEET_ROWS:
                raise InputError(f"a sheet holds {MOST_SHEET_ROWS:,} cases; export to .csv instead")
            if not row:
                sheet.write_row(0, 0, frame.columns)
            frame = frame.with_columns(pl.col(numbers).cast(pl.Float64))
            writers = [
                sheet.write_string if d == pl.String else sheet.write_number for d in frame.dtypes
            ]
            for cells in frame.iter_rows():
                row += 1
                for column, cell in enumerate(cells):
                    if cell is not None:
                        writers[column](row, column, cell)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
