"""Gives the risk of every person in a table, by every equation."""

from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.flow import list_faults
from microstroke.cohorts.layout import Request
from microstroke.errors import InputError
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.risk import HORIZON
from microstroke.risks.forecast import Forecast


@frozen
class RiskTable:
    """The people of a table, whose risks are computed when they are first asked for."""

    knowledge: Knowledge
    table: CaseTable
    cases: Cases  # of the rows that are selected

    @cached_property
    def people(self) -> pl.DataFrame:
        """Each person in input order, with every equation's risk or the reason for having none."""
        book, selected = self.knowledge.risk, self.table.flow.kept
        columns = [
            pl.Series("row", self.table.row_numbers[selected]),
            self.table.ids.filter(selected).alias("id"),
        ]
        notes = {words: when.holds(self.cases) for when, words in book.notes}
        for name, equation in book.equations.items():
            forecast = Forecast(equation, self.cases)
            risks = pl.Series(name, forecast.risks, nan_to_null=True)
            columns += [risks, self._write_reasons(forecast, risks).alias(f"{name}_reason")]
            notes |= {f"{name}: {words}": rows for words, rows in forecast.notes.items()}
        columns.append(self._join_marked(notes).cast(pl.Categorical).alias("notes"))
        return pl.DataFrame(columns)

    @cached_property
    def summary(self) -> dict[str, dict[str, Any]]:
        return {name: self._summarize(name) for name in self.knowledge.risk.equations}

    @property
    def notes(self) -> list[str]:
        """How the table was read, what it leaves unchecked, and how many rows have a note."""
        book = self.knowledge.risk
        limits = (r for equation in book.equations.values() for r in equation.not_for)
        limiting = {name for when, _ in limits for name in list_findings(when)}
        unrecorded = limiting - self.cases.columns.keys()
        names = ", ".join(name for name in book.questions if name in unrecorded)
        notes = self.table.reading.notes
        if names:
            notes.append(f"Not recorded, and could rule a figure out: {names}.")
        counts = ((np.count_nonzero(when.holds(self.cases)), words) for when, words in book.notes)
        return notes + [f"For {count:,} of the rows: {words}" for count, words in counts if count]

    def to_dict(self) -> dict[str, Any]:
        table = self.table
        return {
            "rows": table.flow.read,
            "set_aside": table.flow.reasons(),
            "knowledge": self.knowledge.identity,
            "equations": self.summary,
            "notes": [*self.notes, *table.layout.notes],
            **list_faults(table.faults),
            "unused_columns": table.unused_columns,
        }

    def _summarize(self, name: str) -> dict[str, Any]:
        risks, reasons = self.people[name].drop_nulls(), self.people[f"{name}_reason"].drop_nulls()
        counts = dict(reasons.value_counts().iter_rows())
        return {
            "scored": len(risks),
            f"mean_risk_{HORIZON}y": risks.mean(),
            "reasons": dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))),
        }

    def _write_reasons(self, forecast: Forecast, risks: pl.Series) -> pl.Series:
        questionnaire, equation = self.knowledge.risk.questionnaire, forecast.equation
        lacking = self._join_marked(forecast.lacking).fill_null("")
        needs = {names: forecast.needs(names.split(), questionnaire) for names in lacking.unique()}
        excluded = pl.Series([None, *(words for _, words in equation.not_for)], dtype=pl.String)
        reasons = pl.coalesce(excluded.gather(forecast.exclusion + 1), lacking.replace(needs))
        return pl.select(pl.when(risks.is_null()).then(reasons).cast(pl.Categorical)).to_series()

    def _join_marked(self, marked: dict[str, np.ndarray]) -> pl.Series:
        """Join for each person the words that are marked, or give null if none are."""
        nothing = pl.repeat(None, self.cases.count, dtype=pl.String)
        words = (
            pl.when(pl.Series(rows)).then(pl.lit(w)) for w, rows in marked.items() if rows.any()
        )
        joined = pl.concat_str(nothing, *words, separator=" ", ignore_nulls=True)
        return pl.select(joined.replace("", None)).to_series()


def read_risk_table(
    file: TableFile, knowledge: Knowledge, profile: str | None, given: Answers, progress: Progress
) -> RiskTable:
    """Read a table of people. `given` declares, for every row, what the table does not record."""
    questionnaire = knowledge.risk.questionnaire
    request = Request(knowledge.risk.findings, diagnosis="ignored", repeats_are_cases=True)
    table = read_case_table(file, questionnaire, request, profile, progress)
    if not table.flow.read:
        raise InputError(f"{file.path} has a header but no rows")
    if twice := given.keys() & table.cases.columns.keys():
        raise InputError(
            f"{file.path} has its own {min(twice)}; declare only what it does not record",
            min(twice),
        )
    cases = table.cases.take(table.flow.kept)
    cases = cases.updated(Cases.repeating(given, cases.count).columns)
    for conflict in questionnaire.conflicts(cases):
        row = table.row_numbers[table.flow.kept][conflict.rows][0]
        raise InputError(f"{file.path}, row {row}, contradicts what is declared: {conflict.reason}")
    return RiskTable(knowledge, table, questionnaire.add_implied(cases))
