"""Sets a report's period beside the quarters before it, and its site beside the others."""

from functools import cached_property

import numpy as np

from microstroke.auditing.audit import Audit
from microstroke.auditing.periods import Period, name_periods
from microstroke.auditing.recording import Recording, measure_recording
from microstroke.auditing.sites import mark_other_sites, mark_site
from microstroke.auditing.statistics import FEWEST
from microstroke.blocks import Grid
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import Days
from microstroke.knowledge.cases import UNKNOWN, Mask
from microstroke.knowledge.wording import capitalize
from microstroke.reports.figure_words import format_count_of, format_share
from microstroke.reports.share_charts import (
    MOST_QUARTERS,
    ShareChart,
    Tracked,
    draw_funnel,
    draw_run_chart,
)
from microstroke.reports.summary import OTHER_SITES, list_grids

MOST_SITES_LISTED = 30
SITES_ACROSS, MOST_SITES_ACROSS = 4, 8
COARSE_REMARK = (
    "The leading type is more often right at a site whose diagnoses say only infarct or bleed, "
    "because any type of that kind then fits."
)


class Surroundings:
    """Marks, among all the rows of a table, those of a report's quarters and sites."""

    def __init__(self, table: CaseTable, period: Period, site: str | None, counted: Mask) -> None:
        self.table, self.site, self.counted = table, site, counted
        self.in_period, at_site = counted & period.holds(table), mark_site(table, site)
        self.own = self.in_period & at_site
        self.so_far = counted & Period(before=period.before).holds(table) & at_site

    @cached_property
    def sites(self) -> dict[str, Mask]:
        """The period's rows at each site. One site's report does not name the others."""
        table, site = self.table, self.site
        if site:
            groups = {site: self.own, OTHER_SITES: self.in_period & mark_other_sites(table, site)}
        elif table.sites and len(names := sorted(table.sites.counts())) <= MOST_SITES_LISTED:
            groups = {
                name or "Site not recorded": self.in_period & mark_site(table, name)
                for name in sorted(names, key=lambda name: not name)
            }
        else:
            return {}
        groups = {name: rows for name, rows in groups.items() if rows.any()}
        return groups if len(groups) > 1 else {}

    @cached_property
    def days(self) -> Days | None:
        """The days of admission, only of this site's cases up to the period's end."""
        days = self.table.admitted
        return None if days is None else np.where(self.so_far, days, np.datetime64("NaT", "D"))

    @cached_property
    def quarters(self) -> dict[str, Mask]:
        """The rows of the latest quarters, if there are several."""
        if self.days is None:
            return {}
        names = name_periods(self.days, "quarter")
        latest = range(1, len(names.texts))[-MOST_QUARTERS:]
        return {names.texts[n]: names.index == n for n in latest} if len(latest) > 1 else {}


class Comparisons(Surroundings):
    """Holds the charts and tables that reach beyond an audit's own period and site."""

    def __init__(self, audit: Audit) -> None:
        self.audit, self.whole = audit, audit.whole
        self.scored = self.whole.table.flow.kept
        self.pending = audit.source.flow.kept & (audit.table.labels == UNKNOWN)
        super().__init__(audit.table, audit.period, audit.site, self.scored | self.pending)

    @cached_property
    def run_chart(self) -> ShareChart:
        days = None if self.days is None else self.days[self.scored]
        return draw_run_chart(days, self._track(self.so_far[self.scored]), self.audit.period.since)

    @cached_property
    def funnel(self) -> ShareChart:
        tracked = self._track(self.in_period[self.scored])
        return draw_funnel(self.whole.sites, tracked, self.audit.site)

    def list_tables(self, with_detail: bool) -> list[Grid]:
        """List the counts by quarter and site, the recording, and then what else was asked for."""
        sets = {"quarter": self._split_quarters(), "site": self.sites}
        grids = [self._tabulate(title, groups) for title, groups in sets.items() if groups]
        shown = set() if with_detail else {name for groups in sets.values() for name in groups}
        asked = list_grids(self.audit, is_public=True)
        repeats = [grid for grid in asked if grid.rows and {row[0] for row in grid.rows} <= shown]
        return [*grids, *self._tabulate_recording(), *(g for g in asked if g not in repeats)]

    def list_recording(self) -> list[tuple[str, float, str]]:
        """List the key findings, each with the share that records it, and that in words."""
        rows, lines = self.own[self.scored], []
        for own in self._recordings:
            count, needed = own.count(rows)
            words = _describe_recording(own, rows)
            lines.append((capitalize(own.finding.label), count / (needed or 1), words))
        return lines

    def _tabulate_recording(self) -> list[Grid]:
        """Return how each of a few sites recorded the key findings, in tables that fit a page."""
        sites = {n: own for n, rows in self.sites.items() if (own := rows[self.scored]).any()}
        names, grids = list(sites) if 1 < len(sites) <= MOST_SITES_ACROSS else [], []
        for start in range(0, len(names), SITES_ACROSS):
            across = names[start : start + SITES_ACROSS]
            grids.append(Grid(("", *across), title="" if start else "Findings recorded, by site"))
            for recording in self._recordings:
                cells = (_describe_recording(recording, sites[name]) for name in across)
                grids[-1].add_row(capitalize(recording.finding.label), *cells)
        return grids

    @cached_property
    def _recordings(self) -> list[Recording]:
        return measure_recording(self.audit.setting.knowledge, self.whole.cases)

    def _track(self, rows: Mask) -> Tracked:
        """Choose the share of bleeds found or, with too few bleeds, the overall accuracy."""
        replay = self.whole.replay
        if np.count_nonzero(bleeds := replay.is_bleed & replay.either & rows) >= FEWEST:
            return Tracked("Bleeds found", "bleeds", replay.suspected, bleeds)
        return Tracked("Leading type right", "patients", replay.right, rows)

    def _split_quarters(self) -> dict[str, Mask]:
        """Return the rows of the latest quarters, and those of the last four together."""
        last = list(self.quarters.values())[-4:]
        return self.quarters | ({"Last four quarters": np.any(last, 0)} if len(last) == 4 else {})

    def _tabulate(self, column: str, groups: dict[str, Mask]) -> Grid:
        replay, then = self.whole.replay, self.audit.at_the_time
        totals = {"scored": self.scored, "diagnosis pending": self.pending}
        if then and then.consulted.any():
            totals["with a bedside consultation"] = then.consulted & self.counted
        shares = {
            "bleeds found": (replay.suspected, replay.either & replay.is_bleed),
            "false alarms": (replay.suspected, replay.either & ~replay.is_bleed),
            "leading type right": (replay.right, np.ones_like(replay.right)),
        }
        lines = []
        for name, rows in groups.items():
            own = rows[self.scored]
            cells = [f"{np.count_nonzero(total & rows):,}" for total in totals.values()]
            for marked, among in shares.values():
                count, n = np.count_nonzero(marked & among & own), np.count_nonzero(among & own)
                cells.append(format_count_of(int(count), int(n)) or "\u2013")
            lines.append((name, *cells))
        where = f" at {self.audit.site}" if self.audit.site and column == "quarter" else ""
        remark = "" if column == "quarter" or replay.exact.all() else COARSE_REMARK
        return Grid(("", *totals, *shares), lines, f"Each {column}{where}", remark)


def _describe_recording(recording: Recording, rows: Mask) -> str:
    count, needed = recording.count(rows)
    if not needed:
        return "implied"
    is_of_some = FEWEST <= needed < np.count_nonzero(rows)
    return format_share(count, needed) + (f" of {needed:,}" if is_of_some else "")
