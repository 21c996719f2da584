"""A case table in a study: its findings are the predictors, and the engine is one more rival."""

from dataclasses import dataclass

import numpy as np

from microstroke.auditing.audit import Audit, audit_table
from microstroke.auditing.inputs import list_audit_inputs
from microstroke.auditing.statistics import FEWEST
from microstroke.cohorts.case_table import read_case_table
from microstroke.cohorts.flow import Faults
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats, Mask
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import COARSE_TYPES, LABEL_CODES, TYPES
from microstroke.studying.cohort import Cohort
from microstroke.studying.variables import Variable, finding_variable


@dataclass(frozen=True)
class Engine:
    """Its chances among the studied classes, and their shares in its prior."""

    chances: Floats  # [row, class]
    shares: Floats


@dataclass(frozen=True)
class StrokeCases:
    audit: Audit

    @classmethod
    def read(
        cls, file: TableFile, knowledge: Knowledge, prior: Prior, profile: str | None
    ) -> "StrokeCases":
        table = read_case_table(
            file, knowledge.questionnaire, wanted=list_audit_inputs(knowledge), profile=profile,
            visits=True,
        )  # fmt: skip
        return cls(audit_table(table, knowledge, prior))

    def findings_into(self, cohort: Cohort) -> list[Variable]:
        """The cohort takes over the audit's rows, faults and findings."""
        table, questionnaire = self.audit.table, self.audit.setting.knowledge.questionnaire
        cohort.flow, cohort.faults, cohort.ids = table.flow, Faults(table.faults), table.ids
        cohort.notes.clear()
        columns = questionnaire.add_implied(table.cases).columns
        findings = [
            finding_variable(f, columns[n])
            for n, f in questionnaire.findings.items()
            if n in columns
        ]
        cohort.variables |= {variable.name: variable for variable in findings}
        return findings

    def diagnosis(self) -> Variable:
        """The single types if most rows name one; else bleed against infarct, if there are both."""
        flow = self.audit.table.flow
        exact, coarse = self._among(TYPES), self._among(tuple(COARSE_TYPES))
        both = min(np.count_nonzero(coarse.values[flow.kept] == n) for n in (0, 1)) >= FEWEST
        if both and exact.known[flow.kept].mean() < 0.5:
            return coarse
        flow.drop(~exact.known, "no_diagnosis", "with only a coarse diagnosis")
        return exact

    def engine(self, rows: Mask, classes: list[str]) -> Engine:
        table, setting = self.audit.table, self.audit.setting
        members = np.array([[t in COARSE_TYPES.get(c, [c]) for c in classes] for t in TYPES])
        chances = setting.replay(table.cases.take(rows), table.labels[rows]).chances.T @ members
        shares = (np.isin(TYPES, setting.types) * setting.prior.shares) @ members
        return Engine(scale_to_shares(chances), scale_to_shares(shares))

    def _among(self, names: tuple[str, ...]) -> Variable:
        labels = self.audit.table.labels
        within = [(labels != 0) & (labels | LABEL_CODES[n] == LABEL_CODES[n]) for n in names]
        return Variable("diagnosis", np.select(within, range(len(names)), np.nan), names)
