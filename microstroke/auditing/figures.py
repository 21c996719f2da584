"""Computes an audit's figures, each under its name in JSON, and checks quality gates on them."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from microstroke.auditing import statistics as stats
from microstroke.auditing.calibration import SURE, estimate_calibration, trace_calibration
from microstroke.auditing.recording import list_answered_findings
from microstroke.auditing.replay import Replay, Setting
from microstroke.auditing.statistics import Estimate, RankedScores, estimate_share
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.frozen import frozen
from microstroke.inference.safety import LIKELY_BLEED_CHANCE
from microstroke.knowledge.cases import THREADS, Cases, Floats, Mask
from microstroke.knowledge.conditions import can_hold
from microstroke.knowledge.scores import Score
from microstroke.knowledge.stroke_types import (
    BLEEDS,
    COARSE_TYPES,
    INFARCTS,
    LABEL_CODES,
    TYPES,
    encode_types,
)

ROC_POINTS = 100
DECISION_THRESHOLDS = np.arange(1, 26) / 50
COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
GATE = re.compile(r"(\w+)(?:\.(low|high))?(>=|<=|>|<)(-?[0-9]*\.?[0-9]+)(%?)")


@dataclass
class Figures:
    """Collects estimates, and the curves to draw, by name."""

    estimates: dict[str, Estimate] = field(default_factory=dict)
    curves: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def add(self, prefix: str, estimates: dict[str, Estimate]) -> "Figures":
        self.estimates |= {f"{prefix}_{name}": value for name, value in estimates.items()}
        return self


@frozen
class Gate:
    """Demands that a figure, or an end of its interval, passes a bound: `bleed_auc.low>=0.9`."""

    text: str
    figure: str
    part: str  # "value", "low" or "high"
    comparison: str
    bound: float

    @classmethod
    def parse(cls, text: str) -> "Gate":
        if (match := GATE.fullmatch(text.replace(" ", ""))) is None:
            raise InputError(
                f"{quote(text)} is no gate: expected a figure, a comparison and a number", "require"
            )
        bound = float(match[4]) / (100 if match[5] else 1)
        return cls(text, match[1], match[2] or "value", match[3], bound)

    def describe_failure(self, estimates: Mapping[str, Estimate]) -> str | None:
        """Say why the gate fails, if it does. A figure that was not measured never passes."""
        if self.figure not in estimates:
            raise InputError(describe_unknown(self.figure, "figure", estimates), "figure")
        value = getattr(estimates[self.figure], self.part)
        if value is None:
            return f"{self.text} failed: {estimates[self.figure].reason}"
        if COMPARISONS[self.comparison](value, self.bound):
            return None
        return f"{self.text} failed: it is {value:.4f}"


def compute_figures(setting: Setting, cases: Cases, replay: Replay) -> Figures:
    """Compute every figure that the possible types allow."""
    knowledge, possible = setting.knowledge, set(setting.types)
    cases = setting.prepare_cases(cases)
    parts: list[Callable[[], Figures]] = [
        lambda: Figures(compute_overall_figures(replay)),
        partial(compute_type_figures, replay, setting.types),
    ]
    parts += [partial(compute_one_type_figures, replay, name) for name in setting.types]
    if possible & set(BLEEDS) and possible & set(INFARCTS):
        parts.append(partial(compute_bleed_figures, replay))
        parts += [
            partial(compute_score_figures, replay, cases, *item)
            for item in knowledge.rival_scores.items()
        ]
    recorded = list_answered_findings(knowledge.questionnaire, cases)
    evaluable = [rule.id for rule in knowledge.rules.warnings if can_hold(rule.when, recorded)]
    if evaluable or replay.warned.any():
        evaluable.append(knowledge.rules.joint_warning.id)
    parts.append(partial(compute_warning_figures, replay, evaluable))

    figures = Figures()
    with ThreadPoolExecutor(THREADS) as pool:
        for part in pool.map(lambda compute: compute(), parts):
            figures.estimates |= part.estimates
            figures.curves |= part.curves
    return figures


def compute_overall_figures(replay: Replay) -> dict[str, Estimate]:
    """Judge every case at its label's level, beside the type that is best as a constant answer."""
    fits = (replay.labels & LABEL_CODES[name] != 0 for name in TYPES)
    constant, n = max(fits, key=np.count_nonzero), len(replay.labels)
    return {
        "overall_accuracy": estimate_share(np.count_nonzero(replay.right), n),
        "overall_baseline": estimate_share(np.count_nonzero(constant), n),
        "overall_gain": stats.compare_shares(replay.right, constant),
    }


