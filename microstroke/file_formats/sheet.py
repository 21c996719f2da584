"""A table of text cells under a header, whatever kind of file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.errors import quote
from microstroke.file_formats.table_file import write_value
from microstroke.frozen import frozen

FEW_UNNAMED = 50
SAMPLE_ROWS = 5_000

Rows = NDArray[np.integer]
Mask = NDArray[np.bool_]


class Guide(Protocol):
    """Says what the words in a file mean, so that its table can be found."""

    def is_column_name(self, text: str, /) -> bool: ...

    def is_remark(self, text: str) -> bool:
        """Say whether a text tells when, of whom or in what form a column's values are."""

    def is_unit(self, text: str) -> bool: ...

    def is_title(self, text: str, below: Sequence[str], is_alone: bool, is_first: bool) -> bool:
        """Say whether a text names the whole table, and not the columns `below` it.

        It may stand alone in its row, and it may start over the table's first column.
        """

    def is_safely_quoted(self, header: Sequence[str]) -> bool:
        """Say whether a known program wrote the table, so that no quotation mark is stray."""

    def is_side_sheet(self, name: str) -> bool: ...

    def are_periods(self, sheet_names: Sequence[str]) -> bool:
        """Say whether the sheets' names differ only in a year, a month or the like."""

    def simplify(self, name: str) -> str:
        """Return a form of a column's name that all its spellings share."""


class Heading(NamedTuple):
    """Words that stand over a column: a higher header row, a form's name, a variable's label."""

    text: str
    is_certain: bool = False  # it surely speaks of the column, and is no stray note


@frozen
class Origin:
    """Where in its file a table was found."""

    format: str
    header_row: int | None = None  # the lowest, if there are several
    separator: str | None = None
    # Sheet -> the number before its first row. Rows are numbered on from one sheet to the next.
    sheets: dict[str, int] = field(default_factory=dict)
    other_sheets: list[str] = field(default_factory=list)
    units_row: int | None = None  # under the header, and passed over
    struck_rows: list[int] = field(default_factory=list)  # with a value that is struck through
    hidden_rows: int = 0
    hidden_columns: list[str] = field(default_factory=list)

    def name_row(self, number: int) -> str:
        """Name a row as its own sheet numbers it."""
        sheet, start = [(n, start) for n, start in self.sheets.items() if start < number][-1]
        return f"row {number - start}" + (f" of {quote(sheet)}" if len(self.sheets) > 1 else "")


@dataclass
class Sheet:
    """A table's header and text cells, with what its file says about them."""

    header: list[str]
    row_numbers: Rows  # as a spreadsheet would show them
    cells: pl.LazyFrame  # each column is named by its position
    origin: Origin
    malformed: dict[int, str] = field(default_factory=dict)  # row number -> why it is left out
    headings: dict[int, list[Heading]] = field(default_factory=dict)  # the highest first
    # Column -> label -> number, where a cell shows the label that the file gives to a number.
    numbers_of_labels: dict[int, dict[str, str]] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)  # from a row of units under the header

    @property
    def guards_formulas(self) -> bool:
        """Whether text that looks like a formula may have an apostrophe before it."""
        return self.origin.separator is not None

    @cached_property
    def names(self) -> list[str]:
        """What to call each column: by its name, or in full if another has the same name."""
        repeated = pl.Series(self.header, dtype=pl.String).is_duplicated()
        return [
            self.write_full_name(position) if is_repeated else name
            for position, (name, is_repeated) in enumerate(zip(self.header, repeated, strict=True))
        ]

    def write_full_name(self, position: int) -> str:
        """Return a column's name after its headings, as in `At discharge / NIHSS`."""
        above = [heading.text for heading in self.headings.get(position, [])]
        return " / ".join([*above, self.header[position]]) if self.header[position] else ""

    def find_unnamed(self) -> list[int]:
        """Return the columns without a name that may hold something."""
        unnamed = [position for position, name in enumerate(self.header) if not name]
        if len(unnamed) <= FEW_UNNAMED:  # not worth a pass over the file
            return unnamed
        counts = self.cells.select(pl.col(map(str, unnamed)).count()).collect().row(0)
        return [position for position, count in zip(unnamed, counts, strict=True) if count]

    def sample(self, position: int) -> list[str]:
        """Return the filled cells near the top of a column."""
        cells = self.cells.select(str(position)).head(SAMPLE_ROWS).collect().to_series()
        return [text for text in cells.drop_nulls() if text.strip()]

    def release(self) -> None:
        """Free the file's content, once its columns have been read."""
        self.cells = pl.LazyFrame()


def make_sheet(header: list[str], cells: pl.DataFrame, row_numbers: Rows, origin: Origin) -> Sheet:
    """Make a sheet of text cells that are already in memory. Empty rows are dropped."""
    cells.columns = [str(position) for position in range(cells.width)]
    empty = np.arange(cells.height)
    for column in cells:
        if len(empty) and column.null_count() < cells.height:
            empty = empty[(column.gather(empty).str.strip_chars() == "").fill_null(True).to_numpy()]
    if len(empty):
        filled = np.delete(np.arange(cells.height), empty)
        cells, row_numbers = cells[filled], row_numbers[filled]
    return Sheet([name.strip() for name in header], row_numbers, cells.lazy(), origin)


def write_cells(column: pl.Series) -> pl.Series:
    """Return typed values as a person would write them: 70 for 70.0, and nothing for NaN."""
    if column.dtype.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Duration, pl.Binary):
        return pl.Series(column.name, [write_value(v) or None for v in column.to_list()], pl.String)
    return column.cast(pl.String)
