"""Exports that were pasted one below another, each with its header."""

import numpy as np
import polars as pl

from microstroke.cohorts.columns import Column
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.sheet import Sheet
from microstroke.errors import InputError


def drop_repeated_headers(sheet: Sheet, columns: dict[int, Column], flow: Flow) -> None:
    """Set them aside. One in another order is refused: the rows below would be read swapped."""
    keys = _keys(pl.Series(sheet.header, dtype=pl.String))
    names = [key for key in keys if any(map(str.isalpha, key))]
    # A header fills most columns, so it would show in the half that is the quickest to search.
    named = sorted(
        (c for n, c in columns.items() if sheet.header[n]), key=lambda c: len(c.distinct)
    )
    half = [column.distinct.alias("") for column in named[: len(named) // 2 + 1]]
    if not (half and _keys(pl.concat(half)).is_in(names).any()):
        return
    naming = [column.mapped(_keys(column.distinct).is_in(names).to_numpy()) for column in named]
    headers = np.sum(naming, axis=0) > max(len(named) / 2, 1)
    for position, column in columns.items():
        moved = headers & ~column.mapped((_keys(column.distinct) == keys[position]).to_numpy())
        if moved.any():
            raise InputError(
                f"row {sheet.row_numbers[moved][0]} is a second header, with other columns than "
                "the first; put the parts in separate files"
            )
    flow.drop(headers, "filtered", "repeated header")


def _keys(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars(" \ufeff").str.to_lowercase()
