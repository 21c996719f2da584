"""Backs up the data folder and restores it.

In a restore, the backup with its packed files replaces the registry's content in one transaction.
The files are then unpacked from the registry. A marker file stands from before the first step until
after the second, so that after a crash the next command finds either nothing done or all that it
needs to finish.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from microstroke.errors import InputError, quote
from microstroke.files import (
    JOURNAL_ENDINGS,
    LEARNED,
    RESTORING,
    SETTINGS,
    STORED_NAMES,
    UNFINISHED,
    explain_write_errors,
    find_data_folder,
    follow_links,
    list_content,
    read_bytes,
    refuse_half_restored_folder,
    replace_own_file,
    sync_folder,
)
from microstroke.frozen import frozen
from microstroke.registry import backup_file
from microstroke.registry.backup_file import Backup, PackedFile
from microstroke.registry.database import (
    UnusableFileError,
    check_integrity,
    connect,
    explain_sqlite_errors,
    find_registry_file,
    has_registry,
    lock_data_folder,
    open_registry,
    transaction,
)
from microstroke.registry.erasing import erase_orphans, list_drafts
from microstroke.registry.store import list_ids
from microstroke.registry.unfinished import UnfinishedFile

LARGEST_FILE = 256 << 20
PAGES_PER_STEP = 2_000


@frozen
class Losses:
    """What the data folder holds now and would not hold after the restore."""

    missing_cases: list[str]
    changed_cases: list[str]
    consultations: list[str]  # the missing cases that are reopened
    files: list[str]
    is_unreadable: bool  # the registry's cases cannot be compared

    def __bool__(self) -> bool:
        return any(vars(self).values())


def write_backup(output: Path) -> tuple[int, list[PackedFile], list[str]]:
    """Back up the data folder. Return the number of cases, the files, and the names left out."""
    home, files, left_out = find_data_folder(), [], []
    with open_registry() as db:
        # From the next read on no one can write, so the cases and the files belong together.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        check_integrity(db, find_registry_file())
        refuse_half_restored_folder()
        for entry in list_content(home) if home.is_dir() else []:
            is_own_folder = entry.name in STORED_NAMES and entry.is_dir()
            for path in list_content(entry) if is_own_folder else [entry]:
                name = path.relative_to(home).as_posix()
                if file := _read_own_file(path, name):
                    files.append(file)
                elif os.path.lexists(path) and not path.name.startswith("."):
                    left_out.append(name)
        if not (files or has_registry()):
            raise InputError(f"there is no registry yet at {find_registry_file()}")
        return backup_file.write_copy(db, output, files), files, left_out


def write_portable_file(output: Path) -> int:
    """Write the cases with their records, and nothing else of the data folder. Count them."""
    with open_registry() as db:
        check_integrity(db, find_registry_file())
        return backup_file.write_copy(db, output, None)


def _read_own_file(path: Path, name: str) -> PackedFile | None:
    """Read a file for a backup, unless it is not microstroke's own or is a damaged consultation."""
    folder = name.partition("/")[0]
    if not (folder in STORED_NAMES and path.is_file() and backup_file.is_safe_name(name)):
        return None
    if folder != UNFINISHED:
        return PackedFile(name, path.stat().st_mtime, read_bytes(path, LARGEST_FILE))
    # Looking for damage also undoes a save that was killed half way.
    if path.suffix == ".sqlite" and not UnfinishedFile(path).is_damaged():
        with suppress(FileNotFoundError):  # it was discarded just now
            if content := path.read_bytes():  # or else its first answer is being saved
                return PackedFile(name, path.stat().st_mtime, content)
    return None


def restore(path: Path, agree: Callable[[Backup, Losses], bool] | None) -> tuple[Backup, Losses]:
    """Restore a backup, and return it with what was lost.

    If anything would be lost, `agree` is asked first, unless it is None.
    """
    with backup_file.open_backup(path) as backup:
        for file in backup.files or []:
            _check_place(file.name)
        agreed = None
        if agree:
            agreed = _foresee_losses(backup)
            if agreed and not agree(backup, agreed):
                raise InputError("nothing was restored", "agree")
        with lock_data_folder():
            try:
                losses = _replace_registry(backup, agreed)
            except BaseException:
                with suppress(InputError):
                    _finish(wait=0)
                raise
            _finish()
        return backup, losses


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
    """Copy a backup into the registry or, if that cannot be opened, over its file."""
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
            checksum = backup_file.read_checksum(db)
            if checksum and checksum.encode() == marker.read_bytes():
                if (files := backup_file.read_packed_files(db)) is not None:
                    _unpack(files)
                erase_orphans(db)
                with transaction(db):
                    backup_file.drop_packed_files(db)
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
        if file.is_consultation:
            if path.exists() and not UnfinishedFile(path).is_damaged():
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
    """Compare the data folder with a backup. `db` is None if the registry cannot be read."""
    if db:
        check_integrity(db, find_registry_file())
    here, drafts = _read_contents(db) if db else {}, list(list_drafts(db))
    there = _read_contents(backup.db) if here or drafts else {}
    missing = [number for key, (number, _) in here.items() if key not in there]
    changed = [n for key, (n, own) in here.items() if key in there and not own <= there[key][1]]
    return Losses(
        list_ids(db, missing) if db else [],
        list_ids(db, changed) if db else [],
        sorted(draft.case_id for draft in drafts if draft.case_id and draft.key not in there),
        [] if backup.files is None else _list_lost_files(backup.files),
        is_unreadable=db is None and has_registry(),
    )


def _list_lost_files(files: list[PackedFile]) -> list[str]:
    """Name the files that unpacking removes or changes. A sound consultation is never replaced."""
    home, paths = find_data_folder(), _list_surplus(files)
    for file in files:
        path = home / file.name
        if not file.is_consultation and path.exists() and path.read_bytes() != file.content:
            paths.append(path)
    return sorted(path.relative_to(home).as_posix() for path in paths)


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
