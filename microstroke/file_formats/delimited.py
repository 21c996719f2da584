"""Reads CSV and its relatives, with any of the usual separators."""

import csv
import io
import re
from collections import Counter
from itertools import count, islice
from operator import itemgetter

import numpy as np
import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.headers import HEADER_WITHIN_ROWS, find_header_row, read_header
from microstroke.file_formats.limits import MOST_ROW_BYTES, TOO_LONG, check_malformed, check_width
from microstroke.file_formats.row_widths import NEWLINE, measure_rows
from microstroke.file_formats.sheet import Guide, Mask, Origin, Rows, Sheet

SEPARATORS = ",;\t|^"
ROWS_PER_PASS = 50_000
# What a database's client adds to a table: lines of these signs, a footer, and marks for no value.
RULES, NULLS = "-+=:`", ["\\N", "(null)", "<null>", "[NULL]"]
FOOTER = re.compile(
    rb'(?i)[\s"(]*(?:[0-9,]+ (?:rows?|row\(s\)|records?|record\(s\)|zeilen?)'
    rb"(?: (?:affected|selected|returned|fetched|betroffen|in set \([^()]*\)))?"
    rb'|completion time: \S+)[\s").,;|]*'
)
FOOTER_ROWS = 8

csv.field_size_limit(max(csv.field_size_limit(), 2 * MOST_ROW_BYTES))


def read_delimited(content: bytes, guide: Guide) -> Sheet:
    """Read UTF-8 text as a table. A row of the wrong width is set aside, never padded."""
    if len(content) > MOST_ROW_BYTES and b"\n" not in content[:MOST_ROW_BYTES]:
        raise InputError(f"row 1 is {TOO_LONG}")
    if not content.endswith(b"\n"):
        content += b"\n"
    start = content[:MOST_ROW_BYTES].lstrip(b"\r\n") or content.lstrip(b"\r\n")
    separator = max(SEPARATORS, key=lambda candidate: _rate_separator(start, candidate, guide))
    if (measured := measure_rows(content, separator)) is None:
        content = _requote(content, separator)
        measured = measure_rows(content, separator)
    assert measured is not None
    ends, widths = measured
    starts = np.insert(ends[:-1], 0, 0)
    if (ends - starts).max() > MOST_ROW_BYTES:
        raise InputError(f"row {(ends - starts).argmax() + 1} is {TOO_LONG}")

    is_data = ~_find_empty_rows(content, starts, ends, separator)
    for row in range(len(ends))[-FOOTER_ROWS:]:
        is_data[row] &= not FOOTER.fullmatch(content, starts[row], ends[row])
    top = int(is_data.argmax())
    first_rows = [
        _split_row(content[starts[row] : ends[row]], separator) if is_data[row] else []
        for row in range(len(ends))[top : top + HEADER_WITHIN_ROWS]
    ]
    found = read_header(first_rows, guide)
    is_data[: top + found.index + 1] = False
    header = _fit_header(found.names, first_rows[found.index + 1 :])
    if not guide.is_safely_quoted(header):
        _refuse_swallowed_rows(content, starts, ends, widths, separator)
    misfits = np.flatnonzero(is_data & (widths != len(header)))
    malformed: dict[int, str] = {}
    for row in misfits.tolist():
        malformed[row + 1] = f"has {widths[row]} cells where the header has {len(header)}"
        check_malformed(len(misfits), row + 1, malformed[row + 1])

    is_data[misfits] = False
    if (named := len(found.names)) < len(header):
        # A spare separator ends the first rows. With a value after it, the cells have shifted.
        problem = f"has a value beyond the header's {named} cells"
        spare = rf'(?:{re.escape(separator)}[ "]*){{{len(header) - named}}}\r?\n$'
        shifted = _find_rows_without(spare, content, starts, ends, np.flatnonzero(is_data))
        is_data[shifted] = False
        for row in map(int, shifted):
            malformed[row + 1] = problem
            check_malformed(len(shifted), row + 1, problem)
        malformed = dict(sorted(malformed.items()))
    good = np.flatnonzero(is_data).astype(np.int32)
    cells = _scan(content, starts, ends, good, separator, len(header))
    last = top + found.index + 1
    origin = Origin("CSV", last, separator, units_row=last if found.units else None)
    return Sheet(header, good + 1, cells, origin, malformed, found.headings, units=found.units)


def _read_first_rows(content: bytes, separator: str) -> list[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(content[:MOST_ROW_BYTES]), "utf-8", "ignore", newline="")
    return list(islice(csv.reader(lines, delimiter=separator), HEADER_WITHIN_ROWS))


def _split_row(row: bytes, separator: str) -> list[str]:
    return next(iter(_read_first_rows(row.replace(b"\r", b""), separator)), [])


