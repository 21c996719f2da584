"""Holds a sheet while it is read, and turns its columns of text into codes."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts import redcap
from microstroke.cohorts.flow import NO_ROWS, Stops, start_flow
from microstroke.cohorts.layout import Layout, MappedColumn, MappedFinding, Request
from microstroke.cohorts.patterns import read_number
from microstroke.cohorts.reading import ValuesRead
from microstroke.cohorts.recoding import UNREADABLE, YES, Words
from microstroke.cohorts.redcap_events import find_marks
from microstroke.cohorts.visits import SingleRows
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column, Progress, read_columns
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questionnaire import Questionnaire

FEW_TYPOS = 4
MOST_CODES = 100  # a column with more different values than this is not a column of codes
UNANSWERED = "as it was not answered"
NEEDS_PROFILE = "Say what its values mean in a profile."


class Intake:
    """One sheet while it is read: its columns, the rows still kept, and all that was noticed."""

    def __init__(
        self,
        sheet: Sheet,
        whole: Layout,
        questionnaire: Questionnaire,
        request: Request,
        stops: Stops,
        progress: Progress = lambda done, total: None,
    ) -> None:
        """Load the columns that the requested part of a layout needs, and let go of the file."""
        self.sheet, self.whole, self.request, self.stops = sheet, whole, request, stops
        self.questionnaire, self.words = questionnaire, Words.usual(questionnaire)
        self.layout = layout = whole.narrow(request)
        self.names = list(sheet.names)  # with those of any columns that are added
        header = [plain(name) for name in sheet.header]
        self.extras = {n: header.index(plain(n)) for n in request.extras if plain(n) in header}
        self.boxes = redcap.Checkboxes(sheet.header, layout.forms, layout.positions)
        # In a profile that was written by hand, every column that is not mapped is left on purpose.
        self.unnamed = sheet.find_unnamed() if layout.profile and layout.profile.is_drafted else []
        units = {n: unit for n, unit in layout.units.items() if n in layout.positions}
        self.columns, self.texts = self._load(units.values(), progress)
        sheet.release()
        self.flow, self.faults = start_flow(sheet, stops)
        self.boxes.fill_blanks(self.columns)
        # The cells that only look like answers.
        self.unanswered = self.boxes.find_unanswered(self.columns, self.words, layout.missing)
        for position, unit in units.items():
            self._add_units(position, unit)
        self.visits = SingleRows(len(self.flow.kept))  # until the rows are grouped
        self.values_read: list[ValuesRead] = []
        self.sources: dict[str, list[int]] = {}  # finding -> the columns that gave it

    def _load(
        self, units: Iterable[int | str], progress: Progress
    ) -> tuple[dict[int, Column], dict[int, pl.Series]]:
        """Return the columns that become codes, and those that are kept as they are written."""
        sheet, layout, door = self.sheet, self.layout, self.whole.door
        needs_days = self.request.dates or self.request.times or layout.born is not None
        others = (layout.site, layout.admitted if needs_days else None, layout.born, *units)
        coded = layout.positions.union(
            self.boxes.positions, find_marks(sheet).values(), self.unnamed
        )
        coded.update(position for position in others if isinstance(position, int))
        naming = [] if layout.id is None else [layout.id]
        verbatim = {*self.extras.values(), *naming, *layout.time_positions}
        columns, texts = read_columns(
            sheet, coded, verbatim, progress, rank=lambda text: self.words.read_truth(text) or 0
        )
        unread = {layout.admitted} - coded if layout.admitted is not None else set()
        lacks_days = unread or (door and not layout.times)
        if naming and lacks_days and has_repeats(drop_zeros(texts[naming[0]])):
            layout.times = layout.times or door  # only the days can tell a further stroke
            more = read_columns(sheet, unread, layout.time_positions - texts.keys(), progress)
            return columns | more[0], texts | more[1]
        return columns, texts

    def _add_units(self, position: int, unit: int | str) -> None:
        """Put a unit, or that of each row in another column, after a column's bare numbers."""
        column = self.columns[position]
        if isinstance(unit, str):
            texts = [t if read_number(t) is None else f"{t.strip()} {unit}" for t in column.texts]
            self.columns[position] = column.renamed(pl.Series(texts))
        else:
            is_bare = pl.Series(column.where(lambda text: read_number(text) is not None))
            joined = (column.cells() + " " + self.columns[unit].cells()).str.strip_chars()
            self.columns[position] = Column.of(joined.zip_with(is_bare, column.cells()))

    def add_column(self, name: str, column: Column) -> int:
        """Add a column that is made from others, and return its position."""
        self.columns[len(self.names)] = column
        self.names.append(name)
        return len(self.names) - 1

    def read(
        self,
        entry: MappedFinding,
        among: Mask | None = None,
        only: tuple[str, Mask] | None = None,
        may_be_unreadable: bool = False,
    ) -> tuple[Codes, Mask]:
        """Return every row's code, and where one could not be read. Faults count only `among`.

        If the codes hold `only` for some rows, that gives those rows after the words for them.
        A column that is mostly unreadable stops the run, unless it `may_be_unreadable`.
        """
        # Each column keeps this mask, so a large table is spared a copy where it can be.
        among = self.flow.kept if among is None or among.all() else among & self.flow.kept
        among = among & only[1] if only else among
        blanked = {}
        for test in entry.unknown_if:
            column = self.columns[test.position]
            why = f"by the profile, on {self.names[test.position]}"
            blanked[why] = column.mapped(test.read_distinct(column) == YES)
        columns, unreadable, consulted = [], NO_ROWS, among
        for mapped in entry.columns:
            read = self.decode(mapped, entry.target, consulted)
            read.blanked, read.only = dict(blanked), only
            codes, bad = self._check(read, mapped.accepted, among, may_be_unreadable)
            columns.append(codes)
            unreadable = unreadable | bad
            if entry.combine == "first":
                consulted = consulted & (codes == UNKNOWN)
        codes, conflicts = entry.combine_codes(columns)
        if conflicts.any():
            problem = f"contradict each other on {entry.target.name}"
            self.note(conflicts & among, entry.positions, problem)
        for rows in blanked.values():
            codes = codes * ~rows
        return codes, unreadable | conflicts

    def decode(self, mapped: MappedColumn, target: Finding, used: Mask) -> ValuesRead:
        """Read each distinct text of a column, and keep the result for the auditor to check."""
        position, cells = mapped.position, self.columns[mapped.position]
        name, codes = self.names[position], mapped.read_distinct(cells)
        read = ValuesRead(position, name, target, cells, codes, used, mapped.recoding)
        self.values_read.append(read)
        return read

    def note(self, rows: Mask, positions: list[int], problem: str) -> None:
        """Count a fault about some columns in each of these rows that is still kept."""
        if rows.any() and (rows := rows & self.flow.kept).any():
            positions = list(dict.fromkeys(positions))
            names = ", ".join(self.names[position] for position in positions)
            values = self.join_cells(rows, positions)
            self.faults.add(self.sheet.row_numbers[rows], names, values, problem)

    def join_cells(self, rows: Mask, positions: list[int]) -> pl.Series:
        """Return the texts of these rows, with commas between the columns."""
        if len(positions) == 1:
            return self.columns[positions[0]].cells(rows)
        cells = pl.DataFrame({str(p): self.columns[p].cells(rows) for p in positions})
        return cells.select(pl.concat_str(pl.all(), separator=", ")).to_series()

    def _check(
        self, read: ValuesRead, accepted: str, among: Mask, may_be_unreadable: bool
    ) -> tuple[Codes, Mask]:
        """Return a column's codes and its unreadable rows, unless it seems to be mapped wrongly."""
        codes = read.cells.mapped(read.codes.clip(min=UNKNOWN).astype(read.finding.dtype))
        if read.position in self.unanswered:
            rows = read.blanked[UNANSWERED] = self.unanswered[read.position]
            codes = codes * ~rows
        with self.stops:
            _refuse_two_letters(read)
        if UNREADABLE not in read.codes:
            return codes, NO_ROWS
        unreadable = read.cells.mapped(read.codes == UNREADABLE) & read.used
        with self.stops:
            _refuse_wrong_mapping(read, accepted, among, may_be_unreadable)
        self.note(unreadable, [read.position], f"accepted: {accepted}")
        return codes, unreadable


