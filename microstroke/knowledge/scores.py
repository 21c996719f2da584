"""Reads the published point scores in scores.yaml, and counts their points."""

import math
from collections.abc import Collection, Mapping
from dataclasses import field

import numpy as np

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.conditions import Condition, Remark, find_needed_findings, list_findings
from microstroke.knowledge.findings import Measure, select_measures
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope


@frozen
class Levels:
    """An item that gives the points of the first level whose condition holds."""

    levels: tuple[tuple[Condition, float], ...]

    @property
    def findings(self) -> list[str]:
        return [name for condition, _ in self.levels for name in list_findings(condition)]

    def count_points(self, cases: Cases) -> Floats:
        """Return each case's points, or NaN while no level holds."""
        first = np.zeros(cases.count, np.uint8)
        for number, (condition, _) in enumerate(self.levels, 1):
            first += (condition.holds(cases) & (first == 0)) * np.uint8(number)
        return np.array([np.nan, *(points for _, points in self.levels)]).take(first)

    def list_possible_points(self, case: Cases) -> list[float]:
        """List the points of the levels that have not failed, for a case in which none holds."""
        return [points for when, points in self.levels if not when.negate().holds(case)[0]]

    def find_needed(self, case: Cases, askable: Collection[str]) -> set[str]:
        """Return the askable findings that could still change this item's points."""
        needed: set[str] = set()
        for condition, _ in self.levels:
            if condition.holds(case)[0]:
                break
            needed |= find_needed_findings(condition, case, askable) or set()
        return needed


@frozen
class PerUnit:
    """An item that gives so many points for each unit of a number."""

    finding: Measure
    points_per_unit: float

    @property
    def findings(self) -> list[str]:
        return [self.finding.name]

    def count_points(self, cases: Cases) -> Floats:
        by_code: Floats = np.r_[np.nan, self.finding.values() * self.points_per_unit]
        return by_code.take(cases[self.finding.name])

    def list_possible_points(self, case: Cases) -> list[float]:
        return [end * self.points_per_unit for end in (self.finding.low, self.finding.high)]

    def find_needed(self, case: Cases, askable: Collection[str]) -> set[str]:
        return {self.finding.name}.intersection(askable)


@frozen
class Score:
    name: str
    label: str
    source: str
    use: str
    constant: float
    items: dict[str, Levels | PerUnit]
    in_audits: dict[str, Levels | PerUnit]  # more lenient items, for a table's cases
    not_for: tuple[Remark, ...]
    bands: tuple[tuple[float, str], ...]  # highest total, and what it means
    bleed_above: float | None  # for a rival that audits compare with
    present_infarct_is: str | None  # the finding under which a stored case's own infarct counts
    questionnaire: Questionnaire = field(repr=False)

    def totals(self, cases: Cases) -> Floats:
        """Return each case's total for an audit, or NaN where an item is unknown."""
        total = np.full(cases.count, self.constant, np.float64)
        for item in (self.items | self.in_audits).values():
            total += item.count_points(cases)
        return total.round(9)


def read_scores(
    node: Node,
    questionnaire: Questionnaire,
    conditions: Mapping[str, Condition],
    sources: Collection[str],
) -> dict[str, Score]:
    findings = questionnaire.findings
    scope = Scope(findings, conditions)
    measures = select_measures(findings)

    def read_level(entry: Node) -> tuple[Condition, float]:
        fields = entry.fields("when points")
        return scope.read(fields["when"]), fields["points"].number()

    def read_item(entry: Node) -> Levels | PerUnit:
        if isinstance(entry.value, list):
            return Levels(tuple(map(read_level, entry.value)))
        if "when" in entry.mapping():
            condition, points = read_level(entry)
            return Levels(((condition, points), (condition.negate(), 0)))
        fields = entry.fields("finding points")
        return PerUnit(fields["finding"].look_up(measures, "number"), fields["points"].number())

    def read_score(entry: Node) -> Score:
        fields = entry.fields(
            "label source use items",
            "constant in_audits not_for bands bleed_above present_infarct_is",
        )
        items = fields["items"].entries()
        lenient = fields["in_audits"].keyed_by(items, "item")
        return Score(
            name=entry.key,
            label=fields["label"].text(),
            source=fields["source"].one_of(sources, "source"),
            use=fields["use"].text(),
            constant=fields["constant"].number(),
            items={name: read_item(levels) for name, levels in items.items()},
            in_audits={name: read_item(levels) for name, levels in lenient.items()},
            not_for=scope.read_remarks(fields["not_for"], "because"),
            bands=_read_bands(fields["bands"]),
            bleed_above=fields["bleed_above"].number() if "bleed_above" in fields else None,
            present_infarct_is=fields["present_infarct_is"].one_of(findings, "finding") or None,
            questionnaire=questionnaire,
        )

    return {name: read_score(entry) for name, entry in node.mapping().items()}


def _read_bands(node: Node) -> tuple[tuple[float, str], ...]:
    bands: list[tuple[float, str]] = []
    for entry in node.sequence():
        fields = entry.fields("means", "up_to")
        top = fields["up_to"].number(default=math.inf)
        if bands and top <= bands[-1][0]:
            raise entry.error("can never apply: list the bands from the lowest up")
        bands.append((top, fields["means"].text()))
    return tuple(bands)
