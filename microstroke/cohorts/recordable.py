"""Says what the origin of a case cannot record, as its profile or a `cannot_record` column says.

A cell of that column names stroke types that the origin never holds, and findings of which it
gives only some answers. The registry keeps it with each case, and an export carries it.
"""

import re
from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import Codes, Mask
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.stroke_types import ANY_TYPE, LABEL_CODES, TYPES

BATCH, CANNOT_RECORD = "batch", "cannot_record"


def write_marks(table: CaseTable, findings: Collection[str]) -> pl.Series:
    """Return each row's `cannot_record`, from the table's profile and its own such column."""
    declared = set(TYPES) - set(table.layout.types or TYPES)
    for entry in table.layout.findings:
        recodings = [own.recoding for own in entry.columns if own.recoding]
        if isinstance(entry.target, Choice) and any(own.is_one_sided for own in recodings):
            declared.add(entry.target.name)
    column = _read_column(table)
    named = (declared | _split_names(text) for text in column.texts)
    texts = [" ".join(n for n in (*TYPES, *findings) if n in names) or None for names in named]
    return pl.Series(texts, dtype=pl.String).gather(column.index)


def find_marked(table: CaseTable, names: Collection[str]) -> dict[str, Mask]:
    """Return, for each of these types or findings, the rows whose origin cannot record it."""
    column = _read_column(table)
    named = [_split_names(text) for text in column.texts]
    return {name: column.mapped(np.array([name in own for own in named])) for name in names}


def find_recordable_types(table: CaseTable) -> Codes:
    """Return, as a label's code, the types that each row's `cannot_record` leaves possible."""
    codes = np.full(len(table.labels), ANY_TYPE, np.uint8)
    if CANNOT_RECORD in table.extras:
        for name, rows in find_marked(table, TYPES).items():
            codes[rows] ^= LABEL_CODES[name]
    return codes


def list_recordable_types(table: CaseTable) -> list[str]:
    """List the types that the profile allows and the origin of some diagnosed case can record."""
    some = ANY_TYPE
    if CANNOT_RECORD in table.extras:
        codes = find_recordable_types(table)
        some = int(np.bitwise_or.reduce(codes[codes & table.labels != 0])) or ANY_TYPE
    return [name for name in table.layout.types or TYPES if some & LABEL_CODES[name]]


def _read_column(table: CaseTable) -> Column:
    if CANNOT_RECORD in table.extras:
        return Column.of(table.extras[CANNOT_RECORD])
    return Column(pl.Series([""]), np.zeros(len(table.labels), np.uint8))


def _split_names(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
