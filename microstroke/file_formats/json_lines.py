"""Reads a table from JSON, which has one flat object for each row.

Polars reads a block of lines if all are plain. It would stop at a bad line and accept a repeated
key, so any other block is read by Python's parser, a line at a time.
"""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.errors import InputError, quote
from microstroke.file_formats.limits import (
    MOST_ROW_BYTES,
    TOO_LONG,
    allow_cells,
    check_cells,
    check_malformed,
)
from microstroke.file_formats.sheet import Origin, Rows, Sheet, make_sheet
from microstroke.file_formats.table_file import write_value

# A block that is not plain is tried again in smaller blocks, so one odd line costs little.
BLOCK_BYTES = (1 << 24, 1 << 20, 1 << 17)
FIRST_BLOCK_BYTES = 1 << 14  # no key is known yet, so polars cannot read it
BYTES_IN_CACHE = 1 << 16
AFTER_ITEM = re.compile(r"\s*(?:,?\s*\][\s`]*\Z|(,)\s*)")
NESTED = re.compile(rb":\s*[\[{]")
SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")  # polars accepts half of a character

Bytes = NDArray[np.uint8]


def read_json_lines(content: bytes) -> Sheet:
    """Read an object from each line. A line that holds none is set aside."""
    objects, start = _Objects(len(content)), _find_line_end(content, FIRST_BLOCK_BYTES)
    objects.add(content[:start], ())
    objects.add_blocks(content, start, BLOCK_BYTES)
    if not objects.keys:
        raise InputError("holds no JSON object with a key; it needs one object for each case")
    cells = pl.concat(objects.parts, how="diagonal")
    sheet = make_sheet(list(objects.keys), cells, np.concatenate(objects.numbers), Origin("JSON"))
    sheet.malformed = objects.malformed
    return sheet


def read_json_array(content: bytes) -> Sheet:
    """Read what follows a list's opening bracket, as if each item had a line of its own."""
    text, lines, decoder = content.decode(), io.BytesIO(), json.JSONDecoder(parse_int=str)
    start, most = 0, allow_cells(len(content)) // 10
    for count in range(1, most + 1):
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            raise InputError(f"item {count} of its list is not valid JSON") from None
        lines.write(text[start:end].replace("\n", " ").encode() + b"\n")
        if not (after := AFTER_ITEM.match(text, end)):
            raise InputError(f"its list is not valid JSON after item {count}")
        if not after[1]:
            return read_json_lines(lines.getvalue())
        start = after.end()
    raise InputError(f"its list has more than {most:,} items, the limit for a file of its size")


class _Objects:
    """The objects of the blocks read so far."""

    def __init__(self, file_bytes: int) -> None:
        self.keys: dict[str, type[pl.String]] = {}
        self.parts: list[pl.DataFrame] = []
        self.numbers: list[Rows] = []
        self.malformed: dict[int, str] = {}
        self._most_cells, self._lines, self._rows = allow_cells(file_bytes), 0, 0

    def add_blocks(self, content: bytes, start: int, sizes: tuple[int, ...]) -> None:
        while start < len(content):
            end = _find_line_end(content, start + sizes[0])
            self.add(content[start:end], sizes[1:])
            start = end

    def add(self, block: bytes, smaller_sizes: tuple[int, ...]) -> None:
        """Add a block's lines at once if they are plain, or else in smaller blocks or singly."""
        data = np.frombuffer(block, np.uint8)
        breaks = [
            np.flatnonzero(part[:-1] == ord("\n")) + n for n, part in _slice_for_cache(data, 1)
        ]
        ends = np.append(np.concatenate(breaks) + 1, len(data))
        starts = np.insert(ends[:-1], 0, 0)
        if (ends - starts).max() > MOST_ROW_BYTES:
            raise InputError(f"line {self._lines + (ends - starts).argmax() + 1} is {TOO_LONG}")
        line_count, filled = len(ends), (ends - starts > 2) | (data[starts] > ord(" "))
        starts, ends = starts[filled], ends[filled]
        numbers = np.flatnonzero(filled) + self._lines + 1
        check_cells(self._rows + len(numbers), len(self.keys), self._most_cells)
        cells = _read_plain(block, starts, self.keys) if self.keys else None
        if cells is None and smaller_sizes:
            self.add_blocks(block, 0, smaller_sizes)
            return
        self._lines, self._rows = self._lines + line_count, self._rows + len(numbers)
        if cells is None:
            texts = map(block.__getitem__, map(slice, starts.tolist(), ends.tolist()))
            self._add_singly(dict(zip(numbers.tolist(), texts, strict=True)))
        else:
            self.parts.append(cells)
            self.numbers.append(numbers)

    def _add_singly(self, lines: dict[int, bytes]) -> None:
        read = {}
        for number, line in lines.items():
            try:
                if not line.isspace():
                    read[number] = _read_object(line.decode())
            except InputError as error:
                self.malformed[number] = str(error)
                check_malformed(len(self.malformed), *next(iter(self.malformed.items())))
        for cells in read.values():
            if not cells.keys() <= self.keys.keys():
                self.keys |= dict.fromkeys(cells, pl.String)
                check_cells(self._rows, len(self.keys), self._most_cells)
        if self.keys:
            self.parts.append(pl.DataFrame(list(read.values()), self.keys))
            self.numbers.append(np.array(list(read), np.int64))


