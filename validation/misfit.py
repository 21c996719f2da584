"""Says how far tables are from the evidence, as residuals whose squares the fit makes small.

Half of a squared residual is a negative log likelihood, so all kinds of evidence share one scale.
"""

from itertools import pairwise, product

import numpy as np

from microstroke.inference.accounts import convert_to_probabilities
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases, Floats
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.stroke_types import BLEED_COLUMNS, INFARCTS, LABEL_CODES, TYPES
from validation.evidence import Ratio, Sample

BITS = np.arange(len(TYPES))[:, None]
OWN_UNKNOWNS = 1 + len(TYPES)
BETWEEN_STUDIES = 0.1  # the error of a log ratio that no study's size removes
# In log odds, how much more a bleed should gain than an infarct at each step up a sign.
OPTION_MARGIN, UNIT_MARGIN = 0.03, 0.0005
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
    return np.asarray(np.sqrt(-2 * sample.worth * np.log(truth.clip(max=1 - 1e-9))))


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


class TextbookLeads:
    """Holds the textbook patients, each of whom must keep the right type in the lead."""

    def __init__(self, knowledge: Knowledge, patients: list[tuple[Answers, str]]) -> None:
        self.cases = knowledge.questionnaire.add_implied(Cases.of([own for own, _ in patients]))
        self._is_right = np.array(TYPES)[:, None] == [leads for _, leads in patients]

    def compute_residuals(self, accounts: Floats) -> Floats:
        leads = (accounts * self._is_right).sum(axis=0) - accounts
        return _compute_wall(1 - leads[~self._is_right] / OPTION_MARGIN)


class SignSteps:
    """Holds every step up a sign of bleeding, under each answer that bears on its effect."""

    def __init__(self, knowledge: Knowledge) -> None:
        patients: list[Answers] = []
        margins = []
        for name, ladder in knowledge.bleeding_signs.items():
            sign = knowledge.tables[name]
            if isinstance(sign.finding, Choice):
                rungs = [sign.finding.read(option) for option in ladder]
                steps, margin = [*pairwise(rungs), (UNKNOWN, rungs[-1])], OPTION_MARGIN
            else:  # the log of a ratio of normal curves is steepest and flattest at its ends
                low, high = (int(index) + 1 for index in sign.acting_values[[0, -1]])
                steps, margin = [(low, low + 1), (high - 1, high)], UNIT_MARGIN
            linked = [
                t.finding
                for t in knowledge.tables.values()
                if sign in (t.parent,) or t is sign.parent
            ]
            for codes in product(*(range(finding.code_count - 1) for finding in linked)):
                others = {finding.name: code for finding, code in zip(linked, codes, strict=True)}
                patients += [others | {name: code} for step in steps for code in step]
                margins += [margin] * len(steps)
        self.cases = Cases.of(patients)
        self._margins = np.array(margins)

    def compute_leads(self, accounts: Floats) -> Floats:
        """Return [bleed, infarct, step]: how much more the bleed gains from the step."""
        gains = accounts[:, 1::2] - accounts[:, ::2]
        return np.asarray(gains[BLEED_COLUMNS, None] - gains[None, : len(INFARCTS)])

    def compute_residuals(self, accounts: Floats) -> Floats:
        return _compute_wall(1 - self.compute_leads(accounts) / self._margins).ravel()


def _compute_wall(shortfalls: Floats) -> Floats:
    """Return residuals that vanish well inside a limit, and rise steeply within its margin."""
    return np.asarray(WALL_STIFFNESS * np.logaddexp(0, shortfalls))
