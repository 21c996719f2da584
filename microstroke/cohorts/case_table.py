"""Reads a sheet into cases, accounting for every row."""

from collections import defaultdict
from copy import copy
from dataclasses import field
from typing import Any

import numpy as np
import polars as pl

from microstroke.cohorts.admissions import add_ages, read_admissions
from microstroke.cohorts.coma_scale import read_coma_scale
from microstroke.cohorts.dates import Dates, Days
from microstroke.cohorts.diagnosis_columns import read_labels
from microstroke.cohorts.filters import drop_children, drop_repeated_headers, filter_cases
from microstroke.cohorts.flow import Faults, Flow, Stops, write_fault_lines
from microstroke.cohorts.grouping import RowGroups
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.intake import Intake
from microstroke.cohorts.layout import Layout, MappedFinding, Request
from microstroke.cohorts.methods import get_clinical_code
from microstroke.cohorts.opening import open_with_layout, suggest_profile
from microstroke.cohorts.profile import Profile
from microstroke.cohorts.reading import ColumnUse, Reading
from microstroke.cohorts.recoding import YES
from microstroke.cohorts.times import Times, read_times
from microstroke.cohorts.visits import ROWS_DISAGREE
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column, Progress
from microstroke.file_formats.sheet import Rows
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import LABEL_NAMES
from microstroke.knowledge.timeline import NEEDLE, REASON, THROMBOLYSED

SET_ASIDE = "set aside by event or form"
DESTINATION = "destination"


@frozen
class CaseTable:
    """A table read as cases. It has every row of the right width, and `flow.kept` those in use."""

    name: str
    sha256: str | None
    flow: Flow
    ids: pl.Series  # as SITE/ID where sites share one
    own_ids: pl.Series  # within their sites
    cases: Cases
    labels: Codes
    methods: Codes  # how each diagnosis was confirmed; see methods.py
    row_numbers: Rows
    faults: pl.DataFrame
    layout: Layout
    reading: Reading
    extras: dict[str, pl.Series] = field(default_factory=dict)  # other columns that were asked for
    sites: Column | None = None
    admitted: Days | None = None  # if the table has them, and they were asked for
    times: Times = field(default_factory=Times)  # likewise
    has_times: bool = False  # even if they were not asked for
    # Unreadable cells about the care, where they are no `faults` because they cost no row.
    care_faults: pl.DataFrame = field(default_factory=lambda: Faults().table())

    @property
    def unused_columns(self) -> list[str]:
        return list(dict.fromkeys(c.name for c in self.reading.columns if c.name and not c.gives))

    @property
    def notes(self) -> list[str]:
        return [*self.layout.notes, *self.reading.notes, *self.times.notes]

    def describe_file(self) -> dict[str, Any]:
        """Return where the table came from and by which profile it was read, for JSON."""
        file = {"name": self.name, "sha256": self.sha256, **self.reading.to_dict()}
        return {"rows": self.flow.read, "file": file, "profile": self.layout.name}


def read_case_table(
    file: TableFile,
    questionnaire: Questionnaire,
    request: Request,
    profile: Profile | str | None = None,
    progress: Progress = lambda done, total: None,
    stops: Stops | None = None,
) -> CaseTable:
    """Open a file or frame, and read what is wanted of it."""
    stops = stops or Stops()
    sheet, layout = open_with_layout(file, questionnaire, profile, request, stops)
    try:
        return read_cases(Intake(sheet, layout, questionnaire, request, stops, progress), file)
    except InputError as error:
        names, needs_diagnosis = ColumnNames(questionnaire), request.diagnosis == "required"
        is_plain = profile or error.field == "date_order"
        hint = "" if is_plain else suggest_profile(sheet, names, layout, needs_diagnosis)
        field = "profile" if hint else error.field
        raise InputError(f"{file.path}: {error}{hint}", field) from None


