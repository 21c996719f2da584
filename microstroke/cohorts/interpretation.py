"""Turns columns of text into codes, and notes what cannot be read."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.column_readers import ColumnReader, FindingReader
from microstroke.cohorts.flow import Faults, Flow, Stops
from microstroke.cohorts.patterns import read_number
from microstroke.cohorts.reading import ValuesRead
from microstroke.cohorts.recoding import UNREADABLE, YES
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding, Measure

FEW_TYPOS = 4
MOST_CODES = 100  # a column with more different values than this is not a column of codes
NO_ROWS = np.zeros(1, np.bool_)  # broadcasts to any number of rows
UNANSWERED = "as it was not answered"
NEEDS_PROFILE = "Say what its values mean in a profile."


@dataclass
class Interpreter:
    """Reads the columns of one sheet, and collects their faults and how each value was read."""

    sheet: Sheet
    columns: dict[int, Column]
    flow: Flow
    faults: Faults
    unanswered: dict[int, Mask] = field(default_factory=dict)  # cells that only look like answers
    stops: Stops = field(default_factory=Stops)
    values_read: list[ValuesRead] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.names = list(self.sheet.names)

    def add_units(self, position: int, unit: int | str) -> None:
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
        entry: FindingReader,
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
        for reader in entry.unknown_if:
            column = self.columns[reader.position]
            why = f"by the profile, on {self.names[reader.position]}"
            blanked[why] = column.mapped(reader.read_distinct(column) == YES)
        columns, unreadable, consulted = [], NO_ROWS, among
        for reader in entry.readers:
            position, column = reader.position, self.columns[reader.position]
            read = ValuesRead(
                position=position,
                column=self.names[position],
                finding=entry.target,
                cells=column,
                codes=reader.read_distinct(column),
                used=consulted,
                recoding=reader.recoding,
                blanked=dict(blanked),
                only=only,
            )
            self.values_read.append(read)
            codes, bad = self._read_column(read, reader, among, may_be_unreadable)
            columns.append(codes)
            unreadable = unreadable | bad
            if entry.combine == "first":
                consulted = consulted & (codes == UNKNOWN)
        codes, conflicts = entry.combine_codes(columns)
        if conflicts is not None:
            problem = f"contradict each other on {entry.target.name}"
            self.note(conflicts & among, entry.readers, problem)
            unreadable = unreadable | conflicts
        for rows in blanked.values():
            codes = codes * ~rows
        return codes, unreadable

    def note(self, rows: Mask, readers: list[ColumnReader], problem: str) -> None:
        """Count a fault in each of these rows that is still kept."""
        if rows.any() and (rows := rows & self.flow.kept).any():
            positions = list(dict.fromkeys(reader.position for reader in readers))
            names = ", ".join(self.names[position] for position in positions)
            values = self.join_cells(rows, positions)
            self.faults.add(self.sheet.row_numbers[rows], names, values, problem)

    def join_cells(self, rows: Mask, positions: list[int]) -> pl.Series:
        """Return the texts of these rows, with commas between the columns."""
        if len(positions) == 1:
            return self.columns[positions[0]].cells(rows)
        cells = pl.DataFrame({str(p): self.columns[p].cells(rows) for p in positions})
        return cells.select(pl.concat_str(pl.all(), separator=", ")).to_series()

    def _read_column(
        self, read: ValuesRead, reader: ColumnReader, among: Mask, may_be_unreadable: bool
    ) -> tuple[Codes, Mask]:
        target, column, by_text = read.finding, read.cells, read.codes
        codes = column.mapped(by_text.clip(min=UNKNOWN).astype(target.dtype))
        if reader.position in self.unanswered:
            rows = read.blanked[UNANSWERED] = self.unanswered[reader.position]
            codes = codes * ~rows
        with self.stops:
            self._refuse_two_letters(target, reader, by_text)
        if UNREADABLE not in by_text:
            return codes, NO_ROWS
        unreadable = column.mapped(by_text == UNREADABLE) & read.used
        counts = np.bincount(column.index[among], minlength=len(by_text))
        with self.stops:
            self._refuse_wrong_mapping(target, reader, by_text, counts, may_be_unreadable)
        self.note(unreadable, [reader], f"accepted: {reader.accepted}")
        return codes, unreadable

    def _refuse_wrong_mapping(
        self,
        target: Finding,
        reader: ColumnReader,
        by_text: NDArray[np.int32],
        counts: NDArray[np.intp],
        may_be_unreadable: bool,
    ) -> None:
        """Refuse a column whose unreadable values are too common to be typos."""
        texts, name = self.columns[reader.position].distinct, quote(self.names[reader.position])
        bad = np.where(by_text == UNREADABLE, counts, 0)
        filled = int(counts[(texts.str.strip_chars() != "").to_numpy()].sum())

        def quote_commonest(own: NDArray[np.intp]) -> str:
            found = pl.DataFrame({"count": -own, "text": texts}).filter(own > 0)
            return ", ".join(map(quote, found.sort("count", "text")["text"].head(4)))

        # A few typos in a column that is seldom filled in are only typos.
        most_typos = max(filled / 2, min(counts.sum() / 2, FEW_TYPOS), 1)
        if not may_be_unreadable and bad.sum() > most_typos:
            raise InputError(
                f"column {name} is mostly unreadable as {target.name} ({bad.sum():,} of {filled:,} "
                f"values, such as {quote_commonest(bad)}), so it is probably mapped "
                f"wrongly. Accepted: {reader.accepted}. {NEEDS_PROFILE}",
                "profile",
            )
        if isinstance(target, Choice) and np.count_nonzero(counts) <= MOST_CODES:
            numbers = {read_number(texts[n]): by_text[n] for n in np.flatnonzero(counts).tolist()}
            if numbers.get(1, 0) > 0 and numbers.get(2) == UNREADABLE and 0 not in numbers:
                raise InputError(
                    f"column {name} is coded 1 and 2, and either could mean yes. {NEEDS_PROFILE}",
                    "profile",
                )
        answers = np.where(by_text > UNKNOWN, counts, 0)
        is_one_sided = reader.recoding is not None and reader.recoding.is_one_sided
        has_one_answer = len(np.unique(by_text[answers > 0])) == 1 and not is_one_sided
        if has_one_answer and bad.max() > 1 and not isinstance(target, Measure):
            raise InputError(
                f"in column {name} only one answer can be read ({quote_commonest(answers)}), so "
                f"{quote_commonest(bad)} may be the other. Accepted: {reader.accepted}. "
                + NEEDS_PROFILE,
                "profile",
            )

    def _refuse_two_letters(
        self, target: Finding, reader: ColumnReader, by_text: NDArray[np.int32]
    ) -> None:
        """Refuse a profile under which two letters give one answer, as H and M (mujer) for male."""
        recoding = reader.recoding
        if not (recoding and recoding.values and isinstance(target, Choice)):
            return
        answers = np.flatnonzero(by_text > UNKNOWN)
        if len(np.unique(by_text[answers])) == 1:
            texts = self.columns[reader.position].distinct.gather(answers).str.strip_chars()
            letters = [text for text in texts if len(text) == 1 and text.isalpha()]
            unlisted = [text for text in letters if recoding.read_listed(text) is None]
            if 0 < len(unlisted) < len(letters):
                raise InputError(
                    f"in column {quote(self.names[reader.position])} every answer is read as "
                    f"{target.write(by_text[answers[0]])}, even {quote(unlisted[0])}, which the "
                    "profile does not list. Add it under `values`."
                )
