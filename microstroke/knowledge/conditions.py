"""Defines and tests conditions on findings. Each one holds, fails, or is not yet known."""

import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Cases, Mask
from microstroke.knowledge.findings import Choice, Measure

COMPARISONS = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}
OPPOSITES = {"at_least": "below", "below": "at_least", "above": "at_most", "at_most": "above"}
MOST_CASES_REMEMBERED = 10_000


@frozen
class Is:
    """A test that an answer lies wholly among some options."""

    finding: Choice
    options: int

    def holds(self, cases: Cases) -> Mask:
        if (codes := cases.columns.get(self.finding.name)) is None:
            return np.zeros(cases.count, np.bool_)
        result: Mask = (codes != UNKNOWN) & (codes | self.options == self.options)
        return result

    def negate(self) -> "Is":
        return Is(self.finding, self.finding.code_count - 1 - self.options)

    def __str__(self) -> str:
        return self.finding.describe(self.options)


@frozen
class Compares:
    """A test of a number against a bound. Hours ago may be counted back from another time."""

    finding: Measure
    comparison: str
    value: float
    counted_from: Measure | None = None

    def holds(self, cases: Cases) -> Mask:
        if (codes := cases.columns.get(self.finding.name)) is None:
            return np.zeros(cases.count, np.bool_)
        compare = COMPARISONS[self.comparison]
        result: Mask = (codes != UNKNOWN) & compare(codes, self.finding.code(self.value))
        if other := self.counted_from:  # an unknown is NaN, which passes no comparison
            span = self.finding.decode(codes) - other.decode(cases[other.name])
            result = compare(span.round(6), self.value)
        return result

    def negate(self) -> "Compares":
        return replace(self, comparison=OPPOSITES[self.comparison])

    @property
    def amount(self) -> str:
        unit = f"hours before {self.counted_from.label}" if self.counted_from else self.finding.unit
        return f"{self.value:g} {unit}".strip()

    def __str__(self) -> str:
        words = self.comparison.replace("_", " ")
        return f"{self.finding.label} {words} {self.amount}"


@dataclass(frozen=True, eq=False)
class Combination:
    """Conditions of which all must hold, or any one."""

    needs_all: bool
    parts: tuple["Condition", ...]

    @cached_property
    def findings(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts for name in list_findings(part)))

    @cached_property
    def size(self) -> int:
        return sum(map(count_tests, self.parts))

    def holds(self, cases: Cases) -> Mask:
        # Many steps share one named condition. A large batch has no room to remember them.
        if cases.count > MOST_CASES_REMEMBERED:
            return self._evaluate(cases)
        if self not in cases.decided:
            cases.decided[self] = self._evaluate(cases)
        return cases.decided[self]

    def _evaluate(self, cases: Cases) -> Mask:
        join = np.logical_and if self.needs_all else np.logical_or
        result = self.parts[0].holds(cases)
        for part in self.parts[1:]:
            if cases.count != 1:
                result = join(result, part.holds(cases))
            elif result.item() == self.needs_all:  # for one case, the first part to settle it does
                result = part.holds(cases)
            else:
                break
        return result

    def negate(self) -> "Combination":
        return Combination(not self.needs_all, tuple(part.negate() for part in self.parts))

    def __str__(self) -> str:
        words = (f"({p})" if type(p) in (Combination, AtLeast) else str(p) for p in self.parts)
        return (" and " if self.needs_all else " or ").join(words)


