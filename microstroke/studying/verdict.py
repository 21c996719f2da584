"""What the AUCs show, allowing for how many comparisons are made."""

from dataclasses import dataclass
from math import comb

from scipy.stats import norm

from microstroke.auditing.statistics import Z_95, Estimate
from microstroke.studying.figures import Performance

CHANCE = 0.5
FALSE_ALARM = 0.05


@dataclass(frozen=True)
class Verdict:
    beat_chance: list[str]
    higher: list[str]  # than the reference
    lower: list[str]


def verdict(models: dict[str, Performance], differences: dict[str, dict[str, Estimate]]) -> Verdict:
    """By Bonferroni's rule, over every pair, as the reference may have been picked as the best."""
    sides = {
        name: _side(gaps["auc"], 0, comb(len(models), 2)) for name, gaps in differences.items()
    }
    return Verdict(
        [
            n
            for n, model in models.items()
            if _side(model.estimates["auc"], CHANCE, len(models)) > 0
        ],
        [name for name, side in sides.items() if side > 0],
        [name for name, side in sides.items() if side < 0],
    )


def _side(estimate: Estimate, mark: float, comparisons: int) -> int:
    """1 if it is shown to be above the mark, -1 if below, else 0."""
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return 0
    stretch = float(norm.isf(FALSE_ALARM / 2 / comparisons)) / Z_95
    low, high = (
        estimate.value + stretch * (end - estimate.value) for end in (estimate.low, estimate.high)
    )
    return (low > mark) - (high < mark)
