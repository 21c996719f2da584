"""Any table, read by the control unit's reader into variables."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from microstroke.cohorts.filters import drop_repeated_headers
from microstroke.cohorts.flow import Faults, Flow, start_flow
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.ids import drop_summary_rows, find_id_column, name_cases
from microstroke.cohorts.layouts import open_with_layout
from microstroke.cohorts.reading import list_origin_notes
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.file_formats.columns import Column, Progress, read_columns
from microstroke.file_formats.sheet import Rows, Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.studying.design import Design
from microstroke.studying.identifiers import is_named_like_an_id
from microstroke.studying.variables import Variable, pressure_parts, read_variable, stray_code

MOST_CELLS = 50_000_000


@dataclass
class Cohort:
    variables: dict[str, Variable]
    ids: pl.Series
    row_numbers: Rows
    flow: Flow
    faults: Faults
    notes: list[str]

    def add(self, name: str, column: Column, questionnaire: Questionnaire, design: Design) -> None:
        variable, slips = read_variable(name, column, questionnaire, design.missing)
        if plain(name) != plain(design.target) and (code := stray_code(variable)) is not None:
            self.notes.append(
                f"In {name}, {code:g} is taken for missing: it lies far from the rest."
            )
            variable, slips = read_variable(
                name, column, questionnaire, [*design.missing, f"{code:g}"]
            )
        self.variables[name] = variable
        self.faults.add(self.row_numbers[slips], name, column.cells(slips), "expected a number")

    def named(self, name: str, option: str) -> Variable:
        """By its exact name, else ignoring letter case and punctuation."""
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
    if profile:
        sheet, layout = open_with_layout(file, questionnaire, profile, "required")
    elif names_a_diagnosis(design.target):
        sheet = open_sheet(file, ColumnNames(questionnaire))
    else:
        sheet = open_sheet(
            file, ColumnNames(questionnaire), lambda cell: plain(cell) == plain(design.target)
        )
    named_ids = (
        position for position, name in enumerate(sheet.header) if is_named_like_an_id(name)
    )
    try:
        identity = (
            layout.id
            if profile
            else find_id_column(sheet.header, ColumnNames(questionnaire).has_meaning)
        )
        if identity is None and not profile:
            identity = next(named_ids, None)
        return _cohort(sheet, identity, questionnaire, design, progress)
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None


def _cohort(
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
    columns = {
        n: Column(column.distinct, column.index * flow.kept) for n, column in columns.items()
    }
    cohort = Cohort({}, ids, sheet.row_numbers, flow, faults, list_origin_notes(sheet.origin))
    for position, whole in enumerate(names):
        if sheet.header[position] or any(map(str.strip, columns[position].texts)):
            for name, column in pressure_parts(whole, columns[position]).items():
                cohort.add(name, column, questionnaire, design)
    return cohort
