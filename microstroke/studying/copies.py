"""Finds rows that repeat another, as after oversampling or an unmarked second visit."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import scale

from microstroke.knowledge.cases import Floats, Indices
from microstroke.studying.identifiers import MANY_VALUES
from microstroke.studying.variables import Variable

COPIES_BY_CHANCE = 0.01
NEIGHBORS = 30
NEAR = 0.2  # of the distance to the last of those neighbors
SAMPLE = 1_000
LEAST_EXCESS = 0.05  # of rows with a near copy, beyond three times what chance gives


def find_exact_copies(features: list[Variable]) -> Indices | None:
    """Give identical rows one number. Return None if there are none, or chance explains them."""
    same, chance = np.zeros(len(features[0].values), np.intp), 1.0
    for variable in features:
        _, codes, counts = np.unique(variable.values, return_inverse=True, return_counts=True)
        same = np.unique(same * len(counts) + codes, return_inverse=True)[1]
        chance *= float(((counts / len(codes)) ** 2).sum())
    return same if same.max() + 1 < len(same) and chance * len(same) < COPIES_BY_CHANCE else None


def find_near_copies(features: list[Variable]) -> Indices | None:
    """Give one number to rows whose measurements are far closer than in a shuffled table."""
    measured = [v.values for v in features if not v.levels and v.distinct >= MANY_VALUES]
    if len(measured) < 2 or len(measured[0]) <= 2 * NEIGHBORS:
        return None
    points, random = np.nan_to_num(scale(np.column_stack(measured))), np.random.default_rng(0)
    sample = random.permutation(len(points))[:SAMPLE]
    real = _find_neighbors(points, sample)[1][:, 1]
    by_chance = _find_neighbors(random.permuted(points, axis=0), sample)[1][:, 1]
    if np.mean(real < NEAR) < LEAST_EXCESS + 3 * np.mean(by_chance < NEAR):
        return None
    # There are copies, so link as many rows as can be without linking everyone.
    neighbors, nearness = _find_neighbors(points, np.arange(len(points)))
    linked = nearness < np.median(by_chance)
    return _number_components(len(points), np.nonzero(linked)[0], neighbors[linked])


def link_rows(count: int, keys: list[NDArray[np.number]]) -> Indices:
    """Give one number to rows that share a key, directly or through others. NaN links none."""
    firsts = [np.arange(count)]
    for key in keys:
        _, first, codes = np.unique(key, return_index=True, return_inverse=True, equal_nan=False)
        firsts.append(first[codes])
    return _number_components(count, np.tile(firsts[0], len(firsts)), np.hstack(firsts))


def _find_neighbors(points: Floats, rows: Indices) -> tuple[Indices, Floats]:
    """Return each row's neighbors, itself first, and their distances over the furthest one's."""
    search = NearestNeighbors(n_neighbors=NEIGHBORS).fit(points)
    distances, neighbors = search.kneighbors(points[rows])
    return neighbors, distances / distances[:, -1:].clip(np.finfo(np.float64).tiny)


def _number_components(count: int, starts: Indices, ends: Indices) -> Indices:
    links = coo_array((np.ones(len(starts)), (starts, ends)), (count, count))
    return np.asarray(connected_components(links, directed=False)[1], np.intp)
