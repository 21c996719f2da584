"""Finds what each batch of cases could not have recorded, so that it teaches nothing false.

A profile may have said so at the import. Otherwise the cases show it: an answer or a type is
lacking from their batch, and that is not just the chance of a small batch among others like it.
"""

from collections import defaultdict
from dataclasses import field

import numpy as np
import polars as pl

from microstroke.auditing.audit import Audit
from microstroke.cohorts.recordable import BATCH, find_marked
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Codes, Floats, Indices, Mask
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.stroke_types import ANY_TYPE, HEMORRHAGIC, ISCHEMIC, encode_types

STRAYS = 0.05  # of the expected number: so few are mistakes, or were amended by hand
BEYOND_CHANCE = 5  # where so many are expected, none at all turn up less than once in 100


@frozen
class BlindSpots:
    """Says which types, and which answers, each case's batch could not have recorded."""

    types: Codes  # those that each case's batch could hold, as a label's code
    coarse: Codes  # the case's coarse label, if its batch names only some of those types; else 0
    uncounted: dict[str, Mask] = field(default_factory=dict)  # finding -> answers left out
    reasons: dict[str, str] = field(default_factory=dict)  # finding -> why

    @classmethod
    def none(cls, count: int) -> "BlindSpots":
        return cls(np.full(count, ANY_TYPE, np.uint8), np.zeros(count, np.uint8))

    def take(self, rows: Mask) -> "BlindSpots":
        uncounted = {name: mask[rows] for name, mask in self.uncounted.items()}
        return BlindSpots(self.types[rows], self.coarse[rows], uncounted, self.reasons)


class Batches:
    """Says which batch each scored case came in. A table without that column is one batch."""

    def __init__(self, audit: Audit) -> None:
        names = audit.table.extras.get(BATCH, pl.repeat("", len(audit.table.ids), eager=True))
        column = Column.of(names.filter(audit.table.flow.kept))
        self.of_case: Indices = column.index.astype(np.intp)
        self._layouts = Column.of(column.distinct.str.replace("/.*", "")).index
        self._sizes = self._count(np.ones(audit.scored, np.bool_))

    def find_lacking_types(self, labels: Codes, shares: Floats) -> Codes:
        """Return for each case the types that its batch lacks, as a label's code."""
        return self._find_lacking(labels, shares, self._sizes, self._sizes)

    def find_lacking_options(self, codes: Codes, shares: Floats) -> Codes:
        """Return for each case the options of a finding that its batch lacks, as a code."""
        answered = self._count(codes != UNKNOWN)
        lacking = self._find_lacking(codes, shares, answered, self._sizes - answered)
        return np.where(answered[self.of_case] > 0, lacking, 0)

    def _find_lacking(self, codes: Codes, shares: Floats, trials: Floats, blanks: Floats) -> Codes:
        """Return for each case the bits that its batch cannot give. Arrays are [bit, batch]."""
        bits = np.arange(len(shares))
        seen = np.array([self._count(codes & (1 << bit) != 0) for bit in range(len(shares))])
        lacks = seen <= STRAYS * np.minimum(shares[:, None] * trials, blanks)
        # To leave out every small file without a seizure would make seizures seem common.
        rates = self._sum_by_layout(seen * ~lacks) / self._sum_by_layout(trials * ~lacks).clip(1)
        is_chance = (rates > 0) & ((rates * lacks).sum(axis=0) * trials < BEYOND_CHANCE)
        return np.asarray((1 << bits) @ (lacks & ~is_chance), codes.dtype)[self.of_case]

    def _count(self, weights: Mask) -> Floats:
        return np.asarray(np.bincount(self.of_case, weights, len(self._layouts)), np.float64)

    def _sum_by_layout(self, amounts: Floats) -> Floats:
        return np.array([np.bincount(self._layouts, row)[self._layouts] for row in amounts])


def find_blind_spots(audit: Audit) -> BlindSpots:
    batches, labels = Batches(audit), audit.replay.labels
    shares = np.array(audit.setting.prior.shares)
    allowed = audit.recordable_types & encode_types(audit.setting.types)
    types = allowed & ~batches.find_lacking_types(labels, shares)
    # A stray case of another type still counts as itself.
    types = np.where(types & labels, types, types | labels & allowed)
    # If lacunes are only ever called ischemic, the named emboli do not show that lacunes are rare.
    unnamed = types & batches.find_lacking_types(labels * audit.replay.exact, shares)
    kind = np.where(audit.replay.is_bleed, HEMORRHAGIC, ISCHEMIC)
    coarse = np.where(unnamed & kind, types & kind, 0).astype(np.uint8)
    return BlindSpots(types.astype(np.uint8), coarse, *_find_uncounted(audit, batches))


def _find_uncounted(audit: Audit, batches: Batches) -> tuple[dict[str, Mask], dict[str, str]]:
    """Return the answers that must not be counted, and for each finding the reason."""
    knowledge, given = audit.setting.knowledge, audit.cases
    implied = knowledge.questionnaire.add_implied(given)
    marked = find_marked(audit.table, knowledge.tables)
    one_sided, uncounted, reasons = {}, {}, defaultdict(list)
    for name, table in knowledge.tables.items():
        if not isinstance(table.finding, Choice):
            continue
        shares = audit.setting.prior.shares @ table.shares_by_type
        # An implied answer can hide that a column is one-sided, and can itself be so.
        lacking = batches.find_lacking_options(given[name], shares)
        lacking |= batches.find_lacking_options(implied[name], shares)
        one_sided[name] = (lacking != 0) | marked[name][audit.table.flow.kept]
        uncounted[name] = one_sided[name] & (implied[name] != UNKNOWN)
        if options := table.finding.list_options(int(np.bitwise_or.reduce(lacking))):
            reasons[name].append(f"their source lacks the answer '{'|'.join(options)}'")
        elif uncounted[name].any():
            reasons[name].append("their profile reads only some of its answers")

    for name, table in knowledge.tables.items():
        if table.parent and (parent := table.parent.finding.name) in one_sided:
            # Such a blank is no chance gap, so it cannot be shared out among the parent's answers.
            rows = one_sided[parent] & (given[parent] == UNKNOWN) & (implied[name] != UNKNOWN)
            if (rows & ~uncounted.get(name, np.False_)).any():
                uncounted[name] = rows | uncounted.get(name, np.False_)
                reasons[name].append(f"it depends on {parent}, which is one-sided and blank")
    return {n: uncounted[n] for n in reasons}, {n: ", or ".join(why) for n, why in reasons.items()}
