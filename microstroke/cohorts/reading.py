"""How a table was read, as plain data: the facts by which an auditor comes to trust a file."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.columns import Column
from microstroke.cohorts.sheet import Origin
from microstroke.errors import quoted
from microstroke.knowledge.findings import Finding

NAMES_IN_A_NOTE = 8


@dataclass(frozen=True)
class ColumnUse:
    name: str
    gives: list[str]  # findings, or id, site, diagnosis and so on; empty if it is not used
    left_out: str | None = None  # why, if it is named like a finding


@dataclass(frozen=True)
class ValuesRead:
    """What each raw value of one column was taken for, before any rule about its row."""

    column: str
    finding: Finding
    cells: Column
    codes: NDArray[np.int32]  # for each distinct text; negative where it is unreadable

    def count_values(self) -> pl.DataFrame:
        """Return each `value` with its `count` and what it was `read_as`, null if unreadable."""
        words = {code: self.finding.write(code) for code in set(self.codes.tolist()) if code >= 0}
        counts = np.bincount(self.cells.index, minlength=len(self.codes))
        read_as = pl.Series([words.get(code) for code in self.codes.tolist()], dtype=pl.String)
        values = pl.DataFrame({"value": self.cells.distinct, "count": counts, "read_as": read_as})
        return values.filter(counts > 0).sort("count", "value", descending=[True, False])


@dataclass(frozen=True)
class Reading:
    origin: Origin
    columns: list[ColumnUse] = field(default_factory=list)
    values: list[ValuesRead] = field(default_factory=list)
    # REDCap's events and repeating forms -> how many values of findings.
    events_used: dict[str, int] = field(default_factory=dict)
    values_set_aside: dict[str, int] = field(default_factory=dict)
    shared_ids: int = 0  # how many ids occur at several sites or on several sheets

    @property
    def notes(self) -> list[str]:
        """What the user must be told, because the file does not show it."""
        notes = describe_origin(self.origin)
        reasons: dict[str, list[str]] = {}
        for column in self.columns:
            if column.left_out:
                reasons.setdefault(column.left_out, []).append(column.name)
        notes += [f"Left out ({why}): {_list_names(names)}." for why, names in reasons.items()]
        if self.events_used or self.values_set_aside:
            used = _list_names(list(self.events_used)) or "no event"
            aside = f"Values set aside: {sum(self.values_set_aside.values()):,}"
            if self.values_set_aside:
                aside += f", from {_list_names(list(self.values_set_aside))}"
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
            "hidden_rows": origin.hidden_rows,
            "hidden_columns": origin.hidden_columns,
            "left_out": {c.name: c.left_out for c in self.columns if c.left_out},
            "events_used": self.events_used,
            "values_set_aside": self.values_set_aside,
        }


def describe_origin(origin: Origin) -> list[str]:
    """Return a sentence for each choice among sheets, and for what is hidden in them."""
    notes = []
    if origin.other_sheets or len(origin.sheets) > 1:
        others = f" Not read: {_list_names(origin.other_sheets)}." if origin.other_sheets else ""
        notes.append(f"Sheets read: {_list_names(list(origin.sheets))}.{others}")
    if origin.hidden_rows:
        notes.append(f"Hidden rows were read like the others: {origin.hidden_rows:,}.")
    if origin.hidden_columns:
        notes.append(f"Hidden columns count like the others: {_list_names(origin.hidden_columns)}.")
    return notes


def _list_names(names: list[str]) -> str:
    listed = ", ".join(map(quoted, names[:NAMES_IN_A_NOTE]))
    more = len(names) - NAMES_IN_A_NOTE
    return f"{listed} and {more:,} more" if more > 0 else listed
