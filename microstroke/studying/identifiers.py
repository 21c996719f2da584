"""Finds the columns that name a row or a patient."""

import re

import numpy as np

from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.knowledge.cases import Indices
from microstroke.studying.variables import Variable

MANY_VALUES = 30
MOST_VISITS = 20  # per value, on average; a column with fewer values names a site or a category
DATE = re.compile(r"[0-9]{1,4}[-/. ]\w{1,9}[-/. ,]+[0-9]{1,4}\b")
VISIT_SUFFIX = re.compile(r"(?<=.)(?:[-_./ ]+[^\W_]+|(?<=[0-9])[a-z]+[0-9]*)$", re.IGNORECASE)


def is_named_like_an_id(column: str) -> bool:
    name, known = plain(column), load_vocabulary()
    ends_in_id = name.endswith("id") and not name.endswith(tuple(known.not_id_endings))
    starts_with_id = column.lower().startswith(("id_", "id ", "id."))
    return (
        ends_in_id
        or starts_with_id
        or name in (*known.id_columns, *known.patient_columns, *known.counter_columns)
    )


def explain_identifier(variable: Variable, labels: Indices) -> str | None:
    """Say why a column is an id, if it is. Pass one row a patient, or an age may look like one."""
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
    return "a label goes with each number" if _has_one_label_per_number(variable, labels) else None


def find_patient_column(variables: list[Variable], labels: Indices) -> Variable | None:
    """Return the column which shows that several rows are one patient's, if there is one."""
    identifiers = [v for v in variables if v.known.any() and explain_identifier(v, labels)]
    for name in (*load_vocabulary().patient_columns, "id"):
        for variable in (v for v in identifiers if plain(v.name) == name):
            if variable.distinct < np.count_nonzero(variable.known):
                return variable
    texts = [v for v in identifiers if v.levels and not any(map(DATE.match, v.levels[:10]))]
    named = sorted(
        (v for v in identifiers if is_named_like_an_id(v.name)), key=lambda v: v.distinct
    )
    numbers = sorted((v for v in identifiers if not v.levels), key=lambda v: -v.distinct)
    candidates = [*named, *texts, *map(_cut_visit, texts), *numbers]
    return next(filter(_has_visits, candidates), None)


def _has_visits(variable: Variable) -> bool:
    counts = np.unique(variable.values[variable.known], return_counts=True)[1]
    is_filled = counts.sum() >= 0.9 * len(variable.values)
    return bool(is_filled and 1 < counts.mean() <= MOST_VISITS and counts.max() <= 3 * MOST_VISITS)


def _cut_visit(variable: Variable) -> Variable:
    """Cut the visit from each id, so that P12_v3 becomes P12."""
    texts = [VISIT_SUFFIX.sub("", level) for level in variable.levels or ()]
    stems = np.unique(texts, return_inverse=True)[1]
    places = np.nan_to_num(variable.values, nan=-1).astype(np.intp)
    return Variable(f"start of {variable.name}", np.r_[stems, np.nan].take(places))


def _has_one_label_per_number(variable: Variable, labels: Indices) -> bool:
    """Say whether equal numbers share a label far more often than neighboring numbers do."""
    order = np.argsort(variable.values[variable.known], kind="stable")
    repeats = np.diff(variable.values[variable.known][order]) == 0
    changes = np.diff(labels[variable.known][order]) != 0
    expected = np.count_nonzero(repeats) * changes[~repeats].mean()
    return bool(expected >= 10 and np.count_nonzero(changes & repeats) < 0.1 * expected)
