"""Stata (.dta) and SPSS (.sav, .zsav) files, read as their authors see them: by their labels."""

import io
import re
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import polars as pl

from microstroke.cohorts.limits import check_width, most_cells, most_unpacked_bytes
from microstroke.cohorts.sheet import (
    Heading,
    Origin,
    Recognizes,
    Sheet,
    sheet_from_frame,
    write_cells,
)
from microstroke.errors import InputError


def read_stata_or_spss(content: bytes, kind: str, recognizes: Recognizes) -> Sheet:
    """Read labelled numbers as their labels, and user-missing values as empty cells."""
    if not find_spec("pyreadstat"):
        raise InputError(
            f"{kind} files need an extra; in the microstroke folder run: "
            'pip install ".[stata-spss]"'
        )
    frame, facts = _load(content, kind)
    numbers_of_labels = {}
    for position, name in enumerate(frame.columns):
        if labels := facts.variable_value_labels.get(name):
            numbers = [str(number).removesuffix(".0") for number in labels]
            words = map(_without_number, map(str, labels.values()), numbers)
            shown = dict(zip(numbers, words, strict=True))
            frame = frame.with_columns(write_cells(frame[name]).replace(shown))
            numbers_of_labels[position] = {label: number for number, label in shown.items()}
    sheet = sheet_from_frame(frame, Origin(kind))
    sheet.numbers_of_labels = numbers_of_labels
    for position, name in enumerate(frame.columns):
        label = (facts.column_names_to_labels.get(name) or name).strip()
        if recognizes(label) and not recognizes(name):
            sheet.header[position] = label
        elif label != name:
            sheet.headings[position] = [Heading(label)]
    return sheet


def _load(content: bytes, kind: str) -> tuple[pl.DataFrame, Any]:
    import pyreadstat

    read = partial(
        pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta, output_format="dict"
    )
    try:
        _, facts = read(io.BytesIO(content), metadataonly=True)
        most_rows = _count_rows_that_fit(content, facts)
        columns, facts = read(io.BytesIO(content), row_limit=most_rows + 1)
        frame = pl.DataFrame([pl.Series(n, list(own), strict=False) for n, own in columns.items()])
    except InputError:
        raise
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        ValueError,
        OverflowError,
        TypeError,
    ):
        raise InputError(f"not a readable {kind} file; it may be damaged") from None
    if frame.height > most_rows:
        raise InputError(
            f"has more than {most_rows:,} rows, the limit for a file of its size and columns; "
            "remove any columns of long text, or save it as CSV"
        )
    return frame, facts


def _count_rows_that_fit(content: bytes, facts: Any) -> int:
    """Return the most rows that may be read. Both formats can pack a vast table into little."""
    check_width(facts.number_columns)
    row_bytes = sum(facts.variable_storage_width.values())
    # Stata keeps each long text once, after the mark GSO, however many cells hold it.
    if b"<strls>GSO" in content:
        marks = np.fromiter((mark.start() for mark in re.finditer(b"GSO", content)), np.int64)
        longest = int(np.diff(marks, append=max(content.rfind(b"</strls>"), marks[-1])).max())
        row_bytes += longest * list(facts.variable_storage_width.values()).count(0)
    return int(
        min(
            most_cells(len(content)) // max(facts.number_columns, 1),
            most_unpacked_bytes(len(content)) // max(row_bytes, 1),
        )
    )


def _without_number(label: str, number: str) -> str:
    """Return `Yes` for the label `1. Yes`."""
    return re.sub(rf"^\[?{re.escape(number)}(?:[.:)\]]\s|\s*=|\s+-\s)\s*", "", label) or number
