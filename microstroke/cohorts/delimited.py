"""CSV and its relatives, with any of the usual separators."""

import csv
import io
from collections import Counter
from itertools import islice

import numpy as np
import polars as pl

from microstroke.cohorts.records import measure_rows
from microstroke.cohorts.sheet import (
    HEADER_WITHIN_ROWS,
    MOST_ROW_BYTES,
    Recognizes,
    Rows,
    Sheet,
    check_width,
    find_header,
)
from microstroke.errors import InputError
from microstroke.knowledge.cases import Mask

SEPARATORS = ",;\t|^"
TOO_LONG = f"longer than the limit of {MOST_ROW_BYTES:,} bytes"

csv.field_size_limit(max(csv.field_size_limit(), 2 * MOST_ROW_BYTES))


def read_delimited(content: bytes, recognizes: Recognizes) -> Sheet:
    """From UTF-8."""
    if b"\n" not in content[:MOST_ROW_BYTES] and b"\r" in content[:MOST_ROW_BYTES]:
        content = content.replace(b"\r", b"\n")
    if len(content) > MOST_ROW_BYTES and b"\n" not in content[:MOST_ROW_BYTES]:
        raise InputError(f"row 1 is {TOO_LONG}")
    if not content.endswith(b"\n"):
        content += b"\n"
    separator = max(SEPARATORS, key=lambda candidate: _fit(content, candidate, recognizes))
    if (measured := measure_rows(content, separator)) is None:
        content = _requoted(content, separator)
        measured = measure_rows(content, separator)
    assert measured is not None
    ends, widths = measured
    starts = np.insert(ends[:-1], 0, 0)
    if (ends - starts).max() > MOST_ROW_BYTES:
        raise InputError(f"row {(ends - starts).argmax() + 1} is {TOO_LONG}")

    _refuse_swallowed_rows(content, starts, ends, widths, separator)

    first_rows = [
        _cells(content[start:end], separator)
        for start, end in zip(starts[:HEADER_WITHIN_ROWS], ends, strict=False)
    ]
    header_index, _ = find_header(first_rows, recognizes)
    is_data = ~_empty_rows(content, starts, ends, separator)
    is_data[: header_index + 1] = False
    header = _header(first_rows[header_index], first_rows[header_index + 1 :])
    malformed = {
        row + 1: f"has {widths[row]} cells where the header has {len(header)}"
        for row in np.flatnonzero(is_data & (widths != len(header))).tolist()
    }

    is_data &= widths == len(header)
    if (named := len(first_rows[header_index])) < len(header):
        # A spare separator ends the first rows. With a value after it, the cells have shifted.
        for row in _not_ending_in(content, ends, is_data, separator * (len(header) - named)):
            if any(map(str.strip, _cells(content[starts[row] : ends[row]], separator)[named:])):
                malformed[row + 1] = f"has a value beyond the header's {named} cells"
                is_data[row] = False
        malformed = dict(sorted(malformed.items()))
    good = np.flatnonzero(is_data).astype(np.int32)
    cells = _scan(content, starts, ends, good, separator, len(header))
    return Sheet(header, good + 1, cells, malformed, guards_formulas=True)


def _first_rows(content: bytes, separator: str) -> list[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(content[:MOST_ROW_BYTES]), "utf-8", "ignore", newline="")
    return list(islice(csv.reader(lines, delimiter=separator), HEADER_WITHIN_ROWS))


def _cells(row: bytes, separator: str) -> list[str]:
    return next(iter(_first_rows(row.replace(b"\r", b""), separator)), [])


def _not_ending_in(content: bytes, ends: Rows, among: Mask, ending: str) -> list[int]:
    data, rows = np.frombuffer(content, np.uint8), np.flatnonzero(among)
    last = ends[rows] - 2 - (data[ends[rows] - 2] == ord("\r"))
    differs = np.zeros(len(rows), np.bool_)
    for back, byte in enumerate(ending.encode()[::-1]):
        differs |= data[last - back] != byte
    return list(rows[differs].tolist())


def _fit(content: bytes, separator: str, recognizes: Recognizes) -> tuple[int, int, int]:
    """How well a separator explains the first rows: known names, then rows of one width."""
    rows = _first_rows(content, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    return find_header(rows, recognizes)[1] if widths else 0, count, width


def _header(names: list[str], below: list[list[str]]) -> list[str]:
    """Allows for a separator that ends the header alone, or every row but the header."""
    rows = [row for row in below if any(row)]
    if rows and len(widths := {len(row) for row in rows}) == 1:
        width = widths.pop()
        check_width(width)
        if not any(names[width:]) and not any(any(row[len(names) :]) for row in rows):
            names = (names + [""] * width)[:width]
    return [name.strip() for name in names]


def _empty_rows(content: bytes, starts: Rows, ends: Rows, separator: str) -> np.ndarray:
    filler = f' \t\r\n"{separator}'.encode()
    is_filler = np.isin(np.arange(256), list(filler))
    data = np.frombuffer(content, np.uint8)
    empty = is_filler[data[starts]]
    empty[empty] = is_filler[data[np.minimum(starts[empty] + 1, ends[empty] - 1)]]
    for row in np.flatnonzero(empty).tolist():
        empty[row] = not content[starts[row] : ends[row]].strip(filler)
    return np.asarray(empty)


def _refuse_swallowed_rows(
    content: bytes, starts: Rows, ends: Rows, widths: Rows, separator: str
) -> None:
    """Two stray quotation marks in one column make a valid cell of all the rows between them."""
    if b'"' not in content or content.count(b"\n") == len(ends):
        return
    breaks = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
    for row in np.flatnonzero(np.diff(breaks.searchsorted(ends), prepend=0) > 1).tolist():
        lines = [line for line in content[starts[row] : ends[row]].split(b"\n") if line.strip()]
        if len(lines) > 1 and 0 < widths[row] - 1 <= min(
            line.count(separator.encode()) for line in lines
        ):
            raise InputError(
                f"row {row + 1} has a quoted cell that runs over {len(lines)} lines, each like a "
                "whole row; remove the stray quotation marks, or save the table as .xlsx"
            )


def _requoted(content: bytes, separator: str) -> bytes:
    """With a quotation mark inside a cell, as in 5'10", quoted the standard way."""
    lines, rewritten = io.StringIO(content.decode(), newline=""), io.StringIO()
    writer = csv.writer(rewritten, delimiter=separator)
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            writer.writerow(row)
            done += 1
    except csv.Error:
        raise InputError(
            f"row {done + 1} has a cell that opens with a quotation mark but does not end with "
            "one, so the rows after it cannot be told apart"
        ) from None
    return rewritten.getvalue().encode()


def _scan(
    content: bytes, starts: Rows, ends: Rows, rows: Rows, separator: str, width: int
) -> pl.LazyFrame:
    """Polars is given only these rows, and a copy of them only if others lie between."""
    schema = dict.fromkeys(map(str, range(width)), pl.String)
    if not len(rows):
        return pl.LazyFrame(schema=schema)
    gaps = np.flatnonzero(np.diff(rows) > 1)
    lines_above = content.count(b"\n", 0, starts[rows[0]])
    if len(gaps) or ends[rows[-1]] < len(content):
        firsts, lasts = rows[np.r_[0, gaps + 1]], rows[np.r_[gaps, -1]]
        runs = map(slice, starts[firsts].tolist(), ends[lasts].tolist())
        content, lines_above = b"".join(map(memoryview(content).__getitem__, runs)), 0
    return pl.scan_csv(
        content, has_header=False, skip_lines=lines_above, separator=separator, schema=schema
    )
