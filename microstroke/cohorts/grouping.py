"""Says which rows of a table make one case, and what each case is called."""

from collections.abc import Collection, Iterable

import numpy as np
import polars as pl

from microstroke.cohorts.admissions import number_further_strokes
from microstroke.cohorts.dates import Days
from microstroke.cohorts.filters import filter_visits
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.intake import Intake, drop_zeros, has_repeats
from microstroke.cohorts.redcap_events import find_marks, holds_timepoints
from microstroke.cohorts.same_patient import WHO
from microstroke.cohorts.visits import Visits
from microstroke.cohorts.vocabulary import load_vocabulary, plain
from microstroke.file_formats.columns import Column
from microstroke.file_formats.csv_writer import unguard_formulas
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.site import simplify_site

MOST_SUMMARY_ROWS = 20


class RowGroups:
    """Groups a sheet's rows into cases, by their ids, sites and events.

    Where a case has several rows, it gives the intake the `visits` that join their values.
    """

    def __init__(self, intake: Intake) -> None:
        repeats_are_cases = intake.request.repeats_are_cases
        self._intake, self._layout, self._flow = intake, intake.layout, intake.flow
        given = None if intake.layout.id is None else intake.texts[intake.layout.id]
        unknown = intake.questionnaire.words["unknown"]
        self._sent_ids = name_cases(given, intake.sheet, unknown)
        self.ids = self.own_ids = _respell_ids(self._sent_ids, intake)
        drop_summary_rows(self.ids, self._flow)
        repeats = given is not None and has_repeats(self.ids)
        self.marks = find_marks(intake.sheet)
        is_long = given is not None and bool(self.marks)
        if (timepoint := self.marks.pop("timepoint", None)) is not None:
            texts = intake.columns[timepoint].texts
            is_long = not repeats_are_cases and holds_timepoints(texts, repeats)
            self.marks = {"event": timepoint} if is_long else {}
        is_chosen = filter_visits(intake, self.marks)
        self.sites, self.shared_ids = _read_sites(intake), 0
        if repeats:
            self.sites = self.sites and _fill_sites(self.ids, self.sites)
            self._separate_sites(is_long)
        self._may_repeat = repeats and not repeats_are_cases
        if is_long:
            with intake.stops:
                self._join_visits(is_chosen)

    @property
    def needs_days(self) -> bool:
        """Whether an id is repeated, so that only the days can tell a further stroke."""
        return self._may_repeat and has_repeats(self.ids.filter(self._flow.kept))

    def keep_first_rows(self, days: Days | None) -> None:
        """Leave one row for each stroke, once the values have been read and joined."""
        later = self._intake.visits.find_later_rows(self._flow.kept)
        self._flow.drop(later, "duplicate", "joined to the patient's first row")
        if self._may_repeat and has_repeats(self.ids):
            if days is not None:
                kept, returns = self._flow.kept, self._intake.request.early_returns
                endings = number_further_strokes(self.ids, days, kept, self._describe, returns)
                self.ids, self.own_ids = self.ids + endings, self.own_ids + endings
            kept, repeated = self._flow.kept, np.zeros(len(self.ids), np.bool_)
            repeated[kept] = ~self.ids.filter(kept).is_first_distinct().to_numpy()
            self._drop_repeated(repeated)

    def _describe(self, row: int) -> dict[str, str]:
        """Read one row's age and sex."""
        found = {}
        for entry in (own for own in self._layout.findings if own.target.name in WHO):
            for mapped in entry.columns:
                column = self._intake.columns[mapped.position]
                if code := mapped.read_or_none(column.distinct[int(column.index[row])]):
                    found[entry.target.name] = entry.target.write(code)
        return found

    def _separate_sites(self, is_long: bool) -> None:
        """Make `own_ids` unique within their site and `ids` in the table, and count the shared."""
        kept, sites = self._flow.kept, self.sites
        if is_long:
            # A patient who is moved has rows at two sites, but no event twice.
            marks = (self._intake.columns[position].index for position in self.marks.values())
            rows = pl.DataFrame({str(n): own for n, own in enumerate([self.ids, *marks])})
            if not rows.filter(kept).is_duplicated().any():
                return
        if sheets := _find_sheets(self._intake.sheet):
            self.own_ids, self.shared_ids = _separate_shared_ids(self.ids, sheets, kept, sites)
        own = self.own_ids
        self.ids, at_sites = _separate_shared_ids(own, sites, kept) if sites else (own, 0)
        self.shared_ids += at_sites

    def _join_visits(self, is_chosen: bool) -> None:
        """Make one case of a patient's rows, by their events and forms."""
        layout, columns, words = self._layout, self._intake.columns, self._intake.words

        def find_filled(positions: Collection[int]) -> Mask:
            filled = np.zeros(len(self.ids), np.bool_)
            for position in positions:
                filled |= columns[position].where(lambda text: not words.is_unknown(text))
            return filled

        lasting, scale = load_vocabulary().lasting_findings, layout.coma_scale.values()
        read = [(plain(own.target.name), n) for own in layout.findings for n in own.positions]
        signs = find_filled([*scale, *(n for name, n in read if name not in lasting)])
        filled = {
            "sign": signs,
            "findings": signs | find_filled([n for name, n in read if name in lasting]),
            "diagnosis": find_filled(layout.diagnosis.positions if layout.diagnosis else []),
        }
        marks = {mark: columns[position] for mark, position in self.marks.items()}
        visits = Visits(self.ids, marks, self._flow.kept, filled, is_chosen)
        self._drop_repeated(visits.repeated)
        self.own_ids += visits.ids.str.strip_prefix(self.ids)  # the number of a further stroke
        self.ids, self._intake.visits, self._may_repeat = visits.ids, visits, False
        self.sites = self.sites and Column.of(visits.join_texts(self.sites.cells()))

    def _drop_repeated(self, rows: Mask) -> None:
        sheet, problem = self._intake.sheet, "repeats an earlier row's id"
        column = sheet.names[self._layout.id or 0]
        self._intake.faults.add(
            sheet.row_numbers[rows], column, self._sent_ids.filter(rows), problem
        )
        self._flow.drop(rows, "duplicate", "repeated id")


