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
    found = {position: _keys(column.distinct) for position, column in columns.items()}
    is_name = {position: own.is_in(names).to_numpy() for position, own in found.items()}
    naming = [columns[position].mapped(own) for position, own in is_name.items() if own.any()]
    if len(naming) < 2:
        return
    headers = np.sum(naming, axis=0) > max(sum(bool(sheet.header[n]) for n in columns) / 2, 1)
    for position, column in columns.items():
        moved = headers & ~column.mapped((found[position] == keys[position]).to_numpy())
        if moved.any():
            raise InputError(
                f"row {sheet.row_numbers[moved][0]} is a second header, with other columns than "
                "the first; put the parts in separate files"
            )
    flow.drop(headers, "filtered", "repeated header")


def _keys(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars(" \ufeff").str.to_lowercase()
