"""Says how each finding, and the diagnosis, is drawn from one or more columns of a table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import reduce

import numpy as np
from numpy.typing import NDArray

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
class ColumnReader:
    """Reads the cells of one column as codes."""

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
class FindingReader:
    """Reads one finding, or the diagnosis, from its columns."""

    target: Finding
    readers: list[ColumnReader]
    combine: str = "agree"
    unknown_if: list[ColumnReader] = field(default_factory=list)  # each reads a cell as YES or NO

    def combine_codes(self, columns: list[Codes]) -> tuple[Codes, Mask | None]:
        """Return one code from each reader's, and the rows in which the readers disagree."""
        if len(columns) == 1:
            return columns[0], None
        if self.combine == "first":
            return reduce(lambda a, b: np.where(a == UNKNOWN, b, a), columns), None
        stack = np.array(columns)
        if self.combine == "any":
            found = np.select([(stack == YES).any(axis=0), (stack == NO).all(axis=0)], [YES, NO])
            return found.astype(np.uint8), None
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
    diagnosis: FindingReader | None
    findings: list[FindingReader]
    id: int | None = None
    site: int | None = None
    site_name: str = ""  # for the rows that name none
    admitted: int | None = None
    born: int | None = None  # gives the age, with the day of admission
    date_order: str = "auto"
    units: dict[int, int | str] = field(default_factory=dict)  # column -> a unit, or their column
    method: FindingReader | None = None  # confirmed_by
    coma_scale: dict[str, int] = field(default_factory=dict)  # total, E, V or M -> its column
    keep: list[ColumnReader] = field(default_factory=list)  # each reads a cell as YES or NO
    types: tuple[str, ...] | None = None
    forms: list[RedcapForm] = field(default_factory=list)  # REDCap's
    missing: list[str] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # named like a finding -> why it is none
    checks: list[ColumnReader] = field(default_factory=list)  # compared with the diagnosis
    notes: list[str] = field(default_factory=list)
    lacking: list[str] | None = None  # if the profile is provisional, the findings without a column
    profile: Profile | None = None
    times: dict[str, list[TimeSource]] = field(default_factory=dict)
    time_zone: tzinfo | None = None  # of the times that have no offset; None is the computer's

    @property
    def entries(self) -> list[FindingReader]:
        return [entry for entry in (self.diagnosis, self.method, *self.findings) if entry]

    def list_notes(self, wanted: Collection[str]) -> list[str]:
        """List the notes, after one on a provisional profile and the wanted columns it lacks."""
        if self.lacking is None:
            return [*self.notes]
        absent = ", ".join(name for name in self.lacking if name in wanted)
        lacking = f" No column was found for: {absent}." if absent else ""
        check = "This profile is provisional: check its mapping before you publish."
        return [check + lacking, *self.notes]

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
        readers = (s for m in self.entries for s in [*m.readers, *m.unknown_if])
        return {s.position for s in [*self.keep, *self.checks, *readers]}.union(
            self.coma_scale.values()
        )
