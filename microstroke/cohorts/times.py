"""Reads when each row's patient arrived, was scanned, was treated and left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.admissions import read_admissions
from microstroke.cohorts.clock_texts import TimeParts, drop_empty_dates, read_minutes, split_times
from microstroke.cohorts.clocks import DAY, ClockTimes, Minutes, find_zones_offset, is_common
from microstroke.cohorts.dates import Days, read_dates, strip_times
from microstroke.cohorts.flow import Faults
from microstroke.cohorts.intake import FEW_TYPOS, Intake
from microstroke.cohorts.layout import TimeSource
from microstroke.errors import InputError, list_some, quote
from microstroke.file_formats.columns import Column, T
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices, Mask
from microstroke.knowledge.timeline import ARRIVAL, SCAN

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
# Minutes that stand for "not entered" once they fill this share of a column (estimates).
PLACEHOLDERS = {0: 0.2} | dict.fromkeys([-1, -9, -99, 999, 9999], 0.02)
MOST_ROWS_NAMED = 8
NOT_THIS = ["", "0", "0.0", "NA"]  # in one of several sources, the next is then tried

Offsets = NDArray[np.int16]


@frozen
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
    offsets: dict[str, Offsets] = field(default_factory=dict)  # of the clock that showed them
    minutes: dict[str, Floats] = field(default_factory=dict)  # spans that were given as such
    happened: dict[str, Mask] = field(default_factory=dict)  # by event, even if without a time
    columns: dict[str, str] = field(default_factory=dict)  # what each is called in the table
    days: Days | None = None  # of the door
    notes: list[str] = field(default_factory=list)
    refusal: InputError | None = None  # why none was read. It stops only what needs them

    def fill_days(self, admitted: Days | None) -> Days | None:
        """Return the days of admission, with the door's where they are not known."""
        if admitted is None or self.days is None:
            return self.days if admitted is None else admitted
        return np.where(np.isnat(admitted), self.days, admitted)

    def keep_only_spans(self, rows: Mask) -> None:
        """Keep the minutes from the door, where the times have no date to make them moments."""
        for name, event in MINUTES_TO.items():
            if event in self.moments:
                spans = self.moments[event] - self.moments[ARRIVAL]
                given = self.minutes.get(name, np.nan)
                self.minutes[name] = np.where(rows & ~np.isnan(spans), spans, given)
        for moments in self.moments.values():
            moments[rows] = np.nan

    def write(self) -> dict[str, pl.Series]:
        """Return each as text or null: an event as a record stamps it, and a span as a number."""
        texts = {}
        for name, moments in self.moments.items():
            local = pl.Series(moments + self.offsets[name], nan_to_null=True).cast(pl.Int64)
            offsets, index = np.unique(self.offsets[name], return_inverse=True)
            zones = [f"{'-' if n < 0 else '+'}{abs(n) // 60:02}:{abs(n) % 60:02}" for n in offsets]
            clocks = (local * 60_000).cast(pl.Datetime("ms")).dt.strftime("%FT%T")
            texts[name] = clocks + pl.Series(zones, dtype=pl.String).gather(index)
        for name, minutes in self.minutes.items():
            texts[name] = (
                pl.Series(minutes, nan_to_null=True).cast(pl.String).str.strip_suffix(".0")
            )
        return {name: column for name, column in texts.items() if column.count()}


def read_times(intake: Intake, faults: Faults) -> Times:
    """Read a table's times. A cell that cannot be read is unknown, and one of the `faults`."""
    layout = intake.layout
    texts = {n: intake.visits.join_texts(intake.texts[n]) for n in layout.time_positions}
    cells = {name: _gather_cells(own, texts, intake) for name, own in layout.times.items()}
    try:
        return _TimesBuilder(intake, faults).read(cells)
    except InputError as error:
        return Times(refusal=error)


def _gather_cells(
    sources: list[TimeSource], texts: Mapping[int, pl.Series], intake: Intake
) -> TimeCells:
    """Take each row's time from the first source whose `only_if` holds, or else that has one."""

    def find_yes(position: int) -> Mask:
        return ~Column.of(texts[position]).where(intake.words.is_unknown_or_no)

    first, *rest = sources
    own = TimeCells(
        intake.names[first.column],
        texts[first.column],
        None if first.date is None else texts[first.date],
        None if first.not_entered is None else find_yes(first.not_entered),
    )
    if not rest and first.only_if is None:
        return own
    applies = (
        ~own.texts.is_in(NOT_THIS) if first.only_if is None else pl.Series(find_yes(first.only_if))
    )
    blank = pl.repeat("", len(applies), eager=True)
    other = _gather_cells(rest, texts, intake) if rest else TimeCells(own.column, blank)
    dates = [blank if each.dates is None else each.dates for each in (own, other)]
    marks = [False if each.not_entered is None else each.not_entered for each in (own, other)]
    return TimeCells(
        other.column,
        own.texts.zip_with(applies, other.texts),
        None if own.dates is other.dates is None else dates[0].zip_with(applies, dates[1]),
        None if other.not_entered is None else np.where(applies.to_numpy(), *marks),
    )


