"""What is stored of a prediction, and replaying its answers with today's knowledge."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from microstroke.errors import InputError
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.priors import Prior
from microstroke.registry.records import Record

Step = dict[str, Any]


def as_shown(assessment: Assessment) -> dict[str, Any]:
    """With the odds after each answer, as the knowledge that gave them will not be there later."""
    knowledge = assessment.knowledge
    return _odds(assessment) | {
        "prior": assessment.prior.name,
        "advice": [item.id for item in assessment.advice],
        "bleed_excluded": assessment.stage == "clear_scan",
        "knowledge": knowledge.identity,
        "steps": steps(knowledge, assessment.prior, assessment.written_answers.items()),
    }


def steps(knowledge: Knowledge, prior: Prior, answers: Iterable[tuple[str, str]]) -> list[Step]:
    so_far: Answers = {}
    result = []
    for name, value in answers:
        so_far = so_far | readable(knowledge, {name: value})
        result.append(
            {"finding": name, "value": value} | _odds(Assessment(knowledge, prior, so_far))
        )
    return result


def in_order(record: Record) -> list[tuple[str, str]]:
    """The answers as they were given, before any amendment."""
    if record.prediction is None:
        return list(record.answers.items())
    return [(step["finding"], step["value"]) for step in record.prediction["steps"]]


def readable(knowledge: Knowledge, stored: dict[str, str]) -> Answers:
    """The stored answers that this knowledge can read; an edited one may lack some."""
    findings, answers = knowledge.questionnaire.findings, {}
    for name, value in stored.items():
        with suppress(KeyError, InputError):
            answers[name] = findings[name].read(value)
    return answers


def _odds(assessment: Assessment) -> Step:
    return {
        "probabilities": assessment.probabilities,
        "hemorrhage": assessment.hemorrhage,
        "leading": assessment.leading,
        "warnings": [rule.id for rule in assessment.warnings],
        "imaging": assessment.imaging,
    }