def _find_rows_without(pattern: str, content: bytes, starts: Rows, ends: Rows, rows: Rows) -> Rows:
    """Return those of the rows in which the pattern is not found."""
    lacking = [rows[:0]]
    for first in range(0, len(rows), ROWS_PER_PASS):
        part = rows[first : first + ROWS_PER_PASS]
        spans = zip(starts[part].tolist(), ends[part].tolist(), strict=True)
        texts = pl.Series([content[start:end] for start, end in spans]).cast(pl.String)
        lacking.append(part[~texts.str.contains(pattern).to_numpy()])
    return np.concatenate(lacking)


def _rate_separator(content: bytes, separator: str, guide: Guide) -> tuple[int, int, int]:
    """Rate a separator on the first rows: by known names, then by rows of one width."""
    rows = _read_first_rows(content, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, alike = widths.most_common(1)[0] if widths else (1, 0)
    return find_header_row(rows, guide)[1] if widths else 0, alike, width


def _fit_header(names: list[str], below: list[list[str]]) -> list[str]:
    """Fit the names to the rows, if a separator ends only the header or only the rows."""
    rows = [row for row in below if any(row)]
    if rows and len(widths := {len(row) for row in rows}) == 1:
        width = widths.pop()
        check_width(width)
        if not any(names[width:]) and not any(any(row[len(names) :]) for row in rows):
            names = (names + [""] * width)[:width]
    return [name.strip() for name in names]


def _find_empty_rows(content: bytes, starts: Rows, ends: Rows, separator: str) -> Mask:
    is_content = ~np.isin(np.arange(256), list(f' \t\r\n"{separator}{RULES}'.encode()))
    data, empty = np.frombuffer(content, np.uint8), np.zeros(len(starts), np.bool_)
    for first in range(0, len(starts), ROWS_PER_PASS):
        part = slice(first, first + ROWS_PER_PASS)
        own = starts[part]
        # Most rows show by their first byte, or else their second, that they are not empty.
        unsure = own[~is_content.take(data.take(own))]
        if not is_content[data.take(unsure + 1, mode="clip")].all() or NEWLINE in data[unsure]:
            marks = is_content[data[own[0] : ends[part][-1]]]
            empty[part] = ~np.logical_or.reduceat(marks, own - own[0])
    return empty


def _refuse_swallowed_rows(
    content: bytes, starts: Rows, ends: Rows, widths: Rows, separator: str
) -> None:
    """Refuse a quoted cell whose lines are mostly whole rows, as between two stray quotes."""
    if b'"' not in content or content.count(b"\n") == len(ends):
        return
    line_ends, line_widths = measure_rows(content.replace(b'"', b" "), separator) or (ends, widths)
    firsts = line_ends.searchsorted(starts, "right").astype(np.int32)
    lines = np.diff(firsts, append=np.int32(len(line_ends)))
    is_whole = (line_widths == widths.repeat(lines)) & (line_widths > 1)
    whole = np.add.reduceat(is_whole, firsts, dtype=np.int32)
    filled = np.add.reduceat(np.diff(line_ends, prepend=np.int32(0)) > 2, firsts, dtype=np.int32)
    for row in np.flatnonzero((whole > 1) & (whole > filled // 2))[:1]:
        raise InputError(
            f"row {row + 1} has a quoted cell that runs over {filled[row]} lines, each like a "
            "whole row; remove the stray quotation marks, or save the table as .xlsx"
        )


def _requote(content: bytes, separator: str) -> bytes:
    """Rewrite the text so that a quotation mark inside a cell, as in 5'10", is quoted."""
    lines, rewritten = io.StringIO(content.decode(), newline=""), io.StringIO()
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    numbers = count()  # zip takes a number before each row, so it counts them
    try:
        csv.writer(rewritten, delimiter=separator).writerows(
            map(itemgetter(1), zip(numbers, rows, strict=False))
        )
    except csv.Error:
        raise InputError(
            f"row {next(numbers)} has a cell that opens with a quotation mark but does not end "
            "with one, so the rows after it cannot be told apart"
        ) from None
    return rewritten.getvalue().encode()


def _scan(
    content: bytes, starts: Rows, ends: Rows, rows: Rows, separator: str, width: int
) -> pl.LazyFrame:
    """Return a lazy frame of just these rows. They are copied only if others lie between."""
    schema = dict.fromkeys(map(str, range(width)), pl.String)
    if not len(rows):
        return pl.LazyFrame(schema=schema)
    gaps = np.flatnonzero(np.diff(rows) > 1)
    lines_above = content.count(b"\n", 0, starts[rows[0]])
    if len(gaps) or ends[rows[-1]] < len(content):
        firsts, lasts = rows[np.r_[0, gaps + 1]], rows[np.r_[gaps, -1]]
        wanted, whole = io.BytesIO(), memoryview(content)
        wanted.writelines(map(whole.__getitem__, map(slice, starts[firsts], ends[lasts])))
        content, lines_above = wanted.getvalue(), 0
    nulls = [mark for mark in NULLS if content.find(mark.encode(), 0, MOST_ROW_BYTES) >= 0]
    return pl.scan_csv(
        content,
        has_header=False,
        skip_lines=lines_above,
        separator=separator,
        schema=schema,
        null_values=nulls or None,
        quote_char='"' if b'"' in content else None,  # the parser is quicker without
    )
