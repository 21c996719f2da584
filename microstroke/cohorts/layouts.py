"""Opens a table and settles what its columns mean: by a profile, or by their usual names."""

from dataclasses import replace
from typing import Literal

from microstroke.cohorts.opening import open_sheet
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.profile import (
    column_names,
    layout_from_profile,
    open_profile,
    shipped_profiles,
)
from microstroke.cohorts.sheet import Sheet
from microstroke.cohorts.sources import Layout
from microstroke.cohorts.table_file import TableFile
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, quoted
from microstroke.knowledge.questionnaire import Questionnaire

Need = Literal["required", "optional", "ignored"]


def open_with_layout(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    diagnosis: Need,
) -> tuple[Sheet, Layout]:
    if profile is not None:
        document = open_profile(profile)
        if diagnosis == "required" and "diagnosis" not in document.mapping():
            raise document.error("missing key 'diagnosis'")
        mentioned = column_names(document)
        sheet = open_sheet(file, lambda cell: plain(cell) in mentioned)
        layout = layout_from_profile(document, sheet.header, questionnaire)
    else:
        sheet, layout = _by_usual_names(file, questionnaire, diagnosis == "required")
    return sheet, replace(layout, diagnosis=None) if diagnosis == "ignored" else layout


def _by_usual_names(
    file: TableFile, questionnaire: Questionnaire, needs_diagnosis: bool
) -> tuple[Sheet, Layout]:
    names = ColumnNames(questionnaire)
    sheet = open_sheet(file, names.recognizes)
    try:
        layout = names.layout(sheet.header)
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None
    if not layout.findings or (needs_diagnosis and not layout.diagnosis):
        lacks = "`diagnosis` column" if layout.findings else "column named after a finding"
        columns = ", ".join(map(quoted, sheet.header[:6])) + ", ..." * (len(sheet.header) > 6)
        raise InputError(
            f"{file.path} has no {lacks} (its columns: {columns}), so a profile is needed. "
            + (
                fitting_profile(sheet.header, questionnaire)
                or "--draft-profile writes one to edit."
            )
        )
    return sheet, layout


def fitting_profile(header: list[str], questionnaire: Questionnaire) -> str:
    """Advice to use a shipped profile, if one fits."""
    for name in shipped_profiles():
        try:
            layout_from_profile(open_profile(name), header, questionnaire)
        except InputError:
            continue
        return f"It fits a shipped profile: add --profile {name}"
    return ""
