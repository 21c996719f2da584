"""Reads columns as distinct texts plus an index, so that each text is interpreted only once."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TypeVar, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.file_formats.csv_writer import unguard_formulas
from microstroke.file_formats.sheet import SAMPLE_ROWS, Mask, Sheet
from microstroke.frozen import frozen

# Comparing with a few known texts is several times faster than hashing every cell.
FEW_TEXTS = 8
NEW_TEXT = 255
ROWS_PER_BATCH = 40_000

T = TypeVar("T", bound=np.generic)
Progress = Callable[[int, int], None]  # rows done, rows in all


@frozen
class Column:
    """A column's distinct texts, and for each row the place of its text among them."""

    distinct: pl.Series  # the first is the empty cell
    index: NDArray[np.unsignedinteger]

    @classmethod
    def of(cls, cells: pl.Series) -> "Column":
        distinct = pl.concat([pl.Series([""]), cells.alias("")]).unique(maintain_order=True)
        return cls(distinct, cells.cast(pl.Enum(distinct)).to_physical().to_numpy())

    @cached_property
    def texts(self) -> list[str]:
        return self.distinct.to_list()

    def where(self, test: Callable[[str], bool]) -> Mask:
        """Return the rows whose text passes a test."""
        return self.mapped(np.array([test(text) for text in self.texts]))

    def mapped(self, by_text: NDArray[T]) -> NDArray[T]:
        """Return each row's entry of `by_text`, which has one for each distinct text.

        The result may be the index itself, so it must not be changed in place.
        """
        if by_text.dtype == self.index.dtype and (by_text == np.arange(len(by_text))).all():
            return cast(NDArray[T], self.index)
        if len(by_text) <= FEW_TEXTS and by_text.itemsize == 1:  # several times as fast as `take`
            total = np.zeros(len(self.index), np.uint8)
            for number, entry in enumerate(by_text.view(np.uint8)):
                if entry:
                    total += (self.index == number).view(np.uint8) * entry
            return total.view(by_text.dtype)
        result = np.empty(len(self.index), by_text.dtype)
        for start in range(0, len(result), ROWS_PER_BATCH):  # take widens its index, so in pieces
            rows = slice(start, start + ROWS_PER_BATCH)
            by_text.take(self.index[rows], out=result[rows], mode="wrap")
        return result

    def renamed(self, texts: pl.Series) -> "Column":
        """Return the column with another text for each distinct one. Equal ones are joined."""
        joined = Column.of(texts)
        return Column(joined.distinct, self.mapped(joined.index))

    def take(self, rows: Mask) -> "Column":
        return Column(self.distinct, self.index[rows])

    def cells(self, rows: Mask | None = None) -> pl.Series:
        """Return the texts of some rows, or of all."""
        return self.distinct.gather(self.index if rows is None else self.index[rows])

    def counts(self) -> dict[str, int]:
        """Count the rows of each text that occurs."""
        found: Counter[str] = Counter()
        for text, count in zip(self.texts, np.bincount(self.index).tolist(), strict=False):
            found[text] += count
        return +found


def read_columns(
    sheet: Sheet,
    coded: Collection[int],
    verbatim: Collection[int] = (),
    progress: Progress = lambda done, total: None,
    rank: Callable[[str], int] = len,
) -> tuple[dict[int, Column], dict[int, pl.Series]]:
    """Return the columns at the `coded` positions, and those at the `verbatim` ones as text.

    A large column's few texts are numbered by `rank`. If those are their codes, it needs no copy.
    """
    count = len(sheet.row_numbers)
    indices = np.empty((len(coded), count), np.uint8)  # one block, so that it is freed as one
    coders = {p: _Coder(str(p), index) for p, index in zip(coded, indices, strict=True)}
    texts = {position: [pl.Series([], dtype=pl.String)] for position in verbatim}
    as_they_are = [pl.col(str(position)).alias(f"text {position}") for position in verbatim]

    def read(wanted: list[_Coder], others: list[pl.Expr]) -> None:
        done = 0
        query = sheet.cells.select(*(coder.expression for coder in wanted), *others)
        for batch in query.collect_batches(chunk_size=ROWS_PER_BATCH):
            for coder in wanted:
                coder.store(batch[coder.name].to_numpy(), done)
            for position in verbatim if others else ():
                texts[position].append(batch[f"text {position}"])
            done += batch.height
            progress(done, count)
        if done != count:
            raise RuntimeError("the rows parsed are not the rows counted")

    if count > ROWS_PER_BATCH:
        firsts = pl.col(map(str, coded)).drop_nulls().unique().head(FEW_TEXTS + 1).implode()
        sample = sheet.cells.head(SAMPLE_ROWS).select(map(str, coded)).collect().select(firsts)
        for coder in coders.values():
            coder.expect(sorted(sample[coder.name][0], key=rank))
    if coders or verbatim:
        read(list(coders.values()), as_they_are)
    if surprised := [coder for coder in coders.values() if coder.give_up_comparing()]:
        read(surprised, [])
    whole = {position: pl.concat(parts).fill_null("") for position, parts in texts.items()}
    if sheet.guards_formulas:
        whole = {position: unguard_formulas(cells) for position, cells in whole.items()}
    return {position: coder.build_column() for position, coder in coders.items()}, whole


class _Coder:
    """Numbers the texts of one column as its batches are read."""

    def __init__(self, name: str, index: NDArray[np.unsignedinteger]) -> None:
        self.name = name
        self._categories = pl.Categories.random()
        # Polars forgets the categories as soon as no series uses them.
        self._anchor = pl.Series([""], dtype=pl.Categorical(self._categories))
        self._hashed = pl.col(name).cast(self._anchor.dtype).to_physical().fill_null(0)
        self._index = index
        self.expression = self._hashed

    def expect(self, texts: list[str]) -> None:
        """Compare cells with these texts from now on, if they are few."""
        if len(texts) <= FEW_TEXTS:
            cell, chain = pl.col(self.name), pl.lit(NEW_TEXT, pl.UInt8)
            numbers = pl.Series(texts, dtype=self._anchor.dtype).to_physical()
            for text, index in zip(texts, numbers, strict=True):
                chain = pl.when(cell == text).then(pl.lit(index, pl.UInt8)).otherwise(chain)
            empty = pl.when(cell.is_null()).then(pl.lit(0, pl.UInt8))
            self.expression = empty.otherwise(chain).alias(self.name)

    def store(self, index: NDArray[np.unsignedinteger], start: int) -> None:
        needed = np.promote_types(self._index.dtype, np.min_scalar_type(index.max(initial=0)))
        self._index = self._index.astype(needed, copy=False)
        self._index[start : start + len(index)] = index

    def give_up_comparing(self) -> bool:
        """Go back to hashing, and say whether an unexpected text calls for a second reading."""
        surprised = self.expression is not self._hashed and self._index.max() == NEW_TEXT
        self.expression = self._hashed
        return bool(surprised)

    def build_column(self) -> Column:
        numbers = pl.int_range(int(self._index.max(initial=0)) + 1, dtype=pl.UInt32)
        texts = pl.select(numbers.cat.to(self._anchor.dtype).cast(pl.String)).to_series()
        return Column(texts, self._index)
