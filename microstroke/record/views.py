"""Derives the presentation, the present, the course and the details from a record's entries.

Each name on each occasion has one place. Entries there replace those that they correct, and what
is left stands. So the union of two records is the same in any order.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from microstroke.frozen import frozen
from microstroke.inference.imaging import TYPES_LEFT, find_stage
from microstroke.knowledge.stroke_types import LABEL_CODES
from microstroke.record.entries import (
    FINDING_KINDS,
    FIRST_CONTACT,
    OUTDATED,
    SKIPPED,
    Author,
    Entry,
    Kind,
    Values,
    make_entry_id,
    read_moment,
    read_stamp,
)

DETAILS = "details"  # the occasion of that kind
DIAGNOSIS = ("diagnosis", "confirmed_by", "confirmed_at")  # always entered together
REMARK = "note"
IMAGING, SCAN, DRUG = "imaging", "scan_time", "thrombolysis_given"
REASON = "no_thrombolysis_reason"
MOST_HOURS = 600  # the most that a table takes

Place = tuple[str, str]  # an occasion and a name
Holders = dict[str, Entry]  # by name, the entry whose value stands


@frozen
class Occasion:
    """A later examination or an event, with its corrections."""

    id: str
    first_entry: Entry
    values: Values
    stamp: datetime | None = None  # an event's own time
    before: datetime | None = None  # the time of an event that it must have preceded

    @property
    def at(self) -> datetime:
        entered = datetime.fromisoformat(self.first_entry.at)
        is_as_entered = self.stamp == entered.replace(second=0)  # a stamp has no seconds
        return entered if is_as_entered else self.stamp or self.before or entered

    @property
    def is_timed(self) -> bool:
        return bool(self.stamp) or not self.is_event

    @property
    def is_earlier(self) -> bool:
        """Whether all that is known of its time is that it came before `at`."""
        return not self.stamp and (bool(self.before) or self.first_entry.is_earlier)

    @property
    def is_event(self) -> bool:
        return self.first_entry.kind == "event"


@frozen
class Record:
    """A patient's entries, in the order of their ids."""

    entries: tuple[Entry, ...] = ()

    def join(self, others: Iterable[Entry]) -> "Record":
        """Return the union with other entries."""
        by_id = {entry.id: entry for entry in (*others, *self.entries)}
        return Record(tuple(by_id[name] for name in sorted(by_id)))

    def write(
        self, kind: Kind, values: Values, author: Author, now: datetime, **more: Any
    ) -> Entry:
        """Make the next entry. It corrects whatever its occasion has under the same names."""
        last, time = self.entries[-1].id if self.entries else "", now.isoformat(timespec="seconds")
        name = make_entry_id(now, author.tag, last)
        occasions = {"new": name, "event": name, "details": DETAILS}
        entry = Entry(name, kind, values, time, time, author.origin, occasions.get(kind, ""))
        entry = replace(entry, reason=author.reason, **more)
        if "corrects" in more or kind not in (*FINDING_KINDS, "details"):
            return entry
        earlier = (self.places.get((entry.occasion, name), ()) for name in values)
        return replace(entry, corrects=tuple(sorted({e.id for each in earlier for e in each})))

    def amend_details(self, values: Values, author: Author, now: datetime) -> "Record":
        """Return the record with these details. A diagnosis gets an entry of its own."""
        record = self
        for names in (DIAGNOSIS, [name for name in values if name not in DIAGNOSIS]):
            changed = [n for n in names if n in values and values[n] != self.details.get(n)]
            if changed:
                own = {name: values[name] for name in (names if names is DIAGNOSIS else changed)}
                record = record.join([record.write("details", own, author, now)])
        return record

    def amend_findings(self, values: Values, author: Author, now: datetime) -> "Record":
        """Return the record with corrections of `findings`: the presentation, or a first event."""
        record, events = self, self._first_events
        for occasion in sorted(
            {events[n].occasion if n in events else FIRST_CONTACT for n in values}
        ):
            own = {
                name: value
                for name, value in values.items()
                if occasion == (events[name].occasion if name in events else FIRST_CONTACT)
            }
            kind: Kind = "event" if occasion else "first"
            at = self.find_time(own)
            record = record.join([record.write(kind, own, author, now, occasion=occasion, at=at)])
        return record

    def find_time(self, names: Iterable[str]) -> str:
        """Return when some of `findings` held, or if none is known, the time of first contact."""
        holders = self.presentation | self._first_events
        return next((holders[name].at for name in names if name in holders), self.entries[0].at)

    @cached_property
    def places(self) -> dict[Place, list[Entry]]:
        """The entries on each finding and detail."""
        has_bedside, places = bool(self.select("prediction")), defaultdict(list)
        for entry in self.entries:
            # A row that was exported from a consultation says nothing that it does not.
            is_copy = has_bedside and (entry.kind, entry.origin) == ("first", "row")
            if entry.kind in (*FINDING_KINDS, "details") and not is_copy:
                for name in entry.values:
                    places[entry.occasion, name].append(entry)
        return dict(places)

    def select(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    @cached_property
    def presentation(self) -> Holders:
        """What held at first contact, with its corrections."""
        holders = {}
        for (occasion, name), entries in self.places.items():
            if occasion == FIRST_CONTACT and (own := [e for e in entries if e.kind == "first"]):
                holders[name] = list_standing(own, name)[-1]
        return {name: entry for name, entry in holders.items() if entry.values[name]}

    @cached_property
    def occasions(self) -> dict[str, Holders]:
        """What stands on each occasion, in their order of time."""
        names = [FIRST_CONTACT, *(occasion.id for occasion in self.course)]
        return {name: self._standing[name] for name in names}

    @cached_property
    def _standing(self) -> dict[str, Holders]:
        found: dict[str, Holders] = {FIRST_CONTACT: {}}
        for (occasion, name), entries in self.places.items():
            entry = list_standing(entries, name)[-1]
            if occasion != DETAILS and entry.values[name] is not None:
                found.setdefault(occasion, {})[name] = entry
        return found

    def rank(self, occasion: str) -> int:
        """Return an occasion's place in time. First contact has 0."""
        return list(self.occasions).index(occasion)

    def list_until(self, occasion: str) -> list[str]:
        """List the occasions up to one, which need not have anything left on it."""
        names = list(self.occasions)
        if occasion in names:
            return names[: self.rank(occasion) + 1]
        return [name for name in names if name <= occasion]

    @cached_property
    def scans(self) -> list[str]:
        """The occasions of the scans, with any that has a time and no result yet."""
        values = {name: read_values(holders) for name, holders in self.occasions.items()}
        return [
            n for n, v in values.items() if v.get(IMAGING) in TYPES_LEFT or read_stamp(v.get(SCAN))
        ]

    @cached_property
    def present(self) -> Holders:
        """The latest of each finding."""
        return self.find_standing(self.occasions)

    def find_standing(self, occasions: Iterable[str]) -> Holders:
        """Return the latest of each finding on some occasions."""
        return keep_latest(self.occasions[each] for each in occasions)

    @cached_property
    def course(self) -> list[Occasion]:
        """What came after first contact, in order of time, whatever the order of entry."""
        firsts = {entry.occasion: entry for entry in reversed(self.entries)}
        course = []
        for name, holders in self._standing.items():
            if name != FIRST_CONTACT:
                values = read_values(holders)
                stamp = next(filter(None, map(read_stamp, values.values())), None)
                course.append(Occasion(name, firsts[name], values, stamp))
        return _put_scan_before_drug(
            sorted(course, key=_find_minute), self._standing[FIRST_CONTACT]
        )

    @cached_property
    def findings(self) -> dict[str, str]:
        """The findings of a table's row: the presentation, with the first scan and treatment."""
        texts = write_texts(self.presentation | self._first_events)
        if texts.get(DRUG) == "yes":  # it may have been decided against at first
            texts.pop(REASON, None)
        return texts

    @cached_property
    def _first_events(self) -> Holders:
        """The first scan and treatment, unless those came with the first findings."""
        events: Holders = {}
        for occasion in reversed(self.course):
            if occasion.is_event and occasion.id not in self.scans[1:]:
                events |= self.occasions[occasion.id]
        first = write_texts({name: e for name, e in self.presentation.items() if name in events})
        given = [name for name, text in first.items() if text == "yes" or text in TYPES_LEFT]
        return {name: e for name, e in events.items() if e.values[name] and name not in given}

    @cached_property
    def details(self) -> dict[str, str | None]:
        """The diagnosis, the remarks, and what the case is known by."""
        details: dict[str, str | None] = {}
        for (occasion, name), entries in self.places.items():
            if occasion != DETAILS or name in DIAGNOSIS[1:]:
                continue
            standing = list_standing(entries, name)
            if name == "diagnosis":
                details |= {key: max(standing, key=_weigh).values[key] for key in DIAGNOSIS}
            elif name == REMARK:
                remarks = dict.fromkeys(filter(None, (e.values[name] for e in standing)))
                details[name] = "\n".join(remarks) or None
            else:
                details[name] = standing[-1].values[name]
        return details

    @cached_property
    def prediction(self) -> dict[str, Any] | None:
        """The odds when the case was first kept, with those that were shown after each answer."""
        if not (kept := self.select("prediction")):
            return None
        steps = [
            {"finding": name, "value": text} | entry.odds
            for entry in self.entries
            if entry.odds and entry.id < kept[0].id
            for name, text in write_entry(entry).items()
        ]
        return kept[0].values | {"steps": kept[0].values.get("steps", steps)}

    @cached_property
    def notes(self) -> list[Entry]:
        """Every note that was kept, the first one first."""
        latest = {entry.values["text"]: entry for entry in self.select("note")}
        return sorted(latest.values(), key=lambda entry: entry.id)


def list_standing(entries: list[Entry], name: str) -> list[Entry]:
    """List the entries of one place that nothing corrects. The last answer among them counts."""
    if len(entries) == 1:
        return entries
    corrected = {earlier for entry in entries for earlier in entry.corrects}
    wrong = [entry.values[name] for entry in entries if entry.id in corrected]
    # Two registries may each have imported a row, and a correction of one copy holds for both.
    standing = [
        entry
        for entry in entries
        if entry.id not in corrected and not (entry.origin == "row" and entry.values[name] in wrong)
    ]
    return sorted(standing, key=lambda entry: entry.values[name] != SKIPPED)


def keep_latest(occasions: Iterable[Holders]) -> Holders:
    """Return the latest of each finding. A bleed that a scan showed outlasts a scan without one."""
    holders: Holders = {}
    bleed: Holders = {}
    for own in occasions:
        holders |= own
        if IMAGING in own and find_stage(own[IMAGING].values[IMAGING]) == "bleed_shown":
            bleed = {IMAGING: own[IMAGING]}
    return {name: e for name, e in (holders | bleed).items() if e.values[name] != OUTDATED}


def read_values(holders: Holders) -> Values:
    return {name: entry.values[name] for name, entry in holders.items()}


def write_texts(holders: Holders) -> dict[str, str]:
    """Write the known findings as a table has them."""
    texts = {name: _write_text(entry.values[name], entry) for name, entry in holders.items()}
    return {name: text for name, text in texts.items() if text != SKIPPED}


def write_entry(entry: Entry) -> dict[str, str]:
    """Write an entry's findings as a table has them. One that it takes away is unknown."""
    return {name: _write_text(value, entry) for name, value in entry.values.items()}


def _write_text(value: Any, entry: Entry) -> str:
    """Write a value. A finding's time is the hours until the entry held, so it never drifts."""
    if not (isinstance(value, dict) and (moment := read_moment(value))):
        return value or SKIPPED
    hours = (datetime.fromisoformat(entry.at) - moment) / timedelta(hours=1)
    return f"{round(min(max(hours, 0), MOST_HOURS), 2):g}"


def _find_minute(occasion: Occasion) -> tuple[float, str]:
    """Place an occasion by its stamp, or else by its id, which a clock set back does not upset."""
    entered = int(occasion.id.partition("-")[0]) / 1000
    return (occasion.stamp.timestamp() if occasion.stamp else entered) // 60, occasion.id


def _put_scan_before_drug(course: list[Occasion], first_contact: Holders) -> list[Occasion]:
    """Move a clear first scan that has no time of its own before a needle that has one."""
    scan = next((each for each in course if each.values.get(IMAGING) in TYPES_LEFT), None)
    drug = next((each for each in course if each.stamp and each.values.get(DRUG) == "yes"), None)
    if not (scan and drug) or scan.stamp or scan.values[IMAGING] != "no_bleed":
        return course
    place = course.index(drug)
    if course.index(scan) < place or read_values(first_contact).get(IMAGING) in TYPES_LEFT:
        return course
    later = [each for each in course[place:] if each is not scan]
    return [*course[:place], replace(scan, before=drug.stamp), *later]


def _weigh(entry: Entry) -> tuple[bool, bool, int, int, str]:
    """Rank diagnoses that stand side by side: the finer first, and then the one from a test."""
    code = LABEL_CODES.get(entry.values["diagnosis"], 0)
    method = {None: 0, "clinical": 1}.get(entry.values["confirmed_by"], 2)
    return bool(entry.values["diagnosis"]), bool(code), -code.bit_count(), method, entry.id
