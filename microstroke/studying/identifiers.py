"""Columns that name a row or a patient, and the rows that must therefore share a fold."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from microstroke.cohorts.vocabulary import plain, vocabulary
from microstroke.knowledge.cases import Indices
from microstroke.studying.variables import Variable

MANY_VALUES = 30
MOST_VISITS = 20  # per value, on average; a column with fewer values names a site or a category
COPIES_BY_CHANCE = 0.01


def is_named_like_an_id(column: str) -> bool:
    name, known = plain(column), vocabulary()
    ends_in_id = name.endswith("id") and not name.endswith(tuple(known.not_id_endings))
    starts_with_id = column.lower().startswith(("id_", "id ", "id."))
    return ends_in_id or starts_with_id or name in (*known.patient_columns, *known.counter_columns)


def why_an_identifier(variable: Variable, labels: Indices) -> str | None:
    values, distinct = variable.values[variable.known], variable.distinct
    if is_named_like_an_id(variable.name):
        return "named like an id"
    if distinct < MANY_VALUES or len(values) > MOST_VISITS * distinct:
        return None
    if variable.levels:
        return "too many different texts: an id, a date or free text"
    if (values % 1).any():
        return None
    if distinct == len(values) and (np.ptp(values) < 3 * distinct or (np.diff(values) > 0).all()):
        return "counts the rows"
    return (
        "a label goes with each number: an id or a leak" if _memorable(variable, labels) else None
    )


def patient_column(identifiers: list[Variable]) -> Variable | None:
    """Of those with repeats, one named for patients; else the one with the fewest values."""
    named, unnamed = [], []
    for variable in identifiers:
        rows, distinct = np.count_nonzero(variable.known), variable.distinct
        if distinct < rows and plain(variable.name) in ("id", *vocabulary().patient_columns):
            named.append(variable)
        elif 0.9 * len(variable.values) <= rows <= MOST_VISITS * distinct < MOST_VISITS * rows:
            unnamed.append(variable)
    return min(named or unnamed, key=lambda variable: variable.distinct, default=None)


def copies(features: list[Variable]) -> Indices | None:
    """A number shared by identical rows, if some are and chance cannot explain it."""
    same, chance = np.zeros(len(features[0].values), np.intp), 1.0
    for variable in features:
        _, codes, counts = np.unique(variable.values, return_inverse=True, return_counts=True)
        same = np.unique(same * len(counts) + codes, return_inverse=True)[1]
        chance *= float(((counts / len(codes)) ** 2).sum())
    return same if same.max() + 1 < len(same) and chance * len(same) < COPIES_BY_CHANCE else None


def linked_rows(count: int, keys: list[NDArray[np.number]]) -> Indices:
    """A number for each set of rows that keys link, directly or not. NaN links none."""
    rows, firsts = [np.arange(count)], [np.arange(count)]
    for key in keys:
        _, first, codes = np.unique(key, return_index=True, return_inverse=True, equal_nan=False)
        rows.append(rows[0])
        firsts.append(first[codes])
    links = coo_array(
        (np.ones(count * len(rows)), (np.hstack(rows), np.hstack(firsts))), (count, count)
    )
    return np.asarray(connected_components(links, directed=False)[1], np.intp)


def _memorable(variable: Variable, labels: Indices) -> bool:
    """Whether the label goes with each number and not its neighbors, as with a patient's."""
    order = np.argsort(variable.values[variable.known], kind="stable")
    repeats = np.diff(variable.values[variable.known][order]) == 0
    changes = np.diff(labels[variable.known][order]) != 0
    expected = np.count_nonzero(repeats) * changes[~repeats].mean()
    return bool(expected >= 10 and np.count_nonzero(changes & repeats) < 0.1 * expected)
