"""Decides who counts for each care measure, and works out its figures for any rows."""

import math
from typing import Any

import numpy as np
import polars as pl

from microstroke.auditing.inputs import is_registry
from microstroke.auditing.statistics import FEWEST, Z_95, Estimate, estimate_share, omit_estimate
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.recoding import NO, YES
from microstroke.cohorts.recordable import BATCH
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.care import DIAGNOSIS, CareInterval, Definition
from microstroke.knowledge.cases import UNKNOWN, Codes, Indices, Mask
from microstroke.knowledge.findings import Finding
from microstroke.knowledge.timeline import NEEDLE, REASON, THROMBOLYSED

# Why a patient is left out of a measure, besides the scheme's own groups.
NOT_RECORDED, FAULTY = "from a source that does not record it", "with a fault in the times"
NO_REASON, NOTHING_RECORDED = "no_reason", "nothing_recorded"  # beside the finding's own reasons

Rows = Mask | Indices


class Exclusions:
    """Says of each row why it is left out of a measure. The first reason that applies counts."""

    def __init__(self, count: int) -> None:
        self.counted: Mask = np.ones(count, np.bool_)
        self._rows: dict[str, Mask] = {}

    def add(self, rows: Mask, why: str) -> None:
        if (rows := rows & self.counted).any():
            self._rows[why] = self._rows.get(why, False) | rows
            self.counted = self.counted & ~rows

    def add_groups(self, table: CaseTable, definition: Definition) -> None:
        cases = table.cases.updated({DIAGNOSIS.name: table.labels})
        for group in definition.leaves_out:
            self.add(group.when.holds(cases), group.label)

    def count(self, rows: Rows) -> dict[str, int]:
        return _count_each(self._rows, rows)


@frozen
class IntervalFigures:
    """One interval's figures. `n` have a time, and a scheme may judge more patients than that."""

    n: int
    quartiles: tuple[float, ...]  # the lower, the median and the upper; none without a patient
    median: Estimate  # with its interval, for a gate
    shares: dict[float, Estimate]  # within the target, and then within any further limits
    left_out: dict[str, int]

    @property
    def share(self) -> Estimate:
        return next(iter(self.shares.values()))

    def to_dict(self) -> dict[str, Any]:
        lower, median, upper = self.quartiles or (None, None, None)
        target, *others = self.shares
        return {
            "n": self.n,
            "median": median,
            "q1": lower,
            "q3": upper,
            "target": target,
            "within": self.share.count,
            "share": self.share.to_dict(),
            "other_limits": {f"{limit:g}": self.shares[limit].to_dict() for limit in others},
            "left_out": self.left_out,
        }


@frozen
class RateFigures:
    """The share of patients who were thrombolysed."""

    share: Estimate
    reasons: dict[str, int]  # of those who were not thrombolysed
    left_out: dict[str, int]

    def to_dict(self) -> dict[str, Any]:
        counts = {"n": self.share.n, "given": self.share.count, "share": self.share.to_dict()}
        return counts | {"reasons": self.reasons, "left_out": self.left_out}


