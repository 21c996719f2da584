"""Counts the questions that simulated patients are asked before stopping is suggested.

    uv run python validation/questions.py [PATIENTS] [SEED]

The patients are drawn from the tables themselves, and every question is answered.
"""

import sys
from datetime import UTC, datetime
from random import Random

import numpy as np

from microstroke import Assessment, load_knowledge
from microstroke.auditing.statistics import estimate_share
from microstroke.consultation.actions import Answer
from microstroke.consultation.asking import choose_question
from microstroke.consultation.clock import begin
from microstroke.consultation.transitions import apply
from microstroke.inference.simulation import draw_answers, draw_columns, draw_uniform
from microstroke.knowledge.stroke_types import INFARCTS, TYPES
from microstroke.reports.figure_words import format_with_counts

KNOWLEDGE = load_knowledge()


def run_consultation(patient: dict[str, str], ask_all: bool) -> tuple[int, Assessment]:
    """Answer until stopping is suggested. Return the number of questions, and the result."""
    now, asked = datetime.now(UTC), 0
    state = begin(Assessment(KNOWLEDGE, KNOWLEDGE.prior(), {}), now, ask_all)
    while question := choose_question(state):
        parts = (patient.get(name, "") for name in question.finding_names)
        reply = "6 mmol" if question.name == "glucose" else "/".join(parts)
        state = apply(state, Answer(question.name, reply), now)
        asked += 1
    return asked, state.assessment


def print_question_counts(imaging: str, count: int = 1000, seed: int = 99) -> None:
    random = Random(seed)
    shares = KNOWLEDGE.prior().shares[: len(INFARCTS) if imaging == "no_bleed" else None]
    types = draw_columns(np.array([shares]), np.zeros(count, np.intp), draw_uniform(random, count))
    cases = draw_answers(KNOWLEDGE, {}, KNOWLEDGE.tables, types, random)
    counts, same, right = [], 0, np.zeros(2, int)
    for row, truth in enumerate(types):
        patient = KNOWLEDGE.questionnaire.write(cases.answers(row)) | {"imaging": imaging}
        asked, short = run_consultation(patient, ask_all=False)
        _, full = run_consultation(patient, ask_all=True)
        counts.append(asked)
        same += short.leading == full.leading
        right += [short.leading == TYPES[truth], full.leading == TYPES[truth]]
    low, median, high = np.quantile(counts, [0.25, 0.5, 0.75])
    print(
        f"imaging {imaging}: median {median:g} questions (quartiles {low:g}-{high:g}), same "
        f"leading type {format_with_counts(estimate_share(same, count), 3)}; "
        f"right {right[0] / count:.3f}, "
        f"and {right[1] / count:.3f} with every question"
    )


if __name__ == "__main__":
    for result in ("pending", "no_bleed"):
        print_question_counts(result, *map(int, sys.argv[1:]))
