"""Opens a table, and turns its profile into a layout. Without a profile, one is guessed first."""

from dataclasses import replace

from microstroke.cohorts import redcap
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.guessing import ColumnNames, guess_profile
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.layout import Layout, Request
from microstroke.cohorts.layout_builder import apply_profile
from microstroke.cohorts.profile import Profile, list_shipped_profiles
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError, list_some, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.questionnaire import Questionnaire


def open_with_layout(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: Profile | str | None,
    request: Request,
    stops: Stops,
) -> tuple[Sheet, Layout]:
    """Open a table, and say what its columns mean. A profile may be given by its name or path."""
    names = ColumnNames(questionnaire)
    given = profile if isinstance(profile, Profile) else Profile.open(profile) if profile else None
    if given and not given.is_drafted:
        mentioned = given.list_texts()
        sheet = open_sheet(file, names, lambda cell: plain(cell) in mentioned)
    else:
        sheet = open_sheet(file, names)
    return sheet, settle_layout(sheet, str(file.path), names, given, request, stops)


def settle_layout(
    sheet: Sheet,
    title: str,
    names: ColumnNames,
    profile: Profile | None,
    request: Request,
    stops: Stops,
) -> Layout:
    """Say what a sheet's columns mean. An error calls the sheet by its `title`."""
    forms, diagnosis = redcap.mark_forms(sheet), request.diagnosis
    profile = profile or guess_profile(sheet, names)
    for doubt in profile.entries["unsettled"].sequence():
        with stops:
            if profile.name:
                raise doubt.error(f"{doubt.text()} Then delete this line.")
            raise InputError(f"{title}: {doubt.text()}", "profile")
    with stops:
        if diagnosis == "required" and "diagnosis" not in profile.entries and profile.name:
            raise profile.document.error("missing key 'diagnosis'")
    layout = apply_profile(profile, sheet, names, stops)
    with stops:
        if diagnosis != "if_readable" and "diagnosis" in profile.entries and not layout.diagnosis:
            raise profile.entries["diagnosis"].error("the table has none of these columns")
    if diagnosis == "if_readable":
        layout = replace(layout, method=None, checks=[])
    elif profile.is_drafted and not (request.times and _needs_no_finding(sheet, layout)):
        with stops:
            _require_columns(sheet, title, names, layout, diagnosis == "required")
    if diagnosis == "ignored":
        layout = replace(layout, diagnosis=None, method=None, checks=[])
    return replace(layout, forms=forms)


def _needs_no_finding(sheet: Sheet, layout: Layout) -> bool:
    """Say whether a table is worth importing for its times, or as a list of late diagnoses.

    Beside the diagnoses, a column that is not known may be a finding, so a profile must decide.
    """
    used = layout.positions | {layout.id, layout.site, layout.admitted}
    is_settled = layout.name or all(n in used for n, name in enumerate(sheet.header) if name)
    return layout.has_times or bool(layout.diagnosis and layout.id is not None and is_settled)


def _require_columns(
    sheet: Sheet, title: str, names: ColumnNames, layout: Layout, needs_diagnosis: bool
) -> None:
    """Refuse a table without a finding, or without a diagnosis where one is needed."""
    has_findings = layout.findings or layout.coma_scale or layout.born is not None
    if has_findings and (layout.diagnosis or not needs_diagnosis):
        return
    lacks = "`diagnosis` column" if has_findings else "column named after a finding"
    columns = list_some([quote(name) for name in sheet.header], 6)
    labels = load_vocabulary().label_columns
    left_out = [n for n in layout.left_out if not has_findings or plain(sheet.header[n]) in labels]
    if left_out:
        position, why = left_out[0], layout.left_out[left_out[0]]
        lacks = "diagnosis of this stroke" if has_findings else "bedside finding"
        columns = f"{quote(sheet.write_full_name(position))} is {why}"
    place = (
        f", on sheet {quote(next(iter(sheet.origin.sheets)))}," if sheet.origin.other_sheets else ""
    )
    raise InputError(
        f"{title}{place} has no {lacks} (its columns: {columns}), "
        f"so a profile is needed.{suggest_profile(sheet, names, layout, needs_diagnosis)}",
        "only_times" if layout.has_times and needs_diagnosis and not has_findings else "profile",
    )


def suggest_profile(sheet: Sheet, names: ColumnNames, usual: Layout, needs_diagnosis: bool) -> str:
    """Return a sentence naming a shipped profile that reads more columns, if there is one."""
    for name in list_shipped_profiles():
        try:
            layout = apply_profile(Profile.open(name), sheet, names, Stops())
        except InputError:
            continue
        own = {position for entry in layout.findings for position in entry.positions}
        if own - usual.positions and (layout.diagnosis or not needs_diagnosis):
            return f" It fits the shipped profile {quote(name)}."
    return ""
