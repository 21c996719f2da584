"""Reads a past time as a physician gives it. A time that can mean two things gives both."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, timezone

from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.knowledge.findings import LONGEST_VALUE, describe_hours, normalize_text, read_hours

EXAMPLES = "14:30, 2pm, yesterday 22:00, or 3h or 70m ago"
WORDS = ("today", "yesterday", "now", "noon", "midnight")
NAMED_TIMES = {"noon": "12pm", "midnight": "00:00"}
DAY = r"(?:(?P<day>today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2})(?:[ t]| at )*)?"
CLOCKS = [
    re.compile(DAY + pattern)
    for pattern in (
        r"(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))? ?(?P<half>[ap])\.?m",
        r"(?P<hour>[0-9]{1,2})(?P<colon>:)(?P<minute>[0-9]{2})",
        # 14h30 is a time of day in much of the world, and a span of time in the rest.
        r"(?P<hour>[0-9]{2})h?(?P<minute>[0-9]{2})",
    )
]
# With "ago", 1:30 is a span. 14:30 and 01:30 are times of day that were sent with the wrong button.
HOURS_AND_MINUTES_AGO = re.compile(r"^(1[0-2]|[0-9]):([0-5][0-9]) ?(?:h|hrs?|hours?) ago$")
# How an entry is written, and what else may then be meant.
LESS_LIKELY = [
    (re.compile(r"(1[3-9]|2[0-3])h"), r"\1:00"),
    (re.compile(r"(1[0-2])([0-5][0-9])"), r"\1:\2"),
    (re.compile(r"([0-9]{1,2})[.,]([0-5][05]) ?h[a-z ]*"), r"\1h \2m"),
    # People call last night "yesterday", also after midnight.
    (re.compile(r"yesterday(?: at)? ?((?:0?[0-5](?![0-9])|0[0-5]|12(?=.*a)).*)"), r"today \1"),
]
# A time this little ahead of the computer's clock may be a slip, or a watch that is fast.
CLOSE_AHEAD = timedelta(hours=2)
WATCHES_DIFFER_BY = timedelta(minutes=15)


@frozen
class Candidates:
    """The past moments that an entry may mean, the latest first."""

    times: tuple[datetime, ...]
    doubt: str = ""  # why the physician must choose or confirm one; empty if there is no need


def read_past_time(
    text: str, now: datetime, windows: Collection[float], what: str = "last known well"
) -> Candidates:
    """Read a time of day or a span of time. Raises InputError if no past moment fits it.

    A less likely reading is offered only if one of the `windows`, in hours, would tell it apart.
    """
    entry, now = normalize_text(text), now.astimezone(UTC)
    for name, clock_time in NAMED_TIMES.items():
        entry = entry.replace(name, clock_time)
    entry = HOURS_AND_MINUTES_AGO.sub(r"\1h \2m", entry)
    hours = 0 if entry in ("now", "just now") else read_hours(entry)
    try:
        moments = _list_clock_moments(entry, now)
        moments += [] if hours is None else [now - timedelta(hours=hours)]
    except (ValueError, OverflowError):
        moments = []

    refusal, clock = f"{what}: {quote(text)}", format_time(now, now)
    past = sorted({moment for moment in moments if moment <= now}, reverse=True)
    if not moments:
        from microstroke.knowledge.spoken_times import reword_time  # spares the start its patterns

        if (reworded := reword_time(entry[:LONGEST_VALUE])) and reworded != entry:
            return read_past_time(reworded, now, windows, what)
        raise InputError(f"{refusal} is not accepted; give {EXAMPLES}")
    if not past:
        raise InputError(f"{refusal} is later than this computer's {clock}; give {EXAMPLES}")
    for moment in _list_less_likely_moments(entry, now):
        closings = [now - timedelta(hours=window) for window in windows]
        if any((moment >= closing) != (past[0] >= closing) for closing in closings):
            past = sorted({moment, *past}, reverse=True)
    ahead = min((moment - now for moment in moments if moment > now), default=timedelta.max)
    if ahead <= CLOSE_AHEAD and now - past[0] > CLOSE_AHEAD:
        just_now = [now] if ahead <= WATCHES_DIFFER_BY else []
        return Candidates(
            (*just_now, *past), f"{quote(text)} is later than this computer's {clock}."
        )
    if len(past) > 1:
        return Candidates(tuple(past), f"{quote(text)} can be read in more than one way.")
    return Candidates(tuple(past))


def describe_time(moment: datetime, now: datetime) -> str:
    """Word a moment with its day, and how long ago it was."""
    time = format_time(moment, now, in_full=True)
    return f"{make_local(moment):%a} {time}, {describe_span_since(moment, now)} ago"


def make_local(moment: datetime) -> datetime:
    """Return a moment in the local zone. Windows knows none before 1970, so today's serves."""
    try:
        return moment.astimezone()
    except OSError:
        zone = datetime.now().astimezone().tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def format_time(moment: datetime | str, now: datetime | None = None, in_full: bool = False) -> str:
    """Write a moment in the local zone then in force, without what it shares with `now`.

    In full, only the year is ever left out.
    """
    local = make_local(datetime.fromisoformat(moment) if isinstance(moment, str) else moment)
    zone, today = local.tzname() or "", now and now.astimezone()
    if not zone.isalpha():  # a browser names a zone by its offset
        zone = timezone(local.utcoffset() or timedelta()).tzname(None)
    if not today or local.year != today.year:
        return f"{local:%d %b %Y %H:%M} {zone}"
    day = f"{local:%d %b} " if in_full or local.date() != today.date() else ""
    has_zone = in_full or local.utcoffset() != today.utcoffset()
    return f"{day}{local:%H:%M} {zone}" if has_zone else f"{day}{local:%H:%M}"


