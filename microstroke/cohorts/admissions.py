"""Reads where and when each row's patient was admitted."""

from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.cohorts.column_readers import Layout
from microstroke.cohorts.dates import ACCEPTED, Dates, read_dates, strip_times
from microstroke.cohorts.interpretation import FEW_TYPOS, Interpreter
from microstroke.cohorts.recoding import Words
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.csv_writer import unguard_formulas
from microstroke.knowledge.site import simplify_site


def read_sites(interpreter: Interpreter, layout: Layout, unknown: Collection[str]) -> Column | None:
    """Return each row's site. Another spelling does not make another, and "" is none."""
    count = len(interpreter.flow.kept)
    if layout.site is None:
        named = Column(pl.Series(["", layout.site_name]), np.ones(count, np.uint8))
        return named if layout.site_name else None
    column = interpreter.columns[layout.site]
    texts = column.distinct
    texts = unguard_formulas(texts) if interpreter.sheet.guards_formulas else texts
    texts = texts.str.replace_all(r"[\s\x00]+", " ").str.strip_chars()
    # Two letters, such as NI or ND, may well be a site's code.
    known = ["" if len(text) != 2 and text.lower() in unknown else text for text in texts]
    names = pl.DataFrame({"name": known}, {"name": pl.String})
    # The commonest spelling stands for the others.
    keys = pl.Series([simplify_site(name) for name in names["name"]], dtype=pl.String)
    names = names.with_columns(key=keys, rows=np.bincount(column.index, minlength=len(texts)))
    usual = pl.col("name").sort_by("rows", "name", descending=[True, False]).first()
    own = names.select(usual.over("key")).to_series()
    return column.renamed(own.replace("", layout.site_name))


def read_admissions(
    interpreter: Interpreter, layout: Layout, words: Words, order: str
) -> Dates | None:
    """Return each row's day of admission. One that cannot be read is unknown, and a fault."""
    if layout.admitted is None:
        return None
    cells, name = interpreter.columns[layout.admitted], interpreter.names[layout.admitted]
    column, kept = cells.renamed(strip_times(cells.distinct)), interpreter.flow.kept
    counts = np.bincount(column.index[kept], minlength=len(column.distinct))
    texts = [
        text if count and not (words.is_unknown(text) or text in layout.missing) else ""
        for text, count in zip(column.texts, counts.tolist(), strict=True)
    ]
    if all(not text or words.read_truth(text) for text in texts):  # "Admitted: yes" is no date
        return None
    try:
        dates = read_dates(texts, layout.date_order if order == "auto" else order)
    except InputError as error:
        raise InputError(f"column {quote(name)} {error}", error.field) from None
    is_filled = np.array(list(map(bool, texts)))
    is_bad = is_filled & np.isnat(dates.days)
    if counts[is_bad].sum() > max(counts[is_filled].sum() / 2, FEW_TYPOS):
        raise InputError(
            f"column {quote(name)} is mostly unreadable as the day of admission, as in "
            f"{quote(texts[is_bad.argmax()])}. Accepted: {ACCEPTED}. Correct or rename the column."
        )
    bad = column.mapped(is_bad) & kept
    interpreter.faults.add(
        interpreter.sheet.row_numbers[bad], name, cells.cells(bad), f"accepted: {ACCEPTED}"
    )
    return Dates(column.mapped(dates.days), dates.order)
