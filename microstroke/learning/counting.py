"""Counts confirmed cases into the cells of the tables."""

import numpy as np

from microstroke.inference.accounts import answered, picture_likelihoods, probabilities
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Codes, Floats
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.local import LocalCounts, cell_names
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES
from microstroke.knowledge.tables import Table


def count_cases(
    knowledge: Knowledge, prior: Prior, cases: Cases, labels: Codes, version: int
) -> LocalCounts:
    """What a case leaves open is shared out as the tables expect: a coarse label among its types,
    an examination among the pictures, and a set of options among its members."""
    cases = knowledge.questionnaire.with_implied(cases)
    types = probabilities(knowledge, prior, cases) * (labels >> np.arange(len(TYPES))[:, None] & 1)
    types /= types.sum(axis=0)

    counts: dict[Table, Floats] = {}
    for term in knowledge.terms:
        rows, tables = types, answered(term, cases)
        if term.pictures and tables:
            examined = np.any([cases[table.finding.name] for table in tables], axis=0)
            shares, signs = term.pictures.shares[0], picture_likelihoods(term, cases)
            scaled = types * examined / (shares @ signs)
            counts[term.pictures] = (shares * (scaled @ signs.T))[None]
            rows = signs * (shares.T @ scaled)
        counts |= {table: _counts(table, cases, rows) for table in tables}
    return LocalCounts(
        version,
        prior.name,
        dict(zip(TYPES, types.sum(axis=1).round(4).tolist(), strict=True)),
        {
            table.finding.name: dict(
                zip(cell_names(table), amounts.round(4).ravel().tolist(), strict=True)
            )
            for table, amounts in counts.items()
            if amounts.any()
        },
    )


def _counts(table: Table, cases: Cases, rows: Floats) -> Floats:
    """[parent option, row, value], from each case's weight in each row."""
    finding = table.finding
    given = table.parent if table.trend is None else None
    cells = table.cells(cases) if given else cases[finding.name]
    size = finding.code_count * (given.finding.code_count if given else 1)
    by_cell = np.array([np.bincount(cells, weights, size) for weights in rows])
    by_code = by_cell.reshape(len(rows), -1, finding.code_count)  # [row, parent's code, code]
    by_code[..., UNKNOWN] = 0
    if isinstance(finding, Measure):
        return np.asarray(by_code[:, 0, 1:] @ finding.values()[:, None] ** np.arange(3))[None]
    parents = given.posteriors if given else np.ones((1, len(rows), 1))
    joint = np.einsum("pro,orv,cv->rpcov", parents, table.parameters, table.options_by_code)
    joint /= joint.sum(axis=(3, 4), keepdims=True)
    return np.asarray(np.einsum("rpc,rpcov->orv", by_code, joint))
