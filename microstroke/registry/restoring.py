"""Brings a backup back into the data folder.

The backup, with the files packed in it, replaces the registry's content in one transaction. The
files are then unpacked from the registry. A marker file stands from before the first step until
after the second, so that after a crash the next command finds either nothing done or all that it
needs to finish.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from sqlite3 import Connection

from microstroke.errors import InputError, quote
from microstroke.files import (
    JOURNAL_ENDINGS,
    LEARNED,
    RESTORING,
    SETTINGS,
    STORED_NAMES,
    explain_write_errors,
    find_data_folder,
    follow_links,
    replace_own_file,
    sync_folder,
)
from microstroke.frozen import frozen
from microstroke.registry import backups
from microstroke.registry.backups import Backup, Contents, PackedFile
from microstroke.registry.database import (
    UnusableFileError,
    check_integrity,
    connect,
    explain_sqlite_errors,
    find_registry_file,
    has_registry,
    lock_data_folder,
    open_registry,
    read_in_todays_format,
    transaction,
)
from microstroke.registry.erasing import erase_orphans, list_drafts
from microstroke.registry.store import list_ids

PAGES_PER_STEP = 2_000


@frozen
class Losses:
    """What the data folder holds now and would not hold after the restore."""

    missing_cases: list[str] = field(default_factory=list)
    changed_cases: list[str] = field(default_factory=list)
    consultations: list[str] = field(default_factory=list)  # the missing cases that are reopened
    files: list[str] = field(default_factory=list)
    is_unreadable: bool = False  # the registry's cases cannot be compared

    def __bool__(self) -> bool:
        return self != Losses()


def restore(
    path: Path, agree: Callable[[Contents, Losses], bool] | None
) -> tuple[Contents, Losses]:
    """Restore a backup, and return what it held and what was lost.

    If anything would be lost, `agree` is asked first, unless it is None.
    """
    with backups.open_backup(path) as backup:
        if has_registry() and path.samefile(find_registry_file()):
            raise InputError(f"{path} is the registry itself; copy it elsewhere to restore it")
        for file in backup.contents.files or []:
            _check_place(file.name)
        agreed = None
        if agree:
            agreed = _foresee_losses(backup)
            if agreed and not agree(backup.contents, agreed):
                raise InputError("nothing was restored", "agree")
        with lock_data_folder():
            try:
                losses = _replace_registry(backup, agreed)
            except BaseException:
                with suppress(InputError):
                    _finish(wait=0)
                raise
            _finish()
        return backup.contents, losses


def finish_restore(wait: float | None = None) -> None:
    """Finish a restore that was interrupted, or wait for one that is running."""
    with lock_data_folder(wait):
        _finish(wait)


def _foresee_losses(backup: Backup) -> Losses:
    try:
        with open_registry() as db:
            return _find_losses(backup, db)
    except UnusableFileError:
        return _find_losses(backup, None)


def _replace_registry(backup: Backup, agreed: Losses | None) -> Losses:
    path = find_registry_file()
    try:
        # Going through SQLite deals with a leftover journal, and with others who have it open.
        with open_registry(create=True) as db:
            with transaction(db):
                # The lock outlasts the transaction, so no case can arrive after the comparison.
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("PRAGMA journal_size_limit = 0")
            losses = _begin(backup, db, agreed)
            _copy_pages(backup.db, db)
    except UnusableFileError:
        losses = _begin(backup, None, agreed)
        with replace_own_file(path) as file:
            with explain_sqlite_errors(path), connect(file) as copy:
                _copy_pages(backup.db, copy)
            _remove_journals(path)
    return losses


def _remove_journals(path: Path) -> None:
    """Remove a database's journals, which would be replayed onto the file that replaces it."""
    for ending in JOURNAL_ENDINGS:
        Path(f"{follow_links(path)}{ending}").unlink(missing_ok=True)


def _begin(backup: Backup, db: Connection | None, agreed: Losses | None) -> Losses:
    """Check that no more is lost than was agreed to, and set the marker."""
    losses = _find_losses(backup, db)
    if agreed is not None and losses != agreed:
        raise InputError("the data changed meanwhile, so nothing was restored; try again")
    with replace_own_file(find_data_folder() / RESTORING) as marker:
        marker.write_bytes(backup.checksum.encode())
    return losses


