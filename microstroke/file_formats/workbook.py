"""Reads an Excel workbook: finds the sheets that hold the table, and reads them as people do."""

import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase
from xml.parsers import expat

import fastexcel
import numpy as np
import polars as pl

from microstroke.errors import InputError, describe_unknown, list_some, quote
from microstroke.file_formats.headers import HEADER_WITHIN_ROWS, Header, read_header
from microstroke.file_formats.limits import allow_sheet_cells, check_cells
from microstroke.file_formats.sheet import Guide, Heading, Origin, Sheet, make_sheet
from microstroke.file_formats.sheet_survey import Survey, survey_sheet, write_column_letters
from microstroke.file_formats.workbook_parts import Archive
from microstroke.frozen import frozen

# What the libraries raise for bytes that are damaged, encrypted or packed in an unknown way.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    LookupError,
    ValueError,
    expat.ExpatError,
    fastexcel.FastExcelError,
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
)
MOST_SHEETS = 500
SHEETS_NAMED = 12
FEW_KNOWN = 3


@frozen
class _Page:
    name: str
    survey: Survey
    cells: pl.DataFrame  # from the sheet's first row
    header: Header


def read_workbook(content: bytes, guide: Guide, wanted: str | None) -> Sheet:
    """Read the sheets that are `wanted` or, without that, those that hold the table."""
    try:
        archive = Archive(content)
        names = _name_sheets(archive, wanted)
        side = [] if wanted else [name for name in names if guide.is_side_sheet(name)]
        pages = _load_pages(content, archive, [n for n in names if n not in side], guide)
        pages = pages or _load_pages(content, archive, side, guide)
    except InputError:
        raise
    except DAMAGE:
        raise InputError("not a readable .xlsx workbook; it may be damaged") from None
    if not pages:
        raise InputError("is empty")
    pages = pages if wanted else _choose_pages(pages, guide)
    for page in pages:
        if cell := page.survey.uncalculated:
            raise InputError(
                f"cell {cell} holds a formula that was never calculated (sheet "
                f"{quote(page.name)}); open the workbook in a spreadsheet program, recalculate "
                "it and save it"
            )
    return _join_pages(pages, list(archive.sheets), len(content), guide)


def _name_sheets(archive: Archive, wanted: str | None) -> list[str]:
    """Return the sheets that may hold the table. A hidden one must be asked for by its name."""
    visible = [name for name in archive.sheets if name not in archive.hidden_sheets]
    if wanted is None:
        return visible
    names = []
    for pattern in [wanted] if wanted in archive.sheets else map(str.strip, wanted.split(",")):
        matching = [name for name in visible if fnmatchcase(name, pattern)]
        if not (matching or pattern in archive.sheets):
            raise InputError(describe_unknown(pattern, "sheet", archive.sheets))
        names += matching or [pattern]
    return list(dict.fromkeys(names))


def _load_pages(content: bytes, archive: Archive, names: list[str], guide: Guide) -> list[_Page]:
    """Load the sheets that hold anything, once they are known to fit in memory."""
    if len(names) > MOST_SHEETS:
        raise InputError(f"has more than {MOST_SHEETS} sheets", "sheet")
    surveys = {name: survey_sheet(archive, name) for name in names}
    surveys = {n: s for n, s in surveys.items() if s.has_several_cells} or surveys
    _check_size(surveys, len(content))
    archive.count_text(sum(survey.text_bytes for survey in surveys.values()))
    has_errors = any(survey.has_errors for survey in surveys.values())
    book, pages = fastexcel.read_excel(archive.mend(surveys, has_errors) or content), []
    for name, survey in surveys.items():
        if not survey.rows:
            continue
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        cells = sheet.to_polars()
        if cells.is_empty():
            continue
        # The reader leaves out the empty columns on the left.
        left = sheet.selected_columns[0].absolute_index
        cells.columns = [str(left + position) for position in range(cells.width)]
        cells = _fill_merged(cells, survey.merged, archive)
        top = cells.head(HEADER_WITHIN_ROWS).fill_null("").rows()
        if any(cell.strip() for row in top for cell in row):
            pages.append(_Page(name, survey, cells, read_header(top, guide)))
    return pages


def _check_size(surveys: dict[str, Survey], file_bytes: int) -> None:
    """Refuse sheets whose rectangles together have too many cells."""
    cells = allow_sheet_cells(file_bytes, sum(survey.filled_rows for survey in surveys.values()))
    sizes = {name: survey.rows * survey.columns for name, survey in surveys.items()}
    if sum(sizes.values()) > cells:
        name = max(sizes, key=sizes.__getitem__)
        letters = write_column_letters(surveys[name].columns)
        raise InputError(
            f"sheet {quote(name)} has values as far as column {letters} and row "
            f"{surveys[name].rows:,}, which takes the workbook over the limit of {cells:,} cells "
            "for a file of its size. Delete any stray value, choose one sheet, or save it as CSV",
            "sheet",
        )


