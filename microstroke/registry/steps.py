"""Keeps the list of imports and other steps, which are undone from the latest back."""

import json
from datetime import datetime
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from microstroke.record.entries import Author, Origin
from microstroke.registry.fields import compact, make_key
from microstroke.registry.store import SiteNames

StepKind = Literal["import", "link", "separation", "rename"]


class LoggedStep(NamedTuple):
    """A step that stands. It added the cases numbered above `after_case` up to `last_case`."""

    number: int
    at: str
    kind: StepKind
    file: str  # or what was linked or renamed
    after_case: int
    last_case: int
    summary: dict[str, Any]  # of an import by version 0.2.0, only what it added
    layout: dict[str, Any]  # how its table was read

    def list_sites(self) -> list[str | None]:
        """List the sites that its file held, as they were called then."""
        return [each["site"] for each in self.summary.get("sites", ())]


class OpenStep:
    """A step in progress. Whatever is written under its number goes when it is undone."""

    def __init__(self, db: Connection, origin: Origin, reason: str) -> None:
        self.db, self.now = db, datetime.now().astimezone()
        self.time = self.now.isoformat(timespec="seconds")
        self.author = Author(origin, make_key()[:6], reason)
        self.number = db.execute("SELECT ifnull(max(number), 0) + 1 FROM imports").fetchone()[0]
        self.after_case = db.execute("SELECT ifnull(max(number), 0) FROM cases").fetchone()[0]

    def log(
        self, kind: StepKind, file: str, sha256: str | None = None, **notes: dict[str, Any]
    ) -> None:
        """Add the step to the list, with any `summary` and `layout`."""
        # A case that was added and at once joined to another still has its number.
        query = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'cases'"
        row = [self.number, self.time, file, sha256, self.after_case]
        row += [self.db.execute(query).fetchone()[0], kind]
        row += [compact(notes.get(name, {})) for name in ("summary", "layout")]
        self.db.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def list_steps(db: Connection) -> list[LoggedStep]:
    """List the steps that stand, the latest first."""
    columns = ", ".join(LoggedStep._fields)
    return [
        LoggedStep._make([*row, json.loads(summary or "{}"), json.loads(layout or "{}")])
        for *row, summary, layout in db.execute(f"SELECT {columns} FROM imports ORDER BY 1 DESC")
    ]


def forget_empty_sites(db: Connection) -> None:
    """Take the sites and the layout from each import whose sites have no case left."""
    names = SiteNames(db)
    present = set(names.spellings.values())
    for step in list_steps(db):
        if any(sites := step.list_sites()) and present.isdisjoint(map(names.settle, sites)):
            db.execute(
                "UPDATE imports SET layout = NULL, summary = json_remove(summary, '$.sites') "
                "WHERE number = ?",
                [step.number],
            )
