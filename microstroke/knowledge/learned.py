"""Adds learned counts to the knowledge. They are keyed by name, so they outlive an upgrade."""

import hashlib
import json
from dataclasses import replace

import numpy as np

from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.bleeding_signs import cap_curves
from microstroke.knowledge.cases import Floats
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.priors import LEARNED_PRIOR, PRIOR_PATIENTS, Prior
from microstroke.knowledge.provenance import Provenance
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Table, replace_tables

MOMENTS = ["count", "sum", "sum_of_squares"]
MOST_AMOUNT = 1e18  # only a damaged file holds more, and the arithmetic would overflow


@frozen
class LearnedCounts:
    """What was counted from confirmed cases. The field names are the stored file's keys."""

    version: int
    prior: str  # the named prior that the learned shares start from
    types: dict[str, float]  # type -> cases
    tables: dict[str, dict[str, float]]  # table -> "parent option/row/value" -> amount
    shares: dict[str, float] | None = None  # of the types; version 0.1.0 stored only `types`
    knowledge: str = (
        "1.1"  # the version that they were checked with; 0.1.0 had this and stored none
    )


def name_cells(table: Table) -> list[str]:
    """Name a table's cells, in the order of a flattened [parent option, row, value] array."""
    parent = table.parent.finding if table.parent else None
    options = [f"{parent.name}={o}" for o in parent.options] if isinstance(parent, Choice) else [""]
    values = table.value_names if isinstance(table.finding, Choice) else MOMENTS
    return [
        f"{option}/{row}/{value}" for option in options for row in table.rows for value in values
    ]


def add_learned_counts(knowledge: Knowledge, learned: LearnedCounts) -> Knowledge:
    """Return the knowledge pooled with learned counts, and with its signs of bleeding capped.

    A table whose rows or options have changed since the counting takes none of the counts.
    """
    fitting = set()

    def update(table: Table) -> Table:
        name, counts = table.finding.name, _read_counts(table, learned)
        if counts is not None:
            fitting.add(name)
            table = replace(table, learned=counts)
        return cap_curves(table) if name in knowledge.bleeding_signs and not table.ladder else table

    terms = replace_tables(knowledge.terms, update)
    start = knowledge.priors.get(learned.prior, knowledge.prior())
    content = knowledge.hash + json.dumps(vars(learned), sort_keys=True)
    return replace(
        knowledge,
        version=f"{knowledge.version}+local.{learned.version}",
        hash=hashlib.sha256(content.encode()).hexdigest(),
        terms=terms,
        priors=knowledge.priors | {LEARNED_PRIOR: _pool_prior(start, learned)},
        learned=learned.version,
        learned_with_other=learned.knowledge != knowledge.version_for_learning,
        unpooled_tables=tuple(name for name in learned.tables if name not in fitting),
    )


def _read_counts(table: Table, learned: LearnedCounts) -> Floats | None:
    amounts, names = learned.tables.get(table.finding.name, {}), name_cells(table)
    if amounts.keys() != set(names):
        return None
    counts = np.array([amounts[name] for name in names], np.float64)
    if counts.max() > MOST_AMOUNT:
        raise ValueError("more than any registry could have counted")
    return counts.reshape(len(table.source_rows), len(table.rows), -1)


def _pool_prior(start: Prior, learned: LearnedCounts) -> Prior:
    """Return the prior that the confirmed cases give, starting from a named one."""
    amounts = learned.shares or {
        t: PRIOR_PATIENTS * share + learned.types[t]
        for t, share in zip(TYPES, start.shares, strict=True)
    }
    if not all(0 < amounts[t] <= MOST_AMOUNT for t in TYPES):
        raise ValueError("not a share")
    shares = tuple(amounts[t] / sum(amounts[t] for t in TYPES) for t in TYPES)
    how = f"{start.name}, updated with {sum(learned.types.values()):,.0f} confirmed local cases."
    provenance = Provenance(start.provenance.source, "counted", how)
    return Prior(LEARNED_PRIOR, "Learned from local cases", shares, provenance, replaces=start.name)
