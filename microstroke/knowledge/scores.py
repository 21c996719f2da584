"""Published point scores, from scores.yaml."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.conditions import Condition, read_condition
from microstroke.knowledge.document import Node
from microstroke.knowledge.findings import Finding, Measure


@dataclass(frozen=True)
class Levels:
    levels: tuple[tuple[Condition, float], ...]

    def points(self, cases: Cases) -> Floats:
        first = np.zeros(cases.count, np.uint8)
        for number, (condition, _) in enumerate(self.levels, 1):
            first += (condition.holds(cases) & (first == 0)) * np.uint8(number)
        return np.array([np.nan, *(points for _, points in self.levels)]).take(first)


@dataclass(frozen=True)
class PerUnit:
    finding: Measure
    points_per_unit: float

    def points(self, cases: Cases) -> Floats:
        by_code: Floats = np.r_[np.nan, self.finding.values() * self.points_per_unit]
        return by_code.take(cases[self.finding.name])


@dataclass(frozen=True)
class Score:
    label: str
    source: str
    constant: float
    items: dict[str, Levels | PerUnit]
    bleed_above: float

    def totals(self, cases: Cases) -> Floats:
        """NaN where an item is unknown."""
        total = np.full(cases.count, self.constant)
        for item in self.items.values():
            total += item.points(cases)
        return total.round(9)


def read_scores(
    document: Node, findings: Mapping[str, Finding], sources: Collection[str]
) -> dict[str, Score]:
    return {name: _score(node, findings, sources) for name, node in document.mapping().items()}


def _score(node: Node, findings: Mapping[str, Finding], sources: Collection[str]) -> Score:
    fields = node.fields("label source constant items bleed_above")
    return Score(
        label=fields["label"].text(),
        source=fields["source"].one_of(sources, "source"),
        constant=fields["constant"].number(),
        items={name: _item(item, findings) for name, item in fields["items"].mapping().items()},
        bleed_above=fields["bleed_above"].number(),
    )


def _item(node: Node, findings: Mapping[str, Finding]) -> Levels | PerUnit:
    if isinstance(node.value, list):
        levels = (level.fields("when points") for level in node.value)
        return Levels(
            tuple((read_condition(f["when"], findings, {}), f["points"].number()) for f in levels)
        )
    fields = node.fields("finding points")
    measures = {name: f for name, f in findings.items() if isinstance(f, Measure)}
    return PerUnit(
        measures[fields["finding"].one_of(measures, "number")], fields["points"].number()
    )
