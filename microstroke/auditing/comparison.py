"""Compares two replays of the same cases, case by case."""

import numpy as np

from microstroke.auditing import statistics as stats
from microstroke.auditing.figures import compute_brier_scores, compute_log_losses
from microstroke.auditing.replay import Replay
from microstroke.auditing.statistics import Estimate
from microstroke.errors import InputError
from microstroke.knowledge.cases import UNKNOWN, Cases
from microstroke.knowledge.findings import Finding
from microstroke.knowledge.questionnaire import Questionnaire


def compare_replays(first: Replay, second: Replay) -> dict[str, Estimate]:
    """Return each figure of the first minus that of the second."""
    exact, bleeds, either = first.exact, first.is_bleed, first.either
    losses = compute_log_losses(first.label_chance) - compute_log_losses(second.label_chance)
    return {
        "overall_accuracy": stats.compare_shares(first.right, second.right),
        "accuracy": stats.compare_shares(first.right[exact], second.right[exact]),
        "brier": stats.estimate_mean(
            (compute_brier_scores(first) - compute_brier_scores(second))[exact]
        ),
        "own_level_log_loss": stats.estimate_mean(losses),
        "bleed_auc": stats.compare_aucs(
            first.bleed_chance[either], second.bleed_chance[either], bleeds[either]
        ),
        "bleeds_warned": stats.compare_shares(first.warned[bleeds], second.warned[bleeds]),
        "infarcts_warned": stats.compare_shares(first.warned[~bleeds], second.warned[~bleeds]),
    }


def recode_cases(cases: Cases, ours: Questionnaire, theirs: Questionnaire) -> Cases:
    """Return the same answers in another knowledge base's codes.

    What that base cannot express becomes unknown.
    """
    columns = {}
    for name in cases.columns.keys() & theirs.findings.keys():
        own, other = ours.findings.get(name, theirs.findings[name]), theirs.findings[name]
        codes = [_recode(own, other, code) for code in range(own.code_count)]
        columns[name] = np.array(codes, other.dtype).take(cases[name])
    return Cases(cases.count, columns)


def _recode(own: Finding, other: Finding, code: int) -> int:
    try:
        return other.read(own.write(code))
    except InputError:
        return UNKNOWN
