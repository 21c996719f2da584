"""Writes tables to one sheet of an .xlsx workbook."""

import io
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import polars as pl
import xlsxwriter

from microstroke.errors import InputError

MOST_ROWS = 1_048_576


def write_workbook(frames: Iterator[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    """Write the frames one below another. The columns in `numbers` are numbers, the rest text."""
    # In memory, because the library would otherwise put patients' data in temporary files.
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet, first = book.add_worksheet("Cases"), 1
    sheet.freeze_panes(1, 1)
    for frame in frames:
        if first + frame.height > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows; export to .csv instead")
        for position, column in enumerate(frame):
            sheet.write_string(0, position, column.name)
            rows, is_number = column.is_not_null().arg_true() + first, column.name in numbers
            for row, value in zip(rows, column.drop_nulls(), strict=True):
                if is_number:
                    sheet.write_number(row, position, float(value))
                else:
                    _write_text(sheet, row, position, value)
        first += frame.height
    book.close()
    path.write_bytes(content.getbuffer())


def _write_text(sheet: Any, row: int, position: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # The library would take it for its own markup of formatted text.
        sheet.write_rich_string(row, position, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, position, text)