def describe_span_since(moment: datetime, now: datetime) -> str:
    """Word the time since a moment, to the nearest minute."""
    return describe_hours(round((now - moment) / timedelta(minutes=1)) / 60)


def _list_less_likely_moments(entry: str, now: datetime) -> list[datetime]:
    """List other past moments that people sometimes mean by such an entry."""
    moments = []
    for pattern, meant in LESS_LIKELY:
        if match := pattern.fullmatch(entry):
            other = match.expand(meant)
            hours = read_hours(other)
            moments += (
                _list_clock_moments(other, now) if hours is None else [now - timedelta(hours=hours)]
            )
    return [moment for moment in moments if moment <= now]


def _list_clock_moments(entry: str, now: datetime) -> list[datetime]:
    """List the moments that a time of day may mean. Without a day, only the latest is past."""
    match = next(filter(None, (clock.fullmatch(entry) for clock in CLOCKS)), None)
    if match is None:
        return []
    parts, today = match.groupdict(), now.astimezone().date()
    day, minute = parts["day"], int(parts["minute"] or 0)
    named = {"today": today, "yesterday": today - timedelta(days=1)}
    if day:
        days = [named.get(day) or date.fromisoformat(day)]
    else:
        days = [today + timedelta(days=offset) for offset in (1, 0, -1, -2)]

    moments = []
    for hour in _list_hours_meant(parts) if minute < 60 else []:
        for each_day in days:
            wall = datetime.combine(each_day, time(hour, minute))
            # The two folds differ only in an hour that a change of the clocks repeats or skips.
            moments += [make_local(wall.replace(fold=fold)).astimezone(UTC) for fold in (0, 1)]
            if min(moments[-2:]) <= now:
                break
    return moments


def _list_hours_meant(parts: dict[str, str]) -> list[int]:
    """List the hours that may be meant: two when 1 to 12 is written as on a 12-hour clock."""
    hour, day = int(parts["hour"]), parts["day"] or ""
    if half := parts.get("half"):
        return [hour % 12 + (12 if half == "p" else 0)] if 1 <= hour <= 12 else []
    is_24_hour = parts["hour"].startswith("0") or day[:1].isdigit() or not parts.get("colon")
    if hour <= 12 and not is_24_hour:
        return [hour % 12, hour % 12 + 12]
    return [hour] if hour < 24 else []
