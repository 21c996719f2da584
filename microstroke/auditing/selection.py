"""Holds what the audit of the odds and that of the care share: which of a table's rows count."""

from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from microstroke.auditing.periods import Period, require_days
from microstroke.auditing.sites import mark_other_sites, mark_site
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import Days
from microstroke.cohorts.flow import MOST_FAULTS_IN_AN_ERROR, write_fault_lines
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen

NO_SITE, UNDATED = "no site", "no admission date"


@frozen
class Selection:
    """The rows of a table that an audit counts, in one period and at one site if they are given."""

    source: CaseTable  # as it was read, with every period and site
    table: CaseTable  # with the other rows set aside
    by: str | None
    period: Period
    site: str | None

    @property
    def rows(self) -> int:
        return self.table.flow.read

    @cached_property
    def scored(self) -> int:
        return int(np.count_nonzero(self.table.flow.kept))

    @cached_property
    def sites(self) -> Column | None:
        return self.table.sites and self.table.sites.take(self.table.flow.kept)

    @cached_property
    def days(self) -> Days | None:
        """The counted cases' days of admission, if they were read."""
        return None if self.table.admitted is None else self.table.admitted[self.table.flow.kept]

    def describe_selection(self) -> dict[str, Any]:
        """Return the file and the choice of its rows, for JSON."""
        return self.table.describe_file() | {
            "set_aside": self.table.flow.reasons(),
            "period": {end: day and day.isoformat() for end, day in vars(self.period).items()},
            "site": self.site,
        }


def select_rows(table: CaseTable, period: Period, site: str | None) -> CaseTable:
    """Return the table with the rows of other sites and days, and of none, set aside."""
    flow = deepcopy(table.flow)
    if site is not None:
        flow.drop(mark_other_sites(table, site), "filtered", "at another site")
        flow.drop(~mark_site(table, site), "filtered", NO_SITE)
    if period:
        flow.drop(np.isnat(require_days(table)), "filtered", UNDATED)
        flow.drop(~period.holds(table), "filtered", "admitted outside the period")
    return replace(table, flow=flow)


def require_rows(table: CaseTable) -> None:
    if not table.flow.read:
        raise InputError(f"{table.name} has a header but no rows")


def refuse_faults(table: CaseTable, faults: pl.DataFrame) -> None:
    """Raise InputError for any fault, as a strict audit does."""
    if faults.height:
        lines = "\n".join(write_fault_lines(faults, MOST_FAULTS_IN_AN_ERROR))
        raise InputError(f"{table.name} has faults:\n{lines}", "strict")
