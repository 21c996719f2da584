"""Computes the main figures for each value of a column."""

import numpy as np
import polars as pl

from microstroke.auditing.figures import compute_main_figures
from microstroke.auditing.replay import Replay
from microstroke.auditing.statistics import Estimate
from microstroke.cohorts.patterns import read_number
from microstroke.errors import InputError, quote
from microstroke.knowledge.cases import Codes
from microstroke.knowledge.findings import Finding, Measure

MOST_GROUPS = 1_000
BAND = 10


def name_groups(finding: Finding, codes: Codes) -> pl.Series:
    """Name each case's group by its answer, with numbers in bands of ten."""
    names = [finding.write(code) for code in range(finding.code_count)]
    if isinstance(finding, Measure):
        starts = (int(value // BAND * BAND) for value in finding.values())
        names[1:] = (f"{start}-{start + BAND - 1}" for start in starts)
    return pl.Series(names).gather(codes)


def compute_subgroup_figures(
    replay: Replay, column: str, groups: pl.Series, warnings_evaluable: bool
) -> dict[str, tuple[int, dict[str, Estimate]]]:
    """Return each group's number of cases and its figures. Letter case does not split a group."""
    members = (
        pl.DataFrame({"name": groups.str.strip_chars().replace("", "unknown")})
        .with_row_index("row")
        .group_by(pl.col("name").str.to_lowercase().alias("key"))
        .agg(pl.col("name").first(), "row")
    )
    if members.height > MOST_GROUPS:
        raise InputError(
            f"{quote(column)} has {members.height:,} values; the limit is {MOST_GROUPS:,}", "by"
        )
    rows = dict(zip(members["name"], members["row"], strict=True))
    return {
        name: (
            len(rows[name]),
            compute_main_figures(replay.take(rows[name].to_numpy()), warnings_evaluable),
        )
        for name in sorted(rows, key=_rank_name)
    }


def _rank_name(name: str) -> tuple[float, str]:
    number = read_number(name.partition("-")[0])
    return (np.inf if number is None else number, name.lower())
