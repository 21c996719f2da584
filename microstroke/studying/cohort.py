"""Reads every column of any table as a variable."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from microstroke.cohorts.filters import drop_repeated_headers
from microstroke.cohorts.flow import Faults, Flow, Stops, start_flow
from microstroke.cohorts.grouping import drop_summary_rows, name_cases
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.layout import Request
from microstroke.cohorts.opening import open_with_layout
from microstroke.cohorts.reading import list_origin_notes
from microstroke.cohorts.usual_columns import find_id_column
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.file_formats.columns import Column, Progress, read_columns
from microstroke.file_formats.sheet import Rows, Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.studying.design import Design
from microstroke.studying.identifiers import is_named_like_an_id
from microstroke.studying.variables import Variable, find_stray_code, read_variable, split_pressures

MOST_CELLS = 50_000_000


@dataclass
class Cohort:
    """A whole table as variables, before any is chosen as the target or a predictor."""

    variables: dict[str, Variable]
    ids: pl.Series
    row_numbers: Rows
    flow: Flow
    faults: Faults
    notes: list[str]

    def add(self, name: str, column: Column, questionnaire: Questionnaire, design: Design) -> None:
        """Read a column as a variable. A far-off 999 or -9 in a predictor is taken for missing."""
        variable, slips = read_variable(name, column, questionnaire, design.missing)
        if plain(name) != plain(design.target) and (code := find_stray_code(variable)) is not None:
            self.notes.append(
                f"In {name}, {code:g} is taken for missing: it lies far from the rest."
            )
            missing = [*design.missing, f"{code:g}"]
            variable, slips = read_variable(name, column, questionnaire, missing)
        self.variables[name] = variable
        self.faults.add(self.row_numbers[slips], name, column.cells(slips), "expected a number")

    def find_variable(self, name: str, option: str) -> Variable:
        """Return a variable by its exact name, or else ignoring letter case and punctuation."""
        alike = [v for known, v in self.variables.items() if plain(known) == plain(name)]
        if name in self.variables or len(alike) == 1:
            return self.variables.get(name) or alike[0]
        raise InputError(f"{option}: {describe_unknown(name, 'column', self.variables)}")


def names_a_diagnosis(target: str) -> bool:
    return plain(target) in load_vocabulary().label_columns


def read_cohort(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    design: Design,
    progress: Progress,
) -> Cohort:
    """Open a table, and read each of its columns as numbers or categories."""
    names, target = ColumnNames(questionnaire), plain(design.target)
    if profile:
        sheet, layout = open_with_layout(file, questionnaire, profile, Request(()), Stops())
    elif names_a_diagnosis(target):
        sheet = open_sheet(file, names)
    else:
        sheet = open_sheet(file, names, lambda cell: plain(cell) == target)
    try:
        identity = layout.id if profile else _find_identity(sheet.header, names)
        return _read_variables(sheet, identity, questionnaire, design, progress)
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None


def _find_identity(header: list[str], names: ColumnNames) -> int | None:
    if (usual := find_id_column(header, names.has_meaning)) is not None:
        return usual
    return next((n for n, name in enumerate(header) if is_named_like_an_id(name)), None)


def _read_variables(
    sheet: Sheet,
    identity: int | None,
    questionnaire: Questionnaire,
    design: Design,
    progress: Progress,
) -> Cohort:
    flow, faults = start_flow(sheet)
    if not len(flow.kept):
        raise InputError("has a header but no rows")
    if len(flow.kept) * len(sheet.header) > MOST_CELLS:
        raise InputError(f"has more than a study's limit of {MOST_CELLS:,} cells")
    names = [name or f"column {position + 1}" for position, name in enumerate(sheet.names)]
    for name, count in Counter(names).most_common(1):
        if count > 1:
            raise InputError(f"has {count} columns named {quote(name)}; remove or rename one")

    verbatim = [] if identity is None else [identity]
    columns, texts = read_columns(sheet, range(len(names)), verbatim, progress)
    sheet.release()
    drop_repeated_headers(sheet, columns, flow)
    ids = name_cases(next(iter(texts.values()), None), sheet, questionnaire.words["unknown"])
    drop_summary_rows(ids, flow)
    cohort = Cohort({}, ids, sheet.row_numbers, flow, faults, list_origin_notes(sheet.origin))
    for position, whole in enumerate(names):
        kept = Column(columns[position].distinct, columns[position].index * flow.kept)
        if sheet.header[position] or any(map(str.strip, kept.texts)):
            for name, column in split_pressures(whole, kept).items():
                cohort.add(name, column, questionnaire, design)
    return cohort
