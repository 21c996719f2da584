"""Reads a sheet into cases, accounting for every row."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.admissions import read_admissions, read_sites
from microstroke.cohorts.column_readers import ColumnReader, Layout
from microstroke.cohorts.coma_scale import read_consciousness, read_total, reconcile
from microstroke.cohorts.dates import DateOrder, Dates, Days
from microstroke.cohorts.diagnosis_columns import check_diagnosis, read_diagnosis
from microstroke.cohorts.filters import (
    drop_children,
    drop_repeated_headers,
    filter_cases,
    filter_visits,
)
from microstroke.cohorts.flow import Flow, Stops, start_flow
from microstroke.cohorts.ids import (
    drop_summary_rows,
    fill_sites,
    find_sheets,
    has_repeats,
    name_cases,
    separate_shared_ids,
)
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.layouts import Need, open_with_layout, suggest_profile
from microstroke.cohorts.methods import get_clinical_code
from microstroke.cohorts.plain_layout import ColumnNames
from microstroke.cohorts.reading import ColumnUse, Reading
from microstroke.cohorts.recoding import Recoding, Words
from microstroke.cohorts.redcap_events import holds_timepoints
from microstroke.cohorts.redcap_rows import Visits
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column, Progress, read_columns
from microstroke.file_formats.sheet import Rows, Sheet
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes, Mask
from microstroke.knowledge.findings import Finding
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import LABEL_NAMES

SET_ASIDE = "set aside by event or form"


@dataclass(frozen=True)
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

    @property
    def unused_columns(self) -> list[str]:
        return list(dict.fromkeys(c.name for c in self.reading.columns if c.name and not c.gives))

    @property
    def notes(self) -> list[str]:
        return [*self.layout.notes, *self.reading.notes]


def read_case_table(
    file: TableFile,
    questionnaire: Questionnaire,
    *,
    wanted: Collection[str],
    profile: str | None = None,
    extras: Collection[str] = (),
    diagnosis: Need = "required",
    visits: bool = False,
    dates: DateOrder | None = None,
    progress: Progress = lambda done, total: None,
    stops: Stops | None = None,
) -> CaseTable:
    """Read the `wanted` findings of a file, and those of the `extras` columns that it has.

    With `visits`, a repeated id is another visit and no duplicate. Admission dates are read only
    if `dates` gives their order, or "auto", so that they neither slow nor stop other work.
    """
    sheet, layout = open_with_layout(file, questionnaire, profile, diagnosis, stops)
    try:
        reader = CaseReader(sheet, layout, questionnaire, wanted, extras, progress, stops, dates)
        return reader.read(file.path.name, file.sha256, visits)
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
    ) -> None:
        self.stops, known = stops or Stops(), layout.positions
        layout = replace(
            layout,
            findings=[entry for entry in layout.findings if entry.target.name in wanted],
            coma_scale=layout.coma_scale if "consciousness" in wanted else {},
        )
        self.sheet, self.layout, self.questionnaire = sheet, layout, questionnaire
        names = [plain(name) for name in sheet.header]
        self.asked_for = {name: names.index(plain(name)) for name in extras if plain(name) in names}
        self.dates, self.wants_site = dates, "site" in extras
        timepoints = [
            n for n, name in enumerate(names) if name in load_vocabulary().timepoint_columns
        ]
        self.timepoint = timepoints[0] if timepoints else None
        self.marks = {} if layout.id is None else redcap.find_row_marks(sheet.header)
        # With a profile, every column that is not mapped is left out on purpose.
        self.unnamed = [] if layout.name else sheet.find_unnamed()
        boxes = redcap.Checkboxes(sheet.header, layout.forms, layout.positions)

        self.why_unused = dict.fromkeys(known, "a finding, but no input to odds or warnings")
        checked = [reader.position for reader in layout.checks]
        self.why_unused |= dict.fromkeys(checked, "only compared with the diagnosis")
        self.why_unused |= dict.fromkeys(boxes.positions, "only shows if boxes were answered")

        coded = layout.positions.union(boxes.positions, self.marks.values(), self.unnamed)
        placing = (layout.site, layout.admitted if dates else None, self.timepoint)
        coded.update(position for position in placing if position is not None)
        naming = [] if layout.id is None else [layout.id]
        words = self.words = Words.usual(questionnaire)
        self.columns, self.texts = read_columns(
            sheet,
            coded,
            {*self.asked_for.values(), *naming},
            progress,
            rank=lambda text: words.read_truth(text) or 0,
        )
        sheet.release()
        self.flow, self.faults = start_flow(sheet, self.stops)
        unanswered = boxes.find_unanswered(self.columns, self.words, layout.missing)
        self.interpreter = Interpreter(
            sheet, self.columns, self.flow, self.faults, unanswered, self.stops
        )
        self.visits: Visits | None = None
        self.readers = {m.target.name: m.readers for m in layout.findings}

    def read(self, name: str, sha256: str | None, repeats_are_visits: bool) -> CaseTable:
        """Read every row as a case, and set aside those that cannot be used."""
        layout, flow = self.layout, self.flow
        given = None if layout.id is None else self.texts[layout.id]
        ids = name_cases(given, self.sheet, self.questionnaire.words["unknown"])
        with self.stops:
            drop_repeated_headers(self.sheet, self.columns, flow)
        drop_summary_rows(ids, flow)
        self._note_unnamed_columns()
        repeats = given is not None and has_repeats(ids)
        timepoint = None if self.marks or repeats_are_visits else self.timepoint
        if timepoint is not None and holds_timepoints(self.columns[timepoint].texts, repeats):
            self.marks = {"event": timepoint}
        filters = redcap.find_row_marks(self.sheet.header) | self.marks
        is_chosen = filter_visits(self.interpreter, layout, filters)
        sites = read_sites(self.interpreter, layout, self.questionnaire.words["unknown"])
        sites = fill_sites(ids, sites) if repeats and sites else sites
        own_ids, ids, shared_ids = self._separate_sites(ids, sites) if repeats else (ids, ids, 0)
        if self.marks:
            with self.stops:
                self.visits = self._find_visits(ids, is_chosen)
        if self.visits:
            self._drop_repeated(self.visits.repeated, ids)
            own_ids += self.visits.ids.str.strip_prefix(ids)  # the number of a further stroke
            ids = self.visits.ids
        filter_cases(self.interpreter, layout, filters, self.visits)
        drop_children(self.interpreter, layout, self.visits)

        cases = self._read_findings(len(ids))
        labels, methods = self._read_labels(), self._read_methods()
        extras = {name: self.texts[position] for name, position in self.asked_for.items()}
        dates = self._read_dates()
        if self.visits:
            extras = {name: self.visits.join_texts(texts) for name, texts in extras.items()}
            sites = sites and Column.of(self.visits.join_texts(sites.cells()))
            later = self.visits.find_later_rows(flow.kept)
            flow.drop(later, "duplicate", "joined to the patient's first row")
        if sites and self.wants_site:
            extras["site"] = sites.cells()
        cases = self._clear_conflicts(cases)
        if repeats and not (self.visits or repeats_are_visits) and has_repeats(ids):
            repeated = np.zeros(len(ids), np.bool_)
            repeated[flow.kept] = ~ids.filter(flow.kept).is_first_distinct().to_numpy()
            self._drop_repeated(repeated, ids)
        return CaseTable(
            name=name,
            sha256=sha256,
            flow=flow,
            ids=ids,
            own_ids=own_ids,
            cases=cases,
            labels=labels,
            methods=methods,
            row_numbers=self.sheet.row_numbers,
            faults=self.faults.table(),
            layout=layout,
            reading=replace(self._describe(shared_ids), date_order=dates.order if dates else None),
            extras=extras,
            sites=sites,
            admitted=dates.days if dates else None,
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

    def _read_dates(self) -> Dates | None:
        with self.stops:
            dates = self.dates and read_admissions(
                self.interpreter, self.layout, self.words, self.dates
            )
            if dates and self.visits:
                return replace(dates, days=self.visits.join_days(dates.days))
            return dates
        return None

    def _separate_sites(
        self, ids: pl.Series, sites: Column | None
    ) -> tuple[pl.Series, pl.Series, int]:
        """Return ids that are unique within their site, then in the table, and count the shared."""
        if self.marks:
            # A patient who is moved has rows at two sites, but no event twice.
            marks = (self.columns[position].index for position in self.marks.values())
            rows = pl.DataFrame({str(n): own for n, own in enumerate([ids, *marks])})
            if not rows.filter(self.flow.kept).is_duplicated().any():
                return ids, ids, 0
        kept, sheets = self.flow.kept, find_sheets(self.sheet)
        own, on_sheets = separate_shared_ids(ids, sheets, kept, sites) if sheets else (ids, 0)
        ids, at_sites = separate_shared_ids(own, sites, kept) if sites else (own, 0)
        return own, ids, on_sheets + at_sites

    def _find_visits(self, ids: pl.Series, is_chosen: bool) -> Visits:
        def find_filled(positions: Collection[int]) -> Mask:
            filled = np.zeros(len(ids), np.bool_)
            for position in positions:
                filled |= self.columns[position].where(lambda text: not self.words.is_unknown(text))
            return filled

        lasting, scale = load_vocabulary().lasting_findings, self.layout.coma_scale.values()
        columns = [(name, reader.position) for name, own in self.readers.items() for reader in own]
        labels = self.layout.diagnosis.readers if self.layout.diagnosis else []
        signs = find_filled([*scale, *(n for name, n in columns if plain(name) not in lasting)])
        filled = {
            "sign": signs,
            "findings": signs | find_filled([n for name, n in columns if plain(name) in lasting]),
            "diagnosis": find_filled([reader.position for reader in labels]),
        }
        marks = {mark: self.columns[position] for mark, position in self.marks.items()}
        return Visits(ids, marks, self.flow.kept, filled, is_chosen)

    def _drop_repeated(self, rows: Mask, ids: pl.Series) -> None:
        column = self.sheet.names[self.layout.id or 0]
        numbers = self.sheet.row_numbers[rows]
        self.faults.add(numbers, column, ids.filter(rows), "repeats an earlier row's id")
        self.flow.drop(rows, "duplicate", "repeated id")

    def _read_findings(self, count: int) -> Cases:
        columns = {
            m.target.name: self.interpreter.read(m, self._find_bedside_rows(m.target))[0]
            for m in self.layout.findings
        }
        if self.layout.coma_scale:
            columns |= self._read_coma_scale(Cases(count, columns))
        for name, codes in columns.items() if self.visits else ():
            assert self.visits
            finding = self.questionnaire.findings[name]
            columns[name], conflicts = self.visits.join_finding(finding, codes, self.flow.kept)
            self.interpreter.note(conflicts, self.readers[name], "this patient's rows disagree")
        return Cases(count, columns)

    def _find_bedside_rows(self, finding: Finding) -> Mask:
        return self.visits.find_bedside_rows(finding) if self.visits else self.flow.kept

    def _read_coma_scale(self, cases: Cases) -> dict[str, Codes]:
        """Return the level of consciousness that the scale gives, and its total if exact."""
        finding, scale = self.questionnaire.findings["consciousness"], self.layout.coma_scale
        numbers = self.sheet.numbers_of_labels.get(scale.get("total", -1), {})
        usual = Recoding(finding, self.words, self.layout.missing, numbers_of_labels=numbers)
        rows = self._find_bedside_rows(finding)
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

    def _read_labels(self) -> Codes:
        entry, visits = self.layout.diagnosis, self.visits
        if entry is None:
            return np.zeros(len(self.flow.kept), np.uint8)
        rows = visits.of_this_stroke if visits else self.flow.kept
        labels, unreadable = read_diagnosis(self.interpreter, entry, rows)
        if visits:
            has_label, unreadable = (labels != UNKNOWN) & rows, unreadable & rows
            labels, conflicts = visits.join_diagnosis(entry.target, labels, self.flow.kept)
            problem = (
                "this patient may have had several strokes, and the rows do not tell them apart"
            )
            self.interpreter.note(visits.unclear, entry.readers, problem)
            self.interpreter.note(
                conflicts & has_label, entry.readers, "this patient's rows disagree"
            )
            unreadable = visits.widen_to_cases(unreadable | conflicts) | visits.widen_to_patients(
                visits.unclear
            )
        self.flow.drop(unreadable, "unreadable", "unreadable diagnosis")
        for check in self.layout.checks:
            check_diagnosis(self.interpreter, entry, check, labels, rows)
        return labels

    def _read_methods(self) -> Codes:
        entry, visits = self.layout.method, self.visits
        if entry is None:
            return np.zeros(len(self.flow.kept), np.uint8)
        methods, unreadable = self.interpreter.read(entry)
        if visits:
            unreadable = visits.widen_to_cases(unreadable & self.flow.kept)
            methods = visits.join_methods(methods * self.flow.kept, get_clinical_code())
        self.flow.drop(unreadable, "unreadable", "unreadable confirmed_by")
        return methods

    def _describe(self, shared_ids: int) -> Reading:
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
            *self.marks.items(),
            *self.asked_for.items(),
        ]
        for use, position in others:
            gives[position].append(use)
        columns = []
        usual = "not mapped by the profile" if layout.name else "its name is not known"
        for n, name in enumerate(sheet.names):
            full_name, own = sheet.write_full_name(n), list(dict.fromkeys(gives[n]))
            if n in layout.left_out:
                columns.append(ColumnUse(full_name, [], layout.left_out[n], None, full_name))
            else:
                why = None if own else self.why_unused.get(n, usual if name else "it has no name")
                columns.append(ColumnUse(name, own, None, why, full_name))
        used, set_aside = (self.visits.used, self.visits.set_aside) if self.visits else ({}, {})
        values = self.interpreter.values_read
        for read in values:
            if self.visits and read.finding.name in self.visits.rows_set_aside:
                read.blanked[SET_ASIDE] = self.visits.rows_set_aside[read.finding.name]
        return Reading(sheet.origin, columns, values, dict(used), dict(set_aside), shared_ids)


def write_labels(labels: Codes) -> pl.Series:
    """Return the labels' names, null where there is no diagnosis."""
    return pl.Series([LABEL_NAMES.get(code) if code else None for code in range(256)]).gather(
        labels
    )
