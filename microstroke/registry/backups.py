"""Writes and checks backups.

A backup is a copy of the registry with two more tables. `backup_files` holds microstroke's other
files, and `backup` holds the backup's format and a checksum of every other table. A backup from
version 0.1.0 has neither, and one from 0.2.0 may hold files of the user's too. A portable file is a
backup of the cases alone, so it has only `backup`.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from sqlite3 import Connection
from stat import S_ISREG

from microstroke.errors import InputError, quote
from microstroke.files import (
    JOURNAL_ENDINGS,
    OWN_NAMES,
    STORED_NAMES,
    UNFINISHED,
    WORKING_NAMES,
    find_data_folder,
    read_bytes,
    refuse_half_restored_folder,
    replace_output,
)
from microstroke.frozen import frozen
from microstroke.registry.database import (
    UnusableFileError,
    WaitingConnection,
    build_uri,
    check_integrity,
    connect,
    describe_damage,
    explain_sqlite_errors,
    find_registry_file,
    has_registry,
    open_blank_registry,
    open_registry,
    read_pragma,
    read_version,
    transaction,
)
from microstroke.registry.unfinished import UnfinishedFile

FORMAT = 1
BACKUP_TABLES = {
    "backup": "CREATE TABLE backup (format INTEGER NOT NULL, checksum TEXT NOT NULL)",
    "backup_files": "CREATE TABLE backup_files "
    "(name TEXT NOT NULL PRIMARY KEY, modified REAL NOT NULL, content BLOB NOT NULL)",
}
ROWS_PER_HASH = 200
LARGEST_FILE = 256 << 20
SQLITE_HEADER = b"SQLite format 3\0"
WRITE_VERSION_AT = 18
WINDOWS_SEPARATORS = set("\\:")
SAVED_ANSWERS = """
    SELECT 1 FROM draft WHERE iif(format < 3, json_type(content, '$.answers') = 'object',
        json_type(content, '$.added') = 'array')
    AND json_type(content, '$.prior') = 'text' AND json_type(content, '$.started_at') = 'text'