@dataclass(frozen=True, eq=False)
class Named(Combination):
    """One of the advice's named conditions. In words it is its name, as it may be very long."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class AtLeast(Combination):
    """Conditions of which at least so many must hold. Only advice may use it."""

    least: int

    def _evaluate(self, cases: Cases) -> Mask:
        result: Mask = np.sum([part.holds(cases) for part in self.parts], axis=0) >= self.least
        return result

    def negate(self) -> "AtLeast":
        return AtLeast(False, super().negate().parts, len(self.parts) - self.least + 1)

    def __str__(self) -> str:
        return f"at least {self.least} of " + ", ".join(f"({part})" for part in self.parts)


@frozen
class NotKnown:
    """A test that a condition fails or is still open. Only advice may use it."""

    condition: "Condition"

    def holds(self, cases: Cases) -> Mask:
        return ~self.condition.holds(cases)

    def negate(self) -> "Condition":
        return self.condition

    def __str__(self) -> str:
        return f"not known that ({self.condition})"


@frozen
class Newly:
    """A test that a condition holds, and was not known to hold throughout the baseline."""

    condition: "Condition"

    def holds(self, cases: Cases) -> Mask:
        now = self.condition.holds(cases)
        return now & ~self.condition.holds(cases.baseline).all() if cases.baseline else now

    def negate(self) -> NotKnown:
        return NotKnown(self)

    def __str__(self) -> str:
        return f"newly ({self.condition})"


class Earlier(Newly):
    """A test that a condition held at some moment of the baseline, whether or not it still does."""

    def holds(self, cases: Cases) -> Mask:
        held = cases.baseline is not None and self.condition.holds(cases.baseline).any()
        return np.full(cases.count, held)

    def __str__(self) -> str:
        return f"earlier ({self.condition})"


# `not` is pushed down to the tests, and no test holds on an unknown: so no rule fires on one.
Condition = Is | Compares | Combination | NotKnown | Newly
Remark = tuple[Condition, str]  # what to say when it holds


def spell_out(condition: Condition) -> str:
    """Put a condition into words, which for a named one are its meaning and not its name."""
    return str(condition.parts[0] if isinstance(condition, Named) else condition)


def list_findings(condition: Condition) -> list[str]:
    """List the findings that a condition tests, in order and each once."""
    if isinstance(condition, Combination):
        return condition.findings
    if isinstance(condition, NotKnown | Newly):
        return list_findings(condition.condition)
    if isinstance(condition, Compares) and condition.counted_from:
        return [condition.finding.name, condition.counted_from.name]
    return [condition.finding.name]


def count_tests(condition: Condition) -> int:
    if isinstance(condition, NotKnown | Newly):
        return count_tests(condition.condition)
    return condition.size if isinstance(condition, Combination) else 1


def list_reasons(condition: Condition, case: Cases) -> list[str]:
    """List the findings whose answers make a condition hold for one case."""
    if isinstance(condition, NotKnown) or not condition.holds(case)[0]:
        return []
    if isinstance(condition, Newly):
        return list_reasons(condition.condition, case)
    if isinstance(condition, Combination):
        return [name for part in condition.parts for name in list_reasons(part, case)]
    return list_findings(condition)


def list_deciders(conditions: Iterable[Condition], case: Cases) -> list[str]:
    """List the findings whose answers make some conditions hold or fail as they do for one case.

    Were any other answer unknown, each condition would come out the same.
    """
    names, waiting, seen = [], list(conditions), set()
    while waiting:
        condition = waiting.pop()
        if isinstance(condition, NotKnown | Newly):
            waiting.append(condition.condition)
        elif not isinstance(condition, Combination):
            names += list_findings(condition) if condition.holds(case)[0] else []
        elif condition not in seen:
            seen.add(condition)
            holds = condition.holds(case)[0]
            waiting += [part for part in condition.parts if part.holds(case)[0] == holds]
    return names


def select_remarks(remarks: Iterable[Remark], case: Cases) -> list[str]:
    """Return the words of the remarks that apply to one case."""
    return [words for when, words in remarks if when.holds(case)[0]]


def list_undecided_findings(remarks: Iterable[Remark], case: Cases) -> list[str]:
    """List one case's unknown findings that could still make a remark apply."""
    undecided = [when for when, _ in remarks if not when.negate().holds(case)[0]]
    names = (name for when in undecided for name in list_findings(when))
    return [name for name in dict.fromkeys(names) if name not in case.columns]


def can_hold(condition: Condition, available: Collection[str]) -> bool:
    """Say whether answers to the available findings alone could make a condition hold."""
    if isinstance(condition, Combination):
        join = all if condition.needs_all else any
        return join(can_hold(part, available) for part in condition.parts)
    return isinstance(condition, NotKnown | Newly) or condition.finding.name in available


def find_needed_findings(
    condition: Condition, case: Cases, askable: Collection[str]
) -> set[str] | None:
    """Return the askable findings that could still make a condition hold for one case.

    The set is empty if the condition holds already. The result is None if it never can.
    """
    if not isinstance(condition, Combination):
        if isinstance(condition, Is | Compares) and condition.finding.name in askable:
            return {condition.finding.name}
        return set() if condition.holds(case)[0] else None
    needs = [find_needed_findings(part, case, askable) for part in condition.parts]
    possible = [need for need in needs if need is not None]
    if not possible or (condition.needs_all and len(possible) < len(needs)):
        return None
    return set().union(*possible) if condition.needs_all or all(possible) else set()