class IntervalMeasure:
    """Holds every row's minutes for one interval, and which of them count."""

    def __init__(
        self, table: CaseTable, name: str, interval: CareInterval, definition: Definition, end: str
    ) -> None:
        """`end` is the label of the event that ends the interval."""
        self.interval, self.definition, times = interval, definition, table.times
        count = len(table.labels)
        spans = times.minutes.get(name, np.full(count, np.nan))
        if {interval.start, interval.end} <= times.moments.keys():
            between = times.moments[interval.end] - times.moments[interval.start]
            spans = (
                np.where(np.isnan(between), spans, between) if name in times.minutes else between
            )
        self.spans, is_untimed = spans, np.isnan(spans)
        happened = times.happened.get(interval.end, np.zeros(count, np.bool_))
        self.problems = {
            "is negative": spans < 0,
            f"is over {interval.longest_minutes:,g} minutes": spans > interval.longest_minutes,
        }
        if interval.end == NEEDLE:
            self.problems["is given, but thrombolysis was not"] = happened & _find_untreated(table)
            happened = happened | (table.cases[THROMBOLYSED] == YES)
        self.happened, is_faulty = happened, np.any(list(self.problems.values()), axis=0)

        self.exclusions = out = Exclusions(count)
        if definition.counts_untimed:
            out.add(~_find_recording(table, happened), NOT_RECORDED)
        else:
            out.add(~happened, f"with no {end} recorded")
        out.add_groups(table, definition)
        self.problems = {problem: rows & out.counted for problem, rows in self.problems.items()}
        if not definition.counts_untimed:
            out.add(is_faulty, FAULTY)
            out.add(is_untimed, "with a time missing")
        out.add(
            (spans < definition.shortest_minutes) & ~is_faulty,
            f"under {definition.shortest_minutes:g} min",
        )
        self.is_timed = out.counted & ~is_untimed & ~is_faulty

    @property
    def is_within(self) -> Mask:
        result: Mask = self.is_timed & (self.spans <= self.definition.minutes[0])
        return result

    def summarize(self, rows: Rows) -> IntervalFigures:
        minutes = np.sort(self.spans[rows][self.is_timed[rows]])
        n, judged = len(minutes), np.count_nonzero(self.exclusions.counted[rows])
        places = (n - 1) * np.array([0.25, 0.5, 0.75] if n else [])
        below, above = minutes[np.floor(places).astype(int)], minutes[np.ceil(places).astype(int)]
        quartiles = tuple((below + (above - below) * (places % 1)).tolist())
        median = omit_estimate(n)
        if n >= FEWEST:  # between the ranks that hold the true median 95 times in 100
            rank = max(math.floor((n + 1 - Z_95 * math.sqrt(n)) / 2), 1)
            median = Estimate(quartiles[1], float(minutes[rank - 1]), float(minutes[-rank]), n)
        shares = {
            limit: estimate_share(minutes.searchsorted(limit, "right"), judged)
            for limit in self.definition.minutes
        }
        return IntervalFigures(n, quartiles, median, shares, self.exclusions.count(rows))

    def write_minutes(self, rows: Mask) -> pl.Series:
        minutes = pl.Series(self.spans[rows], nan_to_null=True).cast(pl.String)
        return (minutes.str.strip_suffix(".0") + " min").fill_null("")


class RateMeasure:
    """Holds who was thrombolysed, why the others were not, and who counts for the rate."""

    def __init__(self, table: CaseTable, definition: Definition, reason: Finding) -> None:
        self.definition, cases, times = definition, table.cases, table.times
        self.is_given, is_untreated = cases[THROMBOLYSED] == YES, _find_untreated(table)
        is_stated = self.is_given | is_untreated
        # A month's file may hold nobody who was treated, and yet come from a site that records it.
        has_care = np.any([is_stated, *times.happened.values()], axis=0)
        at_site = _widen(is_stated, table.sites.index if table.sites else None)
        self.exclusions = out = Exclusions(cases.count)
        can_say_given = is_registry(table) or THROMBOLYSED in cases.columns  # and not only why not
        out.add(~(at_site & _find_recording(table, has_care) & can_say_given), NOT_RECORDED)
        out.add_groups(table, definition)
        is_doubtful = is_untreated & (self.is_given | times.happened.get(NEEDLE, False))
        out.add(is_doubtful, "recorded as both given and not given")
        others, codes = out.counted & ~self.is_given, cases[REASON]
        found = np.flatnonzero(np.bincount(codes, minlength=1)).tolist()
        self._reasons = {reason.write(code): others & (codes == code) for code in found if code}
        self._reasons[NO_REASON] = others & is_untreated & (codes == UNKNOWN)
        self._reasons[NOTHING_RECORDED] = others & ~is_untreated

    def summarize(self, rows: Rows) -> RateFigures:
        counted = self.exclusions.counted[rows]
        share = estimate_share(
            np.count_nonzero(self.is_given[rows] & counted), np.count_nonzero(counted)
        )
        return RateFigures(share, _count_each(self._reasons, rows), self.exclusions.count(rows))


def _count_each(kinds: dict[str, Mask], rows: Rows) -> dict[str, int]:
    counts = {kind: int(np.count_nonzero(own[rows])) for kind, own in kinds.items()}
    return {kind: count for kind, count in counts.items() if count}


def _find_untreated(table: CaseTable) -> Mask:
    result: Mask = (table.cases[THROMBOLYSED] == NO) | (table.cases[REASON] != UNKNOWN)
    return result


def _find_recording(table: CaseTable, recorded: Mask) -> Mask:
    """Mark the rows whose source records something: a file, one import, or the bedside."""
    batches = table.extras.get(BATCH)
    return _widen(recorded, None if batches is None else Column.of(batches).index)


def _widen(rows: Mask, groups: Codes | None) -> Mask:
    """Mark every row of a group that has a marked one. Without groups, all rows are one."""
    if groups is None:
        return np.full(len(rows), rows.any())
    return np.isin(groups, groups[rows])
