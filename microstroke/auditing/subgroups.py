"""Groups a table's cases by a finding, a column, their site, or a period."""

import numpy as np
import polars as pl

from microstroke.auditing.periods import MONTHS_IN, name_periods, require_days
from microstroke.auditing.sites import require_sites
from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.patterns import read_number
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Codes, Indices
from microstroke.knowledge.findings import Finding, Measure, squash_name
from microstroke.knowledge.questionnaire import Questionnaire

MOST_GROUPS = 1_000
BAND = 10


def group_cases(table: CaseTable, questionnaire: Questionnaire, by: str) -> dict[str, Indices]:
    """Return each group's places among the kept rows. Letter case does not split a group."""
    groups = _name_groups(table, questionnaire, by)
    names = pl.DataFrame({"name": groups.distinct.str.strip_chars().replace("", "unknown")})
    groups = groups.renamed(
        names.select(pl.col("name").first().over(pl.col("name").str.to_lowercase())).to_series()
    )
    counts = np.bincount(groups.index)
    if (count := np.count_nonzero(counts)) > MOST_GROUPS:
        raise InputError(f"{quote(by)} has {count:,} values; the limit is {MOST_GROUPS:,}", "by")
    order, ends = groups.index.argsort(kind="stable"), counts.cumsum()
    rows = {
        groups.distinct[n]: order[ends[n] - counts[n] : ends[n]]
        for n in counts.nonzero()[0].tolist()
    }
    return {name: rows[name] for name in sorted(rows, key=_rank_name)}


def _name_groups(table: CaseTable, questionnaire: Questionnaire, by: str) -> Column:
    name, kept = by.lower(), table.flow.kept
    if by not in table.extras and (question := questionnaire.spellings.get(squash_name(by))):
        name = question.name  # such as atrial_fibrillation for AF
    if name in table.cases.columns.keys() & questionnaire.findings:
        return _name_answers(questionnaire.findings[name], table.cases[name][kept])
    if name == "site" and (table.sites or by not in table.extras):
        return require_sites(table).take(kept)
    if by in table.extras:
        return Column.of(table.extras[by].filter(kept))
    if name in MONTHS_IN:
        return name_periods(require_days(table)[kept], name)
    known = [*table.cases.columns, *table.unused_columns, "site", *MONTHS_IN]
    raise InputError(describe_unknown(by, "column", known), "by")


def _name_answers(finding: Finding, codes: Codes) -> Column:
    """Name each case's group by its answer, with numbers in bands of ten."""
    names = ["", *map(finding.write, range(1, finding.code_count))]
    if isinstance(finding, Measure):
        starts = (int(value // BAND * BAND) for value in finding.values())
        names[1:] = (f"{start}-{start + BAND - 1}" for start in starts)
    return Column(pl.Series(names), codes)


def _rank_name(name: str) -> tuple[float, str]:
    number = read_number(name.partition("-")[0])
    return (np.inf if number is None else number, name.lower())
