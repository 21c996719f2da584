"""Filters out repeated headers, children, and the rows that fail a profile's `keep`."""

import numpy as np
import polars as pl

from microstroke.cohorts.flow import Flow
from microstroke.cohorts.intake import Intake
from microstroke.cohorts.layout import MappedColumn
from microstroke.cohorts.reading import KEEP
from microstroke.cohorts.recoding import UNREADABLE, YES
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


def filter_visits(intake: Intake, marks: dict[str, int]) -> bool:
    """Apply `keep` to REDCap's events, forms and instances. Returns whether it chose events."""
    for keep in intake.layout.keep:
        if keep.position in marks.values():
            _drop(intake, keep, ~_find_passing(intake, keep))
    return any(keep.position == marks.get("event") for keep in intake.layout.keep)


def filter_cases(intake: Intake, marks: dict[str, int]) -> None:
    """Apply the rest of `keep`. The rows of one case stay or go together."""
    for keep in intake.layout.keep:
        if keep.position not in marks.values():
            passed, visits = _find_passing(intake, keep), intake.visits
            # A patient's further stroke may have no value of its own, such as the site.
            filled = intake.columns[keep.position].where(lambda text: bool(text.strip()))
            inherited = visits.widen_to_patients(passed) & ~visits.widen_to_cases(filled)
            _drop(intake, keep, ~(visits.widen_to_cases(passed) | inherited))


def drop_children(intake: Intake) -> None:
    """Set children aside, unless most are: the column then holds codes and not ages."""
    entry = next((own for own in intake.layout.findings if own.target.name == "age"), None)
    if not (entry and isinstance(age := entry.target, Measure)):
        return
    column = intake.columns[entry.positions[0]]
    is_child = entry.columns[0].read_distinct(column) == UNREADABLE
    is_child &= column.distinct.str.contains(r"(?i)^\W*(?:under)?\W*\d").to_numpy()
    is_child[is_child] = [_is_under(text, age.low) for text in column.distinct.filter(is_child)]
    if is_child.any() and (children := column.mapped(is_child)).sum() <= max(len(children) / 2, 1):
        rows = intake.visits.widen_to_cases(children & intake.visits.find_bedside_rows(age))
        intake.flow.drop(rows, "filtered", f"under {age.low:g}: adults only")


def _drop(intake: Intake, keep: MappedColumn, rows: Mask) -> None:
    intake.flow.drop(rows, "filtered", f"by the profile, on {intake.names[keep.position]}")


def _find_passing(intake: Intake, keep: MappedColumn) -> Mask:
    """Return the rows that pass. A value that cannot be compared is a fault."""
    read = intake.decode(keep, KEEP, intake.flow.kept)
    passed = read.cells.mapped(read.codes == YES)
    if len(passed) and not passed.any():
        with intake.stops:
            raise InputError(
                f"the profile keeps no row: no value of {quote(read.column)} is {keep.accepted}. "
                "A span is written 65..120 or 2026-01-01..2026-01-31."
            )
    unreadable = read.cells.mapped(read.codes == UNREADABLE)
    intake.note(unreadable, [keep.position], f"cannot be compared with {keep.accepted}")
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
