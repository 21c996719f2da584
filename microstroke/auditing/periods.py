"""Selects the cases of a period, and groups cases by the month, quarter or year of admission."""

from datetime import date

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import Days, read_start
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Mask

MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


@frozen
class Period:
    """Holds the days from `since` up to, but without, `before`. Either end may be open."""

    since: date | None = None
    before: date | None = None

    @classmethod
    def parse(cls, since: date | str | None, before: date | str | None) -> "Period":
        first, end = (
            read_start(day.isoformat()[:10] if isinstance(day, date) else day) if day else None
            for day in (since, before)
        )
        if first and end and first >= end:
            raise InputError(f"no day is both on or after {first} and before {end}")
        return cls(first, end)

    def __bool__(self) -> bool:
        return bool(self.since or self.before)

    def holds(self, table: CaseTable) -> Mask:
        """Mark the rows that lie in the period. One without a date lies in no limited period."""
        rows = np.ones(len(table.labels), np.bool_)
        if self.since:
            rows &= require_days(table) >= np.datetime64(self.since)
        if self.before:
            rows &= require_days(table) < np.datetime64(self.before)
        return rows


ALL_TIME = Period()


def require_days(table: CaseTable) -> Days:
    """Return the days of admission. Raises InputError if no row has one."""
    if table.admitted is None or np.isnat(table.admitted).all():
        if error := table.times.refusal:  # the door would have given them
            raise InputError(f"{table.name}: {error}", error.field)
        raise InputError(f"{table.name} has no admission dates", "admitted")
    return table.admitted


def name_periods(days: Days, unit: str) -> Column:
    """Name each day's month, quarter or year. The names run in order, and skip none between."""
    is_dated, length = ~np.isnat(days), MONTHS_IN[unit]
    if not is_dated.any():
        return Column(pl.Series([""]), np.zeros(len(days), np.uint16))
    # Numpy is slow to find a month, so it does so once for each day of the span.
    first, end = days[is_dated].min(), days[is_dated].max() + np.timedelta64(1, "D")
    span = np.arange(first, end).astype("datetime64[M]").astype(np.int64)
    numbers = (span + 1970 * 12) // length
    names = []
    for number in range(numbers[0], numbers[-1] + 1):
        year, part = divmod(number, 12 // length)
        names.append(
            f"{year}" + {"month": f"-{part + 1:02}", "quarter": f"-Q{part + 1}"}.get(unit, "")
        )
    index = np.zeros(len(days), np.uint16)
    index[is_dated] = (numbers - numbers[0] + 1)[(days[is_dated] - first).astype(np.intp)]
    return Column(pl.Series(["", *names]), index)
