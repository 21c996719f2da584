"""The time last known well, as a physician gives it."""

import re
from datetime import datetime, timedelta

from microstroke.errors import InputError, quoted
from microstroke.knowledge.findings import decimal, tidied

EXAMPLES = "14:30, yesterday 22:00, or 3h for hours ago"
CLOCK = re.compile(
    r"(?:(today|yesterday|[0-9]{4}-[0-9]{2}-[0-9]{2})[ t]*)?"
    r"([0-9]{1,2}(?=:)|[0-9]{2}):?([0-9]{2}) ?(am|pm)?"
)
AGO = re.compile(r"([0-9]{1,3}(?:[.,][0-9]+)?) ?(h|hr|hrs|hours?|min|minutes?)(?: ago)?")
CLOCKS_DIFFER_BY = timedelta(minutes=15)


def read_last_well(text: str, now: datetime) -> datetime:
    """A clock time without a day is its latest occurrence. Both times carry their zone."""
    refusal = f"last known well: {quoted(text)}"
    if match := AGO.fullmatch(tidied(text)):
        amount = decimal(match[1])
        return now - timedelta(hours=amount if match[2].startswith("h") else amount / 60)
    try:
        if not (match := CLOCK.fullmatch(tidied(text))):
            raise ValueError
        day, hour, minute, half = match[1], int(match[2]), int(match[3]), match[4]
        if half and not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + 12 * (half == "pm") if half else hour
        # Days are counted on the wall clock, so that a change of summer time is allowed for.
        today = now.astimezone().replace(tzinfo=None)
        date = datetime.fromisoformat(day) if day and day[0].isdigit() else today
        wall = date.replace(hour=hour, minute=minute, second=0, microsecond=0)
        if day == "yesterday" or (not day and wall > today + CLOCKS_DIFFER_BY):
            wall -= timedelta(days=1)
        time = wall.astimezone()
    except (ValueError, OverflowError):
        raise InputError(f"{refusal} is not accepted; give {EXAMPLES}") from None
    if time > now:
        raise InputError(f"{refusal} is later than this computer's {today:%H:%M}; give {EXAMPLES}")
    return time
