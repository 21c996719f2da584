"""Finds a table's header among its first rows, with any headings that stand over its columns."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from microstroke.cohorts.limits import check_width
from microstroke.cohorts.sheet import Heading, Recognizes
from microstroke.errors import InputError

HEADER_WITHIN_ROWS = 50
MOST_HEADING_ROWS = 3
NUMBER = re.compile(r"[-+]?[0-9][0-9.,/]*")


@dataclass(frozen=True)
class Header:
    index: int  # of its lowest row
    names: list[str]
    headings: dict[int, list[Heading]]
    known: int  # how many of the names are recognized


def find_header_row(rows: Sequence[Sequence[str]], recognizes: Recognizes) -> tuple[int, int]:
    """Return which row is most like a header, and how many of its names are recognized."""
    check_width(max(map(len, rows), default=0))
    known = [len({cell for cell in row if cell and recognizes(cell)}) for row in rows]
    # A title that is merged over the table's width is still one cell.
    filled = [len({cell.strip() for cell in row} - {""}) for row in rows]
    if not any(filled):
        raise InputError("is empty")
    first_full = next(n for n, count in enumerate(filled) if count >= 0.6 * max(filled))
    index = known.index(max(known)) if max(known) >= 2 else first_full
    return index, known[index]


def read_header(
    rows: Sequence[Sequence[str]], recognizes: Recognizes, merged: Collection[int] = ()
) -> Header:
    """Join the header's rows. In the `merged` ones, each heading already fills its columns."""
    rows = [[cell.strip() for cell in row] for row in rows]
    index, _ = find_header_row(rows, recognizes)
    upper = rows[index]
    while index + 1 < len(rows) and _continues(upper, rows[index + 1], recognizes):
        index += 1
        upper = [below or top for top, below in zip(upper, rows[index], strict=True)]
    names = list(rows[index])
    headings: dict[int, list[Heading]] = {}
    for above in range(index - 1, max(index - 1 - MOST_HEADING_ROWS, -1), -1):
        row = rows[above][: len(names)]
        # A name may stand in the higher row, with nothing or itself below it.
        holds_names = any(
            cell and name in ("", cell) and recognizes(cell)
            for cell, name in zip(row, names, strict=False)
        )
        if not holds_names and _is_title(row, names):
            break
        is_group, text = holds_names or _has_groups(row), ""
        for position, cell in enumerate([*row, *[""] * (len(names) - len(row))]):
            text = cell if cell or above in merged else text
            if cell and names[position] in ("", cell):
                names[position], text = cell, ""
            elif text and names[position]:
                own = headings.setdefault(position, [])
                if not own or own[0].text != text:
                    own.insert(0, Heading(text, is_group))
    return Header(index, names, headings, len({name for name in names if recognizes(name)}))


def _continues(upper: Sequence[str], lower: Sequence[str], recognizes: Recognizes) -> bool:
    """Say whether the lower row only names the columns under the upper row's headings."""
    if len(lower) != len(upper) or any(map(NUMBER.fullmatch, lower)):
        return False
    names_a_part = leaves_a_name = False
    for position, (top, below) in enumerate(zip(upper, lower, strict=True)):
        after = position + 1
        spreads = after < len(upper) and upper[after] in ("", top) and bool(lower[after])
        if not top or spreads or (position and top == upper[position - 1]):
            names_a_part |= below not in ("", top)
        elif recognizes(top):
            if below not in ("", top):
                return False
            leaves_a_name = True
        else:
            names_a_part |= bool(below) and recognizes(below)
    return names_a_part and leaves_a_name


def _is_title(row: Sequence[str], names: Sequence[str]) -> bool:
    """Say whether a row is empty, one text at the left edge, or a line such as `Ward:, 3`."""
    texts = [cell for cell in row if cell]
    if not texts or texts[0].endswith(":") or texts[0].startswith("#"):
        return True
    left_edge = next(position for position, name in enumerate(names) if name)
    is_cut_short = len(texts) == len(row) < len(names)
    return is_cut_short or (len(set(texts)) == 1 and row.index(texts[0]) <= left_edge)


def _has_groups(row: Sequence[str]) -> bool:
    """Say whether a row has several texts, spaced out or repeated over the columns."""
    starts = [next(run)[0] for text, run in groupby(enumerate(row), lambda cell: cell[1]) if text]
    return starts[-1] - starts[0] >= len(starts)
