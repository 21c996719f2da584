"""Turns amounts and normal curves into shares, caps them, and pools them with learned counts.

In pooling, arrays are [parent option, row, value]. All rows first shift together toward what the
confirmed cases show. Otherwise the rows of common types would move faster than those of rare ones,
and the gap would pass for evidence.
"""

from itertools import pairwise

import numpy as np

from microstroke.knowledge.cases import Floats
from microstroke.knowledge.stroke_types import BLEED_COLUMNS, INFARCT_COLUMNS

SHIFT_PATIENTS = 100  # confirmed cases at which the common shift is half of what they show
SHIFT_ROUNDS = 8


def scale_to_shares(amounts: Floats) -> Floats:
    """Scale amounts so that they sum to 1 along the last axis."""
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


def compute_z_scores(values: Floats, curves: Floats) -> Floats:
    return np.asarray((values - curves[..., :1]) / curves[..., 1:])


def compute_normal_shares(values: Floats, curves: Floats) -> Floats:
    """Return each value's share under normal curves, each given as a mean and an SD."""
    return scale_to_shares(np.exp(-0.5 * compute_z_scores(values, curves) ** 2) + 1e-300)


def cap_ladder(amounts: Floats, ladder: tuple[int, ...]) -> None:
    """Cap [option, type, ...] in place, so that no infarct outgains a bleed up a ladder of options.

    Only infarcts are lowered: raising a bleed would make the sign's absence falsely reassuring.
    """
    for lower, upper in pairwise(ladder):
        gain = (amounts[upper, BLEED_COLUMNS] / amounts[lower, BLEED_COLUMNS]).min(axis=0)
        infarcts = amounts[upper, INFARCT_COLUMNS]
        np.minimum(infarcts, amounts[lower, INFARCT_COLUMNS] * gain, out=infarcts)


def pool_shares(start: Floats, patients: Floats, counts: Floats) -> Floats:
    """Pool rows of shares, each worth so many patients, with the learned counts."""
    cases = counts.sum(axis=2, keepdims=True)
    seen = (counts + SHIFT_PATIENTS * _share_by_row(cases) * start).sum(axis=1, keepdims=True)
    for _ in range(SHIFT_ROUNDS):
        expected = ((cases + SHIFT_PATIENTS * _share_by_row(cases)) * start).sum(
            axis=1, keepdims=True
        )
        start = scale_to_shares(start * seen / expected)
    return scale_to_shares(start * patients + counts)


def pool_curves(start: Floats, patients: Floats, sums: Floats, values: Floats) -> Floats:
    """Pool normal curves with `sums`, which holds each row's count, sum and sum of squares."""
    # A curve that is cut off has other moments than its parameters, so it moves by their change.
    before = _compute_mean_and_sd(
        compute_normal_shares(values, start) @ values[:, None] ** np.arange(3)
    )
    mean, sd = before[..., 0], before[..., 1]
    mean = mean + (sums[..., 1] - sums[..., 0] * mean).sum() / (sums[..., 0].sum() + SHIFT_PATIENTS)
    moments = np.stack([np.ones_like(mean), mean, mean**2 + sd**2], axis=-1)
    return np.asarray(start + _compute_mean_and_sd(moments * patients + sums) - before)


def _share_by_row(cases: Floats) -> Floats:
    """Return each row's share of the confirmed cases."""
    return np.asarray((cases + 1e-9) / (cases + 1e-9).sum(axis=1, keepdims=True))


def _compute_mean_and_sd(moments: Floats) -> Floats:
    mean, square = moments[..., 1] / moments[..., 0], moments[..., 2] / moments[..., 0]
    return np.stack([mean, np.sqrt((square - mean**2).clip(0))], axis=-1)
