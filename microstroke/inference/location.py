"""Works out which lesion one patient has, and so where it lies."""

import numpy as np

from microstroke.inference.accounts import compute_lesion_likelihoods
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Floats
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import SITES


def compute_lesions_by_type(knowledge: Knowledge, case: Cases) -> Floats:
    """Return [type, lesion]: each lesion's chance, if the stroke is of that type."""
    likelihoods = compute_lesion_likelihoods(knowledge.lesions, knowledge.tables.values(), case)
    return scale_to_shares(knowledge.lesions.shares[0] * likelihoods.T)


def compute_lesion_chances(knowledge: Knowledge, case: Cases, type_chances: Floats) -> Floats:
    """Return each lesion's chance, once the pointers have moved it within its type.

    A type is left out if a scan's report allows none of its lesions.
    """
    by_type = compute_lesions_by_type(knowledge, case)
    for when, factors in knowledge.routine.sites.pointers:
        if when.holds(case)[0]:
            by_type = by_type * factors
    tiny = np.finfo(np.float64).tiny
    chances: Floats = type_chances @ (by_type / by_type.sum(axis=1, keepdims=True).clip(tiny))
    chances /= max(chances.sum(), tiny)
    return chances


def sum_by_site(knowledge: Knowledge, lesion_chances: Floats) -> dict[str, float]:
    sites = np.array(knowledge.lesions.sites)
    return {site: min(float(lesion_chances[sites == site].sum()), 1.0) for site in SITES}