def _fill_merged(
    cells: pl.DataFrame, merged: list[tuple[int, int, int, int]], archive: Archive
) -> pl.DataFrame:
    """Give a merged value to all of its cells. A banner across the table stays in its first."""
    left, filled = int(cells.columns[0]), 0
    spans: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for first, start, last, end in merged:
        if first < cells.height and left <= start < left + cells.width:
            end = min(end, left + cells.width)
            is_wide = start == left and end - start > max(cells.width / 2, 2)
            is_banner = is_wide and not any(cells.row(first)[1:])
            for column in range(start, start + 1 if is_banner else end):
                spans[column].append((first, last, start))
                filled += min(last, cells.height) - first
            if filled > cells.height * cells.width:
                raise zipfile.BadZipFile("merged ranges overlap")
    changed = []
    for column, own in spans.items():
        origins = sorted({column, *(start for _, _, start in own)})
        offsets = {origin: place * cells.height for place, origin in enumerate(origins)}
        index = np.arange(cells.height) + offsets[column]
        for first, last, start in own:
            index[first:last] = offsets[start] + first
        values = pl.concat([cells[str(origin)] for origin in origins], rechunk=False)
        # Each cell gets its own copy of the text.
        archive.count_text(int(values.str.len_bytes().fill_null(0).to_numpy()[index].sum()))
        changed.append(values.gather(index).alias(str(column)))
    return cells.with_columns(changed)


def _choose_pages(pages: list[_Page], guide: Guide) -> list[_Page]:
    """Return the one sheet of cases, or all of them if each is a period such as a year."""
    best = max(pages, key=lambda page: page.header.known)
    if best.header.known >= 2:
        pages = [page for page in pages if page is best or _is_rival(page, best)]
    if len(pages) > 1 and not guide.are_periods([page.name for page in pages]):
        names = list_some([page.name for page in pages], SHEETS_NAMED)
        raise InputError(f"has several sheets ({names})", "sheet")
    return pages


def _is_rival(page: _Page, best: _Page) -> bool:
    """Say whether a sheet could hold cases too, beside the one with the most known columns."""
    if page.header.known < 2:
        # The best may be only a list to pick values from, beside cases in another language.
        return best.header.known <= FEW_KNOWN and page.cells.width > best.cells.width
    return 2 * page.header.known > best.header.known or page.cells.height > best.cells.height


def _join_pages(pages: list[_Page], sheet_names: list[str], file_bytes: int, guide: Guide) -> Sheet:
    """Put the sheets one below another, with their columns matched by name."""
    positions: dict[tuple[object, ...], int] = {}
    header: list[str] = []
    headings: dict[int, list[Heading]] = {}
    units: dict[int, str] = {}
    starts: dict[str, int] = {}
    parts, numbers, hidden = [], [], []
    for page in pages:
        seen: Counter[tuple[str, ...]] = Counter()
        renamed = {}
        for place, name in enumerate(page.header.names):
            above, column = page.header.headings.get(place, []), page.cells.columns[place]
            path = tuple(map(guide.simplify, [*(h.text for h in above if h.is_certain), name]))
            seen[path] += 1
            position = positions.setdefault((path, seen[path]), len(positions))
            if position == len(header):
                header.append(name)
            headings.setdefault(position, []).extend(
                heading for heading in above if heading not in headings[position]
            )
            renamed[column] = str(position)
            if place in page.header.units:
                units[position] = page.header.units[place]
            if name and any(int(column) in span for span in page.survey.hidden_columns):
                hidden.append(name)
        starts[page.name] = sum(earlier.cells.height for earlier in pages[: len(starts)])
        first = page.header.index + 1
        parts.append(page.cells[first:].rename(renamed))
        numbers.append(np.arange(first, page.cells.height) + starts[page.name] + 1)
    most = allow_sheet_cells(file_bytes, sum(page.survey.filled_rows for page in pages))
    check_cells(sum(map(len, numbers)), len(header), most)

    last = pages[0].header.index + 1
    origin = Origin(
        "xlsx",
        header_row=last,
        sheets=starts,
        other_sheets=[name for name in sheet_names if name not in starts],
        units_row=last if pages[0].header.units else None,
        hidden_columns=list(dict.fromkeys(hidden)),
    )
    sheet = make_sheet(header, pl.concat(parts, how="diagonal"), np.concatenate(numbers), origin)

    def find_read(rows: Callable[[Survey], list[int]]) -> list[int]:
        own = [r + starts[p.name] for p in pages for r in rows(p.survey) if r <= p.cells.height]
        return [int(row) for row in np.intersect1d(sheet.row_numbers, own)]

    hidden_rows, struck = find_read(lambda s: s.hidden_rows), find_read(lambda s: s.struck_rows)
    sheet.origin = replace(origin, hidden_rows=len(hidden_rows), struck_rows=struck)
    sheet.headings, sheet.units = headings, units
    return sheet