def read_cases(intake: Intake, file: TableFile) -> CaseTable:
    """Find which rows make a case, read them, and set aside those that cannot be used."""
    request = intake.request
    with intake.stops:
        drop_repeated_headers(intake.sheet, intake.columns, intake.flow)
    add_ages(intake)
    groups = RowGroups(intake)
    _note_unnamed_columns(intake)
    filter_cases(intake, groups.marks)
    drop_children(intake)

    # Outside an audit of care, an unreadable cell about the care costs no case its place.
    is_for_care = request.diagnosis == "if_readable"
    apart = Faults(sheets=intake.sheet.origin.sheets)
    care_faults = intake.faults if is_for_care else apart
    cases = _read_findings(intake, care_faults if request.times else None)
    labels, methods = read_labels(intake, is_for_care), _read_methods(intake)
    dates = None
    with intake.stops:
        dates = read_admissions(intake) if request.dates or groups.needs_days else None
    extras = {name: intake.visits.join_texts(intake.texts[n]) for name, n in intake.extras.items()}
    if groups.sites and "site" in request.extras:
        extras["site"] = groups.sites.cells()
    times = read_times(intake, care_faults)
    days = times.fill_days(dates.days if dates else None)
    groups.keep_first_rows(days)
    cases = _clear_conflicts(intake, cases)
    if request.times and not is_for_care:
        times.notes += _describe_unread(times.refusal, apart.table())
    if NEEDLE in times.happened:  # even a needle's date alone says so
        is_implied = times.happened[NEEDLE] & (cases[THROMBOLYSED] | cases[REASON] == UNKNOWN)
        cases = cases.updated({THROMBOLYSED: cases[THROMBOLYSED] | is_implied * np.uint8(YES)})
    return CaseTable(
        name=file.path.name,
        sha256=file.sha256,
        flow=intake.flow,
        ids=groups.ids,
        own_ids=groups.own_ids,
        cases=cases,
        labels=labels,
        methods=methods,
        row_numbers=intake.sheet.row_numbers,
        faults=intake.faults.table(),
        layout=intake.layout,
        reading=_describe_reading(intake, groups, dates),
        extras=extras,
        sites=groups.sites,
        admitted=days if request.dates else None,
        times=times if request.times else Times(refusal=times.refusal),
        has_times=intake.whole.has_times,
        care_faults=apart.table(),
    )


def _note_unnamed_columns(intake: Intake) -> None:
    """Count one fault for each column that has values but no name."""
    for position in intake.unnamed:
        column, kept = intake.columns[position], intake.flow.kept
        rows = np.flatnonzero(column.where(lambda text: bool(text.strip())) & kept)
        # Programs number the rows in a first column without a name.
        is_index = position == 0 and len(rows) == len(np.unique(column.index[rows]))
        if len(rows) and not (is_index and len(rows) == np.count_nonzero(kept)):
            problem = f"the column has no name, so its values ({len(rows):,}) were not read"
            row, value = intake.sheet.row_numbers[rows[:1]], column.texts[column.index[rows[0]]]
            intake.faults.add(row, f"column {position + 1}", value, problem)


def _read_findings(intake: Intake, care_faults: Faults | None) -> Cases:
    """Read the findings. With `care_faults`, no column about the care stops the reading."""
    entries, count = intake.layout.findings, len(intake.flow.kept)
    of_care = [*load_vocabulary().care_findings, DESTINATION] if care_faults else []
    intake.sources |= {entry.target.name: entry.positions for entry in entries}

    def read(own: Intake, entry: MappedFinding) -> Codes:
        return own.read(entry, own.visits.find_bedside_rows(entry.target))[0]

    def join(own: Intake, name: str, codes: Codes) -> Codes:
        finding = own.questionnaire.findings[name]
        codes, conflicts = own.visits.join_finding(finding, codes, own.flow.kept)
        own.note(conflicts, own.sources[name], ROWS_DISAGREE)
        return codes

    found = {e.target.name: read(intake, e) for e in entries if plain(e.target.name) not in of_care}
    if intake.layout.coma_scale:
        found |= read_coma_scale(intake, Cases(count, found))
    found = {name: join(intake, name, codes) for name, codes in found.items()}
    for entry in entries:
        if care_faults and plain(name := entry.target.name) in of_care:
            lenient = copy(intake)
            lenient.faults, lenient.stops = care_faults, Stops(goes_on=True)
            codes = join(lenient, name, read(lenient, entry))
            intake.layout.notes += [f"Not read: {cause}" for cause in lenient.stops.causes]
            found |= {} if lenient.stops.causes else {name: codes}
    return Cases(count, found)


