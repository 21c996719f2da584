"""Says what the AUCs show, allowing for how many comparisons are made."""

from math import comb

from scipy.stats import norm

from microstroke.auditing.statistics import Z_95, Estimate
from microstroke.frozen import frozen
from microstroke.studying.figures import Performance

CHANCE = 0.5
FALSE_ALARM = 0.05


@frozen
class AucVerdict:
    """The models whose AUC is shown to differ from chance, or from the reference's."""

    beat_chance: list[str]
    higher: list[str]  # than the reference
    lower: list[str]


def judge_aucs(
    models: dict[str, Performance], differences: dict[str, dict[str, Estimate]]
) -> AucVerdict:
    """Judge by Bonferroni's rule over every pair, as the reference may have been the best model."""
    count, pairs = len(models), comb(len(models), 2)
    aucs = {n: _compare_interval(own.estimates["auc"], CHANCE, count) for n, own in models.items()}
    gaps = {n: _compare_interval(own["auc"], 0, pairs) for n, own in differences.items()}
    return AucVerdict(
        beat_chance=[name for name, sign in aucs.items() if sign > 0],
        higher=[name for name, sign in gaps.items() if sign > 0],
        lower=[name for name, sign in gaps.items() if sign < 0],
    )


def _compare_interval(estimate: Estimate, mark: float, comparisons: int) -> int:
    """Return 1 if the whole widened interval is above the mark, -1 if it is below, or else 0."""
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return 0
    stretch = float(norm.isf(FALSE_ALARM / 2 / comparisons)) / Z_95
    low = estimate.value + stretch * (estimate.low - estimate.value)
    high = estimate.value + stretch * (estimate.high - estimate.value)
    return (low > mark) - (high < mark)