"""


@frozen
class PackedFile:
    name: str  # within the data folder, with / between its parts
    modified: float
    content: bytes


@frozen
class Contents:
    cases: int
    files: list[PackedFile] | None  # None if the backup holds only the registry
    has_checksum: bool = True


@frozen
class Backup:
    """A backup that is open for reading and has passed its checks."""

    path: Path
    db: WaitingConnection
    checksum: str
    contents: Contents


def write_backup(output: Path) -> tuple[Contents, list[str]]:
    """Back up the data folder. Return what the backup holds, and the names that were left out."""
    source = find_registry_file()
    with open_registry() as db, replace_output(output) as file:
        # From the next read on no one can write, so the cases and the files belong together.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        check_integrity(db, source)
        refuse_half_restored_folder()
        files, left_out = _gather_files()
        if not (files or has_registry()):
            raise InputError(f"there is no registry yet at {source}")
        with explain_sqlite_errors(output):
            return Contents(_write_copy(db, file, files), files), left_out


def write_portable_file(output: Path) -> int:
    """Write the cases with their records, and count them."""
    with open_registry() as db, replace_output(output) as file:
        check_integrity(db, find_registry_file())
        with explain_sqlite_errors(output):
            return _write_copy(db, file, None)


def is_database(path: Path) -> bool:
    """Say whether a file is a SQLite database, as a backup or a portable file is."""
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def _write_copy(db: Connection, file: Path, files: list[PackedFile] | None) -> int:
    _check_schema(db, find_registry_file())  # or the copy would be refused when it is needed
    # Unlike a copy page by page, this takes no traces of deleted cases along.
    db.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(file)])
    db.close()
    with connect(file) as copy:
        _pack(copy, files)
        return _count_cases(copy)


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
    with (
        explain_sqlite_errors(path),
        connect(build_uri(path, "mode=ro"), uri=True) as db,
    ):
        db.execute("BEGIN")  # so that what is checked is what is restored
        if read_version(db, path) < 1:
            raise InputError(f"{path} is not a microstroke backup")
        if status.st_size < read_pragma(db, "page_count") * read_pragma(db, "page_size"):
            raise describe_damage(path, "it is damaged: its end is missing")
        if header[WRITE_VERSION_AT] > 2:  # SQLite would read it, but never write to it again
            raise describe_damage(path)
        _check_schema(db, path)
        check_integrity(db, path)
        if has_checksum := not _list_tables(db).isdisjoint(BACKUP_TABLES):
            _check_packing(db, path)
        else:
            _check_cases(db, path)
        contents = Contents(_count_cases(db), read_packed_files(db), has_checksum)
        yield Backup(path, db, read_checksum(db), contents)


def read_checksum(db: Connection) -> str:
    """Return the checksum that a backup carries, or nothing if this is a plain registry."""
    if "backup" not in _list_tables(db):
        return ""
    return str(db.execute("SELECT max(checksum) FROM backup").fetchone()[0])


def read_packed_files(db: Connection) -> list[PackedFile] | None:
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


def is_consultation(name: str) -> bool:
    """Say whether a name within the data folder lies among the unfinished consultations."""
    return name.startswith(f"{UNFINISHED}/")


def is_damaged_consultation(path: Path) -> bool:
    """Say whether a file holds no consultation to resume. One that is running is not damaged."""
    place = build_uri(path, "mode=rw")
    try:
        with explain_sqlite_errors(path), connect(place, wait=0, uri=True) as db:
            check_integrity(db, path)
            return not db.execute(SAVED_ANSWERS).fetchall()
    except UnusableFileError:
        return True
    except InputError:  # it is locked or out of reach, which says nothing of its content
        return False


def _gather_files() -> tuple[list[PackedFile], list[str]]:
    """Return the files to pack, and the names of those that are left out."""
    home = find_data_folder()
    files, left_out = [], []
    for entry in _list_visible(home) if home.is_dir() else []:
        if entry.name in WORKING_NAMES:
            continue
        if entry.name not in STORED_NAMES:
            left_out.append(entry.name)
            continue
        for path in _walk(entry):
            name = path.relative_to(home).as_posix()
            if not (path.is_file() and _is_safe_name(name) and _may_be_packed(path, name)):
                if os.path.lexists(path):
                    left_out.append(name)
            elif file := _read_file(path, name):
                files.append(file)
    return files, left_out


def _list_visible(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not (path.name.startswith(".") or path.name.endswith(JOURNAL_ENDINGS))
    )


def _walk(path: Path) -> Iterator[Path]:
    """Yield all below a path. Unlike `rglob`, it fails on a folder that cannot be read."""
    if not path.is_dir():
        yield path
        return
    for entry in _list_visible(path):
        yield from [entry] if entry.is_symlink() else _walk(entry)


def _may_be_packed(path: Path, name: str) -> bool:
    is_in_place = name == f"{UNFINISHED}/{path.stem}.sqlite"
    return not is_consultation(name) or (is_in_place and not is_damaged_consultation(path))


def _read_file(path: Path, name: str) -> PackedFile | None:
    if not is_consultation(name):
        return PackedFile(name, path.stat().st_mtime, read_bytes(path, LARGEST_FILE))
    try:
        file = PackedFile(name, path.stat().st_mtime, UnfinishedFile(path).read_bytes())
    except FileNotFoundError:  # it was discarded just now
        return None
    return file if file.content else None  # its first answer is being saved just now


def _is_safe_name(name: str) -> bool:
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
    from hashlib import sha256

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


def _check_packing(db: Connection, path: Path) -> None:
    """Refuse a backup from a newer version, or one with an unsafe name or a wrong checksum."""
    if "backup" not in _list_tables(db):
        raise describe_damage(path)
    if db.execute("SELECT count(*) FROM backup WHERE format > ?", [FORMAT]).fetchone()[0]:
        raise InputError(f"{path} is from a newer microstroke; upgrade microstroke to restore it")
    names = [file.name for file in read_packed_files(db) or []]
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
    for name in names:
        if not _is_safe_name(name) or name in folders:
            raise InputError(f"{path} holds a file with a name that is not allowed: {quote(name)}")
    if read_checksum(db) != _compute_checksum(db):
        raise describe_damage(path, "it is damaged, or was changed after it was made")


def _check_cases(db: Connection, path: Path) -> None:
    """Check what can be checked of a backup that has no checksum."""
    _compute_checksum(db)  # fails on text that cannot be decoded
    table, column = (
        ("history", "changes") if "history" in _list_tables(db) else ("entries", "content")
    )
    broken = db.execute(
        "SELECT 1 FROM cases WHERE NOT json_valid(answers) OR julianday(recorded_at) IS NULL "
        "OR NOT json_valid(coalesce(prediction, 'null')) "
        f"UNION ALL SELECT 1 FROM {table} WHERE NOT json_valid({column}) LIMIT 1"
    ).fetchall()
    if broken:
        raise describe_damage(path)


def _list_tables(db: Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _count_cases(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM cases").fetchone()[0])
