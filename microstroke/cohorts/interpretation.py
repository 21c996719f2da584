"""Turns columns of text into codes, and notes what cannot be read."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from microstroke.cohorts.columns import Column
from microstroke.cohorts.flow import Faults, Flow
from microstroke.cohorts.patterns import number_in
from microstroke.cohorts.sheet import Sheet
from microstroke.cohorts.sources import Mapping, Source
from microstroke.errors import InputError, quoted
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding

FEW_SLIPS = 4
NO_ROWS = np.zeros(1, np.bool_)  # broadcasts to any number of rows
NEEDS_PROFILE = "Say what its values mean in a profile; --draft-profile writes one to edit."


@dataclass(frozen=True)
class Interpreter:
    sheet: Sheet
    columns: dict[int, Column]
    flow: Flow
    faults: Faults

    def codes(self, mapping: Mapping) -> tuple[Codes, Mask]:
        """The codes, and the rows in which something could not be read."""
        columns, unreadable, consulted = [], NO_ROWS, self.flow.kept
        for source in mapping.sources:
            codes, bad = self._source_codes(mapping.target, source, consulted)
            columns.append(codes)
            unreadable = unreadable | bad
            if mapping.combine == "first":
                consulted = consulted & (codes == UNKNOWN)
        codes, conflicts = mapping.combined(columns)
        if conflicts is not None:
            self.note(conflicts, mapping.sources, f"contradict each other on {mapping.target.name}")
            unreadable = unreadable | conflicts
        return codes, unreadable

    def note(self, rows: Mask, sources: list[Source], problem: str) -> None:
        rows = rows & self.flow.kept
        if rows.any():
            positions = dict.fromkeys(source.position for source in sources)
            cells = pl.DataFrame({str(p): self.columns[p].cells(rows) for p in positions})
            values = cells.select(pl.concat_str(pl.all(), separator=", ")).to_series()
            names = ", ".join(self.sheet.header[position] for position in positions)
            self.faults.add(self.sheet.row_numbers[rows], names, values, problem)

    def _source_codes(self, target: Finding, source: Source, consulted: Mask) -> tuple[Codes, Mask]:
        column = self.columns[source.position]
        by_text = [source.code_or_none(text) for text in column.texts]
        codes = column.mapped(np.array([code or UNKNOWN for code in by_text], target.dtype))
        if None not in by_text:
            return codes, NO_ROWS
        unreadable = column.mapped(np.array([code is None for code in by_text])) & consulted
        self._refuse_wrong_mapping(target, source, by_text)
        self.note(unreadable, [source], f"accepted: {source.accepted}")
        return codes, unreadable

    def _refuse_wrong_mapping(
        self, target: Finding, source: Source, by_text: list[int | None]
    ) -> None:
        column, name = self.columns[source.position], quoted(self.sheet.header[source.position])
        counts = Column(column.texts, column.index[self.flow.kept]).counts()
        codes = dict(zip(column.texts, by_text, strict=True))
        bad = sorted((t for t in counts if codes[t] is None), key=lambda t: (-counts[t], t))
        bad_cells = sum(counts[text] for text in bad)
        filled = sum(count for text, count in counts.items() if text.strip())
        # A few slips in a column that is seldom filled in are only slips.
        if bad_cells > max(filled / 2, min(sum(counts.values()) / 2, FEW_SLIPS), 1):
            raise InputError(
                f"column {name} is mostly unreadable as {target.name} ({bad_cells:,} of {filled:,} "
                f"values, such as {', '.join(map(quoted, bad[:4]))}), so it is probably mapped "
                f"wrongly. Accepted: {source.accepted}. {NEEDS_PROFILE}"
            )
        numbers = {number_in(text): codes[text] for text in counts}
        if (
            isinstance(target, Choice)
            and numbers.get(1)
            and numbers.get(2, 0) is None
            and 0 not in numbers
        ):
            raise InputError(
                f"column {name} is coded 1 and 2, and either could mean yes. {NEEDS_PROFILE}"
            )
