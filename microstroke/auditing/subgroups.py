"""Computes the main figures for each value of a column."""

import numpy as np
import polars as pl

from microstroke.auditing.figures import compute_main_figures
from microstroke.auditing.replay import Replay
from microstroke.auditing.statistics import Estimate
from microstroke.cohorts.patterns import read_number
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Codes
from microstroke.knowledge.findings import Finding, Measure

MOST_GROUPS = 1_000
BAND = 10


def name_groups(finding: Finding, codes: Codes) -> Column:
    """Name each case's group by its answer, with numbers in bands of ten."""
    names = ["", *map(finding.write, range(1, finding.code_count))]
    if isinstance(finding, Measure):
        starts = (int(value // BAND * BAND) for value in finding.values())
        names[1:] = (f"{start}-{start + BAND - 1}" for start in starts)
    return Column(pl.Series(names), codes)


def compute_subgroup_figures(
    replay: Replay, column: str, groups: Column, warnings_evaluable: bool
) -> dict[str, tuple[int, dict[str, Estimate]]]:
    """Return each group's number of cases and its figures. Letter case does not split a group."""
    names = pl.DataFrame({"name": groups.distinct.str.strip_chars().replace("", "unknown")})
    groups = groups.renamed(
        names.select(pl.col("name").first().over(pl.col("name").str.to_lowercase())).to_series()
    )
    counts = np.bincount(groups.index)
    if (count := np.count_nonzero(counts)) > MOST_GROUPS:
        raise InputError(
            f"{quote(column)} has {count:,} values; the limit is {MOST_GROUPS:,}", "by"
        )
    order, ends = groups.index.argsort(kind="stable"), counts.cumsum()
    rows = {
        groups.distinct[n]: order[ends[n] - counts[n] : ends[n]]
        for n in counts.nonzero()[0].tolist()
    }
    return {
        name: (len(rows[name]), compute_main_figures(replay.take(rows[name]), warnings_evaluable))
        for name in sorted(rows, key=_rank_name)
    }


def _rank_name(name: str) -> tuple[float, str]:
    number = read_number(name.partition("-")[0])
    return (np.inf if number is None else number, name.lower())
