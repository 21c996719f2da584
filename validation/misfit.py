"""Says how far tables are from the evidence, as residuals whose squares the fit makes small.

Half of a squared residual is a negative log likelihood, so all kinds of evidence share one scale.
"""

from collections import Counter
from itertools import product

import numpy as np
from scipy.special import expit, logit

from microstroke.inference.accounts import compute_lesion_likelihoods, convert_to_probabilities
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases, Floats, Mask
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import (
    BLEED_COLUMNS,
    HEMORRHAGIC,
    INFARCTS,
    LABEL_CODES,
    TYPES,
)
from microstroke.knowledge.tables import Term
from validation.counting import SIGNS
from validation.evidence import Ratio, Sample, TextbookPatient

BITS = np.arange(len(TYPES))[:, None]
OWN_UNKNOWNS = 1 + len(TYPES)
BETWEEN_STUDIES = 0.1  # the error of a log ratio that no study's size removes
LEAD_MARGIN = 0.03  # in log odds, by which a textbook patient should keep a limit
UNIT_MARGIN = 0.0005  # the same for a bleed's gain over an infarct's, at each unit of a sign
SLOPE_ERROR, SLOPE_ROUNDS = 0.01, 3
MIX_PATIENTS = 300  # what the tables' own mix of lesions is worth beside a trial's patients
MIX_ROUNDS = 10
INTERVAL_MARGIN = 0.025  # of a log ratio
WALL_STIFFNESS = 4


def compute_sample_residuals(sample: Sample, accounts: Floats, own: Floats) -> Floats:
    """Return the deviance of each diagnosis, or the Hellinger distance from each judgment.

    `own` holds the sample's own unknowns: how bold its judges are, and then its mix of types.
    """
    if sample.boldness_is_free:
        accounts = accounts * np.exp(own[0])
    possible = np.isin(TYPES, sample.types).astype(np.float64)
    chances = convert_to_probabilities(accounts + own[1:, None], possible[:, None])
    if sample.judgments is not None:
        gaps = np.sqrt(chances) - np.sqrt(sample.judgments)
        return np.asarray(2 * np.sqrt(sample.worth) * gaps).ravel()
    assert sample.labels is not None
    truth = (chances * (sample.labels >> BITS & 1)).sum(axis=0)
    deviances: Floats = np.sqrt(-2 * sample.worth * np.log(truth.clip(max=1 - 1e-9)))
    if not sample.is_calibrated:
        return deviances
    slope = _compute_slope(accounts, sample.labels & HEMORRHAGIC != 0)
    return np.append(deviances, (slope - 1) / SLOPE_ERROR)


def _compute_slope(accounts: Floats, is_bleed: Mask) -> float:
    """Return the calibration slope for a bleed under the default prior, by Newton's method."""
    bleed = convert_to_probabilities(accounts, np.ones(1))[BLEED_COLUMNS].sum(axis=0)
    inputs, line = np.array([np.ones_like(bleed), logit(bleed)]), np.array([0, 1.0])
    for _ in range(SLOPE_ROUNDS):
        chances = expit(line @ inputs)
        line += np.linalg.solve(
            inputs * chances * (1 - chances) @ inputs.T, inputs @ (is_bleed - chances)
        )
    return float(line[1])


class ImpliedRatios:
    """Works out the ratios that the odds imply when they are told only a study's finding."""

    def __init__(self, knowledge: Knowledge, ratios: list[Ratio]) -> None:
        groups = [patients for ratio in ratios for patients in (ratio.present, ratio.absent)]
        patients = [patient for group in groups for patient in group]
        self.cases = knowledge.questionnaire.add_implied(Cases.of(patients))
        self._starts = np.cumsum([0, *map(len, groups[:-1])])
        self._bleeds = np.repeat([LABEL_CODES[ratio.bleed] for ratio in ratios], 2) >> BITS & 1
        self._published = np.log([ratio.value for ratio in ratios])
        errors = np.log([ratio.high / ratio.low for ratio in ratios]) / 3.92
        self._errors = np.hypot(errors, BETWEEN_STUDIES)
        self._ends = np.log([[ratio.low, ratio.high] for ratio in ratios]).T
        self._is_binding = np.array([ratio.is_binding for ratio in ratios])

    def compute(self, accounts: Floats) -> Floats:
        chances = convert_to_probabilities(accounts, np.ones(1))
        totals = np.add.reduceat(chances, self._starts, axis=1)
        odds = (totals * self._bleeds).sum(axis=0) / totals[: len(INFARCTS)].sum(axis=0)
        return np.asarray(odds[::2] / odds[1::2])

    def compute_residuals(self, accounts: Floats) -> Floats:
        """Return each ratio's error, then how far a binding one is from lying in its interval."""
        implied, (low, high) = np.log(self.compute(accounts)), self._ends
        excess = np.maximum(low - implied, implied - high)[self._is_binding]
        outside = _compute_wall(excess / INTERVAL_MARGIN + 1)
        return np.concatenate([(implied - self._published) / self._errors, outside])


