"""Writes tables to one sheet of an xlsx workbook."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from microstroke.errors import InputError
from microstroke.file_formats.limits import MOST_CELLS, allow_sheet_cells, allow_unpacked_bytes

MOST_ROWS = 1_048_576
WIDEST, ROWS_MEASURED = 70, 1_000  # a column is as wide as its first texts, and wraps longer ones
TOO_LARGE = "too much for a workbook that can be read back; export to .csv instead"
# What XML cannot hold, and each underscore that could be taken for the start of an escape.
ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class _Sheet(Worksheet):  # type: ignore[misc]
    @staticmethod
    def _escape_control_characters(text: str) -> str:
        """Escape in one pass. The library's own way misses escapes that share an underscore."""
        return ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def write_workbook(frames: Iterable[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    """Write the frames one below another. The columns in `numbers` are numbers, the rest text.

    The rows pass through scratch files in the same folder, which must therefore be private.
    """
    # The packed file is small. Packed straight onto a full disk, it would print a traceback.
    packed = io.BytesIO()
    workbook = Workbook(packed, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    sheet = workbook.add_worksheet("Cases", _Sheet)
    sheet.freeze_panes(1, 1)
    wrap = workbook.add_format({"text_wrap": True})
    next_row, cells = 1, 0
    for frame in frames:
        if next_row + frame.height > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows; export to .csv instead")
        cells = (next_row + frame.height) * frame.width
        if cells > MOST_CELLS:
            raise InputError(f"over {MOST_CELLS:,} cells are {TOO_LARGE}")
        # Unlike `write`, `write_string` never takes a text for a formula or a link.
        if next_row == 1:
            for column, name in enumerate(frame.columns):
                lengths = frame[name].head(ROWS_MEASURED).cast(pl.String).str.len_chars()
                width = max([len(name), *lengths.drop_nulls()]) + 2
                sheet.set_column(
                    column, column, min(width, WIDEST), wrap if width > WIDEST else None
                )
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
    size = packed.getbuffer().nbytes
    unpacked = sum(part.file_size for part in zipfile.ZipFile(packed).infolist())
    if cells > allow_sheet_cells(size, next_row) or unpacked > allow_unpacked_bytes(size):
        raise InputError(f"{cells:,} cells that unpack to {unpacked:,} bytes are {TOO_LARGE}")
    path.write_bytes(packed.getbuffer())
