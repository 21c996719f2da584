"""Opens the registry, brings its schema up to date, and puts SQLite's failures into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from microstroke.errors import InputError
from microstroke.files import create_private, data_folder, shipped

APPLICATION_ID = 0x4D53524B  # "MSRK"
WAIT_SECONDS = 60.0
CAUSES = {
    sqlite3.SQLITE_BUSY: "another process is holding it; try again",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk refused a read or write; it may be full or disconnected",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check its permissions",
    sqlite3.SQLITE_CORRUPT: "it is damaged; put a backup in its place",
    sqlite3.SQLITE_NOTADB: "it is damaged, or not a microstroke registry",
}


def registry_file() -> Path:
    return data_folder() / "registry.sqlite"


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        # Undecodable text carries no code, and its message would quote the text.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        cause = CAUSES.get(code, CAUSES[sqlite3.SQLITE_NOTADB])
        raise InputError(f"cannot use {path}: {cause}.") from None


@contextmanager
def open_registry(create: bool = False) -> Iterator[sqlite3.Connection]:
    """Without `create`, a registry that does not exist yet reads as empty."""
    path = registry_file()
    if create:
        create_private(path)
    place = path if path.exists() else ":memory:"
    with (
        plain_errors(path),
        closing(sqlite3.connect(place, WAIT_SECONDS, isolation_level=None)) as db,
    ):
        migrations = sorted((shipped("registry") / "migrations").glob("*.sql"))
        version = _checked_version(db, path, len(migrations))
        # The default rollback journal is kept: WAL does not work on a network share.
        # EXTRA also syncs the folder, without which a power cut can undo the last commit.
        for setting in (
            "synchronous = EXTRA",
            "foreign_keys = ON",
            "secure_delete = ON",
            "temp_store = MEMORY",
        ):
            db.execute(f"PRAGMA {setting}")
        if version < len(migrations):
            _migrate(db, path, migrations)
        yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. The write lock is taken first, so that writers queue instead of failing."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def back_up(db: sqlite3.Connection, target: Path) -> int:
    """Copies the registry, checks the copy, and returns its number of cases."""
    with plain_errors(target), closing(sqlite3.connect(target)) as copy:
        db.backup(copy)
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise InputError(f"cannot use {registry_file()}: {CAUSES[sqlite3.SQLITE_CORRUPT]}.")
        return int(copy.execute("SELECT count(*) FROM cases").fetchone()[0])


def _checked_version(db: sqlite3.Connection, path: Path, newest: int) -> int:
    owner, version, objects = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise InputError(f"{path} is not a microstroke registry. It was left untouched.")
    if version > newest:
        raise InputError(
            f"{path} is from a newer microstroke (format {version}; this reads up to {newest}). "
            "It was left untouched: upgrade microstroke."
        )
    return int(version)


def _migrate(db: sqlite3.Connection, path: Path, migrations: list[Path]) -> None:
    with transaction(db):
        # Another process may have migrated while this one waited.
        for migration in migrations[_checked_version(db, path, len(migrations)) :]:
            statement = ""
            for line in migration.read_text("utf-8").splitlines(keepends=True):
                if sqlite3.complete_statement(statement := statement + line):
                    db.execute(statement)  # executescript would commit the transaction
                    statement = ""
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(migrations)}")
