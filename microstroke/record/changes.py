"""Works out what a record's later entries changed, and where two copies of it disagree."""

from datetime import datetime
from itertools import product
from typing import Any

from microstroke.frozen import frozen
from microstroke.knowledge.site import simplify_site
from microstroke.knowledge.stroke_types import LABEL_CODES
from microstroke.record.entries import OUTDATED, SKIPPED, Author, Entry
from microstroke.record.views import (
    DETAILS,
    DIAGNOSIS,
    REMARK,
    Place,
    Record,
    list_standing,
    read_values,
    write_entry,
    write_texts,
)

Changes = dict[str, list[Any]]  # field or finding -> [old, new]
Conflicts = dict[Place, tuple[Entry, Entry]]  # our entry, and theirs

# These only say how a case came in, so they are neither told nor contradicted.
BOOKKEEPING = ("recorded_at", "cannot_record")
NEVER_IN_CONFLICT = (*BOOKKEEPING, *DIAGNOSIS[1:], REMARK, "label", "id")


@frozen
class Change:
    """What one entry changed in a case that was already stored."""

    entry: Entry
    changes: Changes

    @property
    def kind(self) -> str:
        if "diagnosis" in self.entry.values:
            return "confirmed"
        is_correction = self.entry.kind in ("first", "details") or self.entry.corrects
        return "amended" if is_correction else "observed"

    def to_dict(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "at": entry.entered_at,
            "kind": self.kind,
            "changes": self.changes,
            "reason": entry.reason,
        }


def list_changes(record: Record) -> list[Change]:
    """List the confirmations, amendments and later observations, in the order of their entry."""
    found = []
    for place, entry in enumerate(record.entries):
        if entry.is_change:
            before, after = Record(record.entries[:place]), Record(record.entries[: place + 1])
            found.append(Change(entry, compare_records(before, after, entry)))
    return [change for change in found if change.changes]


def list_changes_since(record: Record, note: Entry) -> list[Change]:
    """List the findings that differ from what a note was written on, each with its last entry."""

    def is_unseen(entry: Entry) -> bool:
        if "follows" in note.values:  # another device may have made an earlier entry
            return entry.is_change and entry.id not in note.values["follows"].split()
        return entry.is_change and entry.id > note.id

    then = Record(tuple(entry for entry in record.entries if not is_unseen(entry)))
    unseen = [entry for entry in record.entries if is_unseen(entry) and entry.kind != "details"]
    last = {(entry.occasion, name): entry for entry in unseen for name in entry.values}
    found = []
    for entry in unseen:
        changes = compare_records(then, record, entry).items()
        found.append(
            Change(entry, {n: pair for n, pair in changes if last[entry.occasion, n] is entry})
        )
    return [change for change in found if change.changes]


def compare_records(before: Record, after: Record, entry: Entry) -> Changes:
    """Return the values that differ between two records, among those that an entry names."""
    old, new = (_read_view(record, entry) for record in (before, after))
    if "diagnosis" in entry.values:  # it is told even where a finer one stands beside it
        new = entry.values
    return {
        name: [old.get(name), new.get(name)]
        for name in entry.values
        if old.get(name) != new.get(name) and name not in BOOKKEEPING
    }


def has_news(before: Record, after: Record) -> bool:
    """Say whether a record has gained anything but another copy of what it began with."""

    def read_views(record: Record) -> list[object]:
        notes = {note.values["text"] for note in record.notes}
        return [
            record.findings,
            read_values(record.present),
            record.details,
            record.prediction,
            notes,
        ]

    known = {entry.id for entry in before.entries}
    gained = [entry for entry in after.entries if entry.id not in known]
    is_later = any(
        entry.origin not in ("bedside", "row") or entry.kind == "new" for entry in gained
    )
    return is_later or (bool(gained) and read_views(before) != read_views(after))


def find_conflicts(ours: Record, theirs: Record) -> Conflicts:
    """Find where each side has a correction that the other lacks and contradicts."""
    our_ids, their_ids = ({entry.id for entry in record.entries} for record in (ours, theirs))
    conflicts = {}
    for (occasion, name), entries in ours.join(theirs.entries).places.items():
        standing = list_standing(entries, name)
        here = (entry for entry in standing if entry.id not in their_ids)
        there = (entry for entry in standing if entry.id not in our_ids)
        for pair in product(here, there):
            if name not in NEVER_IN_CONFLICT and _disagree(name, *pair):
                conflicts[occasion, name] = pair
    return conflicts


def describe_conflicts(conflicts: Conflicts) -> Changes:
    """Return each side's value for the names that are in conflict."""
    return {
        name: [write_entry(entry)[name] if entry.values[name] else None for entry in pair]
        for (_, name), pair in conflicts.items()
    }


def settle_conflicts(
    record: Record, conflicts: Conflicts, takes_theirs: bool, author: Author, now: datetime
) -> Record:
    """Add an entry for each conflict that corrects both sides with the value of one."""
    for (occasion, name), pair in conflicts.items():
        chosen = pair[takes_theirs]
        values = {key: chosen.values[key] for key in (DIAGNOSIS if name in DIAGNOSIS else [name])}
        entry = record.write(chosen.kind, values, author, now, occasion=occasion, at=chosen.at)
        record = record.join([entry])
    return record


def _disagree(name: str, ours: Entry, theirs: Entry) -> bool:
    if name == "diagnosis":  # of a coarse one and a type within it, the finer stands
        codes = [LABEL_CODES.get(entry.values[name], 0) for entry in (ours, theirs)]
        return codes[0] & codes[1] not in codes
    if name == "site":
        return simplify_site(ours.values[name] or "") != simplify_site(theirs.values[name] or "")
    # A question that one side only skipped is no claim, and two people never give quite one time.
    is_loose = any(
        entry.kind == "late" and not entry.corrects and not _is_plain_answer(entry.values[name])
        for entry in (ours, theirs)
    )
    return ours.values[name] != theirs.values[name] and not is_loose


def _is_plain_answer(value: object) -> bool:
    return isinstance(value, str) and value not in (SKIPPED, OUTDATED)


def _read_view(record: Record, entry: Entry) -> dict[str, Any]:
    """Read the view that an entry bears on."""
    if entry.occasion == DETAILS:
        return record.details
    if entry.kind == "first":
        return write_texts(record.presentation)
    return write_texts(record.find_standing(record.list_until(entry.occasion)))
