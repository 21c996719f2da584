"""Holds one registry's or file's version of a case, and works out what another version adds."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

from microstroke.registry.records import CONFIRMATION, compact

Changes = dict[str, list[Any]]  # field or finding -> [old, new]
Entry = tuple[str, str, str, str | None]  # of a history: its time, kind, changes and reason

# Where one of these is empty, a later file may fill it in.
FILLED_LATER = {"diagnosis", "site", "admitted"}
# These say how a case came in. They are filled in too, but never contradict anything.
ORIGINS = ("cannot_record", "prediction")
COMPARED = ("diagnosis", "site", "admitted", "reference", "note")
LISTED = "(SELECT value FROM json_each(?1))"
IMPORTED_FROM = "imported from "  # begins the reason of what a table changed


class Version(NamedTuple):
    """A case as one source has it. Its JSON is left as text."""

    id: str  # within its site
    recorded_at: str | None
    reference: str | None
    note: str | None
    diagnosis: str | None
    confirmed_by: str | None
    confirmed_at: str | None
    site: str | None
    admitted: str | None
    answers: str
    prediction: str | None = None
    batch: str | None = None
    cannot_record: str | None = None
    number: int = 0  # in its registry
    name: str = ""  # there: the id, or SITE/ID. In a table, as version 0.1.0 would have named it.
    history: tuple[Entry, ...] = ()
    consultation: list[str] | None = None  # when it was written, its state and its note

    def read_values(self) -> dict[str, Any]:
        """Return the fields and the findings, by name."""
        return {**json.loads(self.answers), **self._asdict()}


STORED = Version._fields[1 : Version._fields.index("number")]
COLUMNS = f"coalesce(shared_id, id), {', '.join(STORED)}, number, id"


@dataclass
class Difference:
    """Says how an offered version differs from the stored one."""

    told: Changes = field(default_factory=dict)  # its own history tells of these changes
    gains: Changes = field(default_factory=dict)  # these fill what was empty
    conflicts: Changes = field(default_factory=dict)
    history: list[Entry] = field(default_factory=list)  # the entries that only it has


def compare_versions(ours: Version, theirs: Version, is_registry: bool) -> Difference:
    """Compare a stored case with one from a table or, if `is_registry`, from another registry.

    A side whose history has moved on from the other's value is the newer.
    """
    found = Difference(history=list((Counter(theirs.history) - Counter(ours.history)).elements()))
    left_there = _list_replaced(found.history)
    left_here = _list_replaced(Counter(ours.history) - Counter(theirs.history))
    old, new = ours.read_values(), theirs.read_values()
    names = [*COMPARED, *(name for name in old | new if name not in Version._fields)]
    is_same_diagnosis = ours.diagnosis == theirs.diagnosis
    if is_same_diagnosis and not is_registry:
        names += CONFIRMATION[1:]
    for name in names:
        before, after = old.get(name), new.get(name)
        if before == after:
            continue
        is_behind, is_ahead = before in left_there[name], after in left_here[name]
        is_field = name in Version._fields
        if is_behind != is_ahead:
            kind = found.told if is_behind else {}
        elif is_field and after is None:
            kind = {}
        elif before is None and (name in FILLED_LATER or (is_field and is_registry)):
            kind = found.gains
        else:
            kind = found.conflicts
        kind |= {key: [old.get(key), new.get(key)] for key in list_bound_fields(name)}
    if is_same_diagnosis and is_registry and ours.confirmed_by != theirs.confirmed_by:
        # Both are right, but a test counts for more than a clinical diagnosis or none.
        weights = {None: 0, "clinical": 1}
        is_behind = ours.confirmed_by in left_there["confirmed_by"]
        is_surer = weights.get(theirs.confirmed_by, 2) > weights.get(ours.confirmed_by, 2)
        if theirs.confirmed_by not in left_here["confirmed_by"] and (is_behind or is_surer):
            kind = found.told if found.history else found.gains
            kind |= {name: [old[name], new[name]] for name in CONFIRMATION}
    found.told |= {name: [None, new[name]] for name in ORIGINS if new[name] and not old[name]}
    if ours.prediction:
        found.told.pop("cannot_record", None)
    elif theirs.prediction:
        found.told["recorded_at"] = [ours.recorded_at, theirs.recorded_at]
    if theirs.consultation and _is_later(theirs.consultation, ours.consultation):
        found.told["consultation"] = [ours.consultation, theirs.consultation]
    return found


def list_bound_fields(name: str) -> tuple[str, ...]:
    """List the fields that change together with one: a diagnosis has its method and its time."""
    return CONFIRMATION if name in CONFIRMATION else (name,)


def read_versions(db: Connection, where: str, values: list[Any], whole: bool) -> list[Version]:
    """Read the cases that pass a test; if `whole`, with their histories and consultations."""
    cases = [
        Version(*row) for row in db.execute(f"SELECT {COLUMNS} FROM cases WHERE {where}", values)
    ]
    if not whole:
        return cases
    among = "WHERE case_number IN (SELECT value FROM json_each(?))"
    numbers, histories = [json.dumps([case.number for case in cases])], defaultdict(list)
    query = f"SELECT case_number, at, kind, changes, reason FROM history {among} ORDER BY rowid"
    for row in db.execute(query, numbers):
        histories[row[0]].append(row[1:])
    query = f"SELECT case_number, written_at, state, note FROM consultations {among}"
    saved = {number: rest for number, *rest in db.execute(query, numbers)}
    return [
        case._replace(history=tuple(histories[case.number]), consultation=saved.get(case.number))
        if case.number in histories or case.number in saved
        else case
        for case in cases
    ]


def add_corrections(db: Connection, case: Version) -> Version:
    """Return the case with a history of just the hand corrections that no import replaced."""
    query = (
        "SELECT changes, reason FROM history WHERE case_number = ? ORDER BY julianday(at), rowid"
    )
    first: Changes = {}
    for text, reason in db.execute(query, [case.number]):
        changes = json.loads(text)
        if (reason or "").startswith(IMPORTED_FROM):
            first = {name: pair for name, pair in first.items() if name not in changes}
        else:
            first = changes | first
    return case._replace(history=(("", "amended", compact(first), None),)) if first else case


def write_values(db: Connection, case: Version, values: dict[str, Any]) -> None:
    """Set some of a stored case's fields and findings, or its consultation."""
    columns = {name: value for name, value in values.items() if name in STORED}
    if "id" in values:  # it keeps its name, which older backups and learned tables know it by
        columns["shared_id"] = None if values["id"] == case.name else values["id"]
    if findings := {name: value for name, value in values.items() if name not in Version._fields}:
        answers = json.loads(case.answers) | findings
        columns["answers"] = compact({name: value for name, value in answers.items() if value})
    if columns:
        places = ", ".join(f"{name} = ?" for name in columns)
        db.execute(f"UPDATE cases SET {places} WHERE number = ?", [*columns.values(), case.number])
    if "consultation" in values:
        db.execute("DELETE FROM consultations WHERE case_number = ?", [case.number])
        if saved := values["consultation"]:
            db.execute("INSERT INTO consultations VALUES (?, ?, ?, ?)", [case.number, *saved])


def _list_replaced(history: Iterable[Entry]) -> dict[str, list[Any]]:
    """Return for each field or finding the values that these entries replaced."""
    replaced = defaultdict(list)
    for _, _, changes, _ in history:
        for name, (before, _) in json.loads(changes).items():
            replaced[name].append(before)
    return replaced


def _is_later(offered: list[str], stored: list[str] | None) -> bool:
    return not stored or datetime.fromisoformat(offered[0]) > datetime.fromisoformat(stored[0])
