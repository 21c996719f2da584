"""The Oxfordshire syndrome that the signs make, or those that they still leave open."""

import numpy as np

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Mask


def possible_syndromes(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    """A syndrome stays possible until its own condition fails or an earlier one holds."""
    possible, undecided = {}, np.ones(cases.count, np.bool_)
    for syndrome in knowledge.rules.syndromes:
        surely, possibly = (
            when.holds(cases) if when else np.False_
            for when in (syndrome.surely_when, syndrome.possibly_when)
        )
        possible[syndrome.name] = undecided & (
            ~syndrome.when.negate().holds(cases) | surely | possibly
        )
        undecided = undecided & ~(syndrome.when.holds(cases) | surely)
    return possible
