"""Reads and writes the fields of a case that are not findings."""

import json
import os
from contextlib import suppress
from datetime import datetime, timedelta

from microstroke.errors import InputError, describe_unknown, quote
from microstroke.knowledge.past_times import make_local
from microstroke.knowledge.stroke_types import format_type
from microstroke.record.views import DIAGNOSIS

METHODS = ("ct", "mri", "lumbar_puncture", "angiography", "autopsy", "clinical")
FIELDS = ("id", "recorded_at", "reference", "note", *DIAGNOSIS, "site", "admitted")
LONGEST = {"id": 200, "site": 200, "reference": 200, "note": 10_000, "reason": 10_000}
ID_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that looks like a digit


compact = json.JSONEncoder(separators=(",", ":")).encode  # writes JSON without spaces


def format_method(method: str) -> str:
    return method.upper() if method in ("ct", "mri") else method.replace("_", " ")


def format_now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def make_id() -> str:
    """Make an id that is short enough to type, and unlikely to meet another data folder's."""
    letters = "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in os.urandom(6))
    return f"{datetime.now():%y%m%d}-{letters}"


def make_key() -> str:
    """Make a case's key, which means nothing and never changes."""
    return os.urandom(8).hex()


def read_time(text: str, field: str, past: bool = True) -> str:
    """Read a date or a time, which is local if it has no zone."""
    try:
        time = datetime.fromisoformat(text.strip())
        time = time if time.tzinfo else make_local(time)
    except (ValueError, OverflowError):
        cause = f"{quote(text)} is not a time such as 2027-01-31 or 2027-01-31T14:30"
        raise InputError.about(field, "date", cause) from None
    if past and time > datetime.now().astimezone() + timedelta(days=1):
        raise InputError.about(field, "date", f"{quote(text)} is in the future")
    return time.isoformat(timespec="seconds")


def read_method(text: str) -> str:
    """Read how a diagnosis was established, as a table's `confirmed_by` is read."""
    from microstroke.cohorts.methods import make_method_reader  # the bedside does not need it

    reader = make_method_reader()
    with suppress(InputError):
        if code := reader.read(text):
            return reader.write(code)
    raise InputError(describe_unknown(text, "method", METHODS), "confirmed_by")


def read_site(text: str) -> str | None:
    """Read a site's name, with single spaces."""
    return read_text(" ".join(text.split()), "site")


def read_text(text: str, field: str) -> str | None:
    """Read a free text as typed, apart from outer spaces. An empty one is none."""
    if len(text) > LONGEST[field]:
        raise InputError(f"{field}: longer than the limit of {LONGEST[field]:,} characters", field)
    return text.strip().encode(errors="replace").decode() or None


def describe_diagnosis(diagnosis: str | None, method: str | None) -> str:
    """Word a diagnosis with how it was established, or say that it is pending."""
    if diagnosis is None:
        return "pending"
    return format_type(diagnosis) + (f" ({format_method(method)})" if method else "")
