"""Reads when each row's patient arrived, was scanned, was treated and left."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

import numpy as np
import polars as pl

from microstroke.cohorts.clock_texts import TimeParts, drop_empty_dates, read_minutes, split_times
from microstroke.cohorts.dates import Days, read_dates, strip_times
from microstroke.cohorts.flow import Faults
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Rows
from microstroke.knowledge.cases import Floats, Mask
from microstroke.knowledge.timeline import ARRIVAL

# The columns that give minutes from the door, each with the event that ends it.
MINUTES_TO = {
    "door_to_scan": "scan_time",
    "door_to_needle": "needle_time",
    "door_to_puncture": "puncture_time",
    "door_to_reversal": "reversal_time",
    "door_in_door_out": "departure_time",
}
TIME_NAMES = (ARRIVAL, *MINUTES_TO.values(), *MINUTES_TO)
A_TIME = "a past date with its time, such as 2026-03-31 14:05, or a time such as 14:05"
SOME_MINUTES = "minutes, such as 45 or 1:05"
DAY, EPOCH = 24 * 60, datetime(1970, 1, 1)
FEW_TYPOS = 4
# When a 00:00 or a 0 stands for "not entered". These are estimates.
MINUTES_NEAR_MIDNIGHT, FEWEST_PLACEHOLDERS = 180, 3
MOST_LONE_MIDNIGHTS, MOST_ZEROS = 0.01, 0.2  # as shares of a column
MOST_ROWS_NAMED = 8


@dataclass(frozen=True)
class TimeCells:
    """The texts that give one event or one span of minutes."""

    column: str
    texts: pl.Series
    dates: pl.Series | None = None  # if they have a column of their own
    not_entered: Mask | None = None  # if the table says which times of day were not entered


@dataclass
class Times:
    """A table's events and spans. Each array has every row, and NaN where nothing is known."""

    moments: dict[str, Floats] = field(default_factory=dict)  # in minutes since 1970, UTC
    offsets: dict[str, Floats] = field(default_factory=dict)  # of the clock that showed them
    minutes: dict[str, Floats] = field(default_factory=dict)  # spans that were given as such
    happened: dict[str, Mask] = field(default_factory=dict)  # by event, even if without a time
    columns: dict[str, str] = field(default_factory=dict)  # what each is called in the table
    days: Days | None = None  # of the door
    notes: list[str] = field(default_factory=list)

    def fill_days(self, admitted: Days | None) -> Days | None:
        """Return the days of admission, with the door's where they are not known."""
        if admitted is None or self.days is None:
            return self.days if admitted is None else admitted
        return np.where(np.isnat(admitted), self.days, admitted)

    def write(self) -> dict[str, pl.Series]:
        """Return each as text or null: an event as a record stamps it, and a span as a number."""
        texts = {}
        for name, moments in self.moments.items():
            if np.isnan(moments).all():
                continue
            offsets = pl.Series(self.offsets[name], nan_to_null=True).cast(pl.Int64)
            local = pl.Series(moments, nan_to_null=True).cast(pl.Int64) + offsets
            zones = {
                n: f"{'-' if n < 0 else '+'}{abs(n) // 60:02}:{abs(n) % 60:02}"
                for n in offsets.drop_nulls().unique()
            }
            clocks = (local * 60_000).cast(pl.Datetime("ms")).dt.strftime("%FT%T")
            texts[name] = clocks + offsets.replace_strict(zones, return_dtype=pl.String)
        for name, minutes in self.minutes.items():
            texts[name] = (
                pl.Series(minutes, nan_to_null=True).cast(pl.String).str.strip_suffix(".0")
            )
        return {name: column for name, column in texts.items() if column.count()}


