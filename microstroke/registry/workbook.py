"""Writes tables to one sheet of an .xlsx workbook.

XlsxWriter makes the workbook and its header. It takes 25 seconds over 100,000 cases, a cell at a
time, so polars writes the rows into its sheet.
"""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path

import polars as pl
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from microstroke.errors import InputError

SHEET = "xl/worksheets/sheet1.xml"
MOST_ROWS = 1_048_576
ROWS_PER_WRITE = 2_500
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {
    chr(code): f"_x{code:04X}_" for code in [*range(9), *range(11, 32), 0xFFFE, 0xFFFF]
}


def write_workbook(frames: Iterator[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    first = next(frames)
    cells = [_cell(position, name, name in numbers) for position, name in enumerate(first.columns)]
    row = pl.concat_str(
        pl.format('<row r="{}">', "_row"), *cells, pl.lit("</row>"), ignore_nulls=True
    )
    with (
        _with_header(first.columns) as empty,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in empty.namelist():
            if name != SHEET:
                book.writestr(name, empty.read(name))
        start, tag, end = re.sub(b"<dimension [^>]*>", b"", empty.read(SHEET)).partition(
            b"</sheetData>"
        )
        with book.open(SHEET, "w") as sheet:
            sheet.write(start)
            rows = 1
            for part in (
                part
                for frame in chain([first], frames)
                for part in frame.iter_slices(ROWS_PER_WRITE)
            ):
                if rows + part.height > MOST_ROWS:
                    raise InputError(f"a sheet holds {MOST_ROWS:,} rows; export to .csv instead")
                numbered = part.with_row_index("_row", rows + 1).cast(pl.String)
                sheet.write(numbered.select(row.str.join()).item().encode())
                rows += part.height
            sheet.write(tag + end)


def _with_header(names: list[str]) -> zipfile.ZipFile:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Cases")
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, names)
    return zipfile.ZipFile(content)


def _cell(position: int, name: str, is_number: bool) -> pl.Expr:
    """Text is an inline string, which no spreadsheet takes for a formula. Null leaves no cell."""
    value = pl.col(name)
    content = "><v>{}</v>" if is_number else ' t="inlineStr"><is><t>{}</t></is>'
    escaped = (
        value
        if is_number
        else value.str.replace_all("(_x[0-9A-Fa-f]{4}_)", "_x005F$1").str.replace_many(ESCAPES)
    )
    return pl.format(f'<c r="{xl_col_to_name(position)}{{}}"{content}</c>', "_row", escaped)