def name_cases(given: pl.Series | None, sheet: Sheet, unknown_words: Iterable[str]) -> pl.Series:
    """Return each row's id. Without one it is known by its place among the data rows."""
    if given is not None:
        given = given.str.strip_chars()
        absent = given.is_in(
            [f(word) for word in unknown_words for f in (str, str.upper, str.title)]
        )
        if not absent.any():
            return given
    skipped = np.searchsorted(list(sheet.malformed), sheet.row_numbers)
    numbers = pl.Series(np.arange(1, len(skipped) + 1) + skipped).cast(pl.String)
    return numbers if given is None else given.zip_with(~absent, "row " + numbers)


def _respell_ids(ids: pl.Series, intake: Intake) -> pl.Series:
    """Give 0017 and 17 one spelling where they share a site and a day."""
    columns, layout = intake.columns, intake.layout
    if layout.admitted is None or layout.admitted not in columns:
        return ids
    if not (ids.str.starts_with("0").any() and has_repeats(bare := drop_zeros(ids))):
        return ids
    rows = pl.DataFrame({"id": ids, "bare": bare, "day": columns[layout.admitted].index})
    rows = rows.with_columns(site=0 if layout.site is None else columns[layout.site].index)
    first = pl.col("id").first().over("bare", "day", "site")
    return rows.select(pl.when(pl.col("day") > 0).then(first).otherwise("id")).to_series()


def _fill_sites(ids: pl.Series, sites: Column) -> Column:
    """Give a row without a site that of another row with its id: an empty cell is no other site."""
    if sites.index.all():
        return sites
    rows = pl.DataFrame({"id": ids, "site": sites.index})
    known = pl.when(pl.col("site") > 0).then("site").forward_fill().backward_fill()
    return Column(sites.distinct, rows.select(known.over("id").fill_null(0)).to_series().to_numpy())


def _find_sheets(sheet: Sheet) -> Column | None:
    """Return each row's sheet, if the table has several."""
    if len(starts := sheet.origin.sheets) < 2:
        return None
    places = np.searchsorted(list(starts.values()), sheet.row_numbers)
    return Column(pl.Series(["", *starts]), places.astype(np.uint32))


def _separate_shared_ids(
    ids: pl.Series, scopes: Column, kept: Mask, within: Column | None = None
) -> tuple[pl.Series, int]:
    """Write as `North/17` the ids that scopes share `within` one site, and count those ids."""
    keys = ids.hash().to_numpy() + (within.index if within else 0)
    order = np.flatnonzero(kept)
    order = order[keys[order].argsort()]
    keys, own = keys[order], scopes.index[order]
    is_same = keys[1:] == keys[:-1]
    runs, is_shared = np.r_[0, np.cumsum(~is_same)], np.zeros(len(order) + 1, np.bool_)
    is_shared[runs[1:][is_same & (own[1:] != own[:-1])]] = True
    if not is_shared.any():
        return ids, 0
    prefixes = np.zeros_like(scopes.index)
    prefixes[order] = own * is_shared[runs]
    texts = (scopes.distinct + "/").scatter(0, "")
    return texts.gather(prefixes) + ids, int(np.count_nonzero(is_shared))


def drop_summary_rows(ids: pl.Series, flow: Flow) -> None:
    """Set aside a line such as "Total" or "Mean" under a table."""
    last = [plain(text) in load_vocabulary().summary_ids for text in ids.tail(MOST_SUMMARY_ROWS)]
    if any(last):
        flow.drop(np.pad(last, (len(ids) - len(last), 0)), "filtered", "summary row")


def _read_sites(intake: Intake) -> Column | None:
    """Return each row's site. Another spelling does not make another, and "" is none."""
    layout, unknown = intake.layout, intake.questionnaire.words["unknown"]
    if layout.site is None:
        named = Column(pl.Series(["", layout.site_name]), np.ones(len(intake.flow.kept), np.uint8))
        return named if layout.site_name else None
    column = intake.columns[layout.site]
    texts = column.distinct
    texts = unguard_formulas(texts) if intake.sheet.guards_formulas else texts
    texts = texts.str.replace_all(r"[\s\x00]+", " ").str.strip_chars()
    # Two letters, such as NI or ND, may well be a site's code.
    known = ["" if len(text) != 2 and text.lower() in unknown else text for text in texts]
    names = pl.DataFrame({"name": known}, {"name": pl.String})
    # The commonest spelling stands for the others.
    keys = pl.Series([simplify_site(name) for name in names["name"]], dtype=pl.String)
    names = names.with_columns(key=keys, rows=np.bincount(column.index, minlength=len(texts)))
    usual = pl.col("name").sort_by("rows", "name", descending=[True, False]).first()
    own = names.select(usual.over("key")).to_series()
    return column.renamed(own.replace("", layout.site_name))
