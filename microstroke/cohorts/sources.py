"""How a finding or the diagnosis is drawn from one or more columns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from microstroke.cohorts.patterns import matches, number_in
from microstroke.errors import InputError
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.labels import HEMORRHAGIC, ISCHEMIC

COMBINATIONS = ("agree", "first", "any")
YES, NO = 1, 2


@dataclass(frozen=True)
class Source:
    position: int
    read: Callable[[str], int]  # raises InputError for a value that it cannot read
    accepted: str

    def code_or_none(self, text: str) -> int | None:
        try:
            return self.read(text)
        except InputError:
            return None


@dataclass(frozen=True)
class Mapping:
    target: Finding
    sources: list[Source]
    combine: str = "agree"

    def combined(self, columns: list[Codes]) -> tuple[Codes, Mask | None]:
        """One code from each source's, and the rows in which the sources contradict each other."""
        if len(columns) == 1:
            return columns[0], None
        if self.combine == "first":
            return reduce(lambda a, b: np.where(a == UNKNOWN, b, a), columns), None
        stack = np.array(columns)
        if self.combine == "any":
            found = np.select([(stack == YES).any(axis=0), (stack == NO).all(axis=0)], [YES, NO])
            return found.astype(np.uint8), None
        return agreed(self.target, stack, lambda join, codes: join.reduce(codes))


def agreed(
    target: Finding, codes: Codes, gather: Callable[[np.ufunc, Codes], Codes]
) -> tuple[Codes, Mask]:
    """What several answers have in common. `gather` joins the answers that belong together."""
    either = gather(np.bitwise_or, codes)
    common = gather(np.bitwise_and, np.where(codes == UNKNOWN, ~codes, codes)) & either
    if isinstance(target, Measure):
        common = np.where(common == either, common, UNKNOWN)
    elif not isinstance(target, Choice):
        # Two causes of an infarct still agree that it is an infarct.
        for coarse in (ISCHEMIC, HEMORRHAGIC):
            common[(common == UNKNOWN) & (either != UNKNOWN) & (either | coarse == coarse)] = coarse
    return common.astype(target.dtype), (common == UNKNOWN) & (either != UNKNOWN)


@dataclass(frozen=True)
class Recoding:
    """A profile's reading of one column."""

    target: Finding
    truth_words: dict[str, int]
    missing: Iterable[str] = ()
    values: dict[str, int] = field(default_factory=dict)
    no_may_be_missing: bool = False

    @property
    def accepted(self) -> str:
        listed = ", ".join(pattern for pattern in self.values if pattern)
        listed += " (a span is written 3..8)" * bool(re.search(r"\b[0-9]+ ?- ?[0-9]+\b", listed))
        return f"{listed}, or {self.target.accepted}" if listed else self.target.accepted

    def read(self, text: str) -> int:
        code = self._code(text)
        return UNKNOWN if self.no_may_be_missing and code == NO else code

    def _code(self, text: str) -> int:
        if any(matches(pattern, text, self.truth_words) for pattern in self.missing):
            return UNKNOWN
        for pattern, code in self.values.items():
            if matches(pattern, text, self.truth_words):
                return code
        # Once a profile gives numbers a meaning, 1 and 0 no longer mean yes and no.
        recoded = any(
            code and number_in(p.partition("..")[0]) is not None for p, code in self.values.items()
        )
        if recoded and not isinstance(self.target, Measure) and number_in(text) is not None:
            raise InputError("an unlisted code")
        return self.target.read(text)


@dataclass(frozen=True)
class Layout:
    """What each column of one particular table means."""

    name: str | None  # of the profile
    diagnosis: Mapping | None
    findings: list[Mapping]
    id: int | None = None
    site: int | None = None
    keep: list[Source] = field(default_factory=list)  # each reads a cell as YES or NO
    types: tuple[str, ...] | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def positions(self) -> set[int]:
        """Of the columns that are interpreted."""
        mappings = filter(None, [self.diagnosis, *self.findings])
        return {s.position for s in [*self.keep, *(s for m in mappings for s in m.sources)]}
