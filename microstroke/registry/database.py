"""Opens the registry, waits for its locks, and puts SQLite's failures into plain words."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from microstroke.errors import InputError
from microstroke.files import (
    CREATING,
    LOCK,
    REGISTRY,
    USED,
    WIPING,
    create_private,
    explain_write_errors,
    find_data_folder,
    find_shipped,
)

APPLICATION_ID = 0x4D53524B  # "MSRK"
WAIT_SECONDS = 60.0
QUIET_SECONDS = 1.0
RETRY_SECONDS = 0.05
FULL_SYNC = "PRAGMA fullfsync = ON"  # without it, a power cut can undo a commit on macOS
EMPTY = "it is empty, so any cases that it held are lost; if it never held one, remove it"
MISSING = (
    "it is missing, though this folder had one. Put it back or, to begin again without its cases, "
    f"remove {USED} beside it"
)
CONVERSION = "-- convert_cases"  # a migration's line at which stored cases become records
# The default rollback journal is kept: WAL does not work on a network share.
# EXTRA also syncs the folder, without which a power cut can undo the last commit.
SETTINGS = ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY")
OUTSIDE_CAUSES = {
    sqlite3.SQLITE_BUSY: "another process is holding it; try again",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk refused a read or write; it may be full or disconnected",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_PERM: "permission was denied",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check its permissions",
}
DAMAGE = {
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_NOTADB: "it is damaged, or not a microstroke registry",
}


class UnusableFileError(InputError):
    """A file was reached, but what it holds cannot be used."""


class WaitingConnection(sqlite3.Connection):
    """A connection that says when it waits for a lock.

    SQLite's own wait is silent, and cannot be interrupted.
    """

    wait_seconds = 0.0
    write_error: sqlite3.Error | None = None  # set in a copy of a file that cannot be written

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        start, is_announced = time.monotonic(), False
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - start
                if _read_code(error) != sqlite3.SQLITE_BUSY or waited >= self.wait_seconds:
                    raise
            if waited >= QUIET_SECONDS and not is_announced:
                is_announced = True
                print(
                    f"Waiting up to {self.wait_seconds:.0f} seconds for another process that is "
                    "using the registry. You can interrupt the wait.",
                    file=sys.stderr,
                    flush=True,
                )
            time.sleep(RETRY_SECONDS)


def find_registry_file() -> Path:
    return find_data_folder() / REGISTRY


def build_uri(path: Path, options: str) -> str:
    """Name a file for SQLite. `as_uri` would name a Windows share's host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}?{options}"


@contextmanager
def explain_sqlite_errors(path: Path) -> Iterator[None]:
    """Turn a failure to use a database into an error that names the file and the cause."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # a mistake of ours, and no fault of the file
    except sqlite3.DatabaseError as error:
        code = _read_code(error)
        if code in OUTSIDE_CAUSES:
            raise InputError(f"cannot use {path}: {OUTSIDE_CAUSES[code]}.") from None
        if code in DAMAGE:
            raise describe_damage(path, DAMAGE[code]) from None
        # SQLite's own message may quote a patient's values.
        raise UnusableFileError(
            f"cannot use {path}: SQLite refused a request ({error.sqlite_errorname})."
        ) from None
    except UnicodeDecodeError:  # SQLite's message quoted a damaged part of the schema
        raise describe_damage(path) from None


def describe_damage(path: Path, cause: str = "it is damaged") -> UnusableFileError:
    """Return the error for a damaged file. Only the registry itself can be restored."""
    field = "registry" if path == find_registry_file() else ""
    return UnusableFileError(f"cannot use {path}: {cause}.", field)


@contextmanager
def connect(
    place: Path | str, wait: float | None = None, **options: Any
) -> Iterator[WaitingConnection]:
    """Open a database that waits `wait` seconds for a lock, or the usual time if none is given."""
    db = sqlite3.connect(
        place, RETRY_SECONDS, isolation_level=None, factory=WaitingConnection, **options
    )
    with closing(db):
        db.wait_seconds = WAIT_SECONDS if wait is None else wait
        db.execute(FULL_SYNC)
        yield db


@contextmanager
def open_registry(create: bool = False, wait: float | None = None) -> Iterator[sqlite3.Connection]:
    """Open the registry at today's format. Without `create`, one never made reads as empty."""
    path, marker, used = find_registry_file(), *(find_data_folder() / n for n in (CREATING, USED))
    if os.access(used, os.F_OK) and not has_registry():
        raise describe_damage(path, MISSING)
    if create:
        if not os.path.lexists(path):
            create_private(marker)
        create_private(path)
    is_there = has_registry()
    is_new = is_there and marker.exists()
    with explain_sqlite_errors(path), connect(path if is_there else ":memory:", wait) as db:
        version = read_version(db, path)
        if version == 0 and is_there and not is_new:
            with suppress(OSError):
                used.unlink()  # the loss is being told, and removing the file must then be enough
            raise describe_damage(path, EMPTY)
        _apply_settings(db)
        if version < len(_list_migrations()):
            try:
                _migrate(db, path)
            except sqlite3.DatabaseError as error:
                if _read_code(error) not in OUTSIDE_CAUSES.keys() - {sqlite3.SQLITE_BUSY}:
                    raise
                # A read-only or full disk can still be read, through a copy in memory.
                with read_in_todays_format(db, path) as copy:
                    copy.write_error = error
                    yield copy
                return
        if is_new:
            with suppress(OSError):
                marker.unlink()
        if create:
            with suppress(InputError):
                create_private(used)
        _finish_wipe(db)
        yield db


