"""Measures whether predicted chances come true as often as they say."""

from typing import Any

import numpy as np

from microstroke.auditing.statistics import (
    Estimate,
    RankedScores,
    estimate_from_error,
    estimate_share,
    omit_estimate,
)
from microstroke.knowledge.cases import Floats

FEWEST_EVENTS = 20
MOST_STEPS = 50
SURE = 1e-15
CASES_PER_PASS = 32_768


def estimate_calibration(scores: RankedScores) -> dict[str, Estimate]:
    """Fit the logistic slope, and the intercept with the slope held at 1."""
    sides = [_compute_log_odds(scores.positives), _compute_log_odds(scores.negatives)]
    n = sum(map(len, sides))
    if min(map(len, sides)) < FEWEST_EVENTS:
        return {"calibration_slope": omit_estimate(n), "calibration_intercept": omit_estimate(n)}
    return {
        "calibration_slope": _fit_coefficient(sides, 2),
        "calibration_intercept": _fit_coefficient(sides, 1),
    }


def trace_calibration(scores: RankedScores, by_rank: bool = False) -> list[dict[str, Any]]:
    """Set predicted against observed, in bands of chance or, `by_rank`, of equal size."""
    sides = (scores.positives, scores.negatives)
    bands = 10 if sum(map(len, sides)) >= 200 else 4
    edges = np.arange(1, bands) / bands
    edges = np.quantile(np.r_[sides], edges) if by_rank else edges
    happened, did_not = (np.split(side, side.searchsorted(edges)) for side in sides)
    return [
        {
            "predicted": float(yes.sum() + no.sum()) / n,
            "observed": estimate_share(len(yes), n).to_dict(),
        }
        for yes, no in zip(happened, did_not, strict=True)
        if (n := len(yes) + len(no))
    ]


def _compute_log_odds(chances: Floats) -> Floats:
    odds = chances.clip(SURE, 1 - SURE)
    odds /= 1 - odds
    np.log(odds, out=odds)
    return odds


def _fit_coefficient(sides: list[Floats], free: int) -> Estimate:
    """Fit the intercept alone if `free` is 1, or else the slope too, and return the last.

    This is Newton's method.
    """
    n = sum(map(len, sides))
    line = np.array([0.0, 0.0 if free == 2 else 1.0])
    # The scores are sorted, so every k-th is a near-perfect sample to start from.
    for stride in dict.fromkeys([max(min(map(len, sides)) // 2000, 1), 1]):
        sample = [side[stride // 2 :: stride] for side in sides]
        for _ in range(MOST_STEPS):
            gradient, information = _compute_derivatives(sample, line)
            if np.linalg.cond(information[:free, :free]) > 1e12:
                return omit_estimate(n, "cannot be fitted")
            covariance = np.linalg.inv(information[:free, :free])
            step = covariance @ gradient[:free]
            line[:free] += step / max(np.abs(step).max() / 2, 1)
            if np.abs(step).max() < 1e-3:  # the error left is about this squared
                break
        else:
            return omit_estimate(n, "cannot be fitted")
    return estimate_from_error(line[free - 1], np.sqrt(covariance[-1, -1]), n)


def _compute_derivatives(sides: list[Floats], line: Floats) -> tuple[Floats, Floats]:
    gradient, information = np.zeros(2), np.zeros((2, 2))
    for outcome, side in zip((1, 0), sides, strict=True):
        for start in range(0, len(side), CASES_PER_PASS):
            x = side[start : start + CASES_PER_PASS]
            chance = 1 / (1 + np.exp((-line[0] - line[1] * x).clip(max=500)))
            residual, weight = outcome - chance, chance * (1 - chance)
            weighted = weight * x
            gradient += [residual.sum(), (residual * x).sum()]
            cross = weighted.sum()
            information += [[weight.sum(), cross], [cross, (weighted * x).sum()]]
    return gradient, information
