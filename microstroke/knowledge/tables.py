"""Holds the frequency tables as they are written, and works out their smoothed likelihoods."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.provenance import Provenance
from microstroke.knowledge.shares import (
    cap_ladder,
    compute_normal_shares,
    compute_z_scores,
    pool_curves,
    pool_shares,
    scale_to_shares,
)


@frozen
class SourceRow:
    """One row as its source gives it: a share per option, or a mean and standard deviation."""

    values: tuple[float, ...]
    size: float
    provenance: Provenance
    entry: Node = field(compare=False)  # where it is written


@frozen
class Shrinkage:
    """How far rows are trusted: the most patients that one counts for, by its basis.

    A row that counts for `half_trust` patients is drawn half way to its table's mean.
    """

    most_patients: dict[str, float]
    half_trust: float


@frozen
class Trend:
    """The odds of the first option change by `odds_ratio` for each `per` units of the parent."""

    odds_ratio: float
    per: float
    provenance: Provenance


@dataclass(frozen=True, eq=False)
class Table:
    """How often each value of a finding occurs in each row: a type, or a lesion."""

    finding: Finding
    rows: tuple[str, ...]
    source_rows: tuple[tuple[SourceRow, ...], ...]  # [option of the parent, or just one][row]
    shrinkage: Shrinkage
    parent: "Table | None" = None
    trend: Trend | None = None
    acts_between: tuple[float, float] = (-np.inf, np.inf)
    lesions: "Lesions | None" = None  # if they are its rows
    is_joint: bool = False  # it is by lesion, and scored in one sum with the others that are
    ladder: tuple[int, ...] = ()  # a sign of bleeding's options, from the least like a bleed up
    learned: Floats | None = None  # [parent option, row, value]: counts, or a number's moments
    capped_curves: Floats | None = None  # a learned sign of bleeding: replaces `parameters`

    @property
    def conditions(self) -> list[str]:
        """Say in words when each set of rows applies."""
        if self.parent is None or not isinstance(parent := self.parent.finding, Choice):
            return [""]
        return [parent.describe(1 << bit) for bit in range(len(parent.options))]

    @property
    def value_names(self) -> list[str]:
        return list(self.finding.options) if isinstance(self.finding, Choice) else ["mean", "sd"]

    @cached_property
    def patients(self) -> Floats:
        """Return [parent option, row]: the patients that a row counts for, learned ones too."""
        if self.learned is None:
            return self._published_patients
        added = (
            self.learned[..., 0] if isinstance(self.finding, Measure) else self.learned.sum(axis=2)
        )
        return np.asarray(self._published_patients + added)

    @cached_property
    def parameters(self) -> Floats:
        """Return [parent option, row, value]: the shrunken rows, pooled with learned counts."""
        if self.capped_curves is not None:
            return self.capped_curves
        start, weight = self._shrink(), self._published_patients[..., None]
        if self.learned is None:
            return start
        if not isinstance(self.finding, Measure):
            return pool_shares(start, weight, self.learned)
        curves = pool_curves(start, weight, self.learned, self.finding.values())
        return np.asarray(curves.clip([-self.finding.high, self.finding.step]))

    @cached_property
    def _published_patients(self) -> Floats:
        most = self.shrinkage.most_patients
        return np.array(
            [[min(r.size, most[r.provenance.basis]) for r in rows] for rows in self.source_rows]
        )

    def _shrink(self) -> Floats:
        """Smooth the rows, and draw them toward their table's mean."""
        values = np.array([[row.values for row in rows] for rows in self.source_rows])
        patients = self._published_patients[..., None]
        trust = patients / (patients + self.shrinkage.half_trust)
        if isinstance(self.finding, Measure):
            return np.asarray(trust * values + (1 - trust) * values.mean(axis=1, keepdims=True))
        sizes = np.array([[[row.size] for row in rows] for rows in self.source_rows])
        smoothed = self._smooth(values * sizes)
        return scale_to_shares(
            smoothed**trust * smoothed.mean(axis=1, keepdims=True) ** (1 - trust)
        )

    def _smooth(self, counts: Floats) -> Floats:
        return scale_to_shares(counts + 0.5)

    @cached_property
    def uncapped_shares(self) -> Floats:
        if isinstance(self.finding, Measure):
            return compute_normal_shares(self.finding.values(), self.parameters)
        if self.parent is None:
            return self.parameters
        if self.trend:
            return self._apply_trend(self.parent, self.trend)
        mixed: Floats = np.einsum("cro,orv->crv", self.parent_options, self.parameters)
        return mixed

    @cached_property
    def shares(self) -> Floats:
        """Return [parent's code, row, value]: each value's share. With no parent, code is 0.

        A sign of bleeding by type is capped here. One by lesion is capped for each patient.
        """
        if self.lesions or not self.ladder:
            return self.uncapped_shares
        amounts = self.uncapped_shares.copy()
        cap_ladder(amounts.T, self.ladder)
        return scale_to_shares(amounts)

    @property
    def shares_by_type(self) -> Floats:
        """Return [type, value]: each value's share when nothing else is known."""
        shares: Floats = self.lesions.shares[0] @ self.shares[0] if self.lesions else self.shares[0]
        return shares

    @cached_property
    def parent_options(self) -> Floats:
        """Return [code, row, option]: how likely each is behind the parent's unknown or `a|b`."""
        assert self.parent
        shares = self.parent.shares[0] if self.lesions else self.parent.shares_by_type
        return scale_to_shares(self.parent.options_by_code[:, None, :] * shares)

    @cached_property
    def likelihoods(self) -> Floats:
        """Return [row, cell]: the probability of an answer, which is 1 for an unknown."""
        if isinstance(self.finding, Choice):
            by_code = np.asarray(self.shares @ self.options_by_code.T)
        else:
            by_code = self.shares[..., np.r_[0, self.clipped_indices]]
        by_code[..., 0] = 1
        return _flatten_to_cells(by_code)

    @cached_property
    def log_variances(self) -> Floats:
        """Return [row, cell]: the sampling variance of each log likelihood."""
        patients = self.patients.min(axis=0)[:, None]
        if isinstance(self.finding, Choice):
            variances: Floats = (1 / self.likelihoods - 1) / (patients + 1)
            return variances
        assert isinstance(self.finding, Measure)
        squared = (
            compute_z_scores(self.finding.values()[np.r_[0, self.clipped_indices]], self.parameters)
            ** 2
        )
        squared_error = squared + (squared - 1) ** 2 / 2
        squared_error[..., 0] = 0
        return np.asarray(_flatten_to_cells(squared_error) / patients)

    def cells(self, cases: Cases) -> NDArray[np.unsignedinteger]:
        """Return each case's cell, which combines its answer with its answer to the parent."""
        codes = cases[self.finding.name]
        if self.parent is None or self.parent.finding.name not in cases.columns:
            return codes
        return cases[self.parent.finding.name].astype(np.uint32) * self.finding.code_count + codes

    @cached_property
    def options_by_code(self) -> Floats:
        """Return [code, option]: 1 where the code allows the option. Unknown allows them all."""
        assert isinstance(self.finding, Choice)
        codes = np.arange(self.finding.code_count)
        codes[0] = codes[-1]
        return (codes[:, None] >> np.arange(len(self.finding.options)) & 1).astype(np.float64)

    @property
    def clipped_indices(self) -> NDArray[np.intp]:
        """Return each value's index once it is clipped to `acts_between`, as far tails mislead."""
        assert isinstance(self.finding, Measure)
        values = self.finding.values()
        return np.searchsorted(values, values.clip(*self.acts_between))

    def _apply_trend(self, parent: "Table", trend: Trend) -> Floats:
        assert isinstance(parent.finding, Measure)
        values = parent.finding.values().clip(*parent.acts_between)
        from_mean = values[:, None] - parent.parameters[0, :, 0]
        shares = self.parameters.repeat(parent.finding.code_count, axis=0)
        shares[1:, :, 0] *= trend.odds_ratio ** (from_mean / trend.per)
        return scale_to_shares(shares)


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesions(Table):
    """Each lesion's share of each type. A type never causes a lesion that its row leaves out."""

    sites: tuple[str, ...]  # of each lesion
    weight: float  # of the tables that are scored jointly
    weight_is_fitted: bool

    def _smooth(self, counts: Floats) -> Floats:
        return scale_to_shares(counts + 0.5 * (counts > 0))


