"""Lays out the committee's page on care: the latest quarters, the sites, and the pictures."""

from functools import cached_property

import numpy as np

from microstroke.blocks import Grid
from microstroke.care.audit import CareAudit
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.wording import capitalize
from microstroke.reports.care_words import NOTHING, format_minutes
from microstroke.reports.charts import label_ticks
from microstroke.reports.comparisons import Surroundings
from microstroke.reports.figure_words import format_count_of, format_share
from microstroke.reports.share_charts import ShareChart, Tracked, draw_funnel, draw_run_chart

SCAN, NEEDLE = "door_to_scan", "door_to_needle"
MOST_SITES_LISTED, MOST_BARS, BAR_LENGTH = 8, 7, 230


@frozen
class Bar:
    """Some thrombolysed patients' median minutes from the door to the scan, and to the needle."""

    name: str
    n: int
    scan: float
    needle: float


@frozen
class MinutesChart:
    bars: list[Bar]
    target: float
    longest: float

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return label_ticks((0, self.longest), BAR_LENGTH)

    def place(self, minutes: float) -> float:
        return round(BAR_LENGTH * minutes / self.longest, 1)


class CarePage(Surroundings):
    """Sets an audit's period beside the quarters before it, and its site beside the others."""

    def __init__(self, audit: CareAudit) -> None:
        super().__init__(audit.source, audit.period, audit.site, audit.source.flow.kept)
        self.audit = audit
        self.followed = [name for name, own in audit.overall.intervals.items() if own.n]
        self.listed = self.sites if len(self.sites) <= MOST_SITES_LISTED else {}

    def list_grids(self) -> list[Grid]:
        """Return each measure by quarter and by site, where there are several."""
        measures, grids = self.audit.measures, list[Grid]()
        headings = ("", *(measures[name].interval.label for name in self.followed), "thrombolysed")
        for title, groups in {"Each quarter": self.quarters, "Each site": self.listed}.items():
            rows = []
            for group, own in groups.items():
                figures, cells = self.audit.measure(own), []
                for interval in (figures.intervals[name] for name in self.followed):
                    median = format_minutes(interval.quartiles[1]) if interval.n else NOTHING
                    share = format_share(interval.share.count or 0, interval.share.n)
                    of = f" of {interval.share.n:,}" if interval.share.value is not None else ""
                    cells.append(f"{median} · {share}{of}" if interval.share.n else NOTHING)
                rate = figures.thrombolysis.share
                rows.append((group, *cells, format_count_of(rate.count or 0, rate.n) or NOTHING))
            title += "" if grids else ": the median in minutes · the share within target"
            grids += [Grid(headings, rows, title)] if rows else []
        return grids

    @cached_property
    def minutes_chart(self) -> MinutesChart | None:
        """Where the minutes go, for those who were scanned between the door and the needle."""
        if not {SCAN, NEEDLE} <= self.audit.measures.keys():
            return None
        scan, needle = self.audit.measures[SCAN], self.audit.measures[NEEDLE]
        is_whole = needle.is_timed & (scan.spans >= 0) & (scan.spans <= needle.spans)
        groups = self.sites if 0 < len(self.sites) < MOST_BARS else self.quarters
        whole = {} if self.audit.site in groups else {"This report": self.audit.table.flow.kept}
        bars = [
            Bar(name, int(own.sum()), *(float(np.median(m.spans[own])) for m in (scan, needle)))
            for name, rows in [*whole.items(), *list(groups.items())[1 - MOST_BARS :]]
            if (own := rows & is_whole).any()
        ]
        target = needle.definition.minutes[0]
        longest = 25 * (max([target, *(bar.needle for bar in bars)]) // 25 + 1)
        return MinutesChart(bars, target, longest) if bars else None

    @cached_property
    def run_chart(self) -> ShareChart:
        return draw_run_chart(self.days, self._track(self.so_far), self.audit.period.since)

    @cached_property
    def funnel(self) -> ShareChart | None:
        """The sites, if they are too many for a table."""
        funnel = draw_funnel(self.audit.source.sites, self._track(self.in_period))
        return funnel if funnel.marks and not self.listed else None

    def _track(self, rows: Mask) -> Tracked:
        """Choose the needle or, without one, the first measure that has times."""
        names = [NEEDLE] if NEEDLE in self.followed else [*self.followed, *self.audit.measures]
        measure = self.audit.measures[names[0]]
        title = f"{capitalize(measure.interval.label)} within {measure.definition.minutes[0]:g} min"
        return Tracked(title, "patients", measure.is_within, measure.exclusions.counted & rows)
