"""Caps learned tables, so that a sign of bleeding never lowers the chance of a bleed.

At each step up a sign, no infarct may gain more than a bleed does. Only infarcts' rows are changed:
raising a bleed's row instead would make the sign's absence falsely reassuring.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from microstroke.knowledge.cases import UNKNOWN, Floats
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import BLEED_COLUMNS
from microstroke.knowledge.tables import Table

INFARCTS, BLEEDS = slice(BLEED_COLUMNS.start), BLEED_COLUMNS  # rows of a table
MOST_SDS_IN_RANGE = 30  # a narrower curve's tails would round to zero, and so stop sloping
UNDERSHOOT = 0.99  # a cap that moves as it is approached is passed in a finite number of rounds
LEAST_SHARE = 1e-200  # no cell is zero
ROUNDING = 1e-12

# For each table that is given the sign: [type, sign's option, own code] its likelihoods,
# and its weight as a multiple of the sign's.
Dependents = Sequence[tuple[Floats, float]]


def cap_curves(table: Table) -> Table:
    """Return a number's table in which no infarct's curve rises more steeply than a bleed's.

    A normal curve's log has a slope that is a straight line, so the two ends settle all between.
    """
    finding = table.finding
    assert isinstance(finding, Measure)
    low, high = finding.values()[table.acting_values[[0, -1]]]
    if low == high:
        return table
    span = finding.high - finding.low
    mean, sd = table.parameters[0].T
    mean, sd = mean.clip(finding.low, finding.high), sd.clip(span / MOST_SDS_IN_RANGE, span)
    slopes = (mean - np.array([[low], [high]])) / sd**2  # [end, type]
    slopes[:, INFARCTS] = slopes[:, INFARCTS].clip(max=slopes[:, BLEEDS].min(axis=1)[:, None])
    variance = (high - low) / (slopes[0] - slopes[1])
    curves = np.stack([low + slopes[0] * variance, np.sqrt(variance)], axis=-1)
    return replace(table, capped_curves=curves[None])


def cap_shares(table: Table, ladder: Sequence[str], given_it: list[tuple[Table, float]]) -> Table:
    """Return a table of options in which no infarct outgains a bleed up the ladder of options.

    `given_it` holds the tables that are given this one, with their weights relative to its own.
    Each answer to this table's parent has its own rows, so an unknown parent is capped too.
    """
    assert isinstance(table.finding, Choice)
    rungs = [list(table.finding.options).index(option) for option in ladder]
    dependents = [
        (other.parameters.swapaxes(0, 1) @ other.options_by_code.T, weight)
        for other, weight in given_it
    ]
    shares = table.shares.copy()  # [parent's code, type, option]
    for lower, upper in pairwise(rungs):
        gains = [
            (likelihoods[:, upper] / likelihoods[:, lower], weight)
            for likelihoods, weight in dependents
        ]
        ratios = shares[:, BLEEDS, upper] / shares[:, BLEEDS, lower]
        most = shares[:, INFARCTS, lower] * _find_caps(ratios, gains)
        shares[:, INFARCTS, upper] = shares[:, INFARCTS, upper].clip(max=most).clip(LEAST_SHARE)
    shares = _cap_top_against_unknown(scale_to_shares(shares), rungs[-1], dependents)
    return replace(table, capped_shares=shares)


def _cap_top_against_unknown(shares: Floats, top: int, dependents: Dependents) -> Floats:
    """Cap the step from unknown to the top option.

    While the sign is unknown its dependents are averaged by these very shares, so the cap moves.
    """
    while True:
        gains = [
            (likelihoods[:, top] / np.einsum("to,toc->tc", shares[UNKNOWN], likelihoods), weight)
            for likelihoods, weight in dependents
        ]
        most = _find_caps(shares[:, BLEEDS, top], gains).clip(LEAST_SHARE)
        is_over = shares[:, INFARCTS, top] > most * (1 + ROUNDING)
        if not is_over.any():
            return shares
        others = np.delete(shares, top, axis=2).sum(axis=2)[:, INFARCTS]
        lowered = most[is_over] * UNDERSHOOT
        shares[:, INFARCTS, top][is_over] = others[is_over] * lowered / (1 - lowered)
        shares = scale_to_shares(shares)


def _find_caps(bleed_gains: Floats, dependent_gains: Sequence[tuple[Floats, float]]) -> Floats:
    """Return [parent's code, infarct]: the most that each may gain from the sign's own table.

    That is the least of the bleeds' gains, less the lead that a dependent's worst answer gives it.
    """
    room = np.ones((INFARCTS.stop, bleed_gains.shape[1]))  # [infarct, bleed]
    for gains, weight in dependent_gains:
        room *= (gains[None, BLEEDS] / gains[INFARCTS, None]).min(axis=2) ** weight
    return np.asarray((bleed_gains[:, None, :] * room).min(axis=2))
