"""Makes a table ready for a study: its rows, its classes and its predictors."""

from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import polars as pl

from microstroke.cohorts.flow import Flow
from microstroke.cohorts.recoding import Words
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.sheet import Rows
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats, Indices
from microstroke.knowledge.priors import Prior
from microstroke.studying.cohort import MOST_CELLS, names_a_diagnosis, read_cohort
from microstroke.studying.design import Design
from microstroke.studying.leaks import Leak, find_missing_leaks
from microstroke.studying.outcome import TargetClasses, settle_outcome
from microstroke.studying.row_filters import keep_where
from microstroke.studying.screening import Screening
from microstroke.studying.stroke_cases import EngineChances, StrokeCases
from microstroke.studying.variables import Variable


@frozen
class Dataset:
    """The rows and predictors that a study uses, with what was left out and why."""

    name: str
    sha256: str | None
    flow: Flow
    faults: pl.DataFrame
    ids: pl.Series
    row_numbers: Rows
    outcome: TargetClasses
    features: list[Variable]
    groups: Indices  # rows with the same number share a fold
    left_out: dict[str, str]
    leaks: list[Leak]
    notes: list[str]
    engine: EngineChances | None

    @cached_property
    def matrix(self) -> Floats:
        return np.hstack([variable.encode() for variable in self.features])

    @cached_property
    def blocks(self) -> dict[str, slice]:
        """Each predictor's columns of the matrix."""
        ends = accumulate(len(variable.column_levels) for variable in self.features)
        spans = zip(self.features, pairwise([0, *ends]), strict=True)
        return {variable.name: slice(*span) for variable, span in spans}

    def find_row(self, case_id: str) -> int:
        """Return the place of the first row with this id."""
        if (row := self.ids.index_of(case_id)) is None:
            raise InputError(f"--explain: no row that is used has the id {quote(case_id)}")
        return row

    @property
    def hidden_gaps(self) -> list[slice]:
        """The blocks of the predictors whose missing values would give the label away."""
        names = (name for leak in self.leaks if leak.kind == "missing" for name in leak.columns)
        return [self.blocks[name] for name in names]


def read_dataset(
    path: object,
    sheet: str | None,
    profile: str | None,
    knowledge: Knowledge,
    prior: Prior,
    design: Design,
    progress: Progress,
) -> Dataset:
    """Read a table, apply the design's filters, and choose its classes and predictors."""
    file = TableFile(path, sheet)
    truth_words = Words.usual(knowledge.questionnaire).truth
    cohort = read_cohort(file, knowledge.questionnaire, profile, design, progress)
    if profile and not names_a_diagnosis(design.target):
        raise InputError("with --profile the target is the profile's diagnosis; leave out --target")
    target = None
    if not profile:
        target = cohort.find_variable(design.target, "say what to predict with --target")
    screening, cases = Screening(cohort, design), None
    if names_a_diagnosis(design.target):
        try:
            cases = StrokeCases.read(TableFile(path, sheet), knowledge, prior, profile)
        except InputError as error:
            if profile:
                raise
            cohort.notes.append(f"The engine does not join, as this is no case table: {error}")
    findings = cases.put_findings_into(cohort) if cases else []
    for condition in design.where:
        keep_where(cohort, condition, truth_words)
    candidates = findings or [v for v in cohort.variables.values() if v is not target]
    target = cases.choose_target() if cases else target
    assert target

    outcome = settle_outcome(target, cohort.flow, design.positive, truth_words)
    features = screening.choose_predictors(candidates, outcome, are_findings=bool(cases))
    if design.complete_rows:
        complete = np.all([variable.known for variable in features], axis=0)
        cohort.flow.drop(~complete, "filtered", "with a missing value")
        outcome = settle_outcome(target, cohort.flow, design.positive, truth_words)
    if design.threshold and len(outcome.classes) > 2:
        raise InputError(f"--threshold is for two classes, and {target.name} has more")

    kept = cohort.flow.kept
    features = [variable.take(kept) for variable in features]
    data = Dataset(
        name=file.path.name,
        sha256=file.sha256,
        flow=cohort.flow,
        faults=cohort.faults.table(),
        ids=cohort.ids.filter(kept),
        row_numbers=cohort.row_numbers[kept],
        outcome=outcome,
        features=features,
        groups=screening.group_rows(features, outcome),
        left_out=screening.left_out,
        leaks=screening.leaks + find_missing_leaks(features, outcome.labels, outcome.titles),
        notes=cohort.notes,
        engine=cases.run_engine(kept, outcome.classes) if cases else None,
    )
    if len(data.ids) * data.blocks[features[-1].name].stop > MOST_CELLS:
        raise InputError(
            f"with its categories spread out, {data.name} is over {MOST_CELLS:,} cells"
        )
    return data
