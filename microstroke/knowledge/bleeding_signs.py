"""Keeps a sign of bleeding from ever lowering the chance of a bleed.

A sign with options is capped by `shares.cap_ladder`. A number is capped here, once it is learned.
"""

from dataclasses import replace

import numpy as np

from microstroke.document import Node
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import BLEED_COLUMNS, INFARCT_COLUMNS
from microstroke.knowledge.tables import Table, Term

MOST_SDS_IN_RANGE = 30  # a narrower curve's tails would round to zero, and so stop sloping


def read_bleeding_signs(
    frequencies: Node, terms: tuple[Term, ...], questionnaire: Questionnaire
) -> tuple[str, ...]:
    """Name the signs of bleeding. Refuse one that has an effect that no cap could follow."""
    term_of = {table: term for term in terms for table in term.tables}
    nodes = frequencies.mapping()["signs_of_bleeding"].mapping()
    for table in term_of:
        node = nodes.get(table.finding.name)
        if node and (obstacle := _find_obstacle(table, term_of, questionnaire)):
            raise node.error(f"this sign cannot be kept in order, because {obstacle}")
    return tuple(nodes)


def cap_curves(table: Table) -> Table:
    """Return a number's table in which no infarct's curve rises more steeply than a bleed's.

    A normal curve's log has a slope that is a straight line, so the two ends settle all between.
    """
    finding = table.finding
    assert isinstance(finding, Measure)
    low, high = finding.values()[table.clipped_indices[[0, -1]]]
    if low == high:
        return table
    span = finding.high - finding.low
    mean, sd = table.parameters[0].T
    mean, sd = mean.clip(finding.low, finding.high), sd.clip(span / MOST_SDS_IN_RANGE, span)
    slopes = (mean - np.array([[low], [high]])) / sd**2  # [end, type]
    steepest = slopes[:, BLEED_COLUMNS].min(axis=1, keepdims=True)
    slopes[:, INFARCT_COLUMNS] = slopes[:, INFARCT_COLUMNS].clip(max=steepest)
    variance = (high - low) / (slopes[0] - slopes[1])
    curves = np.stack([low + slopes[0] * variance, np.sqrt(variance)], axis=-1)
    return replace(table, capped_curves=curves[None])


def _find_obstacle(
    sign: Table, term_of: dict[Table, Term], questionnaire: Questionnaire
) -> str | None:
    if sign.ladder and term_of[sign].score == "average":
        return f"it is scored within the group {term_of[sign].name}"
    if sign.lesions and not sign.ladder:
        return "it is a number by lesion"
    for table in term_of:
        if table.parent is sign:
            return f"the table of {table.finding.name} depends on it"
    tabled = {table.finding.name for table in term_of}
    for rule in questionnaire.implications:
        has_table = rule.finding.name in tabled
        if rule.is_strict and has_table and sign.finding.name in list_findings(rule.when):
            return f"it implies an answer to {rule.finding.name}"
    return None
