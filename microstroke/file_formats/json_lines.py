"""Reads a table from JSON, which has one flat object for each row.

Polars reads a block of lines if all are plain. It would stop at a bad line and accept a repeated
key, so any other block is read by Python's parser, a line at a time.
"""

import io
import json
import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.errors import InputError, quote
from microstroke.file_formats.limits import (
    MOST_ROW_BYTES,
    TOO_LONG,
    allow_cells,
    check_cells,
    check_malformed,
)
from microstroke.file_formats.sheet import Origin, Sheet, make_sheet
from microstroke.file_formats.table_file import write_value

BLOCK_BYTES = 1 << 20  # small enough that one odd line costs little
FIRST_BLOCK_BYTES = 1 << 14  # no key is known yet, so polars cannot read it
AFTER_ITEM = re.compile(r"\s*(?:,?\s*\][\s`]*\Z|(,)\s*)")
NESTED = re.compile(rb":\s*[\[{]")
SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")  # polars accepts half of a character


def read_json_lines(content: bytes) -> Sheet:
    """Read an object from each line. A line that holds none is set aside."""
    objects, start = _Objects(len(content)), 0
    while start < len(content):
        size = BLOCK_BYTES if start else FIRST_BLOCK_BYTES
        end = content.find(b"\n", start + size) + 1 or len(content)
        objects.add(content[start:end])
        start = end
    if not objects.keys:
        raise InputError("holds no JSON object with a key; it needs one object for each case")
    cells = pl.concat(objects.parts, how="diagonal")
    sheet = make_sheet(list(objects.keys), cells, np.array(objects.numbers), Origin("JSON"))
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
        self.numbers: list[int] = []  # of their lines
        self.malformed: dict[int, str] = {}
        self._most_cells, self._lines, self._rows = allow_cells(file_bytes), 0, 0

    def add(self, block: bytes) -> None:
        """Add a block's lines at once if they are plain, or else singly."""
        every = block.removesuffix(b"\n").split(b"\n")
        lines = {n: line for n, line in enumerate(every, self._lines + 1) if line.strip()}
        for number, line in lines.items():
            if len(line) >= MOST_ROW_BYTES:
                raise InputError(f"line {number} is {TOO_LONG}")
        self._lines, self._rows = self._lines + len(every), self._rows + len(lines)
        check_cells(self._rows, len(self.keys), self._most_cells)
        if self.keys and (cells := _read_plain(block, lines.values(), self.keys)) is not None:
            self.parts.append(cells)
            self.numbers += lines
        else:
            self._add_singly(lines)

    def _add_singly(self, lines: dict[int, bytes]) -> None:
        read = {}
        for number, line in lines.items():
            try:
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
            self.numbers += read


def _read_plain(
    block: bytes, lines: Collection[bytes], keys: dict[str, type[pl.String]]
) -> pl.DataFrame | None:
    """Read the block if each line is an object of single values, under known and distinct keys."""
    has_brackets = b"[" in block or any(line.rfind(b"{") for line in lines)
    if not all(line.startswith(b"{") for line in lines) or (has_brackets and NESTED.search(block)):
        return None
    if b"\\" in block and SURROGATE.search(block):
        return None
    try:
        cells = pl.read_ndjson(block, schema=keys)
    except pl.exceptions.PolarsError:
        return None
    # A repeated or unknown key leaves fewer values than were written.
    values = cells.height * cells.width - sum(cells.null_count().row(0))
    return cells if (cells.height, values) == (len(lines), _count_values(block)) else None


def _count_values(block: bytes) -> int:
    """Count the keys whose value is not null."""
    data = np.frombuffer(block, np.uint8)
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
