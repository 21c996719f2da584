"""Excel workbooks (.xlsx)."""

import zipfile
import zlib
from xml.etree import ElementTree

import fastexcel
import numpy as np
import polars as pl

from microstroke.cohorts.limits import most_cells
from microstroke.cohorts.sheet import (
    HEADER_WITHIN_ROWS,
    Recognizes,
    Sheet,
    find_header,
    sheet_of,
)
from microstroke.cohorts.workbook_parts import Archive, Survey, column_letters
from microstroke.errors import InputError, not_among, quoted

# What the libraries raise for bytes that are damaged, encrypted or packed in an unknown way.
DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError,
    ElementTree.ParseError, fastexcel.FastExcelError, pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
)  # fmt: skip


def read_workbook(content: bytes, recognizes: Recognizes, sheet_name: str | None) -> Sheet:
    try:
        surveys, tables = _load_sheets(content, sheet_name)
    except InputError:
        raise
    except DAMAGE:
        raise InputError("not a readable .xlsx workbook; it may be damaged") from None

    tops = {name: t.head(HEADER_WITHIN_ROWS).fill_null("").rows() for name, t in tables.items()}
    headers = {
        name: find_header(top, recognizes) for name, top in tops.items() if any(map(any, top))
    }
    candidates = [name for name, (_, known) in headers.items() if known >= 2] or list(headers)
    if len(candidates) != 1:
        choice = f"has several sheets ({', '.join(candidates)}); choose one with --sheet"
        raise InputError(choice if candidates else "is empty")
    name = candidates[0]
    if cell := surveys[name].uncalculated:
        raise InputError(
            f"cell {cell} holds a formula that was never calculated; open the "
            "workbook in a spreadsheet program and save it"
        )
    table, first = tables[name], headers[name][0] + 1
    header = list(table.slice(first - 1, 1).fill_null("").row(0))
    return sheet_of(header, table[first:], np.arange(first, table.height) + 1, {})


def _load_sheets(
    content: bytes, sheet_name: str | None
) -> tuple[dict[str, Survey], dict[str, pl.DataFrame]]:
    """Load every sheet that could hold the table, once it is known to fit in memory."""
    archive = Archive(content)
    if sheet_name is not None and sheet_name not in archive.sheets:
        raise InputError(not_among(sheet_name, "sheet", archive.sheets))
    names = list(archive.sheets) if sheet_name is None else [sheet_name]
    surveys = {name: archive.survey(name) for name in names}
    surveys = {n: s for n, s in surveys.items() if s.has_cells_in_rows} or surveys
    _check_size(surveys, most_cells(len(content)), archive.most_bytes)
    book = fastexcel.read_excel(archive.mend(surveys) or content)
    return surveys, {
        name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        for name, survey in surveys.items()
        if survey.rows
    }


def _check_size(surveys: dict[str, Survey], cells: int, text_bytes: int) -> None:
    sizes = {name: survey.rows * survey.columns for name, survey in surveys.items()}
    if sum(sizes.values()) > cells:
        name = max(sizes, key=sizes.__getitem__)
        raise InputError(
            f"sheet {quoted(name)} has values as far as column "
            f"{column_letters(surveys[name].columns)} and row {surveys[name].rows:,}, which takes "
            f"the workbook over the limit of {cells:,} cells for a file of its size. Delete any "
            "stray value, choose one sheet with --sheet, or save the table as CSV"
        )
    if sum(survey.text_bytes for survey in surveys.values()) > text_bytes:
        raise InputError(
            f"its cells hold more than the limit of {text_bytes:,} bytes of text for a file of its "
            "size; remove the columns of long text"
        )
