"""Explains why one case's probabilities are what they are, and how sure they can be."""

import numpy as np

from microstroke.inference.accounts import (
    compute_picture_likelihoods,
    convert_to_probabilities,
    list_answered_tables,
    sum_log_accounts,
)
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import BLEED_COLUMNS
from microstroke.knowledge.tables import Term

Z_95 = 1.959963984540054
MOST_BLEED_FINDINGS = 5
WORTH_NAMING = 1.25  # times the odds of a bleed


def compute_contributions(knowledge: Knowledge, prior: Prior, case: Cases) -> dict[str, Floats]:
    """Return each answered term's log factor for each type, centered on zero."""
    factors = {
        term.name: sum_log_accounts([term], prior, case)[:, 0] - np.log(prior.shares)
        for term in knowledge.terms
        if list_answered_tables(term, case)
    }
    return {name: factor - factor.mean() for name, factor in factors.items()}


def compute_odds_ratios(
    factors: dict[str, Floats], probabilities: Floats, target: int
) -> dict[str, float]:
    """Return how many times higher a type's odds are with each term than without it."""
    rivals = np.delete(probabilities, target)
    return {
        name: float(rivals @ np.exp(factor[target] - np.delete(factor, target)) / rivals.sum())
        for name, factor in factors.items()
    }


def list_bleed_findings(knowledge: Knowledge, case: Cases) -> list[str]:
    """List the findings that most raise one case's odds of a bleed, strongest first.

    A finding is named if its term raises those odds, and so would its answer without the others.
    """
    prior = knowledge.prior()

    def compute_ratio(term: Term, known: Cases) -> float:
        weights = np.exp(sum_log_accounts([term], prior, known)[:, 0])
        chance = weights[BLEED_COLUMNS].sum() / weights.sum()
        return float(chance / (1 - chance) * (1 - prior.bleed_share) / prior.bleed_share)

    ranked = []
    for term in knowledge.terms:
        for table in list_answered_tables(term, case):
            name, whole = table.finding.name, compute_ratio(term, case)
            others = set(term.finding_names) - {name}
            alone = Cases(1, {n: codes for n, codes in case.columns.items() if n not in others})
            ranked.append((min(whole, compute_ratio(term, alone)), name))
    ranked.sort(reverse=True)
    names = [name for ratio, name in ranked[:MOST_BLEED_FINDINGS] if ratio >= WORTH_NAMING]
    return names or [name for _, name in ranked[:MOST_BLEED_FINDINGS]]


def compute_variances(knowledge: Knowledge, case: Cases) -> Floats:
    """Return the variance of each log account, which follows from the sizes of the tables."""
    variances = np.zeros(len(knowledge.prior().shares))
    for term in knowledge.terms:
        if list_answered_tables(term, case):
            variances += term.weight**2 * _compute_term_variances(term, case)
    return variances


def compute_likely_range(
    probabilities: Floats, variances: Floats, members: list[int]
) -> tuple[float, float]:
    """Return a 95% range for some types' summed probability, by the delta method on log odds."""
    inside = np.isin(np.arange(len(probabilities)), members)
    total, rest = probabilities[inside].sum(), probabilities[~inside].sum()
    if not total or not rest:
        return (float(total), float(total))
    spread = Z_95 * np.sqrt((probabilities / np.where(inside, total, rest)) ** 2 @ variances)
    ends = convert_to_probabilities(
        np.log([[total], [rest]]) + np.array([[-spread, spread], [0, 0]]), np.ones(1)
    )
    return (float(ends[0, 0]), float(ends[0, 1]))


def _compute_term_variances(term: Term, case: Cases) -> Floats:
    if term.pictures:
        # A sign's own error is shared by all types and largely cancels; that of the shares stays.
        shares, likelihoods = term.pictures.shares[0], compute_picture_likelihoods(term, case)[:, 0]
        likelihoods = likelihoods / likelihoods.max()
        excess = shares @ likelihoods**2 / (shares @ likelihoods) ** 2 - 1
        return np.asarray(excess.clip(0) / (term.pictures.patients[0] + 1))
    each = [
        table.log_variances[:, table.cells(case)[0]] for table in list_answered_tables(term, case)
    ]
    return np.asarray(np.mean(each, axis=0) if term.score == "average" else np.sum(each, axis=0))