@dataclass
class TimeReader:
    """Reads the times of one table. A cell that cannot be read is unknown, and a fault."""

    row_numbers: Rows
    kept: Mask
    faults: Faults
    is_blank: Callable[[str], bool]
    date_order: str = "auto"
    zone: tzinfo | None = None  # for times without an offset; None is the computer's

    def read(self, cells: Mapping[str, TimeCells], admitted: Callable[[], Days | None]) -> Times:
        """Read the cells, by the names in TIME_NAMES. A door without a date is on `admitted`."""
        times = Times(columns={name: own.column for name, own in cells.items()})
        for name in MINUTES_TO:
            if name in cells:
                times.minutes[name] = self._read_spans(cells[name], times.notes)
        events = {name: own for name, own in cells.items() if name not in MINUTES_TO}
        parts = {name: self._split(own) for name, own in events.items()}
        days = self._read_days(events, parts)
        for name, own in days.items():
            times.happened[name] = ~np.isnan(own)
        if ARRIVAL in days:
            lacks_day = ~times.happened[ARRIVAL] & ~np.isnan(parts[ARRIVAL].clock)
            if lacks_day.any() and (usual := admitted()) is not None:
                days[ARRIVAL][lacks_day] = _count_days(usual[lacks_day])
            times.days = days[ARRIVAL].astype("datetime64[D]")

        local, is_undated = _join_days_and_clocks(days, parts)
        for name, rows in _find_placeholders(local, parts, events).items():
            local[name][rows] = parts[name].clock[rows] = np.nan
            self._note(times.notes, rows, f"00:00 in {events[name].column} stands for no time")
        for name, part in parts.items():
            if ARRIVAL in local:  # an event that took its day from such a door has lost it
                local[name][np.isnan(local[ARRIVAL]) & (is_undated | ~times.happened[name])] = (
                    np.nan
                )
            times.happened[name] |= ~np.isnan(part.clock)
        self._place_in_zone(times, local, parts)
        if is_undated.any():
            _keep_only_spans(times, is_undated)
        for name, minutes in times.minutes.items():
            event = MINUTES_TO[name]
            times.happened[event] = times.happened.get(event, False) | ~np.isnan(minutes)
        return times

    def _read_spans(self, cells: TimeCells, notes: list[str]) -> Floats:
        column = Column.of(cells.texts)
        minutes = self._keep_readable(cells, column, read_minutes(column.distinct), SOME_MINUTES)
        zeros = minutes == 0
        if _is_common(zeros, minutes, MOST_ZEROS):
            minutes[zeros] = np.nan
            self._note(notes, zeros, f"0 in {cells.column} is so common that it stands for no time")
        return minutes

    def _split(self, cells: TimeCells) -> TimeParts:
        """Split the times. A date in a column of its own counts before one beside the time."""
        parts = split_times(cells.texts)
        if cells.not_entered is not None:
            parts.clock[cells.not_entered] = np.nan
        if cells.dates is None:
            return parts
        own = Column.of(cells.dates)
        own = own.renamed(drop_empty_dates(strip_times(own.distinct)))
        is_junk = np.isnan(parts.clock) & parts.dates.where(lambda text: not self.is_blank(text))
        is_own = own.where(lambda text: not self.is_blank(text)) & ~is_junk
        both = pl.concat([parts.dates.distinct, own.distinct])
        index = np.where(
            is_own, own.index + np.uint32(len(parts.dates.distinct)), parts.dates.index
        )
        return parts._replace(dates=Column(both, index).renamed(both))

    def _read_days(
        self, events: Mapping[str, TimeCells], parts: Mapping[str, TimeParts]
    ) -> dict[str, Floats]:
        """Return each event's days since 1970. All columns together show the order of a date."""
        used = {
            text: None
            for own in parts.values()
            for text in own.dates.distinct.gather(
                np.flatnonzero(np.bincount(own.dates.index[self.kept]))
            )
        }
        try:
            found = _count_days(read_dates(list(used), self.date_order).days)
        except InputError as error:
            names = " or ".join(quote(own.column) for own in events.values())
            raise InputError(f"column {names} {error}", error.field) from None
        by_text, days = dict(zip(used, found, strict=True)), {}
        for name, own in parts.items():
            values = np.array([by_text.get(text, np.nan) for text in own.dates.texts])
            days[name] = self._keep_readable(events[name], own.dates, values, A_TIME, own.clock)
        return days

    def _keep_readable(
        self,
        cells: TimeCells,
        column: Column,
        by_text: Floats,
        accepted: str,
        clock: Floats | None = None,
    ) -> Floats:
        """Return each row's number. A text without one is a fault, and voids the row's `clock`."""
        is_bad = np.isnan(by_text)
        is_blank = np.array([self.is_blank(text) for text in column.texts])
        values = column.mapped(np.where(is_blank, np.nan, by_text))
        if not (is_bad & ~is_blank).any():
            return values
        bad = column.mapped(is_bad & ~is_blank) & self.kept
        texts = cells.texts.filter(bad)
        if cells.dates is not None:
            texts = (cells.dates.filter(bad) + " " + texts).str.strip_chars()
        is_read = ~np.isnan(values if clock is None else np.fmax(values, clock)) & self.kept & ~bad
        if len(texts) > max(int(is_read.sum()), FEW_TYPOS):
            raise InputError(
                f"column {quote(cells.column)} is mostly unreadable, as in {quote(texts[0])}. "
                f"Accepted: {accepted}. Correct or rename the column."
            )
        self.faults.add(self.row_numbers[bad], cells.column, texts, f"accepted: {accepted}")
        if clock is not None:
            clock[bad] = np.nan
        return values

    def _place_in_zone(
        self, times: Times, local: Mapping[str, Floats], parts: Mapping[str, TimeParts]
    ) -> None:
        """Turn what the clocks showed into moments. Where they changed, only the order can tell."""
        first, second = {}, {}
        for name, own in local.items():
            first[name], second[name] = _find_offsets(own, parts[name].offset, self.zone)
        for name in local.keys() - {ARRIVAL} if ARRIVAL in local else ():
            # An event that reads earlier than the door came after the clocks went back.
            rows = np.flatnonzero(first[name] > second[name])
            rows = rows[
                local[name][rows] - first[name][rows] < (local[ARRIVAL] - first[ARRIVAL])[rows]
            ]
            first[name][rows], second[ARRIVAL][rows] = second[name][rows], first[ARRIVAL][rows]
        for name, own in local.items():
            is_unclear = abs(first[name] - second[name]) > 0
            first[name][is_unclear] = np.nan
            why = f"{times.columns[name]} is in an hour that the clocks skipped or repeated"
            self._note(times.notes, is_unclear, f"{why}, so it is unknown")
            times.moments[name], times.offsets[name] = own - first[name], first[name]

    def _note(self, notes: list[str], rows: Mask, what: str) -> None:
        if len(numbers := self.row_numbers[rows & self.kept]):
            listed, more = (
                ", ".join(map(str, numbers[:MOST_ROWS_NAMED])),
                len(numbers) - MOST_ROWS_NAMED,
            )
            notes.append(f"{what}: row {listed}" + (f" and {more:,} more." if more > 0 else "."))


