"""Finds where the rows of delimited text end, and how many cells each has.

Polars pads a short row silently and can lose rows to a stray quotation mark, so this comes first.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from microstroke.file_formats.sheet import Rows

BYTES_PER_PASS = 1 << 20
THREADS = 2
NEWLINE, QUOTE = b'\n"'


def measure_rows(content: bytes, separator: str) -> tuple[Rows, Rows] | None:
    """Return each row's end offset and width, or None if a quotation mark stands inside a cell.

    The content must end with a newline, and be under 2 GiB.
    """
    data = np.frombuffer(content, np.uint8)
    starts = range(0, len(data), BYTES_PER_PASS)
    blocks = [data[start : start + BYTES_PER_PASS] for start in starts]
    quoted = QUOTE in content
    quotes = [np.count_nonzero(block == QUOTE) if quoted else 0 for block in blocks]
    inside = np.cumsum([0, *quotes]) % 2
    if inside[-1]:
        return None

    def measure(number: int) -> tuple[Rows, Rows] | None:
        """Return a block's row ends, and its count of separators before each end and in all."""
        block, start = blocks[number], starts[number]
        is_separator, is_end = block == ord(separator), block == NEWLINE
        if inside[number] or quotes[number]:
            is_quote = block == QUOTE
            marks = np.flatnonzero(is_quote) + start
            if not _are_quotes_at_edges(data, marks, inside[number], separator):
                return None
            outside = np.logical_xor.accumulate(is_quote) == bool(inside[number])
            is_separator &= outside
            is_end &= outside
        ends = np.flatnonzero(is_end)
        counts = _count_before(is_separator, np.r_[ends, len(block)])
        return (ends + (start + 1)).astype(np.int32), counts.astype(np.int32)

    with ThreadPoolExecutor(THREADS) as pool:
        parts = list(pool.map(measure, range(len(blocks))))
    ends, widths, carried = [], [], 0
    for part in parts:
        if part is None:
            return None
        pieces = np.diff(part[1], prepend=np.int32(-carried))
        ends.append(part[0])
        widths.append(pieces[:-1] + 1)
        carried = pieces[-1]
    return np.concatenate(ends), np.concatenate(widths)


def _are_quotes_at_edges(
    data: NDArray[np.uint8], quotes: Rows, inside: int, separator: str
) -> bool:
    is_edge = np.zeros(256, np.bool_)
    is_edge[list(f'{separator}\r\n"'.encode())] = True
    opening, closing = quotes[inside::2], quotes[1 - inside :: 2]
    return bool(is_edge[data[opening - 1]].all() and is_edge[data[closing + 1]].all())


def _count_before(marks: NDArray[np.bool_], positions: Rows) -> Rows:
    """Return `marks.cumsum()[positions]`. Packing 64 marks to a word is many times as fast."""
    packed = np.packbits(marks, bitorder="little")
    words = np.pad(packed, (0, 8 - len(packed) % 8)).view("<u8")
    from_position_on = words[positions >> 6] >> (positions & 63).astype(np.uint64)
    totals = np.bitwise_count(words).cumsum(dtype=np.int64)
    return np.asarray(totals[positions >> 6] - np.bitwise_count(from_position_on))