def compute_main_figures(replay: Replay, warnings_evaluable: bool) -> dict[str, Estimate]:
    """Return the few figures that are given for each subgroup."""
    return {
        **compute_overall_figures(replay),
        "accuracy": _estimate_share_of(replay.right, replay.exact),
        "bleed_share": estimate_share(np.count_nonzero(replay.is_bleed), len(replay.labels)),
        "bleed_auc": RankedScores.of(
            replay.bleed_chance[replay.either], replay.is_bleed[replay.either]
        ).auc,
        **_estimate_yields(replay.warned, replay.is_bleed, warnings_evaluable),
        "bleeds_found": _estimate_suspicion(replay, replay.is_bleed),
        "false_alarms": _estimate_suspicion(replay, ~replay.is_bleed),
    }


def count_confusion(replay: Replay) -> dict[str, dict[str, int]]:
    """Count the cases by label, then by leading type. Coarse labels have rows of their own."""
    cells = replay.labels.astype(np.uint16) * len(TYPES) + replay.predicted
    counts = np.bincount(cells, minlength=256 * len(TYPES)).reshape(256, -1)
    return {
        label: dict(zip(TYPES, counts[LABEL_CODES[label]].tolist(), strict=True))
        for label in (*TYPES, *COARSE_TYPES)
        if label in TYPES or counts[LABEL_CODES[label]].any()
    }


def compute_type_figures(replay: Replay, types: Collection[str]) -> Figures:
    """Compute the five-type figures on labels of one type, and judge coarse labels apart."""
    possible = encode_types(types) & replay.possible
    informative = ~replay.exact & (replay.labels & possible != possible)
    coarse = _estimate_share_of(replay.right, informative)
    coarse_bleeds = int(np.count_nonzero(informative & replay.is_bleed))
    exact = replay if replay.exact.all() else replay.take(replay.exact)
    n, chance = len(exact.labels), exact.label_chance
    better = np.zeros(n, np.uint8)
    for chances in exact.chances:
        better += chances > chance
    confidence = RankedScores.of(exact.top_chance, exact.right)
    commonest = max(np.count_nonzero(exact.labels == LABEL_CODES[name]) for name in TYPES)
    estimates = {
        "accuracy": estimate_share(np.count_nonzero(exact.right), n),
        "top_two_accuracy": estimate_share(np.count_nonzero(better < 2), n),
        "commonest_type_accuracy": estimate_share(commonest, n),
        "coarse_accuracy": coarse,
        "commonest_coarse_accuracy": estimate_share(
            max(coarse_bleeds, coarse.n - coarse_bleeds), coarse.n
        ),
        "brier": stats.estimate_mean(compute_brier_scores(exact), 0),
        "log_loss": stats.estimate_mean(compute_log_losses(chance), 0),
        **estimate_calibration(confidence),
    }
    return Figures(estimates, {"calibration": trace_calibration(confidence)})


def compute_one_type_figures(replay: Replay, name: str) -> Figures:
    """Set a type against every label that rules it out: `ischemic` counts as not ICH."""
    index, code = TYPES.index(name), LABEL_CODES[name]
    positive, negative = replay.labels == code, replay.labels & code == 0
    chances = replay.chances[index]
    negative &= replay.possible & code != 0
    scores = RankedScores(chances.compress(positive), chances.compress(negative))
    estimates = _estimate_two_by_two(replay.predicted == index, positive, negative) | {
        "auc": scores.auc
    }
    return Figures(curves={f"{name}_roc": trace_roc(scores)}).add(name, estimates)


def compute_bleed_figures(replay: Replay) -> Figures:
    """Judge bleed against infarct. A case is called a bleed if that is as likely as not."""
    truth, chance = replay.is_bleed[replay.either], replay.bleed_chance[replay.either]
    scores = RankedScores.of(chance, truth)
    of_truth = np.r_[scores.positives, 1 - scores.negatives]
    estimates = {
        "share": estimate_share(len(scores.positives), len(truth)),
        "auc": scores.auc,
        **_estimate_two_by_two(chance >= LIKELY_BLEED_CHANCE, truth, ~truth),
        "brier": stats.estimate_mean((1 - of_truth) ** 2, 0),
        "log_loss": stats.estimate_mean(compute_log_losses(of_truth), 0),
        **estimate_calibration(scores),
    }
    curves = {
        "bleed_roc": trace_roc(scores),
        "bleed_calibration": trace_calibration(scores),
        "bleed_decision": _trace_net_benefit(scores),
    }
    return Figures(curves=curves).add("bleed", estimates)


