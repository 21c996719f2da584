"""Holds cases as columns of small integers. A bedside consultation is a batch of one."""

from collections.abc import Mapping
from dataclasses import field

import numpy as np
from numpy.typing import NDArray

from microstroke.frozen import frozen

Codes = NDArray[np.unsignedinteger]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

UNKNOWN = 0
THREADS = 2  # for large batches: numpy lets go of the interpreter, but each thread costs memory

# One patient: finding -> code. A finding that was asked and skipped is present, as UNKNOWN.
Answers = dict[str, int]


@frozen
class Cases:
    """A batch of cases, as a column of codes for each finding (see findings.py).

    A finding without a column is unknown in every case.
    """

    count: int
    columns: Mapping[str, Codes]
    baseline: "Cases | None" = None  # one patient at earlier moments, for telling what is new
    # In a small batch, the conditions that have been worked out so far.
    decided: dict[object, Mask] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def repeating(cls, answers: Answers, count: int = 1) -> "Cases":
        """Build a batch in which every case has the same answers."""
        known = {name: code for name, code in answers.items() if code != UNKNOWN}
        columns = np.array([*known.values()], np.uint16)[:, None].repeat(count, axis=1)
        return cls(count, dict(zip(known, columns, strict=True)))

    @classmethod
    def of(cls, patients: list[Answers]) -> "Cases":
        """Build a batch with one case for each patient."""
        names = {name for answers in patients for name in answers}
        columns = {n: np.array([p.get(n, UNKNOWN) for p in patients], np.uint16) for n in names}
        return cls(len(patients), columns)

    def __getitem__(self, finding: str) -> Codes:
        column = self.columns.get(finding)
        return np.zeros(self.count, np.uint8) if column is None else column

    def updated(self, columns: Mapping[str, Codes]) -> "Cases":
        """Return a copy in which these columns are added or replaced."""
        return Cases(self.count, {**self.columns, **columns}, self.baseline)

    def take(self, rows: slice | Mask | Indices) -> "Cases":
        count = len(np.empty(self.count, np.bool_)[rows])
        return Cases(count, {name: column[rows] for name, column in self.columns.items()})

    def answers(self, row: int = 0) -> Answers:
        """Return the known answers of one case."""
        return {name: int(column[row]) for name, column in self.columns.items() if column[row]}
