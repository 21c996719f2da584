"""Writes CSV, and keeps users' text from running as a formula in a spreadsheet."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import polars as pl

from microstroke.files import replace_output

# Apostrophes already in front are matched too, so that guarding can be undone exactly.
FORMULA = r"('*\s*[=+\-@])"
ROWS_PER_WRITE = 100_000


def guard_formulas(texts: pl.Series) -> pl.Series:
    """Put an apostrophe before each text that a spreadsheet would run."""
    has_formulas = texts.str.contains(f"^{FORMULA}").any()
    return texts.str.replace(f"^{FORMULA}", "'$1") if has_formulas else texts


def unguard_formulas(texts: pl.Series) -> pl.Series:
    """Remove the apostrophes that `guard_formulas` added."""
    return texts.str.replace(f"^'{FORMULA}", "$1") if texts.str.starts_with("'").any() else texts


def write_csv(table: pl.DataFrame, path: Path) -> None:
    """Write a table to a file that appears only once it is complete."""
    # Plain ASCII reads the same everywhere, so it goes without the mark that trips some scripts.
    texts = [pl.Series(table.columns), *table.select(pl.col(pl.String, pl.Categorical))]
    is_ascii = not any(own.cast(pl.String).str.contains(r"[^\x00-\x7f]").any() for own in texts)
    parts = table.iter_slices(ROWS_PER_WRITE) if table.height else [table]
    with replace_output(path) as scratch, scratch.open("wb") as file:
        write_csv_parts(parts, file, marked=not is_ascii)


def write_csv_parts(parts: Iterable[pl.DataFrame], file: BinaryIO, marked: bool = True) -> None:
    """Write tables one below another, under one header, with their names and text guarded.

    Unless it is `marked` with a byte-order mark, Excel reads UTF-8 as the local code page.
    """
    for number, part in enumerate(parts):
        part = part.with_columns(
            guard_formulas(column).replace("", None) for column in part if column.dtype == pl.String
        )
        part.columns = guard_formulas(pl.Series(part.columns)).to_list()
        # Through Python, so that a full disk is reported with its cause.
        text = io.BytesIO()
        part.write_csv(text, include_header=not number, include_bom=marked and not number)
        file.write(text.getbuffer())
