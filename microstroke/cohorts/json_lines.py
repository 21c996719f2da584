"""Cases as JSON: one flat object for each.

Polars reads a block of lines if all are plain. It would stop at a bad line and accept a repeated
key, so any other block is read by Python's parser, a line at a time.
"""

import io
import json
import re
from collections import Counter

import numpy as np
import polars as pl

from microstroke.cohorts.limits import MOST_ROW_BYTES, TOO_LONG, check_cells, check_malformed
from microstroke.cohorts.sheet import Origin, Rows, Sheet, sheet_of
from microstroke.errors import InputError, quoted

# The first block is small, because no key is known yet and so polars cannot read it.
FIRST_BLOCK_BYTES, BYTES_PER_BLOCK = 1 << 14, 1 << 21
AFTER_ITEM = re.compile(r"\s*(?:(,)\s*|\]\s*\Z)")
NESTED = re.compile(rb":\s*[\[{]")
SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")  # polars accepts half of a character


def read_json_lines(content: bytes) -> Sheet:
    objects, start = _Objects(len(content)), 0
    while start < len(content):
        size = BYTES_PER_BLOCK if start else FIRST_BLOCK_BYTES
        end = content.find(b"\n", start + size) + 1 or len(content)
        objects.add(content[start:end])
        start = end
    if not objects.keys:
        raise InputError("holds no JSON object with a key; it needs one object for each case")
    cells = pl.concat(objects.parts, how="diagonal")
    sheet = sheet_of(list(objects.keys), cells, np.concatenate(objects.numbers), Origin("JSON"))
    sheet.malformed = objects.malformed
    return sheet


def read_json_array(content: bytes) -> Sheet:
    """Read a list of objects as if each stood on a line of its own."""
    text, lines, decoder = content.decode(), io.BytesIO(), json.JSONDecoder(parse_int=str)
    start, count = text.index("{"), 0
    while True:
        count += 1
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


class _Objects:
    """The objects of the blocks read so far."""

    def __init__(self, file_bytes: int) -> None:
        self.keys: dict[str, type[pl.String]] = {}
        self.parts: list[pl.DataFrame] = []
        self.numbers: list[Rows] = []
        self.malformed: dict[int, str] = {}
        self._file_bytes, self._lines, self._rows = file_bytes, 0, 0

    def add(self, block: bytes) -> None:
        data = np.frombuffer(block, np.uint8)
        ends = np.append(np.flatnonzero(data[:-1] == ord("\n")) + 1, len(data))
        starts = np.insert(ends[:-1], 0, 0)
        if (ends - starts).max() > MOST_ROW_BYTES:
            raise InputError(f"line {self._lines + (ends - starts).argmax() + 1} is {TOO_LONG}")
        lines = np.flatnonzero((ends - starts > 2) | (data[starts] > ord(" ")))
        starts, ends, numbers = starts[lines], ends[lines], lines + self._lines + 1
        self._lines += int(np.count_nonzero(data == ord("\n")))
        self._rows += len(lines)
        check_cells(self._rows, len(self.keys), self._file_bytes)
        if self.keys and (cells := _read_plain(block, starts, self.keys)) is not None:
            self.parts.append(cells)
            self.numbers.append(numbers)
        else:
            texts = map(block.__getitem__, map(slice, starts.tolist(), ends.tolist()))
            self._add_singly(dict(zip(numbers.tolist(), texts, strict=True)))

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
                check_cells(self._rows, len(self.keys), self._file_bytes)
        if self.keys:
            self.parts.append(pl.DataFrame(list(read.values()), self.keys))
            self.numbers.append(np.array(list(read), np.int64))


def _read_plain(
    block: bytes, starts: Rows, keys: dict[str, type[pl.String]]
) -> pl.DataFrame | None:
    """Read the block if each line is an object of single values, under known and distinct keys."""
    data = np.frombuffer(block, np.uint8)
    has_brackets = b"[" in block or np.count_nonzero(data == ord("{")) > len(starts)
    if (data[starts] != ord("{")).any() or (has_brackets and NESTED.search(block)):
        return None
    if b"\\" in block and SURROGATE.search(block):
        return None
    try:
        cells = pl.read_ndjson(block, schema=keys)
    except pl.exceptions.PolarsError:
        return None
    # A repeated or unknown key leaves fewer values than were written.
    colons = np.flatnonzero(data[1:] == ord(":"))
    after = colons[data[colons] == ord('"')] + 2
    after += data.take(after, mode="clip") == ord(" ")
    written = int((data.take(after, mode="clip") != ord("n")).sum())  # null is no value
    values = cells.height * cells.width - sum(cells.null_count().row(0))
    return cells if (cells.height, values) == (len(starts), written) else None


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
            cells = {key: _write_value(value) for key, value in cells.items()}
        if "\\u" in text:
            json.dumps(cells, ensure_ascii=False).encode()  # fails on half of a character
    except (ValueError, RecursionError):
        raise InputError("is not valid JSON") from None
    if not is_object:
        raise InputError("is not a JSON object")
    if len(cells) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"repeats the key {quoted(key)}")
    return cells


def _write_value(value: object) -> str | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return "|".join(map(str, value))
    return None if value is None else str(value)
