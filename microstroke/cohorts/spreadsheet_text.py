"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import polars as pl

# Apostrophes already in front are matched too, so that guarding can be undone exactly.
FORMULA = r"('*\s*[=+\-@])"


def guarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^{FORMULA}", "'$1")


def unguarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^'{FORMULA}", "$1") if texts.str.starts_with("'").any() else texts
