"""Counts confirmed cases into the cells of the tables."""

import numpy as np

from microstroke.inference.accounts import compute_lesion_likelihoods, compute_probabilities
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes, Floats
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.learned import LearnedCounts, name_cells
from microstroke.knowledge.priors import PRIOR_PATIENTS, Prior
from microstroke.knowledge.stroke_types import ANY_TYPE, TYPES
from microstroke.knowledge.tables import Table
from microstroke.learning.blind_spots import BlindSpots

BITS = np.arange(len(TYPES))[:, None]
SETTLED = 1e-10


def count_cases(
    knowledge: Knowledge,
    prior: Prior,
    cases: Cases,
    labels: Codes,
    version: int,
    blind: BlindSpots | None = None,
) -> LearnedCounts:
    """Count the cases, apart from what their sources are blind to.

    What a case leaves open is shared out as the tables expect: a coarse label among its types, a
    patient among the lesions, and a set of options among its members.
    """
    blind = blind or BlindSpots.none(cases.count)
    whole = knowledge.questionnaire.add_implied(cases)
    cases = whole.updated({name: whole[name] * ~rows for name, rows in blind.uncounted.items()})
    types = compute_probabilities(knowledge, prior, cases) * ((labels & blind.types) >> BITS & 1)
    types /= types.sum(axis=0)

    tables = [table for name, table in knowledge.tables.items() if name in cases.columns]
    examined = np.any([cases[table.finding.name] for table in tables if table.lesions], axis=0)
    shares = knowledge.lesions.shares[0]
    signs = compute_lesion_likelihoods(knowledge.lesions, tables, cases)
    scaled = types * examined / (shares @ signs)
    counts: dict[Table, Floats] = {knowledge.lesions: (shares * (scaled @ signs.T))[None]}
    lesions = signs * (shares.T @ scaled)
    for table in tables:
        # A one-sided answer is not counted, but still says which of its child's rows apply.
        own = whole.updated({table.finding.name: cases[table.finding.name]})
        counts[table] = _count_cells(table, own, lesions if table.lesions else types)
    return LearnedCounts(
        version,
        prior.name,
        dict(zip(TYPES, types.sum(axis=1).round(4).tolist(), strict=True)),
        {
            table.finding.name: dict(
                zip(name_cells(table), amounts.round(4).ravel().tolist(), strict=True)
            )
            for table, amounts in counts.items()
            if amounts.any()
        },
        _estimate_shares(prior, types, blind),
        knowledge.version_for_learning,
    )


def _estimate_shares(prior: Prior, types: Floats, blind: BlindSpots) -> dict[str, float]:
    """Return the types' likeliest shares, given that each batch could hold only some of them.

    Each round adds the patients whom a batch would have missed at the present shares, and splits
    its coarse labels by them. So what no batch can tell apart keeps the prior's proportions.
    """
    tally = np.zeros((ANY_TYPE + 1, ANY_TYPE + 1))  # [label, the types that the batch could hold]
    for bit, weights in enumerate(types * (blind.coarse == 0)):
        tally[1 << bit] = np.bincount(blind.types, weights, len(tally))
    np.add.at(tally, (blind.coarse, blind.types), blind.coarse != 0)
    counts = tally[tally.nonzero()]
    named, held = (codes >> BITS & 1 for codes in tally.nonzero())  # [type, cell of the tally]
    start = shares = np.array(prior.shares)
    while True:
        seen, missed = named @ (counts / (shares @ named)), (1 - held) @ (counts / (shares @ held))
        amounts = PRIOR_PATIENTS * start + shares * (seen + missed)
        before, shares = shares, amounts / amounts.sum()
        if np.abs(shares - before).max() < SETTLED:
            return dict(zip(TYPES, shares.tolist(), strict=True))


def _count_cells(table: Table, cases: Cases, rows: Floats) -> Floats:
    """Return the counts as [parent option, row, value], from each case's weight in each row."""
    finding = table.finding
    given = table.parent if table.trend is None else None
    cells = table.cells(cases) if given else cases[finding.name]
    size = finding.code_count * (given.finding.code_count if given else 1)
    by_cell = np.array([np.bincount(cells, weights, size) for weights in rows])
    by_code = by_cell.reshape(len(rows), -1, finding.code_count)  # [row, parent's code, code]
    by_code[..., UNKNOWN] = 0
    if isinstance(finding, Measure):
        return np.asarray(by_code[:, 0, 1:] @ finding.values()[:, None] ** np.arange(3))[None]
    parents = table.parent_options if given else np.ones((1, len(rows), 1))
    joint = np.einsum("pro,orv,cv->rpcov", parents, table.parameters, table.options_by_code)
    joint /= joint.sum(axis=(3, 4), keepdims=True)
    return np.asarray(np.einsum("rpc,rpcov->orv", by_code, joint))
