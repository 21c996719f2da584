"""A table of text cells under a header, whatever kind of file it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.limits import check_width
from microstroke.errors import InputError

HEADER_WITHIN_ROWS = 50

Recognizes = Callable[[str], bool]
Rows = NDArray[np.integer]


@dataclass
class Sheet:
    header: list[str]
    row_numbers: Rows  # as a spreadsheet would show them
    cells: pl.LazyFrame  # each column is named by its position
    malformed: dict[int, str] = field(default_factory=dict)  # row number -> why it is left out
    guards_formulas: bool = False  # text that looks like a formula may have an apostrophe before it

    def release(self) -> None:
        """Free the file's content, once its columns have been read."""
        self.cells = pl.LazyFrame()


def find_header(rows: Sequence[Sequence[str]], recognizes: Recognizes) -> tuple[int, int]:
    """Which of the first rows is the header, below any titles, and how many names it has right."""
    check_width(max(map(len, rows), default=0))
    known = [len({cell for cell in row if cell and recognizes(cell)}) for row in rows]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        raise InputError("is empty")
    first_full = next(n for n, count in enumerate(filled) if count >= 0.6 * max(filled))
    index = known.index(max(known)) if max(known) >= 2 else first_full
    return index, known[index]


def sheet_of(
    header: list[str], cells: pl.DataFrame, row_numbers: Rows, malformed: dict[int, str]
) -> Sheet:
    """Make a sheet of text cells that are already in memory. Empty rows are dropped."""
    cells.columns = [str(position) for position in range(cells.width)]
    empty = np.arange(cells.height)
    for column in cells:
        if len(empty) and column.null_count() < cells.height:
            empty = empty[(column.gather(empty).str.strip_chars() == "").fill_null(True).to_numpy()]
    if len(empty):
        filled = np.delete(np.arange(cells.height), empty)
        cells, row_numbers = cells[filled], row_numbers[filled]
    return Sheet([name.strip() for name in header], row_numbers, cells.lazy(), malformed)