@contextmanager
def open_blank_registry(version: int) -> Iterator[WaitingConnection]:
    """Yield a registry in memory that has no cases, as the migrations up to `version` make it."""
    with connect(":memory:") as db:
        _migrate(db, find_registry_file(), version)
        yield db


@contextmanager
def read_in_todays_format(db: WaitingConnection, path: Path) -> Iterator[WaitingConnection]:
    """Yield a database that must not be written or, if it is older, a migrated copy in memory."""
    if read_version(db, path) == len(_list_migrations()):
        yield db
        return
    with copy_into_memory(db) as copy:
        _migrate(copy, path)
        yield copy


@contextmanager
def copy_into_memory(db: sqlite3.Connection) -> Iterator[WaitingConnection]:
    with connect(":memory:") as copy:
        db.execute("SAVEPOINT copying")
        db.execute("PRAGMA schema_version")  # announces a wait for its turn, unlike `backup`
        db.backup(copy)
        db.execute("RELEASE copying")
        _apply_settings(copy)
        yield copy


def has_registry() -> bool:
    """Say whether there is a registry. One that cannot be reached is an error, never empty."""
    path = find_registry_file()
    try:
        path.stat()
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not (
            path.is_symlink() or (path.parent.is_symlink() and not path.parent.exists())
        ):
            return False
        raise InputError(f"cannot use {path}: {error.strerror}.") from None
    return True


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Make the changes all or nothing. The whole lock is taken first, so only the start waits."""
    if isinstance(db, WaitingConnection) and db.write_error:
        raise db.write_error
    db.execute("BEGIN EXCLUSIVE")
    with db:
        yield


@contextmanager
def lock_data_folder(wait: float | None = None) -> Iterator[None]:
    """Lock the data folder, so that processes that learn or restore take turns."""
    path = find_data_folder() / LOCK
    create_private(path)
    with explain_write_errors(path):
        if path.stat().st_size and not path.is_symlink():
            os.truncate(path, 0)  # nothing is ever stored in it, so this is damage
    with explain_sqlite_errors(path), connect(path, wait) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def read_version(db: sqlite3.Connection, path: Path) -> int:
    """Return a registry's format, which is 0 for an empty file. Refuse a foreign or newer file."""
    # The owner is read last, as another process may be making the registry meanwhile.
    (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    version, owner = read_pragma(db, "user_version"), read_pragma(db, "application_id")
    if owner != APPLICATION_ID and (owner or version or objects):
        raise UnusableFileError(f"{path} is not a microstroke registry. It was left untouched.")
    if version > (newest := len(_list_migrations())):
        raise UnusableFileError(
            f"{path} is from a newer microstroke (format {version}; this reads up to {newest}). "
            "It was left untouched: upgrade microstroke."
        )
    return version


def read_pragma(db: sqlite3.Connection, name: str) -> int:
    """Read a setting. `SELECT` would run any view or table that has taken its name."""
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def check_integrity(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise describe_damage(path)


def count_cases(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM cases").fetchone()[0])


def _apply_settings(db: sqlite3.Connection) -> None:
    for setting in SETTINGS:
        db.execute(f"PRAGMA {setting}")


def _read_code(error: sqlite3.DatabaseError) -> int:
    # Undecodable text carries no code, and a damaged JSON column only the general one.
    if not hasattr(error, "sqlite_errorcode") or str(error) == "malformed JSON":
        return sqlite3.SQLITE_CORRUPT
    return error.sqlite_errorcode & 0xFF


def _finish_wipe(db: WaitingConnection) -> None:
    """Finish the wipe that an earlier deletion owes, if that can be done now without waiting."""
    if os.access(find_data_folder() / WIPING, os.F_OK):
        from microstroke.registry.erasing import wipe_traces

        usual, db.wait_seconds = db.wait_seconds, 0
        with suppress(InputError):
            wipe_traces(db)
        db.wait_seconds = usual


def _list_migrations() -> list[Path]:
    return sorted((find_shipped("registry") / "migrations").glob("*.sql"))


def _migrate(db: sqlite3.Connection, path: Path, version: int | None = None) -> None:
    migrations = _list_migrations()[:version]
    with transaction(db):
        # Another process may have migrated while this one waited.
        for migration in migrations[read_version(db, path) :]:
            statement = ""
            for line in migration.read_text("utf-8").splitlines(keepends=True):
                if line.startswith(CONVERSION) and count_cases(db):
                    from microstroke.registry.upgrading import convert_cases

                    convert_cases(db, path)
                if sqlite3.complete_statement(statement := statement + line):
                    db.execute(statement)  # executescript would commit the transaction
                    statement = ""
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(migrations)}")
