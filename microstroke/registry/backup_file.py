"""Writes and checks the file of a backup.

A backup is a copy of the registry with two more tables. `backup_files` holds microstroke's other
files, and `backup` holds the backup's format and a checksum of every other table. A backup from
version 0.1.0 has neither, and one from 0.2.0 may hold files of the user's too. A portable file is a
backup of the cases alone, so it has only `backup`.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from sqlite3 import Connection
from stat import S_ISREG

from microstroke.errors import InputError, quote
from microstroke.files import JOURNAL_ENDINGS, OWN_NAMES, STORED_NAMES, UNFINISHED, replace_output
from microstroke.frozen import frozen
from microstroke.registry.database import (
    build_uri,
    check_integrity,
    connect,
    count_cases,
    describe_damage,
    explain_sqlite_errors,
    find_registry_file,
    has_registry,
    open_blank_registry,
    read_in_todays_format,
    read_pragma,
    read_version,
    transaction,
)

FORMAT = 1
BACKUP_TABLES = {
    "backup": "CREATE TABLE backup (format INTEGER NOT NULL, checksum TEXT NOT NULL)",
    "backup_files": "CREATE TABLE backup_files "
    "(name TEXT NOT NULL PRIMARY KEY, modified REAL NOT NULL, content BLOB NOT NULL)",
}
ROWS_PER_HASH = 200
SQLITE_HEADER = b"SQLite format 3\0"
WRITE_VERSION_AT = 18
WINDOWS_SEPARATORS = set("\\:")
DAMAGED_CASE = """
    SELECT 1 FROM cases WHERE NOT json_valid(answers) OR julianday(recorded_at) IS NULL
    OR NOT json_valid(coalesce(prediction, 'null'))
    UNION ALL SELECT 1 FROM entries WHERE NOT json_valid(content) LIMIT 1
"""


@frozen
class PackedFile:
    """A file of the data folder, as a backup holds it."""

    name: str  # within the data folder, with / between its parts
    modified: float
    content: bytes

    @property
    def is_consultation(self) -> bool:
        return self.name.startswith(f"{UNFINISHED}/")


@frozen
class Backup:
    """A backup that has passed its checks. Its `db` is in today's format, and only for reading."""

    path: Path
    db: Connection
    cases: int
    files: list[PackedFile] | None  # None if it holds only the registry
    checksum: str  # empty if it has none


def write_copy(db: Connection, output: Path, files: list[PackedFile] | None) -> int:
    """Write a backup or, without `files`, a portable file. Close `db`, and count the cases."""
    _check_schema(db, find_registry_file())  # or the copy would be refused when it is needed
    with replace_output(output) as file, explain_sqlite_errors(output):
        # Unlike a copy page by page, this takes no traces of deleted cases along.
        db.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(file)])
        db.close()
        with connect(file) as copy:
            _pack(copy, files)
            return count_cases(copy)


