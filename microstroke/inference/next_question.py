"""What to ask next: the safety questions first, then whichever is expected to tell most."""

from collections.abc import Collection, Iterable
from random import Random

import numpy as np

from microstroke.frozen import frozen
from microstroke.inference.accounts import compute_probabilities
from microstroke.inference.imaging import find_stage, read_imaging
from microstroke.inference.safety import SETTLED_BELOW
from microstroke.inference.simulation import draw_answers, draw_columns
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases, Codes, Floats
from microstroke.knowledge.conditions import find_needed_findings, list_findings
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question

COMPLETIONS = 600
BANDS_PER_MEASURE = 4
SHARPNESS = 4  # favors what could change the leading type over what only moves the odds


@frozen
class QuestionGains:
    """What the open questions might still do."""

    chance_of_change: float
    gains: dict[str, float]  # question -> expected information in bits, largest first

    @property
    def settled(self) -> bool:
        return self.chance_of_change < SETTLED_BELOW


def list_open_questions(knowledge: Knowledge, answers: Answers) -> list[Question]:
    """List the questions that bear on the type and are not asked, implied or untestable."""
    case = knowledge.questionnaire.build_case(answers)
    rules = (*knowledge.rules.warnings, *knowledge.rules.alerts)
    used = {*knowledge.tables, *(name for rule in rules for name in list_findings(rule.when))}
    used.discard("side")  # only a deficit has one, and the consultation asks for it with that
    questions = knowledge.questionnaire.questions.values()
    return select_open(
        [q for q in questions if not used.isdisjoint(q.finding_names)], case, answers
    )


def select_open(
    questions: Iterable[Question], case: Cases, skipped: Collection[str] = ()
) -> list[Question]:
    """Select the questions that apply to the patient, and are neither known nor skipped."""
    closed = {*skipped, *case.columns}

    def is_open(question: Question) -> bool:
        if question.form == "pair":
            return not closed.issuperset(question.finding_names)
        return closed.isdisjoint(question.finding_names)

    return [question for question in questions if is_open(question) and question.applies_to(case)]


def list_safety_questions(knowledge: Knowledge, answers: Answers) -> list[Question]:
    """List the open questions that are always asked, then those that could raise a warning."""
    case = knowledge.questionnaire.build_case(answers)
    stage = find_stage(read_imaging(knowledge, case))
    questions = {question.name: question for question in list_open_questions(knowledge, answers)}
    askable = {name for q in questions.values() for name in q.finding_names} - answers.keys()
    names = [name for name in knowledge.rules.always_ask[stage] if name in questions]
    for rule in knowledge.rules.warnings:
        if stage == "no_scan" or (stage == "clear_scan" and rule.outlasts_clear_scan):
            needed = find_needed_findings(rule.when, case, askable) or set()
            names += [name for name, q in questions.items() if needed.intersection(q.finding_names)]
    return [questions[name] for name in dict.fromkeys(names)]


def estimate_gains(knowledge: Knowledge, prior: Prior, answers: Answers) -> QuestionGains:
    """Estimate what the open questions could do, by drawing likely answers to them many times."""
    case = knowledge.questionnaire.build_case(answers)
    questions = [
        q for q in list_open_questions(knowledge, answers) if q.findings[0].name in knowledge.tables
    ]
    if not questions or find_stage(read_imaging(knowledge, case)) == "bleed_shown":
        return QuestionGains(0.0, {})
    now = compute_probabilities(knowledge, prior, case)
    evenly = (np.arange(COMPLETIONS) + 0.5) / COMPLETIONS
    types = draw_columns(now.T, np.zeros(COMPLETIONS, np.intp), evenly)
    wanted = {name for q in questions for name in q.finding_names} - {*answers, *case.columns}
    cases = draw_answers(knowledge, case.answers(), wanted, types, Random(0))
    endings = compute_probabilities(knowledge, prior, cases) ** SHARPNESS
    endings /= endings.sum(axis=0)

    gains = {}
    for question in questions:
        finding = next(f for f in question.findings if f.name in wanted)
        codes = cases[finding.name]
        gains[question.name] = _compute_information(
            _cut_into_bands(codes) if isinstance(finding, Measure) else codes, endings
        )
    return QuestionGains(
        float(np.mean(endings.argmax(axis=0) != now.argmax())),
        dict(sorted(gains.items(), key=lambda item: -item[1])),
    )


def _cut_into_bands(codes: Codes) -> Codes:
    edges = np.sort(codes)[len(codes) // BANDS_PER_MEASURE :: len(codes) // BANDS_PER_MEASURE]
    return edges.searchsorted(codes).astype(np.uint8)


def _compute_information(answers: Codes, endings: Floats) -> float:
    """Compute the mutual information between an answer and how the questionnaire ends."""
    joint = endings @ (answers[:, None] == np.arange(answers.max() + 1)) / len(answers) + 1e-12
    independent = joint.sum(axis=1, keepdims=True) * joint.sum(axis=0)
    return float((joint * np.log2(joint / independent)).sum())
