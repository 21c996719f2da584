"""Writes tables to one sheet of an xlsx workbook."""

import io
from collections.abc import Collection, Iterable
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from microstroke.errors import InputError

MOST_ROWS = 1_048_576


def write_workbook(frames: Iterable[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    """Write the frames one below another. The columns in `numbers` are numbers, the rest text.

    The rows pass through scratch files in the same folder, which must therefore be private.
    """
    # The packed file is small. Packed straight onto a full disk, it would print a traceback.
    packed = io.BytesIO()
    workbook = Workbook(packed, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    sheet = workbook.add_worksheet("Cases")
    sheet.freeze_panes(1, 1)
    next_row = 1
    for frame in frames:
        if next_row + frame.height > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows; export to .csv instead")
        # Unlike `write`, `write_string` never takes a text for a formula or a link.
        if next_row == 1:
            for column, name in enumerate(frame.columns):
                sheet.write_string(0, column, name)
        writers = [
            sheet.write_number if n in numbers else sheet.write_string for n in frame.columns
        ]
        for values in frame.cast(dict.fromkeys(numbers, pl.Float64)).iter_rows():
            for column, value in enumerate(values):
                if value is not None:
                    writers[column](next_row, column, value)
            next_row += 1
    try:
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError, which names the cause, such as a full disk
    path.write_bytes(packed.getbuffer())
