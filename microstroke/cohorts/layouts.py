"""Opens a table and settles what its columns mean: by a profile, or by their usual names."""

from dataclasses import replace
from typing import Literal

from microstroke.cohorts import redcap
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
from microstroke.knowledge.document import Node
from microstroke.knowledge.questionnaire import Questionnaire

Need = Literal["required", "optional", "ignored"]


def open_with_layout(
    file: TableFile, questionnaire: Questionnaire, profile: str | None, diagnosis: Need
) -> tuple[Sheet, Layout]:
    names, document = ColumnNames(questionnaire), open_profile(profile) if profile else None
    if document:
        mentioned = column_names(document)
        sheet = open_sheet(file, lambda cell: plain(cell) in mentioned)
    else:
        sheet = open_sheet(file, names.recognizes)
    return sheet, settle_layout(sheet, str(file.path), names, document, diagnosis)


def settle_layout(
    sheet: Sheet, title: str, names: ColumnNames, profile: Node | None, diagnosis: Need
) -> Layout:
    """Say what a sheet's columns mean. An error calls the sheet by its `title`."""
    forms = redcap.find_forms(sheet)
    redcap.add_form_headings(sheet, forms)
    if profile is None:
        layout = _by_usual_names(sheet, title, names, diagnosis == "required")
    elif diagnosis == "required" and "diagnosis" not in profile.mapping():
        raise profile.error("missing key 'diagnosis'")
    else:
        layout = layout_from_profile(profile, sheet, names)
    if diagnosis == "ignored":
        layout = replace(layout, diagnosis=None, method=None)
    return replace(layout, forms=forms)


def _by_usual_names(sheet: Sheet, title: str, names: ColumnNames, needs_diagnosis: bool) -> Layout:
    try:
        layout = names.layout(sheet)
    except InputError as error:
        raise InputError(f"{title}: {error}") from None
    has_findings = layout.findings or layout.coma_scale
    if has_findings and (layout.diagnosis or not needs_diagnosis):
        return layout
    lacks = "`diagnosis` column" if has_findings else "column named after a finding"
    columns = [quoted(name) for name in sheet.header[:6]] + (["..."] if sheet.header[6:] else [])
    if layout.left_out and not has_findings:
        position, why = next(iter(layout.left_out.items()))
        lacks, columns = "bedside finding", [f"{quoted(sheet.full_name(position))} is {why}"]
    place = (
        f", on sheet {quoted(next(iter(sheet.origin.sheets)))},"
        if sheet.origin.other_sheets
        else ""
    )
    raise InputError(
        f"{title}{place} has no {lacks} (its columns: {', '.join(columns)}), "
        "so a profile is needed. "
        + (
            suggest_profile(sheet, names, layout, needs_diagnosis)
            or "--draft-profile writes one to edit."
        )
    )


def suggest_profile(sheet: Sheet, names: ColumnNames, usual: Layout, needs_diagnosis: bool) -> str:
    """Return advice to use a shipped profile, if one reads columns that the usual names do not."""
    for name in shipped_profiles():
        try:
            layout = layout_from_profile(open_profile(name), sheet, names)
        except InputError:
            continue
        own = {source.position for mapping in layout.findings for source in mapping.sources}
        if own - usual.positions and (layout.diagnosis or not needs_diagnosis):
            return f"It fits a shipped profile: add --profile {name}"
    return ""
