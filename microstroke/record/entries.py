"""Defines an entry of a patient's record, and who may write one."""

import json
import re
from dataclasses import fields
from datetime import datetime
from hashlib import blake2b
from typing import Any, Literal

from microstroke.frozen import frozen
from microstroke.knowledge.past_times import make_local

Kind = Literal[
    "first",  # findings that held at first contact
    "late",  # findings that cannot change, but were learned only after the case was first kept
    "new",  # findings of a later examination
    "event",  # a scan, a treatment, the arrival or the departure
    "details",  # the diagnosis, and what the case is known by
    "warnings",  # those that were on the screen from then on
    "prediction",
    "note",
    "alias",  # another site, id and day under which a file has this case
    "declined",  # a file's values that were not taken, or a case that it is not `same_as`
]
Origin = Literal[
    "bedside",  # before the case was first kept
    "row",  # of a table, as it was first imported
    "reopening",
    "amendment",
    "table",  # a later one
]
Values = dict[str, Any]  # by finding or field; `read_moment` reads the times
FINDING_KINDS = ("first", "late", "new", "event")
FIRST_CONTACT = ""  # the occasion of the kinds `first` and `late`

# Besides a finding's own values, and None, which withdraws what was entered for that occasion:
SKIPPED = "unknown"
UNTESTABLE = "untestable"  # an item of the NIHSS, which then adds nothing to its total
OUTDATED = ""  # the earlier answers no longer describe the patient, so it is open again
STAMP = re.compile(r"[0-9-]{10}T[0-9:]{8}[+-][0-9:]+")


@frozen
class Entry:
    """What one action added to a record. Times are ISO 8601 with their zone."""

    id: str  # ids sort in the order of entry, even if the clock was set back meanwhile
    kind: Kind
    values: Values
    at: str  # when it held
    entered_at: str
    origin: Origin
    # Entries about one examination or event share this. `Record.rank` orders occasions.
    occasion: str = FIRST_CONTACT
    corrects: tuple[str, ...] = ()  # the earlier entries on that occasion with any of its names
    is_earlier: bool = False  # all that is known of its time is that it came before `at`
    reason: str | None = None
    odds: dict[str, Any] | None = None  # as they were shown after it

    @property
    def is_change(self) -> bool:
        """Whether it changed the findings or the details of a case that was already stored."""
        is_content = self.kind in (*FINDING_KINDS, "details")
        return is_content and self.origin not in ("bedside", "row")

    def to_dict(self) -> dict[str, Any]:
        """Return the entry as JSON values, without those that have their default."""
        return {name: value for name, value in vars(self).items() if value != DEFAULTS[name]}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Entry":
        given: dict[str, Any] = saved | {"corrects": tuple(saved.get("corrects", ()))}
        return cls(**given)


DEFAULTS = {field.name: field.default for field in fields(Entry)}


@frozen
class Author:
    """Says where entries are made. Its tag keeps their ids apart from those made elsewhere."""

    origin: Origin
    tag: str
    reason: str | None = None


def make_entry_id(time: datetime, tag: str, after: str = "") -> str:
    """Make an id from the time of entry, pushed past the id that it must follow."""
    last = int(after.partition("-")[0] or 0)
    return f"{max(round(time.timestamp() * 1000), last + 1):014d}-{tag}"


def name_occasion_before(occasion: str, stamp: datetime | None = None) -> str:
    """Name an occasion that sorts just before another, which may have a time of its own."""
    return f"{round(stamp.timestamp() * 1000):014d}" if stamp else occasion.partition("-")[0]


def digest(*content: object) -> str:
    """Hash JSON values, so that every device gives the same content the same name."""
    return blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=8).hexdigest()


def write_moment(moment: datetime) -> dict[str, str]:
    return {"moment": moment.isoformat()}


def write_stamp(moment: datetime) -> str:
    """Write the time of an event to the minute, as a table has it too."""
    return make_local(moment).replace(second=0, microsecond=0).isoformat()


def read_stamp(value: object) -> datetime | None:
    """Return the time of an event, if the value is one."""
    is_stamp = isinstance(value, str) and STAMP.fullmatch(value)
    return datetime.fromisoformat(str(value)) if is_stamp else None


def read_moment(value: object) -> datetime | None:
    """Return the moment that a value holds, if it is a finding's time or an event's."""
    return datetime.fromisoformat(value["moment"]) if isinstance(value, dict) else read_stamp(value)
