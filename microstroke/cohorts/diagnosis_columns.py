"""Reads a diagnosis that several columns give, and stops the run where they disagree.

A column's role is `diagnosis` if it states one, `subtype`, `code` or `cause` if it may only refine
one. A column whose name only suggests a diagnosis is compared with it, but never used.
"""

import numpy as np
from numpy.typing import NDArray

from microstroke.cohorts.column_readers import ColumnReader, FindingReader, find_agreement
from microstroke.cohorts.context import read_context
from microstroke.cohorts.diagnoses import (
    find_mentioned_types,
    is_only_a_condition,
    names_untyped_stroke,
)
from microstroke.cohorts.interpretation import NO_ROWS, Interpreter
from microstroke.cohorts.recoding import UNREADABLE
from microstroke.cohorts.vocabulary import (
    UNLISTED,
    find_column_words,
    load_vocabulary,
    plain,
    split_words,
)
from microstroke.errors import InputError, format_count, quote
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.stroke_types import HEMORRHAGIC, ISCHEMIC, LABEL_CODES

MOST_TEXTS_CHECKED = 2_000  # a column with more is prose, which is slow to search
ROLES = ("diagnosis", "subtype", "code", "cause")
NOT_CONFIRMED = {"arrival", "past", "background", "relative", "another"}


def suggests_diagnosis(name: str, heading: str) -> bool:
    """Say whether a column that is not known may hold the confirmed diagnosis too."""
    known = load_vocabulary()
    kinds, words = read_context(name), find_column_words(name) | find_column_words(heading)
    # German joins its words, as in "Entlassdiagnose".
    is_named = "diagnosis" in words or "diagnos" in plain(name)
    is_named = is_named or ("type" in words and UNLISTED not in kinds)
    is_other = not set(split_words(f"{heading} {name}")).isdisjoint(known.other_diagnosis_words)
    return is_named and not is_other and NOT_CONFIRMED.isdisjoint(kinds | read_context(heading))


def read_diagnosis(
    interpreter: Interpreter, entry: FindingReader, among: Mask
) -> tuple[Codes, Mask]:
    """Return each row's diagnosis, and the rows in which it cannot be read."""
    if len(entry.readers) == 1 or not any(reader.role for reader in entry.readers):
        return interpreter.read(entry, among)
    among = among & interpreter.flow.kept
    readers = sorted(entry.readers, key=lambda reader: ROLES.index(reader.role or ROLES[0]))
    stated, unreadable = np.zeros(len(among), np.uint8), NO_ROWS
    columns: list[Codes] = []
    for reader in readers:
        if reader.role in ("", "diagnosis") or not columns:
            codes, bad = interpreter.read(FindingReader(entry.target, [reader]), among)
        else:
            codes, bad = _read_refinement(interpreter, entry, reader, stated, among)
        if reader.role == "cause":
            # A cause only refines an infarct, and "undetermined" adds nothing to a diagnosis.
            is_idle = (stated == LABEL_CODES["tia"]) | ((stated != UNKNOWN) & (codes == ISCHEMIC))
            codes = codes * ~is_idle
        else:
            stated = stated | codes
        columns.append(codes)
        unreadable = unreadable | bad
    labels, conflicts = find_agreement(entry.target, np.array(columns))
    # A billing code may name another cause of an infarct, but two columns of words may not.
    in_words = [own for own, reader in zip(columns, readers, strict=True) if reader.role != "code"]
    if in_words:
        conflicts |= find_agreement(entry.target, np.array(in_words), exactly=True)[1]
    _refuse_conflicts(interpreter, conflicts & among, entry.readers)
    return labels, unreadable | conflicts


def check_diagnosis(
    interpreter: Interpreter, entry: FindingReader, check: ColumnReader, labels: Codes, among: Mask
) -> None:
    """Stop if a column that may hold the diagnosis too names another."""
    column = interpreter.columns[check.position]
    if len(column.distinct) > MOST_TEXTS_CHECKED:
        counts = np.bincount(column.index, minlength=len(column.distinct))
        commonest = column.distinct.gather(np.argsort(-counts, kind="stable")[:MOST_TEXTS_CHECKED])
        cells = column.cells()
        column = Column.of(cells.set(~cells.is_in(commonest.implode()), ""))
    by_text = check.read_distinct(column)
    mentioned = _find_mentions(column, by_text == UNREADABLE)
    # "Other" is an answer to any question.
    by_text[(by_text == UNREADABLE) | (by_text == LABEL_CODES["other"])] = UNKNOWN
    own = column.mapped(by_text.astype(np.uint8)) * ~_find_conditions(column, by_text)
    conflicts = find_agreement(entry.target, np.array([labels, own]))[1]
    conflicts |= _find_contradicted(labels, mentioned)
    _refuse_conflicts(
        interpreter, conflicts & among & interpreter.flow.kept, [*entry.readers, check]
    )


