"""Lays out one share by quarter, as a run chart, and by site, as a funnel plot."""

import math
from dataclasses import dataclass, field
from string import ascii_uppercase

import numpy as np

from microstroke.auditing.audit import Audit
from microstroke.auditing.periods import name_periods
from microstroke.auditing.statistics import FEWEST, compute_wilson_limits
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Mask
from microstroke.reports.charts import Point, label_ticks, round_span

WIDTH, HEIGHT = 300, 120
MOST_QUARTERS = 8
MOST_LETTERED = 8
INNER_TAIL, OUTER_TAIL = 0.025, 0.001  # for the 95% and 99.8% limits
LIMIT_POINTS = 150


@dataclass(frozen=True)
class Mark:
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


@dataclass(frozen=True)
class ShareChart:
    marks: list[Mark]
    center: float  # the height of the share in all marks together
    earlier: int = 0  # quarters that are not drawn
    ticks: list[tuple[float, str]] = field(default_factory=list)
    limits: list[list[Point]] = field(default_factory=list)  # the outer two, then the inner two
    width, height = WIDTH, HEIGHT


@dataclass(frozen=True)
class Tracked:
    """The share that the charts follow: of the cases `among`, those that are `marked`."""

    title: str
    unit: str
    marked: Mask
    among: Mask

    @classmethod
    def choose(cls, audit: Audit) -> "Tracked":
        """Choose the share of bleeds found or, with too few bleeds, the overall accuracy."""
        replay = audit.replay
        if np.count_nonzero(bleeds := replay.is_bleed & replay.either) >= FEWEST:
            return cls("Bleeds found", "bleeds", replay.suspected, bleeds)
        return cls("Leading type right", "patients", replay.right, np.ones_like(replay.right))

    def count_by(self, groups: Column) -> list[tuple[str, int, int]]:
        """Return each named group with its count and its size."""
        counts, sizes = (
            np.bincount(groups.index[rows], minlength=len(groups.distinct)).tolist()
            for rows in (self.marked & self.among, self.among)
        )
        return list(zip(groups.texts, counts, sizes, strict=True))[1:]


def draw_run_chart(audit: Audit, tracked: Tracked) -> ShareChart | None:
    """Return the latest quarters, if at least two have cases."""
    quarters = [] if audit.days is None else tracked.count_by(name_periods(audit.days, "quarter"))
    shown = quarters[-MOST_QUARTERS:]
    if sum(n > 0 for _, _, n in shown) < 2:
        return None
    step = WIDTH / len(shown)
    marks = [Mark(*quarter, round(step * (n + 0.5), 1)) for n, quarter in enumerate(shown)]
    return ShareChart(marks, _place_share(_pool(shown)), earlier=len(quarters) - len(shown))


def draw_funnel(audit: Audit, tracked: Tracked) -> ShareChart | None:
    """Return the sites within limits around their joint share, if at least two have cases."""
    sites = [] if audit.sites is None else sorted(s for s in tracked.count_by(audit.sites) if s[2])
    if len(sites) < 2:
        return None
    share, span = _pool(sites), round_span(0, max(5, 1.08 * max(n for _, _, n in sites)))
    marks, letters = [], iter(ascii_uppercase[:MOST_LETTERED])
    for name, count, n in sites:
        low, high = find_chance_limits(n, share, OUTER_TAIL)
        side = "" if n < FEWEST or low <= count <= high else "below" if count < low else "above"
        letter = next(letters, "") if side or len(sites) <= MOST_LETTERED else ""
        marks.append(Mark(name, count, n, round(WIDTH * n / span[1], 1), letter, side))
    # The sites' own sizes are among these, so that each is drawn on the side where it is judged.
    sizes = sorted(
        {*np.linspace(1, span[1], LIMIT_POINTS).astype(int).tolist(), *(s[2] for s in sites)}
    )
    limits = []
    for tail in (OUTER_TAIL, INNER_TAIL):
        for counts in zip(*(find_chance_limits(n, share, tail) for n in sizes), strict=True):
            points = zip(sizes, counts, strict=True)
            limits.append([(round(WIDTH * n / span[1], 1), _place_share(c / n)) for n, c in points])
    return ShareChart(marks, _place_share(share), ticks=label_ticks(span, WIDTH), limits=limits)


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
