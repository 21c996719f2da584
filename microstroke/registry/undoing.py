"""Takes back the last step: an import, a link, a separation or a rename."""

from collections.abc import Callable
from datetime import datetime
from sqlite3 import Connection

from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.record.entries import Author
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.erasing import erasing, list_drafts
from microstroke.registry.fields import make_key
from microstroke.registry.linking import undo_links
from microstroke.registry.steps import LoggedStep, list_steps

# Tests of a case, whose parameters are a step's fields.
ADDED = "number > :after_case AND number <= :last_case"
CHANGED = (
    f"number IN (SELECT case_number FROM entries WHERE import_number = :number) AND NOT ({ADDED})"
)
BY_HAND = """number IN (
    SELECT case_number FROM entries
    WHERE import_number IS NULL AND json_extract(content, '$.origin') != 'row'
)"""


@frozen
class Undoing:
    """Says what a step did that still stands, and what else would go with it."""

    step: LoggedStep
    added: int
    changed: int
    worked_on: list[str]  # the added cases that someone has added to since
    reopened: list[str]  # those that have an unfinished consultation


def undo_last_step(agree: Callable[[Undoing], bool]) -> Undoing:
    """Take back the last step if `agree` says yes to it, and return what that did."""
    with open_registry() as db:
        if not agree(foreseen := _foresee_undoing(db)):
            raise InputError("nothing was undone", "agree")
        with erasing(db, f"the {foreseen.step.kind} is undone"):
            if _foresee_undoing(db) != foreseen:
                raise InputError("the registry changed meanwhile, so nothing was undone; try again")
            _undo(db, foreseen.step)
    return foreseen


def _foresee_undoing(db: Connection) -> Undoing:
    if not (steps := list_steps(db)):
        raise InputError("there is no import to undo")
    bounds = steps[0]._asdict()
    added, changed = (
        db.execute(f"SELECT count(*) FROM cases WHERE {test}", bounds).fetchone()[0]
        for test in (ADDED, CHANGED)
    )
    worked_on = [case.id for case in store.read_cases(db, f"{ADDED} AND {BY_HAND}", bounds)]
    reopened = sorted(
        case.id
        for draft in list_drafts(db)
        for case in store.read_cases(db, f"{ADDED} AND key = :key", bounds | {"key": draft.key})
        if draft.case_id
    )
    return Undoing(steps[0], added, changed, worked_on, reopened)


def _undo(db: Connection, step: LoggedStep) -> None:
    """Erase the cases that a step added, and the entries that it gave to others."""
    bounds = step._asdict()
    query = "SELECT old, new, cases FROM renames WHERE import_number = :number ORDER BY number DESC"
    renames = db.execute(query, bounds).fetchall()
    db.execute("DELETE FROM renames WHERE import_number = :number", bounds)
    undo_links(db, step.number)
    changed = store.read_cases(db, CHANGED, bounds)
    db.execute(f"DELETE FROM cases WHERE {ADDED}", bounds)
    db.execute("DELETE FROM entries WHERE import_number = :number", bounds)
    db.execute("DELETE FROM imports WHERE number = :number", bounds)
    for case in changed:
        record = store.read_record(db, case)
        store.write_record(db, case, record)
        if all(entry.origin == "row" for entry in record.entries):  # it is only a row again
            db.execute("DELETE FROM entries WHERE case_number = ?", [case.number])
    for old, new, numbers in renames:
        _restore_site_name(db, old, new, numbers)


def _restore_site_name(db: Connection, old: str, new: str, numbers: str) -> None:
    """Give cases their site's old name again, also in a record that was begun under the new."""
    author = Author("amendment", make_key()[:6], "a rename was undone")
    has_record = f"{store.HAS_NUMBER} AND number IN (SELECT case_number FROM entries)"
    for case in store.read_cases(db, has_record, [numbers]):
        if (record := store.read_record(db, case)).details.get("site") == new:
            record = record.amend_details({"site": old}, author, datetime.now().astimezone())
            store.write_record(db, case, record)
    db.execute(f"UPDATE cases SET site = ? WHERE {store.HAS_NUMBER}", [old, numbers])
