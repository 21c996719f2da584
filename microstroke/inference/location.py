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


def sum_by_site(knowledge: Knowledge, lesion_chances: Floats) -> dict[str, float]:
    sites = np.array(knowledge.lesions.sites)
    return {site: min(float(lesion_chances[sites == site].sum()), 1.0) for site in SITES}
