"""Takes back the last import, link or rename."""

from datetime import datetime
from sqlite3 import Connection

from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.record.entries import Author
from microstroke.registry import store
from microstroke.registry.erasing import erasing, list_drafts
from microstroke.registry.fields import make_key
from microstroke.registry.linking import undo_links

ADDED = "number > :after_case AND number <= :last_case"
CHANGED = (
    f"number IN (SELECT case_number FROM entries WHERE import_number = :last) AND NOT ({ADDED})"
)
BY_HAND = """number IN (
    SELECT case_number FROM entries
    WHERE import_number IS NULL AND json_extract(content, '$.origin') != 'row'
)"""


@frozen
class Import:
    """Says what an import did that still stands, and what else would go with it."""

    number: int
    at: str
    kind: str  # import, link or rename
    file: str
    added: int
    changed: int
    worked_on: list[str]  # the added cases that someone has added to since
    reopened: list[str]  # those that have an unfinished consultation


def find_last_import(db: Connection) -> Import:
    """Describe the import that would be undone. Raises InputError if there is none."""
    query = "SELECT number, at, kind, file FROM imports ORDER BY number DESC LIMIT 1"
    if not (last := db.execute(query).fetchone()):
        raise InputError("there is no import to undo")
    number, at, kind, file = last
    bounds = _read_bounds(db, number)
    added, changed = (
        db.execute(f"SELECT count(*) FROM cases WHERE {test}", bounds).fetchone()[0]
        for test in (ADDED, CHANGED)
    )
    worked_on = [case.id for case in store.read_cases(db, f"{ADDED} AND {BY_HAND}", bounds)]
    keys = ({"key": draft.key} for draft in list_drafts(db) if draft.case_id)
    cases = (
        c for key in keys for c in store.read_cases(db, f"{ADDED} AND key = :key", bounds | key)
    )
    reopened = sorted(case.id for case in cases)
    return Import(number, at, kind, file, added, changed, worked_on, reopened)


def undo_import(db: Connection, expected: Import) -> None:
    """Erase the cases that the last import added, and the entries that it gave to others."""
    with erasing(db, f"the {expected.kind} is undone"):
        if find_last_import(db) != expected:
            raise InputError("the registry changed meanwhile, so nothing was undone; try again")
        bounds = _read_bounds(db, expected.number)
        query = "SELECT old, new, cases FROM renames WHERE import_number = :last"
        renamed = db.execute(f"{query} ORDER BY number DESC", bounds).fetchall()
        db.execute("DELETE FROM renames WHERE import_number = :last", bounds)
        undo_links(db, expected.number)
        changed = db.execute(f"SELECT number FROM cases WHERE {CHANGED}", bounds).fetchall()
        db.execute(f"DELETE FROM cases WHERE {ADDED}", bounds)
        db.execute("DELETE FROM entries WHERE import_number = :last", bounds)
        db.execute("DELETE FROM imports WHERE number = :last", bounds)
        for number in changed:
            (case,) = store.read_cases(db, "number = ?", number)
            record = store.read_record(db, case)
            store.write_record(db, case, record)
            if all(entry.origin == "row" for entry in record.entries):  # it is only a row again
                db.execute("DELETE FROM entries WHERE case_number = ?", number)
        _restore_site_names(db, renamed)


def _restore_site_names(db: Connection, renames: list[tuple[str, str, str]]) -> None:
    """Give the old name to each case whose record was begun under a site's new one."""
    author, now = Author("amendment", make_key()[:6], "a rename was undone"), datetime.now()
    for old, new, numbers in renames:
        where = "number IN (SELECT value FROM json_each(?))"
        recorded = f"{where} AND number IN (SELECT case_number FROM entries)"
        for case in store.read_cases(db, recorded, [numbers]):
            if (record := store.read_record(db, case)).details.get("site") == new:
                record = record.amend_details({"site": old}, author, now.astimezone())
                store.write_record(db, case, record)
        db.execute(f"UPDATE cases SET site = ? WHERE {where}", [old, numbers])


def _read_bounds(db: Connection, number: int) -> dict[str, object]:
    row = db.execute("SELECT after_case, last_case FROM imports WHERE number = ?", [number])
    return dict(zip(("last", "after_case", "last_case"), (number, *row.fetchone()), strict=True))
