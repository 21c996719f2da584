"""Leaves out the rows that a profile does not keep, and children."""

import re

import numpy as np
import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.columns import Column
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.sources import YES, Layout, Source
from microstroke.errors import InputError, quoted
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.findings import NUMBER, Measure, decimal, tidied

# The top of an age or age band: 12, 10-14, <18, 6 months.
UP_TO = re.compile(rf"(<|under )? ?(?:{NUMBER} ?(?:-|to) ?)?{NUMBER} ?(?:[ymwd][a-z]*)?")


def filter_rows(interpreter: Interpreter, layout: Layout, ids: pl.Series | None) -> None:
    """With `ids` a patient has several rows, which stay or go together."""
    flow, header, columns = interpreter.flow, interpreter.sheet.header, interpreter.columns

    def whole_patients(rows: Mask) -> Mask:
        return rows if ids is None else redcap.any_row_of_patient(ids, rows)

    for keep in layout.keep:
        position, passed = keep.position, _passing(interpreter, keep)
        chooses_rows = redcap.is_repeating([header[position]])  # such as one event
        kept = passed if chooses_rows else whole_patients(passed)
        flow.drop(~kept, "filtered", f"by the profile, on {header[position]}")
    for mapping in layout.findings:
        if mapping.target.name == "age" and isinstance(age := mapping.target, Measure):
            children = _children(columns[mapping.sources[0].position], mapping.sources[0], age.low)
            flow.drop(whole_patients(children), "filtered", f"under {age.low:g}: adults only")


def _passing(interpreter: Interpreter, keep: Source) -> Mask:
    """A value that cannot be compared is a fault, and a test that nothing passes is a mistake."""
    column, name = interpreter.columns[keep.position], interpreter.sheet.header[keep.position]
    passed = column.where(lambda text: keep.code_or_none(text) == YES)
    if len(passed) and not passed.any():
        raise InputError(
            f"the profile keeps no row: no value of {quoted(name)} is {keep.accepted}. A span is "
            "written 65..120 or 2026-01-01..2026-01-31."
        )
    unreadable = column.where(lambda text: keep.code_or_none(text) is None)
    interpreter.note(unreadable, [keep], f"cannot be compared with {keep.accepted}")
    return passed


def _children(column: Column, source: Source, adult: float) -> Mask:
    """Unless most are, which means that the column holds codes and not ages."""

    def is_child(text: str) -> bool:
        if source.code_or_none(text) is not None:
            return False
        match = UP_TO.fullmatch(tidied(text))
        return bool(match and 0 < decimal(match[3]) < adult + bool(match[1]))

    children = column.where(is_child)
    return children & bool(np.count_nonzero(children) <= max(len(children) / 2, 1))