def _copy_pages(source: Connection, target: Connection) -> None:
    # Python answers an interrupt only when it is called back.
    source.backup(target, pages=PAGES_PER_STEP, progress=lambda *_: None)


def _finish(wait: float | None = None) -> None:
    """Unpack the files if the registry was replaced, and remove the marker."""
    marker = find_data_folder() / RESTORING
    if not marker.exists():
        return
    try:
        with explain_write_errors(marker), open_registry(wait=wait) as db:
            checksum = backups.read_checksum(db)
            if checksum and checksum.encode() == marker.read_bytes():
                if (files := backups.read_packed_files(db)) is not None:
                    _unpack(files)
                erase_orphans(db)
                with transaction(db):
                    backups.drop_packed_files(db)
    except UnusableFileError:
        pass  # the old, damaged registry was never replaced
    except InputError as error:
        raise InputError(
            f"the restore is not finished: {error} The next command will try to finish it.",
            error.field,
        ) from None
    with explain_write_errors(marker):
        marker.unlink()


def _unpack(files: list[PackedFile]) -> None:
    """Write the packed files into the data folder, and remove those that would contradict them."""
    for file in files:
        path = find_data_folder() / file.name
        if backups.is_consultation(file.name):
            if path.exists() and not backups.is_damaged_consultation(path):
                continue  # the one here is the same or further on, and may be running
            _remove_journals(path)
        with replace_own_file(path) as new:
            new.write_bytes(file.content)
            os.utime(new, (file.modified, file.modified))
    for path in _list_surplus(files):
        with explain_write_errors(path):
            path.unlink()
        sync_folder(path.parent)


def _find_losses(backup: Backup, db: Connection | None) -> Losses:
    home, packed = find_data_folder(), backup.contents.files
    paths = [] if packed is None else _list_surplus(packed)
    for file in packed or []:
        path = home / file.name
        if backups.is_consultation(file.name):
            continue  # only a damaged one is ever replaced
        if path.exists() and path.read_bytes() != file.content:
            paths.append(path)
    files = sorted(path.relative_to(home).as_posix() for path in paths)
    if db:
        check_integrity(db, find_registry_file())
    here, drafts, there = _read_contents(db) if db else {}, list(list_drafts(db)), {}
    if here or drafts:
        with read_in_todays_format(backup.db, backup.path) as copy:
            there = _read_contents(copy)
    lost = sorted(draft.case_id for draft in drafts if draft.case_id and draft.key not in there)
    if db is None:
        return Losses(consultations=lost, files=files, is_unreadable=has_registry())
    missing = [number for key, (number, _) in here.items() if key not in there]
    changed = [n for key, (n, own) in here.items() if key in there and not own <= there[key][1]]
    return Losses(list_ids(db, missing), list_ids(db, changed), lost, files)


def _read_contents(db: Connection) -> dict[str, tuple[int, frozenset[object]]]:
    """Return by key each case's number, and its entries' ids or else a hash of its row."""
    entries = "SELECT group_concat(id) FROM entries WHERE case_number = number"
    rows = db.execute(f"SELECT key, ({entries}), * FROM cases")
    return {
        key: (number, frozenset(ids.split(",") if ids else [hash(tuple(fields))]))
        for key, ids, number, *fields in rows
    }


def _list_surplus(files: list[PackedFile]) -> list[Path]:
    """List the settings and learned tables that the backup lacks, which would change its odds."""
    home = find_data_folder()
    packed = {home / file.name for file in files}
    present = [home / SETTINGS, *(home / LEARNED).glob("[0-9]*")]
    return [path for path in present if path.is_file() and path not in packed]


def _check_place(name: str) -> None:
    """Refuse a packed file that a link would lead astray, or that has something in its way."""
    home, first = find_data_folder(), name.split("/")[0]
    path = home / name
    # The user may have linked one of microstroke's own names to another disk.
    root = follow_links(home / first) if first in STORED_NAMES else follow_links(home) / first
    if follow_links(path) != root.joinpath(*name.split("/")[1:]):
        raise InputError(f"cannot restore {quote(name)}: a link is in its way in {home}")
    with explain_write_errors(path), suppress(FileNotFoundError):
        path.stat()
        if not path.is_file():
            raise InputError(f"cannot restore {quote(name)}: {path} is not an ordinary file")
