"""Tells an answer that was recorded from one that only follows from another."""

from collections import Counter

import numpy as np

from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Mask
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.findings import Choice, Finding
from microstroke.knowledge.questionnaire import Questionnaire

KEY_FINDINGS = 12


@frozen
class Recording:
    """Marks the cases in which a finding had to be asked, and those of them that record it."""

    finding: Finding
    needed: Mask
    recorded: Mask

    def count(self, rows: Mask) -> tuple[int, int]:
        return int(np.sum(self.recorded & rows)), int(np.sum(self.needed & rows))


def mark_ruled_out(questionnaire: Questionnaire, cases: Cases) -> dict[str, Mask]:
    """Mark where another answer rules a finding out: without a headache there is no thunderclap."""
    ruled_out: dict[str, Mask] = {}
    for rule in questionnaire.implications:
        if rule.is_strict and isinstance(rule.finding, Choice) and rule.finding.denies(rule.code):
            name = rule.finding.name
            if name in cases.columns:
                ruled_out[name] = rule.when.holds(cases) | ruled_out.get(name, False)
    return ruled_out


def list_answered_findings(questionnaire: Questionnaire, cases: Cases) -> list[str]:
    """List the findings that are known for any case in which they are not ruled out."""
    ruled_out = mark_ruled_out(questionnaire, cases)
    columns = {**cases.columns, **{name: cases[name] * ~rows for name, rows in ruled_out.items()}}
    return [name for name, codes in columns.items() if codes.any()]


def measure_recording(knowledge: Knowledge, cases: Cases) -> list[Recording]:
    """Return how the key findings were recorded. An implied answer counts on neither side."""
    questionnaire = knowledge.questionnaire
    with_implied, recordings = questionnaire.add_implied(cases), []
    ruled_out = mark_ruled_out(questionnaire, with_implied)
    for name in list_key_findings(knowledge):
        is_given = cases[name] != UNKNOWN
        needed = (is_given | (with_implied[name] == UNKNOWN)) & ~ruled_out.get(name, np.False_)
        recordings.append(Recording(questionnaire.findings[name], needed, needed & is_given))
    return recordings


def list_key_findings(knowledge: Knowledge) -> list[str]:
    """List the findings that raise a warning alone, and those that most other warnings need."""
    needs = [set(list_findings(rule.when)) for rule in knowledge.rules.warnings]
    uses = Counter(name for own in needs for name in sorted(own - {"imaging"}))
    ranked = sorted(uses, key=lambda name: ({name} not in needs, -uses[name]))
    return [name for name in knowledge.questionnaire.findings if name in ranked[:KEY_FINDINGS]]
