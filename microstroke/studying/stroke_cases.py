"""Studies a case table: its findings are the predictors, and the engine is one more rival."""

import numpy as np

from microstroke.auditing.audit import Audit, audit_table
from microstroke.auditing.inputs import list_audit_inputs
from microstroke.auditing.statistics import FEWEST
from microstroke.cohorts.case_table import read_case_table
from microstroke.cohorts.flow import Faults
from microstroke.cohorts.layout import Request
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats, Mask
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import COARSE_TYPES, LABEL_CODES, TYPES
from microstroke.studying.cohort import Cohort
from microstroke.studying.variables import Variable, convert_finding


@frozen
class EngineChances:
    """Holds the engine's chances among the studied classes, and their shares in its prior."""

    chances: Floats  # [row, class]
    shares: Floats


@frozen
class StrokeCases:
    """A table of stroke cases, read and set aside just as an audit would."""

    audit: Audit

    @classmethod
    def read(
        cls, file: TableFile, knowledge: Knowledge, prior: Prior, profile: str | None
    ) -> "StrokeCases":
        request = Request(list_audit_inputs(knowledge), repeats_are_cases=True)
        table = read_case_table(file, knowledge.questionnaire, request, profile)
        return cls(audit_table(table, knowledge, prior))

    def put_findings_into(self, cohort: Cohort) -> list[Variable]:
        """Give the cohort the audit's rows, faults and findings, and return the findings."""
        table, questionnaire = self.audit.table, self.audit.setting.knowledge.questionnaire
        cohort.flow, cohort.faults, cohort.ids = table.flow, Faults(table.faults), table.ids
        cohort.notes = table.notes
        columns = questionnaire.add_implied(table.cases).columns
        given = (own for own in questionnaire.findings.values() if own.name in columns)
        findings = [convert_finding(own, columns[own.name]) for own in given]
        cohort.variables |= {variable.name: variable for variable in findings}
        return findings

    def choose_target(self) -> Variable:
        """Return the five types or, if most rows name none of them, bleed against infarct."""
        flow = self.audit.table.flow
        exact, coarse = self._classify(TYPES), self._classify(tuple(COARSE_TYPES))
        both = min(np.count_nonzero(coarse.values[flow.kept] == n) for n in (0, 1)) >= FEWEST
        if both and exact.known[flow.kept].mean() < 0.5:
            return coarse
        flow.drop(~exact.known, "no_diagnosis", "with only a coarse diagnosis")
        return exact

    def run_engine(self, rows: Mask, classes: list[str]) -> EngineChances:
        """Return the engine's chances for some rows, summed into the studied classes."""
        table, setting = self.audit.table, self.audit.setting
        members = np.array([[t in COARSE_TYPES.get(c, [c]) for c in classes] for t in TYPES])
        chances = setting.replay(table.cases.take(rows), table.labels[rows]).chances.T @ members
        shares = (np.isin(TYPES, setting.types) * setting.prior.shares) @ members
        return EngineChances(scale_to_shares(chances), scale_to_shares(shares))

    def _classify(self, names: tuple[str, ...]) -> Variable:
        """Give each row the one of these diagnoses that holds its own, if there is one."""
        labels = self.audit.table.labels
        within = [(labels != 0) & (labels | LABEL_CODES[n] == LABEL_CODES[n]) for n in names]
        return Variable("diagnosis", np.select(within, range(len(names)), np.nan), names)
