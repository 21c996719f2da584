"""Amounts and normal curves as shares of a whole."""

import numpy as np

from microstroke.knowledge.cases import Floats


def scaled(amounts: Floats) -> Floats:
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


def z_scores(values: Floats, curves: Floats) -> Floats:
    return np.asarray((values - curves[..., :1]) / curves[..., 1:])


def normal_shares(values: Floats, curves: Floats) -> Floats:
    return scaled(np.exp(-0.5 * z_scores(values, curves) ** 2) + 1e-300)
