"""Defines the time of an event, such as the needle, as a finding that counts whole minutes."""

import math
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.past_times import (
    EXAMPLES,
    Candidates,
    describe_time,
    make_local,
    read_past_time,
)

MOST_HOURS_AGO = 1000
HALF_A_DAY = timedelta(hours=12)


@frozen
class Event(Measure):
    """A finding whose answer is how long ago something was done. A record keeps its moment."""

    low: float = 0
    high: float = MOST_HOURS_AGO
    step: float = 1 / 60
    unit: str = "hours ago"
    is_duration: bool = True

    @property
    def accepted(self) -> str:
        return EXAMPLES

    def code(self, value: float) -> int:
        return math.floor(value * 60 + 1e-3) + 1

    def read_time(self, text: str, now: datetime) -> Candidates:
        """Read a time of day, a span, or a date with its time. Raises InputError if none fits."""
        with suppress(ValueError):
            if (moment := datetime.fromisoformat(text.strip())).tzinfo and moment <= now:
                return Candidates((moment,))
        candidates = read_past_time(text, now, (), self.label)
        latest, *earlier = candidates.times
        # Stamps are recent, so at 11:00 the time 10:30 is not last night's.
        is_as_typed = text.strip() == f"{make_local(latest):%H:%M}".removeprefix("0")
        if is_as_typed and earlier == [latest - HALF_A_DAY]:
            return Candidates((latest,))
        return candidates

    def _read(self, text: str) -> int | None:
        now = datetime.now(UTC)
        try:
            candidates = self.read_time(text, now)
        except InputError as error:
            cause = str(error).removeprefix(f"{self.label}: ")
            raise InputError.about(self.name, self.label, cause) from None
        if candidates.doubt:
            meanings = " or ".join(describe_time(time, now) for time in candidates.times)
            message = f"{candidates.doubt} It may mean {meanings}; give its day, or a span ago."
            raise InputError.about(self.name, self.label, message)
        if (hours := (now - candidates.times[0]) / timedelta(hours=1)) > self.high:
            raise InputError.about(
                self.name, self.label, f"{quote(text)} is over {self.high:g} h ago"
            )
        return self.code(hours)

    def _write(self, code: int) -> str:
        return f"{code - 1}m"
