"""Notices cases that may be one patient twice, who would then be tested on what they taught."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
import polars as pl

from microstroke.auditing.audit import Audit
from microstroke.knowledge.cases import Indices
from microstroke.learning.blind_spots import Batches
from microstroke.learning.fingerprints import find_distinctive, hash_findings

COPIED = "identical to the cases of an earlier import"
FEWEST_IN_A_COPY = 10
FEWEST_KINDS = 20  # so many kinds of case do not all occur an even number of times by chance
MOST_CASES_PER_KIND = 4


def drop_copied_batches(audit: Audit) -> Audit:
    """Return the audit without the batches that hold just the same cases as an earlier one."""
    content = pl.col("kind").sum().over("batch")
    is_copy = pl.col("batch") != pl.col("batch").first().over("content")
    is_large = pl.len().over("batch") >= FEWEST_IN_A_COPY
    copies = _describe_cases(audit).with_columns(content=content).select(is_copy & is_large)
    if not copies.to_series().any():
        return audit
    flow = deepcopy(audit.table.flow)
    rows = flow.kept.copy()
    rows[flow.kept] = copies.to_series().to_numpy()
    flow.drop(rows, "duplicate", COPIED)
    return replace(audit, table=replace(audit.table, flow=flow))


def group_identical_cases(audit: Audit) -> Indices:
    """Number the cases from 0 up, giving one number to all that may be the same patient.

    Where a batch records so little that most of its patients look alike, they stay apart, and
    each is grouped only with its match in another batch, or in a repeat of the whole batch.
    """
    cases = _describe_cases(audit).with_columns(
        alike=pl.len().over("batch", "kind"),
        turn=pl.int_range(pl.len()).over("batch", "kind"),
        kinds=pl.col("kind").n_unique().over("batch"),
    )
    batch = cases["batch"].to_numpy()
    common = np.zeros(batch.max(initial=0) + 1, np.int64)
    np.gcd.at(common, batch, cases["alike"].to_numpy())
    repeats = pl.when(pl.col("kinds") >= FEWEST_KINDS).then(pl.Series(common[batch])).otherwise(1)
    is_varied = pl.col("kinds") * MOST_CASES_PER_KIND >= pl.len().over("batch")
    cases = cases.select(
        key=pl.when("is_distinctive").then("findings").otherwise("kind"),
        turn=pl.when(is_varied | pl.col("is_distinctive"))
        .then(0)
        .otherwise(pl.col("turn") // repeats),
    )
    first = cases.with_row_index().select(pl.col("index").first().over("key", "turn"))
    return np.unique(first.to_series().to_numpy(), return_inverse=True)[1]


def _describe_cases(audit: Audit) -> pl.DataFrame:
    """Return each case's batch, and its kind: a hash of its findings and its label."""
    knowledge = audit.setting.knowledge
    columns = {
        "batch": Batches(audit).of_case,
        "findings": hash_findings(knowledge, audit.cases, knowledge.tables),
        "label": audit.replay.labels,
        "is_distinctive": find_distinctive(knowledge, audit.cases),
    }
    return pl.DataFrame(columns).with_columns(kind=pl.struct("findings", "label").hash())