def describe_untyped_strokes(
    interpreter: Interpreter, entry: FindingReader, undiagnosed: Mask
) -> list[str]:
    """Return a note if some of the `undiagnosed` rows say CVA or the like, which may surprise."""
    if not (rows := undiagnosed & interpreter.flow.kept).any():
        return []
    named = NO_ROWS
    for reader in entry.readers:
        column = Column.of(interpreter.columns[reader.position].cells(rows))
        named = named | column.where(names_untyped_stroke)
    if not (count := int(np.count_nonzero(named))):
        return []
    return [
        f"No diagnosis yet in {format_count(count, 'row')} with a stroke of no stated kind: "
        "CVA, POCS and the like may each be an infarct or a bleed."
    ]


def _read_refinement(
    interpreter: Interpreter, entry: FindingReader, reader: ColumnReader, stated: Codes, among: Mask
) -> tuple[Codes, Mask]:
    """Read a column that refines the `stated` diagnosis, which stands if a cell is unreadable."""
    column = interpreter.columns[reader.position]
    by_text = reader.read_distinct(column)
    mentioned = _find_mentions(column, by_text == UNREADABLE)
    is_needed = (stated == UNKNOWN) | _find_contradicted(stated, mentioned)
    could_refine = is_needed | np.isin(stated, [ISCHEMIC, HEMORRHAGIC])
    own = FindingReader(entry.target, [reader])
    codes, unreadable = interpreter.read(own, among & could_refine, may_be_unreadable=True)
    is_beside = _find_conditions(column, by_text) & (stated != UNKNOWN)
    return codes * ~is_beside, unreadable & is_needed


def _find_conditions(column: Column, by_text: NDArray[np.int32]) -> Mask:
    """Return the rows that name a condition such as epilepsy, which contradicts no diagnosis."""
    found = by_text == LABEL_CODES["mimic"]
    found[found] = [is_only_a_condition(text) for text in column.distinct.filter(found)]
    return column.mapped(found)


def _find_mentions(column: Column, is_unreadable: Mask) -> Codes:
    """Return, for each row, the stroke types that its cell mentions if it is unreadable."""
    mentioned = np.zeros(len(is_unreadable), np.uint8)
    texts = column.distinct.filter(is_unreadable)
    mentioned[is_unreadable] = [find_mentioned_types(text) for text in texts]
    return column.mapped(mentioned)


def _find_contradicted(labels: Codes, mentioned: Codes) -> Mask:
    """Return the rows that mention only a bleed beside another diagnosis, or only an infarct."""
    contradicted = (labels != UNKNOWN) & (mentioned != UNKNOWN)
    for family in (ISCHEMIC, HEMORRHAGIC):
        contradicted &= (labels & family == 0) | (mentioned & family == 0)
    # A TIA is ischemic too, and has the same causes.
    return np.asarray(
        contradicted & ((labels != LABEL_CODES["tia"]) | (mentioned & HEMORRHAGIC != 0))
    )


def _refuse_conflicts(interpreter: Interpreter, rows: Mask, readers: list[ColumnReader]) -> None:
    """Refuse diagnoses that disagree, as dropping their rows would leave only the easy cases."""
    if not rows.any():
        return
    positions = [reader.position for reader in readers]
    names = " and ".join(quote(interpreter.names[position]) for position in positions)
    with interpreter.stops:
        raise InputError(
            f"columns {names} disagree on the diagnosis in {np.count_nonzero(rows):,} of the rows, "
            f"first in row {interpreter.sheet.row_numbers[rows][0]} "
            f"({quote(interpreter.join_cells(rows, positions)[0])}). Remove the column that is not "
            "the confirmed diagnosis, or choose one in a profile.",
            "profile",
        )
    interpreter.note(rows, readers, "contradict each other on diagnosis")
