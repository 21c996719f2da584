"""Exports that were pasted one below another, each with its header."""

import numpy as np

from microstroke.cohorts.columns import Column
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.sheet import Sheet
from microstroke.errors import InputError


def drop_repeated_headers(sheet: Sheet, columns: dict[int, Column], flow: Flow) -> None:
    """A header in another order is refused: the rows below it would be read swapped."""
    names = {_key(name) for name in sheet.header if any(map(str.isalpha, name))}
    naming = [
        column.where(lambda text: _key(text) in names)
        for column in columns.values()
        if not names.isdisjoint(map(_key, column.texts))
    ]
    if len(naming) < 2:
        return
    headers = np.sum(naming, axis=0) > max(len(columns) / 2, 1)
    for position, column in columns.items():
        own = _key(sheet.header[position])
        moved = headers & ~column.mapped(np.array([_key(text) == own for text in column.texts]))
        if moved.any():
            raise InputError(
                f"row {sheet.row_numbers[moved][0]} is a second header, with other columns than "
                "the first; put the parts in separate files"
            )
    flow.drop(headers, "filtered", "repeated header")


def _key(text: str) -> str:
    return text.strip(" \ufeff").casefold()