def _count_days(days: Days) -> Floats:
    return np.where(np.isnat(days), np.nan, days.astype(np.int64))


def _join_days_and_clocks(
    days: Mapping[str, Floats], parts: Mapping[str, TimeParts]
) -> tuple[dict[str, Floats], Mask]:
    """Return what the clocks showed, in minutes since 1970, and the rows whose door has no date.

    A time without a date is within 12 hours of the door. A door without one stands on day 0.
    """
    local = {name: days[name] * DAY + own.clock for name, own in parts.items()}
    if ARRIVAL not in local:
        return local, np.zeros(1, np.bool_)
    door, at_door = local[ARRIVAL], parts[ARRIVAL].clock
    is_undated = np.isnan(door) & ~np.isnan(at_door)
    door[is_undated] = at_door[is_undated]
    for name in local.keys() - {ARRIVAL}:
        clock = parts[name].clock
        rows = np.flatnonzero((np.isnan(days[name]) | is_undated) & ~np.isnan(clock))
        local[name][rows] = door[rows] + (clock[rows] - at_door[rows] + DAY / 2) % DAY - DAY / 2
    return local, is_undated


def _find_placeholders(
    local: Mapping[str, Floats], parts: Mapping[str, TimeParts], cells: Mapping[str, TimeCells]
) -> dict[str, Mask]:
    """Find each 00:00 that only stands for "not entered", unless the table marks those itself.

    A true midnight is the door soon before another time, or an event soon after the door. One with
    an offset needs no such company. Where lone midnights are common, no midnight can be trusted.
    """
    found = {}
    for name, own in parts.items():
        if cells[name].not_entered is not None or not (midnights := own.clock == 0).any():
            continue
        rows, is_lone = np.flatnonzero(midnights), midnights.copy()
        for other in local.keys() - {name} if name == ARRIVAL else local.keys() & {ARRIVAL}:
            gap = (local[other][rows] - local[name][rows]) * (1 if name == ARRIVAL else -1)
            is_lone[rows[(gap > 0) & (gap <= MINUTES_NEAR_MIDNIGHT)]] = False
        is_common = _is_common(is_lone, own.clock, MOST_LONE_MIDNIGHTS)
        found[name] = midnights if is_common else is_lone & np.isnan(own.offset)
    return found


def _is_common(rows: Mask, values: Floats, share: float) -> bool:
    count = np.count_nonzero(rows)
    return bool(count >= max(FEWEST_PLACEHOLDERS, share * np.count_nonzero(~np.isnan(values))))


def _find_offsets(local: Floats, given: Floats, zone: tzinfo | None) -> tuple[Floats, Floats]:
    """Return the offsets before and after a change of the clocks, which differ only within it."""
    rows = np.flatnonzero(np.isnan(given) & ~np.isnan(local))
    first = given.copy()
    if not len(rows):
        return first, first.copy()
    days = local[rows].astype(np.int32) // DAY
    start = int(days.min())
    by_day = np.full(days.max() - start + 1, np.nan)
    for place in np.flatnonzero(np.bincount(days - start)).tolist():
        midnight = (start + place) * DAY
        if (offset := _find_offset(midnight - 1, 0, zone)) == _find_offset(midnight + DAY, 1, zone):
            by_day[place] = offset
    first[rows] = usual = by_day[days - start]
    second, changing = first.copy(), rows[np.isnan(usual)]
    minutes, index = np.unique(local[changing].astype(np.int64), return_inverse=True)
    for fold, offsets in enumerate((first, second)):
        offsets[changing] = np.array([_find_offset(m, fold, zone) for m in minutes.tolist()])[index]
    return first, second


def _find_offset(local: int, fold: int, zone: tzinfo | None) -> float:
    local = max(local, 2 * DAY)  # Windows knows no zone before 1970
    shown = (EPOCH + timedelta(minutes=local)).replace(tzinfo=zone, fold=fold)
    return local - shown.timestamp() // 60


def _keep_only_spans(times: Times, rows: Mask) -> None:
    """Keep the minutes from the door, where the times of day have no date to make them moments."""
    for name, event in MINUTES_TO.items():
        if event in times.moments:
            spans = times.moments[event] - times.moments[ARRIVAL]
            given = times.minutes.get(name, np.nan)
            times.minutes[name] = np.where(rows & ~np.isnan(spans), spans, given)
    for moments in times.moments.values():
        moments[rows] = np.nan
