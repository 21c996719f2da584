"""Reads a pandas or polars frame as a sheet. Nothing here imports pandas or needs pyarrow."""

from typing import Any

import numpy as np
import polars as pl

from microstroke.errors import InputError
from microstroke.file_formats.limits import check_width
from microstroke.file_formats.sheet import Origin, Sheet, make_sheet, write_cells
from microstroke.file_formats.table_file import FRAME, is_pandas_frame, write_value

# pandas takes True, 1 and 1.0 for one value, so a column of mixed types is written cell by cell.
UNMIXED = ("string", "boolean", "empty", "categorical")


def read_frame(frame: Any, keeps_empty_rows: bool = False) -> Sheet:
    """Make a sheet of a frame. Its rows are numbered from 1, and a named index is a column."""
    if is_pandas_frame(frame):
        levels = (frame.index.get_level_values(n) for n in range(frame.index.nlevels))
        columns = [(own.name, own) for own in levels if own.name is not None]
        columns = [(name, own) for name, own in columns if name not in list(frame.columns)]
        columns += frame.items()
        check_width(len(columns))
        header = [_write_name(name) for name, _ in columns]
        texts = [_write_pandas_cells(column) for _, column in columns]
    else:
        frame = frame.lazy().collect()
        check_width(frame.width)
        header, texts = frame.columns, [write_cells(column) for column in frame]
    if not header:
        raise InputError(f"{FRAME} has no columns")
    cells = pl.DataFrame({str(position): column for position, column in enumerate(texts)})
    numbers, origin = np.arange(1, len(frame) + 1), Origin("frame")
    if keeps_empty_rows:
        return Sheet([name.strip() for name in header], numbers, cells.lazy(), origin)
    return make_sheet(header, cells, numbers, origin)


def convert_like(table: pl.DataFrame, frame: Any) -> Any:
    """Return a table as the kind of frame that it was made from, with that frame's index."""
    if is_pandas_frame(frame):
        import pandas

        return pandas.DataFrame({column.name: column.to_numpy() for column in table}, frame.index)
    return table.lazy() if isinstance(frame, pl.LazyFrame) else table


def _write_name(name: object) -> str:
    """Write a column's name. The parts of one with several levels say where its values belong."""
    parts = map(write_value, name if isinstance(name, tuple) else [name])
    return " / ".join(part for part in parts if part)


def _write_pandas_cells(column: Any) -> pl.Series:
    from pandas.api.types import infer_dtype

    if column.dtype.kind == "O" and infer_dtype(column) not in UNMIXED:
        return pl.Series([write_value(value) for value in column], dtype=pl.String)
    places, values = column.factorize()  # a missing value's place is -1
    return pl.Series([*map(write_value, values.to_numpy()), None], dtype=pl.String).gather(places)
