"""Refits the weights that are marked `fitted`, on the development half of each cohort.

Each is held near its estimate by a normal prior. Each cohort gets its own shares of the types, so
that only the strength of a finding is fitted. Only findings that these files record routinely are
marked. AF and hypertension are not: they tell the causes of an infarct apart, which these files
code poorly or not at all.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from count_tables import FREQUENCIES
from halves import audit_cohorts, select_fitting_rows
from scipy.optimize import minimize
from scipy.special import logsumexp

from microstroke.auditing.audit import Audit
from microstroke.inference.accounts import sum_log_accounts
from microstroke.knowledge.document import read_document
from microstroke.knowledge.stroke_types import TYPES

WEIGHT_SD = 0.15
LOG_SHARE_SD = 1.0


class Cohort:
    """One cohort's log factors, split into those whose weights are fitted and all the rest."""

    def __init__(self, audit: Audit, names: list[str]) -> None:
        setting, cases = audit.setting, audit.setting.prepare_cases(audit.cases)
        terms = {term.name: term for term in setting.knowledge.terms}
        start = np.log(setting.prior.shares)[:, None]
        self.factors = (
            np.array(
                [
                    sum_log_accounts([replace(terms.pop(n), weight=1)], setting.prior, cases)
                    for n in names
                ]
            )
            - start
        )
        self.fixed = sum_log_accounts(terms.values(), setting.prior, cases)
        self.possible = np.isin(TYPES, setting.types)[:, None]
        self.labelled = audit.replay.labels >> np.arange(len(TYPES))[:, None] & self.possible

    def compute_loss(self, weights: np.ndarray, log_shares: np.ndarray) -> float:
        accounts = self.fixed + np.tensordot(weights, self.factors, 1) + log_shares[:, None]
        anything, truth = (
            logsumexp(accounts, 0, b=among) for among in (self.possible, self.labelled)
        )
        return (anything - truth).sum() + (log_shares**2).sum() / (2 * LOG_SHARE_SD**2)


def refit_weights(data: Path) -> str:
    """Return the text of frequencies.yaml with every `fitted` weight fitted again."""
    top = read_document(FREQUENCIES).mapping()
    nodes = {
        name: weight
        for name, term in (top["tables"].mapping() | top["groups"].mapping()).items()
        if (weight := term.mapping().get("weight")) and isinstance(weight.value, dict)
    }
    estimates = np.array([node.mapping()["estimated"].number() for node in nodes.values()])
    halves = [
        Cohort(select_fitting_rows(audit), list(nodes)) for audit in audit_cohorts(data).values()
    ]

    def compute_loss(values: np.ndarray) -> float:
        weights, shares = values[: len(nodes)], values[len(nodes) :].reshape(len(halves), -1)
        misfit = sum(
            cohort.compute_loss(weights, own) for cohort, own in zip(halves, shares, strict=True)
        )
        return misfit + ((weights - estimates) ** 2).sum() / (2 * WEIGHT_SD**2)

    best = minimize(compute_loss, np.r_[estimates, np.zeros(len(halves) * len(TYPES))]).x
    lines = FREQUENCIES.read_text(encoding="utf-8").splitlines(keepends=True)
    for node, weight in zip(nodes.values(), best.clip(0, 1), strict=False):
        lines[node.line - 1] = (
            f"{lines[node.line - 1].partition('fitted')[0]}fitted: {weight:.2f}}}\n"
        )
    return "".join(lines)
