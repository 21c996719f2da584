"""A table made ready for a study."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from microstroke.cohorts.flow import Flow
from microstroke.cohorts.recoding import Words
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.sheet import Rows
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats, Indices
from microstroke.knowledge.priors import Prior
from microstroke.studying.choice import Choice
from microstroke.studying.cohort import MOST_CELLS, names_a_diagnosis, read_cohort
from microstroke.studying.design import Design
from microstroke.studying.leaks import Leak, missing_leaks
from microstroke.studying.outcome import Outcome, settle_outcome
from microstroke.studying.row_filters import keep_where
from microstroke.studying.stroke_cases import Engine, StrokeCases
from microstroke.studying.variables import Variable


@dataclass(frozen=True)
class Dataset:
    name: str
    sha256: str | None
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
            raise InputError(f"--explain: no row that is used has the id {quote(case_id)}")
        return row

    @property
    def hidden_gaps(self) -> list[slice]:
        return [
            self.blocks[n] for leak in self.leaks if leak.kind == "missing" for n in leak.columns
        ]


def read_dataset(
    path: object, sheet: str | None, profile: str | None, knowledge: Knowledge, prior: Prior,
    design: Design, progress: Progress,
) -> Dataset:  # fmt: skip
    file, truth_words = TableFile(path, sheet), Words.usual(knowledge.questionnaire).truth
    cohort = read_cohort(file, knowledge.questionnaire, profile, design, progress)
    choice, cases = Choice(cohort, design), None
    if profile and not names_a_diagnosis(design.target):
        raise InputError("with --profile the target is the profile's diagnosis; leave out --target")
    target = None if profile else cohort.named(design.target, "say what to predict with --target")
    if names_a_diagnosis(design.target):
        try:
            cases = StrokeCases.read(TableFile(path, sheet), knowledge, prior, profile)
        except InputError as error:
            if profile:
                raise
            cohort.notes.append(f"The engine does not join, as this is no case table: {error}")
    findings = cases.findings_into(cohort) if cases else []
    for condition in design.where:
        keep_where(cohort, condition, truth_words)
    if cases:
        cohort.notes += cases.audit.table.notes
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
        file.path.name, file.sha256, cohort.flow, cohort.faults.table(), cohort.ids.filter(kept),
        cohort.row_numbers[kept], outcome, features, choice.groups(features, outcome),
        choice.left_out, choice.leaks + missing_leaks(features, outcome.labels, outcome.titles),
        cohort.notes, cases.engine(kept, outcome.classes) if cases else None,
    )  # fmt: skip
    if len(data.ids) * data.blocks[features[-1].name].stop > MOST_CELLS:
        raise InputError(
            f"with its categories spread out, {data.name} is over {MOST_CELLS:,} cells"
        )
    return data