def compute_warning_figures(replay: Replay, evaluable: Collection[str]) -> Figures:
    """Judge all warnings together and each alone. Only `evaluable` rules could have fired."""
    figures = Figures(_estimate_yields(replay.warned, replay.is_bleed, bool(evaluable)))
    figures.estimates["bleeds_found"] = _estimate_suspicion(replay, replay.is_bleed)
    figures.estimates["false_alarms"] = _estimate_suspicion(replay, ~replay.is_bleed)
    for name, fired in replay.fired.items():
        figures.add(f"rule_{name}", _estimate_yields(fired, replay.is_bleed, name in evaluable))
    return figures


def compute_score_figures(replay: Replay, cases: Cases, name: str, score: Score) -> Figures:
    """Judge a bedside score on the rows that record its items, and the system on just those."""
    assert score.bleed_above is not None
    totals = score.totals(cases)
    rows = np.flatnonzero(~np.isnan(totals) & replay.either)
    totals, truth = totals[rows], replay.is_bleed[rows]
    flagged, warned = totals > score.bleed_above, replay.warned[rows]
    estimates = {
        "auc": RankedScores.of(totals, truth).auc,
        "bleeds_flagged": _estimate_share_of(flagged, truth),
        "infarcts_flagged": _estimate_share_of(flagged, ~truth),
        "rows_bleed_auc": RankedScores.of(replay.bleed_chance[rows], truth).auc,
        "rows_bleeds_warned": _estimate_share_of(warned, truth),
        "rows_infarcts_warned": _estimate_share_of(warned, ~truth),
    }
    if not len(rows):
        estimates = dict.fromkeys(estimates, stats.omit_estimate(0, stats.NOT_EVALUABLE))
    return Figures().add(name, estimates)


def compute_brier_scores(replay: Replay) -> Floats:
    return np.asarray(
        np.einsum("tc,tc->c", replay.chances, replay.chances) - 2 * replay.label_chance + 1
    )


def compute_log_losses(chance_of_truth: Floats) -> Floats:
    return np.asarray(-np.log(chance_of_truth.clip(SURE)))


def _estimate_yields(fired: Mask, is_bleed: Mask, evaluable: bool) -> dict[str, Estimate]:
    yields = {
        "bleeds_warned": _estimate_share_of(fired, is_bleed),
        "infarcts_warned": _estimate_share_of(fired, ~is_bleed),
        "warning_ppv": _estimate_share_of(is_bleed, fired),
    }
    if evaluable:
        return yields
    return {
        name: stats.omit_estimate(value.n, stats.NOT_EVALUABLE) for name, value in yields.items()
    }


def _estimate_suspicion(replay: Replay, among: Mask) -> Estimate:
    """Estimate how often a bleed is suspected, in cases that could be a bleed or an infarct."""
    return _estimate_share_of(replay.suspected, among & replay.either)


def _estimate_share_of(marked: Mask, among: Mask) -> Estimate:
    return estimate_share(np.count_nonzero(marked & among), np.count_nonzero(among))


def _estimate_two_by_two(called: Mask, positive: Mask, negative: Mask) -> dict[str, Estimate]:
    masks = (called & positive, positive, called & negative, negative)
    return stats.estimate_two_by_two(*(int(np.count_nonzero(mask)) for mask in masks))


def trace_roc(scores: RankedScores) -> list[dict[str, Any]]:
    if scores.auc.value is None:
        return []
    sides = (scores.positives, scores.negatives)
    samples = [side[:: 2 * len(side) // ROC_POINTS + 1] for side in sides]
    hits, alarms = scores.count_reaching(np.unique(np.r_[samples[0], samples[1], np.inf])[::-1])
    return [
        {"false_positive_rate": alarm / len(sides[1]), "sensitivity": hit / len(sides[0])}
        for hit, alarm in zip(hits.tolist(), alarms.tolist(), strict=True)
    ]


def _trace_net_benefit(scores: RankedScores) -> list[dict[str, Any]]:
    """Return the net benefit of acting on a bleed at each threshold, and of acting on everyone."""
    if scores.auc.value is None:
        return []
    bleeds, infarcts = len(scores.positives), len(scores.negatives)
    hits, alarms = scores.count_reaching(DECISION_THRESHOLDS)
    return [
        {
            "threshold": t,
            "net_benefit": (hit - alarm * t / (1 - t)) / (bleeds + infarcts),
            "everyone": (bleeds - infarcts * t / (1 - t)) / (bleeds + infarcts),
        }
        for t, hit, alarm in zip(
            DECISION_THRESHOLDS.tolist(), hits.tolist(), alarms.tolist(), strict=True
        )
    ]
