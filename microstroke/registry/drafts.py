"""Unfinished consultations, saved answer by answer.

Each is a small SQLite file of its own, outside the registry. So a practice case never enters the
registry, saving never waits for an import, and the file's lock, which ends with its process, shows
whether another terminal is still at work on it.
"""

import json
import sqlite3
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from microstroke.errors import InputError
from microstroke.files import UNFINISHED, create_private, explain_write_errors, find_data_folder
from microstroke.registry.database import explain_sqlite_errors
from microstroke.registry.records import compact, new_id

FORMAT = 1
# Another terminal holds each file for an instant, to see whether it can be offered.
SAVE_WAIT_SECONDS = 0.5


@dataclass(frozen=True)
class Saved:
    started_at: str
    prior: str
    answers: dict[str, str]  # in the order given, skipped ones as unknown
    last_well: str | None = None  # so that the hours since are right on resuming
    in_next_steps: bool = False
    follow_ups: list[str] = field(default_factory=list)  # questions that are still owed
    # What was typed while keeping the case, by the names of a record's fields.
    details: dict[str, str] = field(default_factory=dict)


class Draft:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or find_data_folder() / UNFINISHED / f"{new_id()}.sqlite"
        self._db: sqlite3.Connection | None = None

    @property
    def id(self) -> str:
        return self.path.stem

    def save(self, saved: Saved) -> None:
        with explain_sqlite_errors(self.path):
            if self._db is None:
                create_private(self.path)
            db = self._locked(SAVE_WAIT_SECONDS)
            with db:
                db.execute("BEGIN")
                db.execute(
                    "CREATE TABLE IF NOT EXISTS draft (format INTEGER PRIMARY KEY, content TEXT)"
                )
                db.execute("REPLACE INTO draft VALUES (?, ?)", [FORMAT, compact(asdict(saved))])

    def load(self) -> Saved:
        """Take the lock and read the answers, or raise InputError if either fails."""
        try:
            with explain_sqlite_errors(self.path):
                query = "SELECT content FROM draft WHERE format = ?"
                return Saved(**json.loads(self._locked().execute(query, [FORMAT]).fetchone()[0]))
        except (ValueError, TypeError):
            self.close()
            raise InputError("That consultation is open elsewhere, or no longer there.") from None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def discard(self) -> None:
        self.close()
        with suppress(OSError):  # one that stays is only offered again
            # A killed process leaves its journal behind, with earlier answers in it.
            Path(f"{self.path}-journal").unlink(missing_ok=True)
            self.path.unlink()

    def read_bytes(self) -> bytes:
        """Return the file's content, even while a consultation is at work on it."""
        with suppress(InputError):
            self.load()  # undoes a save that was killed half way
        self.close()
        return self.path.read_bytes()

    def _locked(self, wait: float = 0) -> sqlite3.Connection:
        if self._db is None:
            place = f"{self.path.absolute().as_uri()}?mode=rw"
            self._db = sqlite3.connect(
                place, wait, isolation_level=None, check_same_thread=False, uri=True
            )
            self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        return self._db


def unfinished() -> Iterator[tuple[Draft, Saved]]:
    """Yield the consultations that no running terminal holds, the latest first."""
    try:
        paths = sorted(
            (find_data_folder() / UNFINISHED).glob("*.sqlite"), key=lambda p: -p.stat().st_mtime
        )
    except OSError:
        return
    for draft in map(Draft, paths):
        with suppress(InputError):
            saved = draft.load()
            draft.close()
            yield draft, saved


def erase_drafts(case_ids: Container[str]) -> None:
    """Remove the files that a crash left of these cases' consultations."""
    folder = find_data_folder() / UNFINISHED
    with explain_write_errors(folder), suppress(FileNotFoundError, NotADirectoryError):
        # An imported id can be any text, so it is never made into a path.
        for path in list(folder.iterdir()):
            if path.stem in case_ids:
                path.unlink(missing_ok=True)
