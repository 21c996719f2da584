"""Computes estimates with analytic 95% intervals. Too few cases give a reason and no number."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from microstroke.frozen import frozen
from microstroke.inference.explanation import Z_95 as Z_95
from microstroke.knowledge.cases import Floats, Indices, Mask

FEWEST = 10  # cases behind a share or mean, and on each side of an AUC
TOO_FEW = "too few"
NOT_EVALUABLE = "not evaluable"


@frozen
class Estimate:
    value: float | None
    low: float | None
    high: float | None
    n: int
    count: int | None = None  # for a share, how many of the n
    reason: str | None = None  # why there is no value

    def to_dict(self) -> dict[str, Any]:
        optional = ("count", "reason")
        return {k: v for k, v in vars(self).items() if v is not None or k not in optional}


def omit_estimate(n: int, reason: str = TOO_FEW, count: int | None = None) -> Estimate:
    """Return an estimate that has a reason in place of a value."""
    return Estimate(None, None, None, n, count, reason)


def estimate_from_error(value: float, error: float, n: int) -> Estimate:
    """Put a normal interval around a value, given its standard error."""
    return Estimate(float(value), float(value - Z_95 * error), float(value + Z_95 * error), n)


def clip_interval(estimate: Estimate, lowest: float, highest: float) -> Estimate:
    """Cut an estimate's interval to what is possible."""
    assert estimate.low is not None and estimate.high is not None
    return replace(estimate, low=max(estimate.low, lowest), high=min(estimate.high, highest))


def estimate_share(count: int | np.integer, n: int | np.integer) -> Estimate:
    """Estimate a share, with Wilson's interval."""
    count, n = int(count), int(n)
    if n < FEWEST:
        return omit_estimate(n, count=count)
    return Estimate(count / n, *compute_wilson_limits(count, n), n, count)


def compute_wilson_limits(count: int, n: int) -> tuple[float, float]:
    middle = (count + Z_95**2 / 2) / (n + Z_95**2)
    half = Z_95 * math.sqrt(count * (n - count) / n + Z_95**2 / 4) / (n + Z_95**2)
    return max(middle - half, 0), min(middle + half, 1)


def estimate_mean(values: Floats, lowest: float = -math.inf) -> Estimate:
    if len(values) < FEWEST:
        return omit_estimate(len(values))
    estimate = estimate_from_error(
        values.mean(), values.std(ddof=1) / math.sqrt(len(values)), len(values)
    )
    return clip_interval(estimate, lowest, math.inf)


def estimate_two_by_two(
    hits: int, positives: int, false_alarms: int, negatives: int
) -> dict[str, Estimate]:
    cleared, called = negatives - false_alarms, hits + false_alarms
    both = bool(positives and negatives)  # with one class alone, predictive values are 0 or 1
    return {
        "sensitivity": estimate_share(hits, positives),
        "specificity": estimate_share(cleared, negatives),
        "ppv": estimate_share(hits, called) if both else omit_estimate(called),
        "npv": estimate_share(cleared, cleared + positives - hits) if both else omit_estimate(0),
    }


class RankedScores:
    """Holds the sorted scores of the cases that have a condition, and of those that do not."""

    def __init__(self, positives: Floats, negatives: Floats) -> None:
        """Sort both arrays in place."""
        positives.sort()
        negatives.sort()
        self.positives, self.negatives = positives, negatives
        self._auc: Estimate | None = None

    @classmethod
    def of(cls, scores: Floats, truth: Mask) -> "RankedScores":
        return cls(scores.compress(truth), scores.compress(~truth))

    @property
    def auc(self) -> Estimate:
        # In Python 3.11 a cached_property would make the threads take turns.
        self._auc = self._auc or self._estimate_auc()
        return self._auc

    def _estimate_auc(self) -> Estimate:
        """Return the AUC with DeLong's interval, on the logit scale."""
        m, n = len(self.positives), len(self.negatives)
        if min(m, n) < FEWEST:
            return omit_estimate(m + n)
        below, up_to = self._count_outranked()
        outranked = (below + up_to) / (2 * n)
        # The same places cut the negatives into runs that each outrank the same positives.
        runs = np.diff(np.sort(np.r_[0, below, up_to, n], kind="stable"))
        outranking = np.arange(2 * m + 1) / (2 * m)
        area = float(outranked.mean())
        among_negatives = (runs * (outranking - (1 - area)) ** 2).sum() / (n - 1)
        error = math.sqrt(outranked.var(ddof=1) / m + among_negatives / n)
        if error < 1e-12:  # no overlap, or all tied: DeLong would claim certainty
            bounds = estimate_share(round(area * min(m, n)), min(m, n))
            return Estimate(area, bounds.low, bounds.high, m + n)
        spread = math.exp(Z_95 * error / (area * (1 - area)))
        low, high = (area * k / (area * k + 1 - area) for k in (1 / spread, spread))
        return Estimate(area, low, high, m + n)

    @property
    def area(self) -> float:
        """The AUC alone, however few the cases."""
        return float(np.mean(self._count_outranked()) / len(self.negatives))

    def _count_outranked(self) -> tuple[Indices, Indices]:
        """Count the negatives that are below each positive, and those that are not above it."""
        below = self.negatives.searchsorted(self.positives)
        up_to, tied = below.copy(), self.negatives.take(below, mode="clip") == self.positives
        up_to[tied] = self.negatives.searchsorted(self.positives[tied], "right")
        return below, up_to

    def count_reaching(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """Count the positives, and the negatives, that reach each threshold."""
        sides = (self.positives, self.negatives)
        hits, alarms = (len(side) - side.searchsorted(thresholds).astype(float) for side in sides)
        return hits, alarms


def compare_aucs(first: Floats, second: Floats, truth: Mask) -> Estimate:
    """Estimate the first AUC minus the second on the same cases, with DeLong's interval."""
    if min(truth.sum(), (~truth).sum()) < FEWEST:
        return omit_estimate(len(truth))
    positives, negatives = (
        _compute_placements(first[side], first[~side])
        - _compute_placements(second[side], second[~side])
        for side in (truth, ~truth)
    )
    variance = positives.var(ddof=1) / len(positives) + negatives.var(ddof=1) / len(negatives)
    return clip_interval(
        estimate_from_error(positives.mean(), math.sqrt(variance), len(truth)), -1, 1
    )


def compare_shares(first: Mask, second: Mask) -> Estimate:
    """Estimate the first share minus the second on the same cases, as Bonett and Price do."""
    n = len(first)
    if n < FEWEST:
        return omit_estimate(n)
    gained, lost = np.count_nonzero(first & ~second), np.count_nonzero(second & ~first)
    up, down = (gained + 1) / (n + 2), (lost + 1) / (n + 2)
    bounds = estimate_from_error(up - down, math.sqrt((up + down - (up - down) ** 2) / (n + 2)), n)
    return clip_interval(Estimate(float(gained - lost) / n, bounds.low, bounds.high, n), -1, 1)


def _compute_placements(scores: Floats, others: Floats) -> Floats:
    """Return the share of the others that each score outranks, with a tie as half."""
    order, others = scores.argsort(), np.sort(others)
    placed = np.empty(len(scores))
    placed[order] = others.searchsorted(scores[order]) + others.searchsorted(scores[order], "right")
    return placed / (2 * len(others))
