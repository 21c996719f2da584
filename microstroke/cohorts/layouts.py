"""Opens a table, and turns its profile into a layout. Without a profile, one is guessed first."""

from dataclasses import replace
from typing import Literal
from zoneinfo import ZoneInfo

from microstroke.cohorts import redcap
from microstroke.cohorts.column_readers import FindingReader, Layout
from microstroke.cohorts.dates import ORDERS
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.guessing import ColumnNames, guess_omitted, guess_profile
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.profile import Profile, find_columns, list_shipped_profiles
from microstroke.cohorts.profile_entries import EntryReader, read_words
from microstroke.cohorts.time_columns import read_time_entries
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.document import Node, read_flag, read_items, read_texts
from microstroke.errors import InputError, list_some, quote
from microstroke.file_formats.sheet import Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES

# Only "if_readable" keeps a row whose diagnosis cannot be read.
Need = Literal["required", "optional", "if_readable", "ignored"]


def open_with_layout(
    file: TableFile,
    questionnaire: Questionnaire,
    profile: Profile | str | None,
    diagnosis: Need,
    stops: Stops | None = None,
    times_suffice: bool = False,
) -> tuple[Sheet, Layout]:
    """Open a table, and say what its columns mean. A profile may be given by its name or path."""
    names = ColumnNames(questionnaire)
    given = profile if isinstance(profile, Profile) else Profile.open(profile) if profile else None
    if given and not given.is_drafted:
        mentioned = given.list_texts()
        sheet = open_sheet(file, names, lambda cell: plain(cell) in mentioned)
    else:
        sheet = open_sheet(file, names)
    return sheet, settle_layout(
        sheet, str(file.path), names, given, diagnosis, stops, times_suffice
    )


def settle_layout(
    sheet: Sheet,
    title: str,
    names: ColumnNames,
    profile: Profile | None,
    diagnosis: Need,
    stops: Stops | None = None,
    times_suffice: bool = False,
) -> Layout:
    """Say what a sheet's columns mean. An error calls the sheet by its `title`."""
    forms, stops = redcap.mark_forms(sheet), stops or Stops()
    profile = profile or guess_profile(sheet, names)
    for doubt in read_items(profile.entries.get("unsettled")):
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
    elif profile.is_drafted and not (times_suffice and layout.has_times):
        with stops:
            _require_columns(sheet, title, names, layout, diagnosis == "required")
    if diagnosis == "ignored":
        layout = replace(layout, diagnosis=None, method=None, checks=[])
    return replace(layout, forms=forms)


def apply_profile(profile: Profile, sheet: Sheet, names: ColumnNames, stops: Stops) -> Layout:
    """Return what a profile says of this sheet. If the reading goes on, faulty entries are left."""
    top, layout = profile.entries, Layout(profile.name, None, [], profile=profile)
    reader = EntryReader(sheet, names.words, [], provisional=False)
    with stops:
        words, missing = read_words(top, names.words)
        reader = EntryReader(sheet, words, missing, read_flag(top.get("provisional")))
        layout.missing = missing
    if not profile.is_drafted:
        with stops:
            top = top | guess_omitted(sheet, names, profile)
    layout.findings = _read_findings(profile, reader, names.questionnaire, stops)
    for key, node in top.items():
        with stops:
            _apply_entry(layout, key, node, reader, names)
    if reader.provisional:
        layout.lacking = [entry.target.name for entry in layout.findings if not entry.readers]
    layout.findings = [entry for entry in layout.findings if entry.readers]
    return layout


def _apply_entry(
    layout: Layout, key: str, node: Node, reader: EntryReader, names: ColumnNames
) -> None:
    """Put one of a profile's keys, other than its findings, into the layout."""
    match key:
        case "diagnosis":
            entry = reader.read_entry(node, names.diagnosis)
            layout.diagnosis = entry if entry.readers else None
        case "confirmed_by":
            entry = reader.read_entry(node, names.method)
            layout.method = entry if entry.readers else None
        case "compared":
            entries = (reader.read_entry(own, names.diagnosis) for own in node.sequence())
            layout.checks = [own for entry in entries for own in entry.readers]
        case "id" | "site" | "admitted" | "born":
            setattr(layout, key, next(iter(reader.find_columns(node)), None))
        case "site_name":
            layout.site_name = " ".join(node.text().split())
        case "date_order":
            layout.date_order = node.one_of(ORDERS, "order")
        case "times":
            layout.times = read_time_entries(node, reader)
        case "time_zone":
            try:
                layout.time_zone = ZoneInfo(node.text())
            except (KeyError, ValueError, OSError):
                raise node.error("expected a time zone such as Europe/London") from None
        case "gcs":
            layout.coma_scale = reader.read_coma_scale(node)
        case "units":
            layout.units = reader.read_units(node)
        case "keep":
            layout.keep = [reader.read_keep(n, layout.findings) for n in node.mapping().values()]
        case "types":
            layout.types = _read_types(node)
        case "note":
            layout.notes.append(node.text())
        case "left_out":
            layout.left_out = {
                position: why
                for why, columns in node.mapping().items()
                for name in read_texts(columns)
                for position in find_columns(reader.sheet, name)
            }


def _read_findings(
    profile: Profile, reader: EntryReader, questionnaire: Questionnaire, stops: Stops
) -> list[FindingReader]:
    joint = {name: q for name, q in questionnaire.questions.items() if q.form != "single"}
    known = [name for name in (*questionnaire.findings, *joint) if name not in questionnaire.events]
    findings: list[FindingReader] = []
    for name, node in profile.entries["findings"].mapping().items():
        with stops:
            node.holding({name: node}).keyed_by(known, "finding")
            if name in joint:
                entries = reader.read_pair(node, joint[name])
            else:
                entries = [reader.read_entry(node, questionnaire.findings[name])]
            after_scan = set(map(plain, read_texts(profile.entries.get("after_scan"))))
            for entry in entries:
                columns = {plain(reader.sheet.header[own.position]) for own in entry.readers}
                # A draft may name the scan's result, for an import. An audit never asks for it.
                if columns & after_scan or (name == "imaging" and not profile.is_drafted):
                    raise node.error("is known only after the scan, so it cannot be an input")
                if any(entry.target is earlier.target and earlier.readers for earlier in findings):
                    raise node.error(f"gives {entry.target.name} a second time")
            findings += entries
    return findings


def _read_types(node: Node) -> tuple[str, ...]:
    named = node.several_of([*TYPES, *COARSE_TYPES], "type")
    types = {member for name in named for member in COARSE_TYPES.get(name, [name])}
    if len(types) < 2:
        raise node.error("needs at least two types to tell apart")
    return tuple(name for name in TYPES if name in types)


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
        own = {reader.position for entry in layout.findings for reader in entry.readers}
        if own - usual.positions and (layout.diagnosis or not needs_diagnosis):
            return f" It fits the shipped profile {quote(name)}."
    return ""
