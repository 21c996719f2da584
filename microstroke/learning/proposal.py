"""Works out what learning would change, and whether cross-validation says that it helps."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from microstroke.auditing.audit import Audit, write_estimates
from microstroke.auditing.comparison import compare_replays
from microstroke.auditing.figures import compute_log_losses
from microstroke.auditing.replay import Replay, Setting
from microstroke.auditing.statistics import FEWEST, Estimate, estimate_mean
from microstroke.file_formats.columns import Progress
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats, Indices, Mask
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.learned import LearnedCounts, add_learned_counts
from microstroke.knowledge.priors import LEARNED_PRIOR
from microstroke.knowledge.shares import cap_ladder, scale_to_shares
from microstroke.knowledge.stroke_types import LABEL_CODES, TYPES
from microstroke.knowledge.tables import Table
from microstroke.learning.blind_spots import BlindSpots, find_blind_spots
from microstroke.learning.counting import count_cases
from microstroke.learning.identical_cases import drop_copied_batches, group_identical_cases

FOLDS = 5
MOST_CHANGES = 10
LARGE_CAP = 0.15  # of a row's patients moved to another answer; chance alone moves up to half that


@frozen
class Proposal:
    """Holds the counts that could be adopted, and the evidence for and against them."""

    audit: Audit  # of the confirmed cases, without any learned tables
    counts: LearnedCounts
    cross_validated: Replay
    blind: BlindSpots
    groups: Indices  # cases that may be one patient share a number

    @cached_property
    def after(self) -> Setting:
        return build_learned_setting(self.audit.setting, self.counts)

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """The learned figures minus the shipped, each case judged among its batch's types."""
        new, old = (
            r.restrict_types(self.blind.types) for r in (self.cross_validated, self.audit.replay)
        )
        losses = compute_log_losses(new.label_chance) - compute_log_losses(old.label_chance)
        # A group counts as one patient, or copies would narrow the interval.
        count, average = max(len(losses), 1), losses.sum() / max(len(losses), 1)
        residuals = np.bincount(self.groups, losses - average)
        by_group = average + residuals * len(residuals) / count
        return compare_replays(new, old) | {"own_level_log_loss": estimate_mean(by_group)}

    @property
    def identical_cases(self) -> int:
        """How many cases are identical to an earlier one, apart from whole copied batches."""
        return len(self.groups) - len(np.unique(self.groups))

    @property
    def not_counted(self) -> dict[str, dict[str, Any]]:
        """Each finding whose answers were left out, with how many they are and why."""
        return {
            name: {"cases": int(np.count_nonzero(rows)), "reason": self.blind.reasons[name]}
            for name, rows in self.blind.uncounted.items()
        }

    @property
    def unrecordable_types(self) -> dict[str, int]:
        """For each type, how many cases come from a source that cannot hold it."""
        counts = {t: int(np.count_nonzero(~self.blind.types & LABEL_CODES[t])) for t in TYPES}
        return {name: count for name, count in counts.items() if count}

    @property
    def coarsely_labelled(self) -> int:
        """How many cases count toward the shares only as an infarct or as a bleed."""
        return int(np.count_nonzero(np.bitwise_count(self.blind.coarse) > 1))

    @cached_property
    def missed_bleeds(self) -> dict[str, list[int]]:
        """How many bleeds are missed before and after, judged as an audit judges them."""
        replays = (self.audit.replay, self.cross_validated)
        return {
            "by_odds": [int(np.count_nonzero(r.is_bleed & ~r.called_bleed)) for r in replays],
            "by_odds_and_warnings": [int(np.count_nonzero(r.missed_bleed)) for r in replays],
        }

    @property
    def objection(self) -> str | None:
        """The reason why it must not be adopted, if there is one."""
        is_bleed = self.audit.replay.is_bleed
        bleeds, infarcts = (len(np.unique(self.groups[rows])) for rows in (is_bleed, ~is_bleed))
        loss = self.differences["own_level_log_loss"]
        if min(bleeds, infarcts) < FEWEST:
            return (
                f"too few cases to check it: that takes {FEWEST} bleeds and {FEWEST} infarcts, "
                f"and there are {bleeds:,} and {infarcts:,}"
            )
        if any(after > before for before, after in self.missed_bleeds.values()):
            return "it would miss more bleeds"
        if loss.high is None or loss.high >= 0:
            return "cross-validation does not show that it helps"
        return None

    @cached_property
    def changes(self) -> list[dict[str, Any]]:
        """The largest moves in how often a finding occurs in a type."""
        learned = self.after.knowledge.tables
        found = [
            _find_largest_change(table, table.shares_by_type, learned[name].shares_by_type)
            for name, table in self.audit.setting.knowledge.tables.items()
        ]
        found.sort(key=lambda item: -item[0])
        return [change for size, change in found[:MOST_CHANGES] if size > 1e-3]

    @cached_property
    def capped(self) -> list[str]:
        """The signs of bleeding that these cases would clearly have turned against a bleed."""
        names = []
        for name in self.audit.setting.knowledge.bleeding_signs:
            table = self.after.knowledge.tables[name]
            uncapped = replace(table, capped_curves=None, ladder=()).shares_by_type
            capped = table.shares_by_type.copy()
            cap_ladder(capped.T, table.ladder)
            if np.abs(scale_to_shares(capped) - uncapped).sum(axis=1).max() / 2 > LARGE_CAP:
                names.append(name)
        return names

    def to_dict(self) -> dict[str, Any]:
        priors = {"before": self.audit.setting.prior, "after": self.after.prior}
        return {
            "cases": self.audit.scored,
            "flow": self.audit.table.flow.totals(),
            "set_aside": self.audit.table.flow.reasons(),
            "knowledge": self.audit.setting.knowledge.identity,
            "prior": self.audit.setting.prior.name,
            "shares": {key: dict(zip(TYPES, p.shares, strict=True)) for key, p in priors.items()},
            "changes": self.changes,
            "not_counted": self.not_counted,
            "unrecordable_types": self.unrecordable_types,
            "coarsely_labelled": self.coarsely_labelled,
            "identical_cases": self.identical_cases,
            "capped": self.capped,
            "cross_validation": write_estimates(self.differences),
            "missed_bleeds": self.missed_bleeds,
            "objection": self.objection,
        }


