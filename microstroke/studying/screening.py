"""Decides which columns may predict, and which rows must share a fold."""

from dataclasses import dataclass, field

import numpy as np

from microstroke.auditing.statistics import FEWEST
from microstroke.errors import InputError
from microstroke.knowledge.cases import Indices
from microstroke.studying.cohort import Cohort
from microstroke.studying.copies import find_exact_copies, find_near_copies, link_rows
from microstroke.studying.design import Design
from microstroke.studying.identifiers import explain_identifier, find_patient_column
from microstroke.studying.leaks import Leak, find_column_leak
from microstroke.studying.outcome import TargetClasses
from microstroke.studying.variables import Variable

NO_PATIENT = (
    "Each row is taken for another person. If some are not, name their column with --patient."
)


@dataclass
class Screening:
    """Chooses a study's predictors and folds, and notes what it left out and why."""

    cohort: Cohort
    design: Design
    left_out: dict[str, str] = field(default_factory=dict)
    leaks: list[Leak] = field(default_factory=list)

    def choose_predictors(
        self, candidates: list[Variable], outcome: TargetClasses, are_findings: bool
    ) -> list[Variable]:
        """Return the candidates that may predict, and note why each of the others may not."""
        cohort, design = self.cohort, self.design
        asked = {
            v.name: v for v in (cohort.find_variable(name, "--columns") for name in design.columns)
        }
        if outcome.name in asked:
            raise InputError(f"--columns: {outcome.name} is the target")
        patient = self._find_patient(outcome)
        refused = {cohort.find_variable(name, "--drop").name: "by --drop" for name in design.drop}
        if patient and patient.name not in asked:
            refused[patient.name] = "names the patient"
        people = link_rows(len(outcome.labels), [patient.values] if patient else [])
        firsts = np.sort(np.unique(people, return_index=True)[1])

        features = []
        for variable in asked.values() or candidates:
            own = variable.take(cohort.flow.kept)
            reason = refused.get(own.name) or ("does not vary" if own.distinct < 2 else None)
            if not (reason or asked or are_findings):
                reason = explain_identifier(own.take(firsts), outcome.labels[firsts])
            if not (reason or are_findings):
                reason = self._note_leak(own, outcome, bool(asked))
            if reason:
                self.left_out[own.name] = reason
            else:
                features.append(variable)
        if not features:
            reasons = "; ".join(f"{name} {why}" for name, why in list(self.left_out.items())[:10])
            raise InputError(f"no column is left to predict from ({reasons}); --columns overrides")
        return features

    def group_rows(self, features: list[Variable], outcome: TargetClasses) -> Indices:
        """Give one number to the rows of a patient, and to rows that repeat one another."""
        labels, patient = outcome.labels, self._find_patient(outcome)
        keys: list[np.ndarray] = [patient.values] if patient else []
        said = []
        if patient:
            said.append(f"Rows with the same {patient.name} stay in one fold (--patient).")
        groups = link_rows(len(labels), keys)
        searches = {"repeat": find_exact_copies}
        if not patient:
            searches["nearly repeat"] = find_near_copies
        for how, find in searches.items():
            if (same := find(features)) is None:
                continue
            keys.append(same)
            before, groups = groups.max(), link_rows(len(labels), keys)
            if joined := before - groups.max():
                said.append(f"{joined:,} rows {how} another's predictors, and stay in its fold.")
        for label, title in enumerate(outcome.titles):
            if (count := len(np.unique(groups[labels == label]))) < FEWEST:
                raise InputError(
                    f"{title} has only {count} separate patients, and a study needs {FEWEST}. "
                    + " ".join(said)
                )
        self.cohort.notes += said or [NO_PATIENT]
        return groups

    def _find_patient(self, outcome: TargetClasses) -> Variable | None:
        kept = self.cohort.flow.kept
        if self.design.patient:
            return self.cohort.find_variable(self.design.patient, "--patient").take(kept)
        others = [v.take(kept) for name, v in self.cohort.variables.items() if name != outcome.name]
        return find_patient_column(others, outcome.labels)

    def _note_leak(self, variable: Variable, outcome: TargetClasses, wanted: bool) -> str | None:
        """Note any leak, and return the reason if the column must go."""
        leak = find_column_leak(variable, outcome.labels, outcome.titles, wanted)
        if leak:
            self.leaks.append(leak)
        return "repeats the label" if leak and leak.kind == "copy" else None
