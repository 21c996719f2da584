"""Erases cases for good, and knows them again if a file brings them back."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from sqlite3 import Connection

from microstroke.cohorts.same_patient import LONGEST_STAY, find_record_number, simplify_id
from microstroke.errors import InputError, quote
from microstroke.files import WIPING, create_private, explain_write_errors, find_data_folder
from microstroke.frozen import frozen
from microstroke.knowledge.site import simplify_site
from microstroke.record.entries import digest
from microstroke.registry import store
from microstroke.registry.backup_file import erase_packed_consultations
from microstroke.registry.case import Case
from microstroke.registry.database import (
    UnusableFileError,
    explain_sqlite_errors,
    find_registry_file,
    open_registry,
    transaction,
)
from microstroke.registry.steps import forget_empty_sites
from microstroke.registry.unfinished import UnfinishedFile, list_unfinished_files
from microstroke.registry.upgrading import find_key


@frozen
class Draft:
    """An unfinished consultation, as far as erasing needs to know it."""

    file: UnfinishedFile
    key: str
    case_id: str  # of the kept case, if it reopened one


class ErasedCases:
    """Recognizes the cases that were deleted here."""

    def __init__(self, db: Connection) -> None:
        self._sites = store.SiteNames(db)
        self.keys, self._stays, self._places = set(), set(), defaultdict(list)
        for key, own_id, site, day, who, stay in db.execute("SELECT * FROM erased"):
            self.keys.add(key)
            self._stays.add(stay)
            self._places[own_id].append((site, day, who))

    def holds(self, case: Case, has_id: bool) -> bool:
        """Say whether a case was deleted. A row's number says nothing of that, if it has a day."""
        former = (old for old, _ in self._sites.renames if self._sites.follow(old) == case.site)
        return any(self._holds(case._replace(site=site), has_id) for site in (case.site, *former))

    def _holds(self, case: Case, has_id: bool) -> bool:
        key, own_id, site, day, who, stay = _hash_case(case)
        if day and not has_id and stay in self._stays:
            return True
        return key in self.keys or any(
            (None in (site, its_site) or site == its_site)
            and (None in (day, its_day) or its_day in _hash_stay(case))
            and (its_who in (None, who) or (has_id and day == its_day))
            for its_site, its_day, its_who in self._places.get(own_id, ())
        )


def erase_case(case: Case) -> None:
    """Erase a case for good, with its record and any unfinished consultation of it."""
    with open_registry() as db, erasing(db, f"case {quote(case.id)} is deleted"):
        query = "SELECT site, id, admitted FROM aliases WHERE case_number = ?"
        aliases = [
            case._replace(
                key=digest(case.key, site, own_id), site=site, own_id=own_id, admitted=day
            )
            for site, own_id, day in db.execute(query, [case.number])
        ]
        hashes = map(_hash_case, (case, *aliases))
        db.executemany("REPLACE INTO erased VALUES (?, ?, ?, ?, ?, ?)", hashes)
        db.execute("DELETE FROM cases WHERE key = ?", [case.key])
        forget_empty_sites(db)


@contextmanager
def erasing(db: Connection, done: str) -> Iterator[None]:
    """Run a transaction that deletes cases. Only once it has committed does the rest of them go."""
    with transaction(db):
        create_private(find_data_folder() / WIPING)
        erase_packed_consultations(db)
        yield
    try:
        wipe_traces(db)
    except InputError as error:
        raise InputError(
            f"{done}, but traces may remain: {error} "
            "The next command that can rebuild the registry will wipe them.",
            error.field,
        ) from None


def wipe_traces(db: Connection) -> None:
    """Rebuild the registry, which drops the stale copies left when a row moved between pages."""
    with explain_sqlite_errors(find_registry_file()):
        before = db.execute("PRAGMA data_version").fetchone()
        erase_orphans(db)
        db.execute("VACUUM")
        with transaction(db):
            # If another process wrote meanwhile, it may be owed a wipe of its own.
            if db.execute("PRAGMA data_version").fetchone() == before:
                with suppress(OSError):
                    (find_data_folder() / WIPING).unlink()


def erase_orphans(db: Connection) -> None:
    """Erase the consultations whose case is gone: those that reopened it, and any a crash left."""
    deleted = ErasedCases(db).keys
    for draft in list_drafts(db):
        if (draft.case_id or digest(draft.key) in deleted) and not store.read_case(db, draft.key):
            with explain_write_errors(draft.file.path):
                draft.file.erase()


def list_drafts(db: Connection | None) -> Iterator[Draft]:
    """Yield the unfinished consultations that can be read, even those that are running."""
    for file in list_unfinished_files():
        with suppress(UnusableFileError, KeyError):
            if found := file.look():
                yield Draft(file, find_key(found[0], file.id, db), found[0].get("case_id", ""))


def _hash_case(case: Case) -> tuple[str | None, ...]:
    """Hash a case's key, id, site and day, and its age and sex both with its id and without."""
    own_id = (find_record_number if case.admitted else simplify_id)(case.own_id)
    site = case.site and simplify_site(case.site)
    try:
        who = [case.answers.get(name) for name in ("age", "sex")]
    except InputError:  # a damaged case can be deleted too
        who = []
    return (
        digest(case.key),
        digest(own_id),
        site and digest(own_id, site),
        case.admitted and digest(own_id, case.admitted),
        digest(own_id, who),
        digest(site, case.admitted, who),
    )


def _hash_stay(case: Case) -> set[str]:
    """Hash each day that may be the same admission, as a later file may correct the date."""
    day, own_id = date.fromisoformat(case.admitted or ""), find_record_number(case.own_id)
    offsets = range(-LONGEST_STAY, LONGEST_STAY + 1)
    return {digest(own_id, (day + timedelta(days)).isoformat()) for days in offsets}