def _find_largest_change(
    table: Table, was: Floats, will_be: Floats
) -> tuple[float, dict[str, Any]]:
    """Return the size of a table's largest move in any one type, and that move as plain data."""
    moved = np.abs(will_be - was)
    row, finding = int(moved.sum(axis=1).argmax()), table.finding
    if isinstance(finding, Choice):
        option = 0 if finding.is_yes_no else int(moved[row].argmax())
        value, before, after = table.value_names[option], was[row, option], will_be[row, option]
    else:
        assert isinstance(finding, Measure)
        value, before, after = "mean", was[row] @ finding.values(), will_be[row] @ finding.values()
    change = {"finding": finding.name, "type": TYPES[row], "value": value}
    return moved[row].sum(), change | {"before": float(before), "after": float(after)}


def build_learned_setting(start: Setting, counts: LearnedCounts) -> Setting:
    knowledge = add_learned_counts(start.knowledge, counts)
    return start.swap_knowledge(knowledge, knowledge.prior(LEARNED_PRIOR))


def build_proposal(audit: Audit, version: int, progress: Progress) -> Proposal:
    """Count the cases, and score each by tables that learned from the other folds only."""
    audit = drop_copied_batches(audit)
    start, cases, labels = audit.setting, audit.cases, audit.replay.labels
    blind, groups = find_blind_spots(audit), group_identical_cases(audit)

    def count(rows: Mask) -> LearnedCounts:
        return count_cases(
            start.knowledge, start.prior, cases.take(rows), labels[rows], version, blind.take(rows)
        )

    # Dealt out label by label, so that every fold has its share of the bleeds.
    firsts = np.unique(groups, return_index=True)[1]
    folds = labels[firsts].argsort(kind="stable").argsort()[groups] % FOLDS
    replay = audit.replay
    for fold in range(FOLDS):
        held = folds == fold
        setting = build_learned_setting(start, count(~held))
        replay = replay.put(held, setting.replay(cases.take(held), labels[held]))
        progress((fold + 1) * cases.count // (FOLDS + 1), cases.count)
    replay = replay.restrict_types(audit.recordable_types)
    return Proposal(audit, count(folds >= 0), replay, blind, groups)
