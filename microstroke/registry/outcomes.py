"""Says what became of the rows that an import offered."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from microstroke.errors import quote
from microstroke.record.changes import Changes
from microstroke.record.entries import read_stamp
from microstroke.record.views import DIAGNOSIS
from microstroke.registry.case import Case
from microstroke.registry.matching import DOUBTS

FATES = ("added", "linked", "confirmed", "updated", "unchanged", "in_conflict", "deleted")
MOST_LISTED, MOST_VALUES_TOLD = 100, 6
DOUBT_WORDS = dict.fromkeys(DOUBTS, ", and may be another case")
DOUBT_WORDS |= {"conflicts": "", "no_id": ", and its row has no id"}
ZONES = ". The clock time is the same, but was read in another zone; a profile can set time_zone"


class Conflict(NamedTuple):
    """A row that contradicts a stored case."""

    row: Case
    case_id: str
    changes: Changes
    kind: str  # "conflicts", or the doubt whether it is that case at all

    def list_values(self) -> list[tuple[str, str | None, str | None]]:
        """List each name that differs, with its value here and in the file."""
        return [
            (name, *_shorten_stamps(old, new))
            for name, (old, new) in self.changes.items()
            if old != new and (new or name not in DIAGNOSIS)
        ]

    def describe(self) -> str:
        values = self.list_values()
        if self.kind == "no_day":
            return f"id {quote(self.row.own_id)} has several strokes, and its row has no day"
        if not values:
            return f"id {quote(self.row.own_id)} may be the case {quote(self.case_id)}, or another"
        told = "; ".join(
            (f"{name}: " if len(values) > 1 else "")
            + f"{quote(old) if old else 'empty'} here, {quote(new) if new else 'empty'} in the file"
            for name, old, new in values[:MOST_VALUES_TOLD]
        )
        names = ", ".join(name for name, _, _ in values)
        words = f"id {quote(self.case_id)} differs in {names} ({told}){DOUBT_WORDS[self.kind]}"
        if self.kind != "no_id" and not self.case_id.endswith(self.row.own_id):
            words += f". The file calls it {quote(self.row.own_id)}"
        clocks = ((old[:16], new[:16]) for _, old, new in values if read_stamp(old) and old and new)
        return words + (ZONES if any(old == new for old, new in clocks) else "")


def _shorten_stamps(old: str | None, new: str | None) -> tuple[str | None, str | None]:
    """Write moments as their clocks showed them, unless only their zones tell them apart."""
    one, other = (f"{at:%Y-%m-%d %H:%M}" if (at := read_stamp(v)) else v for v in (old, new))
    return (old, new) if one == other else (one, other)


@dataclass
class Outcome:
    """Counts the offered cases by what became of them, and names those that need a look."""

    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(FATES, 0))
    sites: Counter[str | None] = field(default_factory=Counter)
    days: Counter[str | None] = field(default_factory=Counter)  # of admission
    conflicts: list[Conflict] = field(default_factory=list)
    amendments: list[Conflict] = field(default_factory=list)  # the conflicts that were taken
    further: list[str] = field(default_factory=list)  # ids of further strokes
    reused: list[str] = field(default_factory=list)  # ids given to other patients under used ones
    without_findings: list[str] = field(default_factory=list)  # added, from a list of diagnoses
    new_ids: list[tuple[str, str]] = field(default_factory=list)  # a case, and its row's new id
    retimed: list[str] = field(default_factory=list)  # bedside cases that took the file's times
    joined: list[tuple[str, str]] = field(default_factory=list)  # stored cases that became one
    duplicates: list[tuple[str, str]] = field(default_factory=list)  # an id, and an earlier one
    unsought: str = ""  # why there may be more duplicates than those
    missing: list[str] = field(default_factory=list)  # ids that it held before, and now lacks
    withdrawn: list[str] = field(default_factory=list)  # ids whose imported diagnosis it lacks
    deleted: list[str] = field(default_factory=list)  # ids that were deleted here, and stay so
    not_in_conflict: list[str] = field(default_factory=list)  # ids that needed no settling
    is_refused: bool = False  # as only a dry run can tell

    @property
    def field_at_fault(self) -> str:
        return next((c.kind for c in self.conflicts if c.kind in DOUBTS), "conflicts")

    def list_conflicts(self) -> list[str]:
        lines = [f"conflict: {conflict.describe()}" for conflict in self.conflicts[:MOST_LISTED]]
        more = len(self.conflicts) - len(lines)
        return [*lines, f"and {more:,} more"] if more else lines

    def summarize(self) -> dict[str, Any]:
        sites = [{"site": site, "cases": count} for site, count in self.sites.items()]
        return {
            "rows": sum(self.counts.values()),
            **self.counts,
            "sites": sites,
            "reused": len(self.reused),
        }

    def to_dict(self) -> dict[str, Any]:
        lists: dict[str, list[Any]] = {
            "further_strokes": self.further,
            "reused": self.reused,
            "without_findings": self.without_findings,
            "new_id": self.new_ids,
            "retimed": self.retimed,
            "joined": self.joined,
            "identical": self.duplicates,
            "missing": self.missing,
            "withdrawn": self.withdrawn,
        }
        present = ("linked", "confirmed", "updated", "unchanged")
        return self.summarize() | {
            "already_present": sum(self.counts[fate] for fate in present),
            "conflicts": self.list_conflicts()[:MOST_LISTED],
            "amendments": [conflict.describe() for conflict in self.amendments[:MOST_LISTED]],
            **{name: len(ids) for name, ids in lists.items()},
            **{f"{name}_ids": ids[:MOST_LISTED] for name, ids in lists.items()},
            "deleted_ids": self.deleted[:MOST_LISTED],
            "unsought": self.unsought,
            "refused": self.is_refused,
        }
