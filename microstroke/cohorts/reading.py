"""Records how a table was read, so that an auditor can check it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.recoding import Recoding
from microstroke.errors import list_some, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Origin
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Mask
from microstroke.knowledge.findings import Choice, Finding

NAMES_IN_A_NOTE = 8
# What a test under a profile's `keep` makes of a value.
KEEP = Choice("keep", "keep", frozenset(), dict.fromkeys(["kept", "filtered"], ""), {}, True)


@frozen
class ColumnUse:
    """What one column gave, or why it gave nothing."""

    name: str
    gives: list[str]  # findings, or id, site, diagnosis and so on; empty if it is not used
    left_out: str | None = None  # why, if it is named like a finding
    unused: str | None = None  # why, otherwise
    full_name: str = ""  # with its headings


@dataclass
class ValuesRead:
    """What each raw value of one column was taken for, before columns or rows were joined."""

    position: int  # past the table's last, for a column that is made from others
    column: str
    finding: Finding
    cells: Column
    codes: NDArray[np.int32]  # for each distinct text; negative where it is unreadable
    used: Mask  # the rows in which an unreadable value is a fault
    recoding: Recoding | None = None
    blanked: dict[str, Mask] = field(default_factory=dict)  # why -> where an answer is unknown
    only: tuple[str, Mask] | None = None  # words for the rows that were read so, and those rows

    def count_values(self) -> pl.DataFrame:
        """Return each `value` with its `count`, what it was `read_as` and a `remark`.

        `read_as` is null if it is unreadable. A value that was read in two ways is listed twice.
        """
        rest = self.only[1] if self.only else np.ones(len(self.used), np.bool_)
        parts, answered = [], self.cells.mapped(self.codes > UNKNOWN)
        for why, rows in self.blanked.items():
            parts.append(self._count(rest & rows & answered, np.zeros_like(self.codes), why))
            rest = rest & ~(rows & answered)
        harmless = rest & ~self.used & self.cells.mapped(self.codes < UNKNOWN)
        parts.append(self._count(harmless, self.codes, "in a cell that is not used"))
        parts.append(self._count(rest & ~harmless, self.codes, ""))
        return pl.concat(parts).sort("count", "value", descending=[True, False])

    def _count(self, rows: Mask, codes: NDArray[np.int32], remark: str) -> pl.DataFrame:
        counts = np.bincount(self.cells.index[rows], minlength=len(codes))
        found = np.flatnonzero(counts)
        kinds, places = np.unique(codes[found], return_inverse=True)
        words = [self.finding.write(code) if code >= 0 else None for code in kinds.tolist()]
        values = pl.DataFrame({"value": self.cells.distinct.gather(found), "count": counts[found]})
        meanings = pl.Series(words, dtype=pl.String).gather(places)
        return values.with_columns(read_as=meanings, remark=pl.lit(remark))


@frozen
class Reading:
    """Where a table was found, and how its columns and values were read."""

    origin: Origin
    columns: list[ColumnUse] = field(default_factory=list)
    values: list[ValuesRead] = field(default_factory=list)
    # REDCap's events and repeating forms -> how many values of findings.
    events_used: dict[str, int] = field(default_factory=dict)
    values_set_aside: dict[str, int] = field(default_factory=dict)
    shared_ids: int = 0  # how many ids occur at several sites or on several sheets
    date_order: str | None = None  # if dates were read that needed one

    @property
    def notes(self) -> list[str]:
        """What the user must be told, because the file does not show it."""
        notes = list_origin_notes(self.origin)
        reasons: dict[str, list[str]] = {}
        for column in self.columns:
            if column.left_out:
                reasons.setdefault(column.left_out, []).append(column.name)
        notes += [f"Left out ({why}): {_list_names(names)}." for why, names in reasons.items()]
        if self.events_used or self.values_set_aside:
            used = _list_names(self.events_used) or "no event"
            aside = f"Values set aside: {sum(self.values_set_aside.values()):,}"
            if self.values_set_aside:
                aside += f", from {_list_names(self.values_set_aside)}"
            notes.append(f"Findings were taken from {used}. {aside}.")
        if self.shared_ids:
            notes.append(
                f"Ids found at several sites or on several sheets: {self.shared_ids:,}. Each is a "
                "separate case there, named as in SITE/ID."
            )
        return notes

    def to_dict(self) -> dict[str, Any]:
        """Return all but the raw values, which may identify a patient."""
        origin = self.origin
        return {
            "format": origin.format,
            "separator": origin.separator,
            "header_row": origin.header_row,
            "sheets": list(origin.sheets),
            "other_sheets": origin.other_sheets,
            "units_row": origin.units_row,
            "struck_rows": len(origin.struck_rows),
            "hidden_rows": origin.hidden_rows,
            "hidden_columns": origin.hidden_columns,
            "date_order": self.date_order,
            "left_out": {c.name: c.left_out for c in self.columns if c.left_out},
            "events_used": self.events_used,
            "values_set_aside": self.values_set_aside,
        }


def list_origin_notes(origin: Origin) -> list[str]:
    """Return a sentence for each choice among sheets, and for what is hidden in them."""
    notes = []
    if origin.other_sheets or len(origin.sheets) > 1:
        others = f" Not read: {_list_names(origin.other_sheets)}." if origin.other_sheets else ""
        notes.append(f"Sheets read: {_list_names(origin.sheets)}.{others}")
    if origin.units_row:
        notes.append(f"Row {origin.units_row} gives units, so it is no patient.")
    if origin.struck_rows:
        rows = list_some([origin.name_row(row) for row in origin.struck_rows], NAMES_IN_A_NOTE)
        notes.append(
            f"Rows with struck-out values were read like the others: {len(origin.struck_rows):,} "
            f"({rows}). Delete any that is cancelled."
        )
    if origin.hidden_rows:
        notes.append(f"Hidden rows were read like the others: {origin.hidden_rows:,}.")
    if origin.hidden_columns:
        notes.append(f"Hidden columns count like the others: {_list_names(origin.hidden_columns)}.")
    return notes


def _list_names(names: Iterable[str]) -> str:
    return list_some([quote(name) for name in names], NAMES_IN_A_NOTE)
