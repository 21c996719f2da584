"""Finds a table's header among its first rows, with any headings that stand over its columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from microstroke.errors import InputError
from microstroke.file_formats.limits import check_width
from microstroke.file_formats.sheet import Guide, Heading
from microstroke.frozen import frozen

HEADER_WITHIN_ROWS = 50
MOST_HEADINGS = 3  # over one column
NUMBER = re.compile(r"[-+]?[0-9][0-9.,/]*")


@frozen
class Header:
    """The names of a table's columns, and the words above and below them."""

    index: int  # of its lowest row
    names: list[str]
    headings: dict[int, list[Heading]]
    known: int  # how many of the names are recognized
    units: dict[int, str]  # from its lowest row, if that gives units


def find_header_row(rows: Sequence[Sequence[str]], guide: Guide) -> tuple[int, int]:
    """Return which row is most like a header, and how many of its names are recognized."""
    check_width(max(map(len, rows), default=0))
    known = [len({cell for cell in row if cell and guide.is_column_name(cell)}) for row in rows]
    # A title that is merged over the table's width is still one cell.
    filled = [len({cell.strip() for cell in row} - {""}) for row in rows]
    if not any(filled):
        raise InputError("is empty")
    first_full = next(n for n, count in enumerate(filled) if count >= 0.6 * max(filled))
    index = known.index(max(known)) if max(known) >= 2 else first_full
    return index, known[index]


def read_header(rows: Sequence[Sequence[str]], guide: Guide) -> Header:
    """Find the header, join its rows, and give each column the headings that stand over it."""
    rows = [[cell.strip() for cell in row] for row in rows]
    index, _ = find_header_row(rows, guide)
    upper = rows[index]
    while index + 1 < len(rows) and _is_continued(upper, rows[index + 1], guide):
        index += 1
        upper = [below or top for top, below in zip(upper, rows[index], strict=True)]
    names, data = list(rows[index]), rows[index + 1 :]
    headings: dict[int, list[Heading]] = defaultdict(list)
    is_adjacent = True
    for row in reversed(rows[:index]):
        found = _read_row_above(row[: len(names)], names, data, guide, is_adjacent)
        is_adjacent = is_adjacent and found is not None
        for position, heading in (found or {}).items():
            own = headings[position]
            if len(own) < MOST_HEADINGS and not (own and own[0].text == heading.text):
                own.insert(0, heading)
    # A row of remarks may stand below the names, such as "mmHg" or "at discharge".
    below = data[0] if data else []
    remarks = {position: cell for position, cell in enumerate(below[: len(names)]) if cell}
    gives_units = _gives_units(remarks, data[1:], guide)
    if gives_units or (remarks and not below[0] and all(map(guide.is_remark, remarks.values()))):
        index += 1
        for position, cell in remarks.items():
            headings[position].append(Heading(cell, is_certain=guide.is_remark(cell)))
    known = len({name for name in names if guide.is_column_name(name)})
    units = {n: cell.strip("()[]") for n, cell in remarks.items() if guide.is_unit(cell)}
    return Header(index, names, dict(headings), known, units if gives_units else {})


def _gives_units(cells: dict[int, str], data: list[list[str]], guide: Guide) -> bool:
    """Say whether a row has no number, but a unit over a column of numbers, or only units."""
    # A lone letter may as well be an answer.
    units = [n for n, cell in cells.items() if guide.is_unit(cell) and len(cell) > 1]
    if not units or any(NUMBER.fullmatch(c) and not guide.is_unit(c) for c in cells.values()):
        return False
    is_over_numbers = any(NUMBER.fullmatch("".join(row[n : n + 1])) for n in units for row in data)
    return is_over_numbers or len(units) == len(cells)


def _read_row_above(
    row: list[str], names: list[str], data: list[list[str]], guide: Guide, is_adjacent: bool
) -> dict[int, Heading] | None:
    """Return a row's heading for each column, or None if it is no part of the header.

    A name may stand in such a row with nothing or itself below it, and is then put into `names`.
    """
    if not any(row):
        return None
    cells = _clear_facts(row) + [""] * (len(names) - len(row))
    holds_names = is_adjacent and any(
        cell and name in ("", cell) and guide.is_column_name(cell)
        for cell, name in zip(cells, names, strict=True)
    )
    if not holds_names and (len(row) < len(names) and all(row)):  # a line of text with commas
        return None
    spans = _find_spans(cells)
    if not holds_names:
        first = next(position for position, name in enumerate(names) if name)
        is_alone = len(spans) == 1
        spans = [
            span
            for span in spans
            if not guide.is_title(
                cells[span[0]], names[span[0] : span.stop], is_alone, span[0] <= first
            )
        ]
    texts = [cells[span[0]] for span in spans]
    # Groups are spaced out. Notes follow one another, or come back, as "Optional" does.
    is_grouped = len(spans) == 1 or (bool(spans) and spans[-1][0] - spans[0][0] >= len(spans))
    is_certain = holds_names or (is_grouped and len(set(texts)) == len(texts))
    # Beyond a gap there may be a block of notes, so the row must say something of the values.
    if not spans or not (is_adjacent or (is_grouped and any(map(guide.is_remark, texts)))):
        return None
    headings: dict[int, Heading] = {}
    for span, text in zip(spans, texts, strict=True):
        start = span[0]
        is_spacer = len(span) > 1 and not any(any(own[start : start + 1]) for own in data)
        is_name = not names[start] and (guide.is_column_name(text) or not is_spacer)
        if is_adjacent and (is_name or names[start] == text):
            names[start] = text
        else:
            headings |= {n: Heading(text, is_certain) for n in span if names[n]}
    return headings


def _clear_facts(row: list[str]) -> list[str]:
    """Return a row without its comments, and without pairs such as `Ward:, 3`."""
    if next(filter(None, row)).startswith("#") and len(set(row) - {""}) == 1:
        return [""] * len(row)
    cells = list(row)
    for position, (key, value) in enumerate(pairwise(row)):
        if key.endswith(":") and value and not value.endswith(":"):
            cells[position] = cells[position + 1] = ""
    return cells


def _find_spans(cells: list[str]) -> list[range]:
    """Return the columns of each text. A merged one has its own, and another reaches the next."""
    spans: list[range] = []
    for text, run in groupby(range(len(cells)), cells.__getitem__):
        positions = list(run)
        if text:
            spans.append(range(positions[0], positions[-1] + 1))
        elif spans and len(spans[-1]) == 1:
            spans[-1] = range(spans[-1][0], positions[-1] + 1)
    return spans


def _is_continued(upper: Sequence[str], lower: Sequence[str], guide: Guide) -> bool:
    """Say whether the lower row only names the columns under the upper row's headings."""
    if len(lower) != len(upper) or any(map(NUMBER.fullmatch, lower)):
        return False
    names_a_part = leaves_a_name = False
    for position, (top, below) in enumerate(zip(upper, lower, strict=True)):
        after = position + 1
        spreads = after < len(upper) and upper[after] in ("", top) and bool(lower[after])
        if not top or spreads or (position and top == upper[position - 1]):
            names_a_part |= below not in ("", top)
        elif guide.is_column_name(top):
            if below not in ("", top):
                return False
            leaves_a_name = True
        else:
            names_a_part |= bool(below) and guide.is_column_name(below)
    return names_a_part and leaves_a_name
