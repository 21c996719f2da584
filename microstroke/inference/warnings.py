"""Says which warnings fire and which syndromes fit. Only the joint warning uses the odds."""

import numpy as np

from microstroke.inference.imaging import is_scan_clear
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Floats, Mask
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import BLEEDS, TYPES


def find_fired_warnings(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    """Find the cases in which each warning fires. A clear scan silences most of them."""
    unscanned = ~is_scan_clear(knowledge, cases)
    return {
        rule.id: rule.when.holds(cases) & (unscanned | rule.outlasts_clear_scan)
        for rule in knowledge.rules.warnings
    }


def find_likely_bleeds(knowledge: Knowledge, prior: Prior, probabilities: Floats) -> Mask:
    """Find the cases whose findings reach the joint warning's chance under any of the priors.

    `probabilities` are among all five types under `prior`, whose own part in them is divided out.
    """
    likely = np.zeros(probabilities.shape[1], np.bool_)
    if rule := knowledge.rules.joint_warning:
        excess = np.isin(TYPES, BLEEDS) - rule.least_chance
        for other in knowledge.priors.values():
            if other.bleed_share < rule.least_chance:  # or it would warn of everyone
                weights = excess * np.array(other.shares) / prior.shares
                likely |= np.einsum("t,tc->c", weights, probabilities) > 0
    return likely


def is_ranking_withheld(knowledge: Knowledge, cases: Cases, warned: Mask | bool) -> Mask:
    """Say where a scan is clear, SAH is still suspected, and nothing points to an infarct."""
    conditions = knowledge.rules.conditions
    hint = conditions.get("hint_of_sah")
    is_suspected = hint.holds(cases) | warned if hint else warned
    return (
        is_scan_clear(knowledge, cases) & ~conditions["focal_deficit"].holds(cases) & is_suspected
    )


def find_possible_syndromes(knowledge: Knowledge, cases: Cases) -> dict[str, Mask]:
    """Find where each syndrome is possible: until its condition fails or an earlier one holds."""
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
