"""Counts the questions that simulated patients are asked before stopping is suggested.

    uv run python validation/questions.py [PATIENTS] [SEED]

The patients are drawn from the tables themselves, and every question is answered.
"""

import sys
from random import Random

import numpy as np
from microstroke.bedside.consultation import Consultation

from microstroke import Assessment, load_knowledge
from microstroke.auditing.statistics import estimate_share
from microstroke.inference.simulation import draw_answers, draw_columns, draw_uniform
from microstroke.knowledge.stroke_types import INFARCTS, TYPES
from microstroke.reports.figure_words import format_with_counts

KNOWLEDGE = load_knowledge()


def run_consultation(patient: dict[str, str], ask_all: bool) -> tuple[int, Assessment]:
    consultation, asked = Consultation(Assessment(KNOWLEDGE, KNOWLEDGE.prior(), {}), ask_all), 0
    while question := consultation.next_question():
        parts = (patient.get(name, "") for name in question.finding_names)
        consultation.answer(question, "6 mmol" if question.name == "glucose" else "/".join(parts))
        asked += 1
    return asked, consultation.assessment


def print_question_counts(imaging: str, count: int = 1000, seed: int = 99) -> None:
    random = Random(seed)
    shares = KNOWLEDGE.prior().shares[: len(INFARCTS) if imaging == "no_bleed" else None]
    types = draw_columns(np.array([shares]), np.zeros(count, np.intp), draw_uniform(random, count))
    cases = draw_answers(KNOWLEDGE, {}, KNOWLEDGE.tables, types, random)
    counts, same, right = [], 0, np.zeros(2, int)
    for row, truth in enumerate(types):
        patient = KNOWLEDGE.questionnaire.write(cases.answers(row)) | {"imaging": imaging}
        (asked, short), (_, full) = (
            run_consultation(patient, False),
            run_consultation(patient, True),
        )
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
