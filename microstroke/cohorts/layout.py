"""Holds a layout: which columns of one table give each finding, and what a command wants."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import reduce
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from microstroke.cohorts.dates import ORDERS, DateOrder
from microstroke.cohorts.flow import NO_ROWS
from microstroke.cohorts.profile import Profile
from microstroke.cohorts.recoding import NO, UNDECIDED, UNREADABLE, YES, Recoding
from microstroke.cohorts.redcap import RedcapForm
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.stroke_types import HEMORRHAGIC, ISCHEMIC, LABEL_CODES
from microstroke.knowledge.timeline import ARRIVAL

COMBINATIONS = ("agree", "first", "any")
FEWEST_TEXTS_SIFTED = 500
OTHER = LABEL_CODES["other"]


@frozen
class Request:
    """What a command wants of a table. Nothing else is read, which keeps a large one quick."""

    findings: Collection[str]
    extras: Collection[str] = ()  # other columns, as text, if the table has them
    # Only "if_readable" keeps a row whose diagnosis cannot be read, as the audit of care does.
    diagnosis: Literal["required", "optional", "if_readable", "ignored"] = "required"
    repeats_are_cases: bool = False  # a repeated id is then a case of its own, and no duplicate
    early_returns: Collection[str] = ()  # record numbers known to have two strokes close together
    dates: DateOrder | None = None  # without one, days are read only if an id is repeated
    times: bool = False  # of care


@frozen
class MappedColumn:
    """One column, with the way in which its texts become codes."""

    position: int
    read: Callable[[str], int]  # raises InputError for a value that it cannot read
    accepted: str
    recoding: Recoding | None = None  # if that is what reads it
    role: str = ""  # of a diagnosis column; see diagnosis_columns.py

    def read_or_none(self, text: str) -> int | None:
        try:
            return self.read(text)
        except InputError:
            return None

    def read_distinct(self, column: Column) -> NDArray[np.int32]:
        """Return a code, or UNREADABLE, for each of the column's distinct texts."""
        texts = column.distinct
        codes = np.full(len(texts), UNDECIDED, np.int32)
        if self.recoding and len(texts) >= FEWEST_TEXTS_SIFTED:
            codes = self.recoding.sift(texts)
        undecided = np.flatnonzero(codes == UNDECIDED)
        read = map(self.read_or_none, texts.gather(undecided))
        codes[undecided] = [UNREADABLE if code is None else code for code in read]
        return codes


@frozen
class MappedFinding:
    """A finding or the diagnosis, with the columns that give it."""

    target: Finding
    columns: list[MappedColumn]
    combine: str = "agree"
    unknown_if: list[MappedColumn] = field(default_factory=list)  # each reads a cell as YES or NO

    @property
    def positions(self) -> list[int]:
        return [column.position for column in self.columns]

    def combine_codes(self, columns: list[Codes]) -> tuple[Codes, Mask]:
        """Return one code from each column's, and the rows in which the columns disagree."""
        if len(columns) == 1:
            return columns[0], NO_ROWS
        if self.combine == "first":
            return reduce(lambda a, b: np.where(a == UNKNOWN, b, a), columns), NO_ROWS
        stack = np.array(columns)
        if self.combine == "any":
            found = np.select([(stack == YES).any(axis=0), (stack == NO).all(axis=0)], [YES, NO])
            return found.astype(np.uint8), NO_ROWS
        return find_agreement(self.target, stack)


def _join_columns(join: np.ufunc, codes: Codes) -> Codes:
    return np.asarray(join.reduce(codes))