def drop_zeros(ids: pl.Series) -> pl.Series:
    return ids.str.strip_chars().str.strip_chars_start("0")


def has_repeats(ids: pl.Series) -> bool:
    """Say whether any id occurs twice."""
    # Sorted hashes show far faster than a hash table that nothing repeats.
    hashes = np.sort(ids.hash().to_numpy())
    return bool((hashes[1:] == hashes[:-1]).any())


def _refuse_wrong_mapping(
    read: ValuesRead, accepted: str, among: Mask, may_be_unreadable: bool
) -> None:
    """Refuse a column whose unreadable values are too common to be typos."""
    target, by_text, texts = read.finding, read.codes, read.cells.distinct
    counts = np.bincount(read.cells.index[among], minlength=len(by_text))
    bad = np.where(by_text == UNREADABLE, counts, 0)
    filled = int(counts[(texts.str.strip_chars() != "").to_numpy()].sum())
    name, remedy = quote(read.column), f"Accepted: {accepted}. {NEEDS_PROFILE}"

    def quote_commonest(own: NDArray[np.intp]) -> str:
        found = pl.DataFrame({"count": -own, "text": texts}).filter(own > 0)
        return ", ".join(map(quote, found.sort("count", "text")["text"].head(4)))

    # A few typos in a column that is seldom filled in are only typos.
    most_typos = max(filled / 2, min(counts.sum() / 2, FEW_TYPOS), 1)
    if not may_be_unreadable and bad.sum() > most_typos:
        raise InputError(
            f"column {name} is mostly unreadable as {target.name} ({bad.sum():,} of {filled:,} "
            f"values, such as {quote_commonest(bad)}), so it is probably mapped wrongly. {remedy}",
            "profile",
        )
    if isinstance(target, Choice) and np.count_nonzero(counts) <= MOST_CODES:
        numbers = {read_number(texts[n]): by_text[n] for n in np.flatnonzero(counts).tolist()}
        if numbers.get(1, 0) > 0 and numbers.get(2) == UNREADABLE and 0 not in numbers:
            problem = f"column {name} is coded 1 and 2, and either could mean yes"
            raise InputError(f"{problem}. {NEEDS_PROFILE}", "profile")
    answers = np.where(by_text > UNKNOWN, counts, 0)
    is_one_sided = read.recoding is not None and read.recoding.is_one_sided
    has_one_answer = len(np.unique(by_text[answers > 0])) == 1 and not is_one_sided
    if has_one_answer and bad.max() > 1 and not isinstance(target, Measure):
        raise InputError(
            f"in column {name} only one answer can be read ({quote_commonest(answers)}), so "
            f"{quote_commonest(bad)} may be the other. {remedy}",
            "profile",
        )


def _refuse_two_letters(read: ValuesRead) -> None:
    """Refuse a profile under which two letters give one answer, as H and M (mujer) for male."""
    if not (read.recoding and read.recoding.values and isinstance(read.finding, Choice)):
        return
    answers = np.flatnonzero(read.codes > UNKNOWN)
    if len(np.unique(read.codes[answers])) == 1:
        texts = read.cells.distinct.gather(answers).str.strip_chars()
        letters = [text for text in texts if len(text) == 1 and text.isalpha()]
        unlisted = [text for text in letters if read.recoding.read_listed(text) is None]
        if 0 < len(unlisted) < len(letters):
            raise InputError(
                f"in column {quote(read.column)} every answer is read as "
                f"{read.finding.write(read.codes[answers[0]])}, even {quote(unlisted[0])}, which "
                "the profile does not list. Add it under `values`."
            )
