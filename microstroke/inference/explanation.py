"""Explains why one case's probabilities are what they are, and how sure they can be."""

import numpy as np

from microstroke.inference.accounts import (
    convert_to_probabilities,
    list_answered_tables,
    sum_log_accounts,
)
from microstroke.inference.location import compute_lesions_by_type
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import BLEED_COLUMNS

Z_95 = 1.959963984540054
MOST_BLEED_FINDINGS = 5
WORTH_NAMING = 1.25  # times the odds of a bleed


def compute_contributions(knowledge: Knowledge, prior: Prior, case: Cases) -> dict[str, Floats]:
    """Return each answered term's log factor for each type, centered on zero.

    A term by lesion is given what it adds to those above it, and the signs of bleeding come last.
    """
    answered = [term for term in knowledge.terms if list_answered_tables(term, case)]
    factors, earlier, before = {}, [], np.log(prior.shares)
    for term in sorted(answered, key=lambda term: not any(table.is_joint for table in term.tables)):
        if any(table.lesions for table in term.tables):
            earlier.append(term)
            after = sum_log_accounts(earlier, prior, case)[:, 0]
            factors[term.name], before = after - before, after
        else:
            factors[term.name] = sum_log_accounts([term], prior, case)[:, 0] - np.log(prior.shares)
    return {term.name: factors[term.name] - factors[term.name].mean() for term in answered}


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
    factors = compute_contributions(knowledge, prior, case)

    def compute_ratio(accounts: Floats) -> float:
        weights = np.exp(accounts)
        chance = weights[BLEED_COLUMNS].sum() / weights.sum()
        return float(chance / (1 - chance) * (1 - prior.bleed_share) / prior.bleed_share)

    ranked = []
    for term in knowledge.terms:
        for table in list_answered_tables(term, case):
            name, whole = table.finding.name, factors[term.name] + np.log(prior.shares)
            others = set(term.finding_names) - {name}
            known = Cases(1, {n: codes for n, codes in case.columns.items() if n not in others})
            alone = sum_log_accounts([term], prior, known)[:, 0]
            ranked.append((min(compute_ratio(whole), compute_ratio(alone)), name))
    ranked.sort(reverse=True)
    names = [name for ratio, name in ranked[:MOST_BLEED_FINDINGS] if ratio >= WORTH_NAMING]
    return names or [name for _, name in ranked[:MOST_BLEED_FINDINGS]]


def compute_covariances(knowledge: Knowledge, case: Cases) -> Floats:
    """Return the covariances of the log accounts, which follow from the sizes of the tables."""
    lesions, chances = knowledge.lesions, compute_lesions_by_type(knowledge, case)
    excess = (chances**2 / lesions.shares[0].clip(1e-300)).sum(axis=1) - 1
    covariances = np.diag(lesions.weight**2 * excess.clip(0) / (lesions.patients[0] + 1))
    for term in knowledge.terms:
        tables = list_answered_tables(term, case)
        for table in tables:
            variances = term.find_weight(table) ** 2 * table.log_variances[:, table.cells(case)[0]]
            # Types that share a lesion share the error of its row.
            spread = (chances * variances) @ chances.T if table.lesions else np.diag(variances)
            covariances += spread / (len(tables) if term.score == "average" else 1)
    return covariances


def compute_likely_range(
    probabilities: Floats, covariances: Floats, members: list[int]
) -> tuple[float, float]:
    """Return a 95% range for some types' summed probability, by the delta method on log odds."""
    inside = np.isin(np.arange(len(probabilities)), members)
    total, rest = probabilities[inside].sum(), probabilities[~inside].sum()
    if not total or not rest:
        return (float(total), float(total))
    slopes = probabilities / np.where(inside, total, -rest)
    spread = Z_95 * np.sqrt(max(slopes @ covariances @ slopes, 0))
    ends = convert_to_probabilities(
        np.log([[total], [rest]]) + np.array([[-spread, spread], [0, 0]]), np.ones(1)
    )
    return (float(ends[0, 0]), float(ends[0, 1]))