def find_agreement(
    target: Finding,
    codes: Codes,
    gather: Callable[[np.ufunc, Codes], Codes] = _join_columns,
    exactly: bool = False,
) -> tuple[Codes, Mask]:
    """Return what several answers have in common, and where they have nothing.

    `gather` joins the answers that belong together. Unless `exactly`, two causes of an infarct
    still agree that it is an infarct.
    """
    is_diagnosis = not isinstance(target, Choice | Measure)
    if is_diagnosis:  # an infarct may have an "other determined" cause
        codes = np.where(codes == ISCHEMIC, ISCHEMIC | OTHER, codes)
    either = gather(np.bitwise_or, codes)
    common = gather(np.bitwise_and, np.where(codes == UNKNOWN, ~codes, codes)) & either
    if isinstance(target, Measure):
        common = np.where(common == either, common, UNKNOWN)
    elif is_diagnosis:
        common[common == ISCHEMIC | OTHER] = ISCHEMIC
        either[either == ISCHEMIC | OTHER] = ISCHEMIC
        for coarse in () if exactly else (ISCHEMIC, HEMORRHAGIC):
            common[(common == UNKNOWN) & (either != UNKNOWN) & (either | coarse == coarse)] = coarse
    return common.astype(target.dtype), (common == UNKNOWN) & (either != UNKNOWN)


@frozen
class TimeSource:
    """The columns from which one time is read."""

    column: int
    date: int | None = None
    not_entered: int | None = None  # says yes where the time of day was not entered
    only_if: int | None = None  # says yes in the rows for which this is the source

    @property
    def positions(self) -> set[int]:
        return {position for position in vars(self).values() if position is not None}


@dataclass
class Layout:
    """What a profile makes of each column of one particular table."""

    name: str | None  # of the profile, unless it was guessed
    diagnosis: MappedFinding | None = None
    findings: list[MappedFinding] = field(default_factory=list)
    id: int | None = None
    site: int | None = None
    site_name: str = ""  # for the rows that name none
    admitted: int | None = None
    born: int | None = None  # gives the age, with the day of admission
    date_order: str = "auto"
    units: dict[int, int | str] = field(default_factory=dict)  # column -> a unit, or their column
    method: MappedFinding | None = None  # confirmed_by
    coma_scale: dict[str, int] = field(default_factory=dict)  # total, E, V or M -> its column
    keep: list[MappedColumn] = field(default_factory=list)  # each reads a cell as YES or NO
    types: tuple[str, ...] | None = None
    forms: list[RedcapForm] = field(default_factory=list)  # REDCap's
    missing: list[str] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # named like a finding -> why it is none
    checks: list[MappedColumn] = field(default_factory=list)  # compared with the diagnosis
    notes: list[str] = field(default_factory=list)
    lacking: list[str] | None = None  # if the profile is provisional, the findings without a column
    profile: Profile | None = None
    times: dict[str, list[TimeSource]] = field(default_factory=dict)
    time_zone: tzinfo | None = None  # of the times that have no offset; None is the computer's

    @property
    def entries(self) -> list[MappedFinding]:
        return [entry for entry in (self.diagnosis, self.method, *self.findings) if entry]

    def narrow(self, request: Request) -> "Layout":
        """Return the part that is wanted, with a note if the profile is provisional."""
        wanted, notes = request.findings, [*self.notes]
        if self.lacking is not None:
            absent = ", ".join(name for name in self.lacking if name in wanted)
            check = "This profile is provisional: check its mapping before you publish."
            notes.insert(0, f"{check} No column was found for: {absent}." if absent else check)
        return replace(
            self,
            findings=[entry for entry in self.findings if entry.target.name in wanted],
            coma_scale=self.coma_scale if "consciousness" in wanted else {},
            born=self.born if "age" in wanted else None,
            date_order=request.dates if request.dates in ORDERS else self.date_order,
            times=self.times if request.times else self.door if request.dates else {},
            notes=notes,
        )

    @property
    def door(self) -> dict[str, list[TimeSource]]:
        """The time that gives the day of admission, in a table that has no column for that."""
        return {n: own for n, own in self.times.items() if n == ARRIVAL and self.admitted is None}

    @property
    def has_times(self) -> bool:
        """Whether it has a time of care besides the door, which may be only a date."""
        return bool(self.times.keys() - {ARRIVAL})

    @property
    def time_positions(self) -> set[int]:
        return {n for sources in self.times.values() for own in sources for n in own.positions}

    @property
    def positions(self) -> set[int]:
        """The columns that are interpreted."""
        mapped = (own for entry in self.entries for own in [*entry.columns, *entry.unknown_if])
        tests = [*self.keep, *self.checks]
        return {own.position for own in [*tests, *mapped]}.union(self.coma_scale.values())
