"""Writes tables to one sheet of an .xlsx workbook."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
from rustpy_xlsxwriter import write_worksheet

from microstroke.errors import InputError

MOST_ROWS = 1_048_576
TEMPORARY_FOLDER = "TMP" if os.name == "nt" else "TMPDIR"
SYSTEM_ERROR = re.compile(r"Os \{ code: ([0-9]+)")


def write_workbook(frames: Iterator[pl.DataFrame], path: Path, numbers: Collection[str]) -> None:
    """Write the frames one below another. The columns in `numbers` are numbers, the rest text.

    The rows pass through a file without a name in the same folder, which must be private.
    """
    first = next(frames)
    # Without a row, only the frame itself gives the library a header.
    rows = _list_rows(chain([first], frames), numbers) if first.height else first
    with _spooling_in(path.parent), path.open("wb") as file:
        write_worksheet(rows, file, "Cases", freeze_row=1, freeze_col=1)


def _list_rows(
    frames: Iterator[pl.DataFrame], numbers: Collection[str]
) -> Iterator[dict[str, Any]]:
    count = 1
    for frame in frames:
        count += frame.height
        if count > MOST_ROWS:
            raise InputError(f"a sheet holds {MOST_ROWS:,} rows; export to .csv instead")
        yield from frame.cast(dict.fromkeys(numbers, pl.Float64)).iter_rows(named=True)


@contextmanager
def _spooling_in(folder: Path) -> Iterator[None]:
    """Keep the library's temporary file in a folder, and raise a failure to write it as OSError."""
    usual = os.environ.get(TEMPORARY_FOLDER)
    os.environ[TEMPORARY_FOLDER] = str(folder)
    try:
        yield
    except BaseException as error:  # a full disk makes the library panic, which is no Exception
        if found := SYSTEM_ERROR.search(str(error)):
            raise OSError(int(found[1]), os.strerror(int(found[1]))) from None
        raise
    finally:
        del os.environ[TEMPORARY_FOLDER]
        if usual is not None:
            os.environ[TEMPORARY_FOLDER] = usual
