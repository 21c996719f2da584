"""Computes the risk of a future stroke from cohort equations. An unknown value is NaN."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Answers, Cases, Floats
from microstroke.knowledge.conditions import Condition, Remark, list_findings
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.provenance import Provenance
from microstroke.knowledge.questionnaire import Questionnaire

HORIZON = 10  # years; every equation has a model for it
UNITS_AGREE_WITHIN = 0.05


@dataclass(frozen=True, eq=False)
class Indicator:
    """A variable that is 1 where a condition holds and 0 where it fails."""

    when: Condition

    @property
    def inputs(self) -> list["Input"]:
        return [self]

    @property
    def findings(self) -> list[str]:
        return list_findings(self.when)

    def values(self, cases: Cases) -> Floats:
        holds = self.when.holds(cases)
        return np.where(holds | self.when.negate().holds(cases), holds, np.nan)


@dataclass(frozen=True, eq=False)
class Amount:
    """A variable that is a finding's number, which may be recorded in either of two units."""

    units: tuple[tuple[Measure, float], ...]  # and how much of each makes one of the first

    @property
    def inputs(self) -> list["Input"]:
        return [self]

    @property
    def findings(self) -> list[str]:
        return [measure.name for measure, _ in self.units]

    def values(self, cases: Cases) -> Floats:
        first, *others = (m.decode(cases[m.name]) / size for m, size in self.units)
        for other in others:
            # Two units that contradict each other are both disbelieved.
            disagree = np.abs(other / first - 1) > UNITS_AGREE_WITHIN
            first = np.where(disagree, np.nan, np.where(np.isnan(first), other, first))
        return np.asarray(first)


@dataclass(frozen=True, eq=False)
class Formula:
    """A variable worked out from others. The operations apply in the order of the fields."""

    of: "Predictor"
    less: "Predictor | None" = None
    log: bool = False
    times: float = 1
    at_least: float = -np.inf
    at_most: float = np.inf
    minus: float = 0
    per: float = 1

    @property
    def inputs(self) -> list["Input"]:
        return self.of.inputs + (self.less.inputs if self.less else [])

    def values(self, cases: Cases) -> Floats:
        values = self.of.values(cases) - (self.less.values(cases) if self.less else 0)
        values = np.log(values) if self.log else values
        held: Floats = (values * self.times).clip(self.at_least, self.at_most)
        return (held - self.minus) / self.per


Input = Indicator | Amount
Predictor = Input | Formula


@dataclass(frozen=True, eq=False)
class Model:
    """One regression, whose arrays hold a value for each group of people.

    It is logistic, or proportional hazards if it has a baseline survival.
    """

    years: int
    note: str
    only_when: Condition | None
    groups: tuple[Condition, ...]
    constant: Floats
    terms: tuple[tuple[tuple[Predictor, ...], Floats], ...]  # a product, and its coefficients
    survival: Floats | None

    @cached_property
    def variables(self) -> list[Predictor]:
        return list(dict.fromkeys(variable for product, _ in self.terms for variable in product))

    @cached_property
    def findings(self) -> set[str]:
        inputs = {name for v in self.variables for part in v.inputs for name in part.findings}
        return inputs.union(*map(list_findings, self.groups))

    def risks(self, cases: Cases) -> Floats:
        """Compute each person's risk, or NaN if the model lacks an input or does not apply."""
        group = np.select([g.holds(cases) for g in self.groups], range(len(self.groups)), -1)
        applies = (group >= 0) & (self.only_when.holds(cases) if self.only_when else True)
        values = {variable: variable.values(cases) for variable in self.variables}
        total = np.where(applies, self.constant.take(group), np.nan)
        for product, coefficients in self.terms:
            term = coefficients.take(group)
            for variable in product:
                term *= values[variable]
            total += term
        total = total.clip(-100, 100)  # so that no edited figure gives a risk of exactly 0
        if self.survival is None:
            return np.asarray(1 / (1 + np.exp(-total)))
        return np.asarray(-np.expm1(np.log(self.survival.take(group)) * np.exp(total)))


@dataclass(frozen=True, eq=False)
class Equation:
    """A published equation: its models, and whom it is not for."""

    name: str
    label: str
    wider_outcome: str  # empty if it is for stroke alone
    source: str
    not_for: tuple[Remark, ...]
    notes: tuple[Remark, ...]
    models: tuple[Model, ...]  # for each horizon, the first that has its inputs is used

    @property
    def horizons(self) -> list[int]:
        return list(dict.fromkeys(model.years for model in self.models))

    def list_models(self, years: int) -> list[Model]:
        return [model for model in self.models if model.years == years]


@frozen
class RiskBook:
    """All the equations, with the questions that they need."""

    questionnaire: Questionnaire
    questions: tuple[str, ...]
    amounts: tuple[Amount, ...]
    notes: tuple[Remark, ...]
    ideal: tuple[Answers, ...]  # one entry for each risk factor
    ideal_provenance: Provenance
    equations: dict[str, Equation]

    def check(self, answers: Answers) -> None:
        """Refuse answers that contradict each other, as one value in two units can."""
        self.questionnaire.check(answers)
        case = Cases.repeating(answers)
        for amount in self.amounts:
            if np.isnan(amount.values(case)[0]) and case.columns.keys() & amount.findings:
                message = f"{' and '.join(amount.findings)} disagree; give only one"
                raise InputError(message, amount.findings[0])

    @property
    def findings(self) -> set[str]:
        """Return every finding that can change a result."""
        conditions = [when for when, _ in self.notes]
        names: set[str] = set()
        for equation in self.equations.values():
            conditions += [when for when, _ in (*equation.not_for, *equation.notes)]
            names.update(*(model.findings for model in equation.models))
        names.update(*map(list_findings, conditions))
        implying = (r.when for r in self.questionnaire.implications if r.finding.name in names)
        return names.union(*map(list_findings, implying))