@dataclass(frozen=True, eq=False)
class Term:
    """A lone table, or a group scored once. Each term adds one log factor for each type."""

    name: str
    weight: float
    weight_is_fitted: bool
    tables: tuple[Table, ...]
    score: Literal["sum", "average"] = "sum"

    @property
    def finding_names(self) -> list[str]:
        return [table.finding.name for table in self.tables]

    def find_weight(self, table: Table) -> float:
        return table.lesions.weight if table.lesions and table.is_joint else self.weight


def replace_tables(terms: tuple[Term, ...], change: Callable[[Table], Table]) -> tuple[Term, ...]:
    """Return the terms with each table changed. What no change touches stays the same object."""

    @cache
    def update(table: Table) -> Table:
        links = {"parent": table.parent, "lesions": table.lesions}
        moved: dict[str, Any] = {k: update(t) for k, t in links.items() if t and update(t) is not t}
        return change(replace(table, **moved) if moved else table)

    updated = ((term, tuple(map(update, term.tables))) for term in terms)
    return tuple(term if new == term.tables else replace(term, tables=new) for term, new in updated)


def _flatten_to_cells(by_code: Floats) -> Floats:
    return np.ascontiguousarray(by_code.swapaxes(0, 1)).reshape(by_code.shape[1], -1)