class TextbookLimits:
    """Holds the textbook patients, whose odds must stay within their limits."""

    def __init__(self, knowledge: Knowledge, patients: list[TextbookPatient]) -> None:
        self.cases = knowledge.questionnaire.add_implied(Cases.of([p.answers for p in patients]))
        self._leads = np.array([[p.leads == name for p in patients] for name in TYPES])
        self._limits = np.array([[p.under.get(name, 1) for p in patients] for name in TYPES])

    def compute_residuals(self, accounts: Floats) -> Floats:
        leads = (accounts * self._leads).sum(axis=0) - accounts
        room = np.log(self._limits / convert_to_probabilities(accounts, np.ones(1)))
        rivals = ~self._leads & self._leads.any(axis=0)
        return _compute_wall(1 - np.r_[leads[rivals], room[self._limits < 1]] / LEAD_MARGIN)


class SignPatterns:
    """Holds how many of IST's infarcts had each pattern of signs."""

    def __init__(
        self, knowledge: Knowledge, counts: Counter[tuple[bool, ...]], worth: float
    ) -> None:
        patterns = list(product([True, False], repeat=len(SIGNS) + 1))
        words = dict.fromkeys(SIGNS, ("no", "yes")) | {"consciousness": ("drowsy|coma", "alert")}
        self.cases = Cases.of(
            [
                knowledge.questionnaire.read(
                    (n, words[n][has]) for n, has in zip(words, pattern, strict=True)
                )
                for pattern in patterns
            ]
        )
        self.counts = np.array([counts[pattern] for pattern in patterns], np.float64)
        self._infarcts = np.array(knowledge.prior().shares) * np.isin(TYPES, INFARCTS)
        self._worth = worth

    def expect(self, terms: tuple[Term, ...]) -> Floats:
        """Return the counts that the lesions give, in the mix of them that fits the trial best."""
        tables = [table for term in terms for table in term.tables]
        lesions = next(table.lesions for table in tables if table.lesions)
        chances = compute_lesion_likelihoods(lesions, tables, self.cases)
        usual = mix = scale_to_shares(self._infarcts @ lesions.shares[0])
        for _ in range(MIX_ROUNDS):
            seen = mix * (chances @ (self.counts / (mix @ chances)))
            mix = scale_to_shares(seen + MIX_PATIENTS * usual)
        return np.asarray(self.counts.sum() * mix @ chances)

    def compute_residuals(self, terms: tuple[Term, ...]) -> Floats:
        gaps = np.sqrt(self.expect(terms) + 3 / 8) - np.sqrt(self.counts + 3 / 8)  # after Anscombe
        return np.asarray(2 * np.sqrt(self._worth) * gaps)


class SignSteps:
    """Holds the first and last step up each number that is a sign of bleeding.

    The log of a ratio of normal curves is steepest and flattest at its ends.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        patients: list[Answers] = []
        for name in knowledge.bleeding_signs:
            if not (sign := knowledge.tables[name]).ladder:
                low, high = (int(index) + 1 for index in sign.clipped_indices[[0, -1]])
                patients += [{name: code} for code in (low, low + 1, high - 1, high)]
        self.cases = Cases.of(patients)

    def compute_leads(self, accounts: Floats) -> Floats:
        """Return [bleed, infarct, step]: how much more the bleed gains from the step."""
        gains = accounts[:, 1::2] - accounts[:, ::2]
        return np.asarray(gains[BLEED_COLUMNS, None] - gains[None, : len(INFARCTS)])

    def compute_residuals(self, accounts: Floats) -> Floats:
        return _compute_wall(1 - self.compute_leads(accounts) / UNIT_MARGIN).ravel()


def _compute_wall(shortfalls: Floats) -> Floats:
    """Return residuals that vanish well inside a limit, and rise steeply within its margin."""
    return np.asarray(WALL_STIFFNESS * np.logaddexp(0, shortfalls))
