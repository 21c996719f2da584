"""Amounts and normal curves as shares of a whole."""

import numpy as np

from microstroke.knowledge.cases import Floats

SHIFT_PATIENTS = 100  # local cases at which the common shift is half of what they show
SHIFT_ROUNDS = 8


def scale_to_shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


def compute_z_scores(values: Floats, curves: Floats) -> Floats:
    return np.asarray((values - curves[..., :1]) / curves[..., 1:])


def compute_normal_shares(values: Floats, curves: Floats) -> Floats:
    return scale_to_shares(np.exp(-0.5 * compute_z_scores(values, curves) ** 2) + 1e-300)


def pool_shares(start: Floats, patients: Floats, counts: Floats) -> Floats:
    cases = counts.sum(axis=2, keepdims=True)
    seen = (counts + SHIFT_PATIENTS * _mix(cases) * start).sum(axis=1, keepdims=True)
    for _ in range(SHIFT_ROUNDS):
        expected = ((cases + SHIFT_PATIENTS * _mix(cases)) * start).sum(axis=1, keepdims=True)
        start = scale_to_shares(start * seen / expected)
    return scale_to_shares(start * patients + counts)


def pool_curves(start: Floats, patients: Floats, sums: Floats, values: Floats) -> Floats:
    """`sums` holds each row's count, sum and sum of squares."""
    # A curve that is cut off has other moments than its parameters, so it moves by their change.
    before = _mean_and_sd(compute_normal_shares(values, start) @ values[:, None] ** np.arange(3))
    mean, sd = before[..., 0], before[..., 1]
    mean = mean + (sums[..., 1] - sums[..., 0] * mean).sum() / (sums[..., 0].sum() + SHIFT_PATIENTS)
    moments = np.stack([np.ones_like(mean), mean, mean**2 + sd**2], axis=-1)
    return np.asarray(start + _mean_and_sd(moments * patients + sums) - before)


def _mix(cases: Floats) -> Floats:
    """Each row's share of the local cases."""
    return np.asarray((cases + 1e-9) / (cases + 1e-9).sum(axis=1, keepdims=True))


def _mean_and_sd(moments: Floats) -> Floats:
    mean, square = moments[..., 1] / moments[..., 0], moments[..., 2] / moments[..., 0]
    return np.stack([mean, np.sqrt((square - mean**2).clip(0))], axis=-1)
