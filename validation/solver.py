"""Moves all the estimates together, until the tables agree best with all the evidence at once.

Every trial is scored by the program's own engine, so the fit has no second copy of the model.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from microstroke.document import parse_document
from microstroke.inference.accounts import sum_log_accounts
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats
from microstroke.knowledge.read_frequencies import read_terms
from validation.estimates import Terms, find_estimates, rewrite_entries
from validation.evidence import Evidence, join_cases
from validation.misfit import (
    OWN_UNKNOWNS,
    ImpliedRatios,
    SignPatterns,
    SignSteps,
    TextbookLimits,
    compute_sample_residuals,
)

NUDGE = 1e-5
MOST_ROUNDS = 30
SETTLED = 2  # a round that gains less log likelihood than this is the last


class Problem:
    """Holds what is fitted. Its unknowns are the estimates' shifts, then each sample's own."""

    def __init__(
        self,
        knowledge: Knowledge,
        text: str,
        evidence: Evidence,
        patterns: SignPatterns,
        held_out: int | None,
    ) -> None:
        self.patterns = patterns
        self.knowledge, self.samples = knowledge, evidence.list_samples(held_out)
        self.estimates = find_estimates(knowledge, text)
        self.steps = SignSteps(knowledge)
        self.demands = (
            ImpliedRatios(knowledge, evidence.ratios),
            TextbookLimits(knowledge, evidence.textbook),
            self.steps,
        )
        parts = [sample.cases for sample in self.samples] + [each.cases for each in self.demands]
        self.cases = join_cases(parts)
        self.ends = np.cumsum([part.count for part in parts[:-1]])
        bounds = np.cumsum([0, *(estimate.count for estimate in self.estimates)])
        self.places = [slice(start, end) for start, end in pairwise(bounds)]
        self.shift_count = int(bounds[-1])
        self.count = self.shift_count + len(self.samples) * OWN_UNKNOWNS

    def build_terms(self, unknowns: Floats) -> Terms:
        terms = self.knowledge.terms
        for estimate, place in zip(self.estimates, self.places, strict=True):
            terms = estimate.move(terms, unknowns[place])
        return terms

    def score(self, terms: Terms) -> Floats:
        return sum_log_accounts(terms, self.knowledge.prior(), self.cases)

    def compute_residuals(self, terms: Terms, accounts: Floats, unknowns: Floats) -> Floats:
        split = iter(np.split(accounts, self.ends, axis=1))
        by_sample = unknowns[self.shift_count :].reshape(-1, OWN_UNKNOWNS)
        parts = [
            compute_sample_residuals(sample, next(split), own)
            for sample, own in zip(self.samples, by_sample, strict=True)
        ]
        parts += [demand.compute_residuals(next(split)) for demand in self.demands]
        return np.concatenate([*parts, self.patterns.compute_residuals(terms)])

    def compute_loss(self, unknowns: Floats) -> float:
        terms = self.build_terms(unknowns)
        residuals = self.compute_residuals(terms, self.score(terms), unknowns)
        return float(residuals @ residuals + unknowns @ unknowns) / 2

    def linearize(self, unknowns: Floats) -> tuple[Floats, Floats]:
        """Return the loss's slope and curvature, from nudging each unknown in turn."""
        terms = self.build_terms(unknowns)
        factors = {part: self.score(part) for part in _split_terms(terms)}
        accounts = self.score(terms)
        residuals = self.compute_residuals(terms, accounts, unknowns)
        owners = [
            (e, p) for e, p in zip(self.estimates, self.places, strict=True) for _ in range(e.count)
        ]
        slopes = np.empty((self.count, len(residuals)))
        for index in range(self.count):
            nudged, trial, moved = unknowns.copy(), terms, accounts
            nudged[index] += NUDGE
            if index < self.shift_count:
                estimate, place = owners[index]
                trial = estimate.move(terms, nudged[place])
                for old, new in zip(factors, _split_terms(trial), strict=True):
                    if new != old:
                        moved = moved + self.score(new) - factors[old]
            slopes[index] = (self.compute_residuals(trial, moved, nudged) - residuals) / NUDGE
        return slopes @ residuals + unknowns, slopes @ slopes.T + np.eye(self.count)


def fit_tables(
    knowledge: Knowledge,
    text: str,
    evidence: Evidence,
    patterns: SignPatterns,
    held_out: int | None,
) -> str:
    """Return frequencies.yaml with its estimates fitted. Earlier fitted values play no part."""
    problem = Problem(swap_tables(knowledge, text), text, evidence, patterns, held_out)
    unknowns = _minimize_loss(problem)
    pairs = zip(problem.estimates, problem.places, strict=True)
    text = rewrite_entries(text, [(e.node, e.write(unknowns[place])) for e, place in pairs])
    rounded = sum_log_accounts(
        swap_tables(knowledge, text).terms, knowledge.prior(), problem.steps.cases
    )
    if problem.steps.compute_leads(rounded).min() < 0:
        raise SystemExit("the fit would let a sign of bleeding count against a bleed")
    return text


def swap_tables(knowledge: Knowledge, text: str) -> Knowledge:
    """Return the knowledge with the tables of another frequencies.yaml."""
    document = parse_document(text, "frequencies.yaml")
    terms = read_terms(document, knowledge.questionnaire.findings, knowledge.sources)
    return replace(knowledge, terms=terms)


def _split_terms(terms: Terms) -> list[Terms]:
    """Split terms into the parts that can be scored alone. Those by lesion are one part."""
    by_lesion = tuple(term for term in terms if any(table.lesions for table in term.tables))
    return [by_lesion, *((term,) for term in terms if term not in by_lesion)]


def _minimize_loss(problem: Problem) -> Floats:
    """Take Gauss-Newton steps, each the best of several dampings (Levenberg and Marquardt)."""
    unknowns = np.zeros(problem.count)
    loss = problem.compute_loss(unknowns)
    for _ in range(MOST_ROUNDS):
        slope, curvature = problem.linearize(unknowns)
        trials = [
            unknowns - np.linalg.solve(curvature + damping * np.eye(problem.count), slope)
            for damping in (0, 1, 5, 30, 300)
        ]
        losses = [problem.compute_loss(trial) for trial in trials]
        gain = loss - min(losses)
        if gain > 0:
            unknowns, loss = trials[int(np.argmin(losses))], min(losses)
        if gain < SETTLED:
            break
    return unknowns
