"""Says which rows of a table make one case, and what each case is called."""

from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.admissions import number_further_strokes, read_sites
from microstroke.cohorts.column_readers import Layout
from microstroke.cohorts.dates import Days
from microstroke.cohorts.filters import filter_visits
from microstroke.cohorts.ids import (
    drop_summary_rows,
    fill_sites,
    find_sheets,
    has_repeats,
    name_cases,
    separate_shared_ids,
)
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.recoding import Words
from microstroke.cohorts.redcap_events import holds_timepoints
from microstroke.cohorts.same_patient import WHO
from microstroke.cohorts.visits import SingleRows, Visits
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.questionnaire import Questionnaire


def find_marks(sheet: Sheet) -> dict[str, int]:
    """Return the columns that may tell a patient's rows apart: REDCap's, or else a timepoint."""
    known = load_vocabulary().timepoint_columns
    timepoints = [n for n, name in enumerate(sheet.header) if plain(name) in known]
    marks = redcap.find_row_marks(sheet.header)
    return {"timepoint": timepoints[0]} if timepoints and not marks else marks


class RowGroups:
    """Groups a sheet's rows into cases, by the `given` ids, the sites and the events.

    Its `visits` then join the values of each group. If `repeats_are_visits`, a repeated id is a
    case of its own, and no duplicate.
    """

    def __init__(
        self,
        interpreter: Interpreter,
        layout: Layout,
        questionnaire: Questionnaire,
        given: pl.Series | None,
        repeats_are_visits: bool,
    ) -> None:
        self._interpreter, self._layout, self._flow = interpreter, layout, interpreter.flow
        unknown = questionnaire.words["unknown"]
        self.ids = self.own_ids = self._sent_ids = name_cases(given, interpreter.sheet, unknown)
        drop_summary_rows(self.ids, self._flow)
        repeats = given is not None and has_repeats(self.ids)
        self.marks = find_marks(interpreter.sheet)
        is_long = given is not None and bool(self.marks)
        if (timepoint := self.marks.pop("timepoint", None)) is not None:
            texts = interpreter.columns[timepoint].texts
            is_long = not repeats_are_visits and holds_timepoints(texts, repeats)
            self.marks = {"event": timepoint} if is_long else {}
        is_chosen = filter_visits(interpreter, layout, self.marks)
        self.sites, self.shared_ids = read_sites(interpreter, layout, unknown), 0
        if repeats:
            self.sites = self.sites and fill_sites(self.ids, self.sites)
            self._separate_sites(is_long)
        self.visits = SingleRows(len(self.ids))
        self._may_repeat = repeats and not repeats_are_visits
        if is_long:
            with interpreter.stops:
                self._join_visits(Words.usual(questionnaire), is_chosen)

    @property
    def needs_days(self) -> bool:
        """Whether an id is repeated, so that only the days can tell a further stroke."""
        return self._may_repeat and has_repeats(self.ids.filter(self._flow.kept))

    def keep_first_rows(self, days: Days | None, early_returns: Collection[str]) -> None:
        """Leave one row for each stroke, once the values have been read and joined."""
        later = self.visits.find_later_rows(self._flow.kept)
        self._flow.drop(later, "duplicate", "joined to the patient's first row")
        if self._may_repeat and has_repeats(self.ids):
            if days is not None:
                endings = number_further_strokes(
                    self.ids, days, self._flow.kept, self._describe, early_returns
                )
                self.ids, self.own_ids = self.ids + endings, self.own_ids + endings
            kept, repeated = self._flow.kept, np.zeros(len(self.ids), np.bool_)
            repeated[kept] = ~self.ids.filter(kept).is_first_distinct().to_numpy()
            self._drop_repeated(repeated)

    def _describe(self, row: int) -> dict[str, str]:
        """Read one row's age and sex."""
        found = {}
        for entry in (own for own in self._layout.findings if own.target.name in WHO):
            for reader in entry.readers:
                column = self._interpreter.columns[reader.position]
                if code := reader.read_or_none(column.distinct[int(column.index[row])]):
                    found[entry.target.name] = entry.target.write(code)
        return found

    def _separate_sites(self, is_long: bool) -> None:
        """Make `own_ids` unique within their site and `ids` in the table, and count the shared."""
        kept, sites = self._flow.kept, self.sites
        if is_long:
            # A patient who is moved has rows at two sites, but no event twice.
            marks = (self._interpreter.columns[position].index for position in self.marks.values())
            rows = pl.DataFrame({str(n): own for n, own in enumerate([self.ids, *marks])})
            if not rows.filter(kept).is_duplicated().any():
                return
        if sheets := find_sheets(self._interpreter.sheet):
            self.own_ids, self.shared_ids = separate_shared_ids(self.ids, sheets, kept, sites)
        own = self.own_ids
        self.ids, at_sites = separate_shared_ids(own, sites, kept) if sites else (own, 0)
        self.shared_ids += at_sites

    def _join_visits(self, words: Words, is_chosen: bool) -> None:
        layout, columns = self._layout, self._interpreter.columns

        def find_filled(positions: Collection[int]) -> Mask:
            filled = np.zeros(len(self.ids), np.bool_)
            for position in positions:
                filled |= columns[position].where(lambda text: not words.is_unknown(text))
            return filled

        lasting, scale = load_vocabulary().lasting_findings, layout.coma_scale.values()
        read = [(plain(f.target.name), own.position) for f in layout.findings for own in f.readers]
        labels = layout.diagnosis.readers if layout.diagnosis else []
        signs = find_filled([*scale, *(n for name, n in read if name not in lasting)])
        filled = {
            "sign": signs,
            "findings": signs | find_filled([n for name, n in read if name in lasting]),
            "diagnosis": find_filled([reader.position for reader in labels]),
        }
        marks = {mark: columns[position] for mark, position in self.marks.items()}
        visits = Visits(self.ids, marks, self._flow.kept, filled, is_chosen)
        self._drop_repeated(visits.repeated)
        self.own_ids += visits.ids.str.strip_prefix(self.ids)  # the number of a further stroke
        self.ids, self.visits, self._may_repeat = visits.ids, visits, False
        self.sites = self.sites and Column.of(visits.join_texts(self.sites.cells()))

    def _drop_repeated(self, rows: Mask) -> None:
        sheet, problem = self._interpreter.sheet, "repeats an earlier row's id"
        column = sheet.names[self._layout.id or 0]
        self._interpreter.faults.add(
            sheet.row_numbers[rows], column, self._sent_ids.filter(rows), problem
        )
        self._flow.drop(rows, "duplicate", "repeated id")
