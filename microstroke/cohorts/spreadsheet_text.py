"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

from pathlib import Path

import polars as pl

from microstroke.files import replacing

# Apostrophes already in front are matched too, so that guarding can be undone exactly.
FORMULA = r"('*\s*[=+\-@])"


def guarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^{FORMULA}", "'$1")


def unguarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^'{FORMULA}", "$1") if texts.str.starts_with("'").any() else texts


def write_csv(table: pl.DataFrame, path: Path) -> None:
    """Its names and all its text are guarded, and the file appears only once it is complete."""
    texts = (guarded(column).replace("", None) for column in table if column.dtype == pl.String)
    table = table.with_columns(texts)
    table.columns = guarded(pl.Series(table.columns)).to_list()
    with replacing(path) as draft:
        table.write_csv(draft)
