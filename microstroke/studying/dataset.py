"""Settles which rows and columns a study uses, and which rows share a fold."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from microstroke.auditing.statistics import FEWEST
from microstroke.cohorts.columns import Progress
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.sheet import Rows
from microstroke.cohorts.table_file import TableFile
from microstroke.errors import InputError, quoted
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats, Indices
from microstroke.knowledge.priors import Prior
from microstroke.studying.cohort import MOST_CELLS, Cohort, names_a_diagnosis, read_cohort
from microstroke.studying.design import Design
from microstroke.studying.identifiers import copies, linked_rows, patient_column, why_an_identifier
from microstroke.studying.leaks import Leak, column_leak, missing_leaks
from microstroke.studying.outcome import Outcome, settle_outcome
from microstroke.studying.row_filters import keep_where
from microstroke.studying.stroke_cases import Engine, StrokeCases
from microstroke.studying.variables import Variable


@dataclass(frozen=True)
class Dataset:
    name: str
    sha256: str
    flow: Flow
    faults: pl.DataFrame
    ids: pl.Series
    row_numbers: Rows
    outcome: Outcome
    features: list[Variable]
    groups: Indices  # rows with the same number share a fold
    left_out: dict[str, str]
    leaks: list[Leak]
    notes: list[str]
    engine: Engine | None

    @cached_property
    def matrix(self) -> Floats:
        return np.hstack([variable.encoded() for variable in self.features])

    @cached_property
    def blocks(self) -> dict[str, slice]:
        """Each predictor's columns of the matrix."""
        ends = np.cumsum(
            [len(v.indicated_levels()) if v.levels else 1 for v in self.features]
        ).tolist()
        return {
            v.name: slice(*span) for v, *span in zip(self.features, [0, *ends], ends, strict=False)
        }

    def row_of(self, case_id: str) -> int:
        """The first with this id."""
        if (row := self.ids.index_of(case_id)) is None:
            raise InputError(f"--explain: no row that is used has the id {quoted(case_id)}")
        return row

    @property
    def hidden_gaps(self) -> list[slice]:
        return [
            self.blocks[n] for leak in self.leaks if leak.kind == "missing" for n in leak.columns
        ]


def read_dataset(
    path: Path, sheet: str | None, profile: str | None, knowledge: Knowledge, prior: Prior,
    design: Design, progress: Progress,
) -> Dataset:  # fmt: skip
    file, truth_words = TableFile(path, sheet), knowledge.questionnaire.truth_words
    cohort = read_cohort(file, knowledge.questionnaire, profile, design, progress)
    choice, cases = _Choice(cohort, design), None
    if profile and not names_a_diagnosis(design.target):
        raise InputError("with --profile the target is the profile's diagnosis; leave out --target")
    target = None if profile else cohort.named(design.target, "say what to predict with --target")
    if names_a_diagnosis(design.target):
        try:
            cases = StrokeCases.read(TableFile(path, sheet), knowledge, prior, profile)
        except InputError as error:
            if profile:
                raise
            choice.notes.append(f"The engine does not join, as this is no case table: {error}")
    findings = cases.findings_into(cohort) if cases else []
    for condition in design.where:
        keep_where(cohort, condition, truth_words)
    if cases:
        choice.notes += cases.audit.table.layout.notes
    candidates = findings or [v for v in cohort.variables.values() if v is not target]
    target = cases.diagnosis() if cases else target
    assert target

    outcome = settle_outcome(target, cohort.flow, design.positive, truth_words)
    features = choice.predictors(candidates, outcome, are_findings=bool(cases))
    if design.complete_rows:
        complete = np.all([variable.known for variable in features], axis=0)
        cohort.flow.drop(~complete, "filtered", "with a missing value")
        outcome = settle_outcome(target, cohort.flow, design.positive, truth_words)
    if design.threshold and len(outcome.classes) > 2:
        raise InputError(f"--threshold is for two classes, and {target.name} has more")

    kept = cohort.flow.kept
    features = [variable.take(kept) for variable in features]
    data = Dataset(
        path.name, file.sha256, cohort.flow, cohort.faults.table(), cohort.ids.filter(kept),
        cohort.row_numbers[kept], outcome, features, choice.groups(features, outcome),
        choice.left_out, choice.leaks + missing_leaks(features, outcome.labels, outcome.titles),
        choice.notes, cases.engine(kept, outcome.classes) if cases else None,
    )  # fmt: skip
    if len(data.ids) * data.blocks[features[-1].name].stop > MOST_CELLS:
        raise InputError(f"with its categories spread out, {path} is over {MOST_CELLS:,} cells")
    return data


@dataclass
class _Choice:
    cohort: Cohort
    design: Design
    left_out: dict[str, str] = field(default_factory=dict)
    leaks: list[Leak] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def predictors(
        self, candidates: list[Variable], outcome: Outcome, are_findings: bool
    ) -> list[Variable]:
        cohort, design = self.cohort, self.design
        asked = {v.name: v for v in (cohort.named(name, "--columns") for name in design.columns)}
        refused = {cohort.named(name, "--drop").name: "by --drop" for name in design.drop}
        if design.patient:
            refused[cohort.named(design.patient, "--patient").name] = "names the patient"
        if outcome.name in asked:
            raise InputError(f"--columns: {outcome.name} is the target")
        features = []
        for variable in asked.values() or candidates:
            own = variable.take(cohort.flow.kept)
            reason = refused.get(own.name) or ("does not vary" if own.distinct < 2 else None)
            if not (reason or asked or are_findings):
                reason = why_an_identifier(own, outcome.labels)
            if not (reason or are_findings) and (
                leak := column_leak(own, outcome.labels, outcome.titles, bool(asked))
            ):
                self.leaks.append(leak)
                reason = "repeats the label" if leak.kind == "copy" else None
            if reason:
                self.left_out[own.name] = reason
            else:
                features.append(variable)
        if not features:
            reasons = "; ".join(f"{name} {why}" for name, why in list(self.left_out.items())[:10])
            raise InputError(f"no column is left to predict from ({reasons}); --columns overrides")
        return features

    def groups(self, features: list[Variable], outcome: Outcome) -> Indices:
        kept, labels = self.cohort.flow.kept, outcome.labels
        patient: Variable | None
        if self.design.patient:
            patient = self.cohort.named(self.design.patient, "--patient").take(kept)
        else:
            used = {outcome.name, *(variable.name for variable in features)}
            others = (v.take(kept) for name, v in self.cohort.variables.items() if name not in used)
            patient = patient_column([v for v in others if why_an_identifier(v, labels)])
        keys: list[np.ndarray] = []
        if patient:
            keys.append(patient.values)
            self.notes.append(f"Rows with the same {patient.name} stay in one fold.")
        if (same := copies(features)) is not None:
            keys.append(same)
            repeated = len(same) - same.max() - 1
            self.notes.append(
                f"{repeated:,} rows repeat another's predictors, and stay in its fold."
            )
        groups = linked_rows(len(labels), keys)
        for label, title in enumerate(outcome.titles):
            if (count := len(np.unique(groups[labels == label]))) < FEWEST:
                raise InputError(
                    f"{title} has only {count} separate patients, and a study needs {FEWEST}. "
                    + " ".join(self.notes[-len(keys) :])
                )
        return groups
