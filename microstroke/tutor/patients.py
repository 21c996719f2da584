"""Invented patients for practice. The same seed and tables always give the same patient."""

from dataclasses import replace
from random import Random

import numpy as np

from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.inference.accounts import compute_probabilities
from microstroke.inference.simulation import draw_answers
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.findings import select_yes_no
from microstroke.knowledge.folder import PRACTICE
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.stroke_types import TYPES

CANDIDATES = 300
FAIR_CHANCE = 0.3  # with everything revealed, the true type must be at least this likely


@frozen
class PracticePatient:
    diagnosis: str
    answers: Answers
    reveal: list[Question]

    def revealed(self, count: int) -> Answers:
        names = (name for question in self.reveal[:count] for name in question.finding_names)
        return {name: self.answers[name] for name in names if name in self.answers}


def make_even_prior(knowledge: Knowledge) -> Prior:
    """Return a prior with equal shares, without which practice would hardly ever show SAH."""
    return replace(knowledge.prior(), name="even", shares=(1 / len(TYPES),) * len(TYPES))


def invent_patient(knowledge: Knowledge, seed: int) -> PracticePatient:
    document = knowledge.document(PRACTICE)
    top, questionnaire = (
        document.fields("reveal presents_with implausible"),
        knowledge.questionnaire,
    )
    first = top["reveal"].several_of(questionnaire.questions, "question")
    shown = {name for question in first for name in questionnaire.questions[question].finding_names}
    extras = select_yes_no({name: table.finding for name, table in knowledge.tables.items()})

    random = Random(seed)
    index = int(random.random() * len(TYPES))
    cases = draw_answers(knowledge, {}, shown.union(extras), np.full(CANDIDATES, index), random)
    wanted, *unwanted = (
        Scope(questionnaire.findings, knowledge.rules.conditions).read(node).holds(cases)
        for node in [top["presents_with"], *top["implausible"].sequence()]
    )
    fair = compute_probabilities(knowledge, make_even_prior(knowledge), cases)[index] >= FAIR_CHANCE
    if not len(usable := np.flatnonzero(wanted & fair & ~np.any(unwanted, axis=0))):
        raise InputError(f"{document.key}: no drawn patient with {TYPES[index]} is plausible")
    answers = cases.answers(int(usable[0]))
    present = [
        name
        for name in extras
        if name not in shown and questionnaire.findings[name].write(answers.get(name, 0)) == "yes"
    ]
    questions = [questionnaire.questions[name] for name in [*first, *present]]
    return PracticePatient(TYPES[index], answers, [q for q in questions if q.describe(answers)])


def award_points(chances: dict[str, float], truth: str) -> int:
    """Give the Brier score, from 0 (sure and wrong) to 100 (sure and right)."""
    return round(
        100 - 50 * sum((chance - (name == truth)) ** 2 for name, chance in chances.items())
    )