class _TimesBuilder:
    """Makes moments and spans of the texts, and notes each that it does not believe."""

    def __init__(self, intake: Intake, faults: Faults) -> None:
        self.intake, self.faults = intake, faults
        self.kept, self.times = intake.flow.kept, Times()

    def is_blank(self, text: str) -> bool:
        return self.intake.words.is_unknown_or_no(text) or text in self.intake.layout.missing

    def read(self, cells: Mapping[str, TimeCells]) -> Times:
        """Read the cells, by the names in TIME_NAMES. It can be used once."""
        times = self.times
        times.columns = {name: own.column for name, own in cells.items()}
        events = self._read_events({n: own for n, own in cells.items() if n not in MINUTES_TO})
        if door := events.get(ARRIVAL):
            self._date_by_the_door(events)
            times.days = (door.day / DAY).astype("datetime64[D]")
        self._forget_placeholders(events, cells)
        self._place_in_zone(events)
        for name in (name for name in MINUTES_TO if name in cells):
            self._read_spans(name, cells[name])
        if door and (is_undated := np.isnan(door.day) & ~np.isnan(door.clock)).any():
            times.keep_only_spans(is_undated)
        return times

    def _read_spans(self, name: str, cells: TimeCells) -> None:
        """Read a column of minutes from the door, without the numbers that stand for none."""
        times, event = self.times, MINUTES_TO[name]
        column, rows = Column.of(cells.texts), np.arange(len(self.kept))
        by_text = read_minutes(column.distinct)
        by_text[np.array([self.is_blank(text) for text in column.texts]) & (by_text != 0)] = np.nan
        minutes, bad = column.mapped(by_text), self._find_unreadable(column, by_text)
        if self._add_faults(cells, rows[bad], ~np.isnan(minutes) & self.kept, SOME_MINUTES):
            return
        for code, share in PLACEHOLDERS.items():
            is_impossible = code == 0 and event != SCAN  # only a scan can be at the door
            if is_common(coded := minutes == code, minutes, share) or is_impossible:
                minutes[coded] = np.nan
                self._note(rows[coded], f"{code} in {cells.column} stands for no time")
        if is_common(coded := minutes < 0, minutes, 0.5):  # a formula gives them for an empty cell
            minutes[coded] = np.nan
            self._note(rows[coded], f"Negative minutes in {cells.column} stand for no time")
        times.minutes[name] = minutes
        times.happened[event] = times.happened.get(event, False) | ~np.isnan(minutes)
        if {ARRIVAL, event} <= times.moments.keys():
            differs = abs(times.moments[event] - times.moments[ARRIVAL] - minutes) > 1
            self._note(rows[differs], f"{cells.column} disagrees with the times, which count")

    def _read_events(self, cells: Mapping[str, TimeCells]) -> dict[str, ClockTimes]:
        """Read each event in the rows that have it. All together show the order of a date."""
        rows, used, every = {}, dict[str, float](), np.arange(len(self.kept))
        for name, own in cells.items():
            is_filled = own.texts != "" if own.dates is None else own.texts + own.dates != ""
            is_wanted = is_filled.to_numpy() & self.kept
            is_dense = name == ARRIVAL or 2 * np.count_nonzero(is_wanted) > len(every)
            rows[name] = every if is_dense else np.flatnonzero(is_wanted)
        parts = {name: self._split(own, rows[name]) for name, own in cells.items()}
        for name, part in parts.items():
            found = np.flatnonzero(np.bincount(part.dates.index[self.kept[rows[name]]]))
            used |= dict.fromkeys(part.dates.distinct.gather(found), np.nan)
        days = self._read_days(list(used), " or ".join(quote(c.column) for c in cells.values()))
        used, events = dict(zip(used, _count_minutes(days), strict=True)), {}
        for name, (dates, clock, offset) in parts.items():
            by_text = np.array([used.get(text, np.nan) for text in dates.texts], np.float32)
            day, bad = dates.mapped(by_text), self._find_unreadable(dates, by_text)
            clock[bad] = np.nan
            if bad.any():
                is_read = ~np.isnan(np.fmax(day, clock))
                if self._add_faults(cells[name], rows[name][bad], is_read, A_TIME):
                    continue
            events[name] = ClockTimes(rows[name], day, clock, offset)
        return events

    def _read_days(self, texts: list[str], columns: str) -> Days:
        """Read the dates. If they do not show their order, the days of admission may."""
        try:
            return read_dates(texts, self.intake.layout.date_order).days
        except InputError as error:
            admitted = read_admissions(self.intake) if error.field == "date_order" else None
            if admitted and admitted.order:
                return read_dates(texts, admitted.order).days
            raise InputError(f"column {columns} {error}", error.field) from None

    def _split(self, cells: TimeCells, rows: Indices) -> TimeParts:
        """Split the times. A date in a column of its own counts before one beside the time."""
        parts = split_times(cells.texts if len(rows) == len(self.kept) else cells.texts[rows])
        if cells.not_entered is not None:
            parts.clock[cells.not_entered[rows]] = np.nan
        if cells.dates is None:
            return parts
        own = Column.of(cells.dates[rows])
        own = own.renamed(drop_empty_dates(strip_times(own.distinct)))
        is_junk = np.isnan(parts.clock) & ~parts.dates.where(self.is_blank)
        both = pl.concat([parts.dates.distinct, own.distinct])
        index = own.index + np.uint32(len(parts.dates.distinct))
        index = np.where(own.where(self.is_blank) | is_junk, parts.dates.index, index)
        return parts._replace(dates=Column(both, index).renamed(both))

    def _find_unreadable(self, column: Column, by_text: Floats | Minutes) -> Mask:
        """Mark the rows whose text gave no number, and yet is not blank."""
        is_bad = np.isnan(by_text)
        is_bad[is_bad] = [not self.is_blank(text) for text in column.distinct.filter(is_bad)]
        return column.mapped(is_bad)

    def _add_faults(self, cells: TimeCells, rows: Indices, is_read: Mask, accepted: str) -> bool:
        """Count a fault in each of these rows, and say if they are too many to trust the rest."""
        rows = rows[self.kept[rows]]
        texts = cells.texts[rows]
        if cells.dates is not None:
            texts = (cells.dates[rows] + " " + texts).str.strip_chars()
        numbers = self.intake.sheet.row_numbers[rows]
        self.faults.add(numbers, cells.column, texts, f"accepted: {accepted}")
        if is_mistaken := len(rows) > max(int(is_read.sum()), FEW_TYPOS):
            self.times.notes.append(f"Not read: column {quote(cells.column)} is mostly unreadable.")
        return is_mistaken

    def _date_by_the_door(self, events: Mapping[str, ClockTimes]) -> None:
        """Give a day to the times that lack one. A door that has none at all stands on day 0."""
        door = events[ARRIVAL]
        rows = np.flatnonzero(np.isnan(door.day) & ~np.isnan(door.clock))
        if len(rows) and (admitted := read_admissions(self.intake)):
            door.day[rows] = _count_minutes(admitted.days[rows])
        door.local[rows] = np.nan_to_num(door.day[rows]).astype(np.float64) + door.clock[rows]
        for name in events.keys() - {ARRIVAL}:
            events[name].follow(door)

    def _forget_placeholders(
        self, events: Mapping[str, ClockTimes], cells: Mapping[str, TimeCells]
    ) -> None:
        """Forget each 00:00 that stands for no time, unless the table marks those itself."""
        door = events.get(ARRIVAL)
        is_near = {name: np.zeros(len(own.rows), np.bool_) for name, own in events.items()}
        for name, own in events.items():
            if door and own is not door:
                is_near[name] = own.is_soon_after(door)
                is_near[ARRIVAL][own.rows[is_near[name]]] = True
        for name, own in events.items():
            if cells[name].not_entered is None:
                own.forget_time(places := own.find_placeholders(is_near[name]))
                self._note(own.rows[places], f"00:00 in {cells[name].column} stands for no time")
        for own in events.values():
            if door and own is not door:
                own.follow(door)  # a time may have taken its day from a door that is now unknown

    def _place_in_zone(self, events: Mapping[str, ClockTimes]) -> None:
        """Turn what the clocks showed into moments. Where they changed, only the order can tell."""
        times, find_offset = (
            self.times,
            cache(partial(find_zones_offset, self.intake.layout.time_zone)),
        )
        after = {name: own.add_offsets(find_offset) for name, own in events.items()}
        for name in events.keys() - {ARRIVAL} if ARRIVAL in events else ():
            events[name].settle_by_order(after[name], events[ARRIVAL], after[ARRIVAL])
        for name, own in events.items():
            is_unclear = abs(own.offset - after[name]) > 0
            own.offset[is_unclear] = np.nan
            why = f"{times.columns[name]} is in an hour that the clocks skipped or repeated"
            self._note(own.rows[is_unclear], f"{why}, so it is unknown")
            times.moments[name] = self._spread(own.rows, own.local - own.offset, np.nan)
            offsets = np.where(np.isnan(own.offset), 0, own.offset).astype(np.int16)
            times.offsets[name] = self._spread(own.rows, offsets, 0)
            happened = ~(np.isnan(own.day) & np.isnan(own.clock))
            times.happened[name] = self._spread(own.rows, happened, False)

    def _spread(self, rows: Indices, values: NDArray[T], otherwise: float) -> NDArray[T]:
        """Return some rows' values among all rows."""
        if len(rows) == len(self.kept):
            return values
        spread = np.full(len(self.kept), otherwise, values.dtype)
        spread[rows] = values
        return spread

    def _note(self, rows: Indices, what: str) -> None:
        if len(numbers := self.intake.sheet.row_numbers[rows[self.kept[rows]]]):
            listed = list_some(numbers.astype(str).tolist(), MOST_ROWS_NAMED)
            self.times.notes.append(f"{what}: row {listed}.")


def _count_minutes(days: Days) -> Floats:
    return np.where(np.isnat(days), np.nan, days.astype(np.int64)) * DAY
