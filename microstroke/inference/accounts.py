"""Works out the probability of each type. This is the engine.

A type's account is its running log score: it starts at the log of the prior, and each term adds its
log factor. Arrays are [type, case]. Answers that others imply must be filled in first.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import iadd

import numpy as np
from numpy.typing import NDArray

from microstroke.inference.imaging import find_types_left
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Floats
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.shares import cap_ladder
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Lesions, Table, Term

Lookup = tuple[Floats, NDArray[np.unsignedinteger]]  # [cell, row], and each case's cell

CASES_PER_PASS = 16_000  # keeps a pass in the processor's cache
MOST_JOINED_CELLS = 1024
LEAST_LIKELIHOOD = 1e-200  # no answers are impossible, however far out on their curves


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
    by_lesion: dict[Table, float] = {}
    for term in terms:
        tables = list_answered_tables(term, cases)
        by_lesion |= {table: term.weight for table in tables if table.lesions}
        tables = [table for table in tables if not table.lesions]
        if term.score == "sum":
            lookups += [_look_up(t, term.weight * np.log(t.likelihoods), cases) for t in tables]
        elif tables:
            accounts += _average_factors(term, tables, cases)
    if lookups:
        accounts += _combine_lookups(lookups, np.add).T
    if by_lesion:
        accounts += _compute_lesion_factors(by_lesion, cases)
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


def compute_lesion_likelihoods(lesions: Lesions, tables: Iterable[Table], cases: Cases) -> Floats:
    """Return [lesion, case]: the probability of the known answers to those that are by lesion."""
    answered = (t for t in tables if t.lesions and t.finding.name in cases.columns)
    if not (lookups := [_look_up(table, table.likelihoods, cases) for table in answered]):
        return np.ones((len(lesions.sites), cases.count))
    likelihoods = _combine_lookups(lookups, np.multiply)
    likelihoods += LEAST_LIKELIHOOD
    return likelihoods.T


def _compute_lesion_factors(weights: dict[Table, float], cases: Cases) -> Floats:
    """Score the findings that lesions cause, summed over each type's lesions.

    A sign of bleeding is scored apart, in the lesions that the other findings leave likely, so that
    it can be capped for each patient.
    """
    lesions = next(table.lesions for table in weights if table.lesions)
    others = compute_lesion_likelihoods(lesions, (t for t in weights if t.is_joint), cases)
    factors: Floats = np.log(lesions.shares[0] @ others)
    factors *= lesions.weight
    for sign in (table for table in weights if not table.is_joint):
        joint = sign.shares[0].T[:, None, :] * lesions.shares[0]  # [option, type, lesion]
        amounts = (np.concatenate(joint) @ others).reshape(*joint.shape[:2], cases.count)
        cap_ladder(amounts, sign.ladder)
        allowed = sign.options_by_code.T.take(sign.cells(cases), axis=1)
        chances = np.einsum("otc,oc->tc", amounts, allowed)
        chances /= amounts.sum(axis=0)
        factors += weights[sign] * np.log(chances, out=chances)
    return factors


def _average_factors(term: Term, tables: list[Table], cases: Cases) -> Floats:
    total = reduce(iadd, (np.log(t.likelihoods).take(t.cells(cases), axis=1) for t in tables))
    known = np.sum([cases[t.finding.name] != UNKNOWN for t in tables], axis=0, dtype=np.uint16)
    total *= term.weight / known.clip(1)
    return np.asarray(total)


def _look_up(table: Table, values: Floats, cases: Cases) -> Lookup:
    """Pair a table's values with each case's cell, and leave out the cells that no case reaches."""
    cells = table.cells(cases)
    return values.T[: int(cells.max(initial=0)) + 1], cells


def _combine_lookups(lookups: list[Lookup], combine: np.ufunc) -> Floats:
    """Return [case, row]: the values of each case's cells, combined."""
    parts = (table.take(cells, axis=0) for table, cells in _join_lookups(lookups, combine))
    return reduce(lambda total, part: combine(total, part, out=total), parts)


def _join_lookups(lookups: list[Lookup], combine: np.ufunc) -> Iterator[Lookup]:
    """Join small tables into their product, so that a large batch needs few passes."""
    most_cells = min(len(lookups[0][1]) // 4, MOST_JOINED_CELLS)
    pending = sorted(lookups, key=lambda lookup: -len(lookup[0]))
    while pending:
        table, cells = pending.pop()
        while pending and len(table) * len(pending[-1][0]) <= most_cells:
            other, other_cells = pending.pop()
            cells = cells.astype(np.uint16) * len(other) + other_cells
            table = combine(table[:, None], other, order="C").reshape(-1, table.shape[1])
        yield table, cells
