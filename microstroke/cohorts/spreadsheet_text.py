"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

from pathlib import Path

import polars as pl

# Apostrophes already in front are matched too, so that guarding can be undone exactly.
FORMULA = r"('*\s*[=+\-@])"


def guarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^{FORMULA}", "'$1")


def unguarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^'{FORMULA}", "$1") if texts.str.starts_with("'").any() else texts


def write_csv(table: pl.DataFrame, path: Path) -> None:
    texts = [name for name in ("id", "column", "value", "warnings") if name in table.columns]
    table.with_columns(guarded(table[name]).replace("", None) for name in texts).write_csv(path)
