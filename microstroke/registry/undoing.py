"""Takes back the last import."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from microstroke.errors import InputError
from microstroke.files import WIPING, create_private, find_data_folder
from microstroke.registry.database import transaction, wipe_traces
from microstroke.registry.records import compact, format_now
from microstroke.registry.store import list_names
from microstroke.registry.unfinished import erase_unfinished
from microstroke.registry.versions import (
    COMPARED,
    Version,
    list_bound_fields,
    read_versions,
    write_values,
)

ADDED = "number > :after_case AND number <= :last_case"
CASES_PER_BATCH = 1_000


@dataclass(frozen=True)
class Import:
    """Says what an import did that still stands."""

    number: int
    at: str
    file: str
    added: int
    changed: int
    worked_on: list[str]  # the added cases that have been confirmed or amended by hand since


def find_last_import(db: Connection) -> Import:
    """Describe the import that would be undone. Raises InputError if there is none."""
    if not (last := _read_last(db)):
        raise InputError("there is no import to undo")
    added, changed = db.execute(
        f"SELECT (SELECT count(*) FROM cases WHERE {ADDED}), "
        "(SELECT count(*) FROM import_changes WHERE import_number = :number)",
        last,
    ).fetchone()
    worked_on = db.execute(
        f"SELECT id FROM cases WHERE {ADDED} AND number IN "
        "(SELECT case_number FROM history WHERE import_number IS NULL)",
        last,
    )
    names = [name for (name,) in worked_on]
    return Import(last["number"], last["at"], last["file"], added, changed, names)


def undo_import(db: Connection, expected: Import) -> None:
    """Erase the cases that the last import added, and put back what it changed in others."""
    with transaction(db):
        if find_last_import(db) != expected:
            raise InputError("the registry changed meanwhile, so nothing was undone; try again")
        last = _read_last(db)
        create_private(find_data_folder() / WIPING)
        erase_unfinished(list_names(db, ADDED, last))
        db.execute(f"DELETE FROM cases WHERE {ADDED}", last)
        db.execute(
            "UPDATE OR IGNORE cases SET id = shared_id, shared_id = NULL "
            "WHERE instr(id, '/' || shared_id) AND shared_id IN "
            "(SELECT shared_id FROM cases WHERE shared_id NOT NULL GROUP BY 1 HAVING count(*) = 1)"
        )
        where = (
            "number IN (SELECT case_number FROM import_changes WHERE import_number = ?1 "
            "AND case_number > ?2 ORDER BY case_number LIMIT ?3)"
        )
        done = 0
        while cases := read_versions(db, where, [expected.number, done, CASES_PER_BATCH], True):
            for case in cases:
                _put_back(db, case, expected)
            done = max(case.number for case in cases)
        for table in ("history", "import_changes"):
            db.execute(f"DELETE FROM {table} WHERE import_number = :number", last)
        db.execute("DELETE FROM imports WHERE number = :number", last)
    try:
        wipe_traces(db)
    except InputError as error:
        raise InputError(
            f"the import is undone, but traces of its cases may remain: {error} "
            "The next command that can rebuild the registry will wipe them.",
            error.field,
        ) from None


def _read_last(db: Connection) -> dict[str, Any]:
    rows = db.execute("SELECT * FROM imports ORDER BY number DESC LIMIT 1")
    return dict(
        zip((column[0] for column in rows.description), rows.fetchone() or (), strict=False)
    )


def _put_back(db: Connection, case: Version, undone: Import) -> None:
    """Put back each value that is still as the import left it."""
    own = "case_number = ? AND import_number = ?"
    (text,) = db.execute(
        f"SELECT changes FROM import_changes WHERE {own}", [case.number, undone.number]
    ).fetchone()
    changes, now = json.loads(text), case.read_values()
    back = {
        name: [new, old]
        for name, (old, new) in changes.items()
        if all(now.get(bound) == changes[bound][1] for bound in list_bound_fields(name))
    }
    write_values(db, case, {name: old for name, (_, old) in back.items()})
    if len(back) < len(changes):
        # Someone has built on the import, so its entries stay, and the history tells the rest.
        db.execute(
            f"UPDATE history SET import_number = NULL WHERE {own}", [case.number, undone.number]
        )
        told = {n: pair for n, pair in back.items() if n in COMPARED or n not in Version._fields}
        if told:
            db.execute(
                "INSERT INTO history VALUES (?, ?, 'amended', ?, ?, NULL)",
                [
                    case.number,
                    format_now(),
                    compact(told),
                    f"the import of {undone.file} was undone",
                ],
            )
