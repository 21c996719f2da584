"""Turns what a table's clocks showed into moments, across midnight and changes of summer time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

import numpy as np
from numpy.typing import NDArray

from microstroke.knowledge.cases import Floats, Indices, Mask

DAY, EPOCH = 24 * 60, datetime(1970, 1, 1)
CHANGES_ON = 15  # minutes: clocks change on a quarter of an hour
LONGEST_ON_ONE_DAY = 21 * 60  # with more, an event was rather just before a door after midnight
# When a 00:00 stands for "not entered". These are estimates.
MINUTES_NEAR_MIDNIGHT, FEWEST_PLACEHOLDERS, MOST_LONE_MIDNIGHTS = 180, 3, 0.01

Minutes = NDArray[np.float32]  # exact for a time of day, an offset and the start of a day


@dataclass
class ClockTimes:
    """What the clock showed at one event, in some of a table's `rows`. The door has all rows.

    The arrays hold minutes, and NaN for what is not known.
    """

    rows: Indices
    day: Minutes  # its start, since 1970
    clock: Minutes
    offset: Minutes  # ahead of UTC
    local: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.local = np.add(self.day, self.clock, dtype=np.float64)

    def forget_time(self, places: Mask) -> None:
        self.clock[places] = self.local[places] = np.nan

    def follow(self, door: "ClockTimes") -> None:
        """Put a time on the door's day if either has no date, unless midnight lies between."""
        places = np.flatnonzero(np.isnan(self.day + door.day[self.rows]))
        rows = self.rows[places]
        later = self.clock[places] - door.clock[rows]
        later += DAY * (later < -DAY / 2) - DAY * (later > LONGEST_ON_ONE_DAY)
        dated = np.where(np.isnan(door.clock[rows]), self.day[places], np.nan).astype(np.float64)
        self.local[places] = np.fmax(door.local[rows] + later, dated + self.clock[places])
        own = self.offset[places]
        self.offset[places] = np.where(np.isnan(own), door.offset[rows], own)

    def find_placeholders(self, is_accompanied: Mask) -> Mask:
        """Mark each 00:00 that only stands for "not entered".

        A true midnight has another of the patient's times near it, or else an offset. Where lone
        midnights are common, none can be trusted.
        """
        midnights: Mask = self.clock == 0
        is_lone = midnights & ~is_accompanied
        if is_common(is_lone, self.clock, MOST_LONE_MIDNIGHTS):
            return midnights
        return is_lone & np.isnan(self.offset)

    def is_soon_after(self, door: "ClockTimes") -> Mask:
        gaps = self.local - door.local[self.rows]
        return (gaps > 0) & (gaps <= MINUTES_NEAR_MIDNIGHT)

    def add_offsets(self, find_offset: Callable[[int, int], float]) -> Minutes:
        """Give the zone's offset to the times without one, and return it again for afterwards.

        The two differ only in an hour that the clocks skipped or repeated.
        """
        is_open = np.isnan(self.offset) & ~np.isnan(self.local)
        days = np.fmax(self.local, 0).astype(np.int32) // DAY
        by_day = np.full(days.max(initial=0) + 1, np.nan, np.float32)
        for day in np.flatnonzero(np.bincount(days)).tolist():
            offset = find_offset(day * DAY - 1, 0)
            by_day[day] = offset if offset == find_offset((day + 1) * DAY, 1) else np.nan
        np.copyto(self.offset, by_day[days], where=is_open)
        afterwards, changing = self.offset.copy(), np.flatnonzero(is_open & np.isnan(self.offset))
        steps, index = np.unique(self.local[changing] // CHANGES_ON, return_inverse=True)
        for fold, offsets in enumerate((self.offset, afterwards)):
            by_step = [find_offset(int(step) * CHANGES_ON, fold) for step in steps]
            offsets[changing] = np.array(by_step)[index]
        return afterwards

    def settle_by_order(self, own_after: Minutes, door: "ClockTimes", door_after: Minutes) -> None:
        """Put a time that reads earlier than its door after the clocks went back."""
        places = np.flatnonzero(self.offset > own_after)
        rows = self.rows[places]
        is_early = self.local[places] - self.offset[places] < door.local[rows] - door.offset[rows]
        places, rows = places[is_early], rows[is_early]
        self.offset[places], door_after[rows] = own_after[places], door.offset[rows]


def is_common(marked: Mask, values: Floats | Minutes, share: float) -> bool:
    """Say whether the marked ones are a few at least, and that share of the values."""
    count = np.count_nonzero(marked)
    return bool(count >= max(FEWEST_PLACEHOLDERS, share * np.count_nonzero(~np.isnan(values))))


def find_zones_offset(zone: tzinfo | None, local: int, fold: int) -> float:
    """Return the minutes by which a clock that shows `local` is ahead of UTC."""
    local = max(local, 2 * DAY)  # Windows knows no zone before 1970
    shown = (EPOCH + timedelta(minutes=local)).replace(tzinfo=zone, fold=fold)
    return local - shown.timestamp() // 60
