"""Opens a table and settles what its columns mean: by a profile, or by their usual names."""

from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Literal

from microstroke.cohorts import redcap
from microstroke.cohorts.column_readers import Layout
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.profile import (
    apply_profile,
    collect_texts,
    list_shipped_profiles,
    open_profile,
)
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.document import Node
from microstroke.knowledge.questionnaire import Questionnaire

Need = Literal["required", "optional", "ignored"]


def open_with_layout(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: str | None,
    diagnosis: Need,
    stops: Stops | None = None,
) -> tuple[Sheet, Layout]:
    """Open a table, and say what its columns mean."""
    names, document = ColumnNames(questionnaire), open_profile(profile) if profile else None
    if document:
        mentioned = collect_texts(document)
        sheet = open_sheet(file, names, lambda cell: plain(cell) in mentioned)
    else:
        sheet = open_sheet(file, names)
    return sheet, settle_layout(sheet, str(file.path), names, document, diagnosis, stops)


def settle_layout(
    sheet: Sheet,
    title: str,
    names: ColumnNames,
    profile: Node | None,
    diagnosis: Need,
    stops: Stops | None = None,
) -> Layout:
    """Say what a sheet's columns mean. An error calls the sheet by its `title`."""
    forms, stops = redcap.find_forms(sheet), stops or Stops()
    redcap.add_form_headings(sheet, forms)
    if profile is None:
        try:
            layout = names.build_layout(sheet, stops)
        except InputError as error:
            raise InputError(f"{title}: {error}", error.field) from None
        with stops:
            _require_columns(sheet, title, names, layout, diagnosis == "required")
    else:
        with stops:
            if diagnosis == "required" and "diagnosis" not in profile.mapping():
                raise profile.error("missing key 'diagnosis'")
        layout = _apply_usable_entries(profile, sheet, names, stops)
    if diagnosis == "ignored":
        layout = replace(layout, diagnosis=None, method=None, checks=[])
    return replace(layout, forms=forms)


def _apply_usable_entries(profile: Node, sheet: Sheet, names: ColumnNames, stops: Stops) -> Layout:
    """Return the profile's layout or, if the reading goes on, that of the entries that fit."""
    with stops:
        return apply_profile(profile, sheet, names)
    top, layout = dict(profile.mapping()), Layout(Path(profile.key).stem, None, [])
    given = top.pop("findings")
    usable, findings = copy(profile), copy(given)
    usable.value, findings.value = {"findings": findings}, {}
    entries = [(usable, top[key]) for key in sorted(top, key=lambda key: key != "provisional")]
    for parent, entry in [*entries, *((findings, entry) for entry in given.mapping().values())]:
        parent.mapping()[entry.key] = entry
        with stops:
            layout = apply_profile(usable, sheet, names)
            continue
        del parent.mapping()[entry.key]
    return layout


def _require_columns(
    sheet: Sheet, title: str, names: ColumnNames, layout: Layout, needs_diagnosis: bool
) -> None:
    """Refuse a table without a finding, or without a diagnosis where one is needed."""
    has_findings = layout.findings or layout.coma_scale
    if has_findings and (layout.diagnosis or not needs_diagnosis):
        return
    lacks = "`diagnosis` column" if has_findings else "column named after a finding"
    columns = [quote(name) for name in sheet.header[:6]] + (["..."] if sheet.header[6:] else [])
    labels = load_vocabulary().label_columns
    left_out = [n for n in layout.left_out if not has_findings or plain(sheet.header[n]) in labels]
    if left_out:
        position, why = left_out[0], layout.left_out[left_out[0]]
        lacks = "diagnosis of this stroke" if has_findings else "bedside finding"
        columns = [f"{quote(sheet.write_full_name(position))} is {why}"]
    place = (
        f", on sheet {quote(next(iter(sheet.origin.sheets)))}," if sheet.origin.other_sheets else ""
    )
    raise InputError(
        f"{title}{place} has no {lacks} (its columns: {', '.join(columns)}), "
        f"so a profile is needed.{suggest_profile(sheet, names, layout, needs_diagnosis)}",
        "profile",
    )


def suggest_profile(sheet: Sheet, names: ColumnNames, usual: Layout, needs_diagnosis: bool) -> str:
    """Return a sentence naming a shipped profile that reads more columns, if there is one."""
    for name in list_shipped_profiles():
        try:
            layout = apply_profile(open_profile(name), sheet, names)
        except InputError:
            continue
        own = {reader.position for entry in layout.findings for reader in entry.readers}
        if own - usual.positions and (layout.diagnosis or not needs_diagnosis):
            return f" It fits the shipped profile {quote(name)}."
    return ""
