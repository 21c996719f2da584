"""Opens a table and settles what its columns mean: by a profile, or by their usual names."""

from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Literal

from microstroke.cohorts import redcap
from microstroke.cohorts.flow import Stops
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
from microstroke.errors import InputError, quote
from microstroke.knowledge.document import Node
from microstroke.knowledge.questionnaire import Questionnaire

Need = Literal["required", "optional", "ignored"]


def open_with_layout(
    file: TableFile, questionnaire: Questionnaire, profile: str | None, diagnosis: Need,
    stops: Stops | None = None,
) -> tuple[Sheet, Layout]:  # fmt: skip
    names, document = ColumnNames(questionnaire), open_profile(profile) if profile else None
    if document:
        mentioned = column_names(document)
        sheet = open_sheet(file, lambda cell: plain(cell) in mentioned)
    else:
        sheet = open_sheet(file, names.recognizes)
    return sheet, settle_layout(sheet, str(file.path), names, document, diagnosis, stops)


def settle_layout(
    sheet: Sheet, title: str, names: ColumnNames, profile: Node | None, diagnosis: Need,
    stops: Stops | None = None,
) -> Layout:  # fmt: skip
    """Say what a sheet's columns mean. An error calls the sheet by its `title`."""
    forms, stops = redcap.find_forms(sheet), stops or Stops()
    redcap.add_form_headings(sheet, forms)
    if profile is None:
        try:
            layout = names.layout(sheet, stops)
        except InputError as error:
            raise InputError(f"{title}: {error}") from None
        with stops:
            _require_columns(sheet, title, names, layout, diagnosis == "required")
    else:
        with stops:
            if diagnosis == "required" and "diagnosis" not in profile.mapping():
                raise profile.error("missing key 'diagnosis'")
        layout = _by_profile(profile, sheet, names, stops)
    if diagnosis == "ignored":
        layout = replace(layout, diagnosis=None, method=None)
    return replace(layout, forms=forms)


def _by_profile(profile: Node, sheet: Sheet, names: ColumnNames, stops: Stops) -> Layout:
    """Return the profile's layout or, if the reading goes on, that of the entries that fit."""
    with stops:
        return layout_from_profile(profile, sheet, names)
    top, layout = dict(profile.mapping()), Layout(Path(profile.key).stem, None, [])
    given = top.pop("findings")
    usable, findings = copy(profile), copy(given)
    usable.value, findings.value = {"findings": findings}, {}
    entries = [(usable, top[key]) for key in sorted(top, key=lambda key: key != "provisional")]
    for parent, entry in [*entries, *((findings, entry) for entry in given.mapping().values())]:
        parent.mapping()[entry.key] = entry
        with stops:
            layout = layout_from_profile(usable, sheet, names)
            continue
        del parent.mapping()[entry.key]
    return layout


def _require_columns(
    sheet: Sheet, title: str, names: ColumnNames, layout: Layout, needs_diagnosis: bool
) -> None:
    has_findings = layout.findings or layout.coma_scale
    if has_findings and (layout.diagnosis or not needs_diagnosis):
        return
    lacks = "`diagnosis` column" if has_findings else "column named after a finding"
    columns = [quote(name) for name in sheet.header[:6]] + (["..."] if sheet.header[6:] else [])
    if layout.left_out and not has_findings:
        position, why = next(iter(layout.left_out.items()))
        lacks, columns = "bedside finding", [f"{quote(sheet.full_name(position))} is {why}"]
    place = (
        f", on sheet {quote(next(iter(sheet.origin.sheets)))}," if sheet.origin.other_sheets else ""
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
