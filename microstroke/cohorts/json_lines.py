"""JSON Lines: one flat object per line."""

import io
import json

import numpy as np
import polars as pl

from microstroke.cohorts.sheet import MOST_ROW_BYTES, Sheet, check_width, sheet_of
from microstroke.errors import InputError, quoted

ROWS_PER_BATCH = 20_000


def read_json_lines(content: bytes) -> Sheet:
    """Line by line, as polars would stop at one bad line and accept a repeated key."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
    )
    keys: dict[str, object] = {}
    batches, pending, row_numbers, malformed = [], [], [], {}
    for number, line in enumerate(io.BytesIO(content), 1):
        if len(line) > MOST_ROW_BYTES:
            raise InputError(f"line {number} is longer than the limit of {MOST_ROW_BYTES:,} bytes")
        if line.isspace():
            continue
        try:
            cells = _cells(decoder.decode(line.decode()))
            if b"\\u" in line:
                json.dumps(cells, ensure_ascii=False).encode()  # fails on half of a character
            pending.append(cells)
        except InputError as error:
            malformed[number] = str(error)
        except (ValueError, RecursionError):
            malformed[number] = "is not valid JSON"
        else:
            row_numbers.append(number)
            keys |= pending[-1]
            check_width(len(keys))
        if len(pending) == ROWS_PER_BATCH:
            batches.append(pl.DataFrame(pending, schema=dict.fromkeys(keys, pl.String)))
            pending = []
    if not keys:
        raise InputError("holds no line with a JSON object; JSON Lines has one case per line")
    batches.append(pl.DataFrame(pending, schema=dict.fromkeys(keys, pl.String)))
    return sheet_of(
        list(keys), pl.concat(batches, how="diagonal"), np.array(row_numbers), malformed
    )


def _cells(pairs: object) -> dict[str, object]:
    if not isinstance(pairs, tuple):
        raise InputError("is not a JSON object")
    cells = dict(pairs)
    if len(cells) < len(pairs):
        names = [name for name, _ in pairs]
        raise InputError(f"repeats the key {quoted(max(names, key=names.count))}")
    if not {str, type(None)}.issuperset(map(type, cells.values())):
        return {name: _text(value) for name, value in pairs}
    return cells


def _text(value: object) -> str | None:
    if isinstance(value, list):
        return "|".join(map(str, value))
    return None if value is None else str(value)
