"""Runs the engine over many cases, and sets what it says beside their diagnoses."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from microstroke.frozen import frozen
from microstroke.inference.accounts import compute_probabilities
from microstroke.inference.imaging import encode_imaging
from microstroke.inference.safety import LIKELY_BLEED_CHANCE
from microstroke.inference.warnings import find_fired_warnings, find_likely_bleeds
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import THREADS, Cases, Codes, Floats, Mask
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import (
    BLEED_COLUMNS,
    HEMORRHAGIC,
    INFARCTS,
    ISCHEMIC,
    TYPES,
    encode_types,
)


@frozen
class Replay:
    """Holds each case's label, its chance of each type, and the warnings that fired."""

    labels: Codes
    chances: Floats  # [type, case]
    fired: dict[str, Mask]

    def take(self, rows: Mask | NDArray[np.intp]) -> "Replay":
        fired = {name: mask[rows] for name, mask in self.fired.items()}
        return Replay(self.labels[rows], self.chances[:, rows], fired)

    def put(self, rows: Mask, other: "Replay") -> "Replay":
        """Return the replay with another's odds and warnings in these rows."""
        chances, fired = self.chances.copy(), {name: own.copy() for name, own in self.fired.items()}
        chances[:, rows] = other.chances
        for name, own in fired.items():
            own[rows] = other.fired[name]
        return Replay(self.labels, chances, fired)

    def restrict_types(self, types: Codes) -> "Replay":
        """Return the odds among each case's own possible types, given as a label's code."""
        if not (self.possible & ~types).any():
            return self
        chances = self.chances * (types >> np.arange(len(self.chances))[:, None] & 1)
        return replace(self, chances=chances / chances.sum(axis=0))

    @cached_property
    def possible(self) -> Codes:
        """The types that each case could have been given, as a label's code."""
        bits = ((chances > 0) * np.uint8(1 << bit) for bit, chances in enumerate(self.chances))
        return np.asarray(sum(bits))

    @cached_property
    def either(self) -> Mask:
        """Whether both a bleed and an infarct were possible, which makes a fair test."""
        return np.asarray((self.possible & HEMORRHAGIC != 0) & (self.possible & ISCHEMIC != 0))

    @cached_property
    def top_chance(self) -> Floats:
        return np.asarray(self.chances.max(axis=0))

    @cached_property
    def predicted(self) -> NDArray[np.uint8]:
        """The leading type's index; the first, in a tie."""
        predicted, undecided = np.zeros(len(self.labels), np.uint8), np.ones(len(self.labels), bool)
        for chances in self.chances[:-1]:  # several times faster than argmax down the columns
            undecided &= chances != self.top_chance
            predicted += undecided
        return predicted

    @cached_property
    def right(self) -> Mask:
        """Whether the leading type is the label, or one of a coarse label's types."""
        return np.asarray(self.labels >> self.predicted & 1, np.bool_)

    @cached_property
    def exact(self) -> Mask:
        """Whether the label names one type."""
        return np.asarray(np.bitwise_count(self.labels) == 1)

    @cached_property
    def label_chance(self) -> Floats:
        """The chance given to the truth, at the label's own level."""
        total = np.zeros(len(self.labels))
        for bit, chances in enumerate(self.chances):
            total += chances * (self.labels >> bit & 1)
        return total

    @cached_property
    def is_bleed(self) -> Mask:
        return np.asarray(self.labels & HEMORRHAGIC != 0)

    @cached_property
    def bleed_chance(self) -> Floats:
        return np.asarray(self.chances[BLEED_COLUMNS].sum(axis=0))

    @property
    def called_bleed(self) -> Mask:
        """Whether a bleed leads, or the two together are at least as likely as not."""
        return (self.predicted >= len(INFARCTS)) | (self.bleed_chance >= LIKELY_BLEED_CHANCE)

    @cached_property
    def suspected(self) -> Mask:
        """Whether the odds or a warning point to a bleed."""
        return self.called_bleed | self.warned

    @property
    def missed_bleed(self) -> Mask:
        return self.is_bleed & ~self.suspected

    @cached_property
    def warned(self) -> Mask:
        warned = np.zeros(len(self.labels), np.bool_)
        for mask in self.fired.values():
            warned |= mask
        return warned


@frozen
class Setting:
    """Says with which knowledge and prior cases are replayed."""

    knowledge: Knowledge
    prior: Prior
    bleed_excluded: bool = False

    @property
    def types(self) -> tuple[str, ...]:
        """The types that the cases can be."""
        return self.prior.among

    def swap_knowledge(self, knowledge: Knowledge, prior: Prior) -> "Setting":
        """Return the same setting with other knowledge and another prior."""
        return Setting(knowledge, replace(prior, among=self.types), self.bleed_excluded)

    def prepare_cases(self, cases: Cases) -> Cases:
        """Add the answers that follow from the setting and from the other answers."""
        if self.bleed_excluded:
            clear = encode_imaging(self.knowledge, "no_bleed")
            cases = cases.updated({"imaging": np.full(cases.count, clear, np.uint8)})
        return self.knowledge.questionnaire.add_implied(cases)

    def replay(self, cases: Cases, labels: Codes) -> Replay:
        """Score the cases. The warnings are those of a bedside, where any type is possible."""
        cases, prior = self.prepare_cases(cases), replace(self.prior, among=TYPES)
        with ThreadPoolExecutor(THREADS) as pool:
            fired = pool.submit(find_fired_warnings, self.knowledge, cases)
            chances = compute_probabilities(self.knowledge, prior, cases, pool.map)
        replay = Replay(labels, chances, fired.result())
        joint = find_likely_bleeds(self.knowledge, prior, chances) & ~replay.warned
        joint_id = self.knowledge.rules.joint_warning.id
        replay = Replay(labels, chances, replay.fired | {joint_id: joint})
        if self.types == TYPES:
            return replay
        return replay.restrict_types(np.full(cases.count, encode_types(self.types), np.uint8))
