"""What is stored of a prediction, and replaying its answers with today's knowledge."""

from collections.abc import Iterable
from typing import Any

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.priors import Prior
from microstroke.registry.records import Record

Step = dict[str, Any]


def describe_prediction(assessment: Assessment) -> dict[str, Any]:
    """Describe a prediction for storing.

    It holds the odds after each answer, as the knowledge that gave them will not be there later.
    """
    knowledge = assessment.knowledge
    return _describe_odds(assessment) | {
        "prior": assessment.prior.name,
        "advice": [item.id for item in assessment.advice],
        "bleed_excluded": assessment.stage == "clear_scan",
        "knowledge": knowledge.identity,
        "steps": replay_answers(knowledge, assessment.prior, assessment.written_answers.items()),
    }


def replay_answers(
    knowledge: Knowledge, prior: Prior, answers: Iterable[tuple[str, str]]
) -> list[Step]:
    """Work out the odds after each of the answers in turn."""
    so_far: Answers = {}
    result = []
    for name, value in answers:
        so_far = so_far | knowledge.questionnaire.read_stored({name: value})
        result.append(
            {"finding": name, "value": value} | _describe_odds(Assessment(knowledge, prior, so_far))
        )
    return result


def list_answers_as_given(record: Record) -> list[tuple[str, str]]:
    """List the answers as they were given, before any amendment."""
    if record.prediction is None:
        return list(record.answers.items())
    return [(step["finding"], step["value"]) for step in record.prediction["steps"]]


def _describe_odds(assessment: Assessment) -> Step:
    return {
        "probabilities": assessment.probabilities,
        "hemorrhage": assessment.hemorrhage,
        "leading": assessment.leading,
        "warnings": [rule.id for rule in assessment.warnings],
        "imaging": assessment.imaging,
    }
