"""Works out what a table's row adds to a stored case, and where it contradicts it."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from microstroke.cohorts.same_patient import (
    OVER_MIDNIGHT,
    count_days,
    do_diagnoses_agree,
    is_within,
)
from microstroke.record.changes import Changes, list_changes
from microstroke.record.entries import Author, read_stamp
from microstroke.record.views import DIAGNOSIS, Record
from microstroke.registry.case import DETAIL_COLUMNS, Case

COMPARED = ("site", "admitted", "reference", "note")
# Beside the times and the minutes, these tell of the care, and not of the presentation.
CARE = (
    "thrombolysis_given",
    "no_thrombolysis_reason",
    "destination",
    "transferred_in",
    "onset_in_hospital",
)


def match_answers(names: Iterable[str]) -> re.Pattern[str]:
    """Make a pattern for some findings in a case's JSON, which is quicker than parsing that."""
    return re.compile(f'"(?:{"|".join(map(re.escape, names))})":"[^"]*",?')


def is_plainly_known(case: Case, row: Case, unrecorded: re.Pattern[str]) -> bool:
    """Say quickly whether a row adds nothing, as most of a cumulative file's do."""
    return (
        (
            row.answers_json == case.answers_json
            or row.answers_json == unrecorded.sub("", case.answers_json).replace(",}", "}")
        )
        and row.diagnosis in (None, case.diagnosis)
        and row.confirmed_by in (None, case.confirmed_by)
        and row.site in (None, case.site)
        and row.admitted in (None, case.admitted)
        and row.cannot_record in (None, case.cannot_record)
        and row.confirmed_at in (None, case.confirmed_at)
        and row.reference in (None, case.reference)
        and row.note in (None, case.note)
    )


def compare_row(
    case: Case, record: Record, row: Case, columns: Collection[str] | None
) -> tuple[Changes, Changes]:
    """Return what a row fills in or makes finer, and what it contradicts.

    `columns` are the findings that the row's table records, or None for another registry's row. A
    bedside case takes only the diagnosis and the care from a hospital's row. The hospital's day and
    times replace its own, so that no interval runs between two clocks that disagree.
    """
    is_alike = case.answers_json == row.answers_json  # as when only the diagnosis is new
    old, new = (_read_values(each, with_answers=not is_alike) for each in (case, row))
    known = _list_known_values(record, is_copy=columns is None)
    is_hospitals = _is_hospitals(row, case)
    if row.recorded_at and not is_hospitals:  # an export, in which 0.2.0 put the latest readings
        later = (entry for entry in record.entries if entry.kind in ("late", "new", "event"))
        known |= {(name, new.get(name)) for entry in later for name in entry.values}
    gains: Changes = {}
    conflicts: Changes = {}
    if row.diagnosis and ("diagnosis", row.diagnosis) not in known:
        _compare_diagnoses(case, row, known, gains, conflicts)
    for name, after in (dict.fromkeys(old) | new).items():
        before = old.get(name)
        if before == after or (name, after) in known or name in DIAGNOSIS:
            continue
        if is_hospitals and name == "admitted" and (count_days(before, after) or 0) > OVER_MIDNIGHT:
            conflicts[name] = [before, after]
        elif is_hospitals:
            if after and (_is_time(name) or (not before and name in (*COMPARED, *CARE))):
                gains[name] = [before, after]
        elif after is None:
            if name in (columns or ()):
                conflicts[name] = [before, None]
        elif before is None or _is_finer(after, before):
            gains[name] = [before, after]
        elif not _is_finer(before, after):
            conflicts[name] = [before, after]
    if row.cannot_record and not (case.cannot_record or case.prediction_json):
        gains["cannot_record"] = [None, row.cannot_record]
    return gains, conflicts


def apply_changes(record: Record, changes: Changes, author: Author, now: datetime) -> Record:
    """Return a record with the new value of each finding and detail."""
    values = {name: new for name, (_, new) in changes.items()}
    details = {name: values.pop(name) for name in (*DETAIL_COLUMNS, "id") if name in values}
    record = record.amend_details(details, author, now)
    return record.amend_findings(values, author, now) if values else record


