"""Holds the frequency tables as they are written, and works out their smoothed likelihoods."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.document import Provenance
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.shares import (
    compute_normal_shares,
    compute_z_scores,
    pool_curves,
    pool_shares,
    scale_to_shares,
)


@dataclass(frozen=True)
class SourceRow:
    """One row as its source gives it: a share per option, or a mean and standard deviation."""

    values: tuple[float, ...]
    size: float
    provenance: Provenance


@dataclass(frozen=True)
class Shrinkage:
    """How far rows are trusted: the most patients that one counts for, by its basis.

    A row that counts for `half_trust` patients is drawn half way to its table's mean.
    """

    most_patients: dict[str, float]
    half_trust: float


@dataclass(frozen=True)
class Trend:
    """The odds of the first option change by `odds_ratio` for each `per` units of the parent."""

    odds_ratio: float
    per: float
    provenance: Provenance


@dataclass(frozen=True, eq=False)
class Table:
    """How often each value of a finding occurs in each row: a type, or a clinical picture."""

    finding: Finding
    rows: tuple[str, ...]
    source_rows: tuple[tuple[SourceRow, ...], ...]  # [option of the parent, or just one][row]
    shrinkage: Shrinkage
    parent: "Table | None" = None
    trend: Trend | None = None
    acts_between: tuple[float, float] = (-np.inf, np.inf)
    learned: Floats | None = (
        None  # [parent option, row, value]: learned counts, or a number's moments
    )
    capped_curves: Floats | None = None  # a learned sign of bleeding: replaces `parameters`
    capped_shares: Floats | None = None  # the same for options: replaces `shares`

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
        smoothed = scale_to_shares(values * sizes + 0.5)
        return scale_to_shares(
            smoothed**trust * smoothed.mean(axis=1, keepdims=True) ** (1 - trust)
        )

    @cached_property
    def shares(self) -> Floats:
        """Return [parent's code, row, value]: each value's share. With no parent, code is 0."""
        if self.capped_shares is not None:
            return self.capped_shares
        if isinstance(self.finding, Measure):
            return compute_normal_shares(self.finding.values(), self.parameters)
        if self.parent is None:
            return self.parameters
        if self.trend:
            return self._apply_trend(self.parent, self.trend)
        mixed: Floats = np.einsum("cro,orv->crv", self.parent.posteriors, self.parameters)
        return mixed

    @cached_property
    def posteriors(self) -> Floats:
        """Return [code, row, option]: how likely each option is behind unknown or `a|b`."""
        return scale_to_shares(self.options_by_code[:, None, :] * self.shares[0])

    @cached_property
    def likelihoods(self) -> Floats:
        """Return [row, cell]: the probability of an answer, which is 1 for an unknown."""
        if isinstance(self.finding, Choice):
            by_code = np.asarray(self.shares @ self.options_by_code.T)
        else:
            by_code = self.shares[..., np.r_[0, self.acting_values]]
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
            compute_z_scores(self.finding.values()[np.r_[0, self.acting_values]], self.parameters)
            ** 2
        )
        squared_error = squared + (squared - 1) ** 2 / 2
        squared_error[..., 0] = 0
        return np.asarray(_flatten_to_cells(squared_error) / patients)

    def cells(self, cases: Cases) -> NDArray[np.unsignedinteger]:
        """Return each case's cell, which combines its answer with its answer to the parent."""
        codes = cases[self.finding.name]
        if self.parent is None:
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
    def acting_values(self) -> NDArray[np.intp]:
        """Return the index of the value that each acts as, since a curve's far tails mislead."""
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


@dataclass(frozen=True, eq=False)
class Ceiling:
    """One type becomes rare above some value of a number, as a lacune does at a high NIHSS."""

    finding: Measure
    type: str
    halved_at: float
    odds_ratio: float  # per unit
    provenance: Provenance

    @cached_property
    def log_factors(self) -> Floats:
        """Return [code]: the log of a logistic curve that falls from 1 to 0, or 0 if unknown."""
        excess = (self.finding.values() - self.halved_at) * np.log(self.odds_ratio)
        return np.asarray(np.r_[0, -np.logaddexp(0, excess)])


@dataclass(frozen=True, eq=False)
class Term:
    """A lone table, or a group scored once. Each term adds one log factor for each type."""

    name: str
    weight: float
    weight_is_fitted: bool
    tables: tuple[Table, ...]
    score: Literal["sum", "average", "mixture"] = "sum"
    pictures: Table | None = None  # for a mixture: each picture's share of each type
    ceiling: Ceiling | None = None  # for a mixture

    @property
    def finding_names(self) -> list[str]:
        return [table.finding.name for table in self.tables]

    def compute_shares_by_type(self, table: Table) -> Floats:
        """Return [type, value]: each value's share when nothing else is known."""
        shares: Floats = (
            self.pictures.shares[0] @ table.shares[0] if self.pictures else table.shares[0]
        )
        return shares


def _flatten_to_cells(by_code: Floats) -> Floats:
    return np.ascontiguousarray(by_code.swapaxes(0, 1)).reshape(by_code.shape[1], -1)