def _find_line_end(content: bytes, start: int) -> int:
    return content.find(b"\n", start) + 1 or len(content)


def _slice_for_cache(data: Bytes, overlap: int) -> Iterator[tuple[int, Bytes]]:
    """Yield slices with their offsets. Bytes are compared faster in small slices."""
    for start in range(0, len(data), BYTES_IN_CACHE):
        yield start, data[start : start + BYTES_IN_CACHE + overlap]


def _read_plain(
    block: bytes, starts: Rows, keys: dict[str, type[pl.String]]
) -> pl.DataFrame | None:
    """Read the block if each line is an object of single values, under known and distinct keys."""
    data = np.frombuffer(block, np.uint8)
    braces = sum(np.count_nonzero(part == ord("{")) for _, part in _slice_for_cache(data, 0))
    has_brackets = b"[" in block or braces > len(starts)
    if (data[starts] != ord("{")).any() or (has_brackets and NESTED.search(block)):
        return None
    if b"\\" in block and SURROGATE.search(block):
        return None
    try:
        cells = pl.read_ndjson(block, schema=keys)
    except pl.exceptions.PolarsError:
        return None
    # A repeated or unknown key leaves fewer values than were written.
    written = sum(_count_values(part) for _, part in _slice_for_cache(data, 3))
    values = cells.height * cells.width - sum(cells.null_count().row(0))
    return cells if (cells.height, values) == (len(starts), written) else None


def _count_values(data: Bytes) -> int:
    """Count the keys whose value is not null, but for any that ends in the last three bytes."""
    is_key_end, is_n = (data[:-3] == ord('"')) & (data[1:-2] == ord(":")), data == ord("n")
    is_null = is_n[2:-1] | ((data[2:-1] == ord(" ")) & is_n[3:])
    return int(np.count_nonzero(is_key_end > is_null))


def _write_decimal(text: str) -> str:
    """Write 70.0 as 70, as polars does."""
    return text if "e" in text.lower() else text.rstrip("0").removesuffix(".")


DECODER = json.JSONDecoder(
    parse_int=str, parse_float=_write_decimal, parse_constant=str, object_pairs_hook=tuple
)


def _read_object(text: str) -> dict[str, str | None]:
    try:
        pairs = DECODER.decode(text)
        is_object = isinstance(pairs, tuple)
        cells = dict(pairs) if is_object else {}
        if not {str, type(None)}.issuperset(map(type, cells.values())):
            cells = {key: _write_json_value(value) for key, value in cells.items()}
        if "\\u" in text:
            json.dumps(cells, ensure_ascii=False).encode()  # fails on half of a character
    except (ValueError, RecursionError):
        raise InputError("is not valid JSON") from None
    if not is_object:
        raise InputError("is not a JSON object")
    if len(cells) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"repeats the key {quote(key)}")
    return cells


def _write_json_value(value: object) -> str | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return write_value(value)
    return None if value is None else str(value)
