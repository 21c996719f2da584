"""Measures a model on rows that it never saw, with the audit's statistics."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from microstroke.auditing import statistics as stats
from microstroke.auditing.calibration import estimate_calibration, trace_calibration
from microstroke.auditing.figures import trace_roc
from microstroke.auditing.statistics import Estimate, RankedScores, estimate_share
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices

RESAMPLES = 200
COMPARED = ("accuracy", "auc")
# The figures that are no share, each with its lowest possible value.
UNBOUNDED_ABOVE = {"brier": 0, "calibration_slope": -np.inf, "calibration_intercept": -np.inf}


@frozen
class Predictions:
    """Each row's true class, and a model's chances and call for it."""

    labels: Indices
    chances: Floats  # [row, class]
    calls: Indices

    def take(self, rows: Indices) -> "Predictions":
        return Predictions(
            self.labels.take(rows), self.chances.take(rows, axis=0), self.calls.take(rows)
        )

    @property
    def is_binary(self) -> bool:
        return bool(self.chances.shape[1] == 2)

    @property
    def reported(self) -> list[int]:
        """The classes that figures are given for. Of two, the first would mirror the second."""
        return [1] if self.is_binary else list(range(self.chances.shape[1]))

    @cached_property
    def confusion(self) -> Indices:
        """The number of rows, by true class and then by called class."""
        size = self.chances.shape[1]
        return np.bincount(self.labels * size + self.calls, minlength=size**2).reshape(size, size)

    @cached_property
    def separations(self) -> list[RankedScores]:
        """The chances of each reported class against the rest."""
        return [RankedScores.of(self.chances[:, n], self.labels == n) for n in self.reported]

    @cached_property
    def chances_for_calibration(self) -> RankedScores:
        """The positive class's chances or, among several classes, the leading one's."""
        if self.is_binary:
            return self.separations[0]
        return RankedScores.of(self.chances.max(axis=1), self.chances.argmax(axis=1) == self.labels)

    def compute_figures(self) -> dict[str, float]:
        """Return the figures. With several classes, most are means of each against the rest."""
        hits, true, called = self.confusion.diagonal(), self.confusion.sum(1), self.confusion.sum(0)
        recall, among = hits / true, self.reported
        return {
            "accuracy": hits.sum() / true.sum(),
            "sensitivity": recall[among].mean(),
            "specificity": (1 - (called - hits) / (true.sum() - true))[among].mean(),
            "g_mean": recall.prod() ** (1 / len(recall)),
            "precision": (hits / called.clip(1))[among].mean(),
            "f1": (2 * hits / (true + called))[among].mean(),
            "false_negative_rate": 1 - recall[among].mean(),
            "auc": float(np.mean([each.area for each in self.separations])),
        }

    def estimate_by_formula(self) -> dict[str, Estimate]:
        """Return the figures whose interval has a formula, if the rows are independent."""
        errors = self.chances - (self.labels[:, None] == np.arange(self.chances.shape[1]))
        estimates = {
            "accuracy": estimate_share(self.confusion.trace(), len(self.labels)),
            "brier": stats.estimate_mean((errors[:, self.reported] ** 2).sum(axis=1), 0),
            **estimate_calibration(self.chances_for_calibration),
        }
        if self.is_binary:
            (cleared, alarms), (misses, hits) = self.confusion.tolist()
            estimates |= stats.estimate_two_by_two(hits, hits + misses, alarms, alarms + cleared)
            estimates["precision"] = estimates.pop("ppv")
            estimates |= {
                "false_negative_rate": estimate_share(misses, hits + misses),
                "auc": self.separations[0].auc,
            }
        return estimates


@frozen
class Performance:
    """A model's figures with their intervals."""

    predictions: Predictions
    estimates: dict[str, Estimate]
    resampled: dict[str, Floats]  # the same patients are drawn for every model

    @property
    def roc(self) -> list[list[dict[str, Any]]]:
        return [trace_roc(separation) for separation in self.predictions.separations]

    @property
    def calibration(self) -> list[dict[str, Any]]:
        return trace_calibration(self.predictions.chances_for_calibration, by_rank=True)

    def estimate_by_class(self, classes: list[str]) -> dict[str, dict[str, Estimate]]:
        """Return each class's figures against the rest, if there are more than two."""
        own, confusion = self.predictions, self.predictions.confusion
        return {
            name: {
                "sensitivity": estimate_share(confusion[n, n], confusion[n].sum()),
                "auc": own.separations[n].auc,
            }
            for n, name in enumerate([] if own.is_binary else classes)
        }

    def compare_with(self, other: "Performance") -> dict[str, Estimate]:
        """Return this model's figures minus another's, paired on the same rows."""
        ours, theirs = self.predictions.compute_figures(), other.predictions.compute_figures()
        return {
            name: stats.estimate_from_error(
                ours[name] - theirs[name],
                float((self.resampled[name] - other.resampled[name]).std(ddof=1)),
                len(self.predictions.labels),
            )
            for name in COMPARED
        }


def measure_performance(predictions: Predictions, groups: Indices, seed: int) -> Performance:
    """Measure the predictions. Patients are resampled where no formula gives an interval."""
    patients = int(groups.max()) + 1
    repeats = patients < len(groups)  # then the formulas' intervals are too narrow
    analytic, random = predictions.estimate_by_formula(), np.random.default_rng(seed)
    draws: list[dict[str, float | None]] = []
    while len(draws) < RESAMPLES:
        drawn = np.bincount(random.integers(patients, size=patients), minlength=patients)
        sample = predictions.take(np.arange(len(groups)).repeat(drawn[groups]))
        if not sample.confusion.any(axis=1).all():
            continue
        others = (
            {name: e.value for name, e in sample.estimate_by_formula().items()} if repeats else {}
        )
        draws.append(others | sample.compute_figures())
    resampled = {name: np.array([draw[name] for draw in draws], np.float64) for name in draws[0]}

    estimates, smallest = {}, int(predictions.confusion.sum(axis=1).min())
    for name, value in predictions.compute_figures().items():
        own = analytic.get(name) or Estimate(float(value), float(value), float(value), len(groups))
        if repeats or name not in analytic:
            own = _widen(own, resampled[name], 0, 1)
        if own.value is not None and own.low == own.high:  # all right or all wrong is not certainty
            bounds = estimate_share(round(own.value * smallest), smallest)
            own = replace(own, low=bounds.low, high=bounds.high)
        estimates[name] = own
    for name, lowest in UNBOUNDED_ABOVE.items():
        own = analytic[name]
        estimates[name] = _widen(own, resampled[name], lowest, np.inf) if repeats else own
    return Performance(predictions, estimates, resampled)


def _widen(estimate: Estimate, resampled: Floats, lowest: float, highest: float) -> Estimate:
    """Widen an interval to what the resampled values show, within the possible."""
    values = resampled[~np.isnan(resampled)]
    if estimate.value is None or estimate.low is None or estimate.high is None or len(values) < 2:
        return estimate
    half = stats.Z_95 * float(values.std(ddof=1))
    low, high = max(estimate.value - half, lowest), min(estimate.value + half, highest)
    return replace(estimate, low=min(estimate.low, low), high=max(estimate.high, high))
