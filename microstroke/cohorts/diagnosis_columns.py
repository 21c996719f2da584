"""Reads a diagnosis that several columns give, and stops the run where they disagree.

A column's role is `diagnosis` if it states one, `subtype`, `code` or `cause` if it may only refine
one. A column whose name only suggests a diagnosis is compared with it, but never used.
"""

import numpy as np
from numpy.typing import NDArray

from microstroke.cohorts.context import read_context
from microstroke.cohorts.diagnoses import (
    find_mentioned_types,
    is_only_a_condition,
    names_untyped_stroke,
)
from microstroke.cohorts.flow import NO_ROWS
from microstroke.cohorts.intake import Intake
from microstroke.cohorts.layout import MappedColumn, MappedFinding, find_agreement
from microstroke.cohorts.recoding import UNREADABLE
from microstroke.cohorts.visits import ROWS_DISAGREE
from microstroke.cohorts.vocabulary import (
    UNLISTED,
    load_phrases,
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
    known, phrases = load_vocabulary(), load_phrases("column_words")
    kinds, words = read_context(name), phrases.find_kinds(name) | phrases.find_kinds(heading)
    # German joins its words, as in "Entlassdiagnose".
    is_named = "diagnosis" in words or "diagnos" in plain(name)
    is_named = is_named or ("type" in words and UNLISTED not in kinds)
    is_other = not set(split_words(f"{heading} {name}")).isdisjoint(known.other_diagnosis_words)
    return is_named and not is_other and NOT_CONFIRMED.isdisjoint(kinds | read_context(heading))


def read_labels(intake: Intake, keeps_unreadable: bool) -> Codes:
    """Return each case's diagnosis. One that is unreadable is set aside, or else unknown."""
    if (entry := intake.layout.diagnosis) is None:
        return np.zeros(len(intake.flow.kept), np.uint8)
    visits, rows = intake.visits, intake.visits.of_this_stroke
    own, unreadable = _read_diagnosis(intake, entry, rows)
    labels, conflicts = visits.join_diagnosis(entry.target, own, intake.flow.kept)
    problem = "this patient may have had several strokes, and the rows do not tell them apart"
    intake.note(visits.unclear, entry.positions, problem)
    intake.note(conflicts & (own != UNKNOWN) & rows, entry.positions, ROWS_DISAGREE)
    unreadable = visits.widen_to_cases(unreadable & rows | conflicts)
    unreadable |= visits.widen_to_patients(visits.unclear)
    if keeps_unreadable:
        return labels * ~unreadable
    intake.flow.drop(unreadable, "unreadable", "unreadable diagnosis")
    _note_untyped_strokes(intake, entry, (labels == UNKNOWN) & rows)
    for check in intake.layout.checks:
        _check_diagnosis(intake, entry, check, labels, rows)
    return labels


def _read_diagnosis(intake: Intake, entry: MappedFinding, among: Mask) -> tuple[Codes, Mask]:
    """Return each row's diagnosis, and the rows in which it cannot be read."""
    if len(entry.columns) == 1 or not any(mapped.role for mapped in entry.columns):
        return intake.read(entry, among)
    among = among & intake.flow.kept
    ordered = sorted(entry.columns, key=lambda mapped: ROLES.index(mapped.role or ROLES[0]))
    stated, unreadable = np.zeros(len(among), np.uint8), NO_ROWS
    columns: list[Codes] = []
    for mapped in ordered:
        if mapped.role in ("", "diagnosis") or not columns:
            codes, bad = intake.read(MappedFinding(entry.target, [mapped]), among)
        else:
            codes, bad = _read_refinement(intake, entry, mapped, stated, among)
        if mapped.role == "cause":
            # A cause only refines an infarct, and "undetermined" adds nothing to a diagnosis.
            is_idle = (stated == LABEL_CODES["tia"]) | ((stated != UNKNOWN) & (codes == ISCHEMIC))
            codes = codes * ~is_idle
        else:
            stated = stated | codes
        columns.append(codes)
        unreadable = unreadable | bad
    labels, conflicts = find_agreement(entry.target, np.array(columns))
    # A billing code may name another cause of an infarct, but two columns of words may not.
    in_words = [own for own, mapped in zip(columns, ordered, strict=True) if mapped.role != "code"]
    if in_words:
        conflicts |= find_agreement(entry.target, np.array(in_words), exactly=True)[1]
    _refuse_conflicts(intake, conflicts & among, entry.positions)
    return labels, unreadable | conflicts


def _check_diagnosis(
    intake: Intake, entry: MappedFinding, check: MappedColumn, labels: Codes, among: Mask
) -> None:
    """Stop if a column that may hold the diagnosis too names another."""
    column = intake.columns[check.position]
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
        intake, conflicts & among & intake.flow.kept, [*entry.positions, check.position]
    )


def _note_untyped_strokes(intake: Intake, entry: MappedFinding, undiagnosed: Mask) -> None:
    """Say so if some of the `undiagnosed` rows hold CVA or the like, as that may surprise."""
    rows, named = undiagnosed & intake.flow.kept, NO_ROWS
    for position in entry.positions if rows.any() else ():
        named = named | Column.of(intake.columns[position].cells(rows)).where(names_untyped_stroke)
    if count := int(np.count_nonzero(named)):
        intake.layout.notes.append(
            f"No diagnosis yet in {format_count(count, 'row')} with a stroke of no stated kind: "
            "CVA, POCS and the like may each be an infarct or a bleed."
        )


def _read_refinement(
    intake: Intake, entry: MappedFinding, mapped: MappedColumn, stated: Codes, among: Mask
) -> tuple[Codes, Mask]:
    """Read a column that refines the `stated` diagnosis, which stands if a cell is unreadable."""
    column = intake.columns[mapped.position]
    by_text = mapped.read_distinct(column)
    mentioned = _find_mentions(column, by_text == UNREADABLE)
    is_needed = (stated == UNKNOWN) | _find_contradicted(stated, mentioned)
    could_refine = is_needed | np.isin(stated, [ISCHEMIC, HEMORRHAGIC])
    own = MappedFinding(entry.target, [mapped])
    codes, unreadable = intake.read(own, among & could_refine, may_be_unreadable=True)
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


def _refuse_conflicts(intake: Intake, rows: Mask, positions: list[int]) -> None:
    """Refuse diagnoses that disagree, as dropping their rows would leave only the easy cases."""
    if not rows.any():
        return
    names = " and ".join(quote(intake.names[position]) for position in positions)
    with intake.stops:
        raise InputError(
            f"columns {names} disagree on the diagnosis in {np.count_nonzero(rows):,} of the rows, "
            f"first in row {intake.sheet.row_numbers[rows][0]} "
            f"({quote(intake.join_cells(rows, positions)[0])}). Remove the column that is not "
            "the confirmed diagnosis, or choose one in a profile.",
            "profile",
        )
    intake.note(rows, positions, "contradict each other on diagnosis")
