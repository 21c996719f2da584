"""Excel workbooks (.xlsx)."""

import io
import re
import zipfile
from xml.etree import ElementTree

import fastexcel
import numpy as np

from microstroke.cohorts.sheet import (
    HEADER_WITHIN_ROWS,
    Recognizes,
    Sheet,
    find_header,
    sheet_of,
)
from microstroke.cohorts.table_file import MOST_BYTES
from microstroke.errors import InputError, not_among

# The reader allocates the whole rectangle up to the last used cell.
MOST_CELLS = 60_000_000
LAST_CELL = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})([0-9]{1,9})"')
# A formula whose result is the empty text is marked t="str".
UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def read_workbook(content: bytes, recognizes: Recognizes, sheet_name: str | None) -> Sheet:
    try:
        _check_size(content)
        book = fastexcel.read_excel(content)
        if sheet_name is not None and sheet_name not in book.sheet_names:
            raise InputError(not_among(sheet_name, "sheet", book.sheet_names))
        names = book.sheet_names if sheet_name is None else [sheet_name]
        tables = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in names
        }
    except (zipfile.BadZipFile, fastexcel.FastExcelError):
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
    _refuse_uncalculated(content, name)
    first = headers[name][0] + 1
    row_numbers = np.arange(first, tables[name].height) + 1
    return sheet_of(list(tops[name][first - 1]), tables[name][first:], row_numbers, {})


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise InputError(f"unpacks to more than the limit of {MOST_BYTES:,} bytes")
        for name in archive.namelist():
            if "worksheets/" in name and (last := LAST_CELL.search(archive.open(name).read(4096))):
                columns = sum((letter - 64) * 26**n for n, letter in enumerate(last[1][::-1]))
                if columns * int(last[2]) > MOST_CELLS:
                    raise InputError(f"has a sheet larger than the limit of {MOST_CELLS:,} cells")


def _refuse_uncalculated(content: bytes, sheet_name: str) -> None:
    """A script writes formulas without their values, and the reader takes those for empty cells."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return  # another kind of workbook that the reader knows
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{n}"))
            for n in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        own = next(s for s in book.iterfind(".//{*}sheet") if s.get("name") == sheet_name)
        key = next(value for name, value in own.items() if name.endswith("}id"))
        target = next(link.get("Target", "") for link in links if link.get("Id") == key).lstrip("/")
        cells = archive.read(next(name for name in archive.namelist() if name.endswith(target)))
    if b"<f" in cells and (found := UNCALCULATED.search(cells)):
        raise InputError(
            f"cell {found[1].decode()} holds a formula that was never calculated; open the "
            "workbook in a spreadsheet program and save it"
        )
