"""Works out the probability of each type. This is the engine.

A type's account is its running log score: it starts at the log of the prior, and each term adds its
log factor. Arrays are [type, case]. Answers that others imply must be filled in first.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import iadd, imul

import numpy as np
from numpy.typing import NDArray

from microstroke.inference.imaging import find_types_left
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Floats
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Table, Term

Lookup = tuple[Floats, NDArray[np.unsignedinteger]]  # [row, cell], and each case's cell

CASES_PER_PASS = 40_000  # keeps a pass in the processor's cache
MOST_JOINED_CELLS = 4096


def compute_probabilities(
    knowledge: Knowledge, prior: Prior, cases: Cases, each: Callable[..., Iterable[None]] = map
) -> Floats:
    """Return each type's probability. All are 0 where imaging shows another kind of bleed.

    `each` runs the passes over a large batch, and may be a thread pool's `map`.
    """
    result = np.empty((len(prior.shares), cases.count))
    among = np.array([[name in prior.among] for name in TYPES])
    passes = cases.count // CASES_PER_PASS + 1

    def fill(number: int) -> None:
        rows = slice(number * cases.count // passes, (number + 1) * cases.count // passes)
        part = cases.take(rows)
        accounts = sum_log_accounts(knowledge.terms, prior, part)
        result[:, rows] = convert_to_probabilities(
            accounts, find_types_left(knowledge, part) * among
        )

    list(each(fill, range(passes)))
    return result


def sum_log_accounts(terms: Iterable[Term], prior: Prior, cases: Cases) -> Floats:
    """Return each type's account: the log of its prior, plus the log factors of these terms."""
    accounts = np.log(prior.shares)[:, None].repeat(cases.count, axis=1)
    lookups: list[Lookup] = []
    for term in terms:
        tables = list_answered_tables(term, cases)
        if term.score == "sum":
            lookups += [(term.weight * np.log(t.likelihoods), t.cells(cases)) for t in tables]
        elif tables:
            accounts += _compute_group_factors(term, tables, cases)
    for table, cells in _join_lookups(lookups, np.add, cases.count):
        accounts += table.take(cells, axis=1)
    return accounts


def convert_to_probabilities(accounts: Floats, possible: Floats) -> Floats:
    """Turn log accounts into probabilities that sum to 1 among the possible types."""
    weights: Floats = accounts - accounts.max(axis=0)
    np.exp(weights.clip(-700, None, out=weights), out=weights)
    weights *= possible
    weights /= weights.sum(axis=0).clip(np.finfo(np.float64).tiny)
    return weights


def list_answered_tables(term: Term, cases: Cases) -> list[Table]:
    return [table for table in term.tables if table.finding.name in cases.columns]


def compute_picture_likelihoods(term: Term, cases: Cases) -> Floats:
    """Return [picture, case]: the probability of the known signs in each clinical picture."""
    lookups = [
        (table.likelihoods, table.cells(cases)) for table in list_answered_tables(term, cases)
    ]
    parts = (t.take(cells, axis=1) for t, cells in _join_lookups(lookups, np.multiply, cases.count))
    likelihoods = (
        reduce(imul, parts) if lookups else np.ones((len(term.tables[0].rows), cases.count))
    )
    return likelihoods.clip(np.finfo(np.float64).tiny, None, out=likelihoods)


def _compute_group_factors(term: Term, tables: list[Table], cases: Cases) -> Floats:
    if term.pictures:
        # With `@`, BLAS would wake threads that then spin for longer than the product takes.
        signs = compute_picture_likelihoods(term, cases)
        factors = np.log(np.einsum("tp,pc->tc", term.pictures.shares[0], signs))
        if ceiling := term.ceiling:
            factors[TYPES.index(ceiling.type)] += ceiling.log_factors.take(
                cases[ceiling.finding.name]
            )
        return np.asarray(term.weight * factors)
    total = reduce(iadd, (np.log(t.likelihoods).take(t.cells(cases), axis=1) for t in tables))
    known = np.sum([cases[t.finding.name] != UNKNOWN for t in tables], axis=0, dtype=np.uint16)
    total *= term.weight / known.clip(1)
    return np.asarray(total)


def _join_lookups(lookups: list[Lookup], combine: np.ufunc, count: int) -> Iterator[Lookup]:
    """Join small tables into their product, so that a large batch needs few passes."""
    most_cells = min(count // 4, MOST_JOINED_CELLS)
    pending = sorted(lookups, key=lambda lookup: -lookup[0].shape[1])
    while pending:
        table, cells = pending.pop()
        while pending and table.shape[1] * pending[-1][0].shape[1] <= most_cells:
            other, other_cells = pending.pop()
            cells = cells.astype(np.uint16) * other.shape[1] + other_cells
            table = combine(table[:, :, None], other[:, None, :]).reshape(len(table), -1)
        yield table, cells
