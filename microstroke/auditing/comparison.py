"""Two replays of the same cases, compared case by case."""

import numpy as np

from microstroke.auditing import statistics as stats
from microstroke.auditing.figures import brier_scores, log_losses
from microstroke.auditing.replay import Replay
from microstroke.auditing.statistics import Estimate
from microstroke.errors import InputError
from microstroke.knowledge.cases import UNKNOWN, Cases
from microstroke.knowledge.findings import Finding
from microstroke.knowledge.questionnaire import Questionnaire


def differences(first: Replay, second: Replay) -> dict[str, Estimate]:
    """Each figure of the first minus that of the second."""
    exact, bleeds, either = first.exact, first.is_bleed, first.either
    losses = log_losses(first.label_chance) - log_losses(second.label_chance)
    return {
        "overall_accuracy": stats.share_difference(first.right, second.right),
        "accuracy": stats.share_difference(first.right[exact], second.right[exact]),
        "brier": stats.mean((brier_scores(first) - brier_scores(second))[exact]),
        "own_level_log_loss": stats.mean(losses),
        "bleed_auc": stats.auc_difference(
            first.bleed_chance[either], second.bleed_chance[either], bleeds[either]
        ),
        "bleeds_warned": stats.share_difference(first.warned[bleeds], second.warned[bleeds]),
        "infarcts_warned": stats.share_difference(first.warned[~bleeds], second.warned[~bleeds]),
    }


def recoded(cases: Cases, ours: Questionnaire, theirs: Questionnaire) -> Cases:
    """The same answers in another knowledge base's codes. What it cannot express is unknown."""
    columns = {}
    for name in cases.columns.keys() & theirs.findings.keys():
        own, other = ours.findings.get(name, theirs.findings[name]), theirs.findings[name]
        codes = [_recoded(own, other, code) for code in range(own.code_count)]
        columns[name] = np.array(codes, other.dtype).take(cases[name])
    return Cases(cases.count, columns)


def _recoded(own: Finding, other: Finding, code: int) -> int:
    try:
        return other.read(own.write(code))
    except InputError:
        return UNKNOWN
