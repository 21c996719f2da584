"""Invents answers, by drawing them from the same tables that score them."""

from collections.abc import Collection
from random import Random

import numpy as np

from microstroke.inference.location import compute_lesions_by_type
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases, Codes, Floats, Indices, Mask
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.tables import Table


def draw_answers(
    knowledge: Knowledge,
    answers: Answers,
    wanted: Collection[str],
    types: Indices,
    random: Random,
) -> Cases:
    """Invent a patient for each of `types`, with these answers and a draw for each wanted one."""
    known, count = Cases.repeating(answers), len(types)
    columns = dict(Cases.repeating(answers, count).columns)
    chances = compute_lesions_by_type(knowledge, known)
    lesions = draw_columns(chances, types, draw_uniform(random, count))
    for term in knowledge.terms:
        uniform = draw_uniform(random, count)
        for table in term.tables:
            if table.finding.name in wanted:
                # An averaged group measures one thing twice, so its members move together.
                uniform = uniform if term.score == "average" else draw_uniform(random, count)
                rows = lesions if table.lesions else types
                columns[table.finding.name] = _draw_codes(
                    table, Cases(count, columns), rows, uniform
                )
    return _drop_incoherent(knowledge, Cases(count, columns), wanted)


def draw_columns(weights: Floats, rows: Indices, uniform: Floats) -> Indices:
    """Draw a column for each given row of `weights`, in proportion to that row's weights.

    `uniform` holds one random number from 0 to 1 for each draw.
    """
    ladder = weights.cumsum(axis=1)
    ladder = ladder / ladder[:, -1:] + np.arange(len(weights))[:, None]
    return np.asarray(
        ladder.ravel().searchsorted(rows + uniform, "right") - rows * weights.shape[1]
    )


def draw_uniform(random: Random, count: int) -> Floats:
    """Draw numbers from 0 to 1. Unlike numpy's, this stream never changes and is quick to load."""
    return np.frombuffer(random.randbytes(4 * count), "<u4").astype(np.float64) / 2**32


def _draw_codes(table: Table, cases: Cases, rows: Indices, uniform: Floats) -> Codes:
    if table.parent:
        rows = rows + cases[table.parent.finding.name].astype(np.intp) * len(table.rows)
    values = draw_columns(table.shares.reshape(-1, table.shares.shape[2]), rows, uniform)
    return (1 << values if isinstance(table.finding, Choice) else values + 1).astype(np.uint16)


def _drop_incoherent(knowledge: Knowledge, cases: Cases, drawn: Collection[str]) -> Cases:
    """Drop the drawn answers that contradict another or could not have been tested."""
    questionnaire = knowledge.questionnaire

    def drop(cases: Cases, name: str, rows: Mask) -> Cases:
        return cases.updated({name: cases[name] * ~rows}) if name in drawn else cases

    for question in questionnaire.questions.values():
        if question.untestable_when:
            cases = drop(cases, question.name, question.untestable_when.holds(cases))
    for conflict in list(questionnaire.conflicts(cases)):
        cases = drop(cases, conflict.findings[-1], conflict.rows)
    return questionnaire.add_implied(cases)