def is_database(path: Path) -> bool:
    """Say whether a file is a SQLite database, as a backup or a portable file is."""
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Open a backup for reading. Refuse one that is foreign, newer, damaged or cut short."""
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise InputError(f"cannot read {path}: it is not an ordinary file")
        with path.open("rb") as file:
            header = file.read(WRITE_VERSION_AT + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if has_registry() and path.samefile(find_registry_file()):
        raise InputError(f"{path} is the registry itself; give a copy of it")
    with explain_sqlite_errors(path), connect(build_uri(path, "mode=ro"), uri=True) as db:
        db.execute("BEGIN")  # so that what is checked is what is restored
        if read_version(db, path) < 1:
            raise InputError(f"{path} is not a microstroke backup")
        if status.st_size < read_pragma(db, "page_count") * read_pragma(db, "page_size"):
            raise describe_damage(path, "it is damaged: its end is missing")
        if header[WRITE_VERSION_AT] > 2:  # SQLite would read it, but never write to it again
            raise describe_damage(path)
        _check_schema(db, path)
        check_integrity(db, path)
        computed = _compute_checksum(db)  # it also fails on text that cannot be decoded
        checksum, files = read_checksum(db), read_packed_files(db)
        if checksum or files is not None:
            _check_packing(db, path, files or [], computed)
        with read_in_todays_format(db, path) as today:
            if not checksum and today.execute(DAMAGED_CASE).fetchall():
                raise describe_damage(path)
            yield Backup(path, today, count_cases(today), files, checksum)


def read_checksum(db: Connection) -> str:
    """Return the checksum that a backup carries, or nothing if this is a plain registry."""
    if "backup" not in _list_tables(db):
        return ""
    return str(db.execute("SELECT max(checksum) FROM backup").fetchone()[0])


def read_packed_files(db: Connection) -> list[PackedFile] | None:
    """Return the files that a backup carries, or None if it holds only a registry."""
    if "backup_files" not in _list_tables(db):
        return None
    rows = db.execute(
        "SELECT CAST(name AS TEXT), CAST(modified AS REAL), CAST(content AS BLOB) FROM backup_files"
    )
    return [PackedFile(*row) for row in rows]


def drop_packed_files(db: Connection) -> None:
    for table in BACKUP_TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table}")


def erase_packed_consultations(db: Connection) -> None:
    """Remove the consultations from a backup that was copied into place by hand."""
    if "backup_files" in _list_tables(db):
        db.execute("DELETE FROM backup_files WHERE name GLOB ?", [f"{UNFINISHED}/*"])


def is_safe_name(name: str) -> bool:
    """Say whether a name stays in the data folder, and clear of the registry, on every system."""
    parts = name.split("/")
    first = parts[0].casefold()
    return (
        name.isprintable()
        and WINDOWS_SEPARATORS.isdisjoint(name)
        and all(part and part == part.strip(". ") for part in parts)
        and not name.endswith(JOURNAL_ENDINGS)
        and (first not in OWN_NAMES or parts[0] in STORED_NAMES)
    )


def _pack(copy: Connection, files: list[PackedFile] | None) -> None:
    copy.execute("PRAGMA secure_delete = ON")
    with transaction(copy):
        drop_packed_files(copy)  # the registry may be a backup that was copied into place
        if files is None:  # the imports and the deletions stay at home
            copy.execute("UPDATE entries SET import_number = NULL WHERE import_number NOT NULL")
            copy.execute("UPDATE renames SET import_number = NULL, cases = '[]'")
            for table in ("erased", "imports", "joined"):
                copy.execute(f"DELETE FROM {table}")
        else:
            copy.execute(BACKUP_TABLES["backup_files"])
            copy.executemany(
                "INSERT INTO backup_files VALUES (?, ?, ?)",
                ((file.name, file.modified, file.content) for file in files),
            )
        copy.execute(BACKUP_TABLES["backup"])
        copy.execute("INSERT INTO backup VALUES (?, ?)", [FORMAT, _compute_checksum(copy)])


def _compute_checksum(db: Connection) -> str:
    """Hash the schema and the rows, as SQLite's own check misses a changed letter or digit."""
    digest, encode = sha256(), json.JSONEncoder(default=bytes.hex).encode
    queries = ["SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"]
    for table in sorted(_list_tables(db) - {"backup"}):
        name = table.replace('"', '""')
        queries.append(f'SELECT * FROM "{name}" NOT INDEXED')
    for query in queries:
        cursor = db.execute(query)
        # The packed files may be large, so they go one by one.
        while rows := cursor.fetchmany(1 if "backup_files" in query else ROWS_PER_HASH):
            digest.update(encode(rows).encode())
    return digest.hexdigest()


def _check_schema(db: Connection, path: Path) -> None:
    """Refuse a file that lacks a table of its format, or holds what the migrations do not make.

    It comes before any row is read, as a column, an index or a trigger can compute without bound.
    """
    with open_blank_registry(read_version(db, path)) as blank:
        needed = _list_tables(blank)
        for statement in (*BACKUP_TABLES.values(), "ANALYZE"):
            blank.execute(statement)
        known = _read_schema(blank)
    for (kind, name), words in _read_schema(db).items():
        if known.get((kind, name)) != words:
            cause = f"it is damaged or altered: its {kind} {quote(name)} is not microstroke's own"
            raise describe_damage(path, cause)
    if not needed <= _list_tables(db):
        raise describe_damage(path, "it is damaged: a table is missing")


def _read_schema(db: Connection) -> dict[tuple[str, str], list[str]]:
    """Return the words that define each table, index and trigger. A user's view is never run."""
    rows = db.execute(
        "SELECT lower(type), CAST(name AS TEXT), CAST(sql AS TEXT) FROM sqlite_master "
        "WHERE sql NOT LIKE 'CREATE VIEW %'"
    )
    # Versions of SQLite may space and quote an altered table differently.
    return {(kind, name): sql.replace('"', "").split() for kind, name, sql in rows}


def _check_packing(db: Connection, path: Path, files: list[PackedFile], checksum: str) -> None:
    """Refuse a backup from a newer version, or one with an unsafe name or another checksum."""
    if "backup" not in _list_tables(db):
        raise describe_damage(path)
    if db.execute("SELECT count(*) FROM backup WHERE format > ?", [FORMAT]).fetchone()[0]:
        raise InputError(f"{path} is from a newer microstroke; upgrade microstroke to restore it")
    names = [file.name for file in files]
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    for name in names:
        if not is_safe_name(name) or name in folders:
            raise InputError(f"{path} holds a file with a name that is not allowed: {quote(name)}")
    if read_checksum(db) != checksum:
        raise describe_damage(path, "it is damaged, or was changed after it was made")


def _list_tables(db: Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
