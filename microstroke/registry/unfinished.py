"""Stores unfinished consultations, answer by answer.

Each is a small SQLite file of its own, outside the registry. So a practice case never enters the
registry, saving never waits for an import, and the file's lock, which ends with its process, shows
whether another terminal is still at work on it.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from microstroke.errors import InputError
from microstroke.files import UNFINISHED, create_private, find_data_folder
from microstroke.record.entries import digest
from microstroke.registry.database import (
    FULL_SYNC,
    UnusableFileError,
    build_uri,
    check_integrity,
    describe_damage,
    explain_sqlite_errors,
)
from microstroke.registry.fields import compact, make_id

# Another terminal or a page holds each file for an instant, to offer it or to draw it.
WAIT_SECONDS = 0.5
TRIES_PAST_A_LOCK = 20
SAVED_ANSWERS = """
    SELECT 1 FROM draft WHERE iif(format < 3, json_type(content, '$.answers') = 'object',
        json_type(content, '$.added') = 'array')
    AND json_type(content, '$.prior') = 'text' AND json_type(content, '$.started_at') = 'text'
"""


class UnfinishedFile:
    """One consultation's file. It is locked from the first `save` or `load` until `close`."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or find_data_folder() / UNFINISHED / f"{make_id()}.sqlite"
        self._db: sqlite3.Connection | None = None

    @classmethod
    def for_case(cls, key: str) -> "UnfinishedFile":
        """Return the one file in which a kept case is worked on when it is reopened."""
        # A key from another registry can be any text, so it is never made into a path.
        return cls(find_data_folder() / UNFINISHED / f"case-{digest(key)}.sqlite")

    @property
    def id(self) -> str:
        return self.path.stem

    def save(self, content: dict[str, Any]) -> None:
        """Replace what the file holds. The content names its own `format`."""
        with explain_sqlite_errors(self.path):
            if self._db is None:
                create_private(self.path)
            db = self._lock(WAIT_SECONDS)
            with db:
                db.execute("BEGIN")
                db.execute(
                    "CREATE TABLE IF NOT EXISTS draft (format INTEGER PRIMARY KEY, content TEXT)"
                )
                db.execute("DELETE FROM draft")
                db.execute("INSERT INTO draft VALUES (?, ?)", [content["format"], compact(content)])

    def load(self, wait: float = 0) -> dict[str, Any]:
        """Take the lock and read the content. Raises UnusableFileError if that is damaged."""
        try:
            with explain_sqlite_errors(self.path):
                return _read_content(self._lock(wait), self.path)
        except InputError as error:
            self.close()
            if isinstance(error, UnusableFileError):
                raise
            raise InputError("That consultation is open elsewhere, or no longer there.") from None

    def look(self) -> tuple[dict[str, Any], bool] | None:
        """Read the content, even past another's lock, and say whether there is such a lock.

        Returns None if the file is gone. Raises UnusableFileError if it is damaged.
        """
        for _ in range(TRIES_PAST_A_LOCK):  # a save may be under way
            try:
                with closing(self):
                    return self.load(), False
            except UnusableFileError:
                raise
            except InputError:
                place = build_uri(self.path, "mode=ro&immutable=1")
            with (
                suppress(InputError),
                explain_sqlite_errors(self.path),
                closing(sqlite3.connect(place, uri=True)) as db,
            ):
                return _read_content(db, self.path), True
        if self.path.exists():
            raise describe_damage(self.path, "it cannot be read")
        return None

    def is_damaged(self) -> bool:
        """Say whether the file holds no consultation to resume. One that is running does."""
        try:
            with explain_sqlite_errors(self.path), closing(self):
                check_integrity(db := self._lock(), self.path)
                return not db.execute(SAVED_ANSWERS).fetchall()
        except InputError as error:  # if it is locked or out of reach, its content is not at fault
            return isinstance(error, UnusableFileError)

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def discard(self) -> None:
        with suppress(OSError):  # one that stays is only offered again
            self.erase()

    def erase(self) -> None:
        self.close()
        # A killed process leaves its journal behind, with earlier answers in it.
        Path(f"{self.path}-journal").unlink(missing_ok=True)
        self.path.unlink(missing_ok=True)

    def _lock(self, wait: float = 0) -> sqlite3.Connection:
        if self._db is None:
            place = build_uri(self.path, "mode=rw")
            self._db = sqlite3.connect(
                place, wait, isolation_level=None, check_same_thread=False, uri=True
            )
            self._db.execute(FULL_SYNC)
            self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        return self._db


def list_unfinished_files() -> Iterator[UnfinishedFile]:
    """Yield the files of the unfinished consultations, the latest first."""
    folder = find_data_folder() / UNFINISHED
    times = {}
    with suppress(OSError):
        for path in folder.glob("*.sqlite"):
            with suppress(OSError):  # kept or discarded elsewhere meanwhile
                times[path] = path.stat().st_mtime
    return map(UnfinishedFile, sorted(times, key=lambda path: -times[path]))


def _read_content(db: sqlite3.Connection, path: Path) -> dict[str, Any]:
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise describe_damage(path, "it is empty")
    row = db.execute("SELECT format, content FROM draft").fetchone()
    try:
        return {**json.loads(row[1]), "format": row[0]}
    except (ValueError, TypeError):
        raise describe_damage(path) from None
