"""Leaves out the rows that a profile does not keep, and children."""

import re

import numpy as np

from microstroke.cohorts import redcap
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.reading import KEEP, ValuesRead
from microstroke.cohorts.recoding import UNREADABLE, YES
from microstroke.cohorts.redcap_rows import Visits
from microstroke.cohorts.sources import Layout, Source
from microstroke.errors import InputError, quote
from microstroke.knowledge.cases import Mask
from microstroke.knowledge.findings import NUMBER, Measure, normalize_text, read_decimal

# The top of an age or age band: 12, 10-14, <18, 6 months.
UP_TO = re.compile(rf"(<|under )? ?(?:{NUMBER} ?(?:-|to) ?)?{NUMBER} ?(?:[ymwd][a-z]*)?")


def drop_unkept_visits(interpreter: Interpreter, layout: Layout) -> bool:
    """Apply `keep` to REDCap's events, forms and instances. Returns whether it chose events."""
    marks = redcap.find_row_marks(interpreter.sheet.header)
    for keep in layout.keep:
        if keep.position in marks.values():
            _drop(interpreter, keep, ~_find_passing(interpreter, keep))
    return any(keep.position == marks.get("event") for keep in layout.keep)


def drop_unkept_cases(interpreter: Interpreter, layout: Layout, visits: Visits | None) -> None:
    """Apply the rest of `keep`. The rows of one case stay or go together."""
    marks = redcap.find_row_marks(interpreter.sheet.header)
    for keep in layout.keep:
        if keep.position not in marks.values():
            passed = _find_passing(interpreter, keep)
            if visits:
                # A patient's further stroke may have no value of its own, such as the site.
                filled = interpreter.columns[keep.position].where(lambda text: bool(text.strip()))
                inherited = visits.whole_patients(passed) & ~visits.whole_cases(filled)
                passed = visits.whole_cases(passed) | inherited
            _drop(interpreter, keep, ~passed)


def drop_children(interpreter: Interpreter, layout: Layout, visits: Visits | None) -> None:
    """Set children aside, unless most are: the column then holds codes and not ages."""
    for mapping in layout.findings:
        if mapping.target.name == "age" and isinstance(age := mapping.target, Measure):
            column = interpreter.columns[mapping.sources[0].position]
            is_child = mapping.sources[0].read_distinct(column) == UNREADABLE
            is_child &= column.distinct.str.contains(r"(?i)^\W*(?:under)?\W*\d").to_numpy()
            is_child[is_child] = [
                _is_under(text, age.low) for text in column.distinct.filter(is_child)
            ]
            if not is_child.any():
                return
            children = column.mapped(is_child)
            if np.count_nonzero(children) <= max(len(children) / 2, 1):
                rows = (
                    visits.whole_cases(children & visits.bedside_rows(age)) if visits else children
                )
                interpreter.flow.drop(rows, "filtered", f"under {age.low:g}: adults only")


def _drop(interpreter: Interpreter, keep: Source, rows: Mask) -> None:
    interpreter.flow.drop(
        rows, "filtered", f"by the profile, on {interpreter.names[keep.position]}"
    )


def _find_passing(interpreter: Interpreter, keep: Source) -> Mask:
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
    match = UP_TO.fullmatch(normalize_text(text[:100]))
    return bool(match and 0 < read_decimal(match[3]) < adult + bool(match[1]))
