"""Lays out one share by quarter, as a run chart, and by site, as a funnel plot."""

import math
from dataclasses import field
from datetime import date
from string import ascii_uppercase

import numpy as np

from microstroke.auditing.periods import name_periods
from microstroke.auditing.statistics import FEWEST, compute_wilson_limits
from microstroke.cohorts.dates import Days
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Mask
from microstroke.reports.charts import Point, label_ticks, round_span

WIDTH, HEIGHT = 300, 120
MOST_QUARTERS = 8
MOST_LETTERED = 8
INNER_TAIL, OUTER_TAIL = 0.025, 0.001  # for the 95% and 99.8% limits
LIMIT_POINTS = 150


@frozen
class Dot:
    """A chart's point for one quarter or site."""

    name: str
    count: int
    n: int
    x: float
    letter: str = ""
    side: str = ""  # "below" or "above" the outer limits

    @property
    def is_few(self) -> bool:
        return self.n < FEWEST

    @property
    def y(self) -> float:
        return _place_share(self.count / self.n)

    @property
    def whisker(self) -> list[float]:
        return [_place_share(end) for end in compute_wilson_limits(self.count, self.n)]


@frozen
class Tracked:
    """The share that the charts follow: of the cases `among`, those that are `marked`."""

    title: str
    unit: str
    marked: Mask
    among: Mask

    def count_by(self, groups: Column) -> list[tuple[str, int, int]]:
        """Return each named group with its count and its size."""
        counts, sizes = (
            np.bincount(groups.index[rows], minlength=len(groups.distinct)).tolist()
            for rows in (self.marked & self.among, self.among)
        )
        return list(zip(groups.texts, counts, sizes, strict=True))[1:]


@frozen
class ShareChart:
    """Holds a run chart or a funnel plot. With nothing to compare it has no marks."""

    tracked: Tracked
    marks: list[Dot] = field(default_factory=list)
    center: float = 0  # the height of the share in all marks together
    earlier: int = 0  # quarters that are not drawn
    shaded_from: float = 0  # where the report's own period begins, if not at the left edge
    ticks: list[tuple[float, str]] = field(default_factory=list)
    limits: list[list[Point]] = field(default_factory=list)  # the outer two, then the inner two
    width, height = WIDTH, HEIGHT


def draw_run_chart(days: Days | None, tracked: Tracked, since: date | None = None) -> ShareChart:
    """Return the latest quarters, if at least two have cases."""
    quarters = [] if days is None else tracked.count_by(name_periods(days, "quarter"))
    shown = quarters[-MOST_QUARTERS:]
    if sum(n > 0 for _, _, n in shown) < 2:
        return ShareChart(tracked)
    step = WIDTH / len(shown)
    marks = [Dot(*quarter, round(step * (n + 0.5), 1)) for n, quarter in enumerate(shown)]
    first = name_periods(np.array([since], "datetime64[D]"), "quarter").texts[-1]
    shaded_from = step * sum(mark.name < first for mark in marks)
    earlier = len(quarters) - len(shown)
    return ShareChart(tracked, marks, _place_share(_pool(shown)), earlier, shaded_from)


def draw_funnel(groups: Column | None, tracked: Tracked, only: str | None = None) -> ShareChart:
    """Return the sites within limits around their joint share, if at least two have cases.

    If `only` gives a site, no other is named.
    """
    sites = [] if groups is None else sorted(s for s in tracked.count_by(groups) if s[2])
    if len(sites) < 2:
        return ShareChart(tracked)
    share, span = _pool(sites), round_span(0, max(5, 1.08 * max(n for _, _, n in sites)))
    marks, letters = [], iter(ascii_uppercase[:MOST_LETTERED])
    for name, count, n in sites:
        low, high = find_chance_limits(n, share, OUTER_TAIL)
        side = "" if n < FEWEST or low <= count <= high else "below" if count < low else "above"
        is_named = name == only if only else side or len(sites) <= MOST_LETTERED
        letter = next(letters, "") if is_named else ""
        marks.append(Dot(name, count, n, round(WIDTH * n / span[1], 1), letter, side))
    # The sites' own sizes are among these, so that each is drawn on the side where it is judged.
    sizes = sorted(
        {*np.linspace(1, span[1], LIMIT_POINTS).astype(int).tolist(), *(s[2] for s in sites)}
    )
    limits = []
    for tail in (OUTER_TAIL, INNER_TAIL):
        for counts in zip(*(find_chance_limits(n, share, tail) for n in sizes), strict=True):
            points = zip(sizes, counts, strict=True)
            limits.append([(round(WIDTH * n / span[1], 1), _place_share(c / n)) for n, c in points])
    ticks = label_ticks(span, WIDTH)
    return ShareChart(tracked, marks, _place_share(share), ticks=ticks, limits=limits)


def find_chance_limits(n: int, share: float, tail: float) -> tuple[int, int]:
    """Return the counts beyond which chance leads at most `tail` of the time, exactly binomial."""
    if share in (0, 1):
        return round(n * share), round(n * share)
    reach = 8 * math.sqrt(n * share * (1 - share)) + 20  # all but nothing lies within this
    counts = np.arange(max(0, int(n * share - reach)), min(n, int(n * share + reach)) + 1)
    steps = np.log((n - counts[:-1]) / counts[1:] * share / (1 - share))
    logs = np.r_[0, steps.cumsum()]
    below = np.exp(logs - logs.max()).cumsum()
    low, high = counts[below.searchsorted([tail * below[-1], (1 - tail) * below[-1]])]
    return int(low), int(high)


def _pool(groups: list[tuple[str, int, int]]) -> float:
    return sum(count for _, count, _ in groups) / sum(n for _, _, n in groups)


def _place_share(share: float) -> float:
    return round(HEIGHT * (1 - share), 1)