def decline(record: Record, conflicts: Changes, author: Author, now: datetime) -> Record:
    """Note that a row's values were not taken, so that the next file raises no conflict."""
    values = {name: new for name, (old, new) in conflicts.items() if old != new}
    return record.join([record.write("declined", values, author, now)] if values else [])


def add_alias(record: Record, other: Case, author: Author, now: datetime) -> Record:
    """Have a case answer to another's id from now on."""
    values = {"site": other.site, "id": other.own_id, "admitted": other.admitted}
    is_known = any(entry.values == values for entry in record.select("alias"))
    return record if is_known else record.join([record.write("alias", values, author, now)])


def is_retimed(before: Case, after: Case) -> bool:
    """Say whether a day or a time that a case had has been replaced."""
    old, new = (_read_values(case) for case in (before, after))
    return any(value and _is_time(name) and new.get(name) != value for name, value in old.items())


def _is_hospitals(row: Case, case: Case) -> bool:
    """Say whether a row is a hospital's own account of a bedside case, and no export of that."""
    return bool(case.prediction_json) and row.own_id != case.own_id


def _is_time(name: str) -> bool:
    """Say whether a name is the day of admission, an event's time, or minutes from the door."""
    return name == "admitted" or name.endswith("_time") or name.startswith("door_")


def _compare_diagnoses(
    case: Case, row: Case, known: set[tuple[str, Any]], gains: Changes, conflicts: Changes
) -> None:
    """Add the diagnosis, with how and when it was established, to the gains or the conflicts."""
    pairs = {name: [getattr(case, name), getattr(row, name)] for name in DIAGNOSIS}
    filled = {name: [old, new or old] for name, (old, new) in pairs.items()}
    is_first_test = case.confirmed_by == "clinical" != row.confirmed_by and _is_hospitals(row, case)
    if is_first_test and do_diagnoses_agree(case.diagnosis, row.diagnosis):
        gains |= pairs
    elif case.diagnosis == row.diagnosis:
        changed = [n for n, (old, new) in filled.items() if old != new and (n, new) not in known]
        if changed and all(pairs[name][0] in (None, "clinical") for name in changed):
            gains |= filled
        elif changed and row.own_id == case.own_id:  # another source may rest on another test
            conflicts |= filled
    elif is_within(row.diagnosis, case.diagnosis):
        is_guess = case.confirmed_by == "clinical" or case.diagnosis == "unknown"
        gains |= pairs | ({} if is_guess else {"confirmed_by": filled["confirmed_by"]})
    elif not is_within(case.diagnosis, row.diagnosis):
        conflicts |= pairs


def _is_finer(value: str, other: str) -> bool:
    """Say whether an answer is among another's options, or the same moment in another zone."""
    if moment := read_stamp(value):
        return moment == read_stamp(other) and value < other
    return set(value.split("|")) < set(other.split("|"))


def _list_known_values(record: Record, is_copy: bool) -> set[tuple[str, Any]]:
    """List what a file may go on giving although the case has moved on, which is no news.

    That is a value which was corrected or declined here, or a blank that has been filled. A row
    that `is_copy` comes from another registry, and may also lag behind a later table.
    """
    replaced: dict[str, Any] = {}
    for change in list_changes(record):
        if change.entry.origin == "table" and not is_copy:
            replaced = {name: old for name, old in replaced.items() if name not in change.changes}
            replaced |= {name: None for name, (old, _) in change.changes.items() if old is None}
        elif change.entry.kind != "new":
            earlier = {name: old for name, old in replaced.items() if old is not None}
            replaced |= {name: old for name, (old, _) in change.changes.items()} | earlier
    declined = (pair for entry in record.select("declined") for pair in entry.values.items())
    return {*replaced.items(), *declined}


def _read_values(case: Case, with_answers: bool = True) -> dict[str, Any]:
    return {name: getattr(case, name) for name in COMPARED} | (case.answers if with_answers else {})
