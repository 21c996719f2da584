"""Reads a sheet into cases, accounting for every row."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import field, replace

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.admissions import read_admissions
from microstroke.cohorts.birthdays import add_ages
from microstroke.cohorts.column_readers import ColumnReader, FindingReader, Layout
from microstroke.cohorts.coma_scale import read_consciousness, read_total, reconcile
from microstroke.cohorts.dates import DateOrder, Dates, Days
from microstroke.cohorts.diagnosis_columns import (
    check_diagnosis,
    describe_untyped_strokes,
    read_diagnosis,
)
from microstroke.cohorts.filters import (
    drop_children,
    drop_repeated_headers,
    filter_cases,
)
from microstroke.cohorts.flow import Faults, Flow, Stops, start_flow, write_fault_lines
from microstroke.cohorts.grouping import RowGroups, find_marks
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.ids import has_repeats
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.layouts import Need, open_with_layout, suggest_profile
from microstroke.cohorts.methods import get_clinical_code
from microstroke.cohorts.profile import Profile
from microstroke.cohorts.reading import ColumnUse, Reading
from microstroke.cohorts.recoding import NO, YES, Recoding, Words
from microstroke.cohorts.time_columns import gather_cells
from microstroke.cohorts.times import TimeReader, Times
from microstroke.cohorts.visits import SingleRows
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column, Progress, read_columns
from microstroke.file_formats.sheet import Rows, Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import LABEL_NAMES
from microstroke.knowledge.timeline import ARRIVAL, NEEDLE, REASON, THROMBOLYSED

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


def read_case_table(
    file: TableFile,
    questionnaire: Questionnaire,
    *,
    wanted: Collection[str],
    profile: Profile | str | None = None,
    extras: Collection[str] = (),
    diagnosis: Need = "required",
    visits: bool = False,
    early_returns: Collection[str] = (),
    dates: DateOrder | None = None,
    times: DateOrder | None = None,
    progress: Progress = lambda done, total: None,
    stops: Stops | None = None,
) -> CaseTable:
    """Read the `wanted` findings of a file, and those of the `extras` columns that it has.

    With `visits`, a repeated id is another visit and no duplicate. Admission dates are read only
    if an id is repeated or `dates` gives their order, or "auto", so that they slow nothing else.
    The times of care are read only with `times`.
    """
    sheet, layout = open_with_layout(
        file, questionnaire, profile, diagnosis, stops, bool(times) and diagnosis != "required"
    )
    try:
        is_for_care = diagnosis == "if_readable"
        reader = CaseReader(
            sheet, layout, questionnaire, wanted, extras, progress, stops, dates, times, is_for_care
        )
        return reader.read(file.path.name, file.sha256, visits, early_returns)
    except InputError as error:
        names, needs_diagnosis = ColumnNames(questionnaire), diagnosis == "required"
        is_plain = profile or error.field == "date_order"
        hint = "" if is_plain else suggest_profile(sheet, names, layout, needs_diagnosis)
        raise InputError(
            f"{file.path}: {error}{hint}", "profile" if hint else error.field
        ) from None


class CaseReader:
    """Reads one sheet, from a file or a frame, by its layout. It can be used once."""

    def __init__(
        self,
        sheet: Sheet,
        layout: Layout,
        questionnaire: Questionnaire,
        wanted: Collection[str],
        extras: Collection[str],
        progress: Progress,
        stops: Stops | None = None,
        dates: DateOrder | None = None,
        times: DateOrder | None = None,
        is_for_care: bool = False,
    ) -> None:
        self.stops, known, timed = stops or Stops(), layout.positions, layout.time_positions
        # The door also gives the day of admission, in a table that has no column for that.
        door = {
            n: own for n, own in layout.times.items() if n == ARRIVAL and layout.admitted is None
        }
        self.times, self.has_times, self.is_for_care = times, layout.has_times, is_for_care
        layout = replace(
            layout,
            findings=[entry for entry in layout.findings if entry.target.name in wanted],
            coma_scale=layout.coma_scale if "consciousness" in wanted else {},
            born=layout.born if "age" in wanted else None,
            times=layout.times if times else door if dates else {},
            notes=layout.list_notes(wanted),
        )
        self.sheet, self.layout, self.questionnaire = sheet, layout, questionnaire
        names = [plain(name) for name in sheet.header]
        self.asked_for = {name: names.index(plain(name)) for name in extras if plain(name) in names}
        self.dates, self.wants_site = dates, "site" in extras
        # In a profile that was written by hand, every column that is not mapped is left on purpose.
        self.unnamed = sheet.find_unnamed() if layout.profile and layout.profile.is_drafted else []
        boxes = redcap.Checkboxes(sheet.header, layout.forms, layout.positions)
        units = {n: unit for n, unit in layout.units.items() if n in layout.positions}

        self.why_unused = dict.fromkeys(known, "a finding, but no input to odds or warnings")
        self.why_unused |= dict.fromkeys(timed, "a time, which only the care measures use")
        checked = [reader.position for reader in layout.checks]
        self.why_unused |= dict.fromkeys(checked, "only compared with the diagnosis")
        self.why_unused |= dict.fromkeys(boxes.positions, "only shows if boxes were answered")

        coded = layout.positions.union(boxes.positions, find_marks(sheet).values(), self.unnamed)
        admitted = layout.admitted if dates or times or layout.born is not None else None
        others = (layout.site, admitted, layout.born, *units.values())
        coded.update(position for position in others if isinstance(position, int))
        naming = [] if layout.id is None else [layout.id]
        words = self.words = Words.usual(questionnaire)
        self.columns, self.texts = read_columns(
            sheet,
            coded,
            {*self.asked_for.values(), *naming, *layout.time_positions},
            progress,
            rank=lambda text: words.read_truth(text) or 0,
        )
        unread = {layout.admitted} - coded if layout.admitted is not None else set()
        is_unread = unread or (door and not layout.times)
        if naming and is_unread and has_repeats(self.texts[naming[0]].str.strip_chars()):
            layout.times = layout.times or door  # only the days can tell a further stroke
            more = layout.time_positions - self.texts.keys()
            columns, texts = read_columns(sheet, unread, more, progress)
            self.columns, self.texts = self.columns | columns, self.texts | texts
        sheet.release()
        self.flow, self.faults = start_flow(sheet, self.stops)
        # An unreadable cell about the care costs no case its place in an import.
        self.care_faults = self.faults if is_for_care else Faults(sheets=sheet.origin.sheets)
        boxes.fill_blanks(self.columns)
        unanswered = boxes.find_unanswered(self.columns, self.words, layout.missing)
        self.interpreter = Interpreter(
            sheet, self.columns, self.flow, self.faults, unanswered, self.stops
        )
        for position, unit in units.items():
            self.interpreter.add_units(position, unit)
        self.readers = {m.target.name: m.readers for m in layout.findings}

    def read(
        self,
        name: str,
        sha256: str | None,
        repeats_are_visits: bool,
        early_returns: Collection[str] = (),
    ) -> CaseTable:
        """Find which rows make a case, read them, and set aside those that cannot be used."""
        layout, interpreter = self.layout, self.interpreter
        with self.stops:
            drop_repeated_headers(self.sheet, self.columns, self.flow)
        if ages := add_ages(interpreter, layout, self.questionnaire, self.dates or "auto"):
            layout.findings.append(ages)
            self.readers["age"] = ages.readers
        given = None if layout.id is None else self.texts[layout.id]
        groups = RowGroups(interpreter, layout, self.questionnaire, given, repeats_are_visits)
        visits = groups.visits
        self._note_unnamed_columns()
        filter_cases(interpreter, layout, groups.marks, visits)
        drop_children(interpreter, layout, visits)

        cases = self._read_findings(visits)
        labels, methods = self._read_labels(visits), self._read_methods(visits)
        dates = self._read_dates(visits, self.dates or ("auto" if groups.needs_days else None))
        extras = {name: visits.join_texts(self.texts[n]) for name, n in self.asked_for.items()}
        if groups.sites and self.wants_site:
            extras["site"] = groups.sites.cells()
        times = self._read_times(visits)
        groups.keep_first_rows(times.fill_days(dates.days if dates else None), early_returns)
        cases = self._clear_conflicts(cases)
        unread = Faults().table()
        if self.times and not self.is_for_care:
            unread = self.care_faults.table()
            times.notes += _describe_unread(times.refusal, unread)
        if NEEDLE in times.happened:  # even a needle's date alone says so
            is_implied = times.happened[NEEDLE] & (cases[THROMBOLYSED] | cases[REASON] == UNKNOWN)
            cases = cases.updated({THROMBOLYSED: cases[THROMBOLYSED] | is_implied * np.uint8(YES)})
        return CaseTable(
            name=name,
            sha256=sha256,
            flow=self.flow,
            ids=groups.ids,
            own_ids=groups.own_ids,
            cases=cases,
            labels=labels,
            methods=methods,
            row_numbers=self.sheet.row_numbers,
            faults=self.faults.table(),
            layout=layout,
            reading=replace(self._describe(groups), date_order=dates.order if dates else None),
            extras=extras,
            sites=groups.sites,
            admitted=times.fill_days(dates.days if dates else None) if self.dates else None,
            has_times=self.has_times,
            care_faults=unread,
            times=times if self.times else Times(refusal=times.refusal),
        )

    def _note_unnamed_columns(self) -> None:
        """Count one fault for each column that has values but no name."""
        for position in self.unnamed:
            column = self.columns[position]
            rows = np.flatnonzero(column.where(lambda text: bool(text.strip())) & self.flow.kept)
            # Programs number the rows in a first column without a name.
            is_index = position == 0 and len(rows) == len(np.unique(column.index[rows]))
            if len(rows) and not (is_index and len(rows) == np.count_nonzero(self.flow.kept)):
                problem = f"the column has no name, so its values ({len(rows):,}) were not read"
                value = column.texts[column.index[rows[0]]]
                self.faults.add(
                    self.sheet.row_numbers[rows[:1]], f"column {position + 1}", value, problem
                )

    def _read_dates(self, visits: SingleRows, order: DateOrder | None) -> Dates | None:
        with self.stops:
            dates = order and read_admissions(self.interpreter, self.layout, self.words, order)
            return dates and replace(dates, days=visits.join_days(dates.days))
        return None

    def _read_times(self, visits: SingleRows) -> Times:
        layout, words, order = self.layout, self.words, self.times or self.dates or "auto"
        texts = {n: visits.join_texts(self.texts[n]) for n in layout.time_positions}
        cells = {
            name: gather_cells(sources, texts, self.sheet.names, words)
            for name, sources in layout.times.items()
        }

        def is_blank(text: str) -> bool:
            return words.is_unknown(text) or text in layout.missing or words.read_truth(text) == NO

        def read_days() -> Dates | None:
            dates = read_admissions(self.interpreter, layout, words, order)
            return dates and replace(dates, days=visits.join_days(dates.days))

        own_order = layout.date_order if order == "auto" else order
        rows, kept = self.sheet.row_numbers, self.flow.kept
        reader = TimeReader(
            rows, kept, self.care_faults, is_blank, read_days, own_order, layout.time_zone
        )
        try:
            return reader.read(cells)
        except InputError as error:
            return Times(refusal=error)

    def _read_findings(self, visits: SingleRows) -> Cases:
        count = len(self.flow.kept)
        of_care = [*load_vocabulary().care_findings, DESTINATION] if self.times else []
        columns = {
            m.target.name: self.interpreter.read(m, visits.find_bedside_rows(m.target))[0]
            for m in self.layout.findings
            if plain(m.target.name) not in of_care
        }
        if self.layout.coma_scale:
            columns |= self._read_coma_scale(Cases(count, columns), visits)
        for name, codes in columns.items():
            finding = self.questionnaire.findings[name]
            columns[name], conflicts = visits.join_finding(finding, codes, self.flow.kept)
            self.interpreter.note(conflicts, self.readers[name], "this patient's rows disagree")
        care = (m for m in self.layout.findings if plain(m.target.name) in of_care)
        for entry in care:
            columns |= self._read_care(entry, visits)
        return Cases(count, columns)

    def _read_care(self, entry: FindingReader, visits: SingleRows) -> dict[str, Codes]:
        """Read a finding about the care. A column that would stop the reading is left unread."""
        own = replace(self.interpreter, faults=self.care_faults, stops=Stops(goes_on=True))
        codes = own.read(entry, visits.find_bedside_rows(entry.target))[0]
        codes, conflicts = visits.join_finding(entry.target, codes, self.flow.kept)
        own.note(conflicts, entry.readers, "this patient's rows disagree")
        self.layout.notes += [f"Not read: {cause}" for cause in own.stops.causes]
        return {} if own.stops.causes else {entry.target.name: codes}

    def _read_coma_scale(self, cases: Cases, visits: SingleRows) -> dict[str, Codes]:
        """Return the level of consciousness that the scale gives, and its total if exact."""
        finding, scale = self.questionnaire.findings["consciousness"], self.layout.coma_scale
        numbers = self.sheet.numbers_of_labels.get(scale.get("total", -1), {})
        usual = Recoding(finding, self.words, self.layout.missing, numbers_of_labels=numbers)
        rows = visits.find_bedside_rows(finding)
        scored, readers = read_consciousness(
            self.interpreter, self.questionnaire, scale, usual, cases["aphasia"], rows
        )
        codes, conflicts = reconcile(cases[finding.name], scored, usual)
        own = self.readers[finding.name] = [*self.readers.get(finding.name, []), *readers]
        self.interpreter.note(conflicts & rows, own, f"contradict each other on {finding.name}")
        gcs = self.questionnaire.findings.get("gcs")
        if gcs is None or gcs.name in cases.columns:
            return {finding.name: codes}
        self.readers[gcs.name] = readers
        total = read_total(self.interpreter, readers, usual, gcs)
        return {finding.name: codes, gcs.name: total * ~conflicts}

    def _clear_conflicts(self, cases: Cases) -> Cases:
        """Believe neither of two answers that contradict each other."""
        for conflict in list(self.questionnaire.conflicts(cases)):
            readers: list[ColumnReader] = [
                reader
                for name, own in self.readers.items()
                if name in conflict.findings
                for reader in own
            ]
            self.interpreter.note(conflict.rows, readers, conflict.reason)
            cases = cases.updated(
                {name: cases[name] * ~conflict.rows for name in conflict.findings}
            )
        return cases

    def _read_labels(self, visits: SingleRows) -> Codes:
        if (entry := self.layout.diagnosis) is None:
            return np.zeros(len(self.flow.kept), np.uint8)
        rows = visits.of_this_stroke
        own, unreadable = read_diagnosis(self.interpreter, entry, rows)
        labels, conflicts = visits.join_diagnosis(entry.target, own, self.flow.kept)
        problem = "this patient may have had several strokes, and the rows do not tell them apart"
        self.interpreter.note(visits.unclear, entry.readers, problem)
        disagreeing = conflicts & (own != UNKNOWN) & rows
        self.interpreter.note(disagreeing, entry.readers, "this patient's rows disagree")
        unreadable = visits.widen_to_cases(unreadable & rows | conflicts)
        unreadable |= visits.widen_to_patients(visits.unclear)
        if self.is_for_care:
            return labels * ~unreadable
        is_open = (labels == UNKNOWN) & ~unreadable & rows
        self.layout.notes += describe_untyped_strokes(self.interpreter, entry, is_open)
        self.flow.drop(unreadable, "unreadable", "unreadable diagnosis")
        for check in self.layout.checks:
            check_diagnosis(self.interpreter, entry, check, labels, rows)
        return labels

    def _read_methods(self, visits: SingleRows) -> Codes:
        if (entry := self.layout.method) is None:
            return np.zeros(len(self.flow.kept), np.uint8)
        methods, unreadable = self.interpreter.read(entry)
        unreadable = visits.widen_to_cases(unreadable & self.flow.kept)
        methods = visits.join_methods(methods * self.flow.kept, get_clinical_code())
        self.flow.drop(unreadable, "unreadable", "unreadable confirmed_by")
        return methods

    def _describe(self, groups: RowGroups) -> Reading:
        """Return what each column gave, or why it was not used."""
        sheet, layout = self.sheet, self.layout
        gives: dict[int | None, list[str]] = defaultdict(list)
        for entry in layout.entries:
            for reader in entry.readers:
                gives[reader.position].append(entry.target.name)
            for reader in entry.unknown_if:
                gives[reader.position].append(f"whether {entry.target.name} is known")
        others = [
            ("id", layout.id),
            ("site", layout.site),
            ("admitted", layout.admitted),
            *(("consciousness", position) for position in layout.coma_scale.values()),
            *(("gcs", n) for n in layout.coma_scale.values() if "gcs" in self.readers),
            *(("keep", reader.position) for reader in layout.keep),
            *groups.marks.items(),
            *(("units", n) for n in layout.units.values() if isinstance(n, int)),
            ("age", layout.born),
            *((name, n) for name, own in layout.times.items() for s in own for n in s.positions),
            *self.asked_for.items(),
        ]
        for use, position in others:
            gives[position].append(use)
        columns = []
        usual = "not mapped by the profile" if layout.name else "its name is not known"
        for n, name in enumerate(sheet.names):
            full_name, own = sheet.write_full_name(n), list(dict.fromkeys(gives[n]))
            if n in layout.left_out and n not in layout.positions:
                columns.append(ColumnUse(full_name, [], layout.left_out[n], None, full_name))
            else:
                why = None if own else self.why_unused.get(n, usual if name else "it has no name")
                columns.append(ColumnUse(name, own, None, why, full_name))
        values, visits = self.interpreter.values_read, groups.visits
        for read in values:
            if read.finding.name in visits.rows_set_aside:
                read.blanked[SET_ASIDE] = visits.rows_set_aside[read.finding.name]
        used, set_aside = dict(visits.used), dict(visits.set_aside)
        return Reading(sheet.origin, columns, values, used, set_aside, groups.shared_ids)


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
