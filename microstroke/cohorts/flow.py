"""Records what became of every row, each value that was unreadable, and what stopped the run."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from microstroke.errors import InputError, quote
from microstroke.file_formats.sheet import Rows, Sheet
from microstroke.knowledge.cases import Mask

OUTCOMES = ("filtered", "unreadable", "duplicate", "outside_types", "no_diagnosis", "no_findings")
NO_ROWS = np.zeros(1, np.bool_)  # broadcasts to any number of rows
MOST_FAULTS_LISTED = 1_000
MOST_FAULTS_IN_AN_ERROR = 100
FAULT_SCHEMA = {"row": pl.Int64, "column": pl.String, "value": pl.String, "problem": pl.String}


@dataclass
class Flow:
    """Counts the rows that were read, and those set aside under each outcome and reason."""

    read: int
    kept: Mask  # over the rows of the right width
    set_aside: dict[str, dict[str, int]] = field(default_factory=lambda: {f: {} for f in OUTCOMES})

    def drop(self, rows: Mask, outcome: str, reason: str) -> None:
        """Set rows aside. A row is counted once, under the first reason that applies."""
        if rows.any():
            self.count(int(np.count_nonzero(rows & self.kept)), outcome, reason)
            self.kept = self.kept & ~rows

    def count(self, rows: int, outcome: str, reason: str) -> None:
        if rows:
            self.set_aside[outcome][reason] = self.set_aside[outcome].get(reason, 0) + rows

    def reasons(self) -> dict[str, dict[str, int]]:
        return {outcome: reasons for outcome, reasons in self.set_aside.items() if reasons}

    def reason_words(self) -> list[str]:
        return [f"{n:,} {why}" for reasons in self.set_aside.values() for why, n in reasons.items()]

    def totals(self) -> dict[str, int]:
        """Return the rows read, the rows with each outcome, and the rows left to score."""
        counts = {outcome: sum(reasons.values()) for outcome, reasons in self.set_aside.items()}
        return {"read": self.read, **counts, "scored": int(np.count_nonzero(self.kept))}


class Faults:
    """Collects faults. Given an `Origin`'s sheets, it lists each by its own sheet's row."""

    def __init__(
        self, earlier: pl.DataFrame | None = None, sheets: dict[str, int] | None = None
    ) -> None:
        self._earlier = pl.DataFrame(schema=FAULT_SCHEMA) if earlier is None else earlier
        self._sheets = sheets or {}
        self._by_column: dict[str, pl.DataFrame] = {}

    def add(
        self, rows: Rows, column: str, values: pl.Series | str, problem: pl.Series | str
    ) -> None:
        """Add a fault for each row, unless that cell has one already."""
        if len(rows):
            cells = {"row": rows, "column": column, "value": values, "problem": problem}
            found = pl.DataFrame(cells, schema=FAULT_SCHEMA)
            if column in self._by_column:
                found = pl.concat([self._by_column[column], found])
                found = found.unique("row", keep="first", maintain_order=True)
            self._by_column[column] = found

    def table(self) -> pl.DataFrame:
        """Return all faults in the order of their rows."""
        if not self._by_column:
            return self._earlier
        faults = pl.concat([self._earlier, *self._by_column.values()])
        faults = faults.rechunk()[faults["row"].to_numpy().argsort(kind="stable")]
        if len(self._sheets) < 2:
            return faults
        starts = np.array(list(self._sheets.values()))
        places = starts.searchsorted(faults["row"].to_numpy()) - 1
        names = pl.Series([f" (sheet {quote(name)})" for name in self._sheets]).gather(places)
        return faults.with_columns(faults["row"] - starts[places], faults["problem"] + names)


class Stops:
    """Notes the cause when a check inside `with stops:` refuses a table.

    If it `goes_on`, so does the reading. That table can then be shown, but must not be scored.
    """

    def __init__(self, goes_on: bool = False) -> None:
        self.goes_on = goes_on
        self.causes: list[str] = []
        self.field = ""  # of the first cause that has one

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, InputError):
            return False
        if str(error) not in self.causes:
            self.causes.append(str(error))
        self.field = self.field or error.field
        return self.goes_on


def start_flow(sheet: Sheet, stops: Stops | None = None) -> tuple[Flow, Faults]:
    """Start counting a sheet's rows, with those of the wrong width already set aside."""
    malformed, count = sheet.malformed, len(sheet.row_numbers)
    flow = Flow(count + len(malformed), np.ones(count, np.bool_))
    faults = Faults(sheets=sheet.origin.sheets)
    if len(malformed) > max(flow.read / 2, 1):
        row, why = next(iter(malformed.items()))
        with stops or Stops():
            raise InputError(
                f"{len(malformed):,} of {flow.read:,} rows cannot be read: row {row} {why}"
            )
    flow.count(len(malformed), "unreadable", "malformed row")
    faults.add(np.array(list(malformed)), "", "", pl.Series(list(malformed.values())))
    return flow, faults


def list_faults(faults: pl.DataFrame) -> dict[str, object]:
    """Return the count of faults and the first of them, for JSON."""
    return {"fault_count": faults.height, "faults": faults.head(MOST_FAULTS_LISTED).to_dicts()}


def write_fault_lines(faults: pl.DataFrame, most: int) -> list[str]:
    """Return a line for each of the first faults, and one that counts the rest."""
    lines = [
        f"row {row}, {column} {quote(value)}: {problem}" if column else f"row {row} {problem}"
        for row, column, value, problem in faults.head(most).iter_rows()
    ]
    if faults.height > most:
        lines.append(f"and {faults.height - most:,} more")
    return lines
