"""Filters out repeated headers, children, and the rows that fail a profile's `keep`."""

import numpy as np
import polars as pl

from microstroke.cohorts.column_readers import ColumnReader, Layout
from microstroke.cohorts.flow import Flow
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.reading import KEEP, ValuesRead
from microstroke.cohorts.recoding import UNREADABLE, YES
from microstroke.cohorts.visits import SingleRows
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Sheet
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.findings import (
    BAND,
    LEADING_AMOUNT,
    Measure,
    normalize_text,
    read_decimal,
)

IN_A_YEAR = {"": 1, "y": 1, "m": 12, "w": 52, "d": 365}  # by the first letter of the unit


def drop_repeated_headers(sheet: Sheet, columns: dict[int, Column], flow: Flow) -> None:
    """Set aside the headers of exports that were pasted one below another.

    One in another order is refused, because the rows below it would be read swapped.
    """
    keys = _simplify(pl.Series(sheet.header, dtype=pl.String))
    names = [key for key in keys if any(map(str.isalpha, key))]
    # A header fills most columns, so it would show in the half that is the quickest to search.
    named = sorted(
        (c for n, c in columns.items() if sheet.header[n]), key=lambda c: len(c.distinct)
    )
    half = [column.distinct.alias("") for column in named[: len(named) // 2 + 1]]
    if not (half and _simplify(pl.concat(half)).is_in(names).any()):
        return
    naming = [column.mapped(_simplify(column.distinct).is_in(names).to_numpy()) for column in named]
    headers = np.sum(naming, axis=0) > max(len(named) / 2, 1)
    for position, column in columns.items():
        moved = headers & ~column.mapped((_simplify(column.distinct) == keys[position]).to_numpy())
        if moved.any():
            raise InputError(
                f"row {sheet.row_numbers[moved][0]} is a second header, with other columns than "
                "the first; put the parts in separate files"
            )
    flow.drop(headers, "filtered", "repeated header")


def _simplify(texts: pl.Series) -> pl.Series:
    return texts.str.strip_chars(" \ufeff").str.to_lowercase()


def filter_visits(interpreter: Interpreter, layout: Layout, marks: dict[str, int]) -> bool:
    """Apply `keep` to REDCap's events, forms and instances. Returns whether it chose events."""
    for keep in layout.keep:
        if keep.position in marks.values():
            _drop(interpreter, keep, ~_find_passing(interpreter, keep))
    return any(keep.position == marks.get("event") for keep in layout.keep)


def filter_cases(
    interpreter: Interpreter, layout: Layout, marks: dict[str, int], visits: SingleRows
) -> None:
    """Apply the rest of `keep`. The rows of one case stay or go together."""
    for keep in layout.keep:
        if keep.position not in marks.values():
            passed = _find_passing(interpreter, keep)
            # A patient's further stroke may have no value of its own, such as the site.
            filled = interpreter.columns[keep.position].where(lambda text: bool(text.strip()))
            inherited = visits.widen_to_patients(passed) & ~visits.widen_to_cases(filled)
            _drop(interpreter, keep, ~(visits.widen_to_cases(passed) | inherited))


def drop_children(interpreter: Interpreter, layout: Layout, visits: SingleRows) -> None:
    """Set children aside, unless most are: the column then holds codes and not ages."""
    for entry in layout.findings:
        if entry.target.name == "age" and isinstance(age := entry.target, Measure):
            column = interpreter.columns[entry.readers[0].position]
            is_child = entry.readers[0].read_distinct(column) == UNREADABLE
            is_child &= column.distinct.str.contains(r"(?i)^\W*(?:under)?\W*\d").to_numpy()
            is_child[is_child] = [
                _is_under(text, age.low) for text in column.distinct.filter(is_child)
            ]
            if not is_child.any():
                return
            children = column.mapped(is_child)
            if np.count_nonzero(children) <= max(len(children) / 2, 1):
                rows = visits.widen_to_cases(children & visits.find_bedside_rows(age))
                interpreter.flow.drop(rows, "filtered", f"under {age.low:g}: adults only")


def _drop(interpreter: Interpreter, keep: ColumnReader, rows: Mask) -> None:
    interpreter.flow.drop(
        rows, "filtered", f"by the profile, on {interpreter.names[keep.position]}"
    )


def _find_passing(interpreter: Interpreter, keep: ColumnReader) -> Mask:
    """Return the rows that pass. A value that cannot be compared is a fault."""
    column, name = interpreter.columns[keep.position], interpreter.names[keep.position]
    results = keep.read_distinct(column)
    interpreter.values_read.append(
        ValuesRead(keep.position, name, KEEP, column, results, interpreter.flow.kept)
    )
    passed = column.mapped(results == YES)
    if len(passed) and not passed.any():
        with interpreter.stops:
            raise InputError(
                f"the profile keeps no row: no value of {quote(name)} is {keep.accepted}. A span "
                "is written 65..120 or 2026-01-01..2026-01-31."
            )
    unreadable = column.mapped(results == UNREADABLE)
    interpreter.note(unreadable, [keep], f"cannot be compared with {keep.accepted}")
    return passed


def _is_under(text: str, adult: float) -> bool:
    """Say whether an age or age band, such as 12, 10-14, <18 or 6 months, ends in childhood."""
    text = normalize_text(text[:100])
    match = BAND.fullmatch(text) or LEADING_AMOUNT.fullmatch(text)
    if not match or match[3][:1] not in IN_A_YEAR:
        return False
    top = read_decimal(match[2]) / IN_A_YEAR[match[3][:1]]
    if match[3][:1] not in "y":
        return top < adult
    return top > 0 and (top <= adult if match[1] in ("<", "under") else top < adult)
