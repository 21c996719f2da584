"""Measures a table's care by one scheme, and holds all that is reported about it."""

import time
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from microstroke.auditing.inputs import is_registry
from microstroke.auditing.periods import ALL_TIME, Period
from microstroke.auditing.selection import Selection, refuse_faults, require_rows, select_rows
from microstroke.auditing.sites import find_site
from microstroke.auditing.statistics import Estimate
from microstroke.auditing.subgroups import group_cases
from microstroke.care.measures import (
    IntervalFigures,
    IntervalMeasure,
    RateFigures,
    RateMeasure,
    Rows,
)
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.flow import Faults, list_faults, write_fault_lines
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.care import DIAGNOSIS, RATE, Scheme
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.timeline import REASON, THROMBOLYSED

NO_TIMES = "times"  # the field of the error for a table that has none


@frozen
class CareFigures:
    """The care of some patients."""

    patients: int
    intervals: dict[str, IntervalFigures]
    thrombolysis: RateFigures

    @property
    def shares(self) -> dict[str, Estimate]:
        return {n: own.share for n, own in self.intervals.items()} | {RATE: self.thrombolysis.share}

    def to_dict(self) -> dict[str, Any]:
        care = {name: own.to_dict() for name, own in self.intervals.items()}
        return {"patients": self.patients, "care": care, RATE: self.thrombolysis.to_dict()}


@frozen
class CareAudit(Selection):
    """Holds one audit of care. Each part is computed when it is first asked for."""

    knowledge: Knowledge
    scheme: Scheme

    def __repr__(self) -> str:
        return f"CareAudit(rows={self.rows}, scheme={self.scheme.name!r})"

    @property
    def time_zone(self) -> str:
        """The zone in which times without an offset were read."""
        return str(self.table.layout.time_zone or "/".join(dict.fromkeys(time.tzname)))

    @cached_property
    def measures(self) -> dict[str, IntervalMeasure]:
        events, definitions = self.knowledge.questionnaire.events, self.scheme.definitions
        return {
            name: IntervalMeasure(self.source, name, own, definitions[name], events[own.end].label)
            for name, own in self.knowledge.care.intervals.items()
        }

    @cached_property
    def rate(self) -> RateMeasure:
        reason = self.knowledge.questionnaire.findings[REASON]
        return RateMeasure(self.source, self.scheme.definitions[RATE], reason)

    def measure(self, rows: Rows) -> CareFigures:
        """Work out the figures for some rows of the source."""
        intervals = {name: own.summarize(rows) for name, own in self.measures.items()}
        return CareFigures(len(self.source.labels[rows]), intervals, self.rate.summarize(rows))

    @cached_property
    def overall(self) -> CareFigures:
        return self.measure(self.table.flow.kept)

    @property
    def has_times(self) -> bool:
        return any(own.n for own in self.overall.intervals.values())

    @cached_property
    def subgroups(self) -> dict[str, CareFigures]:
        if self.by is None:
            return {}
        groups = group_cases(self.table, self.knowledge.questionnaire, self.by)
        kept = np.flatnonzero(self.table.flow.kept)
        return {name: self.measure(kept[places]) for name, places in groups.items()}

    @property
    def figures(self) -> dict[str, Estimate]:
        """Each figure that a gate can test, by its name."""
        figures: dict[str, Estimate] = {}
        for name, own in self.overall.intervals.items():
            figures |= {f"{name}_median": own.median, f"{name}_share": own.share}
            figures |= {f"{name}_share_{limit:g}": share for limit, share in own.shares.items()}
        return figures | {f"{RATE}_rate": self.overall.thrombolysis.share}

    @cached_property
    def faults(self) -> pl.DataFrame:
        """The cells that could not be read, and the intervals that cannot be true."""
        table = self.table
        faults = Faults(sheets=table.reading.origin.sheets)
        for name, measure in self.measures.items():
            for problem, rows in measure.problems.items():
                if (rows := rows & table.flow.kept).any():
                    words = f"{measure.interval.label} {problem}"
                    named = words + " in case " + table.ids.filter(rows)
                    faults.add(
                        table.row_numbers[rows],
                        table.times.columns.get(measure.interval.end) or table.times.columns[name],
                        measure.write_minutes(rows),
                        named if is_registry(table) else words,
                    )
        return pl.concat([table.faults, faults.table()]).sort("row", maintain_order=True)

    @property
    def unrecorded(self) -> list[str]:
        """What the scheme leaves patients out by, but nobody has recorded."""
        cases = self.table.cases.updated({DIAGNOSIS.name: self.table.labels})
        deciding = (
            list_findings(group.when)[0]
            for name, definition in self.scheme.definitions.items()
            for group in definition.leaves_out
            if self.overall.shares[name].n
        )
        return [name for name in dict.fromkeys(deciding) if not cases[name].any()]

    def require_cases(self) -> None:
        """Raise InputError if nothing was measured, as that must not pass for a result."""
        if not (self.has_times or self.overall.thrombolysis.share.n):
            causes = [*self.table.flow.reason_words(), *write_fault_lines(self.faults, 1)]
            raise InputError(
                "; ".join([f"no patient of {self.table.name} could be measured", *causes])
            )

    def to_dict(self) -> dict[str, Any]:
        """Return the whole audit as plain data for JSON."""
        table, definitions = self.table, {}
        for name, own in self.scheme.definitions.items():
            definitions[name] = {
                "scheme": own.scheme,
                "target_from": own.target_from if own.minutes else None,
                "leaves_out": [group.label for group in own.leaves_out],
                "counts_untimed": own.counts_untimed,
                **vars(own.provenance),
            }
        return {
            **self.describe_selection(),
            "scheme": self.scheme.name,
            **self.overall.to_dict(),
            "subgroups": self.by and {name: own.to_dict() for name, own in self.subgroups.items()},
            "definitions": definitions,
            "unrecorded": self.unrecorded,
            "columns": table.times.columns,
            "time_zone": self.time_zone,
            "knowledge": self.knowledge.identity,
            "notes": table.notes,
            **list_faults(self.faults),
        }


def audit_care_table(
    table: CaseTable,
    knowledge: Knowledge,
    scheme: Scheme,
    *,
    by: str | None = None,
    strict: bool = False,
    period: Period = ALL_TIME,
    site: str | None = None,
) -> CareAudit:
    """Return the audit of a table's care, in one period and at one site if they are given."""
    require_rows(table)
    if error := table.times.refusal:
        raise InputError(f"{table.name}: {error}", error.field)
    if not (table.has_times or table.cases.columns.keys() & {THROMBOLYSED, REASON}):
        raise InputError(
            f"{table.name} has no times of care, such as arrival_time with scan_time or "
            "needle_time, or minutes such as door_to_needle",
            NO_TIMES,
        )
    site = find_site(table, site)
    audit = CareAudit(table, select_rows(table, period, site), by, period, site, knowledge, scheme)
    if strict:
        refuse_faults(table, audit.faults)
    return audit
