"""What became of every row, every value that could not be read, and what stopped the reading."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from microstroke.cohorts.sheet import Rows, Sheet
from microstroke.errors import InputError, quote
from microstroke.knowledge.cases import Mask

FATES = ("filtered", "unreadable", "duplicate", "outside_types", "no_diagnosis", "no_findings")
MOST_FAULTS_LISTED = 1_000
MOST_FAULTS_IN_AN_ERROR = 100
FAULT_SCHEMA = {"row": pl.Int64, "column": pl.String, "value": pl.String, "problem": pl.String}


@dataclass
class Flow:
    read: int
    kept: Mask  # over the rows of the right width
    set_aside: dict[str, dict[str, int]] = field(default_factory=lambda: {f: {} for f in FATES})

    def drop(self, rows: Mask, fate: str, reason: str) -> None:
        """Set rows aside. A row is counted once, under the first reason that applies."""
        self.count(int(np.count_nonzero(rows & self.kept)), fate, reason)
        self.kept = self.kept & ~rows

    def count(self, rows: int, fate: str, reason: str) -> None:
        if rows:
            self.set_aside[fate][reason] = self.set_aside[fate].get(reason, 0) + rows

    def reasons(self) -> dict[str, dict[str, int]]:
        return {fate: reasons for fate, reasons in self.set_aside.items() if reasons}

    def reason_words(self) -> list[str]:
        return [f"{n:,} {why}" for reasons in self.set_aside.values() for why, n in reasons.items()]

    def totals(self) -> dict[str, int]:
        counts = {fate: sum(reasons.values()) for fate, reasons in self.set_aside.items()}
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
    """Stands around each check that may refuse a table, as in `with stops:`, and notes the cause.

    If it `goes_on`, so does the reading. That table can then be shown, but must not be scored.
    """

    def __init__(self, goes_on: bool = False) -> None:
        self.goes_on = goes_on
        self.causes: list[str] = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, InputError):
            return False
        if str(error) not in self.causes:
            self.causes.append(str(error))
        return self.goes_on


def starting_flow(sheet: Sheet, stops: Stops | None = None) -> tuple[Flow, Faults]:
    """Start counting a sheet's rows, with those of the wrong width already set aside."""
    malformed, count = sheet.malformed, len(sheet.row_numbers)
    flow, faults = (
        Flow(count + len(malformed), np.ones(count, np.bool_)),
        Faults(sheets=sheet.origin.sheets),
    )
    if len(malformed) > max(flow.read / 2, 1):
        row, why = next(iter(malformed.items()))
        with stops or Stops():
            raise InputError(
                f"{len(malformed):,} of {flow.read:,} rows cannot be read: row {row} {why}"
            )
    flow.count(len(malformed), "unreadable", "malformed row")
    faults.add(np.array(list(malformed)), "", "", pl.Series(list(malformed.values())))
    return flow, faults


def listed_faults(faults: pl.DataFrame) -> dict[str, object]:
    return {"fault_count": faults.height, "faults": faults.head(MOST_FAULTS_LISTED).to_dicts()}


def fault_lines(faults: pl.DataFrame, most: int) -> list[str]:
    lines = [
        f"row {row}, {column} {quote(value)}: {problem}" if column else f"row {row} {problem}"
        for row, column, value, problem in faults.head(most).iter_rows()
    ]
    if faults.height > most:
        lines.append(f"and {faults.height - most:,} more")
    return lines