def _clear_conflicts(intake: Intake, cases: Cases) -> Cases:
    """Believe neither of two answers that contradict each other."""
    for conflict in list(intake.questionnaire.conflicts(cases)):
        sources = (own for name, own in intake.sources.items() if name in conflict.findings)
        intake.note(conflict.rows, [n for own in sources for n in own], conflict.reason)
        cases = cases.updated({name: cases[name] * ~conflict.rows for name in conflict.findings})
    return cases


def _read_methods(intake: Intake) -> Codes:
    flow, visits = intake.flow, intake.visits
    if (entry := intake.layout.method) is None:
        return np.zeros(len(flow.kept), np.uint8)
    methods, unreadable = intake.read(entry)
    unreadable = visits.widen_to_cases(unreadable & flow.kept)
    methods = visits.join_methods(methods * flow.kept, get_clinical_code())
    flow.drop(unreadable, "unreadable", "unreadable confirmed_by")
    return methods


def _describe_reading(intake: Intake, groups: RowGroups, dates: Dates | None) -> Reading:
    """Return what each column gave, or why it was not used."""
    sheet, layout, whole, visits = intake.sheet, intake.layout, intake.whole, intake.visits
    uses: list[tuple[str, int | str | None]] = []
    for entry in layout.entries:
        uses += [(entry.target.name, position) for position in entry.positions]
        uses += [(f"whether {entry.target.name} is known", t.position) for t in entry.unknown_if]
    uses += [
        ("id", layout.id),
        ("site", layout.site),
        ("admitted", layout.admitted),
        *(("consciousness", position) for position in layout.coma_scale.values()),
        *(("gcs", n) for n in layout.coma_scale.values() if "gcs" in intake.sources),
        *(("keep", test.position) for test in layout.keep),
        *(("units", unit) for unit in layout.units.values()),
        ("age", layout.born),
        *((name, n) for name, own in layout.times.items() for s in own for n in s.positions),
        *groups.marks.items(),
        *intake.extras.items(),
    ]
    gives: dict[int | str | None, dict[str, None]] = defaultdict(dict)
    for use, position in uses:
        gives[position][use] = None
    unused = dict.fromkeys(whole.positions, "a finding, but no input to odds or warnings")
    unused |= dict.fromkeys(whole.time_positions, "a time, which only the care measures use")
    unused |= {check.position: "only compared with the diagnosis" for check in whole.checks}
    unused |= dict.fromkeys(intake.boxes.positions, "only shows if boxes were answered")
    usual = "not mapped by the profile" if layout.name else "its name is not known"
    columns, read_positions = [], layout.positions | layout.time_positions
    for n, name in enumerate(sheet.names):
        full_name, own = sheet.write_full_name(n), list(gives[n])
        if n in layout.left_out and n not in read_positions:
            columns.append(ColumnUse(full_name, [], layout.left_out[n], None, full_name))
        else:
            why = None if own else unused.get(n, usual if name else "it has no name")
            columns.append(ColumnUse(name, own, None, why, full_name))
    for read in intake.values_read:
        if read.finding.name in visits.rows_set_aside:
            read.blanked[SET_ASIDE] = visits.rows_set_aside[read.finding.name]
    used, set_aside = dict(visits.used), dict(visits.set_aside)
    values, order = intake.values_read, dates.order if dates else None
    return Reading(sheet.origin, columns, values, used, set_aside, groups.shared_ids, order)


def _describe_unread(refusal: InputError | None, faults: pl.DataFrame) -> list[str]:
    """Say what was left unknown of the care, where that is no fault."""
    if refusal:
        remedy = " Give the --date-order to have them." if refusal.field == "date_order" else ""
        return [f"No time of care was read: {str(refusal).removesuffix('.')}.{remedy}"]
    if faults.is_empty():
        return []
    return [
        f"Unreadable cells about the care ({faults.height:,}) are unknown, and `audit FILE --care` "
        f"lists them. The first is {write_fault_lines(faults, 1)[0]}."
    ]


def write_labels(labels: Codes) -> pl.Series:
    """Return the labels' names, null where there is no diagnosis."""
    return pl.Series([LABEL_NAMES.get(code) if code else None for code in range(256)]).gather(
        labels
    )
